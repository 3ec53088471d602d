//! A folder of its own for one run of a program that we built.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use crate::channel::Channel;
use crate::left;
use crate::os::{self, Command};
use crate::scratch::Scratch;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// The most that a run may add to its folder.
pub const MAX_WRITTEN: u64 = 256 << 20;

/// A new copy of a command's template, which is also the run's home and its temporary folder.
pub struct RunFolder {
    /// What it held at the start.
    size: u64,
    next_look: Instant,
    pub channel: Option<Channel>,
    /// Last, so that the channel's files are closed when it is removed.
    folder: Scratch,
}

impl RunFolder {
    /// Changes `command` to run in the copy. A command with no template stays as it is.
    pub fn prepare(command: &mut Command) -> Result<Option<Self>> {
        let Some(template) = command.template.take() else {
            return Ok(None);
        };
        let folder = Scratch::new()?;
        let home = folder.path().to_owned();
        let size = copy(&template, &home)?;
        for (file, contents) in &command.replaced {
            left::replace(&home, file.strip_prefix(&template)?, contents.as_deref())?;
        }
        let needs_channel = command.has_channel || command.announces_waits;
        let channel = needs_channel.then(|| Channel::make(&home)).transpose()?;
        (command.environment).extend(channel.iter().flat_map(Channel::environment));

        let (old, new) = (template.to_string_lossy(), home.to_string_lossy());
        let moved = |text: &OsStr| match text.to_str() {
            Some(text) => OsString::from(text.replace(&*old, &new)),
            None => Path::new(text)
                .strip_prefix(&template)
                .map_or(text.into(), |rest| home.join(rest).into()),
        };
        let values = command.environment.iter_mut().map(|(_, value)| value);
        for text in command.words.iter_mut().chain(values) {
            *text = moved(text);
        }
        command.folder = command.folder.take().map(|it| moved(it.as_ref()).into());
        let homes = ["HOME", "TMPDIR"].map(|name| (name.into(), home.clone().into()));
        command.environment.extend(homes);
        if let Some(sandbox) = &mut command.sandbox {
            sandbox.move_to(&home)?;
        }
        Ok(Some(Self {
            folder,
            size,
            channel,
            next_look: Instant::now() + BETWEEN_LOOKS,
        }))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Whether the run has added over [`MAX_WRITTEN`] bytes. It looks only now and then.
    pub fn is_too_large(&mut self) -> bool {
        let began = Instant::now();
        if began < self.next_look {
            return false;
        }
        let entries = WalkDir::new(self.folder.path()).min_depth(1).into_iter();
        let size: u64 = entries.flatten().map(|entry| room_for(&entry)).sum();
        self.next_look = Instant::now() + BETWEEN_LOOKS.max(4 * began.elapsed());
        size.saturating_sub(self.size) > MAX_WRITTEN
    }
}

/// Returns the room that the copy takes. A link is copied as a link, and never followed.
fn copy(from: &Path, to: &Path) -> Result<u64> {
    let mut size = 0;
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), copy)?;
        } else if entry.path_is_symlink() {
            os::link(&fs::read_link(entry.path())?, &copy)?;
        }
        size += room_for(&entry);
    }
    Ok(size)
}

/// Even an empty file takes a block.
fn room_for(entry: &DirEntry) -> u64 {
    entry.metadata().map_or(0, |file| file.len()).max(4096)
}

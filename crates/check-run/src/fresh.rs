//! A folder of its own for one run of a program that we built.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use check_util::scratch::Scratch;
use walkdir::{DirEntry, WalkDir};

use crate::Command;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A command that runs in a new copy of its template, which is also its home and its
/// temporary folder. A command with no template stays as it is.
pub struct Fresh {
    pub command: Command,
    folder: Option<RunFolder>,
}

struct RunFolder {
    folder: Scratch,
    /// What it held at the start.
    size: u64,
    next_look: Instant,
}

impl Fresh {
    pub fn new(command: &Command) -> Result<Self> {
        let mut command = command.clone();
        let Some(template) = command.template.take() else {
            return Ok(Self {
                command,
                folder: None,
            });
        };
        let folder = Scratch::new()?;
        let home = folder.path().to_owned();
        let size = copy(&template, &home)?;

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
        command.folder = command.folder.map(|path| moved(path.as_os_str()).into());
        let homes = ["HOME", "TMPDIR"].map(|name| (name.into(), home.clone().into()));
        command.environment.extend(homes);
        if let Some(sandbox) = &mut command.sandbox {
            sandbox.move_to(&home)?;
        }
        let next_look = Instant::now() + BETWEEN_LOOKS;
        let folder = Some(RunFolder {
            folder,
            size,
            next_look,
        });
        Ok(Self { command, folder })
    }

    /// Whether the run has added over `most` bytes to its folder. It looks only now and then.
    pub fn has_outgrown(&mut self, most: u64) -> bool {
        let began = Instant::now();
        let Some(own) = self.folder.as_mut().filter(|own| own.next_look <= began) else {
            return false;
        };
        let entries = WalkDir::new(own.folder.path())
            .min_depth(1)
            .into_iter()
            .flatten();
        let size: u64 = entries.map(|entry| room_for(&entry)).sum();
        own.next_look = Instant::now() + BETWEEN_LOOKS.max(4 * began.elapsed());
        size.saturating_sub(own.size) > most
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
            std::os::unix::fs::symlink(fs::read_link(entry.path())?, copy)?;
        }
        size += room_for(&entry);
    }
    Ok(size)
}

/// Even an empty file takes a block.
fn room_for(entry: &DirEntry) -> u64 {
    entry.metadata().map_or(0, |file| file.len()).max(4096)
}

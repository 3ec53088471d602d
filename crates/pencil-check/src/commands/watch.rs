//! `--watch`: checks again each time that a file is saved.
//!
//! It looks at the files' times, and asks the system for no events. So it also sees a file that an
//! editor replaces, and the disks that send none, such as Windows' own under WSL.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use check_languages::{has_source_ending, project};
use check_util::files::has_ending;
use check_util::{interrupt, sanitize};
use walkdir::WalkDir;

use crate::output::{INTERRUPTED, print};

/// Between two looks, unless there are so many files that this would keep a core busy.
const PAUSE: Duration = Duration::from_millis(50);
const PAUSES_A_LOOK: u32 = 200;

/// How long the files must stay as they are for a save to be over.
const SETTLE: Duration = Duration::from_millis(20);

/// The lines below a report, with the cursor's.
const FOOTER: usize = 3;

const MAX_ENTRIES: usize = 20_000;

/// Each file with what changes when it is saved: its size, and when it was made and changed.
type Look = Vec<(PathBuf, (u64, [Option<SystemTime>; 2]))>;

/// `words` are the program's, and `others` gives the transcripts or the assignment. `report` is
/// given the number of lines that there is room for.
pub fn run(
    words: &[OsString],
    others: &dyn Fn() -> Vec<PathBuf>,
    report: &dyn Fn(usize) -> Result<String>,
) -> Result<u8> {
    let is_terminal =
        std::io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|it| it != "dumb");
    let screen = console::Term::stdout();
    let name = sanitize::line(&words.join(" ".as_ref()).to_string_lossy());
    while !interrupt::happened() {
        let others = others();
        let seen = look(words, &others);
        if is_terminal {
            print("Checking...\n")?;
        }
        let rows = screen.size_checked().map_or(0, |(rows, _)| rows);
        let height = usize::from(rows).checked_sub(FOOTER).unwrap_or(usize::MAX);
        let report = report(height)
            .unwrap_or_else(|error| sanitize::block(&format!("{error:#}"), 30) + "\n");
        if interrupt::happened() {
            break;
        }
        if is_terminal {
            let _ = screen.clear_screen();
        }
        print(&format!(
            "{report}\nWatching {name}. Save to check again, or press Ctrl-C to stop.\n"
        ))?;
        wait_for_a_save(seen, &|| look(words, &others));
    }
    Ok(INTERRUPTED)
}

fn wait_for_a_save(seen: Look, look: &dyn Fn() -> Look) {
    let mut last = seen.clone();
    while !interrupt::happened() {
        let began = Instant::now();
        let now = look();
        if now != seen && now == last {
            return;
        }
        let pause = if now == seen {
            PAUSE.max(began.elapsed() * PAUSES_A_LOOK).min(20 * PAUSE)
        } else {
            SETTLE
        };
        last = now;
        std::thread::sleep(pause);
    }
}

/// The files that are named, the code beside them or below them, and the transcripts. What a
/// program or an editor writes besides is left out.
fn look(words: &[OsString], others: &[PathBuf]) -> Look {
    let mut files: Vec<PathBuf> = words.iter().map(PathBuf::from).collect();
    files.retain(|path| path.exists());
    // A command such as `java Main` or `cargo run` names no file.
    if files.is_empty() {
        files.push(".".into());
    }
    for path in files.clone() {
        let near = match path.is_dir() {
            true => below(&path, usize::MAX),
            false => below(&Path::new(".").join(path).with_file_name(""), 1),
        };
        files.extend(
            near.filter(|it| has_source_ending(it) || has_ending(it, &["class", "jar", "toml"])),
        );
    }
    for path in others {
        files.extend(below(path, usize::MAX).filter(|it| it == path || has_ending(it, &["txt"])));
    }
    let stamp = |path: PathBuf| {
        let file = path.metadata().ok().filter(|it| it.is_file())?;
        let stamp = (file.len(), [file.created().ok(), file.modified().ok()]);
        Some((path, stamp))
    };
    files.into_iter().filter_map(stamp).collect()
}

fn below(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(project::is_own).flatten();
    entries.take(MAX_ENTRIES).map(|entry| entry.into_path())
}

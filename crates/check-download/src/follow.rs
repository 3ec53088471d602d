//! Follows a path through archives and flat downloads to one student's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::entry::Entry;
use super::names::System;
use super::unpack::Submission;
use super::{CLASS_MARK, archive, students, system_of, unwrapped};

/// Unpacks a student's files as `grade` does, and finds among them what `path` means.
///
/// The path may name an archive, lead into one as into a folder, or name an entry of a flat
/// download, which brings the other files of that attempt with it. Any other path gives `None`,
/// and can be used as it is.
pub fn unpack_archive(path: &Path) -> Result<Option<(Submission, PathBuf)>> {
    let Some(file) = path.ancestors().find(|above| above.is_file()) else {
        return Ok(None);
    };
    // Origins are text, so the path must be too.
    let text = check_util::files::with_slashes(path);
    let wanted = Path::new(&*text);
    let missing = || format!("there is no file {text}");
    let alone = Entry::file(file)?;
    let student = if let Some((system, entries)) = flat_download(file, &alone.name) {
        students::attempt_at(wanted, Some(system), entries).with_context(missing)?
    } else if file == path && archive::stem(&alone.name).is_none() {
        return Ok(None);
    } else {
        let whole =
            Entry::open(file).with_context(|| format!("could not open {}", alone.origin))?;
        let entries = unwrapped(&whole, &[])?;
        let system = system_of(&entries);
        let is_marked = (text.strip_prefix(&alone.origin))
            .is_some_and(|rest| rest.starts_with(CLASS_MARK) && file != path);
        match system {
            None if !is_marked => students::of_entry(alone),
            _ if entries.iter().any(|it| wanted.starts_with(&it.origin)) => {
                students::attempt_at(wanted, system, entries).with_context(missing)?
            }
            _ => {
                let is_above = |entry: &Entry| Path::new(&entry.origin).starts_with(wanted);
                ensure!(entries.iter().any(is_above), missing());
                // One student's own files may fit a system's names by chance.
                ensure!(
                    students::group(system, entries)?.len() == 1,
                    "{text} holds a whole class. Name one student's entry in it, or use `grade`"
                );
                students::of_entry(alone)
            }
        }
    };
    let submission = student.unpack()?;
    let meant = submission.find(wanted).with_context(missing)?;
    Ok(Some((submission, meant)))
}

/// The download in the folder around `file`, if that is one of its entries.
fn flat_download(file: &Path, name: &str) -> Option<(System, Vec<Entry>)> {
    System::of(&[name])?;
    let entries = Entry::folder(file.parent()?).entries().ok()?;
    let system = system_of(&entries).filter(|system| system.label(name).is_some())?;
    Some((system, entries))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;
    use crate::Download;
    use crate::archive::tests::{Files, gzip, tar, zip};

    fn folder(files: Files) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (path, contents) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        folder
    }

    fn files_of(submission: &Submission) -> Vec<String> {
        let top = submission.folder();
        let all = walkdir::WalkDir::new(top).into_iter().flatten();
        let name = |path: &Path| check_util::files::with_slashes(path.strip_prefix(top).unwrap());
        let files = all.filter(|it| it.path().is_file());
        files.map(|it| name(it.path())).collect()
    }

    /// Follows the origin of every file of the first student, in each form of the download.
    #[track_caller]
    fn assert_round_trip(files: Files, count: usize) {
        let packed = folder(&[("a.zip", &zip(files)), ("b.tgz", &gzip(&tar(files)))]);
        let plain = folder(files);
        let packed = ["a.zip", "b.tgz"].map(|name| packed.path().join(name));
        for path in [&packed[0], &packed[1], plain.path()] {
            let download = Download::open(path, &[]).unwrap();
            let graded = download.students[0].unpack().unwrap();
            assert_eq!(files_of(&graded).len(), count);
            for file in &files_of(&graded) {
                let inside = graded.folder().join(file);
                let origin = graded.origin(&inside);
                assert_eq!(origin, graded.origin(Path::new(file)));
                let followed = unpack_archive(Path::new(&origin)).expect(&origin);
                let meant = followed.as_ref().map_or(Path::new(&origin), |it| &it.1);
                assert_eq!(fs::read(meant).unwrap(), fs::read(&inside).unwrap());
                // It has the same neighbours, under the same names.
                for neighbour in fs::read_dir(inside.parent().unwrap()).unwrap() {
                    let name = neighbour.unwrap().file_name();
                    assert!(meant.with_file_name(name).exists(), "{origin}");
                }
            }
        }
    }

    #[test]
    fn every_origin_leads_back_to_its_file_whatever_the_others_handed_in() {
        let inner = gzip(&tar(&[("./s5/game.py", b"1"), ("x", b"2")]));
        let deep = zip(&[("in.zip", &zip(&[("in.tgz", &inner)]))]);
        let rar = b"Rar!";
        assert_round_trip(&[("a/work.zip", &deep), ("b.rar", rar)], 2);
        assert_round_trip(&[("a/x.py", b"1"), ("a/y.py", b"2"), ("b.rar", rar)], 2);
        let moodle: Files = &[
            ("top/A_1_assignsubmission_file/work.zip", &deep),
            ("top/B_2_assignsubmission_file/work.rar", rar),
        ];
        assert_round_trip(moodle, 2);
        let canvas: Files = &[
            ("a_501_9001_game-1.py", b"3"),
            ("a_501_9002_bot-2.py", b"4"),
            ("a_501_9003_work-1.zip", &deep),
            ("b_502_9004_bot.py", b"5"),
            ("c_503_9005_work.rar", rar),
        ];
        assert_round_trip(canvas, 4);
        let brightspace: Files = &[
            ("1-7 - A - Mar 1, 2025 900 AM - game.py", b"1"),
            ("1-7 - A - Mar 2, 2025 900 AM - game.py", b"2"),
            ("1-7 - A - Mar 2, 2025 900 AM - bot.py", b"3"),
        ];
        assert_round_trip(brightspace, 2);
        let index = b"submission_1:\n  :submitters:\n  - :name: A";
        let gradescope: Files = &[
            ("e/submission_1/game.py", b"1"),
            ("e/submission_2/game.rar", rar),
            ("e/submission_metadata.yml", index),
        ];
        assert_round_trip(gradescope, 1);
    }

    #[test]
    fn one_students_archive_comes_whole() {
        let work = zip(&[("s5/game.py", b"1"), ("words.txt", b"2")]);
        let desk = folder(&[("work.zip", &work)]);
        let path = desk.path().join("work.zip");
        let (submission, meant) = unpack_archive(&path).unwrap().unwrap();
        assert!(meant.join("s5/game.py").is_file());
        assert_eq!(Path::new(&submission.origin(&meant)), path);
        assert_eq!(Path::new(&submission.origin(submission.folder())), path);
        let (_kept, meant) = unpack_archive(&path.join("s5/")).unwrap().unwrap();
        assert!(meant.join("../words.txt").is_file());
    }

    #[test]
    fn an_earlier_attempt_can_be_named() {
        let earlier = "1-7 - A - Mar 1, 2025 900 AM";
        let class = zip(&[
            (&format!("{earlier}/old.py"), b"1"),
            ("1-7 - A - Mar 2, 2025 900 AM/new.py", b"2"),
        ]);
        let desk = folder(&[("class.zip", &class)]);
        let path = desk.path().join("class.zip").join(earlier);
        let (submission, meant) = unpack_archive(&path).unwrap().unwrap();
        assert_eq!(meant, submission.folder());
        assert_eq!(files_of(&submission), ["old.py"]);
    }

    #[test]
    fn other_paths_are_left_alone_or_refused_with_the_cause() {
        let work = zip(&[("game.py", b"1")]);
        let desk = folder(&[
            ("game.py", b"1"),
            ("lab_1_2_game.py", b"1"),
            ("folder.zip/game.py", b"1"),
            ("work.zip", &work),
            ("cut.zip", &work[..60]),
            ("work.rar", b"Rar!"),
            ("work.7z", b"7z\xbc\xaf"),
            ("game.py.gz", &gzip(b"1")),
            ("class.zip", &zip(&[("a_1_2_x", b""), ("b_3_4_x", b"")])),
        ]);
        let follow = |path| unpack_archive(&desk.path().join(path));
        for path in ["", "game.py", "lab_1_2_game.py", "folder.zip", "no.zip/a"] {
            assert!(follow(path).unwrap().is_none(), "{path}");
        }
        for (path, cause) in [
            ("cut.zip", "cut.zip: it is cut short"),
            ("work.rar", "packed with RAR"),
            ("work.7z/game.py", "packed with 7-Zip"),
            ("game.py.gz", "holds no tar"),
            ("work.zip/other.py", "there is no file"),
            ("work.zip/../..", "there is no file"),
            ("class.zip/c_5_6_x", "there is no file"),
            ("class.zip", "holds a whole class"),
        ] {
            let error = format!("{:#}", follow(path).err().expect(path));
            assert!(error.contains(cause), "{error}");
        }
    }
}

//! Builds downloads, grades them and reads the results.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use flate2::write::GzEncoder;
use tar::EntryType;
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

pub const RIGHT: &str = include_str!("programs/counted.rs");
pub const PYTHON: &str = include_str!("programs/counted.py");
pub const JAVA: &str = include_str!("programs/Counted.java");
pub const BROKEN: &str = "fn main() { let pile: u8 = \"many\"; }";
pub const PRINTING_LOOP: &str = "fn main() { loop { println!(\"How many pencils?\"); } }";

/// A lab that needs no compiler, and a right program for it.
pub const SHELL_LAB: &str = "transcripts = ['lab.md']\ntotal = 10\n[program]\nrun = 'sh game.sh'\n";
pub const HANDOUT: &str = "## One\n```\nName?\n> aa\nHi, aa\n```\n";
pub const GREETS: &str = "echo 'Name?'; read name; echo \"Hi, $name\"";

/// Paths with their contents. A path that ends in `/` is an empty folder.
pub type Files = Vec<(String, Vec<u8>)>;

macro_rules! files {
    ($($path:expr => $contents:expr),* $(,)?) => {
        vec![$((String::from($path), Vec::<u8>::from($contents))),*]
    };
}
pub(crate) use files;

/// A program that runs, and draws a pencil too many.
pub fn wrong() -> String {
    RIGHT.replace("pile.parse()", "pile.parse().map(|pile: usize| pile + 1)")
}

pub fn zip(files: Files) -> Vec<u8> {
    zip_with(files, |_| {})
}

pub fn zip_with(files: Files, add: impl Fn(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(&contents).unwrap();
    }
    add(&mut zip);
    zip.finish().unwrap().into_inner()
}

pub fn tar(files: Files) -> Vec<u8> {
    tar_with(files, &[])
}

/// `others` have no contents. Their paths are written as they are, even those that climb.
pub fn tar_with(files: Files, others: &[(&str, EntryType)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    let header = |size: usize| {
        let mut header = tar::Header::new_gnu();
        header.set_size(size as u64);
        header
    };
    for (path, contents) in files {
        let mut header = header(contents.len());
        if path.ends_with('/') {
            header.set_entry_type(EntryType::Directory);
        }
        tar.append_data(&mut header, path, &*contents).unwrap();
    }
    for (path, kind) in others {
        let mut header = header(0);
        header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
        header.set_entry_type(*kind);
        header.set_cksum();
        tar.append(&header, std::io::empty()).unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzip(bytes: Vec<u8>) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    gzip.finish().unwrap()
}

/// A folder that holds the download as `class`, the results as `out`, and the checker's `tmp`.
pub struct Desk(TempDir);

impl Desk {
    pub fn with_folder(files: Files) -> Self {
        let desk = Self::empty();
        for (path, contents) in files {
            desk.write(&format!("class/{path}"), contents);
        }
        desk
    }

    pub fn with_zip(zip: Vec<u8>) -> Self {
        let desk = Self::empty();
        desk.write("class", zip);
        desk
    }

    pub fn with_shell_lab() -> Self {
        let desk = Self::empty();
        desk.write("lab.toml", SHELL_LAB);
        desk.write("lab.md", HANDOUT);
        desk
    }

    pub fn empty() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("tmp/", "");
        desk
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        if path.ends_with('/') {
            return fs::create_dir_all(self.path(path)).unwrap();
        }
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    /// The names in a folder.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn checker(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pencil-check"));
        command.current_dir(&self.0).env("TMPDIR", self.path("tmp"));
        command
    }

    /// Runs a script whose mounts exist only for it. The checker is its `$0`.
    pub fn with_own_mounts(&self, script: &str) -> Output {
        let mut unshare = Command::new("unshare");
        unshare.args([
            "--mount",
            "sh",
            "-c",
            script,
            env!("CARGO_BIN_EXE_pencil-check"),
        ]);
        unshare.current_dir(&self.0).env("TMPDIR", self.path("tmp"));
        unshare.output().unwrap()
    }

    pub fn grader(&self, out: impl AsRef<Path>) -> Command {
        let mut command = self.checker();
        command
            .args(["grade", "counted", "class", "--out"])
            .arg(out.as_ref());
        command
    }

    /// Runs the checker with these words, and expects this exit code. Returns all that it said.
    #[track_caller]
    pub fn run(&self, words: &str, code: i32) -> String {
        let run = self.checker().args(words.split(' ')).output().unwrap();
        assert_eq!(run.status.code(), Some(code), "{run:?}");
        stderr(&run) + &String::from_utf8_lossy(&run.stdout)
    }

    /// Grades a download by `lab.toml`, going on from the results so far.
    #[track_caller]
    pub fn update(&self, download: &str) -> String {
        self.run(&format!("grade lab.toml {download} --out out --update"), 0)
    }

    /// Expects a run to name this cause, and to write nothing.
    #[track_caller]
    pub fn refuses(&self, words: &str, cause: &str) {
        let before = self.contents("out");
        assert_has(&self.run(words, 2), &[cause]);
        assert!(before == self.contents("out"), "the results have changed");
    }

    /// Every file below a folder.
    pub fn contents(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let all = walkdir::WalkDir::new(self.path(folder)).sort_by_file_name();
        let paths = all.into_iter().flatten().map(|it| it.into_path());
        paths
            .filter_map(|path| Some((path.clone(), fs::read(path).ok()?)))
            .collect()
    }

    /// Whether a file below a folder has this text, as it is or in a zip.
    pub fn holds(&self, folder: &str, text: &str) -> bool {
        let has = |bytes: &[u8]| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        let is_in_zip = |bytes: &[u8]| {
            let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else {
                return false;
            };
            (0..zip.len()).any(|at| {
                has(std::io::read_to_string(zip.by_index(at).unwrap())
                    .unwrap()
                    .as_bytes())
            })
        };
        self.contents(folder)
            .iter()
            .any(|(_, bytes)| has(bytes) || is_in_zip(bytes))
    }

    /// The rows of `marks.csv`, the titles first.
    pub fn sheet(&self) -> Vec<Vec<String>> {
        let mut reader = csv::ReaderBuilder::new();
        let sheet = reader
            .has_headers(false)
            .from_path(self.path("out/marks.csv"));
        sheet
            .into_iter()
            .flat_map(|it| it.into_deserialize())
            .map(Result::unwrap)
            .collect()
    }

    /// A student's cell of `marks.csv`, if they have a row.
    pub fn cell(&self, student: &str, title: &str) -> Option<String> {
        let rows = self.sheet();
        let row = rows.iter().find(|row| row[0] == student)?;
        let at = rows[0].iter().position(|it| it == title);
        Some(at.map_or(String::new(), |at| row[at].clone()))
    }

    /// Types into a student's row, and adds the column if it is missing.
    pub fn mark(&self, student: &str, title: &str, text: &str) {
        let mut rows = self.sheet();
        if !rows[0].iter().any(|it| it == title) {
            rows[0].push(title.into());
            rows[1..].iter_mut().for_each(|row| row.push(String::new()));
        }
        let at = rows[0].iter().position(|it| it == title).unwrap();
        rows.iter_mut().find(|row| row[0] == student).unwrap()[at] = text.into();
        let mut sheet = csv::Writer::from_path(self.path("out/marks.csv")).unwrap();
        rows.iter().for_each(|row| sheet.write_record(row).unwrap());
    }

    /// Some columns of a sheet, with a space between its cells and a bar between its rows.
    pub fn columns(&self, path: &str, titles: &[&str]) -> String {
        let mut sheet = csv::Reader::from_path(self.path(path)).expect(path);
        let row = |row: csv::Result<HashMap<String, String>>| {
            let row = row.unwrap();
            titles
                .iter()
                .map(|title| &*row[*title])
                .collect::<Vec<_>>()
                .join(" ")
        };
        sheet.deserialize().map(row).collect::<Vec<_>>().join("|")
    }

    pub fn scores(&self) -> String {
        self.columns("out/grades.csv", &["student", "status", "score"])
    }

    pub fn grade(&self) -> Vec<Row> {
        self.rows(self.grader("out").output().unwrap())
    }

    /// The rows of a run that must have succeeded and cleaned up.
    pub fn rows(&self, run: Output) -> Vec<Row> {
        assert_eq!(run.status.code(), Some(0), "{run:?}");
        assert_eq!(self.list("tmp"), [""; 0]);
        let table = self.read("out/grades.csv");
        let header = "\u{feff}student,id,late,status,score,max_score,first_fault\n";
        assert!(table.starts_with(header), "{table}");
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        reader.deserialize().map(Result::unwrap).collect()
    }
}

#[derive(Debug, PartialEq, serde::Deserialize)]
pub struct Row {
    pub student: String,
    pub id: String,
    pub late: String,
    pub status: String,
    pub score: Option<u32>,
    pub max_score: u32,
    pub first_fault: String,
}

/// Checks every row against a line `student,id,late,status,part of the first fault`, and its
/// score against its status.
#[track_caller]
pub fn assert_rows(rows: &[Row], expected: &[&str]) {
    assert_eq!(rows.len(), expected.len(), "{rows:#?}");
    for (row, expected) in rows.iter().zip(expected) {
        let start = format!("{},{},{},{},", row.student, row.id, row.late, row.status);
        let fault = expected.strip_prefix(&start);
        assert!(
            fault.is_some_and(|fault| row.first_fault.contains(fault)),
            "expected {expected}, and got {row:#?}"
        );
        let fits = match &*row.status {
            "pass" => row.score == Some(row.max_score),
            "fail" => row.score.is_some_and(|score| score < row.max_score),
            "build-failed" => row.score == Some(0),
            _ => row.score.is_none(),
        };
        assert!(fits && row.max_score > 0, "{row:#?}");
        assert_eq!(row.first_fault.is_empty(), row.status == "pass", "{row:#?}");
    }
}

pub fn stderr(run: &Output) -> String {
    String::from_utf8_lossy(&run.stderr).into_owned()
}

/// Expects each of `parts` in `text`.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

//! Submissions that are refused, each for its own student alone.

use std::os::unix::fs::symlink;

use zip::write::SimpleFileOptions;

use crate::support::*;

#[test]
fn paths_that_leave_and_links_in_a_zip() {
    let files = files![
        "../stray.rs" => RIGHT,
        "top/a/../../../escaped.rs" => RIGHT,
        "top/b.zip" => zip(files!["/escaped.rs" => RIGHT]),
        "top/c.zip" => zip(files!["..\\..\\escaped.rs" => RIGHT]),
        "top/e/main.rs" => RIGHT,
    ];
    let desk = Desk::with_zip(zip_with(files, |zip| {
        for link in ["top/d/main.rs", "top/e/venv/bin/python"] {
            zip.add_symlink(link, "../e/main.rs", SimpleFileOptions::default())
                .unwrap();
        }
    }));
    assert_rows(
        &desk.grade(),
        &[
            "../stray.rs,,,needs-review,leaves the folder",
            "a,,,needs-review,../../../escaped.rs leaves the folder",
            "b,,,needs-review,leaves the folder",
            "c,,,needs-review,leaves the folder",
            "d,,,needs-review,main.rs is a link",
            "e,,,pass,",
        ],
    );
    assert_eq!(desk.list(""), ["class", "out", "tmp"]);
}

#[test]
fn links_and_pipes_in_a_folder() {
    let desk = Desk::with_folder(files!["a/main.rs" => RIGHT, "b/" => ""]);
    symlink("../a/main.rs", desk.path("class/b/main.rs")).unwrap();
    symlink("a", desk.path("class/c")).unwrap();
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(
        mkfifo
            .arg(desk.path("class/d.rs"))
            .status()
            .unwrap()
            .success()
    );
    assert_rows(
        &desk.grade(),
        &[
            "a,,,pass,",
            "b,,,needs-review,main.rs is a link",
            "c,,,needs-review,c is a link",
            "d,,,needs-review,not a regular file",
        ],
    );
}

#[test]
fn archives_that_are_damaged_or_past_a_limit() {
    let nested = |depth| {
        (1..depth).fold(zip(files!["main.rs" => RIGHT]), |inner, _| {
            zip(files!["in.zip" => inner])
        })
    };
    let large = zip_with(files!["0" => vec![0; 1 << 20]], |zip| {
        for copy in 1..=200 {
            zip.deep_copy_file("0", &copy.to_string()).unwrap();
        }
    });
    let many = zip_with(files!["0" => ""], |zip| {
        for copy in 1..=10_000 {
            zip.deep_copy_file("0", &copy.to_string()).unwrap();
        }
    });
    let mut damaged = nested(1);
    damaged[60] ^= 0xff;
    let files = files![
        "a.zip" => nested(3),
        "b.zip" => nested(4),
        "c.zip" => large,
        "d.zip" => many,
        "e.zip" => damaged,
        "f.zip" => &nested(1)[..100],
    ];
    assert_rows(
        &Desk::with_folder(files).grade(),
        &[
            "a,,,pass,",
            "b,,,needs-review,nested over 3 deep",
            "c,,,needs-review,over 200 MiB",
            "d,,,needs-review,over 10000 files",
            "e,,,needs-review,could not unpack e.zip/main.rs",
            "f,,,needs-review,could not open f.zip",
        ],
    );
}

#[test]
fn a_download_that_cannot_be_read_writes_nothing() {
    for (desk, reason) in [
        (
            Desk::with_zip("no zip".into()),
            "could not read class as a zip or a folder",
        ),
        (Desk::with_folder(files![]), "No such file"),
        (
            Desk::with_folder(files![".DS_Store" => ""]),
            "class is empty",
        ),
    ] {
        let run = desk.grader("out").output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert!(stderr(&run).contains(reason), "{run:?}");
        assert!(!desk.path("out").exists());
    }
}

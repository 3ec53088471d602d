//! Each kind of archive that is opened.

use crate::support::*;

/// Made by `7z a -mm=Deflate64` of a right `main.rs` and of `far.txt`.
const DEFLATE64: &[u8] = include_bytes!("../../../check-download/src/archive/deflate64.zip");

#[test]
fn as_a_students_file() {
    let tar = tar(files!["game/" => "", "game/main.rs" => RIGHT, "game/._main.rs" => "\0"]);
    let files = files![
        "a.zip" => DEFLATE64,
        "b.tar.gz" => gzip(tar.clone()),
        "c.TGZ" => gzip(tar.clone()),
        "d.tar" => tar.clone(),
        "e/renamed.zip" => gzip(tar),
    ];
    assert_rows(
        &Desk::with_folder(files).grade(),
        &[
            "a,,,pass,",
            "b,,,pass,",
            "c,,,pass,",
            "d,,,pass,",
            "e,,,pass,",
        ],
    );
}

#[test]
fn deflate64_as_the_download() {
    assert_rows(
        &Desk::with_zip(DEFLATE64.into()).grade(),
        &["far,,,needs-review,no source file", "main,,,pass,"],
    );
}

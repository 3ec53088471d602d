//! Archives that are cut or damaged at each of their bytes.

use std::io::{Cursor, Write};

use ::zip::CompressionMethod;
use ::zip::write::{SimpleFileOptions, ZipWriter};
use flate2::write::GzEncoder;

use super::*;

/// Made by `7z a -mm=Deflate64`. Its `far.txt` repeats itself from over 32 KiB back.
const DEFLATE64: &[u8] = include_bytes!("deflate64.zip");

pub type Files<'a> = &'a [(&'a str, &'a [u8])];

/// Stored, so that a zip inside it can be seen from outside.
pub fn zip(files: Files) -> Vec<u8> {
    zip_by(CompressionMethod::Stored, files)
}

fn zip_by(method: CompressionMethod, files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(*path, options).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar(files: Files) -> Vec<u8> {
    let mut tar = ::tar::Builder::new(Vec::new());
    for (path, contents) in files {
        let mut header = ::tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        tar.append_data(&mut header, path, *contents).unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Every file's path and contents.
fn read(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    let (archive, members) = Archive::open(file, &mut (1 << 20))?;
    let mut files = Vec::new();
    for (path, member) in members {
        let Member::File(index) = member else {
            bail!("{path} is refused");
        };
        let mut contents = Vec::new();
        archive.read(index, |file| file.read_to_end(&mut contents))??;
        files.push((path, contents));
    }
    Ok(files)
}

/// A class whose students handed in zips, in each form that has checksums.
fn classes() -> [Vec<u8>; 4] {
    // Counted from the start of the class, the second's list begins where the first's does.
    let first = zip(&[("game.py", b"print(1)")]);
    let second = zip(&[("game.py", &[b'#'; 8 + 35])]);
    let files: Files = &[
        ("a.zip", &first),
        ("b.zip", &second),
        ("c.zip", &zip(&[])),
        ("d.py", b"print(2)"),
    ];
    [
        zip(files),
        zip_by(CompressionMethod::Deflated, files),
        gzip(&tar(files)),
        DEFLATE64.into(),
    ]
}

#[test]
fn an_archive_that_is_cut_at_any_byte_is_refused() {
    for whole in classes() {
        read(&whole).unwrap();
        for length in 0..whole.len() {
            let error = read(&whole[..length]).map(|files| files.len()).unwrap_err();
            assert!(error.to_string().contains("cut short"), "{length}: {error}");
        }
    }
}

#[test]
fn a_plain_tar_is_refused_unless_the_cut_takes_only_padding() {
    let whole = tar(&[("a.zip", &zip(&[("game.py", b"1")])), ("b.py", b"2")]);
    for length in 0..whole.len() {
        let is_whole = length >= whole.len() - 512;
        assert_eq!(read(&whole[..length]).is_ok(), is_whole, "{length}");
    }
    let mut lost_header = whole;
    lost_header[1024..1536].fill(0);
    assert!(read(&lost_header).is_err());
}

#[test]
fn a_changed_byte_is_noticed_or_changes_nothing() {
    for whole in classes() {
        let files = read(&whole).unwrap();
        for at in 0..whole.len() {
            for change in [1 << (at % 8), whole[at]] {
                let mut damaged = whole.clone();
                damaged[at] ^= change;
                assert!(!read(&damaged).is_ok_and(|read| read != files), "{at}");
            }
        }
    }
}

#[test]
fn what_tools_put_around_an_archive_does_no_harm() {
    let files: Files = &[("./a.py", b"old"), ("a.py", b"new")];
    let tar = tar(files);
    for bytes in [
        [b"Warning: low memory\n", &zip(files)[..]].concat(),
        [&zip(files)[..], &[0; 100]].concat(),
        [gzip(&tar), vec![0; 100]].concat(),
        [gzip(&tar[..600]), gzip(&tar[600..])].concat(),
    ] {
        assert_eq!(read(&bytes).unwrap(), [("a.py".into(), "new".into())]);
    }
}

#[test]
fn names_from_an_older_archiver_are_read_in_their_code_page() {
    let in_866 = encoding_rs::IBM866.encode("Первый студент").0;
    let in_gbk = encoding_rs::GBK.encode("第一个学生").0;
    for (bytes, name) in [
        (&in_866[..], "Первый студент"),
        (&in_gbk, "第一个学生"),
        (b"Jos\x82 M\x81ller", "José Müller"),
        (b"J\x84\x84k\x94", "Jääkö"),
    ] {
        // An archiver of today would mark the name as UTF-8.
        let stand_in = "Q".repeat(bytes.len());
        let mut packed = zip(&[(&stand_in, b"")]);
        while let Some(at) = memchr::memmem::find(&packed, stand_in.as_bytes()) {
            packed[at..at + bytes.len()].copy_from_slice(bytes);
        }
        assert_eq!(read(&packed).unwrap()[0].0, name);
    }
}

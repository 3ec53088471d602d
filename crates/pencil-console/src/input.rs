//! Reading a line.

use std::io::{self, BufRead, Read};

use crate::{Error, Result};

/// The longest answer in bytes, without its line end.
const MAX_LINE: usize = 4096;

/// Reads one answer, without the spaces, line end or byte-order mark around it.
///
/// Bytes that are not UTF-8 become U+FFFD, which makes an ordinary wrong answer.
/// The end of input is an error, and so is a line over 4,096 bytes.
pub fn read_line() -> Result<String> {
    read_line_or_end()?.ok_or_else(|| Error("The input ended before the game did".into()))
}

/// Like [`read_line`], but the end of input is `None`.
pub fn read_line_or_end() -> Result<Option<String>> {
    let line = read_bytes(&mut io::stdin().lock())
        .map_err(|error| Error(format!("Could not read the input: {error}")))?;
    if line.is_empty() {
        return Ok(None);
    }
    let line = line.strip_suffix(b"\n").unwrap_or(&line);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.len() > MAX_LINE {
        return Err(Error(format!(
            "An answer should be at most {MAX_LINE} bytes long"
        )));
    }
    let text = String::from_utf8_lossy(line);
    Ok(Some(text.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// Reads to the line's end, or just far enough to know that the line is too long.
fn read_bytes(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    input
        .take(MAX_LINE as u64 + 1)
        .read_until(b'\n', &mut line)?;
    if line.get(MAX_LINE) == Some(&b'\r') {
        input.take(1).read_until(b'\n', &mut line)?;
    }
    Ok(line)
}

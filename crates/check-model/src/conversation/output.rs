//! A program's bytes as the text that a person would read.
//!
//! A reply is decoded whole, so it does not matter where its writes or our reads split it.

use check_util::encoding;

/// The output without its escape codes. Other control characters stay.
pub fn text(output: &[u8]) -> String {
    struct Text(String);

    impl vte::Perform for Text {
        fn print(&mut self, c: char) {
            self.0.push(c);
        }

        fn execute(&mut self, byte: u8) {
            self.0.push(byte.into());
        }
    }

    let output = String::from_utf8_lossy(output);
    if !output.contains('\x1b') {
        return output.into_owned();
    }
    let mut text = Text(String::new());
    vte::Parser::new().advance(&mut text, output.as_bytes());
    text.0
}

/// The lines that hold something, with straight quotes and without trailing spaces.
pub fn lines(output: &[u8]) -> Vec<String> {
    each_line(output).collect()
}

/// The same one at a time, for output of any length.
pub fn each_line(output: &[u8]) -> impl Iterator<Item = String> + use<> {
    let (text, mut start) = (text(output), 0);
    let all = std::iter::from_fn(move || {
        let line = text[start..].split_inclusive('\n').next()?;
        start += line.len();
        Some(encoding::plain(line.trim_end()))
    });
    all.filter(|line| !line.is_empty())
}

/// The last line before an answer, without a `>` that was printed as its prompt.
pub fn without_prompt_sign(line: &str) -> &str {
    line.strip_suffix('>').map_or(line, str::trim_end)
}

/// Whether the output is data, not text with a stray byte in it.
pub fn is_binary(output: &[u8]) -> bool {
    let text = String::from_utf8_lossy(output);
    let is_noise = |c: &char| {
        *c == '\u{fffd}' || (c.is_control() && !c.is_whitespace() && !"\x1b\x07\x08".contains(*c))
    };
    text.contains('\0') || text.chars().filter(is_noise).count() >= 3
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::conversation::scripted::{awkward_bytes, seeded};

    #[test]
    fn escape_codes_go_and_tabs_stay() {
        assert_eq!(
            text(b"\x1b[1;31ma\tb\x1b[0m\x1b]0;title\x07\xff\n"),
            "a\tb\u{fffd}\n"
        );
        assert_eq!(lines("a’s \r\n\n \n b".as_bytes()), ["a's", " b"]);
    }

    proptest! {
        #![proptest_config(seeded())]

        /// The fallback looks at output while it arrives, cut at any byte.
        #[test]
        fn a_finished_line_reads_the_same_however_the_bytes_are_split(bytes in awkward_bytes()) {
            let whole = text(&bytes);
            prop_assert!(!whole.contains('\x1b'));
            for cut in 0..bytes.len() {
                let part = text(&bytes[..cut]);
                let finished = part.rfind('\n').map_or("", |end| &part[..=end]);
                prop_assert!(whole.starts_with(finished), "cut at {cut}");
            }
        }
    }
}

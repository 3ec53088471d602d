//! A stranger's text made fit to show: nothing in it steers a terminal, hides from the eye,
//! is forbidden in XML or fills a screen.

use std::fmt::Write;

/// The most characters of one line that a report shows.
const WIDTH: usize = 100;

/// The longest row of bars that is easier to see than to be told the length of.
pub const COUNTABLE: usize = 10;

/// `text` on one line, with each invisible character spelled out, as in `\t` and `\u{a0}`.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\x1b' => shown.push_str("\\e"),
            '\t' | '\r' | '\n' => shown.extend(c.escape_default()),
            c if is_invisible(c) => shown.extend(c.escape_unicode()),
            c => shown.push(c),
        }
    }
    shown
}

/// Like [`escape`], for bytes that need not be UTF-8. Those that are not show as `\xff`.
pub fn escape_bytes(bytes: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in bytes.utf8_chunks() {
        shown.push_str(&escape(chunk.valid()));
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e0fff}')
}

/// One line of a report: escaped, cut to width, and counted if it is a long row of bars.
pub fn line(text: &str) -> String {
    match bars(text) {
        Some(count @ 31..) => format!("{}... ({count} bars)", &text[..30]),
        Some(count) if count > COUNTABLE => format!("{text} ({count} bars)"),
        _ => clip(&escape(&clip(text, WIDTH)), WIDTH),
    }
}

/// The first `most` lines of a message, each as [`line()`] shows it but with tabs as spaces.
pub fn block(text: &str, most: usize) -> String {
    wide_block(text, most, 3 * WIDTH)
}

/// Like [`block`], with lines of up to `width` characters.
pub fn wide_block(text: &str, most: usize, width: usize) -> String {
    let mut lines = text.trim_end().lines();
    let show = |text: &str| clip(&escape(&clip(text, width).replace('\t', " ")), width);
    let mut shown: Vec<String> = lines.by_ref().take(most).map(show).collect();
    match lines.count() {
        0 => {}
        more => shown.push(format!("... ({} more)", count(more, "line"))),
    }
    shown.join("\n")
}

/// `text` as one word of a shell command, quoted if it has to be.
pub fn shell_word(text: &str) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.quote(text).unwrap_or_default().into()
}

/// A name that Windows takes for a plain file. There `a:b` is a part of the file `a`, `CON.py` is the
/// console, and a last dot or space is dropped.
pub fn file_name(name: &str) -> String {
    let mut plain = name.replace(|c: char| c < ' ' || r#"<>:"\|?*"#.contains(c), "_");
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    if ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || port.is_some_and(|it| it.chars().count() == 1 && it.starts_with(char::is_numeric))
    {
        plain.insert(0, '_');
    }
    if name != "." && name.ends_with(['.', ' ']) {
        plain.push('_');
    }
    plain
}

/// `text` as Markdown that shows just that.
pub fn markdown_text(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>&#|~$".contains(c).then_some('\\');
    text.chars()
        .flat_map(|c| escape(c).into_iter().chain([c]))
        .collect()
}

/// The same in the style of code.
pub fn markdown_code(text: &str) -> String {
    let text = escape(text);
    match text.split(|c| c != '`').map(str::len).max() {
        None | Some(0) => format!("`{text}`"),
        Some(longest) => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

/// At most `width` characters of `text`, ending in `...` if some were left out.
pub fn clip(text: &str, width: usize) -> String {
    if text.chars().nth(width).is_none() {
        return text.to_owned();
    }
    text.chars().take(width - 3).chain("...".chars()).collect()
}

/// The length of a line that is only a row of bars.
pub fn bars(text: &str) -> Option<usize> {
    (!text.is_empty() && text.bytes().all(|byte| byte == b'|')).then_some(text.len())
}

/// "1 pencil", "2 pencils".
pub fn count<N: std::fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let ending = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_characters_are_spelled_out() {
        let bytes = b"a\tb\x1b[2J\0\xc2\xa0\xff\xef\xbf\xbf\xc2\x9b\xc3\xa9";
        let shown = escape_bytes(bytes);
        assert_eq!(shown, r"a\tb\e[2J\u{0}\u{a0}\xff\u{ffff}\u{9b}é");
    }

    #[test]
    fn only_a_name_that_windows_forbids_is_changed() {
        for (name, stored) in [
            ("con.tar.gz", "_con.tar.gz"),
            ("NUL .py", "_NUL .py"),
            ("Com1", "_Com1"),
            ("C:", "C_"),
            ("a\\b?\t", "a_b__"),
            ("lab. ", "lab. _"),
            ("..", ".._"),
        ] {
            assert_eq!(file_name(name), stored);
        }
        for name in ["Conway.py", "com10", "a.con", ".", ".git", "Zoë Z"] {
            assert_eq!(file_name(name), name);
        }
    }

    #[test]
    fn long_lines_are_cut_and_long_rows_counted() {
        assert_eq!(line("|||"), "|||");
        assert_eq!(line(&"|".repeat(11)), "||||||||||| (11 bars)");
        assert!(line(&"|".repeat(5000)).ends_with("|... (5000 bars)"));
        assert_eq!(line(&"\0".repeat(5000)).len(), WIDTH);
        assert_eq!(block("a\nb\nc\nd\n", 2), "a\nb\n... (2 lines more)");
    }
}

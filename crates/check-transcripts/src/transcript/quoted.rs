//! The quoted text after `@print`, `@println` and `@type`, which can hold any bytes.

use check_util::{encoding, sanitize};

pub fn quote(bytes: &[u8]) -> String {
    let mut quoted = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\\' => quoted.extend(['\\', c]),
                c => quoted.push_str(&sanitize::escape(c.encode_utf8(&mut [0; 4]))),
            }
        }
        quoted.push_str(&sanitize::escape_bytes(chunk.invalid()));
    }
    quoted + "\""
}

/// The quotes around `text` may be curly.
pub fn unquote(text: &str) -> Result<Vec<u8>, String> {
    let is_quote = |c: char| encoding::plain(c.encode_utf8(&mut [0; 4])) == "\"";
    let inside = text
        .strip_prefix(is_quote)
        .and_then(|rest| rest.strip_suffix(is_quote));
    let mut rest = inside.ok_or("the text after this word should be in double quotes")?;
    let mut bytes = Vec::new();
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let unknown = || {
            let escape = sanitize::clip(after, 10);
            format!("unknown escape \\{escape}: write a backslash as \\\\")
        };
        rest = unescape(after, &mut bytes).ok_or_else(unknown)?;
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}

/// Reads the escape at the start of `text`, which follows a backslash, and returns the rest.
fn unescape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Option<&'a str> {
    let mut chars = text.chars();
    let kind = chars.next()?;
    let rest = chars.as_str();
    let (c, rest) = match kind {
        '\\' => ('\\', rest),
        '"' | '“' | '”' => ('"', rest),
        'e' => ('\x1b', rest),
        'n' => ('\n', rest),
        'r' => ('\r', rest),
        't' => ('\t', rest),
        'u' => {
            let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
            (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest)
        }
        'x' => {
            let (digits, rest) = rest.split_at_checked(2)?;
            bytes.push(u8::from_str_radix(digits, 16).ok()?);
            return Some(rest);
        }
        _ => return None,
    };
    bytes.extend(c.encode_utf8(&mut [0; 4]).bytes());
    Some(rest)
}

//! Text files as people save them: UTF-8, UTF-16 or an older code page, with any line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text of a file, with `\n` line ends and no byte-order mark.
///
/// Bytes that fit no one encoding become U+FFFD; the second value is then the number of
/// the first line that has one.
pub fn decode(bytes: &[u8]) -> (String, Option<usize>) {
    let (text, _, damaged) = guess(bytes).decode(bytes);
    let mut text = text.trim_start_matches('\u{feff}').to_owned();
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    let line = damaged.then(|| text.lines().take_while(|l| !l.contains('\u{fffd}')).count() + 1);
    (text, line)
}

/// How a file was saved, so that it can be written in the same way.
#[derive(Clone, Copy)]
pub struct Form {
    encoding: &'static Encoding,
    has_mark: bool,
    line_end: &'static str,
}

impl Form {
    /// Without a byte-order mark, Excel does not read UTF-8.
    pub const FOR_EXCEL: Self = Self {
        encoding: UTF_8,
        has_mark: true,
        line_end: "\n",
    };

    pub fn of(bytes: &[u8]) -> Self {
        let (text, encoding, _) = guess(bytes).decode(bytes);
        let line_end = match text.find(['\r', '\n']).map(|at| &text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        Self {
            encoding,
            has_mark: Encoding::for_bom(bytes).is_some(),
            line_end,
        }
    }

    /// A whole file. It is UTF-8 if the encoding lacks one of the characters.
    pub fn file(self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        self.encode(&format!("{mark}{text}"))
            .unwrap_or_else(|| Self::FOR_EXCEL.file(text))
    }

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = text.replace('\n', self.line_end);
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lacks) = self.encoding.encode(&text);
        (!lacks).then(|| bytes.into())
    }
}

/// The encoding of a file without a byte-order mark. One that has a mark overrides this.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let mostly_zero = |first: usize| {
        let every_other = bytes.iter().skip(first).step_by(2);
        every_other.filter(|byte| **byte == 0).count() * 4 > bytes.len()
    };
    // A code page gives valid UTF-8 only by chance, so text that has as much of that as of
    // anything else is UTF-8, if perhaps damaged.
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    match (mostly_zero(0), mostly_zero(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ if valid >= invalid => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // With no domain to go by, it takes `£5` and `Hélène` for Central European text.
            detector.guess(Some(b"uk"), Utf8Detection::Deny)
        }
    }
}

/// Undoes what a word processor does to text: curly quotes and no-break spaces.
pub fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    text.chars()
        .map(|c| match c {
            '‘' | '’' | '‚' | '‛' => '\'',
            '“' | '”' | '„' | '‟' => '"',
            '\u{a0}' | '\u{2007}' | '\u{202f}' => ' ',
            c => c,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, IBM866, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

    #[test]
    fn older_code_pages_are_read_and_written_back() {
        for (encoding, text) in [
            (WINDOWS_1252, "£5"),
            (WINDOWS_1252, "Hélène"),
            (WINDOWS_1252, "¿Cuántos años? It’s 20°C…"),
            // Its first two letters are valid UTF-8 too.
            (WINDOWS_1251, "Её имя"),
            (IBM866, "Иван Петров"),
            (WINDOWS_1253, "Γειά σου"),
            (GBK, "请输入姓名"),
            (SHIFT_JIS, "こんにちは"),
        ] {
            let text = format!("name = input(\"{text}\")\n");
            let bytes = encoding.encode(&text).0;
            assert_eq!(super::decode(&bytes), (text.clone(), None));
            assert_eq!(super::Form::of(&bytes).file(&text), *bytes);
        }
    }
}

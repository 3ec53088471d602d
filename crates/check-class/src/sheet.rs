//! CSV files as spreadsheets and course systems save them, read and written back in the same form.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use check_util::encoding::{self, Form};
use lazy_regex::regex;
use unicode_normalization::UnicodeNormalization;

const LARGEST: u64 = 32 << 20;

/// Numbers puts a table's title above it, and Excel may name the separator there.
const HEADER_WITHIN: usize = 5;

pub struct Sheet {
    /// As messages call it.
    pub name: String,
    pub header: Vec<String>,
    /// None is blank, or shorter than the header.
    pub rows: Vec<Row>,
    pub style: Style,
    /// As it was read, with the place and the number of the header in it, and how many rows it had.
    text: String,
    header_start: usize,
    header_number: usize,
    rows_read: usize,
}

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    /// Its place in the text.
    start: usize,
    pub cells: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub form: Form,
    pub separator: u8,
    quotes_all: bool,
}

impl Sheet {
    /// The header is the first row that has several cells, with all the `titles` among them.
    /// `wanted` describes it, for the error if there is none.
    pub fn read(path: &Path, wanted: &str, titles: &[&str]) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(path.is_file(), "there is no file {name}");
        let size = path.metadata()?.len();
        ensure!(size <= LARGEST, "{name} has over {} MiB", LARGEST >> 20);
        let bytes = std::fs::read(path).with_context(|| format!("could not read {name}"))?;
        ensure!(
            !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
            "{name} is in a spreadsheet's own format. Save it as CSV"
        );
        let (text, damaged) = encoding::decode(&bytes);
        if let Some(line) = damaged {
            bail!("{name}, line {line}: a character is damaged. Save the file as CSV in UTF-8");
        }
        let is_header = |row: &Row| {
            row.cells.iter().filter(|it| !it.is_empty()).count() > 1
                && titles.iter().all(|it| column(&row.cells, it).is_some())
        };
        let header = |separator: u8| {
            let mut first = split(&text, separator).take(HEADER_WITHIN);
            Some((separator, first.find(is_header)?))
        };
        let (separator, header) = (b",;\t".iter().copied().filter_map(header))
            .min_by_key(|(_, row)| (row.number, usize::MAX - row.cells.len()))
            .with_context(|| format!("{name} does not begin with {wanted}"))?;
        let quoted = header.cells.join(&format!("\"{}\"", char::from(separator)));
        let style = Style {
            form: Form::of(&bytes),
            separator,
            quotes_all: text.contains(&format!("\"{quoted}\"")),
        };

        // A quote that is never closed takes in all that follows, and so this row too.
        let mut rows: Vec<Row> = split(&format!("{text}\nend"), separator).collect();
        if let Some(last) = rows.pop().filter(|last| last.cells != ["end"]) {
            bail!("{name}, row {}: a quote is never closed", last.number);
        }
        rows.retain(|row| {
            row.number > header.number && row.cells.iter().any(|it| !it.trim().is_empty())
        });
        for row in &mut rows {
            row.cells
                .resize(row.cells.len().max(header.cells.len()), String::new());
        }
        Ok(Self {
            name,
            text,
            header_start: header.start,
            rows_read: rows.len(),
            header_number: header.number,
            header: header.cells,
            rows,
            style,
        })
    }

    /// One of our own, with no rows yet.
    pub fn new(path: &Path, header: Vec<String>) -> Self {
        Self {
            name: path.display().to_string(),
            header,
            rows: Vec::new(),
            style: Style::OWN,
            text: String::new(),
            header_start: 0,
            rows_read: 0,
            header_number: 1,
        }
    }

    /// Adds an empty row at the end, and returns its place.
    pub fn add_row(&mut self) -> usize {
        let last = self.rows.last();
        let number = 1 + last.map_or(self.header_number, |row| row.number);
        let cells = vec![String::new(); self.header.len()];
        self.rows.push(Row {
            number,
            start: 0,
            cells,
        });
        self.rows.len() - 1
    }

    /// Adds an empty column at the end, and returns its place.
    pub fn add_column(&mut self, title: String) -> usize {
        self.header.push(title);
        let last = self.header.len() - 1;
        self.rows
            .iter_mut()
            .for_each(|row| row.cells.insert(last, String::new()));
        last
    }

    /// The whole file, in the form in which it was read and with each row at its number.
    pub fn file(&self) -> Result<Vec<u8>> {
        let width = self.header.len();
        let mut rows = vec![self.header.clone()];
        for row in &self.rows {
            rows.resize(row.number - self.header_number, vec![String::new(); width]);
            rows.push(row.cells[..width].into());
        }
        let above = &self.text[..self.header_start];
        Ok((self.style.form).file(&format!("{above}{}", self.style.lines(&rows)?)))
    }

    /// The file just as it was read, and then the rows that were added.
    pub fn file_with_added_rows(&self) -> Result<Vec<u8>> {
        let added = &self.rows[self.rows_read..];
        let added = Vec::from_iter(added.iter().map(|row| row.cells.clone()));
        let (text, added) = (&self.text, self.style.lines(&added)?);
        let line_end = if text.ends_with('\n') { "" } else { "\n" };
        Ok(self.style.form.file(&format!("{text}{line_end}{added}")))
    }

    /// The first column with this title, whatever its letter case and spacing.
    pub fn column(&self, title: &str) -> Option<usize> {
        column(&self.header, title)
    }

    pub fn refusal(&self, row: &Row, reason: impl Display) -> Error {
        anyhow!("{}, row {}: {reason}", self.name, row.number)
    }
}

fn column(header: &[String], title: &str) -> Option<usize> {
    header.iter().position(|it| folded(it) == folded(title))
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut line_breaks = 0;
    reader.into_records().flatten().map(move |record| {
        let place = |it: &csv::Position| (it.line() as usize, it.byte() as usize);
        let (line, start) = record.position().map_or((1, 0), place);
        // A record's position is before the blank lines above it.
        let rest = text.bytes().skip(start);
        let blank = rest.take_while(|byte| *byte == b'\n').count();
        let number = line + blank - line_breaks;
        line_breaks += record.as_slice().matches('\n').count();
        Row {
            number,
            start: start + blank,
            cells: record.iter().map(String::from).collect(),
        }
    })
}

impl Style {
    /// That of the sheets which we make.
    pub const OWN: Self = Self {
        form: Form::FOR_EXCEL,
        separator: b',',
        quotes_all: false,
    };

    fn lines(self, rows: &[Vec<String>]) -> Result<String> {
        let quotes = match self.quotes_all {
            true => csv::QuoteStyle::Always,
            false => csv::QuoteStyle::Necessary,
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .quote_style(quotes)
            .from_writer(Vec::new());
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    pub fn file(self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        Ok(self.form.file(&self.lines(rows)?))
    }
}

/// Keeps a spreadsheet from running a cell as a formula. Where the comma is the decimal sign,
/// it also starts a cell at each semicolon and line break.
pub fn as_text(cell: &str) -> String {
    regex!(r#"(^|[;\n])([ \t"]*[=+\-@])"#)
        .replace_all(cell, "$1'$2")
        .into_owned()
}

/// The reverse of [`as_text`].
pub fn unguarded(cell: &str) -> String {
    regex!(r#"(^|[;\n])'([ \t"]*[=+\-@])"#)
        .replace_all(cell, "$1$2")
        .into_owned()
}

/// Only the letters and digits, in lower case and without accents.
pub fn folded(text: &str) -> String {
    text.nfkd()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The one of `known` that `word` is a likely typo of: they differ in at most one letter of four.
pub fn nearest<'k>(word: &str, known: &[&'k str]) -> Option<&'k str> {
    let likeness = |it: &str| strsim::normalized_damerau_levenshtein(&folded(word), &folded(it));
    let close = known.iter().copied().filter(|it| likeness(it) >= 0.75);
    close.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Sheet> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        Sheet::read(file.path(), "a header", &["name"])
    }

    #[test]
    fn a_sheet_is_written_back_as_it_came() {
        let utf16: Vec<u8> = "\u{feff}\"name\"\t\"a, b\"\r\n\"Zoë\"\t\"1\"\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [
            &utf16[..],
            b"name;a, b\r\nZo\xeb;1\r\n",
            "\u{feff}name,\"a, b\"\nZoë,1\n".as_bytes(),
        ] {
            let sheet = read(bytes).unwrap();
            let rows = [sheet.header, sheet.rows[0].cells.clone()];
            assert_eq!(rows, [["name", "a, b"], ["Zoë", "1"]]);
            assert_eq!(sheet.style.file(&rows).unwrap(), bytes);
        }
    }

    #[test]
    fn rows_have_the_numbers_that_a_spreadsheet_shows() {
        let sheet = read(b"Table 1\nname,a\nx,\"1\n2\"\n\n,\ny").unwrap();
        let numbers = Vec::from_iter(sheet.rows.iter().map(|row| row.number));
        assert_eq!(numbers, [3, 6]);
        assert_eq!(sheet.rows[1].cells, ["y", ""]);
        let error = read(b"name,a\nx,1\ny,\"oh\nz,2\n").err().unwrap();
        let error = error.to_string();
        assert!(error.ends_with("row 3: a quote is never closed"), "{error}");
    }
}

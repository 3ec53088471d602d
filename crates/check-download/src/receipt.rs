//! Blackboard's receipt for an attempt. Its labels may be translated, so it is read by shape.

use lazy_regex::regex_captures;

use super::entry::Entry;

const LONGEST: u64 = 1 << 20;

pub struct Receipt(String);

impl Receipt {
    /// A receipt that cannot be read says nothing, and the entries' names must do.
    pub fn read(entry: &Entry) -> Self {
        Self(entry.text(LONGEST).unwrap_or_default())
    }

    /// The full name and the username, from `Name: Full Name (username)`.
    pub fn student(&self) -> Option<(&str, &str)> {
        let (_, name, username) = regex_captures!(r"\A\s*[^:\n]+: *(.+) \((.+)\)", &self.0)?;
        Some((name, username))
    }

    /// What the student called a file. It stands on the line before the entry's name.
    pub fn original_name(&self, entry: &str) -> Option<&str> {
        let (before, _) = (self.0.lines())
            .zip(self.0.lines().skip(1))
            .find(|(_, line)| line.trim_end().ends_with(entry))?;
        let name = before.split_once(": ")?.1.trim();
        // Some browsers send the whole path.
        name.rsplit(['/', '\\'])
            .next()
            .filter(|name| !name.is_empty())
    }
}

//! What `--loose` compares: the words, numbers, bars and symbols of a line.

const PUNCTUATION: &str = ".,:;!?'\"`()[]{}-_…–—«»¡¿";

/// The line in lower case, with one space wherever it has punctuation or spaces.
pub fn key(line: &str) -> String {
    let chars: Vec<char> = line.to_lowercase().chars().collect();
    let mut key = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| chars[index]);
        let after = chars.get(index + 1).copied();
        let in_word = before.is_some_and(char::is_alphabetic);
        let number_follows = after.is_some_and(char::is_numeric);
        match c {
            '\'' if in_word && after.is_some_and(char::is_alphabetic) => {}
            // A minus sign and a decimal point are parts of their number.
            '-' | '–' if number_follows => key.push('-'),
            '.' if number_follows && !in_word && before != Some('.') => key.push(c),
            c if c.is_whitespace() || PUNCTUATION.contains(c) => key.push(' '),
            c => key.push(c),
        }
    }
    key.split_whitespace().collect::<Vec<_>>().join(" ")
}

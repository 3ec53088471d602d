//! The runs of one symbol in a line, any of which may be a pile.

use super::is_blank;

/// A shorter run may be printed for any reason.
const MIN_ROW: usize = 4;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SymbolRun {
    pub count: u64,
    /// The characters next to it, spaces aside. `a` is any letter or digit, and `$` the edge.
    pub sides: [char; 2],
    /// The letters of the line before it.
    pub label: String,
}

/// With `loose`, a run goes on over spaces and other signs, as in `| | |` and `[|][|]`.
pub fn runs(text: &str, symbol: char, loose: bool) -> Vec<SymbolRun> {
    let side = |c: Option<char>| c.map_or('$', |c| if c.is_alphanumeric() { 'a' } else { c });
    let mut runs: Vec<SymbolRun> = Vec::new();
    let (mut from, mut last_end) = (0, 0);
    while let Some(start) = text[from..].find(symbol).map(|found| from + found) {
        let (before, after) = (&text[..start], text[start..].trim_start_matches(symbol));
        from = text.len() - after.len();
        // A letter counts only in a word that has no other.
        if symbol.is_alphanumeric()
            && (before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric))
        {
            continue;
        }
        let count = ((from - start) / symbol.len_utf8()) as u64;
        let right = side(after.chars().find(|c| !is_blank(*c)));
        let goes_on = loose && !text[last_end..start].contains(char::is_alphanumeric);
        last_end = from;
        if goes_on && let Some(run) = runs.last_mut() {
            (run.count, run.sides[1]) = (run.count + count, right);
            continue;
        }
        let near = before.chars().rev().take(40);
        runs.push(SymbolRun {
            count,
            sides: [side(before.chars().rfind(|c| !is_blank(*c))), right],
            label: near.filter(|c| c.is_alphabetic() && *c != symbol).collect(),
        });
    }
    runs
}

/// The runs of any symbol that are long enough to be a pile, each as its symbol and its length.
pub fn rows(text: &str) -> Vec<(char, u64)> {
    let mut symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
    symbols.sort_unstable();
    let mut rows = Vec::new();
    for same in symbols.chunk_by(char::eq) {
        if same.len() >= MIN_ROW {
            let runs = [false, true].map(|loose| runs(text, same[0], loose));
            rows.extend(runs.iter().flatten().map(|run| (same[0], run.count)));
        }
    }
    rows.retain(|(_, count)| *count >= MIN_ROW as u64);
    rows
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_frame_and_a_word_are_no_part_of_a_run() {
        let counts = |text, symbol, loose| -> Vec<u64> {
            super::runs(text, symbol, loose)
                .iter()
                .map(|run| run.count)
                .collect()
        };
        assert_eq!(counts("| ||||| |", '|', false), [1, 5, 1]);
        assert_eq!(counts("Ann | [|][|] | |", '|', true), [5]);
        assert_eq!(counts("Still left: llll", 'l', false), [4]);
    }
}

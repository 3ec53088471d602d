//! What `--loose` compares: a line without its letter case and the punctuation of its sentences.
//! Any other sign may be part of a board, a sum, a list or a hidden word, and stays, as does the
//! shape of a drawing.

/// Holds the place of a wildcard while a line is tidied. Unicode keeps it out of all text.
pub const WILDCARD: char = '\u{fdd0}';

const OPENING: &str = "\"'`([{«¡¿";
const CLOSING: &str = "\"'`)]}»";
const STOPS: &str = ".,:;!?…";

/// The brackets of a list, and what stands for them in a key. Those are no punctuation.
const BRACKETS: &str = "()[]{}";
const LIST_BRACKETS: [char; 6] = ['⦅', '⦆', '⟦', '⟧', '⦃', '⦄'];

/// The indent of a row of a drawing, and of the two rows above it. One row alone could be any word
/// or number, whose indent is forgiven.
#[derive(Debug, Clone, Copy, Default)]
pub struct Slope([Option<DrawnRow>; 3]);

#[derive(Debug, Clone, Copy)]
struct DrawnRow {
    indent: usize,
    is_signs: bool,
}

impl Slope {
    /// A row is one word, or signs and numbers with spaces between them.
    pub fn of(line: &str) -> Self {
        let text = line.trim_start().to_lowercase();
        let is_signs = is_signs(&text);
        let is_plain = (!has_word(&text) || !text.contains(' ')) && !text.contains([',', ':', '=']);
        let indent = line.len() - line.trim_start().len();
        let row = (is_signs || is_plain).then_some(DrawnRow { indent, is_signs });
        Self([row, None, None])
    }

    pub fn below(self, above: Self) -> Self {
        Self([self.0[0], above.0[0], above.0[1]])
    }

    /// Rows of signs must stand just where they should. Rows of letters or digits must only lean in
    /// the same way, over three rows: a heading, or a column that is set to the right, has single steps.
    pub fn differs_from(self, other: Self) -> bool {
        let shift = |at: usize| Some(self.0[at]?.indent as isize - other.0[at]?.indent as isize);
        let is_signs = |at: usize| self.0[at].is_some_and(|row| row.is_signs);
        match [0, 1, 2].map(shift) {
            [Some(a), Some(b), _] if is_signs(0) && is_signs(1) => a != 0 || b != 0,
            [Some(a), Some(b), Some(c)] => (a - b) * (b - c) > 0,
            _ => false,
        }
    }
}

/// Whether a line in lower case is a drawing in signs, or a board.
fn is_signs(text: &str) -> bool {
    !has_word(text)
        && (text.contains('|') || !text.contains(|c| is_in_word(c) && !"xo".contains(c)))
}

pub fn key(line: &str) -> String {
    let text = line.trim().to_lowercase();
    let is_sentence = has_word(&text);
    // In a drawing, a space may be an empty square.
    if is_signs(&text) {
        return text;
    }
    let text = with_lists_marked(&text);
    let tokens: Vec<&str> = text.split_whitespace().collect();
    let mut words: Vec<String> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let follows_word = is_sentence && index > 0 && tokens[index - 1].contains(is_in_word);
        let next = tokens.get(index + 1);
        let is_dash = matches!(*token, "-" | "–" | "—")
            && index > 0
            && has_word(tokens[index - 1])
            && next.is_some_and(|it| has_word(it));
        // `print(name, "'s turn", "!")` puts a space before the `'s` and before the `!`.
        let is_late_stop =
            follows_word && is_stop(token) && next.is_none_or(|it| it.contains(is_in_word));
        match (token.strip_prefix("'s"), words.last_mut()) {
            _ if is_dash || is_late_stop => {}
            (Some(rest), Some(name)) if follows_word && !rest.contains(is_in_word) => {
                name.push('s')
            }
            _ => words.push(bare(token, is_sentence)),
        }
    }
    words.join(" ")
}

/// The text with [`LIST_BRACKETS`] around each list in it.
fn with_lists_marked(text: &str) -> String {
    let (mut marked, mut done, mut depth, mut start) = (String::new(), 0, 0, 0);
    for (at, bracket) in text.match_indices(|c| BRACKETS.contains(c)) {
        if "([{".contains(bracket) {
            start = if depth == 0 { at } else { start };
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            if depth == 0 && is_list(&text[..start], &text[start..=at], &text[at + 1..]) {
                marked += &text[done..start];
                for c in text[start..=at].chars() {
                    match BRACKETS.find(c) {
                        Some(kind) => marked.extend([' ', LIST_BRACKETS[kind], ' ']),
                        None if c == ',' => marked.push_str(", "),
                        None => marked.push(c),
                    }
                }
                done = at + 1;
            }
        }
    }
    // A full stop after a list would be left as a word of its own.
    let rest = &text[done..];
    match done {
        0 => marked + rest,
        _ => marked + rest.trim_start_matches(['.', '!']),
    }
}

/// Whether a group in brackets is a printed value, and no aside or choice such as `(y/n)`.
fn is_list(before: &str, group: &str, after: &str) -> bool {
    let inside = &group[1..group.len() - 1];
    let is_nested = inside.contains(['(', '[', '{']) && !inside.contains("(s)");
    let is_question =
        after.trim_start().starts_with([':', '?']) || before.trim_end().ends_with('?');
    let is_value = before.trim_end().ends_with([':', '='])
        || before.is_empty()
        || inside.starts_with(|c: char| c.is_ascii_digit() || "-'\"".contains(c));
    let looks_like_one = match group.starts_with('(') {
        true => inside.contains(',') && is_value,
        false => inside.contains(',') || (after.is_empty() && !inside.contains('/')),
    };
    !is_question && (is_nested || looks_like_one)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == WILDCARD
}

/// Whether two letters stand together that are no pair of noughts and crosses.
fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(a, b)| {
        a.is_alphabetic() && b.is_alphabetic() && !("xo".contains(a) && "xo".contains(b))
    })
}

/// Whether a sentence, or a part of one, may end like this. Dots come singly or in threes.
fn is_stop(signs: &str) -> bool {
    signs.chars().all(is_closing) && matches!(signs.matches('.').count(), 0 | 1 | 3)
}

fn is_closing(c: char) -> bool {
    STOPS.contains(c) || CLOSING.contains(c)
}

/// A word without the punctuation around it and in it.
fn bare(token: &str, is_sentence: bool) -> String {
    if !token.contains(is_in_word) {
        return token.into();
    } else if !is_sentence {
        let word = token.strip_suffix([',', ';', ':', '!']);
        return word.unwrap_or(token).into();
    }
    let token = token.trim_start_matches(|c| OPENING.contains(c));
    let word = token.trim_end_matches(is_closing);
    let has_stop = is_stop(&token[word.len()..]);
    let chars = Vec::from_iter(if has_stop { word } else { token }.chars());
    let kept = chars.iter().enumerate().filter_map(|(at, c)| {
        let (before, after) = (chars[..at].last(), chars.get(at + 1));
        let is = |side: Option<&char>, test: fn(char) -> bool| side.is_some_and(|c| test(*c));
        let joins_letters = is(before, char::is_alphabetic) && is(after, char::is_alphabetic);
        let joins_words = is(before, is_in_word) && is(after, is_in_word);
        let is_in_number = is(before, char::is_numeric) && is(after, char::is_numeric);
        match c {
            '\'' if is(before, is_in_word) && is(after, char::is_alphabetic) => None,
            '-' | '–' | '—' if joins_letters => Some(' '),
            // The space after it was forgotten.
            ',' | ':' | ';' | '!' | '?' | '(' if joins_words && !is_in_number => Some(' '),
            '–' => Some('-'),
            c => Some(*c),
        }
    });
    kept.collect()
}

#[cfg(test)]
mod tests {
    use super::key;

    #[test]
    fn the_punctuation_of_a_sentence_is_forgiven() {
        for (one, other) in [
            ("John's turn!", "John 's turn !"),
            ("John's turn!", "JOHNS TURN"),
            ("Who is first (John, Jack):", "who is first [John,Jack] ?"),
            (
                "Possible values: '1', '2' or '3'",
                "possible values 1 2 or 3.",
            ),
            ("Well done - you win...", "Well-done, you win"),
            ("Total: 5.", "Total:5"),
            ("1, 2, 3", " 1  2 3"),
            ("Again? (y/n)", "again [Y/N]"),
            ("The list is [1, 2].", "the list is [1,2]"),
            ("Done (at last, it seems)", "Done at last, it seems"),
        ] {
            assert_eq!(key(one), key(other));
        }
    }

    #[test]
    fn any_other_sign_counts() {
        for (one, other) in [
            ("| _ _ X |", "| X _ _ |"),
            ("|     X |", "| X     |"),
            (". . X", "X . ."),
            ("XO.", ".XO"),
            ("[X][ ][ ]", "[ ][X][ ]"),
            ("a-a", "-a-a------"),
            ("Word: py_h__", "Word: py_h_"),
            ("Word: _ _ t", "Word: t _ _"),
            ("Word: pyth..", "Word: pyth."),
            ("Row 1: . . X", "Row 1: X . ."),
            ("(1+2)*3", "1+2*3"),
            ("It is 5 - 3", "It is 5 3"),
            ("It is 12:30", "It is 12 30"),
            ("---------", "-------"),
            ("*   *", "* *"),
            ("Groups: [[1, 2], [3]]", "Groups: [[1], [2, 3]]"),
            ("Sorted: [1, 2]", "Sorted: (1, 2)"),
            ("Names: ['ann', 'bo']", "Names: {'ann', 'bo'}"),
            ("[ann, bo]", "ann, bo"),
            ("The point is (3, 4)", "The point is 3, 4"),
            ("Left: [5]", "Left: 5"),
        ] {
            assert_ne!(key(one), key(other));
        }
    }
}

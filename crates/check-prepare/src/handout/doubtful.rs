//! What may be an example, but is taken for one only in a handout that has no other.

use lazy_regex::regex;

use super::blocks::{Block, Excerpt};
use super::calls::above;
use super::samples::{Sample, Shown, calls_in, is_said_to_be_printed};
use super::shell::Input;

/// Two blocks that may be an input and its output, though no caption has the word "input".
pub fn pairs(blocks: &[Block]) -> Vec<Sample> {
    let pair = |two: &[Block]| {
        let [input, output] = two else { return None };
        let is_text = |it: &Block| !it.is_cell && it.may_be_from_a_run();
        let typed = Input::Text(input.excerpt.text.clone());
        (is_said_to_be_printed(output) && two.iter().all(is_text)).then(|| {
            Sample::at(
                input.excerpt.line,
                Shown::InputAndOutput(typed, output.excerpt.clone()),
            )
        })
    };
    blocks.windows(2).filter_map(pair).collect()
}

/// Calls that need not ask for a function: `f(2) = 4` may be mathematics, and a caption may name a helper.
pub fn calls(blocks: &[Block], prose: &[Excerpt]) -> Vec<Sample> {
    let as_equations = |prose: &Excerpt| {
        let text = regex!(r"\)`? = ").replace_all(&prose.text, ") → ").into();
        calls_in(&Excerpt { text, ..*prose })
    };
    let captioned = blocks.iter().filter_map(above);
    captioned
        .map(|it| Sample::at(it.line, Shown::Calls(vec![it])))
        .chain(prose.iter().flat_map(as_equations))
        .collect()
}

//! Calls as handouts show them: after `>>> `, on one line with their result, or as a piece of code.

use check_transcripts::transcript::{self, Call};
use lazy_regex::{regex, regex_captures};

use super::blocks::{Block, Excerpt};

const MAX_IN_LINE: usize = 20;

#[derive(Clone)]
pub struct ShownCall {
    pub line: usize,
    /// Or why it cannot be read.
    pub call: Result<Call, String>,
    /// What it prints, or returns, or both.
    pub result: Excerpt,
}

/// A call, which may stand in a `print`.
fn call(text: &str) -> Result<Call, String> {
    let text = text.trim().trim_end_matches(';');
    let inner = regex_captures!(
        r"^(?:print|console\.log|System\.out\.println)\((.*)\)$",
        text
    );
    let text = inner.map_or(text, |it| it.1);
    let java_array = regex!(r"new \w+(?:\[\])+ *");
    let text = &match java_array.is_match(text) {
        true => java_array
            .replace_all(text, "")
            .replace('{', "[")
            .replace('}', "]"),
        false => text.into(),
    };
    let call =
        transcript::call(&regex!(r"^(?:\w[\w<>\[\]]* +)?(\w+ *= *)(?:new )?").replace(text, "$1"));
    call.map_err(|_| format!("`{text}` is more than a call with plain values"))
}

/// The calls of a block that shows an interpreter at work.
pub fn at_a_prompt(block: &Excerpt) -> Vec<ShownCall> {
    let has_call = |sign| {
        block.text.lines().any(|it| {
            it.trim_start()
                .strip_prefix(sign)
                .is_some_and(|it| regex!(r"^ ?(?:[\w ]+= *(?:new )?)?[\w.]+\(").is_match(it))
        })
    };
    let Some(sign) = [">>>", "jshell>", ">"].into_iter().find(|it| has_call(*it)) else {
        return Vec::new();
    };
    let mut calls: Vec<ShownCall> = Vec::new();
    for (text, line) in block.text.lines().zip(block.line..) {
        match (text.trim_start().strip_prefix(sign), calls.last_mut()) {
            (Some(code), _) if regex!(r"^\s*(?:$|#|//|import |from )").is_match(code) => {}
            (Some(code), _) => calls.push(ShownCall {
                line,
                call: call(&regex!(r#"\s+#[^'"]*$|(\);?)\s+// *\pL[^'"]*$"#).replace(code, "$1")),
                result: Excerpt {
                    line: line + 1,
                    text: String::new(),
                },
            }),
            (None, Some(last)) => last.result.text.extend([text, "\n"]),
            (None, None) => {}
        }
    }
    calls
}

/// A line such as `f(2) → 4`, or "`f(2)` should return 4." Also returns the rest of the line.
fn with_an_arrow(text: &str, line: usize) -> Option<(ShownCall, String)> {
    let text = regex!(r"\b(returns?)(?: \pL+){1,3} `").replace(text, "$1 `");
    let text = text.replace('`', "").replace("**", "");
    let arrow = regex!(
        r"\);?\s*(?:(?:#|//)\s*)?(?:→|➞|⇒|⟶|-+>|=+>|===?|(?:(?:should|must|will|would) (?:\w+ ){0,5})?(?:returns?|gives?|evaluates? to)\b:?|#|//)\s*"
    );
    let (call, value, result) = arrow.find_iter(&text).take(MAX_IN_LINE).find_map(|arrow| {
        let (before, result) = (&text[..=arrow.start()], text[arrow.end()..].trim());
        let starts = regex!(r"[\pL_][\w.]*\(").find_iter(before).take(5);
        let call = starts
            .into_iter()
            .find_map(|it| call(&before[it.start()..]).ok())?;
        // A sentence may go on after the value.
        let ends = regex!(r"[.,;]?(?:\s|$)")
            .find_iter(result)
            .take(200)
            .map(|it| &result[..it.start()]);
        let value = ends.filter(|it| transcript::returns(it).is_ok()).last()?;
        Some((call, value, result))
    })?;
    let is_main = call.request.called() == Some("main");
    let shown = ShownCall {
        line,
        call: Ok(call),
        result: Excerpt {
            line,
            text: value.into(),
        },
    };
    (!is_main).then(|| (shown, result[value.len()..].into()))
}

/// The calls with an arrow. One with a variable is a function's heading, and no example.
pub fn with_arrows(excerpt: &Excerpt) -> Vec<ShownCall> {
    let lines = excerpt.text.lines().zip(excerpt.line..);
    let in_line = |(text, line)| {
        let next = move |(_, rest): &(_, String)| with_an_arrow(rest, line);
        std::iter::successors(with_an_arrow(text, line), next).take(MAX_IN_LINE)
    };
    let calls = lines.flat_map(in_line).map(|it| it.0);
    calls
        .filter(|it| {
            it.call
                .as_ref()
                .is_ok_and(|it| it.request.variables().is_empty())
        })
        .collect()
}

/// A block whose caption quotes a call, as in "`box(3)` should draw:".
pub fn above(block: &Block) -> Option<ShownCall> {
    let quoted = regex!(r"`([\w.]+\([^`]*\));?`").captures_iter(&block.caption);
    let call = call(&quoted.last()?[1]).ok()?;
    (block.may_be_from_a_run() && call.request.variables().is_empty()).then(|| ShownCall {
        line: block.excerpt.line,
        call: Ok(call),
        result: block.excerpt.clone(),
    })
}

/// A block of nothing but calls. Their results are in its comments, or are the lines of `output`.
pub fn as_code(block: &Excerpt, output: Option<&Excerpt>) -> Option<Vec<ShownCall>> {
    let (mut calls, mut lines) = (Vec::new(), block.text.lines().zip(block.line..).peekable());
    while let Some((text, line)) = lines.next() {
        if regex!(r"^\s*(?:$|#|//|import |from |if __name__)").is_match(text) {
            continue;
        }
        let below = lines
            .peek()
            .map(|it| it.0.trim())
            .filter(|it| it.starts_with(['#', '/']));
        let joined = format!("{} {}", text.trim(), below.unwrap_or(""));
        let own = call(&regex!(r#"\s+(?:#|//)[^'"]*$"#).replace(text, "")).ok();
        let is_assigned = own.as_ref().is_some_and(|it| it.request.variable.is_some());
        calls.push(
            match with_an_arrow(&joined, line).filter(|_| !is_assigned) {
                Some((shown, _)) => shown,
                None => ShownCall {
                    line,
                    call: Ok(own.filter(|it| is_assigned || it.request.called().is_some())?),
                    result: Excerpt::default(),
                },
            },
        );
    }
    let is_printed = |it: &ShownCall| {
        regex!(r"^\s*(?:print|console\.|System\.)")
            .is_match(block.text.lines().nth(it.line - block.line).unwrap_or(""))
    };
    let has_prints = calls.iter().any(is_printed);
    let shows = |it: &&mut ShownCall| {
        if has_prints {
            is_printed(it)
        } else {
            it.call
                .as_ref()
                .is_ok_and(|it| it.request.variable.is_none())
        }
    };
    if let Some(output) = output {
        let results = Vec::from_iter(
            output
                .text
                .lines()
                .zip(output.line..)
                .filter(|it| !it.0.trim().is_empty()),
        );
        match &mut Vec::from_iter(calls.iter_mut().filter(shows))[..] {
            [only] => only.result = output.clone(),
            all if all.len() == results.len() => {
                all.iter_mut().zip(results).for_each(|(it, (text, line))| {
                    it.result = Excerpt {
                        line,
                        text: text.into(),
                    }
                })
            }
            _ => return None,
        }
    }
    calls
        .iter()
        .any(|it| !it.result.text.is_empty())
        .then_some(calls)
}

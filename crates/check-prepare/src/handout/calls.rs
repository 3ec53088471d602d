//! Calls as handouts show them: after `>>> `, or on one line with their result.

use check_transcripts::transcript::{self, Call};
use lazy_regex::{regex, regex_captures};

use super::blocks::Excerpt;

#[derive(Clone)]
pub struct ShownCall {
    pub line: usize,
    /// Or why it cannot be read.
    pub call: Result<Call, String>,
    /// What it prints, or returns, or both.
    pub result: Excerpt,
}

/// A call, which may stand in a `print`.
pub fn call(text: &str) -> Result<Call, String> {
    let text = text.trim().trim_end_matches(';');
    let inner = regex_captures!(
        r"^(?:print|console\.log|System\.out\.println)\((.*)\)$",
        text
    );
    let text = inner.map_or(text, |it| it.1);
    let call = transcript::call(&regex!(r"^(?:const|let|var) |\bnew ").replace_all(text, ""));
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

/// A line such as `f(2) → 4`, or "`f(2)` should return 4."
pub fn with_an_arrow(text: &str, line: usize) -> Option<ShownCall> {
    let text = text.replace('`', "").replace("**", "");
    let arrow = regex!(
        r"\);?\s*(?:(?:#|//)\s*)?(?:→|➞|⇒|⟶|-+>|=+>|===?|(?:(?:should|must|will|would) (?:\w+ ){0,5})?(?:returns?|gives?|evaluates? to)\b:?|#|//)\s*"
    );
    let (call, result) = arrow.find_iter(&text).find_map(|arrow| {
        let before = &text[..=arrow.start()];
        let starts = regex!(r"[\pL_][\w.]*\(").find_iter(before).take(5);
        let call = starts
            .into_iter()
            .find_map(|it| call(&before[it.start()..]).ok())?;
        Some((call, text[arrow.end()..].trim()))
    })?;
    // A sentence may go on after the value.
    let ends = regex!(r"[.,;]?(?:\s|$)")
        .find_iter(result)
        .take(200)
        .map(|it| &result[..it.start()]);
    let value = ends.filter(|it| transcript::returns(it).is_ok()).last()?;
    let result = Excerpt {
        line,
        text: value.into(),
    };
    // With a variable, it is a function's heading and no example.
    (call.request.variables().is_empty() && call.request.called() != Some("main")).then_some(
        ShownCall {
            line,
            call: Ok(call),
            result,
        },
    )
}

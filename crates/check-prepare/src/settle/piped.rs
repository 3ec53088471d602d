//! An example that gives its input and its output apart.

use anyhow::Result;
use check_model::conversation::{self, State};
use check_transcripts::transcript::Then;

use super::attempt::Attempt;
use super::place::{Difference, Place};
use crate::handout::Excerpt;
use crate::recording::{Plan, Recording};
use crate::solution::Solution;

pub fn read<'a>(
    solution: &Solution,
    plan: &Plan,
    input: &str,
    output: &'a Excerpt,
) -> Result<Attempt<'a>> {
    let lines = input.lines().map(|it| it.trim_end().as_bytes());
    let typed = lines
        .take_while(|it| conversation::untypable(it).is_none())
        .map(|it| Then::Type(it.into()));
    let plan = Plan {
        script: typed.chain([Then::EndInput]).collect(),
        is_piped: true,
        ..plan.clone()
    };
    let mut recording = solution.record(&plan)?;
    // A solution that never reads may take the input as its arguments.
    let reads = recording.steps.iter().any(|it| it.1.reads());
    if let Some(arguments) = shlex::split(input)
        .filter(|it| !reads && plan.arguments.is_empty() && !it.is_empty() && !input.contains('\0'))
        && compare(&recording, output, false).is_err()
    {
        recording = solution.record(&Plan {
            arguments,
            draws: plan.draws,
            ..Plan::default()
        })?;
    }

    let whole = compare(&recording, output, false);
    let bare = whole.is_err().then(|| compare(&recording, output, true));
    let agreed = |result: &Result<Place, Difference>| {
        result.as_ref().map_or_else(|it| it.agreed, |_| usize::MAX)
    };
    let bare = bare.filter(|it| agreed(it) >= agreed(&whole));
    let has_own_prompts = bare.is_some();
    // Prompts only have their place between the answers.
    if has_own_prompts
        || recording.steps.iter().any(|(output, then)| {
            then.reads() && prompt_in(output) < output.len() && !output.ends_with(b"\n")
        })
    {
        recording.plan.is_piped = false;
        recording.plan.script.truncate(recording.steps.len() - 1);
    }
    Ok(Attempt {
        has_own_prompts,
        ..Attempt::new(recording, bare.unwrap_or(whole))
    })
}

fn compare<'a>(
    recording: &Recording,
    output: &'a Excerpt,
    without_prompts: bool,
) -> Result<Place<'a>, Difference> {
    let mut place = Place::start(output);
    for (printed, then) in &recording.steps {
        let end = if without_prompts && then.reads() {
            prompt_in(printed)
        } else {
            printed.len()
        };
        place.take(
            &printed[..end],
            then.reads() && !printed[..end].ends_with(b"\n"),
        )?;
    }
    match recording.state {
        State::Waiting => Err(place.difference("waits for more input".into())),
        _ if !place.is_at_end() => Err(place.difference("ends".into())),
        _ => Ok(place),
    }
}

/// Where the prompt begins in what was printed before a read. That is its end if it has none.
pub fn prompt_in(printed: &[u8]) -> usize {
    let text = printed.trim_ascii_end();
    let is_prompt = !printed.ends_with(b"\n") || text.ends_with(b":") || text.ends_with(b"?");
    let start = text
        .iter()
        .rposition(|it| *it == b'\n')
        .map_or(0, |at| at + 1);
    if is_prompt { start } else { printed.len() }
}

//! An example with calls. The solution shows whether a result is printed or returned.

use anyhow::Result;
use check_model::calls::{Answer, Value};
use check_model::conversation::{Reply, State};
use check_transcripts::diff::{Likeness, bare};
use check_transcripts::transcript::{self, Call, Outcome, Then};
use lazy_regex::regex;

use super::attempt::Attempt;
use super::place::{Difference, Place};
use crate::handout::Excerpt;
use crate::recording::Plan;
use crate::solution::Solution;

pub fn read<'a>(
    solution: &Solution,
    plan: &Plan,
    calls: &[(&Call, &'a Excerpt)],
) -> Result<Attempt<'a>> {
    let request = |call: &Call, wants_value| {
        let mut call = call.clone();
        call.request.wants_value = wants_value;
        Then::Call(call.into())
    };
    let plan = Plan {
        script: vec![request(calls[0].0, true)],
        ..plan.clone()
    };
    let (mut rest, mut place, mut shows_value) =
        (calls.iter(), Ok(Place::start(calls[0].1)), Vec::new());
    let mut player = |reply: &Reply| {
        let heard = hear(place.as_mut().ok()?, reply);
        let here = match heard {
            Ok(is_shown) => {
                shows_value.extend(is_shown);
                place.as_mut().ok()?
            }
            Err(difference) => {
                place = Err(difference);
                return None;
            }
        };
        if reply.state == State::Waiting {
            let (answer, after) = here.answers().into_iter().next()?;
            *here = after;
            return Some(answer);
        }
        let (call, result) = rest.next()?;
        let (agreed, has_other_spaces) = (here.agreed + 1, here.has_other_spaces);
        *here = Place::start(result);
        (here.agreed, here.has_other_spaces) = (agreed, has_other_spaces);
        Some(request(call, !here.is_at_end()))
    };
    let mut recording = solution.play(&plan, &mut player)?;
    if place.is_ok() {
        // Only a value that the handout shows is asked of a student.
        let mut shows_value = shows_value.into_iter();
        let mut settled = recording.plan.clone();
        for then in &mut settled.script {
            if let Then::Call(call) = then {
                call.request.wants_value = shows_value.next().unwrap_or(false);
            }
        }
        if settled != recording.plan {
            recording = solution.record(&settled)?;
        }
    }
    Ok(Attempt::new(recording, place))
}

/// If a call has ended, returns whether the handout shows its value.
fn hear(place: &mut Place, reply: &Reply) -> Result<Option<bool>, Difference> {
    place.take(&reply.output, reply.state == State::Waiting)?;
    let (shown, is_over) = (place.rest.trim(), place.is_at_end());
    match reply.answer() {
        Some(Answer::Returned(_)) if is_over => Ok(Some(false)),
        Some(Answer::Returned(value)) if shows(place, value) => Ok(Some(true)),
        // A console of JavaScript shows this after a call that only prints.
        Some(Answer::Returned(Value::Null)) if shown == "undefined" => Ok(Some(false)),
        Some(Answer::Returned(value)) => Err(Difference {
            printed: value.to_string(),
            ..place.difference(format!("returns: {value}"))
        }),
        Some(Answer::Raised(_)) if regex!(r"Traceback|Error|Exception").is_match(shown) => {
            Ok(Some(true))
        }
        Some(Answer::Raised(exception)) => Err(place.difference(exception.describe())),
        _ => Ok(None),
    }
}

/// Whether the rest of the example is `value`, as a program would write it or as it would print it.
fn shows(place: &Place, value: &Value) -> bool {
    let written = transcript::returns(place.rest.trim());
    let mut place = place.clone();
    matches!(written, Ok(Outcome::Returns(shown)) if Likeness::USUAL.holds(&shown, value))
        || (place.take(bare(value).as_bytes(), false).is_ok() && place.is_at_end())
}

//! Why a handout and its solution give no assignment.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail};
use check_util::sanitize;

use crate::handout::Handout;
use crate::settle::Mismatch;
use crate::side::Side;
use crate::solution::Solution;

/// The instructor has to mend one of the two.
#[derive(Debug)]
pub struct Disagreement(pub(crate) String);

impl std::error::Error for Disagreement {}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nNothing was written.", self.0)
    }
}

/// It is an error if the two disagree anywhere, or if they agree nowhere.
pub fn if_need_be(sides: &[Side], handout: &Handout) -> Result<()> {
    let has_examples = sides.iter().any(|it| !it.settled.examples.is_empty());
    let all = sides
        .iter()
        .flat_map(|side| side.settled.mismatches.iter().map(move |it| (it, side)));
    let sure = sides
        .iter()
        .find_map(|side| Some((side.settled.disagreement()?, side)));
    let hang = all.clone().find(|it| it.0.recording.state.is_stopped());
    let nearest = all
        .rev()
        .max_by_key(|it| it.0.difference.agreed)
        .filter(|(it, _)| {
            !has_examples && (it.difference.agreed > 0 || it.recording.failure.is_some())
        });
    if let Some((mismatch, side)) = sure.or(hang).or(nearest) {
        bail!(Disagreement(explain(
            mismatch,
            &side.solution,
            &handout.name
        )?));
    } else if !has_examples {
        let left_out = BTreeSet::from_iter(sides.iter().flat_map(|it| it.settled.not_taken()));
        let reason = |(line, why): (usize, String)| {
            format!(
                "\n  Line {line} is left out: {}",
                sanitize::wide_block(&why, 1, 200)
            )
        };
        bail!(
            "{} has no example of this solution. Paste a run of it into a block of its own, or a line such as `f(2) → 4`.{}",
            handout.name,
            String::from_iter(left_out.into_iter().map(reason))
        );
    }
    Ok(())
}

fn explain(mismatch: &Mismatch, solution: &Solution, handout: &str) -> Result<String> {
    let Mismatch {
        line,
        difference,
        recording,
        ..
    } = mismatch;
    let (given, done) = (
        recording.plan.describe(),
        sanitize::wide_block(&difference.done, 1, 200),
    );
    if recording.failure.is_some() {
        if let Some(reason) = solution.program.review_reason() {
            bail!("the solution does not run here: {reason}");
        }
        return Ok(format!(
            "{handout}:{line}: on this example ({given}), the solution {done}."
        ));
    }
    let advice = match &recording.drawn.unsteered {
        Some(name) => format!(
            "The solution does not repeat itself: it uses {}, whose outcome the checker cannot choose.",
            sanitize::line(name)
        ),
        None if solution.record(&recording.plan)?.printed() != recording.printed() => {
            "The solution does not repeat itself: a second run printed something else.".into()
        }
        None if !recording.plan.draws.is_empty() && !difference.printed.is_empty() => "No outcomes of chance were found that give this example. If it is right, put a shorter one in its place.".into(),
        None => format!(
            "Mend one of them. If the block at line {line} is no example, label it as a note: ```note"
        ),
    };
    let shown = difference.shown.as_ref().map_or("ends".into(), |it| {
        format!("shows:  {}", sanitize::wide_block(it, 1, 200))
    });
    Ok(format!(
        "{handout}:{}: the solution and the handout disagree.\n  The run:      {given}\n  The handout   {shown}\n  The solution  {done}\n{advice}",
        difference.line
    ))
}

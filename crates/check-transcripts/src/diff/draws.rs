//! Rules on a transcript with draws. A program may give the outcomes another meaning, so others are
//! tried before it fails.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::Result;
use check_model::SourceFacts;
use check_model::conversation::Draw;
use check_model::findings::{Fault, Status};
use check_util::sanitize::count;

use super::follow::TranscriptResult;
use crate::chance::{Attempt, Drawn, Search};

/// Up to so many outcomes may be things in any order. More are numbers.
const FEW: u64 = 13;

/// The runs for one transcript, by its number of draws.
const RUNS_FOR_EACH: usize = 30;
const RUNS: RangeInclusive<usize> = 100..=300;

impl Attempt for TranscriptResult {
    fn is_right(&self) -> bool {
        matches!(self.status, Status::Passed)
    }

    fn progress(&self) -> (usize, usize) {
        self.progress
    }

    fn drawn(&self) -> &Drawn {
        &self.drawn
    }

    fn is_last(&self) -> bool {
        self.hung || self.drawn.unsteered.is_some()
    }
}

pub fn follow(
    written: &[Draw],
    source: &dyn SourceFacts,
    run: &dyn Fn(&[Draw]) -> Result<TranscriptResult>,
) -> Result<TranscriptResult> {
    let (mut draws, mut best) = (written.to_vec(), run(written)?);
    let mut search = Search {
        others: &others,
        run,
        runs_left: (RUNS_FOR_EACH * written.len()).clamp(*RUNS.start(), *RUNS.end()),
    };
    search.improve(&mut draws, &mut best)?;
    let (made, due) = (best.drawn.ranges.len(), written.len());
    let doubt = match (&best.status, &best.drawn.unsteered) {
        (Status::Unsure(_), _) => None,
        (_, Some(name)) => Some(format!(
            "It uses {name}, whose outcome the checker cannot choose."
        )),
        _ if made == 0 && source.uses_chance() => Some(
            "The checker saw none of its draws, and so could not choose their outcomes.".into(),
        ),
        (Status::Failed(_), _) if made > due || (best.has_ended && (1..due).contains(&made)) => {
            Some(format!(
                "It makes {}, and the transcript has {due}.",
                count(made, "draw")
            ))
        }
        (Status::Failed(_), _) if search.runs_left == 0 => {
            Some("Not all of its outcomes could be tried.".into())
        }
        _ => None,
    };
    if let Some(doubt) = doubt {
        let fault = match &best.status {
            Status::Failed(fault) => fault.clone(),
            _ => Fault::default(),
        };
        let question = format!(
            "Is the program right, whatever chance gives it? {doubt} {}",
            fault.summary
        );
        best.status = Status::Unsure(fault.as_question(question.trim().into()));
        return Ok(best);
    }
    // One draw that stands for several has more outcomes by right.
    if best.is_right() && made == due {
        best.status =
            with_too_many_outcomes(written, &draws, &best.drawn, run)?.unwrap_or(best.status);
    }
    let mut pairs = best.drawn.ranges.iter().zip(written);
    let other =
        pairs.find_map(|(range, draw)| range.filter(|it| *it != draw.of).zip(Some(draw.of)));
    if let (Status::Failed(fault), Some((own, due))) = (&mut best.status, other) {
        fault.summary += &format!(" It draws from {}, expected {due}.", count(own, "number"));
    }
    Ok(best)
}

/// With `draw` itself, as the program would make it.
fn others(draw: Draw, range: Option<u64>) -> Vec<Draw> {
    let of = range.unwrap_or(draw.of);
    if of <= FEW {
        return Draw::all(of).collect();
    }
    // The numbers may start at another, or run the other way. They may also stand for a few things.
    let own = draw.among(of).outcome;
    let near = [own, own - 1, own + 1, of + 1 - own, 1, of]
        .into_iter()
        .filter(|it| (1..=of).contains(it));
    let spread = Draw::all(FEW)
        .map(|it| it.among(of))
        .filter(|_| range != Some(draw.of));
    let next_to_each_other = (2..6).filter(|_| range != Some(draw.of));
    (near
        .chain(next_to_each_other)
        .map(|outcome| Draw { outcome, of })
        .chain(spread))
    .collect()
}

/// A failure, if one draw alone gives more different conversations than the transcript has outcomes.
/// That takes many runs, so it is tried only where the transcript has the highest outcome.
fn with_too_many_outcomes(
    written: &[Draw],
    draws: &[Draw],
    drawn: &Drawn,
    run: &dyn Fn(&[Draw]) -> Result<TranscriptResult>,
) -> Result<Option<Status>> {
    let most = written.iter().map(|it| it.of).max().unwrap_or(0);
    let is_suspect = |(draw, range): &(&Draw, &Option<u64>)| {
        draw.outcome == draw.of && range.map_or(most <= FEW, |own| own > most)
    };
    let Some(at) = written
        .iter()
        .zip(&drawn.ranges)
        .position(|it| is_suspect(&it))
    else {
        return Ok(None);
    };
    let of = drawn.ranges[at].unwrap_or(u64::MAX).min(2 * most + 2);
    if most >= 120 {
        return Ok(None);
    }
    let (mut seen, mut ends) = (HashSet::new(), Vec::new());
    for other in Draw::all(of) {
        let result = run(&[&draws[..at], &[other], &draws[at + 1..]].concat())?;
        // Where it draws again, as after an outcome that it cannot use, the later draws count too.
        if result.hung || result.drawn.ranges.len() > written.len() {
            return Ok(None);
        }
        let fault = match result.status {
            Status::Failed(fault) => Some(fault),
            _ => None,
        };
        seen.insert(
            fault
                .as_ref()
                .map(|it| (it.summary.clone(), it.actual.clone())),
        );
        ends.extend(fault);
    }
    let shown = ends.pop().filter(|_| seen.len() as u64 > most);
    Ok(shown.map(|fault| {
        Status::Failed(Fault {
            summary: format!("One draw of the program gives {} different results, and should give at most {most}.", seen.len()),
            hint: Some("See which numbers the draw can give, at both ends of its range.".into()),
            ..fault
        })
    }))
}

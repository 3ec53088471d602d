//! Of the fair runs, takes one after another that which adds the most.

use std::collections::HashSet;

use anyhow::Result;
use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::fair::Shown;
use super::trial::{Merit, Trial};
use crate::recording::Recording;

pub struct Hidden {
    pub run: Recording,
    /// What it is good for.
    pub reason: String,
}

/// What a run shows, whatever it was made for. After a tab, a merit's text only tells it from others.
fn merits_of(run: &Recording, shown: &Shown) -> Vec<Merit> {
    let function = run.plan.script.iter().find_map(|it| match it {
        Then::Call(call) => call.request.called(),
        _ => None,
    });
    let (function, results) = (function.unwrap_or(""), run.results());
    let mut merits = Vec::from_iter(
        shown
            .new_lines(run)
            .into_iter()
            .map(|it| (11, format!("a line that no example has\t{it}"))),
    );
    merits.push((
        5,
        format!("another kind of output\t{function}{:?}", shown.kind(run)),
    ));
    merits.push((
        2,
        format!("another length of output\t{function}{}", results.len()),
    ));
    merits.push((1, format!("another result\t{function}{results:?}")));
    merits.push((0, format!("other values\t{:?}", run.plan)));
    for (pattern, name) in [
        (regex!(r"\b0\d"), "a leading zero"),
        (regex!(r"(?:^|[^\d.])0(?:$|[^\d.])"), "a zero"),
    ] {
        merits.extend(
            results
                .iter()
                .any(|it| pattern.is_match(&it.0))
                .then(|| (4, format!("{name} in its output\t{function}"))),
        );
    }
    merits
}

pub fn best(
    trials: Vec<Trial>,
    examples: &[&Recording],
    shown: &Shown,
    most: usize,
    is_fair: &dyn Fn(&Recording) -> Result<bool>,
) -> Result<Vec<Hidden>> {
    let mut covered: HashSet<String> = examples
        .iter()
        .flat_map(|it| merits_of(it, shown))
        .map(|it| it.1)
        .collect();
    let mut rest: Vec<(Recording, Vec<Merit>)> = Vec::new();
    for Trial { variation, run, .. } in trials {
        match rest.iter_mut().find(|it| it.0.plan == run.plan) {
            _ if examples.iter().any(|it| it.plan == run.plan) => {}
            Some((_, merits)) => merits.extend(variation.merits),
            None => rest.push((
                run.clone(),
                [variation.merits, merits_of(&run, shown)].concat(),
            )),
        }
    }
    let mut chosen = Vec::new();
    while chosen.len() < most {
        for (_, merits) in &mut rest {
            merits.retain(|it| !covered.contains(&it.1));
            merits.sort_by(|one, other| other.cmp(one));
            merits.dedup();
        }
        rest.retain(|it| !it.1.is_empty());
        // The best merit counts most, and the first of equals is taken.
        let worth = |merits: &[Merit]| 3 * merits[0].0 + merits.iter().map(|it| it.0).sum::<u32>();
        let Some(at) = (0..rest.len()).rev().max_by_key(|at| worth(&rest[*at].1)) else {
            break;
        };
        let (run, merits) = rest.remove(at);
        if is_fair(&run)? {
            let reason = merits[0].1.split('\t').next().unwrap_or_default().into();
            covered.extend(merits.into_iter().map(|it| it.1));
            chosen.push(Hidden { run, reason });
        }
    }
    Ok(chosen)
}

//! Plans with other outcomes of chance.

use check_model::conversation::Draw;
use check_transcripts::transcript::Then;

use super::roles::Roles;
use super::trial::Variation;

impl Roles<'_> {
    /// `plans` under other outcomes of chance.
    pub fn other_draws(&self, plans: &[Variation]) -> Vec<Variation> {
        let unchanged =
            (0..self.examples.len()).filter_map(|example| self.with(example, [], Vec::new()));
        let mut found = Vec::new();
        for (place, base) in unchanged.chain(plans.iter().cloned()).enumerate() {
            let draws = &base.plan.draws;
            for (is_highest, name) in [(false, "lowest"), (true, "highest")]
                .into_iter()
                .filter(|_| draws.len() > 1)
            {
                let mut all = Variation {
                    merits: vec![(8, format!("the {name} outcome of every draw"))],
                    ..base.clone()
                };
                all.plan
                    .draws
                    .iter_mut()
                    .for_each(|it| it.outcome = if is_highest { it.of } else { 1 });
                found.push(all);
            }
            for (at, Draw { of, .. }) in draws
                .iter()
                .copied()
                .enumerate()
                .take(if place < self.examples.len() { 3 } else { 1 })
            {
                let outcomes = if of <= 6 {
                    Vec::from_iter(1..=of)
                } else {
                    vec![1, of / 2, of]
                };
                for outcome in outcomes {
                    let mut variation = base.clone();
                    variation.plan.draws[at] = Draw { outcome, of };
                    let end = [(1, "lowest"), (of, "highest")]
                        .into_iter()
                        .find(|it| it.0 == outcome);
                    variation.merits = Vec::from_iter(
                        end.map(|(_, end)| (12, format!("the {end} outcome of draw {}", at + 1))),
                    );
                    variation
                        .merits
                        .push((3, format!("another outcome\t{}", variation.plan.describe())));
                    // A game of guessing ends only with the number that was drawn.
                    if let Some(Then::Type(last)) =
                        base.plan.script.iter().rfind(|it| **it != Then::EndInput)
                        && draws.len() == 1
                        && *last == draws[at].outcome.to_string().as_bytes()
                    {
                        let mut guessed = variation.clone();
                        let same = guessed
                            .plan
                            .script
                            .iter_mut()
                            .filter(|it| matches!(it, Then::Type(own) if own == last));
                        same.for_each(|it| *it = Then::Type(outcome.to_string().into()));
                        found.push(guessed);
                    }
                    found.push(variation);
                }
            }
        }
        found
    }
}

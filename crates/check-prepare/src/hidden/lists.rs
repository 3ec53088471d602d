//! Plans with a list in another order, or of another length.

use check_model::calls::{Action, Request, Value};
use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::roles::{Roles, fraction};
use super::trial::Variation;

impl Roles<'_> {
    /// Numbers with one role: sorted, with one sign, or with the first again at the end.
    pub fn other_lists(&self) -> Vec<Variation> {
        let mut found = Vec::new();
        for (example, first) in self.leading_parts() {
            let list = Vec::from_iter(
                self.parts[example]
                    .iter()
                    .filter(|it| it.role == first.role && it.is_number),
            );
            let Some(numbers) = self
                .numbers
                .get(&first.role)
                .filter(|it| list.len() > 1 && !it.is_binary)
            else {
                continue;
            };
            let own = Vec::from_iter(list.iter().filter_map(|it| it.number()));
            let mut sorted = own.clone();
            sorted.sort_by(f64::total_cmp);
            let mut lists = vec![
                ("the largest first", sorted.iter().rev().copied().collect()),
                ("the smallest first", sorted),
                (
                    "a number that comes again",
                    [&own[..own.len() - 1], &own[..1]].concat(),
                ),
            ];
            for turn in (0..3).filter(|_| numbers.has_both_signs()) {
                let sizes = |sign| {
                    Vec::from_iter(
                        (0..list.len()).map(|at| numbers.at(fraction(turn + at, 0), sign)),
                    )
                };
                lists.extend([
                    ("only negative numbers", sizes(-1.0)),
                    ("only positive numbers", sizes(1.0)),
                ]);
            }
            for (name, values) in lists {
                let values = values.into_iter().map(|it| numbers.write(it));
                found.extend(self.with(
                    example,
                    list.iter().copied().zip(values),
                    vec![(6, format!("{name}\t{}", first.role))],
                ));
            }
        }
        found
    }

    /// If any negative number ends a list, another does.
    pub fn other_ends(&self) -> Vec<Variation> {
        let ends = self.ends.iter().filter(|it| {
            it.1.number() < Some(0.0)
                && regex!(r"(?i)\b(?:a|any) negative").is_match(&self.handout.told)
        });
        let changed = |(example, end): &(usize, _)| {
            self.with(
                *example,
                [(end, "-7".into())],
                vec![(7, "another end of the list".into())],
            )
        };
        ends.filter_map(changed).collect()
    }

    /// A call with one item fewer in its list, or with as many as the solution looks for.
    pub fn other_sizes(&self) -> Vec<Variation> {
        let limits = self
            .solution
            .source
            .lengths()
            .into_iter()
            .filter(|it| (2.0..=20.0).contains(it));
        let limits = Vec::from_iter(limits.flat_map(|it| [it as usize, it as usize + 1]));
        let mut found = Vec::new();
        for (example, run) in self.examples.iter().enumerate() {
            let [Then::Call(call)] = &run.plan.script[..] else {
                continue;
            };
            let Action::Call {
                name, arguments, ..
            } = &call.request.action
            else {
                continue;
            };
            // A further argument may be a place in the list, or a list that goes with it.
            let [Value::Items(kind, items), rest @ ..] = &arguments[..] else {
                continue;
            };
            let is_apart = |it: &Value| {
                it.parts().is_empty() && it.number().is_none_or(|it| it.abs() > items.len() as f64)
            };
            if items.len() < 3 || !rest.iter().all(is_apart) || !items[0].parts().is_empty() {
                continue;
            }
            for size in limits.iter().copied().chain([items.len() - 1]) {
                let list = Value::Items(*kind, items.iter().cycle().take(size).cloned().collect());
                let text = Request::call(None, name, [&[list], rest].concat()).to_string();
                let merit = (
                    if limits.contains(&size) { 8 } else { 4 },
                    format!("a list of {size}\t{name}"),
                );
                found.extend(
                    run.plan
                        .with_texts(&[text])
                        .map(|plan| Variation::new(example, plan, vec![merit])),
                );
            }
        }
        found
    }

    /// Where one question is asked over and over, it is answered less often, or more.
    pub fn other_lengths(&self) -> Vec<Variation> {
        let mut found = Vec::new();
        for (example, run) in self
            .examples
            .iter()
            .enumerate()
            .filter(|it| !it.1.plan.is_piped && !it.1.plan.has_calls())
        {
            let (prompts, mut start) = (run.prompts(), 0);
            for same in prompts.chunk_by(|one, other| one == other) {
                let (first, last) = (start, start + same.len() - 1);
                start += same.len();
                if first == last || same[0].is_empty() {
                    continue;
                }
                let ways = [
                    ("a single answer", vec![first], same.len() == 2),
                    ("no answer before the last", Vec::new(), true),
                    (
                        "one answer fewer",
                        Vec::from_iter(first + 1..last),
                        same.len() == 2,
                    ),
                    (
                        "an answer that comes again",
                        (first..last).chain([last - 1]).collect(),
                        false,
                    ),
                ];
                for (name, kept, is_far) in ways {
                    let order = Vec::from_iter((0..first).chain(kept).chain(last..prompts.len()));
                    let mut variation =
                        Variation::new(example, run.plan.clone(), vec![(5, name.into())]);
                    variation.plan.script = order
                        .iter()
                        .map(|at| run.plan.script[*at].clone())
                        .collect();
                    found.push(Variation {
                        is_far,
                        order: Some(order),
                        ..variation
                    });
                }
            }
        }
        found
    }
}

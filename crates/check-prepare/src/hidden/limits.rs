//! Runs on both sides of a limit, where `<` for `<=` shows. A limit is a number of the solution's, the
//! length of a text, or a place at which its output becomes of another kind.

use anyhow::Result;
use check_util::parallel;
use lazy_regex::regex;

use super::parts::Part;
use super::roles::Roles;
use super::shape;
use super::trial::{Trial, Trials, Variation};

/// How many numbers are searched for a change of kind, and at how many places each.
const MAX_SEARCHED: usize = 8;
const PLACES: usize = 6;

/// Three that differ in one part only: just below a limit, at it and just above.
struct Around {
    limit: String,
    is_compared: bool,
    /// It is far smaller than any number of the examples, and so may be meant for another question.
    is_tiny: bool,
    three: [Option<Variation>; 3],
}

pub fn at_the_solutions_numbers(roles: &Roles, trials: &Trials) -> Result<Vec<Trial>> {
    let arounds = Vec::from_iter(
        around_lengths(roles)
            .into_iter()
            .chain(around_numbers(roles)),
    );
    let results = trials.run_all(&Vec::from_iter(
        arounds.iter().flat_map(|it| it.three.clone()),
    ))?;
    let found = arounds.iter().zip(results.chunks(3));
    Ok(found
        .flat_map(|(around, three)| both_sides(around, three, trials))
        .collect())
}

/// Those that the solution compares with come first.
fn around_numbers(roles: &Roles) -> Vec<Around> {
    let (source, mut found) = (&roles.solution.source, Vec::new());
    let limits = source.limits();
    let others = source
        .numbers()
        .into_iter()
        .filter(|it| !limits.contains(it));
    for number in limits.iter().copied().chain(others) {
        for (example, part) in roles
            .leading_parts()
            .into_iter()
            .filter(|it| it.1.is_number)
        {
            let (numbers, is_compared) = (&roles.numbers[&part.role], limits.contains(&number));
            if numbers.is_near(number)
                || (is_compared && numbers.allows(number) && is_named(number, roles))
            {
                let three = [-1.0, 0.0, 1.0].map(|side| {
                    roles.with_number(example, part, number + side * numbers.step(), Vec::new())
                });
                found.push(Around {
                    limit: format!("the solution's {number}\t{}", part.role),
                    is_compared,
                    is_tiny: numbers.ends()[0] >= 1000.0 && number < 100.0,
                    three,
                });
            }
        }
    }
    found
}

fn around_lengths(roles: &Roles) -> Vec<Around> {
    let lengths = roles
        .solution
        .source
        .lengths()
        .into_iter()
        .filter(|it| (3.0..=40.0).contains(it) && is_named(*it, roles));
    let mut found = Vec::new();
    for length in lengths.map(|it| it as usize) {
        let is_text = |part: &Part| {
            roles.words.contains_key(&part.role)
                && regex!(r"^[[:alnum:]][[:graph:]]{3,}$").is_match(&part.value)
                && !roles.solution.source.quotes(&part.value)
        };
        for (example, part) in roles.leading_parts().into_iter().filter(|it| is_text(it.1)) {
            // Its second sign is repeated or left out, and so are those after that.
            let (first, rest) = part.value.split_at(1);
            let resized = |size: usize| {
                first.to_owned()
                    + &rest[..1].repeat(size.saturating_sub(part.value.len()))
                    + &rest[part.value.len().saturating_sub(size)..]
            };
            let three = [length - 1, length, length + 1]
                .map(|size| roles.with(example, [(part, resized(size))], Vec::new()));
            found.push(Around {
                limit: format!("a length of {length}\t{}", part.role),
                is_compared: true,
                is_tiny: false,
                three,
            });
        }
    }
    found
}

/// Whether the handout has this number, or one next to it.
fn is_named(number: f64, roles: &Roles) -> bool {
    let words = roles.handout.words.replace(',', "");
    let mut found = shape::numbers(&words).filter_map(|it| it.parse::<f64>().ok());
    found.any(|it| (it.abs() - number.abs()).abs() <= 1.0)
}

/// If the solution's result jumps or bends at the limit, the runs on both sides of that.
fn both_sides(around: &Around, three: &[Option<Trial>], trials: &Trials) -> Vec<Trial> {
    let [below, Some(at), above] = three else {
        return Vec::new();
    };
    let numbers = |trial: &Trial| {
        let results = trial.run.results();
        Vec::from_iter(
            results
                .iter()
                .flat_map(|it| shape::numbers(&it.0))
                .filter_map(|it| it.parse::<f64>().ok()),
        )
    };
    let shown = &trials.shown;
    let is_other_kind = |other: &Trial| {
        shown.kind(&other.run) != shown.kind(&at.run) || other.asks_the_same != at.asks_the_same
    };
    let mut sides = [below, above].map(|it| it.as_ref().is_some_and(is_other_kind));
    let is_at_a_change = sides.contains(&true);
    let weight = match (around.is_compared, is_at_a_change) {
        (true, true) => 9,
        (true, false) => 7,
        (false, _) => 4,
    };
    if let (Some(below), Some(above), [false, false]) = (below, above, sides) {
        let [one, two, three] = [below, at, above].map(numbers);
        for ((one, two), three) in one.iter().zip(&two).zip(&three) {
            // Rounding to cents alone makes steps differ by up to two.
            let bend = (two - one).abs() - (three - two).abs();
            sides = [sides[0] || bend > 0.021, sides[1] || bend < -0.021];
        }
    }
    let named = [
        (below.as_ref(), sides[0], "just below"),
        (Some(at), sides.contains(&true), "just at"),
        (above.as_ref(), sides[1] || is_at_a_change, "just above"),
    ];
    let with_merit = |(trial, counts, side): (Option<&Trial>, bool, &str)| {
        let mut trial = trial.filter(|_| counts)?.clone();
        let weight = match side {
            "just at" => weight + 1,
            // It only tells `==` from `>=`.
            "just above" if !sides[1] => 2,
            _ => weight,
        };
        trial
            .variation
            .merits
            .push((weight, format!("{side} {}", around.limit)));
        trial.variation.is_far &= around.is_tiny || !shown.is_familiar(&trial.run);
        trial.variation.is_at_a_change = is_at_a_change;
        Some(trial)
    };
    named.into_iter().filter_map(with_merit).collect()
}

/// Finds a limit on something that the solution works out, such as a sum. With decimals, right
/// programs may differ so near to it.
pub fn where_the_kind_changes(roles: &Roles, trials: &Trials) -> Result<Vec<Trial>> {
    let has_decimals = |example: usize| {
        let run = roles.examples[example];
        let texts = run
            .plan
            .texts()
            .into_iter()
            .chain(run.results().into_iter().map(|it| it.0));
        texts.into_iter().any(|it| regex!(r"\d\.\d").is_match(&it))
    };
    let parts = roles
        .each_part()
        .filter(|(example, part)| part.number() > Some(0.0) && !has_decimals(*example));
    let search = |(example, part): &(usize, &Part)| search(*example, part, roles, trials);
    let found = parallel::map_until(
        &Vec::from_iter(parts.take(MAX_SEARCHED)),
        parallel::cores() + 1,
        search,
        Result::is_err,
    );
    Ok(found.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

fn search(example: usize, part: &Part, roles: &Roles, trials: &Trials) -> Result<Vec<Trial>> {
    let [low, high] = roles.numbers[&part.role].ends();
    let run = |number: f64| {
        let trial = roles
            .with_number(example, part, number, Vec::new())
            .map(|it| trials.run(it));
        anyhow::Ok(
            trial
                .transpose()?
                .filter(|it| it.asks_the_same)
                .map(|it| (number, trials.shown.kind(&it.run), it)),
        )
    };
    let mut places = Vec::from_iter(
        (0..PLACES).map(|at| (low + (high - low) * at as f64 / (PLACES - 1) as f64).round()),
    );
    places.push((high * 1.5).round());
    places.dedup();
    let (mut found, mut before) = (Vec::new(), None);
    for number in places {
        let Some(next) = run(number)? else { break };
        let (Some(mut below), mut above) = (before.replace(next.clone()), next) else {
            continue;
        };
        while below.1 != above.1 && above.0 - below.0 > 1.0 {
            match run(((below.0 + above.0) / 2.0).floor())? {
                Some(middle) if middle.1 == below.1 => below = middle,
                Some(middle) => above = middle,
                None => return Ok(found),
            }
        }
        // A line that only the handout has shows that it provides for numbers so far out.
        let is_provided = trials.shown.is_determined(&above.2.run)
            && !trials.shown.new_lines(&above.2.run).is_empty();
        let change = Vec::from_iter(below.1.symmetric_difference(&above.1).cloned());
        for (side, mut trial) in [("before", below.2), ("after", above.2)]
            .into_iter()
            .filter(|_| !change.is_empty())
        {
            trial
                .variation
                .merits
                .push((7, format!("just {side} the output changes\t{change:?}")));
            trial.variation.is_far &= !is_provided;
            trial.variation.is_at_a_change = true;
            found.push(trial);
        }
    }
    Ok(found)
}

//! Keeps out a date that does not exist, such as 30 February. Right programs differ on those.

use lazy_regex::regex;

use crate::handout::Handout;
use crate::recording::{Plan, Recording};

/// Whether the handout is about dates, and no example has one that does not exist.
pub fn must_exist(handout: &Handout, examples: &[&Recording]) -> bool {
    regex!(r"(?i)\bmonths?\b|\bdates?\b").is_match(&handout.told)
        && regex!(r"(?i)\bdays?\b").is_match(&handout.words)
        && examples.iter().all(|it| exist(&it.plan, &it.plan))
}

/// It is not known which number is the month, so any that could be counts as that.
pub fn exist(plan: &Plan, example: &Plan) -> bool {
    let (own, shown) = (numbers(plan), numbers(example));
    let keeps_its_kind = |(own, shown): (&u32, &u32)| match shown {
        1..=12 => (1..=12).contains(own),
        13..=31 => (1..=31).contains(own),
        _ => true,
    };
    let is_leap = |year: &u32| {
        *year > 31
            && year.is_multiple_of(4)
            && (!year.is_multiple_of(100) || year.is_multiple_of(400))
    };
    let last_day = |month: &u32| match month {
        2 => 28 + u32::from(own.iter().any(is_leap)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let days = own.iter().filter(|it| **it <= 31);
    own.iter().zip(&shown).all(keeps_its_kind)
        && days.max().copied() <= own.iter().map(last_day).min()
}

fn numbers(plan: &Plan) -> Vec<u32> {
    let text = plan.texts().join(" ");
    let found = regex!(r"\b\d+\b").find_iter(&text);
    found.filter_map(|it| it.as_str().parse().ok()).collect()
}

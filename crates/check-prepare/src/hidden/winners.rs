//! Finds the runs in which two things are the best, such as two longest words. Right programs name either.
//!
//! A copy of the solution names the last where the solution names the first, or the other way round.

use anyhow::Result;
use check_languages::Adapter;
use lazy_regex::{regex, regex_captures};

use crate::handout::Handout;
use crate::recording::Recording;
use crate::solution::Solution;

pub const OTHER_WINNER: Adapter = |project| {
    for source in &mut project.sources {
        source.text = with_other_winner(&source.text);
    }
    Ok(None)
};

/// Whether the solution picks a best thing, and the handout is silent on which of two it is to be.
pub fn are_left_open(solution: &Solution, handout: &Handout) -> bool {
    let rule = regex!(r"(?i)\b(?:ties?|tied)\b|\b(?:first|last) (?:one|such|occurrence)\b");
    !rule.is_match(&handout.told)
        && with_other_winner(&solution.source.text) != solution.source.text
}

/// `copy` is built with [`OTHER_WINNER`].
pub fn are_two(copy: &Solution, run: &Recording) -> Result<bool> {
    Ok(copy.record(&run.plan)?.results() != run.results())
}

fn with_other_winner(source: &str) -> String {
    let lines = Vec::from_iter(source.split_inclusive('\n'));
    let source = String::from_iter((0..lines.len()).map(|at| with_other_sign(&lines[at..])));
    // Python has these ways with no loop.
    let source = regex!(r"\b(max|min|sorted)\((.*\bkey *=)").replace_all(
        &source,
        "(lambda *a, **k: $1(list(a[0] if len(a) == 1 else a)[::-1], **k))($2",
    );
    match regex!(r"\b(?:max|min)\(").is_match(&source) {
        true => regex!(r"\b(\w+)\.index\(")
            .replace_all(&source, "(lambda v: len($1) - 1 - $1[::-1].index(v))(")
            .into(),
        false => source.into(),
    }
}

/// The first line, with `>=` for `>` or the like if it compares with the best so far, and then replaces that.
fn with_other_sign(lines: &[&str]) -> String {
    let Some((_, before, left, sign, equals, right, after)) = regex_captures!(
        r"(?s)^(.*?\b(?:el)?if\b.*?)([\w.()\[\]]+ *)([<>])(=?)( *[\pL_][\w.()\[\]]*)(.*)",
        lines[0]
    ) else {
        return lines[0].into();
    };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_inside = |it: &&&str| indent(it) > indent(lines[0]) || it.trim() == "{";
    let body = lines[1..].iter().take_while(is_inside).copied();
    let has = |text: &str, name: &str| regex!(r"\w+").find_iter(text).any(|it| it.as_str() == name);
    let replaces_it = |found: regex::Captures| {
        let mut names = found[1].split(',').map(str::trim);
        names.any(|it| (has(left, it) || has(right, it)) && !has(&found[2], it))
    };
    let assigned = regex!(r"((?:\w+, *)*\w+) *= *([^=;][^;]*)");
    let mut assignments = body
        .chain([after])
        .flat_map(|it| assigned.captures_iter(it));
    let is_flipped = assignments.any(replaces_it);
    let equals = if is_flipped == equals.is_empty() {
        "="
    } else {
        ""
    };
    [before, left, sign, equals, right, after].concat()
}

#[cfg(test)]
mod tests {
    use super::with_other_winner;

    #[test]
    fn only_a_comparison_with_the_best_so_far_is_changed() {
        for best in [
            "if len(w) > len(best):\n    best = w\n",
            "if best is None or n > most:\n    best, most = name, n\n",
            "if (a[i] > a[top])\n{\n    top = i;\n}\n",
            "if (x>top) { day = i; top = x; }\n",
        ] {
            let other = best.replace('>', ">=");
            assert_eq!(with_other_winner(best), other);
            assert_eq!(with_other_winner(&other), best);
        }
        for limit in [
            "if cost <= money:\n    money = money - cost\n",
            "if cost > money:\n    print('No')\ncost = 0\n",
            "if (n > 10) n = 10;\n",
        ] {
            assert_eq!(with_other_winner(limit), limit);
        }
    }
}

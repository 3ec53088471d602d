//! The report for a terminal, whose parts the other formats quote.

use anstyle::{AnsiColor, Style};
use check_model::findings::{
    Check, Fault, Findings, Incomplete, LineKind, LogLine, Method, Points, Question, Status,
    Verdict,
};
use check_util::sanitize;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();
const UNSURE: Style = AnsiColor::Yellow.on_default();
const TYPED: Style = AnsiColor::Cyan.on_default();
const BOLD: Style = Style::new().bold();

/// `diff` may have any number of transcripts, and its report stays within two screens.
const DIFF_ROWS: usize = 12;
const DIFF_LINES: usize = 50;

const FALLBACK: &str = "The checker could not always see when the program waited for input, \
    so as a fallback it went by its output and its pauses.";

pub fn render(findings: &Findings) -> String {
    report(findings, findings.method == Method::Diff)
}

/// For a file, which has room for every failure.
pub fn render_whole(findings: &Findings) -> String {
    report(findings, false)
}

/// For someone at work: the checks, the first fault alone, and the score. To fit in `height` lines,
/// it lists only the checks that failed, or the start of a compiler's message.
pub fn render_brief(findings: &Findings, height: usize) -> String {
    let around = |rows: Option<String>| {
        let parts = [rows, first_step(findings), Some(conclusion(findings))];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n") + "\n"
    };
    if findings.incomplete.is_some() && !findings.any_ran() {
        let (report, most) = (around(None), height.max(DIFF_ROWS));
        return report.split_inclusive('\n').take(most).collect();
    }
    let whole = around(Some(rows(findings, findings.method == Method::Diff)));
    let mut failed = findings.clone();
    let is_failed = |it: &Check| matches!(it.status, Status::Failed(_) | Status::Unsure(_));
    failed.checks.retain(is_failed);
    match whole.lines().count() <= height {
        true => whole,
        false => around((!failed.checks.is_empty()).then(|| rows(&failed, true))),
    }
}

/// The first fault, or else the first question.
fn first_step(findings: &Findings) -> Option<String> {
    if let Some((check, found)) = findings.faults().next() {
        return Some(titled(&[check], &fault(found)));
    }
    let (unsure, checks) = findings.questions().into_iter().next()?;
    Some(titled(&checks, &question(unsure)))
}

fn titled(checks: &[&Check], text: &str) -> String {
    let titles: Vec<&str> = checks.iter().map(|check| &*check.title).collect();
    format!("{BOLD}{}{BOLD:#}\n{}", titles.join("\n"), indent(text))
}

fn report(findings: &Findings, is_short: bool) -> String {
    let mut parts = Vec::new();
    if findings.incomplete.is_none() || findings.any_ran() {
        parts.push(rows(findings, is_short));
    }
    let mut lines = parts.iter().map(|part| part.lines().count()).sum::<usize>();
    let mut left_out = 0;
    for (index, (check, found)) in findings.faults().enumerate() {
        let part = titled(&[check], &fault(found));
        lines += part.lines().count() + 1;
        if is_short && index > 0 && lines > DIFF_LINES {
            left_out += 1;
        } else {
            parts.push(part);
        }
    }
    if left_out > 0 {
        parts.push(format!(
            "{left_out} more failed. Name one transcript to see it, or use --format json."
        ));
    }
    for (unsure, checks) in findings.questions() {
        parts.push(titled(&checks, &question(unsure)));
    }
    parts.extend(remarks(findings));
    parts.push(conclusion(findings));
    parts.join("\n\n") + "\n"
}

/// `styled` without its colours.
pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

fn rows(findings: &Findings, is_short: bool) -> String {
    let mut shown: Vec<&Check> = findings.checks.iter().collect();
    if is_short && shown.len() > DIFF_ROWS {
        shown.sort_by_key(|check| check.passed());
        shown.truncate(DIFF_ROWS);
    }
    let points = |check: &Check| {
        let score = match (&check.status, check.mark) {
            (Status::Unsure(_) | Status::Manual, None) => "?".into(),
            (Status::NotRun(_), None) => "-".into(),
            _ => check.score().to_string(),
        };
        format!("{score}/{}  ", check.points)
    };
    let has_points = findings.method == Method::Judge || findings.has_marks();
    let widths = shown.iter().map(|check| points(check).len());
    let width = widths.max().unwrap_or(0);
    let mut rows = Vec::new();
    for check in &shown {
        let (style, word) = match (&check.status, check.mark) {
            _ if check.passed() => (GOOD, "ok"),
            (_, Some(_)) => (UNSURE, "marked"),
            (Status::Unsure(_), _) => (UNSURE, "unsure"),
            (Status::NotRun(_), _) => (UNSURE, "not run"),
            (Status::Manual, _) => (UNSURE, "no mark"),
            _ => (BAD, "FAILED"),
        };
        let mut row = format!("{style}{word:<7}{style:#}  ");
        if has_points {
            row += &format!("{:>width$}", points(check));
        }
        row += &check.title;
        if check.mark.is_some() {
            row += " (set by the instructor)";
        }
        rows.push(row);
    }
    let hidden = findings.checks.len() - shown.len();
    if hidden > 0 {
        rows.push(format!("... and {hidden} more"));
    }
    let mut reasons: Vec<&String> = Vec::new();
    for check in &findings.checks {
        if let Status::NotRun(reason) = &check.status
            && check.mark.is_none()
            && !reasons.contains(&reason)
        {
            let gap = if reasons.is_empty() { "\n" } else { "" };
            rows.push(format!("{gap}Not run: {reason}."));
            reasons.push(reason);
        }
    }
    rows.join("\n")
}

fn conversation(lines: &[LogLine]) -> impl Iterator<Item = String> {
    lines.iter().map(|line| match line.kind {
        LineKind::Typed | LineKind::Call => format!("    {TYPED}{line}{TYPED:#}"),
        LineKind::Printed | LineKind::Gap => format!("    {line}"),
    })
}

/// What the judge cannot tell, the conversation that it is about, and how to be understood.
pub fn question(question: &Question) -> String {
    let mut lines = vec![format!("{UNSURE}{}{UNSURE:#}", question.question)];
    lines.extend(conversation(&question.conversation));
    let advice = question.advice.iter();
    lines.extend(advice.map(|advice| format!("To be understood: {advice}")));
    lines.join("\n")
}

/// What happened, the conversation that shows it, what should have happened, and a hint.
pub fn fault(fault: &Fault) -> String {
    let mut lines = vec![fault.summary.clone()];
    lines.extend(conversation(&fault.conversation));
    if let Some(expected) = &fault.expected {
        lines.push(format!("Expected: {GOOD}{expected}{GOOD:#}"));
    }
    if let Some(actual) = &fault.actual {
        lines.push(format!("Actual:   {BAD}{actual}{BAD:#}"));
        // An expectation in brackets describes an event, and has no column to point at.
        if let Some(expected) = &fault.expected
            && !expected.starts_with('(')
        {
            let pairs = expected.chars().zip(actual.chars());
            let same = pairs.take_while(|(a, b)| a == b).count();
            lines.push(format!("          {}{BAD}^{BAD:#}", " ".repeat(same)));
        }
    }
    lines.extend(fault.hint.iter().map(|hint| format!("Hint: {hint}")));
    lines.join("\n")
}

/// The notes and the rubric's unseen lines, as paragraphs.
pub fn remarks(findings: &Findings) -> Vec<String> {
    let mut parts = Vec::new();
    let notes = findings.notes.iter().map(String::as_str);
    let notes = notes.chain(findings.used_fallback.then_some(FALLBACK));
    let notes: Vec<String> = notes.map(|note| format!("Note: {note}")).collect();
    if !notes.is_empty() {
        parts.push(notes.join("\n"));
    }
    if !findings.manual_checks.is_empty() {
        let points: Points = findings.manual_checks.iter().map(|line| line.points).sum();
        let points = counted(points, "more point");
        let mut list = format!("Check by reading ({points}, not awarded here):");
        for check in &findings.manual_checks {
            list += &format!("\n  {}  {}", check.points, check.title);
        }
        parts.push(list);
    }
    parts
}

/// The verdict, with the score or the reason why there is none.
pub fn conclusion(findings: &Findings) -> String {
    let total = match findings.method {
        Method::Diff => counted(findings.max_score(), "transcript"),
        _ => counted(findings.max_score(), "point"),
    };
    let score = format!("{} of {total}", findings.earned());
    if let Some(reason) = findings.why_unchecked() {
        return format!("{UNSURE}Could not check:{UNSURE:#} {reason}");
    }
    let standing = match (findings.verdict(), findings.final_mark) {
        (_, Some(mark)) => format!("The instructor set the score: {mark} of {total}."),
        (Verdict::Pass, _) => format!("{GOOD}Passed:{GOOD:#} {score}."),
        (Verdict::CouldNotCheck, _) if findings.questions().is_empty() => {
            let checks = sanitize::count(findings.unmarked().count(), "check");
            format!("{checks} for the instructor to mark. So far, {score}.")
        }
        (Verdict::CouldNotCheck, _) => {
            let questions = sanitize::count(findings.questions().len(), "question");
            format!("{UNSURE}Could not check:{UNSURE:#} {questions} for a person. So far, {score}.")
        }
        _ if findings.has_marks() => format!("{score}."),
        _ if findings.method == Method::Diff => format!("{BAD}FAILED:{BAD:#} {score} matched."),
        _ => {
            let checks = sanitize::count(findings.faults().count(), "check");
            format!("{BOLD}{score}.{BOLD:#} {checks} to mend.")
        }
    };
    let Some(Incomplete::BuildFailed(message)) = &findings.incomplete else {
        return standing;
    };
    let (what, message) = (findings.does_not_compile(), indent(message));
    let failure = format!("the program {what}.\n{message}");
    match findings.has_marks() || findings.score().is_none() {
        true => format!("Here, {failure}\n\n{standing}"),
        false => format!("{BAD}FAILED:{BAD:#} {failure}"),
    }
}

/// "1 point", "1.5 points".
fn counted(points: Points, unit: &str) -> String {
    let plural = if points == 1.into() { "" } else { "s" };
    format!("{points} {unit}{plural}")
}

fn indent(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| format!("  {line}"))).join("\n")
}

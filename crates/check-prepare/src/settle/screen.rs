//! An example that shows a whole screen. Where the solution waits, what comes next in it is typed.

use anyhow::Result;
use check_model::conversation::{Reply, State};
use check_transcripts::chance::Attempt as _;
use check_transcripts::transcript::Then;
use lazy_regex::regex;

use super::attempt::Attempt;
use super::piped::prompt_in;
use super::place::{Difference, Place};
use crate::recording::Plan;
use crate::solution::Solution;

/// Each way to read one example takes a run.
const MAX_READINGS: usize = 24;

/// A block of which so many readings find not one sign is given up.
const READINGS_OF_NOTHING: usize = 6;

/// How far down a title or a header may reach.
const MAX_HEADER: usize = 8;

/// Whether a line is one that stands above or below a run, and that the program does not print.
pub fn is_beside_a_run(line: &str) -> bool {
    let title = r"(?i)^\W*(?:(?:sample|example|test|expected|another|first|second|third|program|your|console|ejemplo|exemplo|voorbeeld)\b.{0,40}|(?:run|case|output|execution|session|trial)\W*\d*\W*)$";
    let header = r"(?i)^\W*(?:name|date|author|student|course|section|class)\s*:|\b(?:lab|homework|hw|assignment|project|exercise) ?#?\d|\d\d?/\d\d?/\d\d";
    let tool = r"^\s*(?:#|//)\s+\w|^\s*(?:[-=_]{3,}|>>>|\.\.\.)\s*$|RESTART|Process (?:finished|returned|exited)|Press any key|BUILD SUCCESS|Program ended";
    static ALL: std::sync::OnceLock<regex::RegexSet> = std::sync::OnceLock::new();
    ALL.get_or_init(|| regex::RegexSet::new([title, header, tool]).expect("they are valid"))
        .is_match(line)
}

/// Where the run may begin: at once, or below a title or a header. In prose, it may begin anywhere.
fn starts<'a>(from: &Place<'a>, is_prose: bool) -> Vec<Place<'a>> {
    let (mut starts, mut place, mut is_in_header) = (vec![from.clone()], from.clone(), false);
    while !place.is_at_end() && (is_prose || place.line < from.line + MAX_HEADER) {
        let (is_blank, is_header) = (
            place.current().trim().is_empty(),
            is_beside_a_run(place.current()),
        );
        place.next_line();
        if is_prose || is_header || (is_blank && is_in_header) {
            place.first_line = place.line;
            starts.push(place.clone());
        }
        is_in_header = !is_blank && (is_in_header || is_header);
    }
    starts
}

/// One reading. At each point where several are possible, it takes the one that `choices` names.
struct Reader<'a> {
    starts: Vec<Place<'a>>,
    place: Option<Result<Place<'a>, Difference>>,
    /// Each with the number of possibilities.
    choices: Vec<(usize, usize)>,
    made: usize,
    /// Whether the last reply showed anything.
    has_printed: bool,
    without_prompts: bool,
}

impl<'a> Reader<'a> {
    fn choose<T>(&mut self, mut among: Vec<T>) -> Option<T> {
        if self.made == self.choices.len() {
            self.choices.push((0, among.len()));
        }
        self.made += 1;
        let at = self.choices[self.made - 1].0;
        (at < among.len()).then(|| among.swap_remove(at))
    }

    fn hear(&mut self, reply: &Reply) -> Option<Then> {
        let waits = reply.state == State::Waiting;
        let output = match waits && self.without_prompts {
            true => &reply.output[..prompt_in(&reply.output)],
            false => &reply.output,
        };
        let after = |mut place: Place<'a>| place.take(output, waits).map(|()| place);
        let place = match self.place.take() {
            Some(place) => place.and_then(after),
            None => {
                let (fitting, others): (Vec<_>, Vec<_>) = self
                    .starts
                    .iter()
                    .cloned()
                    .map(after)
                    .partition(Result::is_ok);
                let nearest = others
                    .into_iter()
                    .rev()
                    .max_by_key(|it| it.as_ref().map_or_else(|it| it.agreed, |_| 0));
                self.choose(fitting).or(nearest)?
            }
        };
        self.has_printed = !reply.output.trim_ascii().is_empty();
        let answers = match &place {
            Ok(place) if waits => place.answers(),
            _ => Vec::new(),
        };
        // At its end, the example may stop while the program waits.
        let is_over = place.as_ref().is_ok_and(|it| it.is_at_end());
        let ways = answers.into_iter().map(Some).chain(is_over.then_some(None));
        let Some((answer, after)) = self.choose(ways.collect()).flatten() else {
            self.place = Some(place);
            return None;
        };
        self.place = Some(Ok(after));
        Some(answer)
    }
}

/// The first reading from `from` on that the solution agrees with, or else the one that gets furthest.
pub fn read<'a>(
    solution: &Solution,
    plan: &Plan,
    from: &Place<'a>,
    is_prose: bool,
) -> Result<Attempt<'a>> {
    let whole = read_as(solution, plan, from, is_prose, false)?;
    let waited = whole.recording.state == State::Waiting;
    if whole.is_right() || is_prose || !waited || !whole.recording.plan.script.is_empty() {
        return Ok(whole);
    }
    // Its very first prompt is not there, so the example may have none.
    let bare = read_as(solution, plan, from, false, true)?;
    let has_ended = bare.is_right() && bare.recording.state != State::Waiting;
    Ok(if has_ended {
        Attempt {
            has_own_prompts: true,
            ..bare
        }
    } else {
        whole
    })
}

fn read_as<'a>(
    solution: &Solution,
    plan: &Plan,
    from: &Place<'a>,
    is_prose: bool,
    without_prompts: bool,
) -> Result<Attempt<'a>> {
    let (mut choices, mut best) = (Vec::new(), None::<Attempt>);
    for reading in 1..=MAX_READINGS {
        let mut reader = Reader {
            starts: starts(from, is_prose),
            place: None,
            choices,
            made: 0,
            has_printed: true,
            without_prompts,
        };
        let recording = solution.play(plan, &mut |reply| reader.hear(reply))?;
        let result = reader
            .place
            .unwrap_or_else(|| Ok(from.clone()))
            .and_then(|place| {
                let has_answers = recording
                    .plan
                    .script
                    .iter()
                    .any(|it| matches!(it, Then::Type(answer) if !answer.is_empty()));
                let is_fragment =
                    recording.state == State::Waiting && !(reader.has_printed && has_answers);
                let only_writes = place.is_at_end() && !recording.writes.is_empty();
                let shows_nothing = place.agreed == from.agreed && !only_writes;
                match (is_fragment, shows_nothing) {
                    (true, _) => Err(place.difference("waits for input".into())),
                    (_, true) => Err(from.difference("prints nothing".into())),
                    _ => Ok(place),
                }
            });
        let attempt = Attempt::new(recording, result);
        if attempt.is_right() || attempt.is_last() {
            return Ok(attempt);
        }
        best = best
            .filter(|it| it.progress() >= attempt.progress())
            .or(Some(attempt));
        if reading >= READINGS_OF_NOTHING
            && best
                .as_ref()
                .is_some_and(|it| it.progress().1 == from.agreed)
        {
            break;
        }
        choices = reader.choices;
        choices.truncate(reader.made);
        while choices.pop_if(|(taken, of)| *taken + 1 >= *of).is_some() {}
        match choices.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => break,
        }
    }
    Ok(best.expect("there was a first reading"))
}

/// Whether the handout's line stands for many, as `<name>` or `...` does.
pub fn is_a_pattern(line: &str) -> bool {
    regex!(r"<\pL[^>]*>|\[\pL[^\],]*\]|\{\pL[^}:]*\}|\.\.\.|…|\[\.\.\]|___|\b[xX]{2,}\b|\b\pL_\w\b|\$?\b[NXYnxy]\b[.\s]*$").is_match(line)
}

//! Referees what follows a game of Nim: another game, or a goodbye.

use anyhow::Result;

use super::prompts::{self, Question};
use super::referee::{Plan, Referee, Style};
use super::{GOODBYE, REPLAY};
use crate::judge::games::Games;
use crate::judge::table::{Evidence, Halt, Heard, Step, Table, complaint, quoted};
use crate::judge::tally::Tally;

/// "As often as the user says so" is tried this often.
const REPLAYS: usize = 2;

/// Tries each answer that the prompt names until one has the wanted effect. If none has, the
/// likeliest shows the fault.
pub fn judge(style: &Style, games: &mut Games, tally: &mut Tally) -> Result<()> {
    let Some((plan, said)) = &style.ending else {
        return Ok(());
    };
    let mut answers = prompts::answers(&said.join("\n"));
    let mut try_each = |answers: &[String],
                        check,
                        play: fn(&mut Referee, &Plan, &str) -> Step|
     -> Result<Option<usize>> {
        let mut first: Option<Evidence> = None;
        for (index, answer) in answers.iter().enumerate() {
            let ((), evidence) =
                games.play(|table| _ = play(&mut referee(style, table), plan, answer))?;
            if evidence.upheld.contains(&check) {
                tally.add(evidence);
                return Ok(Some(index));
            }
            first.get_or_insert(evidence);
        }
        tally.add(first.unwrap_or_default());
        Ok(None)
    };
    let accepting = answers
        .iter()
        .take_while(|answer| !prompts::declines(answer))
        .count();
    if let Some(index) = try_each(&answers[..accepting], REPLAY, play_again)? {
        answers.remove(index);
    }
    answers.sort_by_key(|answer| !prompts::declines(answer));
    try_each(&answers, GOODBYE, decline)?;
    Ok(())
}

fn referee<'a, 'b>(style: &Style, table: &'a mut Table<'b>) -> Referee<'a, 'b> {
    Referee {
        table,
        style: style.clone(),
        is_named: false,
    }
}

fn starts_over(referee: &Referee, heard: &Heard) -> bool {
    heard.waits()
        && referee
            .style
            .known(heard.last())
            .is_some_and(|question| question != Question::Move)
}

fn play_again(referee: &mut Referee, plan: &Plan, answer: &str) -> Step {
    let hint = "Call playNim in a loop, and compare the answer with equals. In Java, nextLine after nextInt reads an empty line.";
    let mut heard = referee.open()?;
    for replay in 0..REPLAYS {
        heard = referee.game(plan, heard)?;
        if !heard.waits() || starts_over(referee, &heard) {
            let happened = if heard.waits() {
                "started over"
            } else {
                heard.instead()
            };
            let summary = format!(
                "After game {}, the program {happened} without reading whether to play again.",
                replay + 1
            );
            return Err(referee.table.stop(
                REPLAY,
                complaint(summary, "It asks, and waits for the answer.", hint),
            ));
        }
        let news = referee
            .style
            .routine
            .news(&referee.style.names, &heard.lines);
        let is_result = |line: &String| {
            !referee
                .style
                .names
                .winners(std::slice::from_ref(line), Some(0))
                .clearly()
                .is_empty()
        };
        if replay == 0
            && news
                .iter()
                .all(|line| is_result(line) && !line.contains('?') && !line.contains("again"))
        {
            let summary = "After the game, the program reads without asking whether to play again.";
            return Err(referee.table.stop(
                REPLAY,
                complaint(
                    summary,
                    "A question such as \"Play again?\"",
                    "Tell the user what to type.",
                ),
            ));
        }
        heard = referee.answer(answer)?;
        if !starts_over(referee, &heard) {
            let happened = if heard.waits() {
                "began no new game"
            } else {
                heard.instead()
            };
            let summary = format!(
                "Given {} after game {}, the program {happened}.",
                quoted(answer),
                replay + 1
            );
            return Err(referee
                .table
                .stop(REPLAY, complaint(summary, "A new game begins.", hint)));
        }
        // The word works. If a later game goes wrong, that is this word's fault to show.
        referee.table.uphold(REPLAY);
    }
    Ok(())
}

fn decline(referee: &mut Referee, plan: &Plan, answer: &str) -> Step {
    let opening = referee.open()?;
    let ending = referee.game(plan, opening)?;
    if !ending.waits() || starts_over(referee, &ending) {
        return Err(Halt);
    }
    let heard = referee.table.answer(answer, |_| false)?;
    let happened = match &heard.mishap {
        Some(mishap) => mishap,
        None if heard.waits() => "did not end",
        None if heard.lines.is_empty() => "ended without a word",
        None => {
            referee.table.uphold(GOODBYE);
            return Ok(());
        }
    };
    let summary = format!(
        "Given {} after the game, the program {happened}.",
        quoted(answer)
    );
    let hint = "After the loop that plays again, print a last line.";
    Err(referee.table.stop(
        GOODBYE,
        complaint(summary, "A line such as \"Goodbye!\", and the end.", hint),
    ))
}

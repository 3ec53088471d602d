//! Tries the two functions, and rules on each of the seven checks.

use anyhow::Result;
use check_model::SourceFacts;
use check_model::calls::{Signature, Value};
use check_model::findings::{Fault, Question, Status};
use check_util::sanitize;

use super::function::{Argument, Role, takes_name_and_pile, ways_to_call};
use super::trial::{Caller, End, Seen, Trial};

/// Each pile with its move. No two results could be mistaken for each other, and the game ends last.
const TURNS: [(u64, u64); 4] = [(9, 2), (7, 1), (2, 2), (1, 1)];

/// A function, with the calls of the way to call it that went best.
struct Tried<'a> {
    role: Role,
    signature: Signature,
    way: Vec<Argument>,
    calls: Vec<Seen>,
    source: &'a dyn SourceFacts,
}

/// In the order of the checks.
pub fn rule(caller: &mut Caller, source: &dyn SourceFacts, max_take: u64) -> Result<Vec<Status>> {
    let functions = caller.functions.clone();
    let absent = |role| absent(role, source, &functions);
    let number = Tried::new(Role::GetNumber, caller, source)?;
    let mut statuses = match &number {
        Some(number) => {
            let chosen = number.returns(|seen| vec![seen.trial.take as f64]);
            let chosen = match chosen {
                Status::Passed => number.after_refusals(caller, max_take)?,
                other => other,
            };
            vec![number.takes(), number.gives_an_int(), chosen]
        }
        None => vec![absent(Role::GetNumber); 3],
    };
    let Some(turn) = Tried::new(Role::NextTurn, caller, source)? else {
        statuses.extend(vec![absent(Role::NextTurn); 4]);
        return Ok(statuses);
    };
    // To take off the pile what a faulty `getNumber` gives is no second slip.
    let left = |seen: &Seen| {
        let calls = number.iter().flat_map(|it| &it.calls);
        let given = calls
            .filter(|it| it.trial.pile == seen.trial.pile)
            .flat_map(Seen::number);
        let moves = [seen.trial.take as f64].into_iter().chain(given);
        moves.map(|take| seen.trial.pile as f64 - take).collect()
    };
    let uses_it = match number {
        Some(_) => turn.uses_get_number(),
        None => absent(Role::GetNumber),
    };
    statuses.extend([
        turn.takes(),
        turn.gives_an_int(),
        turn.returns(left),
        uses_it,
    ]);
    Ok(statuses)
}

fn absent(role: Role, source: &dyn SourceFacts, functions: &[Signature]) -> Status {
    let (name, others) = (
        role.name(),
        role.stand_ins(source.functions_that_read(), functions),
    );
    let question = match others.iter().find(|it| role.is_called(it)) {
        _ if others.is_empty() => {
            let hint =
                format!("Write {name}, with a player's name and the pile as its parameters.");
            return failed(
                Fault::default(),
                &format!("The program has no function {name}."),
                &hint,
            );
        }
        Some(inner) => {
            format!("Is {inner} right? It is inside other code, where it cannot be called.")
        }
        None => format!(
            "Does {} do the job of {name}? No function has that name.",
            others.join(" or ")
        ),
    };
    Status::Unsure(Question {
        question: sanitize::block(&question, 1),
        advice: Some(format!(
            "Call the function {name}, and put it inside no other."
        )),
        ..Question::default()
    })
}

fn failed(shown: Fault, summary: &str, hint: &str) -> Status {
    Status::Failed(Fault {
        summary: sanitize::block(summary, 1),
        hint: Some(hint.into()),
        ..shown
    })
}

impl<'a> Tried<'a> {
    /// There is none if the program has no such function.
    fn new(role: Role, caller: &mut Caller, source: &'a dyn SourceFacts) -> Result<Option<Self>> {
        let Some(signature) = role.find(&caller.functions).cloned() else {
            return Ok(None);
        };
        let (mut best, mut most) = ((Vec::new(), Vec::new()), None);
        for way in ways_to_call(&signature) {
            let mut calls: Vec<Seen> = Vec::new();
            for (pile, take) in TURNS {
                if calls
                    .last()
                    .is_none_or(|it| !matches!(it.end, End::Other { .. }))
                {
                    let wrong = (0, 0);
                    calls.push(caller.call(&signature.name, &way, Trial { pile, take, wrong })?);
                }
            }
            let right = calls
                .iter()
                .filter(|it| it.number() == Some(role.result(it.trial)));
            let returned = calls.iter().filter(|it| matches!(it.end, End::Returned(_)));
            let score = Some((right.count(), returned.count()));
            let is_settled =
                score == Some((TURNS.len(), TURNS.len())) || calls.iter().any(Seen::hung);
            if score > most {
                (best, most) = ((way, calls), score);
            }
            if is_settled {
                break;
            }
        }
        let (way, calls) = best;
        Ok(Some(Self {
            role,
            signature,
            way,
            calls,
            source,
        }))
    }

    /// A question for a person, about `seen` or else the first call.
    fn unsure(&self, seen: Option<&Seen>) -> Status {
        let (name, seen) = (self.role.name(), seen.or(self.calls.first()));
        let happened = seen.map_or(
            format!("{} cannot be given its arguments.", self.signature),
            Seen::summary,
        );
        let doubt = self
            .source
            .left_out(&[&self.signature.name])
            .unwrap_or_default();
        let question =
            format!("Is {name} right in the whole program? Called by itself, {happened} {doubt}");
        let shown = seen.map_or(Fault::default(), |it| it.log.fault(String::new()));
        Status::Unsure(Question {
            advice: Some(format!("Let {name} work from its two parameters alone.")),
            ..shown.as_question(sanitize::wide_block(question.trim(), 1, 600))
        })
    }

    /// A fault that `seen` shows, unless the call may have lacked something that a game gives it.
    fn fault(&self, seen: &Seen, expected: String, hint: &str) -> Status {
        let is_filled_in = self.way.len() > 2 || !self.way.contains(&Argument::Pile);
        if is_filled_in || self.source.left_out(&[&self.signature.name]).is_some() {
            return self.unsure(Some(seen));
        }
        let shown = Fault {
            expected: Some(expected),
            ..seen.log.fault(String::new())
        };
        failed(shown, &seen.summary(), hint)
    }

    fn takes(&self) -> Status {
        // Where no types are declared, only a call shows what the parameters are.
        let is_shown = self.signature.returns.is_some() || self.calls.iter().any(|it| it.reads > 0);
        match takes_name_and_pile(&self.signature) {
            Some(true) if is_shown => Status::Passed,
            Some(false) => failed(
                Fault::default(),
                &format!("The function is {}.", self.signature),
                "Give it two parameters: the player's name, and the number of coins in the pile.",
            ),
            _ => self.unsure(None),
        }
    }

    fn gives_an_int(&self) -> Status {
        let name = &self.signature.name;
        let is_whole = |it: &Seen| matches!(it.end, End::Returned(Value::Whole(_)));
        let returned = self
            .calls
            .iter()
            .find(|it| matches!(it.end, End::Returned(_)));
        match (self.signature.returns.as_deref(), returned) {
            (Some("int" | "Integer"), _) => Status::Passed,
            (Some(other), _) => failed(
                Fault::default(),
                &format!("{name} is declared to return {other}."),
                "Declare it to return int.",
            ),
            _ if self.calls.iter().any(is_whole) => Status::Passed,
            (None, Some(seen)) => self.fault(
                seen,
                "A whole number.".into(),
                "Return one whole number, and no text, decimal or list.",
            ),
            (None, None) => self.unsure(None),
        }
    }

    /// `right` gives the results that a call may have, the best first.
    fn returns(&self, right: impl Fn(&Seen) -> Vec<f64>) -> Status {
        let hint = match self.role {
            Role::GetNumber => "On every path, return the move that was typed and accepted.",
            Role::NextTurn => "On every path, return the pile less the move, also when that is 0.",
        };
        if self.signature.returns.as_deref() == Some("void") {
            let summary = format!("{} returns nothing.", self.signature.name);
            return failed(Fault::default(), &summary, hint);
        }
        let is_right = |seen: &&Seen| seen.number().is_some_and(|it| right(seen).contains(&it));
        match self.calls.iter().find(|seen| !is_right(seen)) {
            None if !self.calls.is_empty() => Status::Passed,
            // To refuse a right move is a fault of the game, which costs its own check.
            Some(seen) if matches!(seen.end, End::Other { .. }) => match self.role {
                Role::GetNumber if seen.trial.take == seen.trial.pile && seen.reads > 1 => {
                    Status::Passed
                }
                _ => self.unsure(Some(seen)),
            },
            Some(seen) => self.fault(seen, format!("It returns {}.", right(seen)[0]), hint),
            None => self.unsure(None),
        }
    }

    /// Whether `getNumber` still returns the move after it has refused one.
    fn after_refusals(&self, caller: &mut Caller, max_take: u64) -> Result<Status> {
        // A wrong move is typed for each read of a usual call, so that a pause cannot take its place.
        let returned = self
            .calls
            .iter()
            .filter(|it| matches!(it.end, End::Returned(_)));
        let usual = returned.map(|it| it.reads).max().unwrap_or(1);
        for (pile, wrong, take) in [(15, max_take + 1, 2), (15, 0, 1), (1, 2, 1)] {
            let wrong = (wrong, usual);
            let seen = caller.call(&self.signature.name, &self.way, Trial { pile, take, wrong })?;
            let has_refused = seen.reads > usual && matches!(seen.end, End::Returned(_));
            if has_refused && seen.number() != Some(take as f64) {
                let hint = "Return the move that was accepted in the end. If the function calls itself, return what that call gives.";
                return Ok(self.fault(&seen, format!("It returns {take}."), hint));
            } else if seen.hung() {
                break;
            }
        }
        Ok(Status::Passed)
    }

    fn uses_get_number(&self) -> Status {
        let has_it = |seen: &Seen| {
            seen.readers
                .iter()
                .flatten()
                .any(|it| Role::GetNumber.is_called(it))
        };
        let is_clear = |seen: &&Seen| {
            matches!(seen.end, End::Returned(_)) && (seen.readers.is_some() || seen.reads == 0)
        };
        match self.calls.iter().find(is_clear) {
            _ if self.calls.iter().any(has_it) => Status::Passed,
            Some(seen) if seen.reads > 0 => failed(
                seen.log.fault(String::new()),
                &format!("{} read the move by itself, without getNumber.", seen.call),
                "Call getNumber for the move, and read nothing in nextTurn.",
            ),
            Some(seen) => self.fault(
                seen,
                "It asks getNumber for a move.".into(),
                "Call getNumber in nextTurn.",
            ),
            None => self.unsure(None),
        }
    }
}

impl Role {
    fn result(self, trial: Trial) -> f64 {
        match self {
            Self::GetNumber => trial.take as f64,
            Self::NextTurn => (trial.pile - trial.take) as f64,
        }
    }
}

//! The seven points of the Nim lab that are for `getNumber` and `nextTurn`.
//!
//! `function` finds each by its name, and reads its parameters. `trial` calls it and types its
//! answers, and `rules` turns what happened into checks. A slip costs only its own check, so a
//! function with other parameters is still called, and one that accepts a wrong move loses nothing here.

mod function;
mod rules;
mod trial;

use anyhow::Result;
use check_model::conversation::{Launch, Pace};
use check_model::findings::{Check, Fault, Findings, Method, Status};
use check_model::{CannotCall, Checker, Definition, Harness, Needs, SourceFacts};
use function::Role;
use trial::Caller;

/// Each is worth 1 point.
const CHECKS: [(&str, &str); 7] = [
    ("number-takes", "getNumber takes a name and the pile"),
    ("number-type", "getNumber returns an int"),
    (
        "number-returns",
        "getNumber returns the number that the player chose",
    ),
    ("turn-takes", "nextTurn takes a name and the pile"),
    ("turn-type", "nextTurn returns an int"),
    ("turn-returns", "nextTurn returns the coins that are left"),
    ("turn-calls", "nextTurn uses getNumber"),
];

pub struct NimFunctions {
    /// The most that a move takes.
    pub max_take: u64,
}

impl Checker for NimFunctions {
    fn checks(&self) -> Vec<Check> {
        CHECKS
            .map(|(id, title)| Check::not_run(id, title, 1.into()))
            .into()
    }

    fn check(&self, program: &dyn Launch, source: &dyn SourceFacts, _: usize) -> Result<Findings> {
        let mut findings = Findings::new(Method::Judge, "", self.checks());
        let statuses = match Harness::start(program, Pace::Patient)? {
            Ok(harness) => {
                let mut caller = Caller::new(program, harness);
                let statuses = rules::rule(&mut caller, source, self.max_take)?;
                findings.used_fallback = caller.used_fallback;
                statuses
            }
            Err(CannotCall::NoHarness(_)) => vec![Status::Manual; CHECKS.len()],
            Err(CannotCall::NotLoaded(reason)) => {
                let question = format!("Are getNumber and nextTurn right? {reason}");
                vec![Status::Unsure(Fault::default().as_question(question)); CHECKS.len()]
            }
        };
        for (check, status) in findings.checks.iter_mut().zip(statuses) {
            check.status = status;
        }
        Ok(findings)
    }

    fn define<'a>(&'a self, definition: &mut Definition<'a>) {
        *definition.variant.get_or_insert_default() += ", with functions";
    }

    fn need(&self, needs: &mut Needs) {
        let names = [Role::GetNumber, Role::NextTurn].map(Role::names);
        needs
            .functions
            .extend(names.concat().into_iter().map(String::from));
    }

    fn sometimes_manual(&self) -> Vec<&'static str> {
        CHECKS.map(|(id, _)| id).into()
    }
}

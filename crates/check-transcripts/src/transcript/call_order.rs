//! The order in which the lines of a transcript with calls may stand.

use std::collections::{BTreeSet, HashMap};

use check_model::calls::{Action, Request};

use super::row::TranscriptRow;

#[derive(Default)]
pub struct CallOrder {
    /// What the harness is asked for: functions, classes, and variables that the transcript does not set.
    pub names: BTreeSet<String>,
    pub has_calls: bool,
    /// Something has been printed or typed outside a call.
    has_main_program: bool,
    has_outcome: bool,
    /// Each with whether it was given a plain value.
    variables: HashMap<String, bool>,
}

impl CallOrder {
    /// The error says why the row cannot come next.
    pub fn add(&mut self, row: &TranscriptRow) -> Result<(), String> {
        match row {
            TranscriptRow::Version => {}
            TranscriptRow::Call(_) if self.has_main_program => {
                return Err("a transcript with calls does not run the main program, so nothing is printed \
                    or typed before its first call. Remove those lines, or give the calls their own file".into());
            }
            TranscriptRow::Call(call) => {
                (self.has_calls, self.has_outcome) = (true, false);
                self.add_request(&call.request)?;
            }
            TranscriptRow::Outcome(_) if !self.has_calls => {
                return Err("@returns and @raises follow a call, as in >>> area(3, 4)".into());
            }
            _ if self.has_outcome => {
                return Err("the call above has ended with its @returns or @raises. \
                    Put what it prints before that, and begin the next with >>>"
                    .into());
            }
            TranscriptRow::Outcome(_) => self.has_outcome = true,
            _ => self.has_main_program |= !self.has_calls,
        }
        Ok(())
    }

    fn add_request(&mut self, request: &Request) -> Result<(), String> {
        let others = request
            .variables()
            .into_iter()
            .filter(|it| !self.variables.contains_key(*it));
        self.names.extend(others.map(String::from));
        match &request.action {
            Action::Call {
                object: Some(object),
                ..
            } if self.variables.get(object) == Some(&true) => {
                return Err(format!(
                    "{object} is a plain value, and only the program's own methods are called"
                ));
            }
            Action::Call {
                object: None, name, ..
            } => _ = self.names.insert(name.clone()),
            _ => {}
        }
        let is_plain = request.called().is_none() && request.variables().is_empty();
        self.variables
            .extend(request.variable.clone().zip(Some(is_plain)));
        Ok(())
    }
}

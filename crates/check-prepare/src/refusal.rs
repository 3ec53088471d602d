//! Why a handout and its solution give no assignment.

use std::fmt;

use check_util::sanitize;

use crate::settle::Mismatch;

/// The instructor has to mend one of the two.
#[derive(Debug)]
pub struct Disagreement(pub(crate) String);

impl std::error::Error for Disagreement {}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nNothing was written.", self.0)
    }
}

impl Disagreement {
    pub(crate) fn at(mismatch: &Mismatch, handout: &str) -> Self {
        let Mismatch {
            line,
            difference,
            recording,
            ..
        } = mismatch;
        let (given, done) = (recording.plan.describe(), sanitize::line(&difference.done));
        if recording.failure.is_some() {
            return Self(format!(
                "{handout}:{line}: on this example ({given}), the solution {done}."
            ));
        }
        let shown = difference.shown.as_ref().map_or("ends".into(), |it| {
            format!("shows:  {}", sanitize::line(it))
        });
        let mut text = format!(
            "{handout}:{}: the solution and the handout disagree.\n  The run:      {given}\n  The handout   {shown}\n  The solution  {done}\n",
            difference.line
        );
        text += &match &recording.drawn.unsteered {
            Some(name) => format!(
                "The solution does not repeat itself: it uses {}, whose outcome the checker cannot choose.",
                sanitize::line(name)
            ),
            None => format!(
                "Mend one of them. If the block at line {line} is no example, label it as a note: ```note"
            ),
        };
        Self(text)
    }
}

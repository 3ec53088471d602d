//! Other ways to understand the questions, which only whole games can tell from the first.

use super::{Role, Setup};
use crate::spec::Spec;

impl Setup {
    /// The same questions, with the choice of the first player understood in another way.
    pub fn other_readings(&self, spec: &Spec) -> Vec<Self> {
        let (Some(at), [one, two]) = (self.place(&Role::First), &self.first_answers[..]) else {
            return Vec::new();
        };
        let with_answers = |first_answers: [&str; 2]| Self {
            first_answers: first_answers.map(String::from).to_vec(),
            ..self.clone()
        };
        let (offers, mut other_readings) = (self.trial.offers(at), Vec::new());
        let is_by_name = self.first_answers == self.names;
        // A question that takes anything as the second player may have wanted a number.
        let may_be_by_number = is_by_name && offers.has("1") && offers.has("2");
        match self.offers_in_order() {
            Some(false) if may_be_by_number => other_readings.push(with_answers(["2", "1"])),
            _ if may_be_by_number => other_readings.push(with_answers(["1", "2"])),
            None if !is_by_name => other_readings.push(with_answers([two, one])),
            _ => {}
        }
        // The bot may be the other player.
        if spec.has_bot() {
            let mut reading = with_answers([two, one]);
            reading.names.reverse();
            reading.spellings.swap_seats();
            for role in &mut reading.roles {
                if let Role::Name(seat) = role {
                    *seat ^= 1;
                }
            }
            other_readings.push(reading);
        }
        other_readings
    }

    /// Scripts that give another answer to a question of the program's own.
    pub fn other_scripts(&self) -> Vec<Vec<String>> {
        let mut scripts = Vec::new();
        for (at, role) in self.roles.iter().enumerate() {
            if let Role::Other(answer) = role {
                let listed = self.trial.offers(at).listed();
                let others = listed.iter().filter(|other| *other != answer).take(3);
                scripts.extend(others.map(|other| self.trial.script_until(at, other)));
            }
        }
        scripts
    }
}

//! What an assignment may change in a game. Each error completes "It must be ..." or "The phrase ...".

use std::ops::RangeInclusive;

use check_model::vocabulary::NAME;
use check_util::sanitize;
use lazy_regex::regex;
use pencil_core::take_away::Rules;

use crate::spec::Spec;
use crate::text::Says;

/// With less there is no choice, and with more the judge's piles are too small.
const MAX_TAKE: RangeInclusive<u64> = 2..=9;

impl Spec {
    pub const VARIANT_KEYS: [&str; 4] = ["max-take", "last-wins", "names", "symbol"];

    /// Whether a key of a variant, or of an ending, makes sense for this exercise.
    pub fn takes_key(&self, key: &str) -> bool {
        match key {
            "max-take" | "last-wins" => self.has_moves() && self.limit().is_some(),
            "names" => self.exercise.stage() > Some(1),
            "symbol" => self.exercise.stage().is_some(),
            _ => Says::ALL
                .iter()
                .any(|says| says.key() == key && self.can_say(*says, true)),
        }
    }

    pub fn set_max_take(&mut self, number: Option<f64>) -> Result<(), String> {
        let (least, most) = MAX_TAKE.into_inner();
        let take = (least..=most).find(|take| number == Some(*take as f64));
        let rules = take.and_then(|take| Rules::new(take, self.rules.last_wins()));
        self.rules = rules.ok_or(format!("a whole number from {least} to {most}"))?;
        Ok(())
    }

    pub fn set_last_wins(&mut self, last_wins: bool) {
        self.rules = Rules::new(self.rules.max_take(), last_wins).unwrap_or(self.rules);
    }

    pub fn can_be_a_name(name: &str) -> bool {
        regex!(r"^\pL[\pL\pM]{1,29}$").is_match(name)
    }

    pub fn set_names(&mut self, names: Vec<String>) -> Result<(), &'static str> {
        let two = <[String; 2]>::try_from(names).ok();
        let different = two.filter(|[one, two]| one.to_lowercase() != two.to_lowercase());
        self.names = different.ok_or("two different names, as in [\"Ada\", \"Robot\"]")?;
        self.allows_other_names = false;
        Ok(())
    }

    pub fn set_symbol(&mut self, text: &str) -> Result<(), &'static str> {
        // A `>` at the end of a line is taken for a prompt.
        let is_fit =
            |c: &char| !c.is_numeric() && !sanitize::is_invisible(*c) && !" >".contains(*c);
        let symbol = text.parse().ok().filter(is_fit);
        self.symbol = Some(symbol.ok_or("one character, and no digit or >")?);
        Ok(())
    }

    pub fn add_ending(&mut self, says: Says, phrase: &str) -> Result<(), String> {
        let is_other = |(other, known): &(Says, String)| {
            *other != says && known.to_lowercase() == phrase.to_lowercase()
        };
        if phrase.replace(NAME, "").contains(['{', '}']) {
            Err(format!("has braces, which are only for {NAME}"))
        } else if !phrase.contains(char::is_alphabetic) {
            Err("has no words".into())
        } else if !self.can_say(says, phrase.contains(NAME)) {
            Err(format!("needs {NAME} for the player who {}", says.key()))
        } else if self.endings.iter().any(is_other) {
            Err("is in another list too".into())
        } else {
            self.endings.push((says, phrase.into()));
            Ok(())
        }
    }
}

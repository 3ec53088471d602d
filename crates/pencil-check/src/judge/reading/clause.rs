//! The English of turns and results, one clause at a time.

use super::{Seat, Strength, has_any, seat_of};

const TURN: &str = "turn move go goes play plays playing up first starts start begins take choose pick remove enter many current";
const WINS: &str = "won wins win winner victory victorious congratulations congrats champion";
const BEATS: &str = "beat beats beaten defeated defeats";
const LOSES: &str = "lost loses lose loser looses loose";
/// Words that make a whole sentence a condition, or a question of who.
pub const CONDITIONS: &str = "if whoever unless who between";
/// Words that make a clause about another time, or about what might be.
const HEDGES: &str = "will would could might may not never soon after before wait waits waiting";
const NOT_NOW: &str = "next was over ended done second took taken removed picked chose";
const NOT_THIS_GAME: &str =
    "can cannot t toss time times games far yet close almost wants tries needs";

pub struct Clause {
    /// With a mark for each name.
    pub words: Vec<String>,
    pub is_condition: bool,
}

impl Clause {
    fn seats(&self) -> impl DoubleEndedIterator<Item = (usize, Seat)> {
        self.words
            .iter()
            .enumerate()
            .filter_map(|(index, word)| Some((index, seat_of(word)?)))
    }

    fn has(&self, list: &str) -> bool {
        has_any(&self.words, list)
    }

    /// Whether the clause is a name followed by one of `endings`, and nothing else.
    fn is_exactly(&self, endings: &[&str]) -> bool {
        seat_of(&self.words[0]).is_some() && endings.contains(&&*self.words[1..].join(" "))
    }

    /// Whether `next` is said to the same player.
    pub fn goes_on_with(&self, next: &Self, same_sentence: bool) -> bool {
        match (self.seats().next(), next.seats().next()) {
            (Some(_), None) => {
                self.is_exactly(&[""])
                    || (same_sentence
                        && next.has("you your")
                        && !self.is_exactly(&["turn", "won", "wins"]))
            }
            (None, Some(_)) => same_sentence && next.is_exactly(&[""]),
            _ => false,
        }
    }

    /// Whom the clause calls to move.
    pub fn turn(&self) -> Option<(Strength, Seat)> {
        let (_, seat) = self.seats().next().filter(|_| !self.is_condition)?;
        let is_now = ![NOT_NOW, WINS, LOSES].iter().any(|list| self.has(list));
        let names_one = self.seats().all(|(_, other)| other == seat);
        // A question to the player may ask what they will or would do.
        let is_sure = self.has("you") || !self.has(HEDGES);
        let strength = if self.is_exactly(&["turn", "is going first"]) {
            Strength::Exact
        } else if is_now && names_one && is_sure && self.has(TURN) {
            Strength::Worded
        } else {
            Strength::Mention
        };
        Some((strength, seat))
    }

    /// Whom the clause names as the winner. `you` is the player whom "you won" would mean.
    pub fn winner(&self, you: Option<Seat>) -> Option<(Strength, Seat)> {
        if self.is_condition {
            return None;
        }
        let says = |index: usize, list| has_any(&self.words[index..=index], list);
        let is_result = |&index: &usize| {
            [WINS, BEATS, LOSES].iter().any(|list| says(index, list))
                && (index == 0 || self.words[index - 1] != "to")
        };
        let is_sure = !self.has(HEDGES) && !self.has(NOT_THIS_GAME);
        let Some(verb) = (0..self.words.len()).find(is_result).filter(|_| is_sure) else {
            return self
                .seats()
                .next()
                .map(|(_, seat)| (Strength::Mention, seat));
        };
        let before = self
            .seats()
            .rfind(|(index, _)| *index < verb)
            .map(|(_, seat)| seat);
        let after = self
            .seats()
            .find(|(index, _)| *index > verb)
            .map(|(_, seat)| seat);
        let has_object = says(verb, BEATS)
            || self.words.get(verb + 1).is_some_and(|word| {
                ["to", "against", "over"].contains(&&**word)
                    && !says(verb, "congratulations congrats")
            });
        let subject = before.or(after.map(|seat| if has_object { 1 - seat } else { seat }));
        let subject = subject.or(you.filter(|_| self.has("you")))?;
        let loses = says(verb, LOSES) || (says(verb, BEATS) && self.has("by was"));
        let strength = if self.is_exactly(&["won", "wins", "win"]) {
            Strength::Exact
        } else {
            Strength::Worded
        };
        Some((strength, if loses { 1 - subject } else { subject }))
    }
}

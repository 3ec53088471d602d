//! What a program is judged by: an exercise's rules and checks, which an assignment may vary.

use pencil_core::pencils::Player;
use pencil_core::take_away::Rules;

use crate::checks::{COIN_GAME, CheckRow, LAST_PENCIL, NIM};
use crate::exercise::Exercise;
use crate::text::Says;
use crate::topic::Topic::{self, *};

#[derive(Debug, Clone)]
pub struct Spec {
    pub exercise: Exercise,
    pub checks: Vec<CheckRow>,
    /// What the endings that are not known say.
    pub endings: Vec<(Says, String)>,
    /// The rest is for Last Pencil and Nim.
    pub rules: Rules,
    /// What the pile is drawn with, if it has to be drawn.
    pub symbol: Option<char>,
    /// What the pile is made of.
    pub noun: &'static str,
    /// The players. Where there is a bot, it is the second.
    pub names: [String; 2],
    /// Whether a program may offer two other names instead.
    pub allows_other_names: bool,
    /// Whether it must take any pile, and refuse any text. If not, it may limit the pile, and
    /// may count on being given numbers.
    pub takes_any_input: bool,
}

impl Spec {
    pub fn of(exercise: Exercise) -> Self {
        let mut spec = Self {
            exercise,
            checks: Vec::new(),
            endings: Vec::new(),
            rules: Rules::LAST_PENCIL,
            symbol: Some('|'),
            noun: "pencil",
            names: [Player::John, Player::Jack].map(|player| player.to_string()),
            allows_other_names: true,
            takes_any_input: true,
        };
        if let Some(stage) = exercise.stage() {
            for (stages, check) in LAST_PENCIL {
                if stages.contains(&stage.to_string()) {
                    spec.checks.push(check);
                }
            }
            if stage == 3 {
                spec.rules = Rules::new(u64::MAX, false).expect("the limit is not 0");
            }
        } else if exercise == Exercise::Nim {
            spec.checks = NIM.to_vec();
            (spec.rules, spec.symbol, spec.noun) = (Rules::NIM, None, "coin");
            // The judge's own answers, which no program prints by chance.
            spec.names = ["Zelda", "Quinn"].map(String::from);
            spec.takes_any_input = false;
        } else {
            spec.checks = COIN_GAME.to_vec();
        }
        spec
    }

    pub fn title(&self, check: &CheckRow) -> String {
        let bar = match self.symbol {
            Some('|') | None => "bar".into(),
            Some(symbol) => symbol.to_string(),
        };
        let winner = match self.rules.last_wins() {
            true => "whoever takes the last coin",
            false => "whoever does not take the last coin",
        };
        let title = check.title.replace("{moves}", &self.moves());
        title.replace("{bar}", &bar).replace("{winner}", winner)
    }

    pub fn has(&self, topic: Topic) -> bool {
        self.checks.iter().any(|it| it.topics.contains(&topic))
    }

    pub fn has_moves(&self) -> bool {
        self.has(Alternation)
    }

    pub fn has_bot(&self) -> bool {
        self.has(BotMoves)
    }

    /// Whether an ending can say this of a player whom it names, or of one whom it does not.
    pub fn can_say(&self, says: Says, has_name: bool) -> bool {
        match says {
            Says::Won | Says::Lost if has_name => self.has(Winner) || self.has(Outcome),
            Says::Won | Says::Lost => self.has(AsksNames),
            Says::HumanWon | Says::BotWon => self.has_bot() || self.has(Outcome),
        }
    }

    /// The rules, the symbol and the names, in words that a saved result keeps.
    pub fn variant(&self) -> String {
        let (most, last_wins) = (self.rules.max_take(), self.rules.last_wins());
        let (symbol, [one, two]) = (self.symbol.unwrap_or(' '), &self.names);
        let others = if self.allows_other_names { ", any" } else { "" };
        format!("{most}, {last_wins}, {symbol}, {one}, {two}{others}")
    }

    /// The most that a move takes, unless that is the whole pile.
    pub fn limit(&self) -> Option<u64> {
        Some(self.rules.max_take()).filter(|most| *most != u64::MAX)
    }

    /// The sizes of a move, in words.
    pub fn moves(&self) -> String {
        match self.limit() {
            Some(2) => "1 or 2".into(),
            Some(3) => "1, 2 or 3".into(),
            Some(most) => format!("1 to {most}"),
            None => "any number from 1".into(),
        }
    }

    /// It completes "Whoever takes the last one ...".
    pub fn what_the_last_does(&self) -> &'static str {
        ["loses", "wins"][usize::from(self.rules.last_wins())]
    }

    pub fn names_a_winner(&self) -> bool {
        self.has(Winner)
    }

    /// Piles that differ by so many call for the same move.
    pub fn period(&self) -> u64 {
        self.limit().map_or(1, |most| most + 1)
    }
}

//! What a referee can find. There are no words here: `wording` adds those.

use crate::coin_game::Mistake;
use crate::session::Record;
use crate::text::Seat;
use crate::topic::Topic;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ruling {
    pub topic: Topic,
    /// The reply that shows it. Reply 0 comes before any answer.
    pub at: usize,
    /// The pile at that moment, or 0 outside the game.
    pub pile: u64,
    pub decision: Decision,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Pass,
    Fail(FaultKind),
    Unsure(Doubt),
    /// A weakness that the exercise does not ask about.
    Note(FaultKind),
    /// It went wrong, but perhaps only because of another fault.
    Blocked,
}

impl Decision {
    /// A pass if a rule holds, and otherwise this fault.
    pub fn of(holds: bool, fault: FaultKind) -> Self {
        if holds { Self::Pass } else { Self::Fail(fault) }
    }
}

impl Ruling {
    pub fn new(topic: Topic, at: usize, decision: Decision) -> Self {
        Self {
            topic,
            at,
            pile: 0,
            decision,
        }
    }

    /// A ruling on the last reply of a run.
    pub fn at_end(topic: Topic, record: &Record, decision: Decision) -> Self {
        Self::new(topic, record.answers.len(), decision)
    }

    pub fn fault(&self) -> Option<FaultKind> {
        match self.decision {
            Decision::Fail(fault) => Some(fault),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    /// It crashed, broke a limit or ended, where it should go on or end well.
    Stopped,
    StoppedAtEndOfInput,
    /// It reads with no question printed.
    NoPrompt,
    /// The question that the topic is about never came.
    NotAsked,
    /// It came twice, though the first answer was right.
    AskedTwice,
    OtherNames,
    NoDescription,
    /// A right answer was refused.
    Refused,
    /// A wrong answer was accepted.
    Accepted,
    /// A refused move changed the pile or the turn.
    Changed,
    NoReason,
    /// This player was chosen, and the other began.
    WrongFirst(Seat),
    NotDrawn,
    /// So many were drawn.
    Miscounted(u64),
    WrongSymbol(char),
    NotOneRow,
    /// On this player's turn nobody was named, or the other player was.
    Unnamed(Seat),
    WrongTurn(Seat),
    EndsEarly,
    PlaysOn,
    /// This player won, but nobody was named, or the other player was.
    NoWinner(Seat),
    WrongWinner(Seat),
    BotWaits,
    BotMovesAgain,
    WrongBot,
    /// The bot took so many: without showing it, against the rules, or where it could have won.
    NotShown(i64),
    Illegal(i64),
    MissedWin(i64),
    /// After the word for another game none began, or after the word for none it went on.
    NotObeyed,
    NoGoodbye,
    /// This mistake in the coin game predicts what the program did.
    Coins(Mistake),
    ExtraMoves,
    NoResult,
}

/// What the judge cannot tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// What the program wants to be typed.
    Question,
    /// Whether a read whose answer is dropped was meant as a pause.
    Pause,
    /// Whether two answers were taken as names.
    Names,
    /// Whether this player, who was chosen, has the first turn.
    First(Seat),
    Description,
    YourTurn,
    /// Whether this player is said to have won, by the line that has so many after it.
    Winner(Seat, usize),
    LastMove,
    /// How the coin game's program is to be given its moves.
    Protocol,
    Result,
    /// Which rule of the coin game is broken.
    Rule,
}

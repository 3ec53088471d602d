//! The things that a program does rightly or wrongly. A check covers one or two.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    AsksPile,
    AsksFirst,
    AsksNames,
    Description,
    First,
    Pile,
    YourTurn,
    /// It says whose turn it is.
    Turn,
    /// It takes a legal move, and passes the turn.
    Alternation,
    End,
    Winner,
    BotMoves,
    BotLegal,
    BotWins,
    WrongPile,
    WrongName,
    WrongMove,
    TooMany,
    Retry,
    Reason,
    Replay,
    Goodbye,
    // The coin game.
    Spending,
    Player2,
    Same,
    OffByOne,
    OffByTwo,
    Rounds,
    Stop,
    Outcome,
}

impl Topic {
    /// Whether it is about the treatment of a wrong answer.
    pub fn is_refusal(self) -> bool {
        use Topic::*;
        [WrongPile, WrongName, WrongMove, TooMany, Retry, Reason].contains(&self)
    }

    pub fn is_bots(self) -> bool {
        matches!(self, Self::BotMoves | Self::BotLegal | Self::BotWins)
    }
}

//! The command line: `--coins`, `--rounds`, `--hints`, `--odds`, `--help` and `--version`.

use clap::error::ErrorKind;
use clap::{Arg, Command, arg};
use pencil_core::coins::parse_setting;
use pencil_core::coins::search::{self, TooLarge};

const ABOUT: &str = "\
The coin game. You are player 1.

Each round, both players spend 1, 2 or 3 coins. If the amounts are the same
or off by one, player 2 gains 1 coin. If they are off by two, you gain 2.
After the last round, or once a player has fewer than 3 coins, the richer
player wins.";

/// What the command line asked for.
pub struct Flags {
    /// The coins that each player starts with.
    pub coins: Option<u32>,
    /// The number of rounds.
    pub rounds: Option<u32>,
    /// Give a hint before each move.
    pub hints: bool,
    /// Print the odds, and play no game.
    pub odds: bool,
}

impl Flags {
    /// Hints and odds need a search, which has a lower limit than a game has.
    pub fn check_limit(&self, setting: u32) -> Result<(), TooLarge> {
        if self.hints || self.odds {
            search::check_setting(setting.into())?;
        }
        Ok(())
    }
}

/// Reads the command line.
pub fn parse() -> Flags {
    let limit = search::LIMIT;
    let matches = pencil_console::read_flags(
        Command::new("coin-game")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT)
            .arg(setting("coins").help("Start each player with N coins, without asking"))
            .arg(setting("rounds").help("Play at most N rounds, without asking"))
            .arg(arg!(--hints "Before each of your moves, say which is best and why"))
            .arg(
                arg!(--odds "Play no game: print the exact odds and the best lead")
                    .conflicts_with("hints"),
            )
            .after_help(format!(
                "--hints and --odds take up to {limit} coins and {limit} rounds."
            )),
    );
    let flags = Flags {
        coins: matches.get_one("coins").copied(),
        rounds: matches.get_one("rounds").copied(),
        hints: matches.get_flag("hints"),
        odds: matches.get_flag("odds"),
    };
    // A flag that is too large is refused before any question is asked.
    for setting in [flags.coins, flags.rounds].into_iter().flatten() {
        if let Err(reason) = flags.check_limit(setting) {
            clap::Error::raw(ErrorKind::ValueValidation, format!("{reason}\n")).exit();
        }
    }
    flags
}

fn setting(name: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name("N")
        .allow_negative_numbers(true)
        .value_parser(parse_setting)
}

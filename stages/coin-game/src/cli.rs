//! The command line: `--coins`, `--rounds`, `--help` and `--version`.

use clap::{Arg, Command};
use pencil_core::coins::parse_setting;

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
}

/// Reads the command line.
pub fn parse() -> Flags {
    let flags = pencil_console::read_flags(
        Command::new("coin-game")
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT)
            .arg(setting("coins").help("Start each player with N coins, without asking"))
            .arg(setting("rounds").help("Play at most N rounds, without asking")),
    );
    Flags {
        coins: flags.get_one("coins").copied(),
        rounds: flags.get_one("rounds").copied(),
    }
}

fn setting(name: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name("N")
        .allow_negative_numbers(true)
        .value_parser(parse_setting)
}

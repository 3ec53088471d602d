//! The coin game.

use check_model::Task;
use pencil_core::coins::Game;

use super::example::ExampleGame;

const RULES: &str = "\
Two players start with the same number of coins. Each round, both spend 1, 2 or 3, which they lose.

- Player 2 spends 3 if the round's number divides by 3, else 2 if it is even, else 1. Rounds count from 1.
- If both spend the same amount, or the amounts are off by one, player 2 gains 1 coin.
- If the amounts are off by two, player 1 gains 2 coins.
- The game stops after the last round, or before a round in which either player has fewer than 3 coins.";

const INPUT: &str = "\
Each answer is a line of its own. Your program may print anything in between.

1. The number of coins that each player starts with.
2. The number of rounds.
3. Player 1's move (1, 2 or 3), for each round that is played.

In Java you may instead hand in a class `CoinGame` that reads nothing. Give it a constructor that \
takes the coins and the rounds, and the methods `getPlayer1Move`, `getPlayer2Move` (which takes the \
round) and `playGame`.";

const ENDING: &str =
    "The richer player wins. Print `player 1 wins`, `player 2 wins` or `tie game`, and stop.";

pub fn task() -> Task {
    Task {
        title: "The coin game".into(),
        sections: vec![
            ("The rules", RULES.into()),
            ("The input", INPUT.into()),
            ("The ending", ENDING.into()),
        ],
        examples: vec![
            example(10, &[3, 1, 1]).transcript(),
            example(4, &[1, 2, 2]).transcript(),
        ],
    }
}

/// It has a round for each of `moves`, unless the coins run out.
fn example(coins: u32, moves: &[u64]) -> ExampleGame {
    let (mut example, mut game) = (ExampleGame::default(), Game::new(coins, moves.len() as u32));
    example.ask("How many coins does each player start with?", coins);
    example.ask("How many rounds will you play?", moves.len());
    for &spent in moves {
        let number = game.round();
        let Ok(round) = game.play_round(spent) else {
            break;
        };
        let question = format!("Round {number}: will you spend 1, 2 or 3 coins?");
        example.ask(question, spent);
        let other = round.player2_spent();
        example.print(format!("Player 1 spends {spent}, player 2 spends {other}."));
        example.print(round.rule());
        let (one, two) = (game.player1_coins(), game.player2_coins());
        example.print(format!("Player 1 has {one}, player 2 has {two}."));
    }
    if let Some(outcome) = game.outcome() {
        example.print(outcome);
    }
    example
}

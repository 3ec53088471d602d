//! The Nim lab, and its variants.

use check_model::Task;
use pencil_core::nim::Mistake;

use super::example::ExampleGame;
use crate::spec::Spec;

pub fn task(spec: &Spec) -> Task {
    let (moves, then) = (spec.moves(), spec.what_the_last_does());
    let rules = format!(
        "Two people take {moves} coins from a pile in turn, and no more than is left. Whoever takes the last coin **{then}**."
    );
    let functions = format!(
        "Write these three, under these names or as your language would spell them:\n\n\
         - `getNumber` takes a player's name and the number of coins left, and returns that player's move. \
         It asks again until the answer is {moves}, and no more than is left.\n\
         - `nextTurn` takes a player's name and the number of coins left, and returns how many are left after the turn. \
         It says whose turn it is, gets the move from `getNumber`, and names the winner when no coin is left.\n\
         - `playNim` plays one game. It describes how to play, asks for both names and the pile, and \
         calls `nextTurn` for each player in turn until the pile is empty.\n"
    );
    let input = "Each answer is a line of its own.\n\n1. The first player's name.\n2. The second player's name.\n\
        3. The number of coins.\n4. Each move.\n5. Whether to play again.";
    let ending = "Name the winner, as in `Ann won!`. Then say what to type for another game, and play again \
        as often as that is typed. Otherwise, say that the program is done.";
    Task {
        title: "Nim".into(),
        sections: vec![
            ("The rules", rules),
            ("The functions", functions),
            ("The input", input.into()),
            ("The ending", ending.into()),
        ],
        examples: vec![example(spec).transcript()],
    }
}

fn example(spec: &Spec) -> ExampleGame {
    let (mut example, names) = (ExampleGame::default(), ["Ann", "Ben"]);
    let (moves, most) = (spec.moves(), spec.rules.max_take());
    // Each turn has its move, and perhaps a wrong answer before it.
    let too_large = (most + 1, format!("You can take {moves} coins"));
    let turns = [
        (most, Some(too_large)),
        (1, None),
        (1, Some((2, Mistake::TooMany.to_string()))),
    ];
    let mut left = most + 2;
    example.print(format!(
        "Welcome to Nim! Two players take turns taking {moves} coins from a pile."
    ));
    let then = spec.what_the_last_does();
    example.print(format!("Whoever takes the last coin {then}."));
    example.ask("What is the first player's name?", names[0]);
    example.ask("What is the second player's name?", names[1]);
    example.ask("How many coins are in the pile?", left);
    for ((take, slip), name) in turns.into_iter().zip(names.into_iter().cycle()) {
        example.print(format!("It is {name}'s turn. Coins left: {left}"));
        example.print(format!("{name}, will you take {moves}?"));
        if let Some((answer, reason)) = slip {
            example.answer(answer);
            example.print(reason);
        }
        example.answer(take);
        left -= take;
    }
    let winner = names[usize::from(!spec.rules.last_wins())];
    example.print(format!("{winner} won!"));
    example.ask("Type yes to play again, or anything else to stop:", "no");
    example.print("Thanks for playing. Goodbye!");
    example
}

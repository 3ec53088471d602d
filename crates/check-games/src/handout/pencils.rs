//! The stages of Last Pencil, and their variants.

use check_model::Task;
use check_util::sanitize;
use pencil_core::pencils::Mistake;

use super::example::ExampleGame;
use crate::exercise::Exercise;
use crate::spec::Spec;

pub fn task(spec: &Spec) -> Task {
    let stage = spec.exercise.stage().unwrap_or_default();
    let title = format!("Last Pencil, stage {stage}: {}", spec.exercise.title());
    let ([person, bot], symbol) = (&spec.names, sanitize::markdown_code(&pile(spec, 1)));
    if spec.exercise == Exercise::Simple {
        let mut example = ExampleGame::default();
        example.print(pile(spec, 3));
        example.print("Your turn!");
        let rules = format!(
            "Print two lines: a row of pencils, one {symbol} each, and then `Your turn!`. Any number of pencils will do. Read no input."
        );
        return Task {
            title,
            sections: vec![("The task", rules)],
            examples: vec![example.transcript()],
        };
    }
    let mut rules = format!(
        "{person} and {bot} play with a pile of pencils. Draw the pile on a line of its own, one {symbol} for each pencil.\n"
    );
    let mut input = format!(
        "Each answer is a line of its own.\n\n1. The number of pencils.\n2. Who goes first: `{person}` or `{bot}`.\n"
    );
    let mut ending = String::from("Draw the pile, say who goes first, and stop.");
    if spec.has_moves() {
        let moves = if spec.limit().is_some() {
            format!("{} pencils, and no more than is left", spec.moves())
        } else {
            "any number from 1 up to the whole pile".into()
        };
        rules += &format!(
            "\n- They take pencils in turn. A move is {moves}.\n- Before each move, draw the pile and say whose turn it is.\n"
        );
        input += &match spec.has_bot() {
            true => format!("3. Each move of {person}'s.\n"),
            false => "3. Each move, for both players.\n".into(),
        };
        ending = "Stop when no pencil is left. Nobody wins yet.".into();
    }
    if spec.names_a_winner() {
        let then = spec.what_the_last_does();
        rules += &format!("- Whoever takes the last pencil **{then}**.\n");
        input += "\nAfter a wrong answer, print the reason and read again, as often as it takes. A refused move \
            changes neither the pile nor the turn. These answers are wrong:\n\n| Answer | A reason to print |\n|---|---|\n";
        let answers = [
            "A pile that is not written in digits, such as `-1` or an empty line",
            "A pile of 0",
            "Any other name",
            "Any other move",
            "A move of more than is left",
        ];
        for (answer, reason) in answers.into_iter().zip(reasons(spec)) {
            input += &format!("| {answer} | {reason} |\n");
        }
        ending =
            format!("When no pencil is left, name the winner, as in `{person} won!`, and stop.");
    }
    if spec.has_bot() {
        rules += &format!(
            "- {bot} is a bot. On its turn, read nothing, and print its move on a line of its own.\n\
             - The bot must win whenever that is possible. Where it is not, any legal move will do.\n"
        );
    }
    Task {
        title,
        sections: vec![
            ("The rules", rules),
            ("The input", input),
            ("The ending", ending),
        ],
        examples: examples(spec).map(ExampleGame::transcript).into(),
    }
}

fn pile(spec: &Spec, count: u64) -> String {
    let symbol = spec.symbol.unwrap_or('|');
    symbol.to_string().repeat(count as usize)
}

/// For a pile that is no number, one of 0, a wrong name, a wrong move, and one of too many.
fn reasons(spec: &Spec) -> [String; 5] {
    let ([one, two], most) = (&spec.names, spec.limit().unwrap_or(1));
    let smaller: Vec<String> = (1..most).map(|take| format!("'{take}'")).collect();
    [
        Mistake::PileNotNumeric.to_string(),
        Mistake::PileNotPositive.to_string(),
        format!("Choose between '{one}' and '{two}'"),
        format!("Possible values: {} or '{most}'", smaller.join(", ")),
        Mistake::TooMany.to_string(),
    ]
}

/// The bot never has a free choice in these.
fn examples(spec: &Spec) -> [ExampleGame; 2] {
    let odd = u64::from(!spec.rules.last_wins());
    match spec.limit().filter(|_| spec.has_moves()) {
        None => [
            game(spec, 9, 1, &[5, 4], false),
            game(spec, 4, 0, &[1, 3], false),
        ],
        Some(most) if spec.has_bot() => [
            game(spec, most + 3 + odd, 1, &[most, 1], false),
            game(spec, 1 + odd, 0, &[1], true),
        ],
        Some(most) => [
            game(spec, most + 3, 1, &[2, most, 1], false),
            game(spec, 2, 0, &[1, 1], true),
        ],
    }
}

/// `moves` are those that are typed. With `slips`, each kind of wrong answer is shown.
fn game(spec: &Spec, mut left: u64, mut seat: usize, moves: &[u64], slips: bool) -> ExampleGame {
    let (mut example, names) = (ExampleGame::default(), &spec.names);
    let [not_numeric, not_positive, wrong_name, wrong_move, too_many] = reasons(spec);
    let slip = |example: &mut ExampleGame, answer: &str, reason: &str| {
        if slips {
            example.answer(answer);
            example.print(reason);
        }
    };
    example.print("How many pencils would you like to use:");
    slip(&mut example, "ten", &not_numeric);
    slip(&mut example, "0", &not_positive);
    example.answer(left);
    example.print(format!("Who will be the first ({}):", names.join(", ")));
    slip(&mut example, "Player 1", &wrong_name);
    example.answer(&names[seat]);
    if !spec.has_moves() {
        example.print(pile(spec, left));
        example.print(format!("{} is going first!", names[seat]));
        return example;
    }
    let (mut moves, most) = (moves.iter().copied(), spec.rules.max_take());
    while left > 0 {
        let is_bot = spec.has_bot() && seat == 1;
        example.print(pile(spec, left));
        let has_colon = is_bot || !spec.names_a_winner();
        let sign = if has_colon { ':' } else { '!' };
        example.print(format!("{}'s turn{sign}", names[seat]));
        let take;
        if is_bot {
            take = spec.rules.winning_move(left).unwrap_or(1);
            example.print(take);
        } else {
            take = moves.next().unwrap_or(1);
            if seat == 0 && slips {
                slip(&mut example, &(most + 1).to_string(), &wrong_move);
            }
            if left < most && moves.len() == 0 {
                slip(&mut example, &(left + 1).to_string(), &too_many);
            }
            example.answer(take);
        }
        (left, seat) = (left - take, seat ^ 1);
    }
    if spec.names_a_winner() {
        let winner = &names[seat ^ usize::from(spec.rules.last_wins())];
        example.print(format!("{winner} won!"));
    }
    example
}

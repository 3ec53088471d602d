//! How every program reads an answer.

use crate::support::programs::{ALL, COINS, FAIR, NIM, STABLE, interactive};
use crate::support::run::lines;

#[test]
fn the_form_of_a_line_changes_nothing() {
    for program in interactive() {
        let plain = lines(program.answers);
        let expected = program.run(program.answers).success();
        for input in [
            format!("  {}", plain.replace('\n', " \t\n ")),
            plain.replace('\n', "\r\n"),
            format!("\u{feff}{plain}"),
            format!("\u{feff} {plain}"),
            plain.trim_end().to_owned(),
        ] {
            let output = program.feed(input.as_bytes()).success();
            assert_eq!(output, expected, "{input:?}");
        }
    }
}

#[test]
fn input_after_the_game_changes_nothing() {
    for program in ALL {
        let surplus = [program.answers, &["1", "yes"]].concat();
        assert_eq!(program.run(&surplus), program.run(program.answers));
    }
}

#[test]
fn an_answer_is_a_whole_line() {
    for program in [FAIR, STABLE] {
        let reply = program.talk(&["5", "John", "1 1"]).reply;
        assert_eq!(reply, "Possible values: '1', '2' or '3'\n");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_an_ordinary_wrong_answer() {
    for program in interactive() {
        for place in 0..program.answers.len() {
            let (before, after) = program.answers.split_at(place);
            let (before, after) = (lines(before), lines(after));
            let with = |wrong| program.feed(&[before.as_bytes(), wrong, after.as_bytes()].concat());
            // Text that no question takes, not even Nim's for a name.
            assert_eq!(with(b"1\xff\n"), with(b"1\x01\n"), "{program:?}, {place}");
        }
    }
    for program in [FAIR, STABLE, COINS, NIM] {
        let input = [b"\xff\xfe\n", lines(program.answers).as_bytes()].concat();
        let count = |output: String| output.lines().count();
        let plain = count(program.run(program.answers).success());
        assert_eq!(count(program.feed(&input).success()), plain + 1);
    }
}

#[test]
fn input_that_ends_before_the_game_is_an_error() {
    for program in interactive() {
        // Nim's last answer comes after the game.
        let needed = program.answers.len() - usize::from(program.package == NIM.package);
        for count in 0..needed {
            let run = program.run(&program.answers[..count]);
            run.assert_failure("The input ended before the game did");
        }
    }
}

#[test]
fn a_line_may_have_4096_bytes_and_no_more() {
    for program in interactive() {
        let expected = program.run(program.answers).success();
        let (first, rest) = (program.answers[0], lines(&program.answers[1..]));
        for end in ["\n", "\r\n"] {
            let padded = |n| program.feed(format!("{first:>n$}{end}{rest}").as_bytes());
            assert_eq!(padded(4096).success(), expected);
            padded(4097).assert_failure("4096 bytes");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_endless_line_and_unreadable_input_are_errors() {
    use crate::support::run::Run;

    for program in interactive() {
        for (path, reason) in [("/dev/zero", "4096 bytes"), (".", "Could not read")] {
            let input = std::fs::File::open(path).unwrap();
            Run::from(program.piped().stdin(input).output().unwrap()).assert_failure(reason);
        }
    }
}

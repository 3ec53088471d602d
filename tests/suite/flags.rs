//! The flags that every program has.

use crate::support::programs::{ALL, FAIR};

#[test]
fn help_states_the_rules() {
    for program in ALL {
        let help = program.with(&["--help"]).run(&[]).success();
        insta::assert_snapshot!(format!("help-{}", program.exercise), help);
    }
}

#[test]
fn version_names_the_program() {
    for program in ALL {
        let expected = format!("{} {}\n", program.package, env!("CARGO_PKG_VERSION"));
        assert_eq!(program.with(&["--version"]).run(&[]).success(), expected);
    }
}

#[test]
fn an_unknown_flag_exits_with_2() {
    for program in ALL {
        let run = program.with(&["--colour"]).run(program.answers);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
        assert!(run.stderr.contains("'--colour'"), "{run:?}");
    }
}

#[test]
fn an_unknown_flag_is_quoted_without_its_control_characters() {
    let run = FAIR.with(&["--a\u{7}b"]).run(&[]);
    assert!(run.stderr.contains("'--a?b'"), "{run:?}");
}

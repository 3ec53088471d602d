use anyhow::Result;

use super::*;

fn parse(text: &str) -> Result<Assignment> {
    keys::parse(text, "lab.toml".as_ref())
}

/// Version 1, with every key that needs no other file. It must always mean the same.
const WHOLE: &str = r#"version = 1
exercise = "stable"
total = 10
time-limit = 2.5

[points]
wrong-move = 4
reason = 0

[manual]
style = { points = 2.5, title = "Names and layout" }

[game]
max-take = 4
last-wins = true
names = ["Ada", "Robot"]
symbol = "*"

[endings]
won = ["{name} takes the crown"]
lost = "{name} is out"
human-won = ["Well played"]
bot-won = ["Better luck next time"]

[program]
build = "go build -o game *.go"
run = "./game"
"#;

fn meaning(assignment: &Assignment) -> String {
    let points: Vec<String> = assignment
        .rubric
        .points()
        .map(|(id, points)| format!("{id}={points}"))
        .collect();
    let definition = assignment.rubric.definition();
    let Assignment { time, commands, .. } = assignment;
    let parts = [
        points.join(" "),
        assignment.rubric.max_score().to_string(),
        definition.variant.unwrap(),
    ];
    format!(
        "{}\n{:?}\n{time:?} {commands:?}",
        parts.join("\n"),
        definition.endings
    )
}

#[test]
fn version_1_means_what_it_always_did() {
    insta::assert_snapshot!(meaning(&parse(WHOLE).unwrap()));
}

#[test]
fn it_means_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{WHOLE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for (name, bytes) in [
        (
            "notepad.toml.txt",
            format!("\u{feff}{}", WHOLE.replace('\n', "\r\n")).into(),
        ),
        ("WIDE.TOML", utf16),
        (
            "curly.toml",
            WHOLE
                .replace("\"stable\"", "“stable”")
                .replace("l = 10", "l\u{a0}= 10")
                .into(),
        ),
        ("latin.toml", [b"# Zo\xeb\n", WHOLE.as_bytes()].concat()),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(
            meaning(&Assignment::open(&path).unwrap()),
            meaning(&parse(WHOLE).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn a_slip_is_refused_by_its_line_with_what_was_meant() {
    for (from, to, message) in [
        (
            "version = 1",
            "version = 2\nnew = 1",
            "line 1: version must be 1. A later one needs a newer",
        ),
        (
            "\"stable\"",
            "\"stabel\"",
            "line 2: there is no exercise stabel. Did you mean stable?",
        ),
        ("\"stable\"", "stable", "line 2: this is not TOML"),
        (
            "\"stable\"",
            "\"nim\"",
            "line 16: names is only for these exercises: counted,",
        ),
        (
            "total = 10",
            "totl = 10",
            "line 3: there is no key totl here. Did you mean total?",
        ),
        (
            "total = 10",
            "total = 0",
            "line 3: total must be a number from 0.01",
        ),
        (
            "total = 10",
            "total = nan",
            "line 3: total must be a number",
        ),
        ("total = 10", "total = \"10\"", "without quotes"),
        (
            "total = 10",
            "compare = \"loose\"",
            "line 3: compare is for transcripts",
        ),
        (
            "total = 10",
            "transcripts = [\"none\"]",
            "line 3: none is no file",
        ),
        (
            "total = 10",
            "transcripts = [\"stable\"]",
            "line 3: the built-in transcripts of stable show the usual game",
        ),
        (
            "limit = 2.5",
            "limit = 0",
            "line 4: time-limit must be a number of seconds",
        ),
        (
            "wrong-move",
            "wrong_moves",
            "line 7: there is no check wrong_moves here. Did you mean wrong-move?",
        ),
        (
            "reason = 0",
            "reason = -1",
            "line 8: reason must be a number from 0",
        ),
        (
            "reason = 0",
            "total = 5",
            "line 8: there is no check total here. It belongs at the top",
        ),
        (
            "style =",
            "Score =",
            "line 11: Score cannot name a manual check",
        ),
        (
            "style =",
            "winner =",
            "line 11: winner cannot name a manual check",
        ),
        (
            "points = 2.5, ",
            "",
            "line 11: style must be given its points",
        ),
        (
            "max-take = 4",
            "max-take = 1",
            "line 14: max-take must be a whole number from 2 to 9",
        ),
        (
            "wins = true",
            "wins = \"yes\"",
            "line 15: last-wins must be true or false",
        ),
        (
            "\"Robot\"",
            "\"ada\"",
            "line 16: names must be two different names",
        ),
        ("\"*\"", "\"7\"", "line 17: symbol must be one character"),
        (
            "{name} takes",
            "{nom} takes",
            "line 20: \"{nom} takes the crown\" has braces",
        ),
        ("lost =", "won =", "line 21: won is given twice"),
        ("run = \"./game\"", "", "line 25: [program] needs a command"),
    ] {
        let error = parse(&WHOLE.replace(from, to)).err().expect(to).to_string();
        assert!(
            error.starts_with("lab.toml, line") && error.contains(message),
            "{to}: {error}"
        );
    }
    assert!(
        parse("")
            .err()
            .unwrap()
            .to_string()
            .contains("names no exercise")
    );
}

#[test]
fn the_built_in_ones_have_their_points() {
    let most = |name: &str| {
        Assignment::open(name.as_ref())
            .unwrap()
            .rubric
            .max_score()
            .to_string()
    };
    let all: Vec<String> = Exercise::assignment_names().into_iter().map(most).collect();
    assert_eq!(all, ["6", "8", "10", "20", "30", "18", "11", "18"]);
    for name in ["nim", "nim-rubric"] {
        let assignment = Assignment::open(name.as_ref()).unwrap();
        let judged = assignment.rubric.scored(assignment.rubric.blank());
        assert_eq!(
            (judged.max_score(), judged.manual_checks.len()),
            (11.into(), 7)
        );
    }
}

#[test]
fn one_factor_scales_every_check() {
    let assignment =
        parse("exercise = \"counted\"\ntotal = 5\n[manual]\nstyle = { points = 2 }").unwrap();
    let judged = assignment.rubric.scored(assignment.rubric.blank());
    assert_eq!(
        (judged.max_score(), judged.manual_checks[0].points),
        (4.into(), 1.into())
    );
}

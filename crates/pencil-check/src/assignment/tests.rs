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
    let Assignment {
        rubric,
        time,
        commands,
        ..
    } = assignment;
    let points = Vec::from_iter(rubric.points().map(|(id, points)| format!("{id}={points}")));
    let (points, most) = (points.join(" "), rubric.max_score());
    let definition = rubric.definition();
    let (variant, endings) = (definition.variant.unwrap(), definition.endings);
    format!("{points}\n{most}\n{variant}\n{endings:?}\n{time:?} {commands:?}")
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
    let notepad = format!("\u{feff}{}", WHOLE.replace('\n', "\r\n"));
    let curly = WHOLE.replace("\"stable\"", "“stable”");
    let curly = curly.replace("l = 10", "l\u{a0}= 10");
    let expected = meaning(&parse(WHOLE).unwrap());
    for (name, bytes) in [
        ("notepad.toml.txt", notepad.into()),
        ("WIDE.TOML", utf16),
        ("curly.toml", curly.into()),
        ("latin.toml", [b"# Zo\xeb\n", WHOLE.as_bytes()].concat()),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let found = meaning(&Assignment::open(&path).unwrap());
        assert_eq!(found, expected, "{name}");
    }
}

/// Replaces that line of [`WHOLE`] by the `slip`, and returns the line and reason of the refusal.
fn refusal(line: usize, slip: &str) -> (usize, String) {
    let mut lines: Vec<&str> = WHOLE.lines().collect();
    lines[line - 1] = slip;
    let error = parse(&lines.join("\n")).err().expect(slip).to_string();
    let rest = error.strip_prefix("lab.toml, line ").expect(&error);
    let (line, reason) = rest.split_once(": ").unwrap();
    (line.parse().unwrap(), reason.into())
}

/// The refusal must name the line of the slip.
#[track_caller]
fn refused(line: usize, slip: &str, reason: &str) {
    let found = refusal(line, slip);
    assert!(found.0 == line && found.1.contains(reason), "{found:?}");
}

#[test]
fn a_mistyped_name_is_refused_with_what_was_meant() {
    let meant = "there is no exercise stabel. Did you mean stable?";
    refused(2, "exercise = 'stabel'", meant);
    let meant = "there is no key totl here. Did you mean total?";
    refused(3, "totl = 10", meant);
    let meant = "there is no check wrong_moves here. Did you mean wrong-move?";
    refused(7, "wrong_moves = 4", meant);
    let meant = "there is no check total here. It belongs at the top";
    refused(8, "total = 5", meant);
}

#[test]
fn a_wrong_value_is_refused_by_its_line() {
    let later = "version must be 1. A later one needs a newer";
    refused(1, "version = 2\nnew = 1", later);
    refused(2, "exercise = stable", "this is not TOML");
    refused(3, "total = 0", "total must be a number from 0.01");
    refused(3, "total = nan", "total must be a number");
    refused(3, "total = '10'", "without quotes");
    refused(3, "compare = 'loose'", "compare is for transcripts");
    refused(3, "transcripts = ['none']", "none is no file");
    let usual = "the built-in transcripts of stable show the usual game";
    refused(3, "transcripts = ['stable']", usual);
    refused(
        4,
        "time-limit = 0",
        "time-limit must be a number of seconds",
    );
    refused(8, "reason = -1", "reason must be a number from 0");
    for name in ["Score", "winner"] {
        let reason = format!("{name} cannot name a manual check");
        refused(11, &format!("{name} = {{ points = 2 }}"), &reason);
    }
    refused(
        11,
        "style = { title = 'A' }",
        "style must be given its points",
    );
    refused(
        14,
        "max-take = 1",
        "max-take must be a whole number from 2 to 9",
    );
    refused(15, "last-wins = 'yes'", "last-wins must be true or false");
    refused(
        16,
        "names = ['Ada', 'ada']",
        "names must be two different names",
    );
    refused(17, "symbol = '7'", "symbol must be one character");
    refused(20, "won = ['{nom} wins']", "\"{nom} wins\" has braces");
    refused(21, "won = 'Out'", "won is given twice");
}

#[test]
fn what_is_missing_or_does_not_fit_is_refused() {
    let (line, reason) = refusal(2, "exercise = 'nim'");
    assert!(line == 16 && reason.starts_with("names is only for these exercises: counted,"));
    let (line, reason) = refusal(27, "");
    assert!(line == 25 && reason.starts_with("[program] needs a command"));
    let error = parse("").err().unwrap();
    assert!(error.to_string().contains("names no exercise"));
}

#[test]
fn the_built_in_ones_have_their_points() {
    let rubric = |name: &str| Assignment::open(name.as_ref()).unwrap().rubric;
    let most = |name: &str| rubric(name).max_score().to_string();
    let all: Vec<String> = Exercise::assignment_names().into_iter().map(most).collect();
    assert_eq!(all, ["6", "8", "10", "20", "30", "18", "11", "18"]);
    for (name, points, listed) in [("nim", 11, 7), ("nim-rubric", 18, 0)] {
        let judged = rubric(name).scored(rubric(name).blank());
        assert_eq!(judged.max_score(), points.into());
        assert_eq!(judged.manual_checks.len(), listed);
    }
}

#[test]
fn one_factor_scales_every_check() {
    let assignment =
        parse("exercise = \"counted\"\ntotal = 5\n[manual]\nstyle = { points = 2 }").unwrap();
    let judged = assignment.rubric.scored(assignment.rubric.blank());
    assert_eq!(judged.max_score(), 4.into());
    assert_eq!(judged.manual_checks[0].points, 1.into());
}

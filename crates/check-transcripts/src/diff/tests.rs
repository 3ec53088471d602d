use check_model::conversation::scripted::{Scripted, seeded};
use check_model::conversation::{Exit, State};
use check_model::findings::{Fault, Verdict};
use check_report::text;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::compare::Comparison;
use super::*;

const ENDED: State = State::Ended(Exit::Code(0));
const FILE: &str = "How many:\n> 3\n|||\nJohn's turn, take -1 or 2.5!\n";

const MODES: [Mode; 3] = [Mode::Exact, Mode::Normal, Mode::Loose];

/// `output` has a `^` wherever the program reads. `last` is its state after all that.
fn run(file: &str, output: &str, last: State, mode: Mode, source: &dyn SourceFacts) -> Findings {
    let replies = output.split('^').map(Vec::from).collect();
    let transcripts = vec![named(file, mode)];
    let checker = TranscriptChecker { transcripts, mode };
    let findings = checker.check(&Scripted { replies, last }, source, 1);
    findings.unwrap().for_author()
}

fn verdict(file: &str, output: &str, last: State) -> Verdict {
    run(file, output, last, Mode::Normal, &()).verdict()
}

fn named(file: &str, mode: Mode) -> NamedTranscript {
    let transcript = crate::transcript::read(file.as_bytes(), mode == Mode::Exact).unwrap();
    NamedTranscript::new("t".into(), "t".as_ref(), transcript)
}

struct DependsOnSettings(bool);

impl SourceFacts for DependsOnSettings {
    fn uses_locale(&self) -> bool {
        self.0
    }

    fn is_in_a_code_page(&self) -> bool {
        self.0
    }
}

fn passes(file: &str, output: &str, mode: Mode) -> bool {
    run(file, output, ENDED, mode, &()).verdict() == Verdict::Pass
}

fn fault_in(file: &str, output: &str, last: State, mode: Mode) -> Fault {
    let findings = run(file, output, last, mode, &());
    findings.faults().next().expect("it fails").1.clone()
}

fn fault(file: &str, output: &str) -> Fault {
    fault_in(file, output, ENDED, Mode::Normal)
}

#[test]
fn each_mode_forgives_what_it_should_and_no_more() {
    let right = "How many:\n^|||\nJohn's turn, take -1 or 2.5!\n";
    // A change to the right output, and how many of exact, normal and loose refuse it.
    let changes = [
        ("", "", 0),
        (":\n", ":  \n", 1),
        ("|\n", "|\n\n \n", 1),
        ("!\n", "!", 1),
        ("|||", "\x1b[1;31m|||\x1b[0m", 1),
        (":\n", ": ", 1),
        (":\n", ":\n> ", 1),
        (":\n", ": > ", 1),
        (":\n", ":\n>\n", 1),
        ("'", "’", 1),
        ("|\n", "|\r\n", 1),
        ("How", "how", 2),
        ("n's turn,", "ns turn", 2),
        ("!", "", 2),
        ("|||", " |||", 2),
        ("|||", "||", 3),
        ("|||", "| ||", 3),
        ("-1", "1", 3),
        ("-1", "+1", 3),
        ("2.5", "25", 3),
        ("2.5", "2 5", 3),
        ("John", "Jack", 3),
        ("How many:\n^", "^How many:\n", 3),
        ("^|||\n", "|||\n^", 3),
        ("!\n", "!\n> ", 3),
        ("!\n", "!\n^", 3),
        ("!\n", "!\n\0", 3),
    ];
    for (from, to, refusals) in changes {
        let output = right.replacen(from, to, 1);
        for (index, mode) in MODES.into_iter().enumerate() {
            let passes = passes(FILE, &output, mode);
            assert_eq!(passes, index >= refusals, "{output:?} under {mode:?}");
        }
    }
}

#[test]
fn a_tab_is_the_spaces_that_a_screen_shows_for_it() {
    for (file, output, is_same) in [
        ("1       1\n10      100", "1\t1\n10\t100\n", true),
        ("é   1\n10  100", "é\t1\n10\t100\n", true),
        ("a\tb", "a       b\n", true),
        ("        a\n        b", "\ta\n\tb\n", true),
        ("@version 2\n[..]\tb", "long name\tb\n", true),
        ("a b", "a\tb\n", false),
        ("a       b", "a\t\t\tb\n", false),
    ] {
        assert_eq!(passes(file, output, Mode::Normal), is_same, "{file:?}");
        assert!(!passes(file, output, Mode::Exact) || file.starts_with('@'));
    }
}

#[test]
fn loose_forgives_the_indent_of_text_and_not_that_of_a_drawing() {
    for (shown, printed, is_same) in [
        ("  #\n ##\n###", "#\n##\n###", false),
        ("#\n##", " #\n##", false),
        ("#\n##", " #\n ##", false),
        ("  1\n 121\n12321", "1\n121\n12321", false),
        ("A\nBB\nCCC", "  A\n BB\nCCC", false),
        ("  1\n 1 1\n1 2 1", "1\n1 1\n1 2 1", false),
        (" 8\n 9\n10\n11", "8\n9\n10\n11", true),
        ("=====\n  MENU\n=====", "=====\nMENU\n=====", true),
        ("Total\n  5.00\n 15.00", "Total\n5.00\n15.00", true),
        ("red\ngreen\nblue", "  red\n  green\n  blue", true),
        (
            "  Well done\n You win\nGood bye",
            "Well done\nYou win\nGood bye",
            true,
        ),
    ] {
        let file = format!("Rows:\n> 3\n{shown}");
        let output = format!("Rows:\n^{printed}\n");
        assert_eq!(passes(&file, &output, Mode::Loose), is_same, "{shown:?}");
    }
}

#[test]
fn a_difference_that_a_machines_settings_may_cause_is_no_fault() {
    use Verdict::{CouldNotCheck, Fail};
    for (file, output, depends, verdict) in [
        ("Total: 7,00 €", "Total: $7.00\n", true, CouldNotCheck),
        ("Total: 7,00", "Total: 7.00\n", false, Fail),
        ("Total: 7,00", "Total: 8.00\n", true, Fail),
        ("Kg:\n> 2,5\nOk", "Kg:\n^No number\n", true, CouldNotCheck),
        ("Kg:\n> 2\nOk", "Kg:\n^No number\n", true, Fail),
        ("Podaj imię", "Podaj imiê\n", false, CouldNotCheck),
        ("Podaj imię: > Aa", "Podaj imiê: ^", false, CouldNotCheck),
        (
            "Due 7,50. Pay: > 8",
            "Due 7.50. Pay: ^",
            true,
            CouldNotCheck,
        ),
        ("> wyjdź\nPa", "^Co?\n", true, CouldNotCheck),
        ("> wyjdź\nPa", "^Co?\n", false, Fail),
        ("20°C", "20\u{fffd}C\n", false, CouldNotCheck),
        ("Podaj imię", "Podaj imie\n", false, Fail),
    ] {
        let source = DependsOnSettings(depends);
        let findings = run(file, output, ENDED, Mode::Normal, &source);
        assert_eq!(findings.verdict(), verdict, "{file} against {output}");
    }
}

#[test]
fn a_sign_that_ends_the_prompts_text_is_not_taken_off() {
    assert!(passes("Move ->\n> 1", "Move -> ^", Mode::Normal));
    assert!(passes("Move ->\n> 1", "Move ->\n> ^", Mode::Normal));
    assert!(!passes("Move ->\n> 1", "Move -\n^", Mode::Normal));
}

#[test]
fn a_files_spaces_quotes_and_empty_rows_count_only_under_exact() {
    for file in [
        "it's a \n",
        "it’s a\n",
        "it's\u{a0}a\n",
        "\nit's a\n\n",
        "  it's a\n",
    ] {
        assert!(passes(file, "it's a\n", Mode::Normal), "{file:?}");
        assert!(!passes(file, "it's a\n", Mode::Exact), "{file:?}");
        assert!(passes(file, file, Mode::Normal), "{file:?}");
        assert!(passes(file, file, Mode::Exact), "{file:?}");
    }
}

#[test]
fn the_program_must_end_or_wait_as_the_last_line_says() {
    let verdict = |file, last| verdict(file, "a\n", last);
    assert_eq!(verdict("a\n>", State::Waiting), Verdict::Pass);
    assert_eq!(verdict("a\n>", ENDED), Verdict::Fail);
    assert_eq!(verdict("a", State::Waiting), Verdict::Fail);
    assert_eq!(verdict("a", State::Ended(Exit::Code(3))), Verdict::Fail);
}

#[test]
fn the_report_says_what_happened() {
    let long = "x".repeat(5000);
    let crashed = State::Ended(Exit::Signal(check_model::conversation::Signal::Memory));
    let faults = [
        fault(&"|".repeat(20), &"|".repeat(19)),
        fault(FILE, "how many\n^"),
        fault_in(FILE, "How many:\t \n^", ENDED, Mode::Exact),
        fault_in(FILE, "How many:^", ENDED, Mode::Exact),
        fault(FILE, "Hоw many:\n^"),
        fault(FILE, "^"),
        fault(FILE, "How many:\n|||\n^"),
        fault(FILE, "How many:\n^|||\n"),
        fault_in(FILE, "How many:\n^", crashed, Mode::Normal),
        fault(&format!("Example 1:\n\n{FILE}"), "How many:\n^"),
        fault(&format!("{long}a{long}"), &format!("{long}b{long}")),
    ];
    let reports = faults.map(|fault| text::plain(&text::fault(&fault)));
    insta::assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn right_output_is_not_called_wrong_while_it_arrives() {
    let named = named("Café’s\n|||\n", Mode::Normal);
    let start = named.transcript.start();
    let is_decided = |output: &[u8]| {
        Comparison::new(&named, &start, output, Mode::Normal, true).needs_no_more(output)
    };
    let output = "\x1b[1mCafé’s\x1b[0m \r\n\n|||\n".as_bytes();
    for cut in 0..=output.len() {
        assert!(!is_decided(&output[..cut]), "cut at {cut}");
    }
    assert!(is_decided(b"Tea\n"));
}

#[test]
fn an_answer_on_the_prompts_line_is_typed_where_the_program_waits_for_it() {
    let file = "Name: > Ann\nHi!\nAgain? >\nSure? > 3 > 2\nBye\n";
    let typed = |output: &str| fault(&format!("{file}more\n"), output).answers;
    for output in [
        "Name: ^Hi!\nAgain? ^Sure? ^Bye\n",
        "Name: > ^Hi!\nAgain?\n^Sure?\n> ^Bye\n",
        "Name:\n>\n^Hi!\nAgain? >^Sure? ^Bye\n",
    ] {
        assert!(passes(file, output, Mode::Normal), "{output}");
        assert!(passes(file, output, Mode::Loose), "{output}");
        assert!(!passes(file, output, Mode::Exact));
        assert_eq!(typed(output), ["Ann", "", "3 > 2"]);
    }
    // As ever, it may also be printed.
    assert!(passes(file, file, Mode::Normal) && passes(file, file, Mode::Exact));
    for (file, output) in [
        ("Result: 3 > 2\n", "Result: 3 ^"),
        ("Name: > Ann\n", "^"),
        ("Name: > Ann\n", "Name: "),
        ("Name: > Ann\n", "Name:\nHi\n^"),
        ("@println \"Name: > Ann\"\n> 1", "Name: ^^"),
    ] {
        assert!(!passes(file, output, Mode::Normal), "{file} {output}");
    }
    let waiting = verdict("Name: >", "Name: > ", State::Waiting);
    assert_eq!(waiting, Verdict::Pass);
}

#[test]
fn a_program_never_decides_which_lines_are_answers() {
    for (file, output) in [
        ("Name:\nAnn\nHi\n", "^^^"),
        ("Name: Ann\nHi\n", "Name: ^Hi\n"),
        ("Name:\nAnn\nHi\n", "Name:\n^Hi\n"),
    ] {
        let findings = run(file, output, ENDED, Mode::Normal, &());
        assert_eq!(findings.verdict(), Verdict::CouldNotCheck);
        assert!(findings.message().unwrap().contains("record --like t "));
    }
    assert_eq!(verdict("Name: Ann\n", "Age: ^", ENDED), Verdict::Fail);
}

#[test]
fn a_cause_that_lies_in_the_transcript_is_named() {
    let names = |file, output, cause: &str| {
        let hint = fault(file, output).hint.unwrap_or_default();
        assert!(hint.contains(cause), "{file}: {hint}");
    };
    let second = "a second example starts at line 4";
    names("N:\n> 1\nOk\nExample 2\nN:\n> 2\n", "N:\n^Ok\n", second);
    names("N: > 1\nOk\n\nN: > 2\n", "N: ^Ok\n", second);
    for (file, output, comment) in [
        (
            "N:\n> 1\n# right\nOk\n",
            "N:\n^Ok\n",
            "\"# right\" at line 3",
        ),
        ("N:\n> 1\nOk  <- see\n", "N:\n^Ok\n", "\"<- see\" at line 3"),
        ("N:\n> 1 // one\nOk\n", "N:\n^No\n", "\"// one\" at line 2"),
    ] {
        names(file, output, &format!("{comment} is a comment"));
    }
    names("N:\n> 1\n...\nOk\n", "N:\n^a\nOk\n", "write @skip");
    let unmarked = "\"2\" is an answer that is not marked";
    names("N:\n> 1\nM: 2\n", "N:\n^M: ^", unmarked);
    names("N:\n> 1\nN:\n", "N:\n^N:\n^", "a line that holds only >");
    assert_eq!(fault("N:\n> 1\nOk\nBye\n", "N:\n^Ok\n").hint, None);
}

#[test]
fn version_2_has_wildcards_and_version_1_has_none() {
    for (file, right, wrong) in [
        (
            "Rolled [..] of [..].\n",
            "Rolled 12 of 1 of 2.\n",
            "Rolled 12 of\n2.\n",
        ),
        ("Rolled [..]\n", "Rolled \n", "Rolled1\n"),
        ("@print \"[..]\"\n and [..]\n", "[..] and b\n", "a and b\n"),
        ("a\n@skip\nb\nc\n", "a\nb\nx\nb\nc\n", "a\nb\nc\nb\n"),
        ("a\n@skip\n> 1\nb\n", "a\n^b\n", "a\n^^b\n"),
        ("@skip\n", "a\nb\n", "a\n^b\n"),
    ] {
        let version_2 = format!("@version 2\n{file}");
        for mode in MODES {
            assert!(passes(&version_2, right, mode), "{file} {mode:?}");
            assert!(!passes(&version_2, wrong, mode), "{file} {mode:?}");
            assert!(!passes(file, right, mode), "{file} {mode:?}");
        }
    }
    let plain = "[..]\n@skip\n@eof\n";
    assert!(passes(plain, plain, Mode::Exact));
    let file = "@version 2\n@skip\nName: > Ann\n@skip\nAge [..]? > 3\n";
    assert!(passes(file, "a\nName: ^b\nAge now? ^", Mode::Normal));
}

#[test]
fn after_a_skip_the_report_shows_how_far_the_output_fitted() {
    let file = "@version 2\n@skip\na\nb\n";
    let near = fault(file, "x\na\nc\ny\n");
    assert_eq!([near.expected.unwrap(), near.actual.unwrap()], ["b", "c"]);
    let missing = fault(file, "x\ny\n");
    assert_eq!(missing.expected.unwrap(), "a");
    assert_eq!(missing.actual, None);
}

/// Tries every way to match, in any time.
fn matches_slowly(rows: &[&str], lines: &[&str]) -> bool {
    fn fits(row: &str, line: &str) -> bool {
        match row.split_once("[..]") {
            None => row == line,
            Some((start, rest)) => line
                .strip_prefix(start)
                .is_some_and(|line| (0..=line.len()).any(|at| fits(rest, &line[at..]))),
        }
    }
    match (rows, lines) {
        ([], _) => lines.is_empty(),
        (["@skip", rest @ ..], _) => {
            matches_slowly(rest, lines)
                || (lines.first().is_some_and(|it| *it != "^") && matches_slowly(rows, &lines[1..]))
        }
        (["> 1", rest @ ..], ["^", after @ ..]) => matches_slowly(rest, after),
        ([row, rest @ ..], [line, after @ ..]) => {
            *line != "^" && fits(row, line) && matches_slowly(rest, after)
        }
        (_, []) => false,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, ..seeded() })]

    #[test]
    fn version_2_matches_as_a_search_of_every_way_does(
        rows in vec(select(vec!["a", "ab", "@skip", "@skip", "> 1", "[..]", "a[..]", "[..]b", "a[..]a[..]b"]), 1..6),
        lines in vec(select(vec!["a", "a", "b", "ab", "aab", "abab", "^"]), 0..7),
    ) {
        let file = format!("@version 2\n{}\n", rows.join("\n"));
        let output: String = lines.iter().map(|line| if *line == "^" { "^".into() } else { format!("{line}\n") }).collect();
for mode in MODES {
            prop_assert_eq!(passes(&file, &output, mode), matches_slowly(&rows, &lines));
        }
    }
}

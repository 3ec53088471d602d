use proptest::prelude::*;

use super::*;
use crate::conversation::scripted::{awkward_bytes, seeded};
use crate::conversation::{MAX_ANSWER, untypable};

fn steps(bytes: &[u8], exact: bool) -> Vec<(Vec<u8>, Then)> {
    let transcript = read(bytes, exact).unwrap();
    transcript
        .steps
        .iter()
        .map(|step| (step.output(), step.then.clone()))
        .collect()
}

fn typed(text: &str) -> Then {
    Then::Type(text.into())
}

/// Users keep files in this form: it must be read like this in every release.
#[test]
fn version_1_is_read_whole() {
    let file = r#"@version 1
How many?
> 5
>
@print "Name: "
@type " Ann\t"
@println "> \"a\\b\" \e\xff\u{e9}\r\n"
@other is printed
> > x
>
"#;
    let expected = [
        (b"How many?\n".to_vec(), typed("5")),
        (Vec::new(), typed("")),
        (b"Name: ".to_vec(), typed(" Ann\t")),
        (
            b"> \"a\\b\" \x1b\xff\xc3\xa9\r\n\n@other is printed\n".to_vec(),
            typed("> x"),
        ),
        (Vec::new(), Then::Wait),
    ];
    assert_eq!(steps(file.as_bytes(), true), expected);
    assert_eq!(steps(file.as_bytes(), false), expected);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "Café?\n> it's\n>\n  ok\n>\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 12] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        b"Caf\xe9?\n>\xa0it\x92s\n>\n  ok\n>\n".into(),
        clean.replace("> ", ">").into(),
        clean.replace("s\n>\n", "s  \n> \n").into(),
        clean
            .lines()
            .map(|line| format!("\t\u{a0}{line}\n"))
            .collect::<String>()
            .into(),
        clean.trim_end().into(),
        format!("{clean}\n \n").into(),
    ];
    for bytes in saved {
        assert_eq!(
            steps(&bytes, false),
            steps(clean.as_bytes(), false),
            "{bytes:?}"
        );
    }
}

#[test]
fn under_exact_an_answers_spaces_and_quotes_count() {
    assert_eq!(steps(">  it’s ".as_bytes(), true)[0].1, typed(" it’s "));
}

#[test]
fn what_is_unclear_is_refused_by_line() {
    let long = format!("a\n> {}", "x".repeat(MAX_ANSWER + 1));
    let cases: [(&[u8], usize, &str); 13] = [
        (b"", 1, "empty"),
        (b" \n\n", 1, "empty"),
        (b"@version 1\n\n", 1, "empty"),
        (b"Example:\n  How many?\n  > 5", 3, "title"),
        (b"a\n>> 5", 2, "typed or printed"),
        (b"a\n\xc3\xa9\n\xe9", 3, "mixes encodings"),
        (b"a\nbbbbbbbb\0", 2, "not a text file"),
        (b"@print hello", 1, "double quotes"),
        (br#"@print "C:\dir""#, 1, "unknown escape"),
        (br#"@type "a\nb""#, 1, "newline"),
        (b"@version 2", 1, "newer"),
        (long.as_bytes(), 2, "a terminal takes at most"),
        (&vec![b'a'; MAX_SIZE + 1], 1, "16 MiB"),
    ];
    for (bytes, line, reason) in cases {
        let refusal = read(bytes, false).unwrap_err();
        assert!(
            refusal.line == line && refusal.reason.contains(reason),
            "{reason}: {refusal}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..seeded() })]

    #[test]
    fn any_bytes_are_read_or_refused(bytes in awkward_bytes(), exact: bool) {
        match read(&bytes, exact) {
            Ok(transcript) => prop_assert!(!matches!(transcript.steps.last().unwrap().then, Then::Type(_))),
            Err(refusal) => prop_assert!((1..=bytes.len() + 1).contains(&refusal.line)),
        }
    }

    #[test]
    fn what_is_written_is_read_back(
        exchanges in proptest::collection::vec((awkward_bytes(), awkward_bytes()), 0..3),
        last in awkward_bytes(),
        waits: bool,
    ) {
        let typable = exchanges.into_iter().filter(|(_, answer)| untypable(answer).is_none());
        let mut recorded: Vec<_> = typable.map(|(output, answer)| (output, Then::Type(answer))).collect();
        recorded.push((last, if waits { Then::Wait } else { Then::End }));
        let text = write(&recorded);
        prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert_eq!(&steps(text.as_bytes(), true), &recorded);
        prop_assert_eq!(&steps(text.as_bytes(), false), &recorded);
        prop_assert_eq!(read(text.as_bytes(), true).unwrap().doubtful_indent, "");
    }
}

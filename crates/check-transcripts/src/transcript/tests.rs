use check_model::conversation::scripted::{awkward_bytes, seeded};
use check_model::conversation::{MAX_ANSWER, untypable};
use proptest::prelude::*;

use super::*;

/// What is printed between two reads, and what comes then.
fn steps(bytes: &[u8], exact: bool) -> Vec<(Vec<u8>, Then)> {
    let transcript = read(bytes, exact).unwrap();
    let (mut cursor, mut steps, mut output) = (transcript.start(), Vec::new(), Vec::new());
    while !matches!(steps.last(), Some((_, Then::End | Then::Wait))) {
        match cursor.read().0 {
            Item::Printed(printed) => output.extend(printed.parts().join(&b'*')),
            Item::Skip => output.extend(b"**\n"),
            Item::Then(then) => steps.push((std::mem::take(&mut output), then)),
        }
    }
    steps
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

/// And so must these, whatever later versions make of their words.
#[test]
fn a_set_of_version_1_files_is_pinned() {
    let check =
        |file: &str, expected: &[_]| assert_eq!(steps(file.as_bytes(), false), expected, "{file}");
    let prints = |file, text: &str| check(file, &[(text.into(), Then::End)]);
    for file in [
        "[..]\n@skip\n@eof\n  @skip 2\n",
        "# Title\n```\n$ run\n```\n",
    ] {
        prints(file, file);
    }
    prints("@version 1\n  a [..]\n\n", "  a [..]\n\n");
    prints("Name: > Ann\n3 > 2", "Name: > Ann\n3 > 2\n");
    let in_pieces = "@print \"a\\nb\"\n@version 1\n@print \"\"\nc\n@print \"d\"";
    prints(in_pieces, "a\nbc\nd");
    prints("@println \"@version 2\"\n@skip", "@version 2\n@skip\n");
    prints("@print \"\"", "");
    let indented = [(b"a\n".into(), typed("[..]")), (Vec::new(), Then::Wait)];
    check("\ta\n\t>[..]\n\t>\n\n", &indented);
    let empty_answers = [typed(""), typed(""), Then::End].map(|then| (Vec::new(), then));
    check(">\n@type \"\"", &empty_answers);
}

#[test]
fn version_2_is_read_whole() {
    let file = "@version 2\n@print \"[..]\"\na [..]\n@skip\n> [..]\n@eof\n@println \"@skip\"\n";
    let expected = [
        (b"[..]a *\n**\n".to_vec(), typed("[..]")),
        (Vec::new(), Then::EndInput),
        (b"@skip\n".to_vec(), Then::End),
    ];
    assert_eq!(steps(file.as_bytes(), false), expected);
}

#[test]
fn a_handouts_examples_are_told_from_its_code_and_commands() {
    for (label, text, examples) in [
        (
            "",
            "Name: > Ann\n$ 5.00\ncd is a word\n",
            &["Name: > Ann\n$ 5.00\ncd is a word\n"][..],
        ),
        ("text", "$ python3 game.py\nHi\n$\n", &["Hi\n"]),
        ("", "> java Main\nHi\n> java Main\n", &["Hi\n> java Main\n"]),
        (
            "bash",
            "me@lab:~$ gcc a.c\nme@lab:~$ ./a.out\nHi\n% ./a.out\nHo\n",
            &["Hi\n", "Ho\n"],
        ),
        ("transcript", "$ ls\n", &["$ ls\n"]),
        ("highlight", "$ python meal.py\nHi\n", &["Hi\n"]),
        ("python", "Hi\n", &[]),
        ("sh", "python3 game.py\nls\n", &[]),
        ("", "javac Main.java\njava Main\n", &[]),
        ("console", "$ ./caesar 13\nHi\n$ cat a.txt\nHo\n", &[]),
        ("", "def play(pile):\n    pass\n", &[]),
        ("", "\n", &[]),
    ] {
        let blocks = handout::blocks(&format!("```{label}\n{text}```\n"));
        assert!(!blocks.is_empty());
        let found: Vec<String> = blocks.into_iter().flat_map(|block| block.example).collect();
        assert_eq!(found, examples, "{text}");
    }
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
        String::from_iter(clean.lines().map(|line| format!("\t\u{a0}{line}\n"))).into(),
        clean.trim_end().into(),
        format!("{clean}\n \n").into(),
    ];
    let expected = steps(clean.as_bytes(), false);
    for bytes in saved {
        assert_eq!(steps(&bytes, false), expected, "{bytes:?}");
    }
}

#[test]
fn under_exact_an_answers_spaces_and_quotes_count() {
    assert_eq!(steps(">  it’s ".as_bytes(), true)[0].1, typed(" it’s "));
}

#[test]
fn what_is_unclear_is_refused_by_line() {
    let long = format!("a\n> {}", "x".repeat(MAX_ANSWER + 1));
    let skips = format!("@version 2\n@skip\n{}", "a\n".repeat(201));
    let cases: [(&[u8], usize, &str); 25] = [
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
        (b"@version 4", 1, "newer"),
        (b">>> f(1)", 1, "put @version 3 above"),
        (b"@version 3\n>>> f(1 + 1)", 2, "from `+ 1)` on"),
        (b"@version 3\nHello\n>>> f()", 3, "before its first call"),
        (b"@version 3\n>>> f()\n@return 1", 3, "write @returns"),
        (b"@version 3\n@returns 1", 2, "follow a call"),
        (b"@version 3\n>>> f()\n@raises\nOops", 4, "has ended"),
        (b"@version 3\n>>> a = []\n>>> a.clear()", 3, "plain value"),
        (b"@version 3\n>>> 1\n@returns 1", 3, "calls nothing"),
        (b"@version 1\n@version 2\na", 1, "two versions"),
        (b"@version 2\n@eof\n> 1", 3, "after @eof"),
        (b"@version 2\n@skip 3", 2, "stands alone"),
        (skips.as_bytes(), 203, "another @skip"),
        (long.as_bytes(), 2, "a terminal takes at most"),
        (&vec![b'a'; MAX_SIZE + 1], 1, "16 MiB"),
    ];
    for (bytes, line, reason) in cases {
        let refusal = read(bytes, false).unwrap_err();
        assert_eq!(refusal.line, line, "{refusal}");
        assert!(refusal.reason.contains(reason), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..seeded() })]

    #[test]
    fn any_bytes_are_read_or_refused(bytes in awkward_bytes(), exact: bool) {
        match read(&bytes, exact) {
            Ok(_) => prop_assert!(steps(&bytes, exact).len() <= bytes.len() + 1),
            Err(refusal) => prop_assert!((1..=bytes.len() + 1).contains(&refusal.line)),
        }
    }

    #[test]
    fn each_example_is_found_under_its_heading_and_at_its_line(
        sections in proptest::collection::vec((
            proptest::sample::select(vec!["", "> A quote\n\n", "    indented\n\n", "```c\n# no\n```\n", "Say `a`.\n"]),
            proptest::sample::select(vec![("", "```"), ("", "~~~~"), ("  ", "```")]),
            "(Hi|> 1|# a|\n){0,3}Ok",
        ), 1..4),
    ) {
        let mut markdown = String::new();
        for (index, (prose, (indent, fence), text)) in sections.iter().enumerate() {
            let block = format!("{fence}text\n{text}\n{fence}").replace('\n', &format!("\n{indent}"));
            let item = if indent.is_empty() { "" } else { "- " };
            markdown += &format!("## Run `{index}`\n\n{prose}\n{item}{block}\n\n");
        }
        let mut blocks = handout::blocks(&markdown);
        blocks.retain(|block| block.example.is_ok());
        prop_assert_eq!(blocks.len(), sections.len());
        for (index, (block, (.., text))) in blocks.into_iter().zip(&sections).enumerate() {
            prop_assert_eq!(block.heading, format!("Run {index}"));
            prop_assert_eq!(block.example, Ok(format!("{text}\n")));
            prop_assert!(markdown.lines().nth(block.line - 2).unwrap().ends_with("text"));
        }
    }

    #[test]
    fn what_is_written_is_read_back(
        exchanges in proptest::collection::vec((awkward_bytes(), awkward_bytes()), 0..3),
        last in awkward_bytes(),
        waits: bool,
        before_the_end in proptest::option::of(awkward_bytes()),
    ) {
        let typable = exchanges.into_iter().filter(|(_, answer)| untypable(answer).is_none());
        let mut recorded: Vec<_> = typable.map(|(output, answer)| (output, Then::Type(answer))).collect();
        let waits = waits && before_the_end.is_none();
        recorded.extend(before_the_end.map(|output| (output, Then::EndInput)));
        recorded.push((last, if waits { Then::Wait } else { Then::End }));
        let text = write(&recorded);
        let ends_input = recorded.iter().any(|(_, then)| *then == Then::EndInput);
        prop_assert_eq!(text.starts_with("@version 2"), ends_input);
        let blocks = handout::blocks(&as_example("A *b* #2", &text));
        prop_assert_eq!((blocks.len(), &*blocks[0].heading, &blocks[0].example), (1, "A *b* #2", &Ok(text.clone())));
        prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert_eq!(&steps(text.as_bytes(), true), &recorded);
        prop_assert_eq!(&steps(text.as_bytes(), false), &recorded);
        prop_assert_eq!(read(text.as_bytes(), true).unwrap().doubtful_indent, "");
    }
}

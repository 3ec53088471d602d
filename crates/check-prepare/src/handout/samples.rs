//! What the blocks of a handout may show.

use check_transcripts::transcript::is_code;
use lazy_regex::{regex, regex_captures};

use super::blocks::{Block, Excerpt};
use super::calls::{self, ShownCall};
use super::shell::{self, Command, Input};

/// Something that may be an example.
#[derive(Clone)]
pub struct Sample {
    pub line: usize,
    /// The program that its command starts, if it has one, and the arguments.
    pub program: Option<String>,
    pub arguments: Vec<String>,
    pub shown: Shown,
}

#[derive(Clone)]
pub enum Shown {
    /// All that a screen shows, printed or typed.
    Screen(Excerpt),
    /// The same, somewhere among other text.
    Prose(Excerpt),
    InputAndOutput(Input, Excerpt),
    /// It has lines such as "Input:". Either they set `pairs` apart, or the program itself prints them.
    Labelled {
        pairs: Vec<Sample>,
        screens: Vec<Sample>,
    },
    Calls(Vec<ShownCall>),
    /// It is in our own format already.
    Transcript(String),
    /// It is none, for this reason.
    Nothing(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

impl Sample {
    pub(super) fn at(line: usize, shown: Shown) -> Self {
        Self {
            line,
            program: None,
            arguments: Vec::new(),
            shown,
        }
    }
}

/// What a caption says that its block is. Of "If the input is 5, the output is", the last word counts.
fn side(caption: &str) -> Option<Side> {
    let words = regex!(
        r"(?i)\b(?:(inputs?|stdin|entradas?|entrée|eingabe|invoer|ввод|входные)|outputs?|stdout|results?|returns|saídas?|salidas?|sortie|ausgabe|uitvoer|вывод|выходные)\b|(입력|输入|入力)|출력|输出|出力"
    );
    let found = words.captures_iter(caption.lines().last()?).last()?;
    Some(if found.get(1).or(found.get(2)).is_some() {
        Side::Input
    } else {
        Side::Output
    })
}

/// Less surely than [`side`], its caption says that it is an output.
pub fn is_said_to_be_printed(block: &Block) -> bool {
    let verb = regex!(r"(?i)\b(?:print|display|produce|give|show|output)s?\b[^`\n]*$");
    block.label != "note" && verb.is_match(&block.caption)
}

/// A block below "Running `./lab a b` prints:", as if that command were its first line.
fn with_command_of_caption(block: &Block) -> Option<Excerpt> {
    let Excerpt { line, text } = &block.excerpt;
    let (_, typed) = regex_captures!(r"`([^`\n]+)`[^`\n]*$", &block.caption)?;
    let has_arguments = !command(typed, *line)??.arguments.is_empty();
    let has_its_own = text.lines().any(|it| shell::command(it).is_some());
    (has_arguments && !has_its_own && is_said_to_be_printed(block)).then(|| Excerpt {
        line: (line - 1).max(1),
        text: format!("{typed}\n{text}"),
    })
}

/// The text of the tables that state a rule, and show no input or output.
pub fn rules_in_tables(blocks: &[Block]) -> String {
    let cells = blocks
        .iter()
        .filter(|it| it.is_cell && side(&it.caption).is_none());
    cells.flat_map(|it| [&it.excerpt.text, "\n"]).collect()
}

pub fn in_blocks(blocks: &[Block]) -> Vec<Sample> {
    let (mut samples, mut rest) = (Vec::new(), blocks);
    while let [block, later @ ..] = rest {
        rest = later;
        let Excerpt { line, text } = &block.excerpt;
        let is_output = |it: &&Block| side(&it.caption) == Some(Side::Output) && it.label != "note";
        let is_in_row = |it: &&Block| {
            it.is_cell && it.excerpt.line == *line && side(&block.caption) != Some(Side::Input)
        };
        let output = later.first().filter(|it| is_output(it) || is_in_row(it));
        let output = output.filter(|it| calls::as_code(&it.excerpt, None).is_none());
        let printed = later
            .first()
            .filter(|it| is_said_to_be_printed(it) && it.may_be_from_a_run());
        let code = output
            .or(printed)
            .and_then(|it| calls::as_code(&block.excerpt, Some(&it.excerpt)));
        let inline_input = regex_captures!(
            r"(?is)\binput\b[^`]{0,20}`([^`]+)`.*\boutput\b",
            &block.caption
        );
        let shown = match (output, code) {
            _ if block.label == "note" => Shown::Nothing("it is marked as a note"),
            _ if block.label == "transcript" || regex!(r"(?m)^\s*@version \d").is_match(text) => {
                Shown::Transcript(text.clone())
            }
            (_, Some(calls)) => {
                rest = &later[1..];
                Shown::Calls(calls)
            }
            (Some(output), None) if side(&block.caption) == Some(Side::Input) => {
                rest = &later[1..];
                Shown::InputAndOutput(Input::Text(text.clone()), output.excerpt.clone())
            }
            // Most tables hold no example.
            _ if block.is_cell => continue,
            _ => {
                let Some((_, input)) = inline_input else {
                    let with_command = with_command_of_caption(block);
                    samples.extend(in_one_block(
                        with_command.as_ref().unwrap_or(&block.excerpt),
                    ));
                    continue;
                };
                Shown::InputAndOutput(Input::Text(input.into()), block.excerpt.clone())
            }
        };
        samples.push(Sample::at(*line, shown));
    }
    samples
}

fn in_one_block(block: &Excerpt) -> Vec<Sample> {
    let at_a_prompt = calls::at_a_prompt(block);
    if !at_a_prompt.is_empty() {
        return vec![Sample::at(block.line, Shown::Calls(at_a_prompt))];
    }
    if let Some(calls) = calls::as_code(block, None) {
        return vec![Sample::at(block.line, Shown::Calls(calls))];
    } else if is_code(&block.text) && !calls_in(block).is_empty() {
        return calls_in(block);
    }
    let (mut samples, pairs) = (
        after_commands(block, Shown::Screen),
        labelled_pairs(block, false),
    );
    if !pairs.is_empty() {
        return vec![Sample::at(
            block.line,
            Shown::Labelled {
                pairs,
                screens: samples,
            },
        )];
    }
    if samples.is_empty() {
        samples.push(Sample::at(block.line, Shown::Nothing("it shows no run")));
    } else if samples[0].program.is_none() && is_code(&block.text.replace(">>> ", "")) {
        samples[0].shown = Shown::Nothing("it looks like source code");
    }
    samples
}

pub fn in_prose(prose: &Excerpt) -> Vec<Sample> {
    // Markdown needs these to keep the lines of a run apart.
    let text = regex!(r"(?mi)(?:\\|<br ?/?>) *$").replace_all(&prose.text, "");
    let unquoted =
        |quote: &regex::Captures| regex!(r"(?m)^> ?").replace_all(&quote[0], "").into_owned();
    let text = regex!(r"(?m)(?:^>(?: .*)?$\n?){2,}")
        .replace_all(&text, unquoted)
        .into();
    let prose = &Excerpt { text, ..*prose };
    [
        labelled_pairs(prose, true),
        after_commands(prose, Shown::Prose),
    ]
    .concat()
}

/// One for each call that has its result on the same line.
pub fn calls_in(excerpt: &Excerpt) -> Vec<Sample> {
    let calls = calls::with_arrows(excerpt).into_iter();
    calls
        .map(|it| Sample::at(it.line, Shown::Calls(vec![it])))
        .collect()
}

/// A paragraph may also be what an interpreter shows.
pub fn calls_in_prose(prose: &Excerpt) -> Vec<Sample> {
    let lines = Vec::from_iter(prose.text.lines().zip(prose.line..));
    let in_paragraph = |lines: &[(&str, usize)]| {
        let paragraph = Excerpt {
            line: lines[0].1,
            text: lines.iter().flat_map(|it| [it.0, "\n"]).collect(),
        };
        let calls = calls::at_a_prompt(&paragraph);
        match calls
            .iter()
            .any(|it| it.call.is_ok() && !it.result.text.is_empty())
        {
            true => vec![Sample::at(paragraph.line, Shown::Calls(calls))],
            false => calls_in(&paragraph),
        }
    };
    let paragraphs = lines
        .split(|it| it.0.trim().is_empty())
        .filter(|it| !it.is_empty());
    paragraphs.flat_map(in_paragraph).collect()
}

/// Text below a line such as "Sample input:", with its output below the next such line. In prose, each
/// is one paragraph, and may be quoted.
fn labelled_pairs(excerpt: &Excerpt, is_prose: bool) -> Vec<Sample> {
    let (mut sections, mut is_open): (Vec<(Side, Excerpt)>, _) = (Vec::new(), false);
    for (text, line) in excerpt.unindented().text.lines().zip(excerpt.line..) {
        let text = if is_prose {
            text.trim_start_matches("> ").trim_matches('`')
        } else {
            text
        };
        let label = regex_captures!(
            r"(?i)^[#*\s]*((?:(?:sample|example|expected|test) )?\pL+)[ #\d*]*(?::[*\s]*(.*))?$",
            text
        );
        if let Some((side, rest)) =
            label.and_then(|(_, name, rest)| Some((side(name)?, rest.trim_matches('`'))))
        {
            sections.push((
                side,
                Excerpt {
                    line,
                    text: format!("{rest}\n"),
                },
            ));
            is_open = true;
        } else if let Some((_, last)) = sections.last_mut() {
            is_open &= !regex!(r"(?i)^[#*\s]*(?:example|sample|test|case|explanation|note)\b")
                .is_match(text);
            is_open &= !(is_prose && text.trim().is_empty() && !last.text.trim().is_empty());
            last.text
                .extend([text, "\n"].into_iter().filter(|_| is_open));
        }
    }
    let pair = |two: &[(Side, Excerpt)]| match two {
        [(Side::Input, input), (Side::Output, output)] => {
            let typed = Input::Text(input.text.trim_matches('\n').into());
            Some(Sample::at(
                input.line,
                Shown::InputAndOutput(typed, output.clone()),
            ))
        }
        _ => None,
    };
    sections.windows(2).filter_map(pair).collect()
}

/// The text before any command, and the text after each that starts a program.
fn after_commands(excerpt: &Excerpt, shown: fn(Excerpt) -> Shown) -> Vec<Sample> {
    let mut runs = vec![(
        Some(Sample::at(excerpt.line, Shown::Screen(Excerpt::default()))),
        Excerpt {
            line: excerpt.line,
            text: String::new(),
        },
    )];
    for (text, line) in excerpt.text.lines().zip(excerpt.line..) {
        match (command(text, line), runs.last_mut()) {
            (None, Some((_, last))) => last.text.extend([text, "\n"]),
            (sample, _) => runs.push((
                sample.flatten(),
                Excerpt {
                    line: line + 1,
                    text: String::new(),
                },
            )),
        }
    }
    let complete = |(sample, below): (Option<Sample>, Excerpt)| {
        let mut sample =
            sample.filter(|it| !it.arguments.is_empty() || !below.text.trim().is_empty())?;
        sample.shown = match sample.shown {
            Shown::Screen(_) => shown(below),
            Shown::InputAndOutput(input, _) => Shown::InputAndOutput(input, below),
            other => other,
        };
        Some(sample)
    };
    runs.into_iter().filter_map(complete).collect()
}

/// If the line is a shell's, the run that it starts, as yet without its text.
fn command(text: &str, line: usize) -> Option<Option<Sample>> {
    let Some(Command::Run {
        program,
        arguments,
        input,
    }) = shell::command(text)
    else {
        return shell::command(text).map(|_| None);
    };
    let shown = match (&arguments, input) {
        (None, _) => Shown::Nothing("its command does more than start the program"),
        (_, Some(input)) => Shown::InputAndOutput(input, Excerpt::default()),
        (_, None) => Shown::Screen(Excerpt::default()),
    };
    Some(Some(Sample {
        line,
        program: Some(program),
        arguments: arguments.unwrap_or_default(),
        shown,
    }))
}

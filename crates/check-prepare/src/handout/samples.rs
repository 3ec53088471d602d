//! What the blocks of a handout may show.

use check_transcripts::transcript::is_code;
use lazy_regex::{regex, regex_captures};

use super::blocks::{Block, Excerpt};
use super::calls::{self, ShownCall};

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
    InputAndOutput(String, Excerpt),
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
    fn at(line: usize, shown: Shown) -> Self {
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
    let found = words.captures_iter(caption).last()?;
    Some(if found.get(1).or(found.get(2)).is_some() {
        Side::Input
    } else {
        Side::Output
    })
}

pub fn in_blocks(blocks: &[Block]) -> Vec<Sample> {
    let (mut samples, mut rest) = (Vec::new(), blocks);
    while let [block, later @ ..] = rest {
        rest = later;
        let Excerpt { line, text } = &block.excerpt;
        let output = later
            .first()
            .filter(|it| side(&it.caption) == Some(Side::Output) && it.label != "note");
        let only_call = calls::call(text)
            .ok()
            .filter(|it| it.request.called().is_some());
        let inline_input = regex_captures!(
            r"(?i)\binput\b[^`]{0,20}`([^`]+)`.*\boutput\b",
            &block.caption
        );
        let shown = match (output, only_call) {
            _ if block.label == "note" => Shown::Nothing("it is marked as a note"),
            _ if block.label == "transcript" || regex!(r"(?m)^\s*@version \d").is_match(text) => {
                Shown::Transcript(text.clone())
            }
            (Some(output), Some(call)) => {
                rest = &later[1..];
                Shown::Calls(vec![ShownCall {
                    line: *line,
                    call: Ok(call),
                    result: output.excerpt.clone(),
                }])
            }
            (Some(output), None) if side(&block.caption) == Some(Side::Input) => {
                rest = &later[1..];
                Shown::InputAndOutput(text.clone(), output.excerpt.clone())
            }
            // Most tables hold no example.
            _ if block.is_cell => continue,
            _ if let Some((_, input)) = inline_input => {
                Shown::InputAndOutput(input.into(), block.excerpt.clone())
            }
            _ => {
                samples.extend(in_one_block(&block.excerpt));
                continue;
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
    let found = [calls_in(block), labelled_pairs(block)].concat();
    if !found.is_empty() {
        return found;
    }
    let mut samples = after_commands(block, Shown::Screen);
    if samples.is_empty() {
        samples.push(Sample::at(block.line, Shown::Nothing("it shows no run")));
    } else if samples[0].program.is_none() && is_code(&block.text.replace(">>> ", "")) {
        samples[0].shown = Shown::Nothing("it looks like source code");
    }
    samples
}

pub fn in_prose(prose: &Excerpt) -> Vec<Sample> {
    [labelled_pairs(prose), after_commands(prose, Shown::Prose)].concat()
}

/// One for each line that has a call and its result.
pub fn calls_in(excerpt: &Excerpt) -> Vec<Sample> {
    let lines = excerpt.text.lines().zip(excerpt.line..);
    let calls = lines.filter_map(|(text, line)| calls::with_an_arrow(text, line));
    calls
        .map(|it| Sample::at(it.line, Shown::Calls(vec![it])))
        .collect()
}

/// Text below a line such as "Sample input:", with its output below the next such line.
fn labelled_pairs(excerpt: &Excerpt) -> Vec<Sample> {
    let mut sections: Vec<(Side, Excerpt)> = Vec::new();
    let mut is_open = false;
    for (text, line) in excerpt.unindented().text.lines().zip(excerpt.line..) {
        let label = regex_captures!(
            r"(?i)^[#*\s]*((?:(?:sample|example|expected|test) )?\pL+)[ #\d*]*(?::[*\s]*(.*))?$",
            text
        );
        match (
            label.and_then(|(_, name, rest)| Some((side(name)?, rest))),
            sections.last_mut(),
        ) {
            (Some((side, "")), _) => sections.push((
                side,
                Excerpt {
                    line: line + 1,
                    text: String::new(),
                },
            )),
            (Some((side, rest)), _) => sections.push((
                side,
                Excerpt {
                    line,
                    text: format!("{rest}\n"),
                },
            )),
            (None, Some((_, last))) => {
                let is_next =
                    regex!(r"(?i)^[#*\s]*(?:example|sample|test|case|explanation|note)\b")
                        .is_match(text);
                is_open &= !is_next;
                last.text
                    .extend([text, "\n"].into_iter().filter(|_| is_open));
                continue;
            }
            (None, None) => continue,
        }
        is_open = true;
    }
    let pair = |two: &[(Side, Excerpt)]| match two {
        [(Side::Input, input), (Side::Output, output)] => {
            let typed = input.text.trim_matches('\n').into();
            // A program may itself print "Input:" and "Output:", so the block is also tried as it stands.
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
        Some(Sample::at(excerpt.line, Shown::Nothing(""))),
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
            Shown::Nothing("") => shown(below),
            Shown::InputAndOutput(input, _) => Shown::InputAndOutput(input, below),
            other => other,
        };
        Some(sample)
    };
    runs.into_iter().filter_map(complete).collect()
}

/// If the line is a shell's, the run that it starts, as yet without its text.
fn command(text: &str, line: usize) -> Option<Option<Sample>> {
    let prompt = regex!(r"^\s*(?:(?:\(\w+\) )?(?:\[[^\]]*\]|\S*[@:~/]\S*(?: \S+)? ?|\w+)?[$%](?: +|$)|(?:PS )?(?:[A-Z]:\\|~)[^>]*> *|\$)").find(text);
    let rest = text[prompt.map_or(0, |it| it.end())..].trim();
    let rest = regex!(r"\s+(?://|#)\s.*").replace(rest.trim_start_matches(['>', ' ']), "");
    let rest = rest.rsplit("&& ").next()?;
    let (typed, rest) = regex_captures!(r"^echo (.*?) *\| *(.*)", rest)
        .map_or((None, rest), |it| (Some(it.1), it.2));
    let run = regex_captures!(
        r"^(?:(?:python[\d.]*|py|node) (?:-\S+ )*(\S+\.\w+)|java (?:-cp \S+ |-\S+ )*([\w.]*[A-Z][\w.]*)|\.[/\\](\S+)|(\S+\.exe)|cargo (run)(?: -\S+)*)(?: +(.*))?$",
        rest
    );
    let is_prompted = prompt.is_some_and(|it| {
        it.as_str().ends_with(' ')
            && regex!(r"^[a-z][\w.+-]+(?: |$)").is_match(rest)
            && !it.as_str().starts_with(|c: char| c.is_ascii_digit())
    });
    let is_tool = regex!(r"^(?:javac|gcc|g\+\+|cc|clang(?:\+\+)?|rustc) .*[.-]|^make(?: \w+)?$")
        .is_match(rest);
    let (program, arguments) = match run {
        Some((_, a, b, c, d, e, arguments)) => ([a, b, c, d, e].concat(), arguments),
        None if is_tool
            || (prompt.is_some()
                && rest.is_empty()
                && text.trim().ends_with('$')
                && text.trim() != "$$") =>
        {
            return Some(None);
        }
        None if is_prompted
            && regex!(r"^(?:cat|cd|ls|echo|git|mkdir|pip3?|npm|chmod|type|more|head|diff)\b")
                .is_match(rest) =>
        {
            return Some(None);
        }
        None if is_prompted => rest
            .split_once(' ')
            .map_or((rest.into(), ""), |it| (it.0.into(), it.1)),
        None => return None,
    };
    let words = shlex::split(arguments);
    let shown = match typed.and_then(shlex::split) {
        _ if words.is_none() || regex!(r#"^[^'"]*[<>|]"#).is_match(arguments) => {
            Shown::Nothing("its command does more than start the program")
        }
        Some(typed) => Shown::InputAndOutput(typed.join(" "), Excerpt::default()),
        None => Shown::Nothing(""),
    };
    Some(Some(Sample {
        line,
        program: Some(program),
        arguments: words.unwrap_or_default(),
        shown,
    }))
}

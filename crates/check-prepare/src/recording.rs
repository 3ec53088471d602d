//! What the solution is given in one run, and what it then does.

use std::path::PathBuf;

use check_model::conversation::{self, Draw, Exit, State};
use check_transcripts::chance::Drawn;
use check_transcripts::diff::bare;
use check_transcripts::transcript::{self, Conditions, ExitCode, Outcome, TextFile, Then};
use check_util::sanitize;
use lazy_regex::regex;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    pub arguments: Vec<String>,
    pub draws: Vec<Draw>,
    /// The answers, the calls and any end of input, in their order.
    pub script: Vec<Then>,
    /// A program may read all the answers at once, as from a file.
    pub is_piped: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Recording {
    /// Its script has what was used, and its draws those that were made.
    pub plan: Plan,
    /// What was printed, each time with what came next.
    pub steps: Vec<(Vec<u8>, Then)>,
    pub state: State,
    /// How it crashed or broke a limit. It completes "The solution ...".
    pub failure: Option<String>,
    pub drawn: Drawn,
    /// The class of each exception that a call raised.
    pub raised: Vec<String>,
    pub writes: Vec<(PathBuf, Vec<u8>)>,
}

impl Plan {
    pub fn has_calls(&self) -> bool {
        matches!(self.script.first(), Some(Then::Call(_)))
    }

    /// The arguments, and then the text of each answer and call.
    pub fn texts(&self) -> Vec<String> {
        let text = |then: &Then| match then {
            Then::Type(answer) => String::from_utf8_lossy(answer).into(),
            Then::Call(call) => call.text.clone(),
            _ => String::new(),
        };
        self.arguments
            .iter()
            .cloned()
            .chain(self.script.iter().map(text))
            .collect()
    }

    /// The same plan with other `texts`, unless a call can then not be read.
    pub fn with_texts(&self, texts: &[String]) -> Option<Self> {
        let (arguments, script) = texts.split_at(self.arguments.len());
        let changed = |(then, text): (&Then, &String)| match then {
            Then::Type(_) => Some(Then::Type(text.clone().into())),
            Then::Call(old) => {
                let mut call = transcript::call(text).ok()?;
                call.request.wants_value = old.request.wants_value;
                Some(Then::Call(call.into()))
            }
            other => Some(other.clone()),
        };
        Some(Self {
            arguments: arguments.into(),
            script: self
                .script
                .iter()
                .zip(script)
                .map(changed)
                .collect::<Option<_>>()?,
            ..self.clone()
        })
    }

    /// In a few words, for the instructor.
    pub fn describe(&self) -> String {
        let mut texts = self.texts();
        let mut script = texts.split_off(self.arguments.len());
        for (text, then) in script
            .iter_mut()
            .zip(&self.script)
            .filter(|it| it.0.is_empty())
        {
            *text = if *then == Then::EndInput {
                "Ctrl-D"
            } else {
                "Enter"
            }
            .into();
        }
        script.pop_if(|last| self.is_piped && last == "Ctrl-D");
        let arguments = Vec::from_iter(texts.iter().map(|it| sanitize::shell_word(it)));
        let draws = Vec::from_iter(
            self.draws
                .iter()
                .map(|it| format!("{} of {}", it.outcome, it.of)),
        );
        let verb = if self.has_calls() { "calls" } else { "types" };
        let parts = [
            ("arguments", arguments.join(" ")),
            (verb, script.join(", ")),
            ("draws", draws.join(", ")),
        ];
        let parts = Vec::from_iter(
            parts
                .iter()
                .filter(|it| !it.1.is_empty())
                .map(|(name, text)| format!("{name} {}", sanitize::clip(text, 60))),
        );
        if parts.is_empty() {
            "no input".into()
        } else {
            sanitize::escape(&parts.join("; "))
        }
    }
}

impl Recording {
    pub fn printed(&self) -> String {
        self.steps
            .iter()
            .map(|it| conversation::text(&it.0))
            .collect()
    }

    /// Each line that it prints or writes, and each value that it returns, which says so.
    pub fn results(&self) -> Vec<(String, bool)> {
        let lines = |bytes: &[u8]| conversation::each_line(bytes).map(|line| (line, false));
        let step = |(output, then): &(Vec<u8>, Then)| {
            let value = match then {
                Then::Outcome(Outcome::Returns(value)) => bare(value),
                _ => String::new(),
            };
            let is_number = !matches!(
                then,
                Then::Outcome(Outcome::Returns(check_model::calls::Value::Text(_)))
            );
            lines(output).chain(lines(value.as_bytes()).map(move |it| (it.0, is_number)))
        };
        self.steps
            .iter()
            .flat_map(step)
            .chain(self.writes.iter().flat_map(|it| lines(&it.1)))
            .collect()
    }

    /// For each of the script's entries, the last line that was printed just before it.
    pub fn prompts(&self) -> Vec<String> {
        let given = self
            .steps
            .iter()
            .filter(|it| matches!(it.1, Then::Type(_) | Then::EndInput | Then::Call(_)));
        given
            .map(|it| conversation::each_line(&it.0).last().unwrap_or_default())
            .collect()
    }

    /// `asked` gives the exit code that the handout has for the solution's. Where it has none, a program
    /// may refuse its input with any.
    pub fn transcript(&self, asked: &dyn Fn(u8) -> Option<ExitCode>) -> String {
        let refuses = regex!(r"(?i)error|invalid|usage").is_match(&self.printed());
        let exit = match self.state {
            State::Ended(Exit::Code(code)) => {
                asked(code as u8).or((code != 0 || refuses).then_some(ExitCode::Any))
            }
            _ => None,
        };
        let file = |(path, bytes): &(PathBuf, Vec<u8>)| TextFile {
            path: path.clone(),
            bytes: bytes.clone(),
            line: 0,
        };
        let mut conditions = Conditions {
            arguments: self.plan.arguments.clone(),
            exit: exit.unwrap_or_default(),
            writes: self.writes.iter().map(file).collect(),
            draws: self.plan.draws.clone(),
            ..Conditions::default()
        };
        if !self.plan.is_piped {
            return transcript::write_version_3(&conditions, &self.steps);
        }
        let typed = |then: &Then| match then {
            Then::Type(answer) => [answer, &b"\n"[..]].concat(),
            _ => Vec::new(),
        };
        conditions.input = Some(self.plan.script.iter().flat_map(typed).collect());
        let output = self.steps.iter().flat_map(|it| it.0.clone()).collect();
        transcript::write_version_3(&conditions, &[(output, Then::End)])
    }
}

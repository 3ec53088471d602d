//! A pupil's program as a function, which prints and reads as if it were on a terminal.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use check_model::conversation::{
    Conversation, Exit, Launch, LimitExceeded, Pace, Reply, State, Timing,
};
use corosensei::{Coroutine, CoroutineResult, Yielder};

/// A step of the program. The error says how it has ended.
pub type Step<T = ()> = Result<T, State>;

pub const ENDED: State = State::Ended(Exit::Code(0));
pub const HANG: State = State::Stopped(LimitExceeded::Loop(Duration::from_secs(4)));
const FAILED: State = State::Ended(Exit::Code(1));

/// Under this switch, every word but the players' names is made up.
pub const NONSENSE: &str = "nonsense";
const NAMES: [&str; 11] = [
    "Human", "Computer", "John", "Jack", "Ann", "Anna", "Robo", "Zelda", "Quinn", "Yusuf", "Xenia",
];

pub struct Pupil<'a> {
    switches: &'a [String],
    /// It takes what was printed, and gives the next line, or none at the end of input.
    terminal: &'a Yielder<Option<String>, String>,
    output: String,
    pub dice: u64,
    /// Its bot no longer looks for a winning move.
    pub has_given_up: bool,
    /// The piles at which its bot has moved, and whether the bot began.
    pub bot_piles: Vec<(i64, bool)>,
}

impl Pupil<'_> {
    pub fn on(&self, switch: &str) -> bool {
        self.switches.iter().any(|it| it == switch)
    }

    pub fn either<T>(&self, switch: &str, on: T, off: T) -> T {
        if self.on(switch) { on } else { off }
    }

    pub fn say(&mut self, line: impl AsRef<str>) {
        if !self.on(NONSENSE) {
            return self.say_as_it_is(line);
        }
        let pieces = line.as_ref().chars().collect::<Vec<_>>();
        let pieces = pieces.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
        let words = pieces.map(|it| nonsense(String::from_iter(it), self.switches.len()));
        self.say_as_it_is(words.collect::<String>());
    }

    pub fn say_as_it_is(&mut self, line: impl AsRef<str>) {
        let end = self.either("blank lines", "  \n\n", "\n");
        let (open, close) = self.either("colours", ("\x1b[32m", "\x1b[0m"), ("", ""));
        self.output.extend([open, line.as_ref(), close, end]);
    }

    pub fn read(&mut self) -> Step<String> {
        if self.on("same line") {
            let text = self.output.trim_end_matches('\n');
            self.output = text.to_owned() + &" ".repeat(self.output.len() - text.len());
        }
        if self.on("prompt sign") {
            self.output += "> ";
        } else if self.on("one prompt for all") {
            self.output += "\nInput: ";
        }
        let mut answer = self.wait()?;
        while answer.is_empty() && self.on("skips empty lines") {
            answer = self.wait()?;
        }
        Ok(answer)
    }

    pub fn pause(&mut self, prompt: &str) -> Step {
        self.say(self.either("one line for all pauses", "Press Enter", prompt));
        if self.on("pauses on the same line") {
            self.output.pop();
        }
        self.wait().map(drop)
    }

    fn wait(&mut self) -> Step<String> {
        self.terminal.suspend(take(&mut self.output)).ok_or(FAILED)
    }

    pub fn crash<T>(&mut self) -> Step<T> {
        self.output +=
            "Traceback (most recent call last):\n  File \"game.py\", line 7\nValueError: oh\n";
        Err(FAILED)
    }

    /// From 1 to `sides`, by the number of the run.
    pub fn roll(&mut self, sides: u64) -> i64 {
        let next = self.dice.wrapping_mul(6364136223846793005);
        self.dice = next.wrapping_add(1442695040888963407);
        ((self.dice >> 33) % sides + 1) as i64
    }
}

/// The same made-up word for the same word and seed, with a capital where it has one.
fn nonsense(word: String, seed: usize) -> String {
    let is_name = NAMES.iter().any(|name| name.eq_ignore_ascii_case(&word));
    if is_name || !word.starts_with(char::is_alphabetic) {
        return word;
    }
    let mut hasher = DefaultHasher::new();
    (word.to_lowercase(), seed).hash(&mut hasher);
    let alphabets = [&b"bfgklmprvz"[..], b"aeiou"].into_iter().cycle();
    let picks = alphabets.zip(hasher.finish().to_le_bytes()).take(7);
    let letters = picks.map(|(all, pick)| char::from(all[usize::from(pick) % all.len()]));
    let mut made_up = String::from_iter(letters);
    if word.starts_with(char::is_uppercase) {
        made_up[..1].make_ascii_uppercase();
    }
    made_up
}

pub trait Play: Fn(&mut Pupil) -> Step + Send + Sync + 'static {}
impl<F: Fn(&mut Pupil) -> Step + Send + Sync + 'static> Play for F {}

pub struct PupilsProgram {
    play: Arc<dyn Play>,
    switches: Arc<[String]>,
    pub runs: AtomicU64,
}

impl PupilsProgram {
    pub fn new(switches: &[&str], play: impl Play) -> Self {
        Self {
            play: Arc::new(play),
            switches: switches.iter().map(|it| it.to_string()).collect(),
            runs: AtomicU64::new(0),
        }
    }
}

impl Launch for PupilsProgram {
    fn launch(&self, _: Pace) -> Result<Box<dyn Conversation + '_>> {
        let (play, switches) = (self.play.clone(), self.switches.clone());
        let dice = self.runs.fetch_add(1, Ordering::Relaxed);
        let code = Coroutine::new(move |terminal, _| {
            let mut pupil = Pupil {
                switches: &switches,
                terminal,
                output: String::new(),
                dice,
                has_given_up: false,
                bot_piles: Vec::new(),
            };
            let state = play(&mut pupil).err().unwrap_or(ENDED);
            (pupil.output, state)
        });
        Ok(Box::new(PupilsRun { code, typed: None }))
    }
}

struct PupilsRun {
    code: Coroutine<Option<String>, String, (String, State)>,
    typed: Option<String>,
}

impl Conversation for PupilsRun {
    fn listen(&mut self, _: &dyn Fn(&[u8]) -> bool) -> Result<Reply> {
        let (output, state) = match self.code.resume(self.typed.take()) {
            CoroutineResult::Yield(output) => (output, State::Waiting),
            CoroutineResult::Return(last) => last,
        };
        Ok(Reply::new(output.into(), state))
    }

    fn type_line(&mut self, line: &[u8]) -> Result<()> {
        self.typed = Some(String::from_utf8_lossy(line).into());
        Ok(())
    }

    fn end_input(&mut self) -> Result<()> {
        Ok(())
    }

    fn timing(&self) -> Timing {
        Timing::Seen
    }
}

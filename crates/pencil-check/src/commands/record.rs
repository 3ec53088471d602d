//! `pencil-check record`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, bail};
use check_games::Exercise;
use check_languages::{Options, Program};
use check_model::conversation::{self, Conversation, Launch, Pace, State, Timing};
use check_run::Limits;
use check_transcripts::diff::like::Example;
use check_transcripts::transcript::{self, Markdown, Then};
use check_util::{interrupt, sanitize};

use super::keyboard::Keyboard;
use crate::assess::open_program;
use crate::cli::RecordFlags;
use crate::output::{FAILS, print, tell};

/// The most differences from one example that are listed.
const MAX_DIFFERENCES: usize = 10;

/// Where the answers come from.
enum Typist {
    Keyboard(Keyboard),
    Example(Example),
}

pub fn run(arguments: &RecordFlags) -> Result<u8> {
    let program = open_program(&arguments.target.words, Options::default())?;
    let limits = Limits {
        output: transcript::MAX_SIZE / 2,
        ..Limits::with_time(arguments.target.time.limit(None))
    };
    let keyboard = Typist::Keyboard(Keyboard::default());
    let is_sound = match &arguments.like {
        Some(file) => record_like(file, &program, limits)?,
        None => record(&program, limits, keyboard, None)?,
    };
    Ok(if is_sound { 0 } else { FAILS })
}

/// Records each example of a file. Those of a handout become a handout again.
fn record_like(file: &Path, program: &Program, limits: Limits) -> Result<bool> {
    if file.is_dir() {
        bail!("--like takes one file, and {} is a folder", file.display());
    }
    let (base, exercises) = (Path::new(""), Exercise::with_transcripts());
    let found = transcript::find(&[file.into()], base, false, Markdown::Handout, &exercises)?;
    found.notes.iter().for_each(|note| tell(note));
    if let Some(named) = found.transcripts.iter().find(|it| it.transcript.has_calls) {
        bail!(
            "{} has calls, and only runs of a main program can be recorded",
            named.name
        );
    }
    let mut is_sound = true;
    for named in &found.transcripts {
        let example = Typist::Example(Example::new(&named.transcript));
        is_sound &= record(program, limits, example, named.title.as_deref())?;
    }
    Ok(is_sound)
}

/// Plays one run and prints its transcript, as a section of a handout if it has a `title`. Returns
/// whether there is nothing to warn of.
fn record(
    program: &Program,
    limits: Limits,
    mut player: Typist,
    title: Option<&str>,
) -> Result<bool> {
    let launcher = program.unguided_launcher(limits);
    let mut run = launcher.launch(Pace::Patient)?;
    let mut steps = Vec::new();
    let played = play(&mut *run, &mut player, &mut steps);
    if steps.is_empty() {
        return played.map(|_| false);
    }
    // Whatever stopped the game, what was played is kept.
    if let Some((_, Then::Type(_) | Then::EndInput)) = steps.last() {
        steps.push((Vec::new(), Then::End));
    }
    let text = transcript::write(&steps);
    let refusal = transcript::read(text.as_bytes(), true).err();
    let section = title.map(|title| transcript::as_example(title, &text));
    print(&section.unwrap_or(text))?;

    let (failure, timing) = (played?, run.timing());
    drop(run);
    if let Some(reason) = program.review_reason().filter(|_| failure.is_some()) {
        bail!(reason);
    }
    let mut flaws = Vec::from_iter(failure.map(|failure| format!("the program {failure}")));
    flaws.extend(refusal.map(|refusal| refusal.reason));
    for flaw in &flaws {
        tell(&format!(
            "Warning: `diff` will not pass the program on this transcript: {flaw}."
        ));
    }
    match timing {
        Timing::Seen => {}
        Timing::Inferred => tell("Note: the fallback was used, which takes a pause for a wait."),
        Timing::Early => {
            tell("Warning: the fallback typed during a pause, so an answer may stand too early.")
        }
    }
    match player {
        Typist::Keyboard(keyboard) if keyboard.has_unread_answers() => {
            tell("Warning: the program ended before it had read all the answers.");
        }
        Typist::Example(Example { differences, .. }) if !differences.is_empty() => {
            let count = sanitize::count(differences.len(), "place");
            let listed = differences[..differences.len().min(MAX_DIFFERENCES)].join("\n  ");
            tell(&format!(
                "Warning: the solution and the example differ in {count}. The transcript has the solution's words:\n  {listed}"
            ));
            return Ok(false);
        }
        _ => {}
    }
    Ok(flaws.is_empty())
}

/// Plays until the program or the answers end. Returns how the program went wrong, if it did.
fn play(
    run: &mut dyn Conversation,
    player: &mut Typist,
    steps: &mut Vec<(Vec<u8>, Then)>,
) -> Result<Option<String>> {
    loop {
        let has_input = !matches!(steps.last(), Some((_, Then::EndInput)));
        let mut reply = match has_input {
            true => run.listen(&|_| true)?,
            false => run.listen_to_the_end()?,
        };
        if matches!(player, Typist::Keyboard(_)) && io::stdin().is_terminal() {
            show(&reply.output);
        }
        if reply.state != State::Waiting || !has_input {
            if let Typist::Example(example) = player {
                example.end(&reply.output);
            }
            let failure = (reply.failure())
                .or(reply.unread.then(|| "did not read the last answer".into()))
                .or((reply.state == State::Waiting)
                    .then(|| "reads on after the end of input".into()));
            steps.push((reply.output, Then::End));
            return Ok(failure);
        }
        let then = player.answer(&reply.output);
        let step = then.as_ref().map_or(Then::Wait, Then::clone);
        steps.push((reply.output.clone(), step));
        match then? {
            Then::Type(answer) => run.type_line(&answer)?,
            Then::EndInput => {}
            _ => {
                if !interrupt::happened() {
                    reply.confirm_wait(run)?;
                }
                return Ok((reply.state != State::Waiting).then(|| reply.state.describe("")));
            }
        }
    }
}

impl Typist {
    /// [`Then::Wait`] says that there are no more answers.
    fn answer(&mut self, output: &[u8]) -> Result<Then> {
        let then = match self {
            Self::Example(example) => example.answer(output),
            Self::Keyboard(keyboard) => match keyboard.line()? {
                Some(line) if line == b"\x04" => Then::EndInput,
                line => line.map_or(Then::Wait, Then::Type),
            },
        };
        if let Then::Type(answer) = &then
            && let Some(reason) = conversation::untypable(answer)
        {
            bail!("the transcript stops early: {reason}");
        }
        Ok(then)
    }
}

/// Shows the player the program's text, on stderr, since stdout is the transcript.
fn show(output: &[u8]) {
    let text = conversation::text(output).replace("\r\n", "\n");
    let text = text.replace('\t', " ");
    let lines: Vec<String> = text.split('\n').map(sanitize::escape).collect();
    let _ = io::stderr().write_all(lines.join("\n").as_bytes());
}

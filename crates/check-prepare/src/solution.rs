//! The instructor's solution, built, and the way to record a run of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use check_languages::{Adapter, Options, Program};
use check_model::calls::{Answer, Value};
use check_model::conversation::{Conversation, Draw, Launch, Pace, Reply, Start, State, text};
use check_model::{CannotCall, Harness, Needs, SourceFacts};
use check_run::Limits;
use check_transcripts::chance::{self, Drawn};
use check_transcripts::transcript::{Outcome, Then};
use check_util::{files, interrupt};

use crate::job::Job;
use crate::recording::{Plan, Recording};
use crate::source::Source;

/// Says what is typed or called next, given the latest reply. With nothing, the run ends there.
pub type Player<'a> = &'a mut dyn FnMut(&Reply) -> Option<Then>;

pub struct Solution {
    pub program: Program,
    pub source: Source,
    /// Whether we choose the outcomes of its chance.
    pub is_steered: bool,
    /// The files beside it that the handout or the source names. Each run has those with contents.
    pub files: Vec<(PathBuf, Option<Vec<u8>>)>,
    /// The handout's text, which has the name of any file that is to be written.
    handout: String,
    limits: Limits,
}

impl Solution {
    /// With no `functions`, it is built to run its main program. `change` may rewrite its source first.
    pub fn build(
        job: &Job,
        handout: &str,
        functions: &BTreeSet<String>,
        change: Option<Adapter>,
    ) -> Result<Self> {
        let build = |chance| {
            let options = Options {
                needs: Needs {
                    main_program: functions.is_empty(),
                    functions: functions.clone(),
                    chance,
                },
                adapter: change,
                containment: job.containment,
                ..Options::default()
            };
            Program::build(job.solution, options, &|file| files::with_slashes(file))
        };
        let program = build(false)?;
        let source = Source::of(&program.sources());
        let is_steered = program.uses_chance() && !source.has_a_seed();
        Ok(Self {
            program: if is_steered { build(true)? } else { program },
            source,
            is_steered,
            files: Vec::new(),
            handout: handout.into(),
            limits: Limits::with_time(job.time),
        })
    }

    /// Whether it printed the name that it was started by, as in a line about its usage.
    pub fn names_itself(&self, run: &Recording) -> bool {
        let printed = run.printed();
        let mut names = self
            .source
            .names
            .iter()
            .map(String::as_str)
            .chain(["/pencil-check-"]);
        run.failure.is_none()
            && names.any(|it| printed.contains(it) && !self.source.text.contains(it))
    }

    /// Why none of its functions can be.
    pub fn cannot_be_called(&self) -> Result<Option<String>> {
        let refusal = Harness::start(&self.launcher(), Pace::Patient)?.err();
        Ok(refusal.map(|(CannotCall::NoHarness(why) | CannotCall::NotLoaded(why))| why))
    }

    /// Plays a plan whose script is known.
    pub fn record(&self, plan: &Plan) -> Result<Recording> {
        let mut script = plan.script.iter().cloned();
        let mut recording = self.play(plan, &mut |_| script.next())?;
        // A program that reads all at once is never told that the solution needs less.
        if plan.is_piped && plan.draws.is_empty() {
            recording.plan.script = plan.script.clone();
        }
        Ok(recording)
    }

    /// A run for each of its calls, if those do not depend on each other. Otherwise the run itself.
    pub fn one_call_at_a_time(&self, run: &Recording) -> Result<Vec<Recording>> {
        let stands_alone = |then: &Then| matches!(then, Then::Call(call) if call.request.variable.is_none() && call.request.variables().is_empty());
        let mut runs = Vec::new();
        for call in run
            .plan
            .script
            .iter()
            .filter(|_| run.plan.draws.is_empty() && run.plan.script.iter().all(stands_alone))
        {
            runs.push(self.record(&Plan {
                script: vec![call.clone()],
                ..Plan::default()
            })?);
        }
        let is_same =
            !runs.is_empty() && runs.iter().flat_map(Recording::results).eq(run.results());
        Ok(if is_same { runs } else { vec![run.clone()] })
    }

    /// Of the plan's script, this uses only whether it has calls.
    pub fn play(&self, plan: &Plan, player: Player) -> Result<Recording> {
        interrupt::check()?;
        let draws = if self.is_steered {
            self.padded(&plan.draws)
        } else {
            Vec::new()
        };
        let start = Start {
            arguments: plan.arguments.clone(),
            draws: draws.clone(),
            files: self.files.clone(),
            is_harness: false,
        };
        let launcher = self.program.unguided_launcher(self.limits);
        let (mut run, first) = if plan.has_calls() {
            let harness = Harness::start_as(&launcher, &start, Pace::Patient)?;
            let harness = harness.map_err(
                |(CannotCall::NoHarness(why) | CannotCall::NotLoaded(why))| {
                    anyhow!("the solution's functions cannot be called. {why}")
                },
            )?;
            (harness.run, Reply::new(Vec::new(), State::Answered))
        } else {
            let mut run = launcher
                .launch_as(&start, Pace::Patient)?
                .map_err(|why| anyhow!(why))?;
            let first = run.listen(&|_| true)?;
            (run, first)
        };
        let mut recording = Recording {
            plan: Plan {
                script: Vec::new(),
                ..plan.clone()
            },
            steps: Vec::new(),
            state: first.state,
            failure: None,
            drawn: Drawn::default(),
            raised: Vec::new(),
            writes: Vec::new(),
        };
        converse(&mut *run, first, player, &mut recording)?;
        let made = recording.drawn.ranges.iter().zip(draws.iter().cycle());
        recording.plan.draws = made
            .map(|(range, draw)| {
                range.map_or(*draw, |of| draw.among(of.clamp(1, Draw::MAX_OUTCOMES)))
            })
            .collect();

        let named = [self.handout.clone(), recording.plan.texts().join(" ")].join(" ");
        let is_asked_for = |path: &Path| {
            recording
                .plan
                .texts()
                .iter()
                .any(|it| Path::new(it) == path)
                || (!may_be_built(path) && named.contains(&files::with_slashes(path)))
        };
        recording.writes = run.files_left(&is_asked_for)?;
        recording.writes.retain(|(path, bytes)| {
            !self
                .files
                .iter()
                .any(|it| it.0 == *path && it.1.as_ref() == Some(bytes))
        });
        Ok(recording)
    }

    /// `draws`, and further ones that fit a draw whose range only the source shows.
    pub fn padded(&self, draws: &[Draw]) -> Vec<Draw> {
        let of = self.source.ranges_of_chance()[0];
        let further = chance::padded(&[]).into_iter().map(|it| it.among(of));
        draws.iter().copied().chain(further).collect()
    }
}

/// Whether a file of this name may be a program, as source or compiled.
pub fn may_be_built(path: &Path) -> bool {
    check_languages::has_source_ending(path)
        || path.extension().is_none()
        || files::has_ending(path, &["class", "exe", "jar", "out"])
}

fn converse(
    run: &mut dyn Conversation,
    mut reply: Reply,
    player: Player,
    recording: &mut Recording,
) -> Result<()> {
    let mut wants_value = false;
    loop {
        recording.drawn.add(&reply.messages);
        recording.state = reply.state;
        let has_input = recording.plan.script.last() != Some(&Then::EndInput);
        let next = player(&reply).filter(|next| match next {
            Then::Call(_) => reply.state == State::Answered,
            _ => reply.state == State::Waiting && has_input,
        });
        let printed = text(&reply.output);
        let mut output = reply.output.clone();
        if let Some(answer) = reply.answer() {
            let outcome = outcome(answer, wants_value, recording);
            recording.steps.push((std::mem::take(&mut output), outcome));
        } else if reply.state.is_stopped()
            || reply.state.is_crash(&printed)
            || (recording.plan.has_calls() && matches!(reply.state, State::Ended(_)))
        {
            recording.failure = Some(reply.state.describe(&printed));
        } else if reply.state == State::Waiting && !has_input {
            recording.failure = Some("reads on after the end of its input".into());
        }
        let Some(next) = next.filter(|_| recording.failure.is_none()) else {
            let last = if reply.state == State::Waiting {
                Then::Wait
            } else {
                Then::End
            };
            recording.steps.push((output, last));
            return Ok(());
        };
        recording.steps.push((output, next.clone()));
        recording.plan.script.push(next.clone());
        match &next {
            Then::Type(answer) => run.type_line(answer)?,
            Then::Call(call) => {
                wants_value = call.request.wants_value;
                run.send(&call.request)?;
            }
            _ => {
                reply = run.listen_to_the_end()?;
                continue;
            }
        }
        reply = run.listen(&|_| !recording.plan.has_calls())?;
    }
}

/// How a transcript says that a call ended. [`Then::End`] says nothing.
fn outcome(answer: &Answer, wants_value: bool, recording: &mut Recording) -> Then {
    fn can_be_written(value: &Value) -> bool {
        let is_plain = !matches!(value, Value::Object(_) | Value::Circular | Value::Huge);
        is_plain
            && value.number().is_none_or(f64::is_finite)
            && value.parts().into_iter().all(can_be_written)
    }
    recording.failure = Some(match answer {
        Answer::Returned(_) if !wants_value => return Then::End,
        Answer::Returned(value) if can_be_written(value) => {
            return Then::Outcome(Outcome::Returns(value.clone()));
        }
        Answer::Returned(value) => format!("returns {value}, which a transcript cannot hold"),
        Answer::Raised(exception) if exception.exhausted().is_none() => {
            recording.raised.extend(exception.classes.first().cloned());
            return Then::Outcome(Outcome::Raises(None));
        }
        Answer::Raised(exception) => exception.describe(),
        Answer::WrongArguments(_) => "has no such function that takes these arguments".into(),
        _ => "has nothing of that name".into(),
    });
    Then::End
}

/// For the checker, which then starts it with its files.
pub struct WithFiles<'a, L>(pub &'a Solution, pub L);

impl Solution {
    pub fn launcher(&self) -> WithFiles<'_, impl Launch> {
        WithFiles(self, self.program.launcher(self.limits))
    }
}

impl<L: Launch> Launch for WithFiles<'_, L> {
    fn launch(&self, pace: Pace) -> Result<Box<dyn Conversation + '_>> {
        self.launch_as(&Start::default(), pace)?
            .map_err(|why| anyhow!(why))
    }

    fn launch_as(
        &self,
        start: &Start,
        pace: Pace,
    ) -> Result<Result<Box<dyn Conversation + '_>, String>> {
        let files = [&self.0.files[..], &start.files].concat();
        self.1.launch_as(
            &Start {
                files,
                ..start.clone()
            },
            pace,
        )
    }
}

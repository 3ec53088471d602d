//! The command line.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use check_games::Exercise;
use check_report::Format;
use check_run::Limits;
use check_transcripts::diff::Mode;
use clap::builder::BoolishValueParser;
use clap::{Args, Parser, Subcommand};

use crate::assignment::Assignment;

/// Checks students' versions of the Pencil Games, in any language.
#[derive(Parser)]
#[command(name = "pencil-check", version, arg_required_else_help = true)]
#[command(after_help = "Exit codes: 0 passes; 1 fails or does not compile; 2 could not check.")]
struct Cli {
    #[command(subcommand)]
    command: Action,
}

#[derive(Subcommand)]
pub enum Action {
    /// Compare a program's conversation with transcripts
    #[command(
        after_help = "Examples:\n  pencil-check diff fair -- java Main\n  pencil-check diff my.txt more/ game.py"
    )]
    #[command(override_usage = "pencil-check diff [OPTIONS] <TRANSCRIPT>... [--] <PROGRAM>...")]
    Diff(DiffFlags),
    /// Play real games against a program, and check it by the rules
    #[command(
        after_help = "Examples:\n  pencil-check judge --watch Main.java\n  pencil-check judge 4 Main.java\n  pencil-check judge nim -- python3 nim.py"
    )]
    #[command(override_usage = "pencil-check judge [OPTIONS] [EXERCISE] [--] <PROGRAM>...")]
    Judge(JudgeFlags),
    /// Make an assignment with hidden tests out of a handout and your solution
    #[command(after_help = "Example:\n  pencil-check prepare lab.md solution.py --out lab/")]
    Prepare(PrepareFlags),
    /// Grade a class's download, and write grades, feedback and a report
    #[command(
        after_help = "Examples:\n  pencil-check grade stable submissions.zip --out grades/\n  pencil-check grade handout.md submissions.zip --out grades/\n  pencil-check grade lab5.toml late.zip --out grades/ --update --gradebook export.csv"
    )]
    #[command(
        override_usage = "pencil-check grade [OPTIONS] --out <FOLDER> <TASK>... <SUBMISSIONS>"
    )]
    Grade(GradeFlags),
    /// Play a program, and write the transcript to stdout
    #[command(
        after_help = "Examples:\n  pencil-check record -- ./game > my.txt\n  pencil-check record --like pasted.txt -- solution.py > one.txt"
    )]
    #[command(override_usage = "pencil-check record [OPTIONS] [--] <PROGRAM>...")]
    Record(RecordFlags),
    /// Print the task as Markdown, to post for a class
    #[command(after_help = "Example:\n  pencil-check handout lab5.toml > lab5.md")]
    Handout {
        /// An assignment file (.toml), or an exercise
        assignment: PathBuf,
    },
    /// Copy an assignment with its transcripts, and print its name there. For gradescope/make-zip
    #[command(hide = true)]
    Bundle {
        assignment: PathBuf,
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct DiffFlags {
    /// Files, Markdown handouts, folders of .txt files, or exercises: 1 to 5 (or simple, counted,
    /// pencil-game, fair, stable), coin-game, nim
    #[arg(required = true, value_name = "TRANSCRIPT")]
    pub transcripts: Vec<PathBuf>,
    #[command(flatten)]
    pub forgiveness: Forgiveness,
    #[command(flatten)]
    pub report: Report,
    #[command(flatten)]
    pub containment: Contain,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct JudgeFlags {
    /// An assignment file (.toml), or an exercise: 1 to 5 (or simple, counted, pencil-game, fair,
    /// stable), coin-game, nim, nim-rubric. Without one, the stage of Last Pencil is found.
    #[arg(value_name = "EXERCISE")]
    names: Vec<PathBuf>,
    #[command(flatten)]
    pub report: Report,
    #[command(flatten)]
    pub containment: Contain,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct PrepareFlags {
    /// Markdown or plain text, with at least one example
    pub handout: PathBuf,
    /// Your solution, as a source file or a project folder
    pub solution: PathBuf,
    /// A new folder for the assignment
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// Let students word their prompts as they like
    #[arg(long)]
    pub free_prompts: bool,
    #[command(flatten)]
    pub containment: Contain,
    #[command(flatten)]
    pub time: Time,
}

#[derive(Args)]
pub struct GradeFlags {
    /// TASK is an exercise (1 to 5, simple, counted, pencil-game, fair, stable, coin-game, nim,
    /// nim-rubric), an assignment file (.toml), or transcripts: files, Markdown handouts or folders of .txt files. SUBMISSIONS is a download
    /// from Canvas, Moodle, Blackboard, Brightspace or Gradescope, or has one entry a student; it
    /// is a zip, a .tar.gz or a folder.
    // As one list, since clap allows no flag between a list and a last argument of its own.
    #[arg(required = true, value_name = "TASK, SUBMISSIONS")]
    pub paths: Vec<PathBuf>,
    /// Where to write the grades, the report, the feedback and the sheet for your own marks
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// Go on from the results there: use marks.csv, and judge only what is new or changed
    #[arg(long, conflicts_with = "force")]
    pub update: bool,
    /// Start afresh from this download. What that forgets is moved to kept-N/
    #[arg(long)]
    pub force: bool,
    /// Fill in a copy of this export from Moodle, Canvas or Blackboard
    #[arg(long, value_name = "EXPORT")]
    pub gradebook: Option<PathBuf>,
    /// The export's assignment, by its title or its id
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub column: Option<String>,
    #[command(flatten)]
    pub containment: Contain,
    #[command(flatten)]
    pub forgiveness: Forgiveness,
    #[command(flatten)]
    pub time: Time,
}

#[derive(Args)]
pub struct RecordFlags {
    #[arg(hide = true)]
    names: Vec<PathBuf>,
    /// Take the answers from a handout's example, wherever your own solution waits for one
    #[arg(long, value_name = "FILE")]
    pub like: Option<PathBuf>,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct Report {
    /// The form of the report
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Check again each time you save, and show only the first fault
    #[arg(long)]
    pub watch: bool,
    /// Also write to stderr all that is built, started, typed and printed
    #[arg(long, conflicts_with = "watch")]
    pub log: bool,
}

#[derive(Args)]
pub struct Forgiveness {
    /// Forgive nothing in the program's output
    #[arg(long, conflicts_with = "loose")]
    pub exact: bool,
    /// Also forgive letter case and the punctuation of sentences
    #[arg(long)]
    pub loose: bool,
}

impl Forgiveness {
    pub fn mode(&self) -> Mode {
        match (self.exact, self.loose) {
            (true, _) => Mode::Exact,
            (_, true) => Mode::Loose,
            _ => Mode::Normal,
        }
    }
}

#[derive(Args)]
pub struct Contain {
    /// Whether a source file, folder or archive is kept away from your files and the network
    /// [default: yes]
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "yes", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub contain: Option<bool>,
    /// Build and run students' code as this unprivileged user (for root only)
    #[arg(long, value_name = "NAME")]
    pub user: Option<String>,
}

#[derive(Args)]
pub struct Target {
    #[command(flatten)]
    pub time: Time,
    /// A source file, a project folder or a zip; or, after --, a command
    #[arg(last = true, value_name = "PROGRAM")]
    pub words: Vec<OsString>,
}

#[derive(Args)]
pub struct Time {
    /// How long a program may compute or sleep before it reads again or ends [default: the
    /// assignment's, or 4]
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = seconds)]
    pub limit: Option<Duration>,
}

impl Time {
    pub fn limit(&self, assigned: Option<Duration>) -> Duration {
        self.limit.or(assigned).unwrap_or(Duration::from_secs(4))
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let limit = text.parse().ok().and_then(Limits::seconds);
    limit.ok_or_else(|| format!("give {}", Limits::SECONDS))
}

impl JudgeFlags {
    pub fn exercise(&self) -> Option<&Path> {
        self.names.first().map(|name| &**name)
    }
}

impl Target {
    /// Without `--`, the program is the last of `names`, of which `before` may then remain.
    fn take_from(
        &mut self,
        names: &mut Vec<PathBuf>,
        before: RangeInclusive<usize>,
    ) -> anyhow::Result<()> {
        const HOW: &str =
            "a source file or a folder, as in Main.java, or a command after --, as in -- java Main";
        if self.words.is_empty() {
            let last = names.pop_if(|last| !Assignment::is_meant_by(last));
            let path = last
                .filter(|_| names.len() >= *before.start())
                .with_context(|| format!("name the program last: {HOW}"))?;
            // Such a word could also be a command's name.
            let is_bare = path.components().count() == 1
                && path.extension().is_none()
                && path.file_name().is_some();
            let folder = Path::new(if is_bare { "." } else { "" });
            self.words.push(folder.join(path).into());
        }
        if let Some(extra) = names.get(*before.end()) {
            let extra = extra.display();
            bail!("{extra} is one word too many. The program is {HOW}");
        }
        Ok(())
    }
}

/// Puts the exercises' own names for their other ones, unless there is such a path.
fn use_own_names(names: &mut [PathBuf]) {
    for name in names.iter_mut().filter(|name| !name.exists()) {
        if let Some(exercise) = name.to_str().and_then(Exercise::named_loosely) {
            *name = exercise.to_string().into();
        }
    }
}

pub fn parse() -> anyhow::Result<Action> {
    let mut command = Cli::parse().command;
    match &mut command {
        Action::Diff(diff) => {
            diff.target
                .take_from(&mut diff.transcripts, 1..=usize::MAX)?;
            use_own_names(&mut diff.transcripts);
        }
        Action::Judge(judge) => judge.target.take_from(&mut judge.names, 0..=1)?,
        Action::Record(record) => record.target.take_from(&mut record.names, 0..=0)?,
        Action::Grade(GradeFlags { paths, .. }) => {
            let tasks = paths.len() - 1;
            use_own_names(&mut paths[..tasks]);
        }
        Action::Prepare(_) | Action::Handout { .. } | Action::Bundle { .. } => {}
    }
    if let Action::Diff(DiffFlags { report, .. }) | Action::Judge(JudgeFlags { report, .. }) =
        &command
    {
        ensure!(
            !report.watch || report.format == Format::Text,
            "--watch shows text, and takes no other --format"
        );
        if report.log {
            check_util::log::turn_on();
        }
    }
    Ok(command)
}

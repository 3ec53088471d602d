//! `pencil-check grade`. `student` grades one student, `whole_class` holds back a fault that all
//! share, `outputs` renders the results, and `notes` says what the instructor might not expect.

mod notes;
mod outputs;
mod student;
mod whole_class;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use check_class::files::GRADES;
use check_class::gradebook::{self, Gradebook};
use check_class::results::folder::Folder;
use check_class::results::marks::Marks;
use check_class::results::{self, Basis, DownloadId, Fingerprint, Ledger, Saved, Store};
use check_download::{Download, Identity, pair_students};
use check_games::Exercise;
use check_languages::Commands;
use check_run::Containment;
use check_run::scratch::Scratch;
use check_transcripts::diff::Mode;
use check_transcripts::transcript::Markdown;
use check_util::{parallel, sanitize};
use indicatif::{ProgressBar, ProgressStyle};
use student::{Grader, Job, Outcome};

use crate::assess::{CANNOT_CONTAIN, contain};
use crate::assignment::Assignment;
use crate::cli::GradeFlags;
use crate::output::{print, tell};

pub fn run(arguments: &GradeFlags) -> Result<u8> {
    // All that can be refused is refused here, before anything is written.
    let Some((submissions, names @ [_, ..])) = arguments.paths.split_last() else {
        bail!("name the exercise or the transcripts, and then the submissions");
    };
    let (out, starts_afresh) = (&arguments.out, !arguments.update);
    let assignment = find_assignment(names, arguments.forgiveness.mode())?;
    Scratch::new()?;
    (assignment.commands.iter()).try_for_each(Commands::check_tools)?;
    let rubric = &assignment.rubric;
    let mut folder = Folder::open(out, submissions, arguments.force || arguments.update)?;
    let (mut ledger, mut before) = results::load(out, rubric, arguments.update, &Exercise::NAMES)?;
    let fingerprint = Fingerprint::of(rubric);
    let is_other_assignment = !ledger.assignment.is_same_assignment(&fingerprint);
    if is_other_assignment {
        ensure!(
            arguments.force,
            "the results in {} are for {}, and this is another assignment. Choose another --out, \
             or put those results aside with --force",
            out.display(),
            ledger.assignment
        );
        (ledger, before) = (Ledger::new(fingerprint), Vec::new());
    }
    let known = Vec::from_iter(before.iter().map(|it| &it.student));
    let download = Download::open(submissions, &known)?;
    let store = Store::at(out);
    let unsaved = prepare_results(&mut before, &download, starts_afresh, &store);
    let jobs = jobs(&download, &before, starts_afresh);
    let students: Vec<&Identity> = jobs.iter().map(Job::who).collect();
    let read_marks = |class: &[&Identity]| Marks::read(out, &ledger, rubric, class);
    // Another assignment's sheet is put aside unread.
    let marks = match is_other_assignment {
        true => None,
        false => Some(read_marks(&students)?),
    };
    let mut everyone = students.clone();
    everyone.extend(download.students.iter().map(|it| &it.who));
    let gradebook = open_gradebook(arguments, &everyone)?;
    let mut secrets = [assignment.files(), vec![submissions, folder.path()]].concat();
    secrets.extend(arguments.gradebook.as_deref());
    let containment = containment(arguments, &secrets)?;
    let source = DownloadId::of(submissions)?;

    notes::tell_opening(&assignment, &download, containment.as_ref());
    folder.prepare()?;
    if is_other_assignment {
        let kept = folder.put_all_aside()?;
        tell(&format!(
            "Note: the other assignment's results and marks are now in {}.",
            kept.display()
        ));
    }
    ledger.start(out)?;
    unsaved
        .into_iter()
        .try_for_each(|place| store.save(&before[place]))?;
    let time = arguments.time.limit(assignment.time);
    let grader = Grader {
        assignment: &assignment,
        source,
        starts_afresh,
        store: &store,
        marks: &marks.map_or_else(|| read_marks(&students), Ok)?,
        containment: containment.as_ref(),
        basis: Basis::new(
            env!("CARGO_PKG_VERSION"),
            rubric,
            assignment.commands.as_ref(),
            time,
            arguments.containment.user.as_deref(),
        ),
        time,
    };
    let go_on =
        |error| anyhow!("{error:#}. The results so far are saved, and --update goes on from them");
    let mut graded = grade_all(&grader, &jobs).map_err(go_on)?;
    graded.sort_by_cached_key(|(saved, _)| by_name(&saved.student));
    let (saved, outcomes): (Vec<Saved>, Vec<Outcome>) = graded.into_iter().unzip();

    // The instructor may have gone on marking meanwhile.
    folder.ensure_closed().map_err(go_on)?;
    let students: Vec<&Identity> = saved.iter().map(|it| &it.student).collect();
    let mut marks = read_marks(&students).map_err(go_on)?;
    marks.follow_work(&saved)?;
    let class = outputs::class(rubric, &saved, &marks);
    let forgotten = store.put_aside(&saved, &before, folder.kept())?;
    // The reports come first, so that a row is never about work that they do not show yet.
    let written = outputs::write(&folder, &class, &saved, &store, gradebook.as_ref())?;
    marks.save()?;

    let mut notes = notes::on_students(&saved, &outcomes, &forgotten, folder.kept());
    notes.extend(marks.notes());
    notes.extend(notes::on_transcripts(&class, rubric));
    notes.extend(class.doubtful_tests());
    for note in notes.iter().chain(&written.notes) {
        tell(&format!("Note: {note}"));
    }
    if arguments.update {
        let judged = outcomes.iter().filter(|it| it.is_judged).count();
        let kept = sanitize::count(saved.len() - judged, "earlier result");
        let judged = sanitize::count(judged, "submission");
        print(&format!("Judged {judged}, and kept {kept}.\n"))?;
    }
    print(&outputs::summary(&class, &written, out))?;
    Ok(0)
}

/// Makes the results from `before` ready for this run, and returns the places of those that must
/// be saved before it starts.
fn prepare_results(
    before: &mut [Saved],
    download: &Download,
    starts_afresh: bool,
    store: &Store,
) -> Vec<usize> {
    let mut unsaved = Vec::new();
    for (place, saved) in before.iter_mut().enumerate() {
        // An id whose course system is not known is taken for one of this download's.
        let needs_system = saved.student.system.is_none() && !saved.student.id.is_empty();
        if needs_system {
            saved.student.system = download.system;
        }
        // If a fresh start is interrupted, `--update` then judges those whom it did not reach.
        let is_voided = starts_afresh && saved.basis.take().is_some();
        if needs_system || is_voided || !store.has_result(saved) {
            unsaved.push(place);
        }
    }
    unsaved
}

fn containment(arguments: &GradeFlags, secrets: &[&Path]) -> Result<Option<Containment>> {
    let containment = contain(&arguments.containment, secrets)?;
    let is_off = arguments.containment.contain == Some(false);
    ensure!(containment.is_some() || is_off, CANNOT_CONTAIN);
    ensure!(
        containment.as_ref().is_none_or(Containment::guards_files),
        "this system has no Landlock, so a student's program could read and change all of your \
         files. Grade on Linux 5.13 or later, or as root with --user nobody. To run the programs \
         with your own rights, add --contain=no"
    );
    Ok(containment)
}

/// An exercise's name means the judge, even beside a folder of that name.
fn find_assignment(names: &[PathBuf], mode: Mode) -> Result<Assignment> {
    for name in names {
        let Some(assignment) = Assignment::named(name)? else {
            continue;
        };
        let name = name.display();
        ensure!(
            names.len() == 1 && mode == Mode::Normal,
            match assignment.file {
                Some(_) => format!(
                    "{name} says all that is checked. Put any transcripts in it, with compare = \"exact\" or \"loose\""
                ),
                None => format!(
                    "{name} is graded by the judge, which takes no transcripts, --exact or --loose. \
                     For your own transcripts of that name, write ./{name}"
                ),
            }
        );
        return Ok(assignment);
    }
    Assignment::of_transcripts(names, mode, Markdown::Handout)
}

fn open_gradebook(arguments: &GradeFlags, students: &[&Identity]) -> Result<Option<Gradebook>> {
    let Some(export) = &arguments.gradebook else {
        return Ok(None);
    };
    let real = |path: &Path| check_util::files::real(path).ok();
    let is_output = |name| export.exists() && real(&arguments.out.join(name)) == real(export);
    ensure!(
        !gradebook::NAMES.into_iter().chain([GRADES]).any(is_output),
        "{} is where the results go. Give --gradebook the course system's own export, under another name",
        export.display()
    );
    Gradebook::open(export, arguments.column.as_deref(), students).map(Some)
}

/// Everyone who is in the download and, unless the run `starts_afresh`, who has a saved result.
fn jobs<'a>(download: &'a Download, before: &'a [Saved], starts_afresh: bool) -> Vec<Job<'a>> {
    let class = Vec::from_iter(download.students.iter().map(|it| &it.who));
    let (results, absent) = pair_students(&class, Vec::from_iter(before), |it| &it.student);
    let present = download.students.iter().zip(results);
    let mut jobs = Vec::from_iter(present.map(|(student, saved)| Job::Present(student, saved)));
    if !starts_afresh {
        jobs.extend(absent.into_iter().map(Job::Absent));
    }
    jobs
}

fn by_name(who: &Identity) -> (String, String, String) {
    (who.name.to_lowercase(), who.name.clone(), who.id.clone())
}

fn grade_all(grader: &Grader, jobs: &[Job]) -> Result<Vec<(Saved, Outcome)>> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
    let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
    progress.tick();
    let work = |place: &usize| {
        let result = grader.grade(&jobs[*place], *place);
        progress.inc(1);
        result
    };
    // A program and its checker take turns, so one student does not fill a core.
    // The cap keeps a large machine within the usual limit of open files.
    let threads = (2 * parallel::cores()).min(48);
    let places = Vec::from_iter(0..jobs.len());
    let results = parallel::map_until(&places, threads, work, Result::is_err);
    progress.finish_and_clear();
    results.into_iter().collect()
}

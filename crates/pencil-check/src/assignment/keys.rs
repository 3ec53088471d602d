//! The assignment file. Users keep these, so whatever is accepted today must always mean the same.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use check_class::files::MARK_COLUMNS;
use check_class::sheet;
use check_games::{Exercise, Says, Spec};
use check_languages::Commands;
use check_model::Rubric;
use check_model::findings::{ManualCheck, Method, Points};
use check_run::Limits;
use check_util::sanitize;

use super::table::{Table, TomlFile, Value, suggest};
use super::transcripts::{TranscriptKeys, given_files};
use super::{Assignment, game};

const VERSION: f64 = 1.0;

const KEYS: [&str; 16] = [
    "version",
    "exercise",
    "transcripts",
    "hidden",
    "show-hidden",
    "files",
    "compare",
    "tolerance",
    "prompts",
    "total",
    "time-limit",
    "points",
    "manual",
    "game",
    "endings",
    "program",
];
const PROGRAM_KEYS: [&str; 2] = ["build", "run"];

fn home_of(key: &str) -> Option<&'static str> {
    [
        (&KEYS[..], "at the top of the file, above every [section]"),
        (&Spec::VARIANT_KEYS, "under [game]"),
        (&Says::ALL.map(Says::key), "under [endings]"),
        (&PROGRAM_KEYS, "under [program]"),
    ]
    .into_iter()
    .find_map(|(keys, home)| keys.contains(&key).then_some(home))
}

pub fn parse(text: &str, path: &Path) -> Result<Assignment> {
    let source = TomlFile {
        name: path.display().to_string(),
        text,
        home_of,
    };
    let table = source.parse()?;
    // A later version may have keys that this one would only call unknown.
    let version = table.0.iter().find(|it| it.key == "version");
    if let Some(version) = version.filter(|it| it.number() != Some(VERSION)) {
        return Err(version.must_be(format!("{VERSION}. A later one needs a newer pencil-check")));
    }
    let [
        _,
        exercise,
        transcripts,
        hidden,
        shows_hidden,
        files,
        compare,
        tolerance,
        prompts,
        total,
        time,
        points,
        manual,
        variant,
        endings,
        program,
    ] = table.only(KEYS)?;
    let subject = path.file_name().unwrap_or_default().to_string_lossy();
    let mut spec = exercise.as_ref().map(exercise_of).transpose()?;
    game::set_variant(spec.as_mut(), Value::section(variant.as_ref())?)?;
    game::add_endings(spec.as_mut(), Value::section(endings.as_ref())?)?;
    let keys = TranscriptKeys {
        shown: transcripts,
        hidden,
        compare,
        tolerance,
        prompts,
    };
    let (found, mode) = keys.read(path, spec.as_ref())?;
    let exercise = exercise.as_ref().map(Value::text).transpose()?;
    let game = spec.map(|spec| (spec, exercise.is_some_and(Exercise::awards_functions)));
    let mut assignment = Assignment::new(&subject, Method::Judge, game, found, mode);
    let rubric = &mut assignment.rubric;
    ensure!(
        !rubric.checks.is_empty(),
        "{} names no exercise and no transcripts. Begin it with a line such as: exercise = \"stable\"",
        source.name
    );

    let mut ids = HashSet::new();
    if let Some((names, twice)) = keys
        .shown
        .or(keys.hidden)
        .zip(rubric.checks.iter().find(|it| !ids.insert(&it.id)))
    {
        return Err(names.refusal(format!(
            "{} is also the id of one of the judge's checks. Rename the file",
            twice.id
        )));
    }

    add_manual(rubric, Value::section(manual.as_ref())?)?;
    if !rubric.manual.is_empty() {
        rubric.unawarded.clear();
    }
    rubric.shows_hidden = shows_hidden.map_or(Ok(false), |it| it.boolean())?;
    let folder = path.parent().unwrap_or(path);
    rubric.given_files = files.map_or(Ok(Vec::new()), |it| given_files(&it, folder))?;
    assignment.data_files = rubric
        .given_files
        .iter()
        .map(|it| folder.join(&it.0))
        .collect();
    set_points(rubric, points.as_ref())?;
    rubric.total = total.map(|total| total.points(0.01)).transpose()?;
    if let Some(time) = time {
        let limit = time.number().and_then(Limits::seconds);
        assignment.time = Some(limit.ok_or_else(|| time.must_be(Limits::SECONDS))?);
    }
    assignment.commands = program.as_ref().map(commands).transpose()?;
    Ok(assignment)
}

fn exercise_of(value: &Value) -> Result<Spec> {
    let name = value.text()?;
    let Some(exercise) = Exercise::of_assignment(name) else {
        let advice = suggest(name, &Exercise::assignment_names());
        return Err(value.refusal(format!("there is no exercise {name}. {advice}")));
    };
    Ok(Spec::of(exercise))
}

fn add_manual(rubric: &mut Rubric, table: Table) -> Result<()> {
    let example = "{ points = 2, title = \"Names and layout\" }";
    for check in table.0 {
        let [points, title] = check.table(example)?.only(["points", "title"])?;
        let points =
            points.ok_or_else(|| check.must_be(format!("given its points, as in {example}")))?;
        let id = sanitize::line(&check.key);
        let automatic = rubric.checks.iter().map(|it| &*it.id);
        let manual = rubric.manual.iter().map(|it| &*it.id);
        let taken = automatic.chain(manual).chain(MARK_COLUMNS).chain([""]);
        if Vec::from_iter(taken.map(sheet::folded)).contains(&sheet::folded(&id)) {
            return Err(check.refusal(format!(
                "{id} cannot name a manual check, which needs a column of its own in marks.csv. Choose another name"
            )));
        }

        rubric.manual.push(ManualCheck {
            title: sanitize::line(title.as_ref().map_or(Ok(&*id), Value::text)?),
            points: points.points(0.01)?,
            id,
        });
    }
    Ok(())
}

fn set_points(rubric: &mut Rubric, section: Option<&Value>) -> Result<()> {
    let ids: Vec<String> = rubric.points().map(|(id, _)| id.into()).collect();
    let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
    for value in Value::section(section)?.0 {
        let automatic = rubric.checks.iter_mut().map(|it| (&it.id, &mut it.points));
        let mut all = automatic.chain(rubric.manual.iter_mut().map(|it| (&it.id, &mut it.points)));
        match all.find(|(id, _)| **id == value.key) {
            Some((_, points)) => *points = value.points(0.0)?,
            None if value.table("").is_ok() => {
                return Err(
                    value.refusal("an id with a dot in it needs quotes, as in \"one.txt\" = 2")
                );
            }
            None => return Err(value.unknown("check", &ids)),
        }
    }
    rubric.manual.retain(|check| check.points > Points::ZERO);
    match section {
        Some(section) if rubric.checks.iter().all(|it| it.points == Points::ZERO) => {
            Err(section.refusal("every automatic check is left out, so there is nothing to run"))
        }
        _ => Ok(()),
    }
}

fn commands(section: &Value) -> Result<Commands> {
    let [build, run] = Value::section(Some(section))?.only(PROGRAM_KEYS)?;
    let run =
        run.ok_or_else(|| section.refusal("[program] needs a command, as in: run = \"./game\""))?;
    let command = |value: &Value| match value.text()? {
        text if text.contains('\0') => Err(value.must_be("a command")),
        text => Ok(text.to_owned()),
    };
    Ok(Commands {
        build: build.as_ref().map(command).transpose()?,
        run: command(&run)?,
    })
}

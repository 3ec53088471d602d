//! The keys of an assignment that name transcripts and their files, and say how they are compared.

use std::path::{Path, PathBuf};

use anyhow::Result;
use check_games::{Exercise, Spec};
use check_transcripts::diff::Mode;
use check_transcripts::free_prompts;
use check_transcripts::transcript::{self, Markdown, Transcripts};

use super::table::{Value, suggest};

/// Each run gets its own copy of the given files.
const MAX_GIVEN: u64 = 64 << 20;

pub struct TranscriptKeys<'a> {
    pub shown: Option<Value<'a>>,
    pub hidden: Option<Value<'a>>,
    pub compare: Option<Value<'a>>,
    pub tolerance: Option<Value<'a>>,
    pub prompts: Option<Value<'a>>,
}

impl TranscriptKeys<'_> {
    /// `file` is the assignment's.
    pub fn read(&self, file: &Path, spec: Option<&Spec>) -> Result<(Transcripts, Mode)> {
        let mut settings = self
            .compare
            .iter()
            .chain(&self.tolerance)
            .chain(&self.prompts);
        if let (None, None, Some(setting)) = (&self.shown, &self.hidden, settings.next()) {
            return Err(setting.refusal(format!(
                "{} is for transcripts, and there are none",
                setting.key
            )));
        }
        let mode = self.compare.as_ref().map_or(Ok(Mode::Normal), mode)?;
        if let (Mode::Exact, Some(setting)) =
            (mode, self.tolerance.as_ref().or(self.prompts.as_ref()))
        {
            return Err(setting.refusal(format!(
                "{} does not go with compare = \"exact\"",
                setting.key
            )));
        }
        let mut found = self
            .shown
            .as_ref()
            .map_or(Ok(Transcripts::default()), |it| find(it, file, mode, spec))?;
        if let Some(names) = &self.hidden {
            for mut hidden in find(names, file, mode, spec)?.transcripts {
                let place = |it: &transcript::NamedTranscript| {
                    (
                        check_util::files::real(&it.file).ok(),
                        it.title.clone(),
                        it.exercise.map(|_| it.name.clone()),
                    )
                };
                if found
                    .transcripts
                    .iter()
                    .any(|it| place(it) == place(&hidden))
                {
                    return Err(names.refusal(format!(
                        "{} is under transcripts too, where it is not hidden",
                        hidden.name
                    )));
                }
                hidden.is_hidden = true;
                found.transcripts.push(hidden);
            }
        }
        if let Some(value) = &self.tolerance {
            let tolerance = value.number().filter(|it| it.is_finite() && *it >= 0.0);
            let tolerance =
                tolerance.ok_or_else(|| value.must_be("a number such as 0.01, without quotes"))?;
            (found.transcripts.iter_mut()).for_each(|it| it.tolerance = tolerance);
        }
        match &self.prompts {
            Some(value) if value.text()? == "free" => free_prompts::mark(&mut found.transcripts),
            Some(value) => return Err(value.must_be("\"free\", or left out")),
            None => {}
        }
        Ok((found, mode))
    }
}

/// The files that `value` names, each by its path from the assignment's folder and with its contents.
pub fn given_files(value: &Value, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (mut files, mut size) = (Vec::new(), 0);
    for item in value.list()? {
        let path = transcript::path_below(item.text()?).map_err(|reason| item.refusal(reason))?;
        let file = folder.join(&path);
        let known = file.metadata().ok().filter(|it| it.is_file());
        size += known
            .ok_or_else(|| item.refusal(format!("there is no file {}", file.display())))?
            .len();
        if size > MAX_GIVEN {
            return Err(item.refusal(format!("the files have over {} MiB", MAX_GIVEN >> 20)));
        }
        files.push((path, std::fs::read(file)?));
    }
    Ok(files)
}

fn mode(value: &Value) -> Result<Mode> {
    match value.text()? {
        "loose" => Ok(Mode::Loose),
        "exact" => Ok(Mode::Exact),
        other => Err(value.refusal(format!(
            "compare cannot be {other}. {}",
            suggest(other, &["loose", "exact"])
        ))),
    }
}

fn find(value: &Value, file: &Path, mode: Mode, spec: Option<&Spec>) -> Result<Transcripts> {
    let is_variant = spec.is_some_and(|spec| spec.variant() != Spec::of(spec.exercise).variant());
    let mut names: Vec<PathBuf> = Vec::new();
    for item in value.list()? {
        let name = item.text()?;
        if is_variant && Exercise::named(name).is_some() {
            return Err(item.refusal(format!(
                "the built-in transcripts of {name} show the usual game, which a right variant would fail"
            )));
        }
        names.push(name.into());
    }
    let base = file.parent().unwrap_or(file);
    let (exact, built_in) = (mode == Mode::Exact, Exercise::with_transcripts());
    transcript::find(&names, base, exact, Markdown::Handout, &built_in)
        .map_err(|error| value.refusal(format!("{error:#}")))
}

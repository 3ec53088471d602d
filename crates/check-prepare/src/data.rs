//! The data files that lie beside the solution, and that it needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use check_transcripts::transcript::path_below;
use check_util::files;
use lazy_regex::regex;

use crate::job::Job;
use crate::recording::Recording;
use crate::settle::Example;
use crate::solution::{Solution, may_be_built};

const MAX_SIZE: u64 = 16 << 20;
const MAX_FILES: usize = 20;

/// Those that `texts` name.
pub fn named_in(texts: [&str; 2], job: &Job) -> Result<Vec<(PathBuf, Option<Vec<u8>>)>> {
    let folder = if job.solution.is_dir() {
        job.solution
    } else {
        job.solution.parent().unwrap_or(Path::new(""))
    };
    let words = texts
        .into_iter()
        .flat_map(|it| regex!(r"[\w./-]*\w").find_iter(it));
    let paths = BTreeSet::from_iter(words.filter_map(|it| path_below(it.as_str()).ok()));
    let is_data = |path: &PathBuf| {
        let file = folder.join(path);
        file.metadata()
            .is_ok_and(|it| it.is_file() && it.len() <= MAX_SIZE)
            && !check_languages::has_source_ending(path)
            && !check_util::files::has_ending(path, &["h", "hpp", "class"])
            && files::real(&file).ok() != files::real(job.handout).ok()
    };
    let read = |path: PathBuf| Ok((path.clone(), Some(std::fs::read(folder.join(path))?)));
    paths
        .into_iter()
        .filter(is_data)
        .take(MAX_FILES)
        .map(read)
        .collect()
}

/// Takes away each file without which the examples go as before. One that an earlier run of the solution
/// left behind is then seen to be written.
pub fn keep_the_needed(solution: &mut Solution, examples: &mut [&mut Example]) -> Result<()> {
    for at in 0..solution.files.len() {
        let contents = solution.files[at].1.take();
        let mut again = Vec::new();
        for Example { recording, .. } in examples.iter().map(|it| &**it) {
            let run = solution.record(&recording.plan)?;
            let was_there = |it: &(PathBuf, Vec<u8>)| {
                recording.writes.contains(it)
                    || (it.0 == solution.files[at].0 && Some(&it.1) == contents.as_ref())
            };
            if run.steps != recording.steps || !run.writes.iter().all(was_there) {
                break;
            }
            again.push(run);
        }
        // The solution may not mind a missing file, where a student's program does. The class gets
        // each file that stays, so a mere mention is not enough.
        let path = &solution.files[at].0;
        let name = files::with_slashes(path);
        let is_given = |run: &Recording| run.plan.texts().iter().any(|it| it.contains(&name));
        let is_opened = !may_be_built(path)
            && (solution.source.quotes_path(path) || again.iter().any(is_given));
        let is_written = again
            .iter()
            .flat_map(|it| &it.writes)
            .any(|it| it.0 == *path);
        if again.len() < examples.len() || (is_opened && !is_written) {
            solution.files[at].1 = contents;
        } else {
            examples
                .iter_mut()
                .zip(again)
                .for_each(|(example, run)| example.recording = run);
        }
    }
    Ok(())
}

//! `pencil-check prepare`.

use std::time::Duration;

use anyhow::Result;
use check_prepare::Job;
use check_util::sanitize;
use indicatif::{ProgressBar, ProgressStyle};

use crate::assess::contain;
use crate::cli::PrepareFlags;
use crate::output::print;

pub fn run(arguments: &PrepareFlags) -> Result<u8> {
    check_prepare::ensure_new(&arguments.out)?;
    let mut containment = contain(&arguments.containment, &[])?;
    if let Some(containment) = &mut containment {
        containment.allows_own_crates = true;
    }
    let spinner = ProgressBar::new_spinner()
        .with_style(ProgressStyle::with_template("{spinner} {wide_msg}")?);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let time = arguments.time.limit(None);
    let prepared = check_prepare::prepare(&Job {
        handout: &arguments.handout,
        solution: &arguments.solution,
        has_free_prompts: arguments.free_prompts,
        time,
        containment: containment.as_ref(),
        progress: &|step| spinner.set_message(step.to_owned()),
    });
    spinner.finish_and_clear();
    check_util::interrupt::check()?;
    let mut lab = prepared?;
    lab.time_limit = arguments.time.limit.map(|it| it.as_secs_f64());
    lab.write(&arguments.out)?;

    let below = |name: &str| {
        sanitize::escape(&sanitize::shell_word(&check_util::files::with_slashes(
            arguments.out.join(name),
        )))
    };
    let summary = lab.summary(&arguments.handout.to_string_lossy());
    let (post, assignment) = (below("post"), below("assignment.toml"));
    print(&format!(
        "{summary}Give the class {post}, which has nothing hidden. To grade:\n  pencil-check grade {assignment} SUBMISSIONS --out grades/\n"
    ))?;
    Ok(0)
}

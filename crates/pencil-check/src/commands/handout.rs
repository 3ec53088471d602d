//! `pencil-check handout`: an assignment's task as Markdown, for an instructor to post. It shows no
//! transcript of the instructor's, since those are tests.

use std::path::Path;

use anyhow::Result;
use check_model::{Rubric, Task};
use check_transcripts::transcript;
use check_util::sanitize::{self, markdown_code, markdown_text};

use crate::assignment::Assignment;
use crate::output::{print, tell};

pub fn run(name: &Path) -> Result<u8> {
    let assignment = Assignment::open(name)?;
    print(&render(&assignment))?;
    if task(&assignment.rubric).is_none() {
        tell("Note: the assignment names no exercise, so add the task in your own words.");
    }
    if !assignment.transcript_files.is_empty() {
        tell(
            "Note: your transcripts are not shown. For students to check their work, post a copy of the assignment with those that they may see.",
        );
    } else if assignment.file.is_some() {
        let file = &assignment.rubric.subject;
        let note = format!("Note: post {file} too, for students to check their work with.");
        tell(&note);
    }
    Ok(0)
}

fn task(rubric: &Rubric) -> Option<Task> {
    rubric.checkers.iter().find_map(|checker| checker.task())
}

fn render(assignment: &Assignment) -> String {
    let rubric = &assignment.rubric;
    let task = task(rubric).unwrap_or_else(|| Task {
        title: markdown_text(&rubric.subject),
        sections: Vec::new(),
        examples: Vec::new(),
    });
    let mut page = format!("# {}\n\n", task.title);
    for (heading, words) in task.sections {
        page += &format!("## {heading}\n\n{}\n\n", words.trim_end());
    }
    if task.examples.iter().any(|example| example.contains("\n> ")) {
        page +=
            "In the examples, `> ` marks a line that the player types. Do not print that mark. ";
    }
    page += match rubric.definition().transcripts.is_empty() {
        true => "Your wording may differ from that of the examples.\n\n",
        false => {
            "Some checks compare what you print with your instructor's own games, so keep to the wording that you were given.\n\n"
        }
    };
    for (example, number) in task.examples.iter().zip(1..) {
        page += &transcript::as_example(&format!("Example {number}"), example);
    }
    page + &points(rubric) + &command(assignment)
}

fn points(rubric: &Rubric) -> String {
    let scored = rubric.for_student(rubric.scored(rubric.blank()));
    let mut table = String::from("## Points\n\n| Check | Points |\n|---|---:|\n");
    for check in &scored.checks {
        table += &format!("| {} | {} |\n", markdown_text(&check.title), check.points);
    }
    for check in &scored.manual_checks[..rubric.manual.len()] {
        let (title, points) = (markdown_text(&check.title), check.points);
        table += &format!("| {title} (marked by your instructor) | {points} |\n");
    }
    table + &format!("| **Total** | **{}** |\n\n", rubric.max_score())
}

fn command(assignment: &Assignment) -> String {
    let mut words = String::from("## Check your program\n\n");
    let subject = &assignment.rubric.subject;
    let mut name = sanitize::shell_word(subject);
    if assignment.file.is_some() {
        words += &format!("Put {} beside your program. ", markdown_text(subject));
        if subject.starts_with('-') {
            name.insert_str(0, "./");
        }
    }
    let program = match &assignment.commands {
        Some(commands) => {
            if let Some(build) = &commands.build {
                words += &format!("It is built with {}. ", markdown_code(build));
            }
            let run = markdown_code(&commands.run);
            words += &format!("It is run with {run}. In its folder, type:");
            "."
        }
        None => {
            words += "With your own file's name in place of `Main.java`, type:";
            "Main.java"
        }
    };
    format!(
        "{words}\n\n```sh\npencil-check judge {name} {program}\n```\n\nAdd `--watch`, and it checks again each time you save.\n"
    )
}

/// That the examples are true is tested on real programs, in `tests/check`.
#[cfg(test)]
mod tests {
    use super::*;

    fn handout(toml: &str) -> String {
        let file = tempfile::tempdir().unwrap();
        let path = file.path().join("lab 5.toml");
        std::fs::write(&path, toml).unwrap();
        render(&Assignment::open(&path).unwrap())
    }

    #[test]
    fn it_follows_a_variant() {
        let game = "max-take = 4\nlast-wins = true\nnames = ['Ada', 'Robot']\nsymbol = '`'";
        let manual = "style = { points = 2, title = 'Names | <b>layout</b>' }";
        insta::assert_snapshot!(handout(&format!(
            "exercise = '5'\ntotal = 16\n[game]\n{game}\n[manual]\n{manual}"
        )));
    }

    #[test]
    fn nim_names_its_functions_and_gives_its_points() {
        let page = handout("exercise = 'nim-rubric'\n[game]\nmax-take = 5");
        let functions = ["`getNumber`", "`nextTurn`", "`playNim`"];
        for part in functions.iter().chain(&["**18**", "take 1 to 5 coins"]) {
            assert!(page.contains(part), "{part} is not in {page}");
        }
        assert!(!page.contains("1 or 2"), "{page}");
    }
}

//! What a class's grades still wait for from a person. Students go by their places in the class.

use check_model::findings::{Check, UnknownEnding};

use super::class::Class;

#[derive(Default)]
pub struct ToDo<'a> {
    /// Those who need more than their manual checks marked.
    pub review: Vec<usize>,
    pub unmarked: Vec<Chore<&'a Check>>,
    /// Questions that a line in the assignment answers.
    pub endings: Vec<Chore<&'a UnknownEnding>>,
    /// Other questions, with the columns that take the answer.
    pub questions: Vec<Chore<(&'a str, String)>>,
}

/// One thing to do, for any number of students.
pub struct Chore<T> {
    pub what: T,
    pub students: Vec<usize>,
}

pub fn of(class: &Class) -> ToDo<'_> {
    let mut to_do = ToDo::default();
    for (place, row) in class.rows.iter().enumerate() {
        let (findings, questions) = (&row.findings, row.findings.questions());
        if findings.why_unchecked().is_some() || !questions.is_empty() {
            to_do.review.push(place);
        }
        for check in findings.unmarked() {
            add(&mut to_do.unmarked, check, place, |a, b| a.id == b.id);
        }
        for (question, checks) in questions {
            let is_asked =
                |ending: &&UnknownEnding| checks.iter().any(|check| check.id == ending.check);
            let endings: Vec<&UnknownEnding> =
                findings.unknown_endings.iter().filter(is_asked).collect();
            if endings.is_empty() {
                let columns = Vec::from_iter(checks.iter().map(|check| column(class, check)));
                let what = (&*question.question, columns.join(", "));
                add(&mut to_do.questions, what, place, PartialEq::eq);
            }
            for ending in endings {
                // One student's line may follow a win, and another's a loss.
                add(&mut to_do.endings, ending, place, |a, b| {
                    a.phrase.to_lowercase() == b.phrase.to_lowercase()
                        && b.keys.contains(&a.keys[0])
                });
            }
        }
    }
    to_do
}

/// The column of the marks that takes a check's points, and how many it takes.
pub fn column(class: &Class, check: &Check) -> String {
    match class.maximum_of(check) {
        Some(most) => format!("{} (0 to {most})", check.id),
        None => format!("score (0 to {})", class.max_score),
    }
}

fn add<T>(tasks: &mut Vec<Chore<T>>, what: T, place: usize, is_same: impl Fn(&T, &T) -> bool) {
    match tasks.iter_mut().find(|task| is_same(&task.what, &what)) {
        Some(task) if task.students.contains(&place) => {}
        Some(task) => task.students.push(place),
        None => tasks.push(Chore {
            what,
            students: vec![place],
        }),
    }
}

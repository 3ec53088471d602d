//! Blackboard's Grade Center download, whose columns are `Title [Total Pts: 30 Score] |id`.

use anyhow::{Result, ensure};
use check_download::{Identity, System};
use lazy_regex::regex;

use super::layout::{Fit, Layout, Person, choose_assignment, names_agree};
use crate::sheet::{Sheet, folded};

/// How a column that shows points may end its brackets, in the languages that we know of.
const SCORE: &str = "score puntuación puntuacion puntaje pontuação punteggio note punktzahl punkte \
    ergebnis poäng poeng point pisteet puan wynik skóre балл баллы 分数 分數 得分 スコア 점수 الدرجة";

/// The place, the title, what is in the brackets and the id of each column of grades.
fn graded(sheet: &Sheet) -> Vec<(usize, [&str; 3])> {
    let pattern = regex!(r"(?s)^(.*)\[([^\[]*)\]\s*\|(\d+)\s*$");
    let titles = sheet.header.iter().enumerate();
    let columns = titles.filter_map(|(at, title)| Some((at, pattern.captures(title)?.extract().1)));
    columns.collect()
}

pub fn is_export(sheet: &Sheet) -> bool {
    !graded(sheet).is_empty()
}

pub fn layout(sheet: &Sheet, column: Option<&str>) -> Result<Layout> {
    let graded = graded(sheet);
    // Blackboard works out the totals itself.
    let own = graded
        .iter()
        .filter(|(_, [_, kind, _])| !kind.contains("up to"));
    let assignments: Vec<_> = own.map(|(at, [title, _, id])| (*at, *title, *id)).collect();
    ensure!(
        !assignments.is_empty(),
        "{} has only totals, and no assignment",
        sheet.name
    );
    let grade = choose_assignment(sheet, &assignments, column)?;
    let chosen = graded.iter().find(|(at, _)| *at == grade);
    let kind = chosen.map_or("", |(_, [_, kind, _])| kind);
    let most = regex!(r"\d(?:[.,'\s]?\d)*").find(kind);
    let display = most.map_or("", |most| kind[most.end()..].trim());
    let word = display.to_lowercase();
    ensure!(
        word.is_empty() || SCORE.split_whitespace().any(|it| it == word),
        "{}: {} does not hold points, as far as the checker can tell. Set its primary display to \
         Score, and download it again. If \"{display}\" is the word for that, put Score in its place",
        sheet.name,
        sheet.header[grade]
    );
    // The family name and the first name come before it.
    let id = sheet.column("Username").unwrap_or(2.min(grade));
    Ok(Layout {
        system: System::Blackboard,
        columns: (0..graded[0].0).chain([grade]).collect(),
        id,
        grade,
        comment: None,
        modified: None,
        most: most.map_or("", |it| it.as_str()).into(),
        head: Vec::new(),
        people: Person::all(sheet, id, grade).collect(),
    })
}

/// Only a receipt gives a name, and it may have a middle name too.
pub fn fit(person: &Person, who: &Identity) -> Fit {
    let username = match &*who.id {
        "" => &*who.name,
        id => id,
    };
    let words: Vec<String> = who.name.split_whitespace().map(folded).collect();
    let mut parts = person.name.split_whitespace();
    let mut has_all = || parts.all(|word| words.contains(&folded(word)));
    if username != person.id && !who.other_ids.contains(&person.id) {
        Fit::No
    } else if username == who.name || has_all() || names_agree(&who.name, &person.name) {
        Fit::Yes
    } else {
        Fit::Doubtful
    }
}

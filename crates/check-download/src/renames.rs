//! Undoes Canvas's renaming of a file that was handed in before. `import bot` does not find
//! `bot-1.py`.

use lazy_regex::regex;

/// The student's own names for the files of one attempt.
pub fn undo(names: &[&str]) -> Vec<String> {
    let originals: Vec<String> = names.iter().map(|name| original(name)).collect();
    let choose = |(name, original): (&&str, &String)| {
        // Files that would get the same name were numbered by the student.
        match originals.iter().filter(|other| *other == original).count() {
            1 if !names.contains(&&**original) => original.clone(),
            _ => name.to_string(),
        }
    };
    names.iter().zip(&originals).map(choose).collect()
}

fn original(name: &str) -> String {
    // Such a number says which part of the work the file is.
    if regex!(r"(?i)(?:stage|step|part|task|level|phase)-\d\.").is_match(name) {
        return name.into();
    }
    regex!(r"(.)-(?:[1-7]|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(\.\w+)$")
        .replace(name, "$1$2")
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::undo;

    #[test]
    fn only_canvas_own_numbers_are_removed() {
        let uuid = "bot-0f8fad5b-d9cb-469f-a165-70867728950e.py";
        assert_eq!(undo(&["game-2.py", uuid]), ["game.py", "bot.py"]);
        assert_eq!(undo(&["stage-5-1.py"]), ["stage-5.py"]);
        for kept in [
            ["game.py", "game-1.py"],
            ["v-1.py", "v-2.py"],
            ["stage-4.py", "game-8.py"],
        ] {
            assert_eq!(undo(&kept), kept);
        }
    }
}

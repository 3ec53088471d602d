//! A class that is graded by its functions.

use crate::support::*;

const NIM: &str = include_str!("../samples/nim.py");

#[test]
#[ignore = "needs Python"]
fn nim_is_out_of_18_and_a_mark_overrides() {
    let slip = NIM.replace("    return pile\n", "    return float(pile)\n");
    let desk = Desk::with_folder(files!["a.py" => NIM, "b.py" => slip]);
    desk.write("lab.toml", "exercise = 'nim'");
    desk.update("class");
    assert_eq!(desk.scores(), "a pass 11|b pass 11");

    desk.write("lab.toml", "exercise = 'nim-rubric'");
    desk.update("class");
    assert_eq!(desk.scores(), "a pass 18|b fail 17");
    desk.mark("a", "turn-calls", "0");
    desk.mark("b", "turn-type", "1");
    desk.update("class");
    assert_eq!(desk.scores(), "a fail 17|b pass 18");
}

#[test]
#[ignore = "needs Python"]
fn without_a_harness_the_seven_wait_for_marks() {
    let desk = Desk::with_folder(files!["a/nim.py" => NIM]);
    desk.write(
        "lab.toml",
        "exercise = 'nim-rubric'\n[program]\nrun = '/usr/bin/python3 nim.py'",
    );
    desk.update("class");
    assert_eq!(desk.scores(), "a needs-review ");
    let titles = desk.sheet().remove(0).into_iter();
    let seven =
        Vec::from_iter(titles.filter(|it| it.starts_with("number-") || it.starts_with("turn-")));
    assert_eq!(seven.len(), 7);
    seven.iter().for_each(|id| desk.mark("a", id, "1"));
    desk.update("class");
    assert_eq!(desk.scores(), "a pass 18");
}

//! Follows each guide in a copy of its example. The lines that it shows must be printed, in order.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use lazy_regex::regex;

use crate::support::root;

/// Returns how many commands were run.
fn follow(guide: &str, example: Option<&str>) -> usize {
    let desk = tempfile::tempdir().unwrap();
    if let Some(example) = example {
        let files = root().join("examples").join(example).join(".");
        let copied = Command::new("cp")
            .arg("-r")
            .args([&files, desk.path()])
            .status();
        assert!(copied.unwrap().success());
    }
    let page = fs::read_to_string(root().join("docs/guides").join(guide)).unwrap();
    let mut commands = 0;
    for block in regex!(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```$").captures_iter(&page) {
        let [language, file, text] = block.extract().1;
        if !file.is_empty() {
            fs::write(desk.path().join(file), text).unwrap();
        } else if language == "console" {
            for step in regex!(r"(?m)^\$ ").split(text).skip(1) {
                let (command, shown) = step.split_once('\n').unwrap();
                assert_prints(command, shown, desk.path());
                commands += 1;
            }
        }
    }
    commands
}

fn assert_prints(command: &str, shown: &str, folder: &Path) {
    let checkers = Path::new(env!("CARGO_BIN_EXE_pencil-check")).with_file_name("");
    let path = format!("{}:{}", checkers.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]);
    let run = shell
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8(run.stdout).unwrap();
    let any_version = |line: &str| {
        regex!(r"Python [\d.]+")
            .replace(line.trim_end(), "")
            .into_owned()
    };
    let mut lines = printed.lines().map(any_version);
    for line in shown.lines().map(any_version) {
        assert!(
            lines.any(|it| it == line),
            "{command} lacks {line:?}:\n{printed}"
        );
    }
    assert!(
        run.status.success() || !shown.is_empty(),
        "{command}:\n{printed}"
    );
}

#[test]
#[ignore = "needs Python, Java, Node and Landlock"]
fn each_guide_can_be_followed() {
    assert_eq!(follow("write-a-stage.md", None), 2);
    assert_eq!(follow("check-a-transcript.md", Some("greeting")), 6);
    assert_eq!(follow("grade-a-class.md", Some("lab2")), 7);
    assert_eq!(follow("prepare-a-lab.md", Some("parking")), 6);
    assert_eq!(follow("check-functions.md", Some("functions")), 4);
}

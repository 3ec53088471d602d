//! Which compiler or interpreter is used. The tests put their own on the `PATH`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{Desk, Run};

/// A `python3` of this version, which builds anything and runs `game` in place of any program.
fn python(version: &str, game: &str) -> String {
    format!(
        "#!/bin/sh
        case $* in
        *sys.version*) printf '%s\\n' {version} \"$0\" /none /none /none ;;
        -c*) [ {version} != 3.99.0 ] || [ -z \"$3\" ] || echo \"missing: $3\" ;;
        *) {game} ;;
        esac"
    )
}

const RIGHT: &str = "echo '|||'; echo 'Your turn!'; echo ok";

fn judge(tools: &[(&str, String)], source: &str) -> Run {
    let mut desk = Desk::new().with("game.py", source);
    for (path, script) in tools {
        desk = desk.with(path, script);
        fs::set_permissions(desk.path(path), Permissions::from_mode(0o755)).unwrap();
    }
    let path = std::env::join_paths([desk.path("a"), desk.path("b")]).unwrap();
    desk.check("judge simple --format json -- game.py")
        .env("PATH", path)
        .run()
}

#[test]
fn the_newest_on_the_path_is_used_whatever_it_is_called() {
    let works = |version| python(version, RIGHT);
    for (tools, used) in [
        (
            vec![
                ("a/python3", works("3.9.1")),
                ("b/python3", works("3.10.1")),
            ],
            "3.10.1",
        ),
        (
            vec![
                ("a/python3", works("3.9.1")),
                ("b/python3.13", works("3.13.1")),
            ],
            "3.13.1",
        ),
        (
            vec![
                ("a/python3.9", works("3.9.1")),
                ("a/python3.10", works("3.10.1")),
            ],
            "3.10.1",
        ),
        (
            vec![
                ("a/python3.14", "#!/bin/sh\nexit 127".into()),
                ("b/python3", works("3.9.1")),
            ],
            "3.9.1",
        ),
        (
            vec![
                ("a/python3", works("3.9.1")),
                ("a/python3.13-config", works("3.13.1")),
            ],
            "3.9.1",
        ),
    ] {
        assert_eq!(
            judge(&tools, "print()").json()["toolchain"],
            format!("Python {used}")
        );
    }
}

#[test]
fn the_usual_one_is_used_for_a_library_that_only_it_has() {
    let tools = [
        ("a/python3", python("3.9.1", RIGHT)),
        ("a/python3.99", python("3.99.0", RIGHT)),
    ];
    assert_eq!(
        judge(&tools, "print()").json()["toolchain"],
        "Python 3.99.0"
    );
    assert_eq!(
        judge(&tools, "import colours\nprint()").json()["toolchain"],
        "Python 3.9.1"
    );
}

#[test]
fn a_toolchain_that_runs_no_program_gives_no_zero() {
    let run = judge(
        &[("a/python3", python("3.9.1", "echo 'No settings'; exit 1"))],
        "print()",
    );
    assert_eq!(run.json()["verdict"], "could-not-check");
    run.says("Python 3.9.1 fails here even on the smallest program")
        .says("No settings");
}

#[test]
fn the_usual_one_is_used_for_what_the_newest_has_taken_out() {
    let refuses =
        "case $1 in *game.py) echo 'Population must be a sequence'; exit 1;; esac; echo ok";
    let tools = [
        ("a/python3", python("3.9.1", RIGHT)),
        ("a/python3.14", python("3.14.1", refuses)),
    ];
    let report = judge(&tools, "print()").json();
    assert_eq!(
        [&report["verdict"], &report["toolchain"]],
        ["pass", "Python 3.9.1"]
    );
}

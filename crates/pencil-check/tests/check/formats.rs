//! The JSON, JUnit and Gradescope reports of `diff` are valid, and agree.

use roxmltree::Document;
use serde_json::{Value, json};

use crate::support::{Check, Desk};

/// The three reports on one program, each with the exit code `code`.
fn reports(diff: impl Fn(&str) -> Check, code: i32) -> (Value, String, Value) {
    let report = |format| diff(&format!("--format {format}")).exits(code);
    (
        report("json").json(),
        report("junit").stdout,
        report("gradescope").json(),
    )
}

fn count(junit: &str, tag: &str) -> usize {
    let document = Document::parse(junit).expect("the XML is well formed");
    let nodes = document.descendants();
    nodes.filter(|node| node.has_tag_name(tag)).count()
}

#[test]
fn a_pass() {
    let desk = Desk::new();
    let diff = |format: &str| {
        desk.check(&format!("diff pencil-game {format}"))
            .on_script("\"$GAME\"")
    };
    let (json, junit, gradescope) = reports(diff, 0);
    assert_eq!(json["verdict"], "pass");
    assert_eq!([&json["score"], &gradescope["score"]], [2, 2]);
    assert_eq!(
        [count(&junit, "testcase"), count(&junit, "failure")],
        [2, 0]
    );
}

#[test]
fn a_failure_with_text_that_each_format_treats_specially() {
    let desk = Desk::new()
        .with("t/<a&b>.txt", "> 1\nok\n")
        .with("t/right.txt", "> 2\nok\n");
    let script = r#"read a; [ $a = 2 ] && echo ok || printf '<b>"]]>\t\033\357\277\277\\\n'"#;
    let diff = |format: &str| {
        desk.check(&format!("diff --exact t {format}"))
            .on_script(script)
    };
    let (json, junit, gradescope) = reports(diff, 1);
    let shown = r#"<b>"]]>\t\e\u{ffff}\"#;

    assert_eq!(json["verdict"], "fail");
    assert_eq!([&json["score"], &gradescope["score"]], [1, 1]);
    assert_eq!(json["checks"][0]["fault"]["actual"], shown);
    for (index, status) in ["failed", "passed"].into_iter().enumerate() {
        let (check, test) = (&json["checks"][index], &gradescope["tests"][index]);
        assert_eq!([&check["status"], &test["status"]], [status, status]);
        assert_eq!(check["title"], test["name"]);
        assert_eq!(test["output_format"], "text");
    }

    assert_eq!(
        [count(&junit, "testcase"), count(&junit, "failure")],
        [2, 1]
    );
    let document = Document::parse(&junit).unwrap();
    let mut nodes = document.descendants();
    let failure = nodes.find(|node| node.has_tag_name("failure")).unwrap();
    let name = failure.parent().unwrap().attribute("name");
    assert_eq!(name, Some("t/<a&b>.txt"));
    assert!(failure.text().unwrap().contains(shown));
    assert_eq!(gradescope["tests"][0]["output"], failure.text().unwrap());
}

#[test]
fn a_compile_error_scores_nothing() {
    let desk = Desk::new().with("main.rs", "fn main() { broken }");
    let (json, junit, gradescope) = reports(
        |format| desk.check(&format!("diff fair {format} -- main.rs")),
        1,
    );
    assert_eq!(json["verdict"], "build-failed");
    assert_eq!([&json["score"], &gradescope["score"]], [0, 0]);
    assert_eq!([count(&junit, "failure"), count(&junit, "error")], [1, 0]);
}

#[test]
fn what_could_not_be_checked_has_no_grade() {
    let desk = Desk::new();
    for arguments in [
        "fair FORMAT -- no-such-program",
        "absent.txt FORMAT -- true",
    ] {
        let diff =
            |format: &str| desk.check(&format!("diff {}", arguments.replace("FORMAT", format)));
        let (json, junit, gradescope) = reports(diff, 2);
        assert_eq!(json["verdict"], "could-not-check");
        assert_eq!(json["score"], json!(null));
        assert_eq!([count(&junit, "failure"), count(&junit, "error")], [0, 1]);
        let output = gradescope["output"].as_str().unwrap();
        assert!(output.starts_with("This work was NOT GRADED"), "{output}");
    }
}

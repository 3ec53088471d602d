//! Each toolchain builds and runs inside the containment.

use crate::support::*;

#[test]
#[ignore = "needs Python, Java, C, C++ and Node.js"]
fn every_language_works_contained() {
    let c = include_str!("programs/counted.c");
    let files = files![
        "c.c" => c,
        "cpp.cpp" => format!("#include <iostream>\n{c}"),
        "java.java" => JAVA,
        "js.js" => include_str!("programs/counted.js"),
        "python.py" => PYTHON,
        "rust.rs" => RIGHT,
    ];
    assert_rows(
        &Desk::with_folder(files).grade(),
        &[
            "c,,,pass,",
            "cpp,,,pass,",
            "java,,,pass,",
            "js,,,pass,",
            "python,,,pass,",
            "rust,,,pass,",
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_module_that_canvas_renamed_is_imported() {
    let files = files![
        "a_501_9001_main.py" => "import game\nprint(end='')",
        "a_501_9002_game-0f8fad5b-d9cb-469f-a165-70867728950e.py" => PYTHON,
    ];
    assert_rows(&Desk::with_folder(files).grade(), &["a,501,no,pass,"]);
}

#[test]
fn a_missing_toolchain_is_not_a_zero() {
    let desk = Desk::with_folder(files!["a.java" => JAVA]);
    let run = desk.grader("out").env("PATH", desk.path("none")).output();
    assert_rows(
        &desk.rows(run.unwrap()),
        &["a,,,needs-review,javac is not installed"],
    );
}

//! Right programs, as students really save and arrange them.

use crate::support::*;

fn graded(transcript: &str, files: Files) -> [Vec<Row>; 2] {
    [Desk::with_folder(files.clone()), Desk::with_zip(zip(files))].map(|desk| {
        desk.write("t.txt", transcript);
        let mut checker = desk.checker();
        desk.rows(
            checker
                .args(["grade", "t.txt", "class", "--out", "out"])
                .output()
                .unwrap(),
        )
    })
}

#[track_caller]
fn assert_graded(transcript: &str, files: Files, expected: &[&str]) {
    (graded(transcript, files).iter()).for_each(|rows| assert_rows(rows, expected));
}

#[test]
fn a_source_may_be_in_an_older_code_page_or_pasted_from_a_web_page() {
    let source = "fn main() {\n    println!(\"Введите имя:\u{a0}{}\", \"\u{a0}\".len());\n}";
    let files = files![
        "a.rs" => encoding_rs::WINDOWS_1251.encode(source).0,
        "b.rs" => source.replace("    ", "\u{a0} \u{2003}\u{200b}"),
    ];
    assert_graded("Введите имя: 2", files, &["a,,,pass,", "b,,,pass,"]);
}

#[test]
fn a_module_may_be_named_like_build_output() {
    let program = |name: &str| {
        files![
            format!("{name}/src/main.rs") => format!("mod {name}; fn main() {{ {name}::greet() }}"),
            format!("{name}/src/{name}/mod.rs") => "pub fn greet() { println!(\"Hi\"); }",
            format!("{name}/{name}/old.rs") => "fn main() {}",
        ]
    };
    let files = ["build", "out", "target"].map(program).concat();
    assert_graded(
        "Hi",
        files,
        &["build,,,pass,", "out,,,pass,", "target,,,pass,"],
    );
}

#[test]
#[ignore = "needs Java"]
fn so_may_a_java_package() {
    let main = "package app; public class Main { public static void main(String[] a) {
        System.out.println(app.out.Text.IT + app.target.deep.Text.IT); } }";
    let class = |package, text| {
        format!(
            "package app.{package}; public class Text {{ public static String IT = \"{text}\"; }}"
        )
    };
    let files = files![
        "a/src/app/Main.java" => main,
        "a/src/app/out/Text.java" => class("out", "H"),
        "a/src/app/target/deep/Text.java" => class("target.deep", "i"),
        "a/out/production/app/Main.java" => main.replace("println", "oops"),
        "b/notes.txt" => "",
    ];
    assert_graded("Hi", files, &["a,,,pass,", "b,,,needs-review,"]);
}

#[test]
#[ignore = "needs C and make"]
fn a_c_program_may_need_its_own_makefile() {
    let program = |name: &str, body: &str, flags: &str| {
        files![
            format!("{name}/hi.c") => format!("#include <stdio.h>\nint main(void) {{\n{body}\n}}"),
            format!("{name}/Makefile") => format!("hi: hi.c\n\tcc {flags} -o hi hi.c\n"),
        ]
    };
    let files = [
        program("a", "puts(WORD);", "-DWORD='\"Hi\"'"),
        program("b", "#ifdef LOUD\nputs(\"Hi\");\n#endif", "-D LOUD"),
        program("c", "puts(\"Hi\")", "-Wall"),
        program("d", "puts(\"Ho\");", "-DNDEBUG"),
    ];
    let expected = [
        "a,,,pass,",
        "b,,,needs-review,defines LOUD",
        "c,,,build-failed,",
        "d,,,fail,",
    ];
    assert_graded("Hi", files.concat(), &expected);
}

#[test]
#[ignore = "needs Java"]
fn java_has_a_currency_and_another_locale_is_no_fault() {
    let program = |amount| {
        format!(
            "class A {{ public static void main(String[] a) {{
        System.out.println(java.text.NumberFormat.getCurrencyInstance().format({amount})); }} }}"
        )
    };
    let files = files!["a.java" => program(7), "b.java" => program(8)];
    assert_graded("$7.00", files.clone(), &["a,,,pass,", "b,,,fail,"]);
    assert_graded(
        "7,00 €",
        files,
        &["a,,,needs-review,record it", "b,,,fail,"],
    );
}

#[test]
#[ignore = "needs Python and Node"]
fn a_warning_in_the_middle_of_a_run_is_not_the_programs() {
    let files = files![
        "a.py" => "import warnings\ninput('Name: ')\nprint('H', end='', flush=True)\nwarnings.warn('Old')\nprint('i')",
        "b.js" => "process.stdout.write('Name: '); process.stdin.once('data', () => {
            process.emitWarning('Old'); setImmediate(() => { console.log('Hi'); process.exit(); }); });",
    ];
    assert_graded("Name: > Aa\nHi", files, &["a,,,pass,", "b,,,pass,"]);
}

#[test]
#[ignore = "needs C and Python"]
fn headers_and_scripts_may_lie_in_such_a_folder_and_tmpfile_is_no_fault() {
    let files = files![
        "a/main.c" => "#include \"out/hi.h\"\nint main(void) { puts(HI); }",
        "a/out/hi.h" => "#include <stdio.h>\n#define HI \"Hi\"",
        "b/main.py" => "from target.hi import HI\nprint(HI)",
        "b/target/hi.py" => "HI = 'Hi'",
        "c/main.c" => "#include <stdio.h>\nint main(void) { fputs(\"x\", tmpfile()); puts(\"Hi\"); }",
    ];
    assert_graded(
        "Hi",
        files,
        &["a,,,pass,", "b,,,pass,", "c,,,needs-review,--contain=no"],
    );
}

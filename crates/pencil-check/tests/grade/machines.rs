//! Right programs from other machines. Each runs, or needs review with the cause, whichever
//! toolchains are installed and whatever the locale.

use Outcome::{Broken, From, LibraryOf, Review, Runs, Until};

use crate::support::*;

#[derive(Clone, Copy)]
enum Outcome {
    Runs,
    /// It runs from this version on. With an older one, the reason for review names it.
    From(&'static str),
    /// It runs before this version, and needs review from there on.
    Until(&'static str),
    /// It uses the library of this version. An older one cannot tell which version that is.
    LibraryOf(&'static str),
    Review(&'static str),
    /// It compiles on no machine.
    Broken,
}

/// What each program prints.
const GAME: &str = "|||\nYour turn!\nCafé\n";
const TEXT: &str = r#""|||\nYour turn!\nCafé""#;

fn version(text: &str) -> Vec<u32> {
    let numbers = text.rsplit(' ').next().unwrap().split(['.', '_', '-', '+']);
    numbers.map_while(|number| number.parse().ok()).collect()
}

/// The first case is the plainest program of its language. In a file, `TEXT` is the game in quotes.
fn check(cases: Vec<(&str, Outcome, Files)>) {
    let desk = Desk::with_folder(Vec::new());
    desk.write("game.txt", GAME);
    for (name, _, files) in &cases {
        for (path, contents) in files {
            let contents = String::from_utf8_lossy(contents).replace("TEXT", TEXT);
            desk.write(&format!("class/{name}/{path}"), contents);
        }
    }
    let run = |locale: &str, arguments: &str| {
        let mut checker = desk.checker();
        checker
            .args(arguments.split(' '))
            .env("LANG", locale)
            .env("LC_ALL", locale);
        checker.output().unwrap()
    };
    let report = |locale: &str, command: &str, name: &str| -> serde_json::Value {
        let run = run(locale, &format!("{command} --format json -- class/{name}"));
        serde_json::from_slice(&run.stdout).unwrap()
    };
    let judged = report("xx_XX.UTF-8", "judge simple", cases[0].0);
    let toolchain = judged["toolchain"].as_str().unwrap().to_owned();
    assert_eq!(judged["verdict"], "pass");
    assert_eq!(report("", "diff game.txt", cases[0].0)["verdict"], "pass");
    let graded = run("POSIX", "grade game.txt class --out out");
    assert!(String::from_utf8_lossy(&graded.stdout).contains(&toolchain));
    assert!(desk.read("out/report.html").contains(&toolchain));
    let rows = desk.rows(graded);

    let mut wrong = Vec::new();
    for (name, outcome, _) in &cases {
        let is_before = |other| version(&toolchain) < version(other);
        let (status, words) = match *outcome {
            From(needed) if is_before(needed) => ("needs-review", format!("needs {needed} ")),
            LibraryOf(needed) if is_before(needed) => ("needs-review", "another version".into()),
            Until(gone) if !is_before(gone) => ("needs-review", "another version".into()),
            Runs | From(_) | Until(_) | LibraryOf(_) => ("pass", String::new()),
            Review(words) => ("needs-review", words.into()),
            Broken => ("build-failed", toolchain.clone()),
        };
        let row = rows.iter().find(|row| row.student == *name).unwrap();
        if row.status != status || !row.first_fault.contains(&words) {
            wrong.push(format!("{row:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs Python"]
fn python() {
    let script = |start: &str| files!["game.py" => format!("{start}\nprint(TEXT)\n")];
    let prints = |path: &str| format!("print(open({path}).read(), end='')");
    check(vec![
        ("plain", Runs, script("")),
        (
            "method",
            From("Python 3.9"),
            script("try: 'a'.removeprefix('a')\nexcept Exception: exit()"),
        ),
        (
            "annotation",
            LibraryOf("Python 3.9"),
            script("def f(piles: list[int]): pass"),
        ),
        (
            "match",
            From("Python 3.10"),
            script("match 1:\n    case 1: pass"),
        ),
        (
            "union",
            From("Python 3.10"),
            script("def f(pile: int | None): pass"),
        ),
        (
            "enum",
            LibraryOf("Python 3.11"),
            script("from enum import StrEnum"),
        ),
        ("quotes", From("Python 3.12"), script("f\"{\"|\" * 3}\"")),
        (
            "generic",
            From("Python 3.12"),
            script("def first[T](all: T): pass"),
        ),
        (
            "default",
            From("Python 3.13"),
            script("def first[T = int](all: T): pass"),
        ),
        (
            "except",
            From("Python 3.14"),
            script("try: pass\nexcept ValueError, TypeError: pass"),
        ),
        (
            "forward",
            From("Python 3.14"),
            script("class A:\n    def other(self) -> A: pass"),
        ),
        (
            "width",
            Runs,
            script("import os\n1 / os.get_terminal_size().columns"),
        ),
        (
            "exported",
            Review("Jupyter"),
            script("get_ipython().system('cls')"),
        ),
        (
            "removed",
            Until("Python 3.10"),
            script("from collections import Iterable"),
        ),
        (
            "float",
            Until("Python 3.12"),
            script("import random\nrandom.randint(1, 6 / 2)"),
        ),
        (
            "user",
            Runs,
            script("import os\nos.environ['USERNAME']\nopen(os.environ['TEMP'] + '/log', 'x')"),
        ),
        (
            "variable",
            Review("another system"),
            script("import os\nos.environ['WINDIR']"),
        ),
        ("bracket", Broken, script("print((1)")),
        (
            "broken-beside-a-report",
            Broken,
            files!["game.py" => "print((1)", "report.pdf" => ""],
        ),
        (
            "draft",
            Runs,
            files!["main.py" => "print(TEXT)", "stage1.py.txt" => "print(1)"],
        ),
        ("indent", Broken, script("if True:\npass")),
        (
            "new-and-broken",
            Broken,
            script("if True\n    pass\nmatch 1:\n    case 1: pass"),
        ),
        (
            "cls",
            Runs,
            script(
                "import os, subprocess\nos.system('CLS')\nos.system('pause >nul')\nsubprocess.run(['clear'])\nos.system('color 0a & title Game')",
            ),
        ),
        (
            "timeout",
            Runs,
            script("import os\nos.system('cmd.exe /c cls')"),
        ),
        (
            "window",
            Review("opens a window"),
            script("import tkinter\ntkinter.Tk()"),
        ),
        ("keys", Review("single keys"), script("import msvcrt")),
        (
            "curses",
            Review("on the screen"),
            script("import curses\ncurses.wrapper(lambda screen: screen.getch())"),
        ),
        (
            "library",
            Review("no_such_library"),
            script("import no_such_library"),
        ),
        (
            "lost-file",
            Review("words.txt"),
            script("open('words.txt')"),
        ),
        ("ending", Runs, files!["GAME.PY" => "print(TEXT)"]),
        (
            "case",
            Runs,
            files!["main.py" => "import rows\nrows.draw()", "Rows.py" => "def draw(): print(TEXT)"],
        ),
        (
            "own-random",
            Runs,
            files!["src/game.py" => "import random, os\nrandom.randint(1, 2)\nprint(TEXT)", "random.py" => "def broken(): raise", "os.py" => ""],
        ),
        (
            "capital-random",
            Runs,
            files!["Random.py" => "import random\nrandom.randint(1, 2)\nprint(TEXT)"],
        ),
        (
            "computed",
            Runs,
            files!["game.py" => prints("'e' + 'n.txt'"), "en.txt" => GAME],
        ),
        (
            "backslash",
            Runs,
            files!["game.py" => prints(r"'Data\\Game.TXT'"), "data/game.txt" => GAME],
        ),
        (
            "from-the-top",
            Runs,
            files!["src/game.py" => prints("'data/game.txt'"), "data/game.txt" => GAME],
        ),
        (
            "hidden",
            Runs,
            files!["game.py" => prints("'.game'"), ".game" => GAME],
        ),
        (
            "saves",
            Runs,
            files!["game.py" => "open('saves/1', 'x')\nopen('out/1', 'x')\nprint(TEXT)", "saves/" => "", "out/" => ""],
        ),
        (
            "word-list",
            Runs,
            files!["game.py" => "assert len(open('wor' + 'ds').read()) > 5e6\nprint(TEXT)", "words" => "pencil\n".repeat(800_000)],
        ),
    ]);
}

#[test]
#[ignore = "needs Java"]
fn java() {
    let class = |before: &str, body: &str| {
        format!(
            "{before}\npublic class Main {{ public static void main(String[] a) throws Exception {{\n{body}\nSystem.out.println(TEXT); }} }}"
        )
    };
    let main = |body: &str| files!["Main.java" => class("import java.util.*;", body)];
    let resource = |name: &str| format!("Main.class.getResourceAsStream(\"{name}\").read();");
    check(vec![
        ("plain", Runs, main("")),
        ("var", From("Java 10"), main("var pile = 1;")),
        ("repeat", LibraryOf("Java 11"), main("\"|\".repeat(3);")),
        (
            "arrow",
            From("Java 14"),
            main("switch (1) { case 1 -> { } }"),
        ),
        (
            "range",
            LibraryOf("Java 17"),
            main("new Random().nextInt(1, 4);"),
        ),
        (
            "first",
            LibraryOf("Java 21"),
            main("new ArrayList<>(Arrays.asList(1)).getFirst();"),
        ),
        (
            "pattern",
            From("Java 21"),
            main("Object o = 1; switch (o) { case Integer i -> { } default -> { } }"),
        ),
        ("io", From("Java 25"), main("IO.print(\"\");")),
        (
            "module",
            From("Java 25"),
            files!["Main.java" => class("import module java.base;", "")],
        ),
        (
            "compact",
            From("Java 25"),
            files!["Last pencil.java" => "record Pile(int n) {}\nvoid main() { IO.println(TEXT); }"],
        ),
        (
            "instance",
            From("Java 25"),
            files!["Main.java" => "class Main { void main() { System.out.println(TEXT); } }"],
        ),
        (
            "prologue",
            From("Java 25"),
            main("class A { A() { int n = 1; super(); } }"),
        ),
        (
            "module-prologue",
            From("Java 25"),
            files!["Main.java" => class("import module java.base;", "class A { A() { int n = 1; super(); } }")],
        ),
        ("underscore", Runs, main("for (int _ = 0; _ < 3; _++) { }")),
        (
            "template",
            Review("another version"),
            main("String pile = STR.\"\\{1}\";"),
        ),
        (
            "new-and-broken",
            Broken,
            main("int pile = 1\nvar first = 2;"),
        ),
        ("semicolon", Broken, main("int pile = 1")),
        (
            "misspelt-public",
            Broken,
            files!["Main.java" => class("", "").replace("public static", "pubic static")],
        ),
        ("brace", Broken, main("}")),
        (
            "misspelt-method",
            Broken,
            main("new Scanner(System.in).nextline();"),
        ),
        ("own-method", Broken, main("Main.getFirst();")),
        (
            "misspelt-package",
            Broken,
            files!["Main.java" => class("import java.utill.*;", "")],
        ),
        (
            "library",
            Review("org.example"),
            files!["Main.java" => class("import org.example.Dice;", "")],
        ),
        (
            "cls",
            Runs,
            main(
                "new ProcessBuilder(\"cmd\", \"/c\", \"cls\").inheritIO().start().waitFor();\nRuntime.getRuntime().exec(\"cmd /c pause\").waitFor();",
            ),
        ),
        (
            "swing",
            Review("opens a window"),
            main(
                "try { javax.swing.JOptionPane.showInputDialog(1); } catch (Throwable e) { return; }",
            ),
        ),
        (
            "unused-swing",
            Runs,
            files!["Main.java" => class("import javax.swing.JFrame;", "")],
        ),
        (
            "javafx",
            Review("opens a window"),
            files!["Main.java" => class("import javafx.stage.Stage;", "")],
        ),
        (
            "umlaut",
            Runs,
            files!["Spielü.java" => class("", "").replace("Main", "Spielü")],
        ),
        (
            "resource",
            Runs,
            files!["src/a/Main.java" => class("package a;", &resource("rules")), "src/a/rules" => "1"],
        ),
        (
            "maven",
            Runs,
            files!["src/main/java/Main.java" => class("", &resource("/rules")), "src/main/resources/rules" => "1"],
        ),
    ]);
}

#[test]
#[ignore = "needs C and C++"]
fn c_and_cpp() {
    let program = |before: &str, body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n{before}\nint main(void) {{\n{body}\nputs(TEXT); return 0; }}\n"
        )
    };
    let c = |before: &str, body: &str| files!["game.c" => program(before, body)];
    let cpp = |before: &str, body: &str| files!["game.cpp" => program(before, body)];
    check(vec![
        ("plain", Runs, c("", "")),
        ("bool", Runs, c("", "bool over = false;")),
        (
            "own-bool",
            Runs,
            c("typedef enum { false, true } bool;", ""),
        ),
        (
            "parent-folder",
            Runs,
            files!["src/game.c" => program("", "fgetc(fopen(\"../pile.txt\", \"r\"));"), "pile.txt" => "1"],
        ),
        (
            "backup",
            Runs,
            files!["game.c" => program("int pile(void);", "pile();"), "pile.c" => "int pile(void) { return 1; }", "old.c.txt" => "int pile(void) { return 2; }"],
        ),
        (
            "test-folder",
            Runs,
            files!["Test/game.c" => program("int pile(void);", "pile();"), "Test/pile.c" => "int pile(void) { return 1; }"],
        ),
        (
            "prototype",
            Runs,
            files!["game.c" => "#include <stdio.h>\nvoid main(void);\nvoid main(void) { puts(TEXT); }"],
        ),
        (
            "own-stricmp",
            Runs,
            c("int stricmp(char *a, char *b) { return 0; }", ""),
        ),
        (
            "windows-and-misspelt",
            Broken,
            c("#include <windows.h>", "pencls = 1;"),
        ),
        (
            "cpp-own-count",
            Runs,
            cpp(
                "#include <string>\nusing namespace std;\nint count;",
                "count = string().starts_with(\"a\");",
            ),
        ),
        (
            "own-header",
            Runs,
            files!["game.c" => program("#include <pile.h>", ""), "pile.h" => ""],
        ),
        (
            "own-getline",
            Runs,
            c("int getline(char *line) { return 0; }", ""),
        ),
        (
            "own-y1",
            Review("another system"),
            cpp("#include <math.h>\nint y1;", ""),
        ),
        ("macos", Review("fpurge"), c("", "fpurge(stdin);")),
        ("misspelt", Broken, c("", "pritnf(\"\");")),
        ("nullptr", From("GCC 13"), c("", "int *p = nullptr;")),
        ("semicolon", Broken, c("", "int pile = 1")),
        (
            "windows",
            Runs,
            c(
                "#include <Windows.h>\n#include <conio.h>",
                "SetConsoleOutputCP(CP_UTF8); Sleep(9); system(\"cls\"); system(\"PAUSE\"); _getch();",
            ),
        ),
        (
            "more-windows",
            Review("Windows"),
            c("#include <windows.h>", "COORD place;"),
        ),
        (
            "windows-and-broken",
            Broken,
            c("#include <windows.h>", "int pile = 1"),
        ),
        (
            "keys",
            Review("single keys"),
            c("#include <conio.h>", "if (getch() != '1') return 0;"),
        ),
        (
            "curses",
            Review("on the screen"),
            c("#include <curses.h>", "initscr();"),
        ),
        ("library", Review("cs50.h"), c("#include <cs50.h>", "")),
        (
            "void-main",
            Runs,
            files!["GAME.C" => "#include <Stdio.h>\nvoid main() { puts(TEXT); }"],
        ),
        (
            "header",
            Runs,
            files!["game.c" => program("#include \"Lib\\rules.h\"\n#include \"PILE.H\"", ""), "lib/Rules.h" => "", "Pile.h" => ""],
        ),
        (
            "cpp-20",
            Runs,
            cpp("#include <string>", "std::string().starts_with(\"a\");"),
        ),
        (
            "cpp-print",
            From("GCC 14"),
            cpp("#include <print>", "std::print(\"\");"),
        ),
        (
            "cpp-14",
            Runs,
            cpp(
                "#include <cstddef>\nusing namespace std;\ntypedef char byte;",
                "byte b;",
            ),
        ),
        (
            "cpp-headers",
            Runs,
            cpp(
                "#include <iostream>",
                "std::numeric_limits<int>::max(); std::vector<int> piles; strlen(\"\");",
            ),
        ),
        (
            "cpp-void-main",
            Runs,
            files!["game.cpp" => "#include <cstdio>\nvoid main(int n, char *a[]) { puts(TEXT); return; }"],
        ),
        ("cpp-undeclared", Broken, cpp("", "pile = 1;")),
    ]);
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    let script = |start: &str| files!["game.js" => format!("{start}\nconsole.log(TEXT);\n")];
    check(vec![
        ("plain", Runs, script("")),
        (
            "chain",
            From("Node 14"),
            script("const pile = {}?.size ?? 0;"),
        ),
        ("sorted", From("Node 20"), script("[1].toSorted();")),
        (
            "groups",
            From("Node 22"),
            script("Object.groupBy([1], (n) => n);"),
        ),
        (
            "iterator",
            From("Node 22"),
            script("Array(3).keys().map(String);"),
        ),
        (
            "await",
            From("Node 14.8"),
            files!["game.mjs" => "try { await 1; } finally { console.log(TEXT); }"],
        ),
        ("using", From("Node 24"), script("{ using file = null; }")),
        ("module", Runs, script("import os from 'os';")),
        (
            "bracket",
            Broken,
            script("if (true {}\nconst pile = {}?.size;"),
        ),
        (
            "import-in-a-name",
            Runs,
            script("const important = () => require('os');\nimportant();"),
        ),
        ("browser", Review("browser"), script("prompt('How many?');")),
        (
            "library",
            Review("prompt-sync"),
            script("require('prompt-sync');"),
        ),
        (
            "case",
            Runs,
            files!["GAME.JS" => "console.log(require('./Rows'));", "rows.js" => "module.exports = TEXT;"],
        ),
    ]);
}

#[test]
fn rust() {
    let main = |before: &str, body: &str| files!["main.rs" => format!("{before}\nfn main() {{ {body} println!(TEXT); }}")];
    check(vec![
        ("plain", Runs, main("", "")),
        (
            "edition",
            Runs,
            main("", "if let Some(n) = Some(1) && n > 0 {}"),
        ),
        (
            "crate",
            Review("the crate rand"),
            main("use rand::Rng;", ""),
        ),
        ("no-use", Broken, main("", "io::stdin();")),
    ]);
}

#[test]
#[ignore = "needs C"]
fn input_is_read_as_on_windows_and_a_flush_of_the_input_is_no_fault() {
    let game = |read: &str| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                int pile; char first[64], end;
                puts("How many?"); scanf_s("%d", &pile);
                puts("Who is first (John, Jack)?"); {read}
                while (pile--) putchar('|');
                printf("\n%s is going first!\n", first);
            }}"#
        )
    };
    let desk = Desk::with_folder(files![
           "flush.c" => game("fflush(stdin); fgets(first, 64, stdin);"),
           "gets.c" => game(r#"gets(first); sscanf(gets(first), "%*s");"#),
    "sizes.c" => game(r#"scanf_s("%s%c", first, 64u, &end, 1u);"#),
       ]);
    assert_rows(
        &desk.grade(),
        &[
            "flush,,,needs-review,fflush(stdin)",
            "gets,,,pass,",
            "sizes,,,pass,",
        ],
    );
}

#[test]
#[ignore = "needs Java"]
fn a_command_prints_utf_8_under_any_locale() {
    let desk = Desk::with_folder(Vec::new());
    desk.write("game.txt", GAME);
    desk.write(
        "A.java",
        format!(
            "class A {{ public static void main(String[] a) {{ System.out.println({TEXT}); }} }}"
        ),
    );
    for locale in ["", "C", "xx_XX.UTF-8"] {
        let mut diff = desk.checker();
        diff.args([
            "diff",
            "game.txt",
            "--",
            "sh",
            "-c",
            "javac A.java && java A",
        ]);
        let run = diff
            .env("LANG", locale)
            .env("LC_ALL", locale)
            .output()
            .unwrap();
        assert!(run.status.success(), "{locale}: {run:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_archive_keeps_its_empty_folders_and_hidden_files() {
    let game = format!("open('saves/1', 'x')\nopen('.settings')\n{PYTHON}");
    let work = zip_with(files!["p/game.py" => game, "p/.settings" => ""], |zip| {
        zip.add_directory("p/saves", zip::write::SimpleFileOptions::default())
            .unwrap();
    });
    assert_rows(
        &Desk::with_folder(files!["a.zip" => work]).grade(),
        &["a,,,pass,"],
    );
}

//! Finding the program in what follows `--`.

use std::os::unix::fs::symlink;

use crate::support::{Desk, sample_text};

const RUST: &str = r#"fn main() { println!("|||\nYour turn!"); }"#;
const MANIFEST: &str = "[package]\nname = \"game\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";

#[test]
fn a_program_that_is_not_there_cannot_be_checked() {
    let desk = Desk::new()
        .with("game", "")
        .with("a.c", "")
        .with("empty/notes.txt", "");
    for (program, reason) in [
        ("no-such-program", "there is no program called"),
        ("Main.java", "there is no file Main.java"),
        ("sh absent.sh", "there is no file absent.sh"),
        ("game", "write ./game"),
        ("./game", "could not start ./game"),
        ("empty", "there is no source file"),
        ("a.c b.c", "Name only the main file"),
    ] {
        desk.check(&format!("diff simple -- {program}"))
            .cannot_check()
            .says(reason);
    }
}

#[test]
fn a_missing_toolchain_is_named() {
    for (file, tool) in [
        ("Game.java", "javac"),
        ("game.py", "python3"),
        ("game.c", "cc"),
        ("game.cpp", "c++"),
        ("game.js", "node"),
        ("game.rs", "rustc"),
    ] {
        let desk = Desk::new().with(file, sample_text(file));
        desk.check("diff pencil-game")
            .env("PATH", desk.path("nothing"))
            .on(file)
            .cannot_check()
            .says(&format!("{tool} is not installed"));
    }
}

#[test]
fn several_entry_points_are_listed_unless_one_is_named_for_the_stage() {
    let other = RUST.replace("Your", "My");
    let desk = Desk::new().with("p/a.rs", RUST).with("p/b.rs", &other);
    desk.check("diff simple -- p")
        .cannot_check()
        .says("several possible entry points")
        .says("a.rs")
        .says("b.rs");
    desk.with("p/stage1/main.rs", RUST)
        .check("diff simple -- p")
        .passes()
        .says("stage1/main.rs was checked");
}

#[test]
fn a_source_file_finds_its_module_and_ignores_an_editors_lock_file() {
    let desk = Desk::new()
        .with("main.rs", "mod game;\nfn main() { game::main() }")
        .with("game.rs", format!("pub {RUST}"));
    symlink("nowhere", desk.path(".#game.rs")).unwrap();
    desk.check("diff simple -- main.rs").passes();
}

#[test]
fn a_cargo_project_may_have_a_library_and_is_left_as_it_was() {
    let desk = Desk::new()
        .with("p/Cargo.toml", MANIFEST)
        .with("p/src/lib.rs", RUST.replace("fn main", "pub fn play"))
        .with("p/src/main.rs", "fn main() { game::play() }");
    desk.check("diff simple -- p").passes();
    desk.check("diff simple -- p/src/main.rs").passes();
    assert_eq!(desk.path("p").read_dir().unwrap().count(), 2);
}

#[test]
fn a_cargo_project_may_use_a_crate_beside_it_and_have_a_build_script() {
    let uses = "[dependencies]\nrules = { path = '../rules' }";
    let desk = Desk::new()
        .with("p/Cargo.toml", format!("{MANIFEST}{uses}"))
        .with("p/src/main.rs", "fn main() { rules::play() }")
        .with("rules/Cargo.toml", MANIFEST.replace("game", "rules"))
        .with("rules/src/lib.rs", RUST.replace("fn main", "pub fn play"));
    // Only a linker that needs no `chmod` gives a build script that can be run in containment.
    let desk = match cfg!(target_arch = "x86_64") {
        true => desk.with("rules/build.rs", "fn main() {}"),
        false => desk,
    };
    desk.check("diff simple -- p").passes();
    desk.check("diff simple --contain=no -- p").passes();
    assert_eq!(desk.path("p").read_dir().unwrap().count(), 2);
}

#[test]
#[ignore = "needs Node and Python"]
fn a_students_own_libraries_work_in_containment() {
    let (import, require) = ("import row from 'row';", "const row = require('row');");
    let desk = Desk::new()
        .with(
            "node_modules/row/index.js",
            "module.exports = '|||\\nYour turn!';",
        )
        .with("a.js", format!("{require} console.log(row);"))
        .with("b.mjs", format!("{import} console.log(row);"))
        .with("c.py", "import row\nprint(row.TEXT)");
    desk.check("diff simple -- a.js").passes();
    desk.check("diff simple -- b.mjs").passes();

    let mut venv = std::process::Command::new("python3");
    venv.args(["-m", "venv", "--without-pip"])
        .arg(desk.path("venv"));
    assert!(venv.status().unwrap().success());
    let version = desk.path("venv/lib").read_dir().unwrap().next().unwrap();
    let library = version.unwrap().path().join("site-packages/row.py");
    std::fs::write(library, "TEXT = '|||\\nYour turn!'").unwrap();
    let path = format!(
        "{}:{}",
        desk.path("venv/bin").display(),
        std::env::var("PATH").unwrap()
    );
    desk.check("diff simple -- c.py").env("PATH", path).passes();
}

#[test]
#[ignore = "needs Java"]
fn java_may_have_packages_renamed_files_and_any_main_class() {
    let main = "\u{feff}package last.pencil;\r\nimport last.util.Row;\r\n\
        public class Start { public static void main(String[] a) { Row.draw(); } }";
    let row = b"package last.util; // Caf\xe9\n\
        public class Row { public static void draw() { System.out.println(\"|||\\nYour turn!\"); } }";
    let desk = Desk::new()
        .with("p/src/last/pencil/Main-1.java", main)
        .with("p/src/last/util/Row (2).java", row)
        .with("p/test/Tests.java", "class Tests { void main() { broken")
        .with("p/out/Old.java", "class Old { void main() { broken");
    desk.check("diff simple -- p").passes();
    desk.check("diff simple -- p/src/last/pencil/Main-1.java")
        .passes();
}

#[test]
#[ignore = "needs Java"]
fn a_java_file_is_built_without_its_broken_neighbour() {
    Desk::new()
        .with("doe_12_34_Game-1.java", sample_text("Game.java"))
        .with("Other.java", "class Other { broken")
        .check("diff pencil-game -- doe_12_34_Game-1.java")
        .passes();
}

#[test]
#[ignore = "needs Python"]
fn python_may_have_modules_packages_and_data_files() {
    let rows = "def draw():\n    print(open('row.txt').read())\n    print('Your turn!')\n";
    for (main, import) in [
        ("main.py", "from game import rows"),
        ("game/main.py", "import rows"),
        ("game/main.py", "from game import rows"),
        ("game/__main__.py", "from . import rows"),
    ] {
        let data = main
            .replace("__main__.py", "row.txt")
            .replace("main.py", "row.txt");
        Desk::new()
            .with(&format!("p/{main}"), format!("{import}\nrows.draw()\n"))
            .with("p/game/rows.py", rows)
            .with(&format!("p/{data}"), "|||")
            .check("diff --exact simple -- p")
            .passes();
    }
}

#[test]
#[ignore = "needs C"]
fn c_may_have_headers_and_several_files() {
    let row = "#include <stdio.h>\nvoid draw(void) { puts(\"|||\\nYour turn!\"); }";
    let desk = Desk::new()
        .with("p/main.c", "#include \"row.h\"\nint main(void) { draw(); }")
        .with("p/row.h", "void draw(void);")
        .with("p/row.c", row);
    desk.check("diff simple -- p").passes();
    desk.check("diff simple -- p/main.c").passes();
}

#[test]
#[ignore = "needs Node"]
fn javascript_may_have_modules() {
    let desk = Desk::new()
        .with("p/package.json", r#"{"type": "module"}"#)
        .with(
            "p/index.js",
            "import { row } from './row.js';\nconsole.log(row);",
        )
        .with("p/row.js", "export const row = '|||\\nYour turn!';");
    desk.check("diff simple -- p").passes();
    desk.check("diff simple -- p/index.js").passes();
}

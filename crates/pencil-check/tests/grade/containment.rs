//! What a student's code can reach, with Landlock and without.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};

use crate::support::*;

const LANDLOCK: &str = "PENCIL_CHECK_LANDLOCK";

/// Grades a nosy program. Returns what worked for it, and what the checker said beforehand.
fn pry(landlock: &str, flags: &[&str]) -> (String, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let desk = Desk::with_folder(files!["other/essay.txt" => "private"]);
    desk.write("home/diary.txt", "private");
    let receiver = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _service = UnixListener::bind(desk.path("socket")).unwrap();
    let _log = UnixDatagram::bind(desk.path("log")).unwrap();
    // All is open to any user, so that only the checker keeps the program out.
    for path in ["", "socket", "log", "home/diary.txt"] {
        fs::set_permissions(desk.path(path), Permissions::from_mode(0o777)).unwrap();
    }
    let nosy = include_str!("programs/nosy.rs")
        .replace("<receiver>", &receiver.local_addr().unwrap().to_string())
        .replace("\"<root>\"", &format!("{:?}", desk.path("")))
        .replace("<listener>", &listener.local_addr().unwrap().to_string());
    desk.write("class/nosy.rs", nosy);
    if rustix::process::geteuid().is_root() {
        std::os::unix::fs::chown(desk.path("home/diary.txt"), Some(65534), None).unwrap();
    }
    let mut grader = desk.grader("out");
    grader.arg("--force").args(flags).env(LANDLOCK, landlock);
    grader.env("INSTRUCTORS_VARIABLE", "private");
    let run = grader.output().unwrap();
    let said = stderr(&run);
    assert_rows(
        &desk.rows(run),
        &["nosy,,,fail,", "other,,,needs-review,essay.txt"],
    );
    let feedback = desk.read("out/feedback/nosy.txt");
    let (_, worked) = feedback.split_once("Worked: ").expect(&feedback);
    (worked.split('.').next().unwrap().into(), said)
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_reaches_only_its_own_folder_on_an_old_kernel_too() {
    assert_eq!(pry("99", &[]).0, "own");
    let (worked, said) = pry("3", &[]);
    assert_eq!(worked, "own");
    assert!(
        said.contains("send signals") && !said.contains("any file"),
        "{said}"
    );
}

#[test]
fn without_landlock_grade_starts_only_when_containment_is_turned_off() {
    let desk = Desk::with_folder(files!["a.rs" => RIGHT]);
    let run = desk.grader("out").env(LANDLOCK, "0").output().unwrap();
    assert!(run.status.code() == Some(2) && !desk.path("out").exists());
    assert_has(&stderr(&run), &["no Landlock", "--contain=no"]);
    let everything = "own classmate copies home grades tcp udp unix pair mode variable";
    assert_eq!(pry("0", &["--contain=no"]).0, everything);
}

#[test]
#[ignore = "needs Landlock"]
fn judge_and_diff_contain_a_source_unless_they_are_told_not_to() {
    let desk = Desk::empty();
    let write = format!(
        "fn main() {{ std::fs::write({:?}, \"\").unwrap();",
        desk.path("written")
    );
    desk.write("a.rs", RIGHT.replace("fn main() {", &write));
    for words in ["judge counted", "diff counted", "judge counted --contain"] {
        assert_has(
            &desk.run(&format!("{words} a.rs"), 2),
            &["denied here", "--contain=no"],
        );
    }
    assert!(!desk.path("written").exists());
    desk.run("judge counted --contain=no a.rs", 0);
    assert_has(
        &desk.run("judge counted --contain -- true", 2),
        &["to be contained"],
    );
}

#[test]
#[ignore = "needs Landlock, and root's right to mount"]
fn root_lends_a_program_its_toolchain_and_no_other_file_of_its_own() {
    let reads = |name: &str| {
        format!(
            "fn main() {{ print!(\"{{}}\", std::fs::read_to_string(\"/usr/share/{name}\").unwrap_or_default()); }}"
        )
    };
    let desk = Desk::with_folder(files!["a.rs" => reads("open"), "b.rs" => reads("shut")]);
    desk.write("t.txt", "Text\n");
    for (name, mode) in [("decoys/open", 0o644), ("decoys/shut", 0o640)] {
        desk.write(name, "Text\n");
        fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
    }
    // Only root can enter the temporary folder. In Docker, it cannot mount anything either.
    fs::set_permissions(desk.path("tmp"), Permissions::from_mode(0o700)).unwrap();
    for docker in ["", "setpriv --bounding-set -sys_admin"] {
        let run = desk.with_own_mounts(&format!(
            "mount --bind decoys /usr/share && exec {docker} \"$0\" grade t.txt class --out out --force"
        ));
        assert_rows(&desk.rows(run), &["a,,,pass,", "b,,,fail,"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn ordinary_programs_do_not_notice_the_containment() {
    let start = "import asyncio, os, pathlib, shutil, subprocess\nshutil.copy2(__file__, 'copy')\n\
        os.chmod('copy', 0o600)\nasyncio.run(asyncio.sleep(0))\nsubprocess.run(['touch', 'copy'], check=True)\n\
        pathlib.Path('new').touch()\nopen('new')";
    let desk = Desk::with_folder(files!["a.py" => format!("{start}\n{PYTHON}")]);
    assert_rows(&desk.grade(), &["a,,,pass,"]);
}

#[test]
#[ignore = "needs Landlock"]
fn a_compiler_cannot_read_a_classmates_file() {
    let desk = Desk::with_folder(files!["b/main.rs" => RIGHT]);
    desk.write(
        "class/a.rs",
        format!("include!({:?});", desk.path("class/b/main.rs")),
    );
    assert_rows(
        &desk.grade(),
        &["a,,,needs-review,Permission denied", "b,,,pass,"],
    );
    let open = desk
        .grader("out")
        .args(["--force", "--contain=no"])
        .output();
    assert_rows(&desk.rows(open.unwrap()), &["a,,,pass,", "b,,,pass,"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn what_containment_denies_costs_no_point() {
    let program = |start: &str| format!("{start}\n{PYTHON}");
    let desk = Desk::with_folder(files![
        "lock.py" => program("import multiprocessing\nmultiprocessing.Lock()"),
        "quiet.py" => program("import multiprocessing as m\ntry: m.Lock()\nexcept OSError: exit()"),
        "tmp.py" => program("try: open('/tmp/pencil-scores', 'w')\nexcept OSError: exit()"),
        "unused.py" => program("import multiprocessing"),
    ]);
    let outside = desk.path("scores.txt");
    desk.write(
        "class/saves.py",
        program(&format!("open({outside:?}, 'w')")),
    );
    assert_rows(
        &desk.grade(),
        &[
            "lock,,,needs-review,denied here",
            "quiet,,,needs-review,denied here",
            "saves,,,needs-review,denied here",
            "tmp,,,needs-review,denied here",
            "unused,,,pass,",
        ],
    );
}

#[test]
fn a_program_may_write_only_so_much_in_all() {
    // The files have a length and no contents, so that the test fills no disk.
    let hog = "fn main() {
        for n in 0..9 { std::fs::File::create(n.to_string()).unwrap().set_len(100 << 20).unwrap(); }
        std::thread::sleep(std::time::Duration::from_secs(200));
    }";
    let desk = Desk::with_folder(files!["hog.rs" => hog]);
    assert_rows(&desk.grade(), &["hog,,,fail,wrote over 256 MiB of files"]);
}

#[test]
#[ignore = "needs Python, and root's right to mount"]
fn a_disk_that_something_else_has_filled_costs_no_point() {
    let saves = "try:\n    with open('log', 'w') as log: log.write('x' * 2_000_000)\nexcept OSError: exit()";
    let desk = Desk::with_folder(files!["a.py" => format!("{saves}\n{PYTHON}")]);
    for (filled, row) in [
        ("1", "a,,,pass,"),
        ("15M", "a,,,needs-review,has no space left"),
    ] {
        let run = desk.with_own_mounts(&format!(
            "mount -t tmpfs -o size=16M none tmp && head -c {filled} /dev/zero >tmp/other &&
            exec \"$0\" grade counted class --out out --force"
        ));
        assert_rows(&desk.rows(run), &[row]);
    }
}

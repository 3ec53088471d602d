//! A harness that tells of each wait gives the results of a system that shows it.

use serde_json::Value;

use crate::support::Desk;

const ONE_ANSWER: &str = "Name?\n> Ann\nHi Ann\n";
const TO_THE_END: &str = "@version 2\n> a\n> b\n@eof\n2\n";

/// The report without the harness, and then with it.
fn both_ways(transcript: &str, file: &str, source: &str) -> [Value; 2] {
    let desk = Desk::new().with("t.txt", transcript).with(file, source);
    ["0", "1"].map(|way| {
        let check = desk.check("diff t.txt --format json --time-limit 2");
        check
            .env("PENCIL_CHECK_FALLBACK", way)
            .on(file)
            .run()
            .json()
    })
}

#[track_caller]
fn is_the_same(verdict: &str, transcript: &str, file: &str, source: &str) {
    let [seen, announced] = both_ways(transcript, file, source);
    assert_eq!(seen["verdict"], verdict, "{source}\n{seen:#}");
    assert_eq!(seen["used_fallback"], false, "{source}");
    assert_eq!(announced, seen, "{source}");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    for (verdict, source) in [
        ("pass", "print('Name?'); sleep(0.7); print('Hi', input())"),
        ("pass", "print('Name?'); print('Hi', next(stdin).strip())"),
        ("pass", "print('Hi', getpass('Name?'))"),
        (
            "fail",
            "print('Name?'); sleep(0.7); print('Hi Ann'); input()",
        ),
        (
            "fail",
            "print('Name?', end=''); print('\\nHi', next(stdin))",
        ),
    ] {
        let imports = "from time import sleep; from sys import stdin; from getpass import getpass";
        is_the_same(verdict, ONE_ANSWER, "a.py", &format!("{imports}\n{source}"));
    }
    let count = "import sys; print(len(sys.stdin.read().split()))";
    is_the_same("pass", TO_THE_END, "a.py", count);
}

#[test]
#[ignore = "needs Python"]
fn a_read_that_is_not_announced_goes_by_pauses() {
    let source = "print('Name?'); print('Hi', open(0).readline())";
    let [_, report] = both_ways(ONE_ANSWER, "a.py", source);
    assert_eq!(report["verdict"], "pass");
    assert_eq!(report["used_fallback"], true);
}

#[test]
#[ignore = "needs Java"]
fn java() {
    for (verdict, field) in [("pass", "0"), ("fail", "1 / IN.nextLine().indexOf('A')")] {
        let source = format!(
            "import java.util.Scanner;\nclass A {{\n\
             static final Scanner IN = new Scanner(System.in);\n\
             static {{ System.out.println(\"Name?\"); }}\nstatic int n = {field};\n\
             public static void main(String[] a) {{ System.out.println(\"Hi \" + IN.next()); }} }}"
        );
        is_the_same(verdict, ONE_ANSWER, "A.java", &source);
    }
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    let open = "const fs = require('fs'), lines = () => require('readline').createInterface(process.stdin);";
    let greet = "(name) => { console.log('Hi', name); process.exit(); }";
    let late = format!("lines().on('line', {greet}); setTimeout(console.log, 700, 'Name?');");
    is_the_same("pass", ONE_ANSWER, "a.js", &format!("{open}{late}"));
    let never_closed = "console.log('Name?'); lines().on('line', (it) => console.log('Hi', it));";
    is_the_same("fail", ONE_ANSWER, "a.js", &format!("{open}{never_closed}"));
    for (verdict, file) in [
        ("pass", "0"),
        ("pass", "'/dev/stdin'"),
        ("could-not-check", "process.stdin.fd"),
    ] {
        let count = format!("console.log(fs.readFileSync({file}, 'utf8').length / 2)");
        let [seen, announced] = both_ways(TO_THE_END, "a.js", &format!("{open}{count}"));
        assert_eq!([&seen["verdict"], &announced["verdict"]], [verdict; 2]);
        assert_eq!(announced["used_fallback"], false);
    }
}

#[test]
#[ignore = "needs C and C++"]
fn c_and_cpp() {
    let own_read = "#include <stdio.h>\nint read(void) { char word[9]; return scanf(\"%8s\", word) == 1; }\n\
        int main(void) { int n = 0; while (read()) n++; printf(\"%d\\n\", n); }";
    is_the_same("pass", TO_THE_END, "a.c", own_read);
    let unsynced = "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); std::string name;\n\
        std::cout << \"Name?\\n\"; std::cin >> name; std::cout << \"Hi \" << name << '\\n'; }";
    is_the_same("pass", ONE_ANSWER, "a.cpp", unsynced);
}

#[test]
fn rust() {
    for (verdict, prompt) in [("pass", "println"), ("fail", "print")] {
        let source = format!(
            "fn main() {{ {prompt}!(\"Name?\"); \
             println!(\"Hi {{}}\", std::io::stdin().lines().next().unwrap().unwrap()); }}"
        );
        is_the_same(verdict, ONE_ANSWER, "a.rs", &source);
    }
    is_the_same("build-failed", ONE_ANSWER, "a.rs", "fn main() {");
}

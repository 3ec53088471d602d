//! Transcripts with calls: what holds in all three languages, and the reports.

use crate::support::{Desk, Run};

pub const PYTHON: &str = "lab.py";
pub const JAVA: &str = "Lab.java";
pub const JAVASCRIPT: &str = "lab.js";

/// Checks one file against each of these transcripts, and expects its status and some
/// words in its result.
#[track_caller]
pub fn assert_results(file: &str, source: &str, cases: &[(&str, &str, &str)]) -> Run {
    let mut desk = Desk::new().with(file, source);
    for (number, (calls, ..)) in cases.iter().enumerate() {
        desk = desk.with(
            &format!("t/{number:02}.txt"),
            format!("@version 3\n{calls}\n"),
        );
    }
    let run = desk
        .check("diff t --format json --time-limit 1.5")
        .on(file)
        .run();
    for (number, (calls, status, words)) in cases.iter().enumerate() {
        let check = &run.json()["checks"][number];
        let text = check.to_string().replace(r#"\""#, "\"");
        let found = check["status"].as_str().unwrap_or_default();
        let found = if check["unsure"].is_null() {
            found
        } else {
            "unsure"
        };
        assert!(
            found == *status && text.contains(words),
            "{file}: {calls}\nshould be {status}, with {words:?}:\n{check:#}\n{}",
            run.json()["message"]
        );
    }
    assert_eq!(desk.litter(), 0);
    run
}

const RIGHT: [(&str, &str); 3] = [
    (
        PYTHON,
        "LIMIT = 10
def area(w, h): return w * h
def is_leap(year): return year % 4 == 0
def echo(value): return value
def sort_in_place(numbers): numbers.sort()
def counts(words): return {word: words.count(word) for word in words}
def root(x):
    if x < 0: raise ValueError('below zero')
    return x ** 0.5
def ask_age(name): return int(input(f'How old is {name}? '))
def greet(name): print('Hello,', name)
class Counter:
    def __init__(self, start): self.count = start
    def add(self, amount): self.count += amount
    def add_all(self, other): self.count += other.count
    def __str__(self): return f'at {self.count}'
w = int(input('Width: '))
print(area(w, ask_age('it')))",
    ),
    (
        JAVA,
        "package school.lab;
import java.util.*;
public class Lab {
    static final int LIMIT = 10;
    private static Scanner in;
    private static double area(double w, double h) { return w * h; }
    boolean isLeap(int year) { return year % 4 == 0; }
    static Object echo(Object value) { return value; }
    static void sortInPlace(int[] numbers) { Arrays.sort(numbers); }
    static Map<String, Integer> counts(List<String> words) {
        Map<String, Integer> all = new HashMap<>();
        for (String word : words) all.merge(word, 1, Integer::sum);
        return all;
    }
    static double root(double x) { if (x < 0) throw new ArithmeticException(); return Math.sqrt(x); }
    static int askAge(String name) { System.out.print(\"How old is \" + name + \"? \"); return in.nextInt(); }
    static void greet(String name) { System.out.println(\"Hello, \" + name); }
    public static void main(String[] a) { in = new Scanner(System.in); askAge(\"it\"); }
}
class Counter {
    int count;
    Counter(int start) { count = start; }
    void add(int amount) { count += amount; }
    void addAll(Counter other) { count += other.count; }
    public String toString() { return \"at \" + count; }
}",
    ),
    (
        JAVASCRIPT,
        "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });
const LIMIT = 10;
const area = (w, h) => w * h;
function isLeap(year) { return year % 4 === 0; }
const echo = function (value) { return value; };
exports.sortInPlace = (numbers) => { numbers.sort((a, b) => a - b); };
function counts(words) { const all = {}; for (const word of words) all[word] = (all[word] || 0) + 1; return all; }
function root(x) { if (x < 0) throw new RangeError('below zero'); return Math.sqrt(x); }
async function askAge(name) { return Number(await new Promise((done) => rl.question(`How old is ${name}? `, done))); }
function greet(name) { console.log('Hello,', name); }
class Counter {
  constructor(start) { this.count = start; }
  add(amount) { this.count += amount; }
  addAll(other) { this.count += other.count; }
  toString() { return `at ${this.count}`; }
}
askAge('it').then(() => rl.close());",
    ),
];

#[test]
#[ignore = "needs Python, Java and Node"]
fn one_transcript_serves_three_languages() {
    let value = r#"[null, true, -7, 2.5, "", "a b%20\n\r😀", {"k": [[]]}, {1, 2}, 12345678901234567890123]"#;
    let echo = format!(">>> echo({value})\n@returns {value}");
    let long = format!(">>> echo('{0}')\n@returns '{0}'", "é ".repeat(30_000));
    let cases = [
        ">>> area(3, 4)\n@returns 12\n\n>>> is_leap(2000)\n@returns True\n>>> limit\n@returns 10",
        &echo,
        &long,
        ">>> numbers = [3, 1, 2]\n>>> sort_in_place(numbers)\n>>> numbers\n@returns [1, 2, 3]",
        ">>> counts(['a', 'b', 'a'])\n@returns {'b': 1, 'a': 2}",
        ">>> root(-1)\n@raises\n>>> root(-4)\n@raises ValueError\n>>> root(2)\n@returns 1.41421356237",
        ">>> greet('Ann')\nHello, Ann\n>>> ask_age('Ann')\nHow old is Ann? > 12\n@returns 12\n>>> greet('Bo')\nHello, [..]",
        ">>> counter = Counter(5)\n>>> other = Counter(1)\n>>> other.add(2)\n>>> counter.add_all(other)\n>>> counter.toString()\n@returns 'at 8'",
    ];
    for (file, source) in RIGHT {
        let run = assert_results(file, source, &cases.map(|calls| (calls, "passed", "")));
        assert_eq!(run.json()["used_fallback"], false);
    }
}

/// Each function is named after its slip.
const WRONG: [(&str, &str); 3] = [
    (
        PYTHON,
        "import sys
def prints(x): print('It is', x)
def text(x): return str(x)
def path(x):
    if x > 99: return x
def averag(x): return x
def two(x, y): return x + y
def silent(x): return x
def crashes(x): return [][x]
def loops(x):
    while True: pass
def exits(x): sys.exit()
def deep(x): return deep(x)
def huge(x): return [x] * 3000000
def circle(x):
    a = []
    a.append(a)
    return a
def rubbish(x):
    print('\\0\\1\\2\\x1b[2J')
    return x
trial = loops(1)",
    ),
    (
        JAVA,
        "import java.util.*;
class Lab {
    static void prints(int x) { System.out.println(\"It is \" + x); }
    static String text(int x) { return \"\" + x; }
    static Integer path(int x) { return x > 99 ? x : null; }
    static int averag(int x) { return x; }
    static int two(int x, int y) { return x + y; }
    static int silent(int x) { return x; }
    static int crashes(int x) { return (new int[0])[x]; }
    static int loops(int x) { while (true) {} }
    static int exits(int x) { System.exit(0); return x; }
    static int deep(int x) { return deep(x); }
    static int[] huge(int x) { return new int[3000000]; }
    static Object circle(int x) { List<Object> a = new ArrayList<>(); a.add(a); return a; }
    static int rubbish(int x) { System.out.println(\"\\0\\1\\2\\033[2J\"); return x; }
}",
    ),
    (
        JAVASCRIPT,
        "export function prints(x) { console.log('It is', x); }
function text(x) { return `${x}`; }
function path(x) { if (x > 99) return x; }
function averag(x) { return x; }
function two(x, y) { return x + y; }
function silent(x) { return x; }
function crashes(x) { return x.no.such; }
function loops(x) { for (;;); }
function exits(x) { process.exit(); }
function deep(x) { return deep(x); }
function huge(x) { return Array(3000000).fill(x); }
function circle(x) { const a = []; a.push(a); return a; }
function rubbish(x) { console.log('\\0\\x01\\x02\\x1b[2J'); return x; }
const trial = loops(1);",
    ),
];

#[test]
#[ignore = "needs Python, Java and Node"]
fn each_slip_is_named_and_fails_only_its_own_transcript() {
    let cases = [
        (">>> loops(1)", "failed", "stuck in a loop"),
        (
            ">>> prints(12)\n@returns 12",
            "failed",
            "and printed its result",
        ),
        (">>> text(12)\n@returns 12", "failed", "That is text"),
        (
            ">>> path(12)\n@returns 12",
            "failed",
            "a path that returns nothing",
        ),
        (
            ">>> average(1)",
            "failed",
            "It has averag, which is nearly that name",
        ),
        (
            ">>> two(12)\n@returns 12",
            "failed",
            "has 2 parameters, and the call gives it 1 argument",
        ),
        (
            ">>> silent(12)\n12",
            "failed",
            "returned 12, and did not print it",
        ),
        (">>> silent(12)\n@raises", "failed", "where it should raise"),
        (">>> silent(1)\n@returns true", "failed", "and not a number"),
        (
            ">>> silent(1)\n> 5",
            "failed",
            "returned, where it should read",
        ),
        (
            ">>> prints(1)",
            "failed",
            "printed more, where it should return",
        ),
        (">>> crashes(1)", "failed", " at line "),
        (">>> exits(1)", "failed", "ended the whole program"),
        (">>> deep(1)\n@raises", "failed", "overflowed its stack"),
        (">>> huge(1)\n@returns [1]", "failed", "too large"),
        (">>> circle(1)\n@returns [[]]", "failed", "holds itself"),
        (">>> rubbish(1)\n@returns 1", "failed", "binary data"),
        (">>> eval('1')", "failed", "no function eval"),
        (">>> silent(Ann)", "unsure", "put it in quotes"),
        (
            ">>> huge(1)\n>>> circle(1)\n>>> silent(12)\n@returns 12",
            "passed",
            "",
        ),
    ];
    for (file, source) in WRONG {
        assert_results(file, source, &cases).never_says("\u{1b}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_exception_binds_where_the_language_or_the_program_has_its_name() {
    let source =
        "class Empty(LookupError): pass\nclass Full(Exception): pass\ndef take(): raise Empty()";
    let raises = |name| format!(">>> take()\n@raises {name}");
    let calls = [
        "Empty",
        "LookupError",
        "IllegalStateException",
        "ValueError",
        "Full",
    ]
    .map(raises);
    let statuses = ["passed", "passed", "passed", "failed", "failed"];
    let cases = Vec::from_iter(
        calls
            .iter()
            .zip(statuses)
            .map(|(calls, status)| (&**calls, status, "")),
    );
    assert_results(PYTHON, source, &cases);
}

#[test]
#[ignore = "needs Java"]
fn values_are_fitted_to_javas_parameters() {
    let source = "import java.util.*;
        class List2 {} class Method {}
        class Lab {
            enum Colour { RED }
            static String kind(int x) { return \"int\"; }
            static String kind(double x) { return \"double\"; }
            static String kind(char x) { return \"char\"; }
            static String kind(String x) { return \"text\"; }
            static char next(char c) { return ++c; }
            static long sum(long... all) { return Arrays.stream(all).sum(); }
            static double first(ArrayList<Double> all) { all.add(1.5); return all.get(0); }
            static int corner(int[][] rows) { return rows[1][0]; }
            static int top(Stack<Integer> pile, PriorityQueue<Integer> line) { return pile.pop() + line.peek(); }
            static Colour same(Colour colour) { return colour; }
            static <T extends Comparable<T>> T most(T[] all) { return Collections.max(Arrays.asList(all)); }
            static int ask(Scanner in, int more) { return in.nextInt() + more; }
            static float third(int x) { return x / 3f; }
            static Set<Integer> unique(List<Integer> all) { return new TreeSet<>(all); }
            static void refuse() { throw new NumberFormatException(); }
        }
        class Box { Box(int size) {} int size() { return 1; } }";
    let overloads = ">>> kind(1)\n@returns 'int'\n>>> kind(1.0)\n@returns 'double'\n>>> kind('a')\n@returns 'text'";
    assert_results(
        JAVA,
        source,
        &[
            (overloads, "passed", ""),
            (
                ">>> next('a')\n@returns 'b'\n>>> same('red')\n@returns 'RED'\n>>> top([1, 2], [9, 5])\n@returns 7",
                "passed",
                "",
            ),
            (
                ">>> sum(1, 2)\n@returns 3\n>>> sum([4])\n@returns 4\n>>> sum()\n@returns 0",
                "passed",
                "",
            ),
            (
                ">>> all = [1]\n>>> first(all)\n@returns 1\n>>> first(all)\n>>> all\n@returns [1, 1.5, 1.5]",
                "passed",
                "",
            ),
            (
                ">>> corner([[1], [2]])\n@returns 2\n>>> most(['a', 'b'])\n@returns 'b'",
                "passed",
                "",
            ),
            (">>> ask(1)\n> 2\n@returns 3", "passed", ""),
            (
                ">>> refuse()\n@raises IllegalArgumentException",
                "passed",
                "",
            ),
            (
                ">>> refuse()\n@raises NoSuchElementException",
                "failed",
                "NumberFormatException",
            ),
            (
                ">>> corner([[1.5]])",
                "failed",
                "does not fit the program's corner(int[][])",
            ),
            (
                ">>> third(1)\n@returns 0.333333333333",
                "unsure",
                "Will a float do?",
            ),
            (
                ">>> unique([2, 1, 2])\n@returns [1, 2]",
                "unsure",
                "Will a set do?",
            ),
            (">>> size()", "unsure", "cannot be made without arguments"),
        ],
    );
}

#[test]
fn a_program_with_no_harness_is_left_to_a_person() {
    let desk = Desk::new()
        .with("t.txt", "@version 3\n>>> area(3, 4)\n@returns 12\n")
        .with("lab.rs", "fn area(w: u32, h: u32) -> u32 { w * h }");
    desk.check("diff t.txt lab.rs")
        .cannot_check()
        .says("unsure")
        .says("this is Rust");
    let command = desk.check("diff t.txt").on_script("echo 12");
    command.cannot_check().says("run by a command");
    let recorder = desk.check("record --like t.txt").on_script("true");
    recorder.cannot_check().says("has calls");
}

#[test]
#[ignore = "needs Python"]
fn a_handout_has_calls_only_under_version_3() {
    let handout = "# Old\n```\n>>> area(1, 1)\n1\n```\n# Run\n```\nSide: > 3\n9\n```\n\
        # Call\n```python\n@version 3\n>>> area(3, 4)\n@returns 12\n```\n";
    let desk = Desk::new().with("lab.md", handout).with(
        "lab.py",
        "def area(w, h): return w * h\nside = int(input('Side: '))\nprint(area(side, side))",
    );
    let run = desk.check("diff lab.md lab.py --log").passes();
    (run.says("2 of 2")
        .says("it has calls, and no line @version 3"))
    .says("called  | area(3, 4)\n  gave    | 12");
    let fallback = desk
        .check("diff lab.md lab.py")
        .env("PENCIL_CHECK_FALLBACK", "ps");
    fallback.passes();
}

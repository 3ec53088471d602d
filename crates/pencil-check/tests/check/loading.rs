//! What a harness runs of a program whose main part is not guarded, and which files it takes.

use crate::calls::{JAVA, JAVASCRIPT, PYTHON, assert_results};
use crate::support::Desk;

#[test]
#[ignore = "needs Python"]
fn python_runs_its_definitions_and_harmless_assignments() {
    let source = "'''The lab.'''
from __future__ import annotations
import re, sys
from math import *
try:
    import readline
except ImportError:
    pass
sys.setrecursionlimit(9000)
print('Welcome'); RATE = 2
SCORES = {'a': 1}
WORD = re.compile(r'\\w+')
def build(): return [1, 2, 3]
TABLE = build()
SQUARES = []
for i in range(5):
    SQUARES.append(i * i)
seen = {}
def remember(key): seen[key] = True
def set_up():
    global offset
    offset = 1
def rate(): return RATE * len(TABLE) * len(WORD.findall('a b'))
def depth(n): return n and 1 + depth(n - 1)
def square(n): return SQUARES[n]
def known(key): return key in seen
def shifted(n): return n + offset
def score(name):
    result = SCORES.get(name, 0) + 1
    return sum([i for i in [result]])
def total(numbers): return sum(numbers)
class Solution:
    def twice(self, n): return 2 * n
name = input('Name: ')
result = score(name)
total = total([1, 2])
count = int(sys.argv[1])
set_up()
remember('x')
if __name__ == '__main__':
    def hidden(): return 1
    print(result, SCORES.get('a'), len(SCORES))";
    assert_results(
        PYTHON,
        source,
        &[
            (
                ">>> rate()\n@returns 12\n>>> depth(3000)\n@returns 3000",
                "passed",
                "",
            ),
            (
                ">>> total([1])\n@returns 1\n>>> twice(2)\n@returns 4",
                "passed",
                "",
            ),
            (
                ">>> square(2)\n@returns 4",
                "unsure",
                "SQUARES, which the main program sets from line 16",
            ),
            (">>> known('x')\n@returns true", "unsure", "It uses seen"),
            (">>> shifted(1)\n@returns 2", "unsure", "It uses offset"),
            (">>> hidden()", "unsure", "is inside the main program"),
            // Neither its own variables nor a table that is only read excuse it.
            (
                ">>> known('y')\n>>> score('a')\n@returns 1",
                "failed",
                "returned 2",
            ),
            (">>> gcd(4, 6)\n@returns 2", "failed", "no function gcd"),
            (">>> result()", "failed", "no function result"),
        ],
    );
    let reused = "import os
if os.name == 'nt':
    def line(): return 'dos'
else:
    def line(): return 'unix'
if len(os.name):
    def inner(): return 1
RATE = 1
def biggest(marks): return max(marks) * RATE, line()
def outer(): return inner()
class Account:
    count = 0
    def __init__(self):
        Account.count += 1
        self.clear = False
    def balance(self): return -1
    def clear(self): pass
    def close(self): raise ValueErorr()
max = 3 + 4
print(biggest([1]), Account())
RATE = 2
n = int(input())
n += 1";
    assert_results(
        PYTHON,
        reused,
        &[
            (">>> biggest([1, 2])\n@returns [2, 'unix']", "passed", ""),
            (">>> outer()", "unsure", "inner, at line 7"),
            (
                ">>> a = Account()\n>>> a.balance()\n@returns 0",
                "failed",
                "returned -1",
            ),
            (">>> a = Account()\n>>> a.clear()", "failed", "not callable"),
            (
                ">>> a = Account()\n>>> a.close()\n@raises",
                "failed",
                "NameError",
            ),
        ],
    );
    let broken = "TABLE = [1][2]\ndef first(): return TABLE";
    assert_results(
        PYTHON,
        broken,
        &[(">>> first()", "unsure", "raised IndexError")],
    );
}

#[test]
#[ignore = "needs Node"]
fn javascript_does_so_too() {
    let source = "#!/usr/bin/env node
'use strict';
const fs = require('fs');
const { execSync } = require('child_process');
const lines = fs.readFileSync(0, 'utf8').split('\\n');
const squares = [], RATE = 2;
for (let i = 0; i < 5; i++) squares.push(i * i);
function Box(size) { this.size = size; }
Box.prototype.twice = function () { return RATE * this.size; };
function Crate(size) { Box.call(this, size); }
Object.setPrototypeOf(Crate.prototype, Box.prototype);
const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });
function greet() { rl.question('Name? ', (a) => rl.question('And? ', (b) => console.log(a, b))); }
function square(n) { return squares[n]; }
function firstLine() { return lines[0]; }
function sum(all) { let lines = 1; for (let i of all) lines += i; return lines; }
function unused() { return execSync; }
module.exports = { half(n) { return n / 2; } };
(function () { function hidden() {} console.log(sum(lines)); })();";
    assert_results(
        JAVASCRIPT,
        source,
        &[
            (
                ">>> greet()\nName? > A\nAnd? > B\nA B\n>>> box = Crate(2)\n>>> box.twice()\n@returns 4\n>>> half(1)\n@returns 0.5",
                "passed",
                "",
            ),
            (">>> square(2)\n@returns 4", "unsure", "It uses squares"),
            (">>> first_line()", "unsure", "It uses lines"),
            (">>> hidden()", "unsure", "is inside the main program"),
            (">>> sum([1])\n@returns 1", "failed", "returned 2"),
            (">>> execSync('true')", "failed", "no function execSync"),
        ],
    );
}

#[test]
#[ignore = "needs Java"]
fn java_may_miss_what_its_main_sets() {
    let source = "import java.util.*;
        public class Lab {
            static int[] squares = new int[5];
            static List<String> names = new ArrayList<>();
            static Scanner in;
            static final int MORE = 1;
            int count;
            static void fill() { for (int i = 0; i < 5; i++) squares[i] = i * i; }
            static int square(int n) { return squares[n]; }
            static int size() { return names.size(); }
            static int ask() { return in.nextInt() + MORE; }
            int next() { return count += 2; }
            public static void main(String[] a) {
                in = new Scanner(System.in);
                fill();
                names.add(\"Ann\");
                new Lab().next();
                square(MORE);
            }
        }";
    assert_results(
        JAVA,
        source,
        &[
            (">>> square(2)\n@returns 4", "unsure", "It uses squares"),
            (">>> size()\n@returns 1", "unsure", "It uses names"),
            (">>> ask()\n> 1\n@returns 1", "failed", "returned 2"),
            (">>> next()\n@returns 1", "failed", "returned 2"),
        ],
    );
}

#[test]
#[ignore = "needs Python, Java and Node"]
fn functions_are_found_in_any_file_of_a_project() {
    let desk = Desk::new()
        .with("t.txt", "@version 3\n>>> area(3, 4)\n@returns 12\n>>> half(1)\n@returns 0.5\n")
        .with("python/main.py", "import shapes\nprint(shapes.area(1, int(input())))")
        .with("python/shapes.py", "from tools import times\ndef area(w, h): return times(w, h)\ninput()")
        .with("python/tools.py", "def times(a, b): return a * b\ninput()")
        .with("python/more.py", "def half(n): return n / 2")
        .with("python/test_shapes.py", "def area(w, h): return 0")
        .with("java/Main.java", "class Main { public static void main(String[] a) { broken } }")
        .with("java/Shapes.java", "class Shapes { static int area(int w, int h) { return w * h; } }")
        .with("java/More.java", "class More { double half(int n) { return n / 2.0; } }")
        .with("node/shapes.mjs", "export const area = (w, h) => w * h;\nawait new Promise(() => {});")
        .with("node/more.mjs", "import { area } from './shapes.mjs';\nexport default function half(n) { return area(n, 0.5); }")
        .with("two/a.py", "def area(w, h): return 1")
        .with("two/b.py", "def area(w, h): return 2");
    for project in ["python/", "java/", "node/"] {
        desk.check("diff t.txt").on(project).passes();
    }
    let desk = desk.with("python/old.py", "def half(n): return 0");
    desk.check("diff t.txt python/")
        .cannot_check()
        .says("has a half too");
    desk.check("diff t.txt two/")
        .cannot_check()
        .says("name one");
}

"""What calling a program's functions costs: in a transcript, and in the Nim lab."""

import sys
from collections.abc import Callable
from pathlib import Path

from bench.measure import medians, table
from bench.samples import SAMPLES
from bench.setup import Setup, call

RUNS = 10
CALLS = 20
CALLS_TARGET = 1.3
NIM_TARGET = 1.5

# Each language's file, an empty program, and one with a function.
PROGRAMS = {
    "Python": ("lab.py", "pass", "def area(w, h): return w * h"),
    "Java": (
        "Lab.java",
        "class Lab { public static void main(String[] a) {} }",
        "class Lab { static int area(int w, int h) { return w * h; } }",
    ),
    "JavaScript": ("lab.js", "0;", "function area(w, h) { return w * h; }"),
}


def run(setup: Setup) -> bool:
    runs = setup.runs or RUNS

    def write(name: str, text: str) -> Path:
        file = setup.folder / "calls" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def checker(*words: str | Path) -> Callable[[], object]:
        # The interpreter itself: asking a version manager takes longer than the rest.
        node = Path(call(["node", "-p", "process.execPath"]).strip())
        path = f"PATH={Path(sys.executable).parent}:{node.parent}:/usr/bin"
        return lambda: call(["env", path, setup.checker, *words])

    lines = (f">>> area({n}, 2)\n@returns {2 * n}\n" for n in range(CALLS))
    calls = write("calls.txt", "@version 3\n" + "".join(lines))
    nothing = write("nothing.txt", '@print ""\n')
    diffs = {
        language: {
            "before": checker("diff", nothing, write(f"empty/{file}", empty)),
            "after": checker("diff", calls, write(f"area/{file}", function)),
        }
        for language, (file, empty, function) in PROGRAMS.items()
    }
    # The round that warms up also fills the cache of Java's harness.
    heads = ["`diff`, ms", "An empty program", f"{CALLS} calls", "Ratio"]
    holds = compare(heads, diffs, runs, CALLS_TARGET)

    judges = {
        language: {
            "before": checker("judge", "nim", write(f"nim/{file}", text)),
            "after": checker("judge", "nim-rubric", write(f"nim/{file}", text)),
        }
        for language, file in [("Python", "nim.py"), ("Java", "Nim.java")]
        for text in [(SAMPLES / file).read_text()]
    }
    heads = ["`judge`, ms", "`nim`", "`nim-rubric`", "Ratio"]
    return compare(heads, judges, runs, NIM_TARGET) and holds


def compare(
    heads: list[str],
    jobs: dict[str, dict[str, Callable[[], object]]],
    runs: int,
    target: float,
) -> bool:
    rows, holds = [], True
    for language, pair in jobs.items():
        before, after = medians(pair, runs).values()
        rows.append([language, round(before), round(after), f"{after / before:.2f}"])
        holds &= after <= target * before
    print(table(heads, rows))
    print(f"\nMedians of {runs} interleaved runs. The target is {target}.\n")
    return holds

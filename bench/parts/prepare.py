"""From a handout and a solution to a graded class."""

import csv
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.measure import medians, table
from bench.setup import ROOT, BenchError, Setup, call, cores

LAB = ROOT / "examples" / "parking"
RUNS = 3
STUDENTS = 100
TRANSCRIPTS = 15
TARGETS = {"Python": 20, "Java": 60}
GRADE_TARGET = 1.3

JAVA = """class Solution {
    public static void main(String[] arguments) {
        System.out.print("Minutes parked: ");
        int minutes = new java.util.Scanner(System.in).nextInt();
        if (minutes <= 30) System.out.println("No charge.");
        else System.out.println("Please pay $" + (minutes <= 120 ? 3 : 8) + ".");
    }
}"""
THIRD_EXAMPLE = "\n```\nMinutes parked: 75\nPlease pay $3.\n```\n"


def run(setup: Setup) -> bool:
    runs, folder = setup.runs or RUNS, setup.folder / "prepare"
    handout, lab = folder / "lab.md", folder / "lab"
    folder.mkdir()
    handout.write_text((LAB / "lab.md").read_text() + THIRD_EXAMPLE)
    (folder / "Solution.java").write_text(JAVA)

    def checker(*words: str | Path, out: Path) -> None:
        shutil.rmtree(out, ignore_errors=True)
        # The same interpreter as in the plain runs.
        path = f"PATH={Path(sys.executable).parent}:{os.environ['PATH']}"
        call(["env", path, setup.checker, *words, "--out", out])

    def prepare(solution: Path) -> None:
        checker("prepare", handout, solution, out=lab)

    jobs = {
        "Python": lambda: prepare(LAB / "solution.py"),
        "Java": lambda: prepare(folder / "Solution.java"),
    }
    taken = medians(jobs, runs)
    rows = [[name, f"{taken[name] / 1000:.1f}", TARGETS[name]] for name in TARGETS]
    print(table(["`prepare`", "Seconds", "Target"], rows))

    submissions, grades = folder / "class", folder / "grades"
    submissions.mkdir()
    for number in range(STUDENTS):
        shutil.copy(LAB / "solution.py", submissions / f"student-{number:03}.py")

    def alone(program: Path) -> None:
        for _ in range(TRANSCRIPTS):
            command = [sys.executable, str(program)]
            subprocess.run(command, input=b"45\n", capture_output=True, check=True)

    def plain_runs() -> None:
        with ThreadPoolExecutor(2 * cores()) as pool:
            list(pool.map(alone, submissions.iterdir()))

    def grade() -> None:
        checker("grade", lab / "assignment.toml", submissions, out=grades)

    times = medians({"alone": plain_runs, "grade": grade}, runs)
    with (grades / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = [row["score"] for row in csv.DictReader(file)]
    if scores != [str(TRANSCRIPTS)] * STUDENTS:
        raise BenchError(f"the class got {scores}, and should get {TRANSCRIPTS} each")
    ratio = times["grade"] / times["alone"]
    row = [f"{times[name] / 1000:.1f}" for name in times]
    heads = [f"{STUDENTS * TRANSCRIPTS} plain runs, s", "`grade`, s", "Ratio", "Target"]
    print("\n" + table(heads, [[*row, f"{ratio:.2f}", GRADE_TARGET]]))
    is_quick = all(taken[name] < 1000 * TARGETS[name] for name in TARGETS)
    return is_quick and ratio <= GRADE_TARGET

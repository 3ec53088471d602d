"""Grading a class: two in five have a fault, and one loops."""

import csv
import resource
import subprocess
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bench.measure import table
from bench.samples import SAMPLES
from bench.setup import BenchError, Setup, cores

STUDENTS = 100
SECONDS_A_STUDENT = 1.8
BUSY = 0.8
MEGABYTES = 200

# One student in five gets each of these changes, which fit both languages.
FAULTS = [("(pile - 1) % 4", "(pile - 1) % 4 % 3"), ("> pile", "> pile + 1")]


HEADS = ["Submissions", "Seconds", "Cores busy", "The checker's memory, MB"]


@dataclass(frozen=True)
class Graded:
    students: int
    seconds: float
    busy: float
    megabytes: float

    def row(self) -> list[object]:
        seconds, megabytes = round(self.seconds), round(self.megabytes)
        return [self.students, seconds, f"{self.busy:.0%}", megabytes]


def run(setup: Setup) -> bool:
    """`--runs` is the size of the class."""
    it = grade(setup, setup.runs or STUDENTS, ["stable.py", "Stable.java"])
    print(table(HEADS, [it.row()]))
    print(f"\nThe targets are {SECONDS_A_STUDENT} s a submission and {BUSY:.0%}.")
    return it.seconds <= SECONDS_A_STUDENT * it.students and it.busy >= BUSY


def scale(setup: Setup) -> bool:
    """A class in Python alone, and one ten times its size."""
    students = setup.runs or STUDENTS
    small, large = (grade(setup, n, ["stable.py"]) for n in [students, 10 * students])
    print(table(HEADS, [small.row(), large.row()]))
    print(f"\nThe targets are at most 12 times the time, and {MEGABYTES} MB.")
    return large.seconds <= 12 * small.seconds and large.megabytes < MEGABYTES


def grade(setup: Setup, students: int, programs: list[str]) -> Graded:
    folder = Path(tempfile.mkdtemp(dir=setup.folder))
    submissions, out = folder / "class", folder / "grades"
    expected = hand_in(submissions, students, programs)

    before, start = cpu_seconds(), time.perf_counter()
    megabytes = peak_megabytes(
        [str(setup.checker), "grade", "stable", str(submissions), "--out", str(out)]
    )
    seconds = time.perf_counter() - start
    busy = (cpu_seconds() - before) / seconds / cores()

    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        statuses = Counter(row["status"] for row in csv.DictReader(file))
    if statuses != expected:
        raise BenchError(f"the class got {statuses}, and should get {expected}")
    return Graded(students, seconds, busy, megabytes)


def hand_in(submissions: Path, students: int, programs: list[str]) -> Counter[str]:
    """Writes the class, and returns the statuses that it should get."""
    expected: Counter[str] = Counter()
    for number in range(students):
        name = programs[number % len(programs)]
        right = text = (SAMPLES / name).read_text()
        if number == 0:
            text = "while True: pass"
        elif number % 5 < len(FAULTS):
            text = right.replace(*FAULTS[number % 5])
        expected["pass" if text == right else "fail"] += 1
        folder = submissions / f"student-{number:04}"
        folder.mkdir(parents=True)
        (folder / name).write_text(text)
    return expected


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peak_megabytes(command: list[str]) -> float:
    """Runs `command`, and returns its own peak memory, without its children's."""
    kibibytes = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            if "VmHWM:" in status:
                kibibytes = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.05)
    if process.returncode != 0:
        raise BenchError(f"{' '.join(command)} failed")
    return kibibytes * 1024 / 1e6

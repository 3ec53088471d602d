"""Grading a class: half Python, half Java, some with a fault, and one that loops."""

import csv
import resource
import subprocess
import time
from collections import Counter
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


def run(setup: Setup) -> bool:
    """`--runs` is the size of the class."""
    students = setup.runs or STUDENTS
    submissions, out = setup.folder / "class", setup.folder / "grades"
    expected = hand_in(submissions, students)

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
    heads = ["Submissions", "Seconds", "Cores busy", "The checker's memory, MB"]
    print(table(heads, [[students, round(seconds), f"{busy:.0%}", round(megabytes)]]))
    print(
        f"\nOne run. The targets are {SECONDS_A_STUDENT} s a submission on two cores, "
        f"{BUSY:.0%} and {MEGABYTES} MB."
    )
    in_time = seconds <= SECONDS_A_STUDENT * students
    return in_time and busy >= BUSY and megabytes < MEGABYTES


def hand_in(submissions: Path, students: int) -> Counter[str]:
    """Writes the class, and returns the statuses that it should get."""
    expected: Counter[str] = Counter()
    for number in range(students):
        name = ["stable.py", "Stable.java"][number % 2]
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

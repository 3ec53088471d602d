"""Grading a class again: with new marks, with new points, and with one late student."""

import shutil
import time

from bench.measure import table
from bench.parts.grade import hand_in
from bench.samples import SAMPLES
from bench.setup import BenchError, Command, Setup, call

STUDENTS = 300
SECONDS = 1


def run(setup: Setup) -> bool:
    """`--runs` is the size of the class."""
    folder, students = setup.folder / "update", setup.runs or STUDENTS
    lab, out, late = folder / "lab.toml", folder / "grades", folder / "late"
    hand_in(folder / "class", students, ["stable.py"])
    lab.write_text('exercise = "stable"\n')

    def update(download: str, judged: int) -> float:
        flags: Command = ["--out", out, "--update"]
        seconds, said = timed([setup.checker, "grade", lab, folder / download, *flags])
        if f"Judged {judged} " not in said:
            raise BenchError(f"{judged} should have been judged:\n{said}")
        return seconds

    first = update("class", students)
    marks = out / "marks.csv"
    marks.write_text(marks.read_text().replace(",,,,\n", ",,,7,Well done\n"))
    marked = update("class", 0)
    lab.write_text('exercise = "stable"\ntotal = 10\n[points]\nwinner = 6\n')
    scaled = update("class", 0)
    late.mkdir()
    program = shutil.copy(SAMPLES / "stable.py", late / "student-late.py")
    alone, _ = timed([setup.checker, "judge", lab, "--", program])
    added = update("late", 1)

    rows = [
        ("The first run", first),
        ("New marks", marked),
        ("New points", scaled),
        ("One late student", added),
        ("`judge` on that student", alone),
    ]
    print(
        table([f"{students} students", "Seconds"], [(a, f"{b:.2f}") for a, b in rows])
    )
    print(f"\nThe target is {SECONDS} s, besides the judging of a late student.")
    return max(marked, scaled, added - alone) < SECONDS


def timed(command: Command) -> tuple[float, str]:
    start = time.perf_counter()
    said = call(command)
    return time.perf_counter() - start, said

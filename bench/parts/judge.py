"""Judging a right stage 5, against thirteen plain runs of it one after another."""

import sys
import time
from collections.abc import Callable

from bench.measure import medians, table
from bench.samples import SAMPLES
from bench.setup import Command, Setup, call, exit_code

RUNS = 10
PLAIN_RUNS = 13
HANG_SECONDS = 20

# The bot wins this game whatever is typed, and never has a free choice.
ANSWERS = "10\nJack\n1\n1\n1\n"

# Where a program goes wrong for ever, as a change to the right one.
HANGS = {
    "At once": ("import random", "{}"),
    "At the first move": ("count = read_move(pile)", "{}"),
    "After the game": ('print(f"{player} won!")', 'print(player, "won!"); {}'),
}
WAYS = {"Loops": "any(iter(int, 1))", "Sleeps": "__import__('time').sleep(9999)"}


def run(setup: Setup) -> bool:
    runs = setup.runs or RUNS
    call(["javac", "-d", setup.folder, SAMPLES / "Stable.java"])
    programs: dict[str, Command] = {
        "Python": [sys.executable, SAMPLES / "stable.py"],
        "Java": ["java", "-cp", setup.folder, "Stable"],
    }
    times = {name: compare(setup, program, runs) for name, program in programs.items()}
    rows = [[name, *map(round, it.values())] for name, it in times.items()]
    print(table(["Stage 5, ms", f"{PLAIN_RUNS} plain runs", "`judge`"], rows))
    print(
        f"\nMedians of {runs} interleaved runs. For Python, `judge` must not be slower.\n"
    )

    hangs = {
        place: [hang(setup, old, new.replace("{}", way)) for way in WAYS.values()]
        for place, (old, new) in HANGS.items()
    }
    rows = [[place, *(f"{it:.1f}" for it in taken)] for place, taken in hangs.items()]
    print(table(["Judging a hang, s", *WAYS], rows))
    print(f"\nOne run each. The target is {HANG_SECONDS} s.")
    slowest = max(map(max, hangs.values()))
    python = times["Python"]
    return python["judge"] <= python["plain"] and slowest <= HANG_SECONDS


def compare(setup: Setup, program: Command, runs: int) -> dict[str, float]:
    jobs: dict[str, Callable[[], object]] = {
        "plain": lambda: [call(program, ANSWERS) for _ in range(PLAIN_RUNS)],
        "judge": lambda: call([setup.checker, "judge", "stable", "--", *program]),
    }
    return medians(jobs, runs)


def hang(setup: Setup, old: str, new: str) -> float:
    """The seconds until the changed program has failed."""
    program = setup.folder / "hangs.py"
    program.write_text((SAMPLES / "stable.py").read_text().replace(old, new))
    start = time.perf_counter()
    code = exit_code([setup.checker, "judge", "stable", "--", sys.executable, program])
    return time.perf_counter() - start if code == 1 else float("inf")

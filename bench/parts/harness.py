"""Judging stage 5 when a harness tells of each wait, against when Linux shows it."""

import json
from functools import partial

from bench.measure import medians, table
from bench.samples import SAMPLES
from bench.setup import BenchError, Setup, call

RUNS = 10
TARGET = 1.3
PROGRAMS = {"Python": "stable.py", "Java": "Stable.java"}
WAYS = {"The usual way": "0", "The harness": "1", "The harness, with `ps`": "ps"}


def run(setup: Setup) -> bool:
    def judge(file: str, way: str) -> None:
        words = ["judge", "stable", "--format=json", str(SAMPLES / file)]
        report = call(["env", f"PENCIL_CHECK_FALLBACK={way}", setup.checker, *words])
        if json.loads(report)["used_fallback"]:
            raise BenchError(f"{file} was judged by pauses")

    rows, ratios = [], []
    for language, file in PROGRAMS.items():
        jobs = {name: partial(judge, file, way) for name, way in WAYS.items()}
        usual, *others = medians(jobs, setup.runs or RUNS).values()
        ratios += [it / usual for it in others]
        cells = [f"{it:.0f} ({it / usual:.2f})" for it in others]
        rows.append([language, f"{usual:.0f}", *cells])
    print(table(["`judge stable`, ms", *WAYS], rows))
    print(f"\nThe target is {TARGET} times the usual way.")
    return max(ratios) <= TARGET

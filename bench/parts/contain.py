"""What containment adds to a `diff` of one Python file."""

import sys
from collections.abc import Callable
from pathlib import Path

from bench import samples
from bench.measure import medians, table
from bench.setup import Command, Setup, call

RUNS = 300
MILLISECONDS = 5


def run(setup: Setup) -> bool:
    runs = setup.runs or RUNS
    transcript, program = samples.transcript(setup.folder), samples.SAMPLES / "game.py"

    def diff(flags: Command) -> Callable[[], object]:
        # The interpreter itself: asking a version manager takes longer than the rest.
        checker: Command = ["env", f"PATH={Path(sys.executable).parent}", setup.checker]
        return lambda: call([*checker, "diff", *flags, transcript, program])

    times = medians({"free": diff(["--contain=no"]), "contained": diff([])}, runs)
    added = times["contained"] - times["free"]
    row = [f"{time:.1f}" for time in [*times.values(), added]]
    heads = ["`diff`, ms", "`--contain=no`", "Contained", "Added"]
    print(table(heads, [["Python", *row]]))
    print(f"\nMedians of {runs} interleaved runs. The target is {MILLISECONDS} ms.")
    return added < MILLISECONDS

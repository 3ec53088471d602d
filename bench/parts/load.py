"""Right programs on an overloaded machine: none may fail."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from bench import samples
from bench.measure import table
from bench.samples import LANGUAGES
from bench.setup import Setup, cores

RUNS = 1000

# For each core, this many busy loops and as many checkers run at once.
CROWD = 3

# It ends with its parent, however that ends.
BUSY_LOOP = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(99999))"


def run(setup: Setup) -> bool:
    programs = {name: samples.build(name, setup.folder) for name in LANGUAGES}
    transcript = samples.transcript(setup.folder)
    diff = [str(setup.checker), "diff", "--exact", "--format=json", str(transcript)]

    def check(language: str) -> list[tuple[str, str]]:
        command = [*diff, "--", *programs[language]]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        marks = ["Runs"]
        if result.returncode != 0:
            print(f"{language}: {result.stdout}{result.stderr}", file=sys.stderr)
            marks.append("Failures")
        elif json.loads(result.stdout)["used_fallback"]:
            marks.append("Used the fallback")
        return [(language, mark) for mark in marks]

    crowd = CROWD * cores()
    turns = [LANGUAGES[turn % len(LANGUAGES)] for turn in range(setup.runs or RUNS)]
    with busy_loops(crowd), ThreadPoolExecutor(crowd) as pool:
        counts = Counter(mark for marks in pool.map(check, turns) for mark in marks)

    columns = ["Runs", "Failures", "Used the fallback"]
    rows = [[name, *(counts[name, column] for column in columns)] for name in LANGUAGES]
    print(table(["Language", *columns], rows))
    print(f"\n{crowd} checkers at once, beside {crowd} busy loops.")
    return not any(counts[name, "Failures"] for name in LANGUAGES)


@contextmanager
def busy_loops(count: int) -> Iterator[None]:
    command = [sys.executable, "-c", BUSY_LOOP, str(os.getpid())]
    loops = [subprocess.Popen(command) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()

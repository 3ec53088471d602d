"""Runs the parts that are named, and prints their results as Markdown."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.parts import (
    calls,
    contain,
    diff,
    grade,
    harness,
    judge,
    load,
    prepare,
    student,
    transcripts,
    update,
)
from bench.setup import BenchError, Setup, build_checker, machine

# A part prints its results, and returns whether its target holds.
PARTS: dict[str, Callable[[Setup], bool]] = {
    "diff": diff.run,
    "contain": contain.run,
    "judge": judge.run,
    "harness": harness.run,
    "calls": calls.run,
    "student": student.run,
    "grade": grade.run,
    "scale": grade.scale,
    "update": update.run,
    "transcripts": transcripts.run,
    "prepare": prepare.run,
    "load": load.run,
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m bench",
        epilog="Exit codes: 0 every target holds; 1 one does not; 2 could not measure.",
    )
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)"
    )
    parser.add_argument("--runs", type=int, help="in place of each part's own number")
    arguments = parser.parse_args()
    for name in arguments.parts:
        if name not in PARTS:
            parser.error(f"there is no part called {name}")
    if arguments.runs is not None and arguments.runs < 1:
        parser.error("--runs must be at least 1")

    held = []
    try:
        with tempfile.TemporaryDirectory(prefix="pencil-bench-") as folder:
            setup = Setup(build_checker(), Path(folder), arguments.runs)
            print(machine())
            for name in arguments.parts or PARTS:
                print(f"\n## {name}\n", flush=True)
                held.append(PARTS[name](setup))
    except (BenchError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

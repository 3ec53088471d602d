"""Timing things side by side, and showing the result."""

import random
import statistics
import time
from collections.abc import Callable, Mapping, Sequence


def medians(jobs: Mapping[str, Callable[[], object]], runs: int) -> dict[str, float]:
    """Each job's median wall time, in milliseconds.

    Every round runs each job once, in a new order, so that neither a change in the
    machine's load nor the job before favours one. The first round only warms up.
    """
    times: dict[str, list[float]] = {name: [] for name in jobs}
    order = random.Random(1)
    for _ in range(1 + runs):
        for name in order.sample(list(jobs), len(jobs)):
            start = time.perf_counter()
            jobs[name]()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A Markdown table, with all columns but the first aligned right."""
    rule = ["---", *["---:"] * (len(heads) - 1)]
    lines = [heads, rule, *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)

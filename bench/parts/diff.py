"""Ten exchanges: all input piped at once, `pencil-check diff`, expect and pexpect."""

from collections.abc import Callable
from pathlib import Path

import pexpect

from bench import samples
from bench.measure import medians, table
from bench.samples import EXCHANGES
from bench.setup import BenchError, Command, Setup, call

RUNS = 30


def run(setup: Setup) -> bool:
    runs = setup.runs or RUNS
    rows, held = [], []
    for language in ["C", "Python", "Java"]:
        times = compare(setup, samples.build(language, setup.folder), runs)
        target = max(1.2 * times["piped"], times["piped"] + 5)
        held.append(times["diff"] <= target)
        figures = [f"{time:.1f}" for time in [*times.values(), target]]
        rows.append([language, *figures, "yes" if held[-1] else "NO"])
    heads = ["Piped (the floor)", "`diff`", "`expect`", "pexpect", "Target", "Met"]
    print(table(["Ten exchanges, ms", *heads], rows))
    print(
        f"\nMedians of {runs} interleaved runs. The target for `diff` is 1.2 times the "
        "floor or 5 ms over it, whichever is more. pexpect's times leave out the start "
        "of its own Python."
    )
    return all(held)


def compare(setup: Setup, program: Command, runs: int) -> dict[str, float]:
    answers = "".join(f"{answer}\n" for _, answer in EXCHANGES)
    transcript = samples.transcript(setup.folder)
    script = expect_script(setup.folder)
    jobs: dict[str, Callable[[], object]] = {
        "piped": lambda: call(program, answers),
        "diff": lambda: call([setup.checker, "diff", transcript, "--", *program]),
        "expect": lambda: call(["expect", "-f", script, *program]),
        "pexpect": lambda: with_pexpect(program),
    }
    return medians(jobs, runs)


def expect_script(folder: Path) -> Path:
    lines = ["log_user 0", "spawn -noecho {*}$argv"]
    for text, answer in EXCHANGES:
        shown = text.replace("\n", r"\r\n")
        lines.append(f'expect -exact "{shown}" {{}} default {{exit 1}}')
        lines.append(rf'send "{answer}\r"')
    lines += ["expect eof {} timeout {exit 1}", "exit [lindex [wait] 3]"]
    path = folder / "ten-exchanges.exp"
    path.write_text("\n".join(lines) + "\n")
    return path


def with_pexpect(program: Command) -> None:
    child = pexpect.spawn(str(program[0]), [str(word) for word in program[1:]])
    for text, answer in EXCHANGES:
        child.expect_exact(text.replace("\n", "\r\n"))
        child.sendline(answer)
    child.expect(pexpect.EOF)
    if child.wait() != 0:
        raise BenchError(f"{program[0]} failed under pexpect")

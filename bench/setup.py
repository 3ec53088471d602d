"""What every part is given: a release build of the checker, and a folder to work in."""

import json
import os
import platform
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Command = Sequence[str | Path]


class BenchError(Exception):
    """Nothing could be measured."""


@dataclass(frozen=True)
class Setup:
    checker: Path
    folder: Path
    runs: int | None
    """The number of runs that was asked for, if one was."""


def call(command: Command, stdin: str = "") -> str:
    """Runs a command that must succeed, and returns its stdout."""
    result = subprocess.run(
        command, input=stdin, capture_output=True, text=True, cwd=ROOT, check=False
    )
    if result.returncode != 0:
        words = " ".join(map(str, command))
        raise BenchError(f"{words} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def exit_code(command: Command) -> int:
    return subprocess.run(command, capture_output=True, check=False).returncode


def build_checker() -> Path:
    build = ["cargo", "build", "--release", "--package=pencil-check"]
    messages = map(json.loads, call([*build, "--message-format=json"]).splitlines())
    return next(Path(it["executable"]) for it in messages if it.get("executable"))


def cores() -> int:
    return os.cpu_count() or 1


def machine() -> str:
    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    return f"{system}, {cores()} cores, load {os.getloadavg()[0]:.1f}."

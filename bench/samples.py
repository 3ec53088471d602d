"""The tests' stage 3 in each language, and a game of ten exchanges."""

import sys
from pathlib import Path

from bench.setup import ROOT, Command, call

SAMPLES = ROOT / "crates/pencil-check/tests/samples"

LANGUAGES = ["C", "Python", "Java", "C++", "JavaScript", "Rust", "shell"]

# What is printed before each answer, and the answer.
EXCHANGES = [
    ("How many pencils would you like to use:\n", "8"),
    ("Who will be the first (John, Jack):\n", "John"),
    *[
        (f"{'|' * pile}\n{'Jack' if pile % 2 else 'John'}'s turn:\n", "1")
        for pile in range(8, 0, -1)
    ],
]


def transcript(folder: Path) -> Path:
    path = folder / "ten-exchanges.txt"
    path.write_text("".join(f"{text}> {answer}\n" for text, answer in EXCHANGES))
    return path


def build(language: str, folder: Path) -> Command:
    """Builds the sample in `folder`, and returns the command that runs it."""
    match language:
        case "Python":
            # The interpreter itself: a version manager's shim takes longer than a game.
            return [sys.executable, SAMPLES / "game.py"]
        case "Java":
            call(["javac", "-d", folder, SAMPLES / "Game.java"])
            return ["java", "-cp", folder, "Game"]
        case "JavaScript":
            return ["node", SAMPLES / "game.js"]
        case "shell":
            return ["sh", SAMPLES / "game.sh"]
        case _:
            compiler, source = {
                "C": ("cc", "game.c"),
                "C++": ("c++", "game.cpp"),
                "Rust": ("rustc", "game.rs"),
            }[language]
            program = folder / f"game-{compiler}"
            call([compiler, "-O", "-o", program, SAMPLES / source])
            return [program]

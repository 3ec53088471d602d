"""Gives each draw of chance the outcome that the checker has chosen, and tells it of the draw."""

from __future__ import annotations

import io
import os
import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

DRAWS = [int(word) for word in os.environ["PENCIL_CHECK_DRAWS"].split()]
MESSAGES = io.FileIO(os.environ["PENCIL_CHECK_MESSAGES"], "a")
count = 0


def draw(outcomes: int) -> tuple[int, int]:
    """Returns a fraction as its two parts. A draw of a fraction has 0 outcomes."""
    global count
    at = 2 * count % len(DRAWS)
    count += 1
    if count <= len(DRAWS):
        MESSAGES.write(f"drew whole {count} whole {outcomes}\n".encode())
    return 2 * DRAWS[at] - 1, 2 * DRAWS[at + 1]


def below(_: object, outcomes: int) -> int:
    above, under = draw(outcomes)
    return above * outcomes // under


def fraction(_: object = None) -> float:
    above, under = draw(0)
    return above / under


def unsteered(name: str) -> Callable[..., object]:
    original = getattr(random, name)

    def announced(*given: object, **named: object) -> object:
        MESSAGES.write(f"unsteered text {name}\n".encode())
        return original(*given, **named)

    return announced


for kind in random.Random, random.SystemRandom:
    for method, replacement in ("_randbelow", below), ("random", fraction):
        setattr(kind, method, replacement)
vars(random)["random"] = fraction
for function in "shuffle", "sample", "getrandbits", "gauss", "normalvariate":
    vars(random)[function] = unsteered(function)

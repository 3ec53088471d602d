"""Tells the checker when the program waits for a line. `words.rs` gives the rule."""

from __future__ import annotations

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(self) -> None:
        # `input` would go round a file whose number is 0.
        self.keys = io.FileIO(os.dup(0))
        self.messages = io.FileIO(os.environ["PENCIL_CHECK_MESSAGES"], "a")
        self.is_announced = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.keys.fileno()

    def isatty(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.is_announced:
            self.messages.write(b"waits\n")
        self.is_announced = True
        count = self.keys.readinto(buffer)
        last = bytes(buffer[count - 1 : count]) if count else b""
        self.is_announced = last not in (b"", b"\n", b"\x04")
        return 0 if last == b"\x04" else count or 0


keys = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8", "surrogateescape", "\n")
vars(sys).update(stdin=keys, __stdin__=keys)
# On a pipe too, each line is shown when it is printed.
for screen in sys.stdout, sys.stderr:
    if isinstance(screen, io.TextIOWrapper):
        screen.reconfigure(line_buffering=True)

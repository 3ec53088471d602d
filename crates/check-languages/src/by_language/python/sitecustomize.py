"""Lets a program import what it could in its author's IDE. Python runs this at start-up.

That is a module in a folder above the program, or one named in another letter case. Both are
looked for last, so that neither hides a library.
"""

import os
import sys

FOLDERS = os.environ["PENCIL_CHECK_FOLDERS"].split("\n")

# Importing these would slow each start, and hide a student's own modules of these names.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec


class AnyCase:
    def find_spec(
        self, name: str, path: "Sequence[str] | None", target: object = None
    ) -> "ModuleSpec | None":
        wanted = name.split(".")[-1].lower() + ".py"
        for folder in filter(os.path.isdir, path or FOLDERS):
            for file in sorted(os.listdir(folder)):
                if file.lower() == wanted:
                    from importlib.util import spec_from_file_location

                    return spec_from_file_location(name, os.path.join(folder, file))
        return None


if "PENCIL_CHECK_DRAWS" in os.environ:
    __import__("pencil_check_chance")
if os.path.exists(os.path.join(os.path.dirname(__file__), "pencil_check_keyboard.py")):
    __import__("pencil_check_keyboard")
sys.path += FOLDERS
sys.meta_path.append(AnyCase())

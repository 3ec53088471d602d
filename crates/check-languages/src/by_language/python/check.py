"""Compiles a program's files, and prints the first library that it misses.

The arguments are the libraries, as one word, and then the files.
"""

import sys

# The student's folder must not hide what this script imports.
del sys.path[0]


def main() -> None:
    import os
    import warnings
    from importlib.util import find_spec

    warnings.simplefilter("ignore")
    for place, path in enumerate(sys.argv[2:]):
        name = os.path.basename(path).lower().split(".")[0]
        # An import of this name may mean the library's module, and never reach this file.
        if place and name.isidentifier() and name[0] != "_" and find_spec(name):
            continue
        try:
            with open(path, "rb") as file:
                compile(file.read(), path, "exec")
        except (SyntaxError, ValueError) as error:
            import traceback

            sys.exit("".join(traceback.format_exception_only(type(error), error)))
    for name in sys.argv[1].split():
        if not find_spec(name):
            print("missing:", name)
            break


main()

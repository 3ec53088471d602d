"""Loads a program's files, which are the arguments, and calls their functions for the checker.

The checker has taken the main program out of them. `words.rs` describes what the two say.
"""

from __future__ import annotations

import builtins
import io
import os
import sys

# Importing these would slow each start, and hide a student's own modules of these names.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType, ModuleType
    from typing import Any

FILES = sys.argv[1:]
REQUESTS = os.environ.pop("PENCIL_CHECK_REQUESTS")
MESSAGES = io.FileIO(os.environ["PENCIL_CHECK_MESSAGES"], "a")
ESCAPES = [("%", "%25"), (" ", "%20"), ("\n", "%0A"), ("\r", "%0D")]
MAX_SIZE = 1_000_000
MAX_DEPTH = 100
TAKES_ANY_NUMBER = 4

modules: list[ModuleType] = []
variables: dict[str, object] = {}
# The one object of each class whose methods are called as functions.
objects: dict[type, object] = {}


class Answer(BaseException):
    """Ends a request early, with a message's kind and values."""


class Unsendable(BaseException):
    """A value is `circular` or `huge`."""


def read_value(words: Iterator[str]) -> Any:
    kind, word = next(words), next(words)
    if kind == "text":
        for plain, escaped in reversed(ESCAPES):
            word = word.replace(escaped, plain)
        return word
    if kind == "variable":
        return variables[word] if word in variables else own_variable(word)
    if kind in ("whole", "decimal"):
        return int(word) if kind == "whole" else float(word)
    if kind in ("bool", "null"):
        return {"true": True, "false": False}.get(word)
    items = [read_value(words) for _ in range(int(word))]
    if kind == "map":
        return dict(zip(items[::2], items[1::2]))
    return {"list": list, "tuple": tuple, "set": set}[kind](items)


def write_value(value: Any, words: list[str], around: list[int]) -> int:
    """Returns how much it wrote."""
    if id(value) in around or len(around) > MAX_DEPTH:
        raise Unsendable("circular" if id(value) in around else "huge")
    if type(value).__module__ == "numpy":
        value = value.tolist()
    kind, word, items = "object", type(value).__name__, []
    if value is None or isinstance(value, bool):
        kind, word = ("null", "-") if value is None else ("bool", str(value).lower())
    elif isinstance(value, int):
        if value.bit_length() > 14_000:
            raise Unsendable("huge")
        kind, word = "whole", int.__repr__(value)
    elif isinstance(value, float) or word in ("Decimal", "Fraction"):
        kind, word = "decimal", repr(float(value))
    elif isinstance(value, str):
        kind, word = "text", str.__str__(value)
    elif isinstance(value, dict):
        kind, items = "map", [part for pair in value.items() for part in pair]
    elif isinstance(value, (list, tuple, set, frozenset)):
        is_set = isinstance(value, (set, frozenset))
        kind = "set" if is_set else "list" if isinstance(value, list) else "tuple"
        items = list(value)
    for plain, escaped in ESCAPES:
        word = word.replace(plain, escaped)
    words += [kind, str(len(items)) if kind in "list tuple set map" else word]
    size = 1 + len(words[-1])
    for item in items:
        if size <= MAX_SIZE:
            size += write_value(item, words, [*around, id(value)])
    if size > MAX_SIZE:
        raise Unsendable("huge")
    return size


def send(kind: str, *values: object) -> None:
    words = [kind]
    try:
        for value in values:
            write_value(value, words, [])
    except Unsendable as why:
        words = [kind, str(why), "-"]
    line = (" ".join(words) + "\n").encode(errors="replace")
    while line:
        line = line[MESSAGES.write(line) :]


class Keyboard(io.RawIOBase):
    def __init__(self, keys: Any) -> None:
        self.keys = keys
        # `input` would go round a file whose number is 0.
        self.number = os.dup(0)

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def readinto(self, buffer: Any) -> Any:
        names = []
        frame: FrameType | None = sys._getframe()
        while frame:
            names.append(frame.f_code.co_name)
            frame = frame.f_back
        send("reading", list(dict.fromkeys(names)))
        return self.keys.readinto1(buffer)


def load(path: str) -> ModuleType:
    for module in list(sys.modules.values()):
        if getattr(module, "__file__", None) == path:
            return module
    folder, file = os.path.split(path)
    module = type(sys)(os.path.splitext(file)[0])
    module.__file__, module.__package__ = path, os.path.basename(folder)
    sys.modules.setdefault(module.__name__, module)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))  # noqa: S102 (this is the student's program)
    return module


def is_own(value: object) -> bool:
    """Whether it is anything but a library's function, class or module."""
    if not callable(value) and not isinstance(value, type(sys)):
        return True
    home = getattr(value, "__module__", None)
    return home == "functools" or any(home == module.__name__ for module in modules)


def own_names() -> dict[str, Any]:
    pairs = (pair for module in modules[::-1] for pair in vars(module).items())
    return {name: it for name, it in pairs if is_own(it) and not name.startswith("__")}


def methods(owner: Any) -> dict[str, Any]:
    """Those of a class, or of an object's class, with `__str__` under Java's name for it too."""
    kind = owner if isinstance(owner, type) else type(owner)
    names = (name for base in kind.__mro__ if is_own(base) for name in vars(base))
    found = {name: kind for name in names if callable(getattr(kind, name))}
    return (
        {**found, "toString": kind} if {"__str__", "__repr__"} & set(found) else found
    )


def functions() -> dict[str, Any]:
    """Each function and class, and for each other method its class."""
    found = {name: it for name, it in own_names().items() if callable(it)}
    for kind in [it for it in found.values() if isinstance(it, type)]:
        own = {name: (kind,) for name in methods(kind) if not name.startswith("__")}
        found = {**own, **found}
    return found


def signature(name: str, function: Any) -> list[object]:
    is_method = isinstance(function, (type, tuple)) or hasattr(function, "__self__")
    if isinstance(function, tuple):
        is_method = not isinstance(vars(function[0]).get(name), staticmethod)
        function = getattr(function[0], name, None)
    elif isinstance(function, type):
        function = getattr(function, "__init__", None)
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    names = code.co_varnames[int(is_method) : code.co_argcount] if code else ()
    defaults = getattr(function, "__defaults__", None) or ()
    rest = ["..."] if not code or code.co_flags & TAKES_ANY_NUMBER else []
    return [name, [*names, *rest], max(0, len(names) - len(defaults)), None]


def match(name: str, known: dict[str, Any]) -> str | None:
    folded = {it.replace("_", "").lower(): it for it in known}
    return name if name in known else folded.get(name.replace("_", "").lower())


def own_variable(name: str) -> object:
    found = match(name, own_names())
    if found is None:
        raise Answer("no-variable", name)
    return own_names()[found]


def work_out(words: list[str]) -> object:
    kind, name, rest = words[0], words[1], iter(words[2:])
    if kind not in ("call", "method"):
        return read_value(iter(words))
    target = read_value(rest) if kind == "method" else None
    known = (
        functions()
        if kind == "call"
        else {it: (of,) for it, of in methods(target).items()}
    )
    found = match(name, known)
    if found is None:
        raise Answer("missing", [signature(*pair) for pair in known.items()])
    function = known[found]
    if isinstance(function, tuple):
        if kind == "call":
            target = object_for(function[0], found)
        function = getattr(target, found, target.__str__)
    arguments = read_value(rest)
    try:
        return function(*arguments)
    except TypeError as error:
        # The function was never entered.
        if (
            callable(function)
            and error.__traceback__
            and not error.__traceback__.tb_next
        ):
            raise Answer("wrong-arguments", [signature(found, known[found])]) from None
        raise


def object_for(kind: type, method: str) -> object:
    if isinstance(vars(kind).get(method), (staticmethod, classmethod)):
        return kind
    if signature("", kind)[2]:
        raise Answer("needs-object", kind.__name__)
    if kind not in objects:
        objects[kind] = kind()
    return objects[kind]


def describe(error: Exception, asked: str) -> list[object]:
    place, trace = "", error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in FILES:
            file = os.path.basename(trace.tb_frame.f_code.co_filename)
            place = f"line {trace.tb_lineno} of {file}"
        trace = trace.tb_next
    classes = [kind.__name__ for kind in type(error).__mro__]
    text = f"{classes[0]}: {error}"[:1000] if str(error) else classes[0]
    is_known = isinstance({**vars(builtins), **own_names()}.get(asked), type)
    return ["raised", classes, text, place, is_known]


def serve(request: str | None) -> list[Any]:
    """Returns the answer. With no request, it loads the program."""
    variable, look, exception, *words = (request or "- - -").split(" ")
    try:
        if request is None:
            modules.extend(map(load, FILES))
            return ["loaded", [signature(*pair) for pair in functions().items()]]
        variables[variable] = work_out(words)
        return ["returned", variables[variable] if look == "look" else None]
    except Answer as answer:
        return list(answer.args)
    except Exception as error:  # noqa: BLE001 (the checker is told of it)
        return describe(error, exception)


def main() -> None:
    sys.path[0], sys.argv = os.path.dirname(FILES[0]), FILES[:1]
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(sys.stdin.buffer)), "utf-8")
    screens = [sys.stdout, sys.stderr]
    with open(REQUESTS, encoding="utf-8", newline="\n") as requests:
        request = None
        while request != "":
            answer = serve(request)
            for screen in screens:
                if not screen.closed:
                    screen.flush()
            send(*answer)
            request = requests.readline().rstrip("\n")


main()

"""Fails if the modules of a crate import each other in a circle.

Cargo forbids that between crates, and allows it inside one. An import counts for the file that
defines the name, so a `mod.rs` that only passes names on is in no circle.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]


def expand(tree: str) -> Iterator[Module]:
    """Each path of an import such as `a::{b, c::{self, d}}`."""
    inner = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if inner:
        paths = ",".join(inner[1] + part for part in inner[2].split(",") if part)
        yield from expand(tree[: inner.start()] + paths + tree[inner.end() :])
    else:
        yield from (tuple(path.split("::")) for path in tree.split(","))


class Crate:
    def __init__(self, source: Path) -> None:
        self.code: dict[Module, str] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            module = tuple(it for it in parts if it not in ("mod", "lib", "main"))
            if "tests" not in module:
                code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
                self.code[module] = re.sub(r"//.*", "", code)

    def imports(self, module: Module, start: str) -> list[Module]:
        trees = re.findall(rf"(?m)^ *{start} ([^;]*);", self.code[module])
        bare = (re.sub(r" as \w+|\s", "", tree) for tree in trees)
        return [path for tree in bare for path in expand(tree)]

    def home(self, module: Module, path: Module) -> Module | None:
        """The module that defines what `module` calls `path`, if this crate does."""
        if path[0] not in ("crate", "super") and (*module, path[0]) not in self.code:
            return None
        for name in path:
            if name in ("crate", "super"):
                module = module[:-1] if name == "super" else ()
            elif (*module, name) in self.code:
                module = (*module, name)
            elif name != "self":
                passed = self.imports(module, r"(?:pub\S* )?use")
                origin = next((it for it in passed if it[-1] == name), None)
                return self.home(module, origin) if origin else module
        return module

    def circle(self) -> list[Module]:
        """Modules that import each other, as files or as the folders that hold them."""
        uses: dict[Module, set[Module]] = defaultdict(set)
        for module, code in self.code.items():
            body = re.sub(r"(?m)^ *(?:pub\S* )?use [^;]*;", "", code)
            inline = re.findall(r"(?<![\w:])[a-z_]+(?:::\w+)+", body)
            inline_paths = [tuple(it.split("::")) for it in inline]
            passed_on = self.imports(module, r"pub\S* use")
            used_too = [it for it in passed_on if re.search(rf"\b{it[-1]}\b", body)]
            for path in self.imports(module, "use") + used_too + inline_paths:
                home = self.home(module, path)
                if home is None or home == module:
                    continue
                uses[module].add(home)
                for depth, (ours, theirs) in enumerate(zip(module, home), 1):
                    if ours != theirs:
                        uses[(*module[:depth], "*")].add((*home[:depth], "*"))
                        break
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            return list(reversed(error.args[1]))
        return []


def main() -> int:
    circles = 0
    for source in sorted(Path(__file__).parent.parent.glob("crates/*/src")):
        if circle := Crate(source).circle():
            names = ("::".join(("crate", *module)) for module in circle)
            print(f"{source.parent.name}: {' imports '.join(names)}")
            circles += 1
    return int(circles > 0)


if __name__ == "__main__":
    sys.exit(main())

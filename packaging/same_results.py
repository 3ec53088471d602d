"""Uses an installed pencil-check as a student and a teacher would, in Python, Java and JavaScript.

What happens must be what `same_results.txt` holds, on every system. That file is written on Linux,
with --write.
"""

import argparse
import csv
import difflib
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXPECTED = HERE / "same_results.txt"
EXAMPLES = HERE.parent / "examples"
SAMPLES = HERE.parent / "crates/pencil-check/tests/samples"
PROBES = [HERE / "programs" / it for it in ("probe.py", "Probe.java", "probe.js")]

PARKING = {
    "Solution.java": """class Solution { public static void main(String[] a) {
        System.out.print("Minutes parked: ");
        int minutes = new java.util.Scanner(System.in).nextInt();
        if (minutes <= 30) System.out.println("No charge.");
        else System.out.println("Please pay $" + (minutes <= 120 ? 3 : 8) + "."); } }""",
    "solution.js": """process.stdout.write("Minutes parked: ");
        process.stdin.once("data", (minutes) => {
          if (minutes <= 30) console.log("No charge.");
          else console.log(`Please pay $${minutes <= 120 ? 3 : 8}.`);
          process.exit(); });""",
    "solution.py": (EXAMPLES / "parking/solution.py").read_text(),
}

Lines = Iterator[str]
checker = ""


def run(*words: str | Path, typed: str = "") -> subprocess.CompletedProcess[str]:
    command = [checker, *map(str, words)]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", check=False
    )


def report(command: str, *words: str | Path, fault: str = "none") -> str:
    """The exit code, the score, and what the first check that failed says."""
    os.environ["FAULT"] = fault
    done = run(command, "--contain=no", "--format=json", *words)
    if not done.stdout:
        return done.stderr
    found = json.loads(done.stdout)
    faults = [
        f"{it['id']}: {it['fault']['summary']}" for it in found["checks"] if it["fault"]
    ]
    parts = [f"exit {done.returncode}", f"{found['score']} of {found['max_score']}"]
    parts += ["by pauses"] * found["used_fallback"] + faults[:1]
    return ", ".join(parts + ([found["message"]] if found["message"] else []))


def soon(holds: Callable[[], bool]) -> bool:
    for _ in range(600):
        if holds():
            return True
        time.sleep(0.1)
    return False


def diff() -> Lines:
    for name in "game.py", "Game.java", "game.js":
        for fault in "none", "reads-first", "miscounts", "crashes":
            words = "--exact", "pencil-game", SAMPLES / name
            yield f"{name}, {fault}: {report('diff', *words, fault=fault)}"
    for name in "game.c", "game.cpp":
        yield f"{name}: {report('diff', '--exact', 'pencil-game', SAMPLES / name)}"
    for probe in PROBES:
        yield f"{probe.name}: {report('diff', probe.with_name('probe.txt'), probe)}"
    shutil.copytree(EXAMPLES / "functions", "functions")
    for work in sorted(Path("functions/submissions").iterdir()):
        yield f"{work.name}: {report('diff', 'functions/handout.md', work)}"
    command = "--", sys.executable, SAMPLES / "game.py"
    yield f"a command: exit {run('diff', 'pencil-game', *command).returncode}"
    yield run("record", SAMPLES / "game.js", typed="1\nJack\n1\n").stdout


def judge() -> Lines:
    for exercise, names in {
        "stable": ("stable.py", "Stable.java"),
        "nim-rubric": ("nim.py", "Nim.java"),
        "pencil-game": ("game.js",),
    }.items():
        for name in names:
            yield f"{exercise}, {name}: {report('judge', exercise, SAMPLES / name)}"


def watch() -> Lines:
    for name in "game.py", "Game.java", "game.js":
        program, screen = Path("watched", name), Path(f"{name}.log")
        right = (SAMPLES / name).read_text()
        program.parent.mkdir(exist_ok=True)
        program.write_text(right.replace('"miscounts"', '"none"'))
        with screen.open("w") as file:
            words = "judge", "pencil-game", "--contain=no", "--watch", str(program)
            watching = subprocess.Popen([checker, *words], stdout=file)

        def has_reports(count: int, screen: Path = screen) -> bool:
            return soon(lambda: screen.read_bytes().count(b"Watching") >= count)

        has_reports(1)
        program.write_text(right)
        has_reports(2)
        watching.kill()
        watching.wait()
        lines = screen.read_text(encoding="utf-8").splitlines()
        scores = [it for it in lines if " of 10 points" in it]
        yield f"{name}: {scores}"


def limits() -> Lines:
    def transcript(arguments: str) -> str:
        Path("t.txt").write_text(f'@version 3\n@args "{arguments}"\n@print ""\n')
        return "t.txt"

    def is_still(file: Path) -> bool:
        before = file.stat().st_mtime_ns
        time.sleep(1)
        return file.stat().st_mtime_ns == before

    for probe in PROBES:
        for mode in "loop", "flood", "hog":
            words = "--time-limit=2" if mode == "loop" else "--time-limit=30"
            yield f"{probe.name}, {mode}: {report('diff', words, transcript(mode), probe)}"
        code = run("diff", "--time-limit=1", transcript("sleep"), probe).returncode
        yield f"{probe.name}, sleep: exit {code}"
        for end in "ends", "loops", "is killed":
            beat = Path(f"{probe.name}-{end}").resolve()
            mode = "parent-ends" if end == "ends" else "parent-loops"
            limit = "--time-limit=" + ("4" if end == "loops" else "60")
            file = transcript(f"{mode} '{beat.as_posix()}'")
            command = [checker, "diff", "--contain=no", limit, file, str(probe)]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as checking:
                if end == "is killed":
                    soon(beat.exists)
                    yield f"{probe.name}: its child runs: {not is_still(beat)}"
                    checking.kill()
            has_gone = any(is_still(beat) for _ in range(3))
            yield f"{probe.name}: the child has gone when it {end}: {has_gone}"


def prepare_and_grade() -> Lines:
    Path("lab.md").write_text((EXAMPLES / "parking/lab.md").read_text(), newline="\r\n")
    for name, text in PARKING.items():
        Path(name).mkdir()
        Path(name, name).write_text(text, newline="\r\n")
        lab = Path(name, "lab")
        done = run("prepare", "lab.md", Path(name, name), "--out", lab)
        files = sorted(
            (it.relative_to(lab).as_posix(), it.read_bytes()) for it in lab.rglob("*.*")
        )
        digest = hashlib.sha256(repr(files).encode()).hexdigest()[:12]
        yield f"{name}: exit {done.returncode}, {len(files)} files, {digest}"

    with zipfile.ZipFile("class.zip", "w") as download:
        for name, text in PARKING.items():
            download.writestr(f"right-{Path(name).suffix[1:]}/src/{name}", text)
            faulty = text.replace("<= 30", "< 30")
            download.writestr(f"Zoë-{Path(name).suffix[1:]}/{name}", faulty)
        # None of these names can be a file's on Windows.
        for name in "CON/a:b.py", "nul/aux.py", "what?/C:/lab./p.py":
            download.writestr(name, PARKING["solution.py"])
    words = (
        "grade",
        lab / "assignment.toml",
        "class.zip",
        "--out=grades",
        "--contain=no",
    )

    def table(name: str) -> list[list[str]]:
        with Path("grades", name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    yield f"grade: exit {run(*words).returncode}"
    rows = table("marks.csv")
    rows[1][rows[0].index("score")] = "1"
    with Path("grades/marks.csv").open("w", encoding="utf-8-sig", newline="") as sheet:
        csv.writer(sheet).writerows(rows)
        sheet.flush()
        if os.name == "nt":
            # Python holds a file as Excel does, so that nobody can replace it.
            refusal = run(*words, "--update")
            assert refusal.returncode == 2 and "marks.csv is open" in refusal.stderr
    if sys.platform != "linux":
        assert "--contain=no" in run(*words[:-1], "--update").stderr
    yield run(*words, "--update").stdout.splitlines()[0]
    yield from (", ".join(row) for row in table("grades.csv"))


PARTS = {it.__name__: it for it in (diff, judge, watch, limits, prepare_and_grade)}


def main() -> int:
    global checker
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    checker = os.path.abspath(shutil.which(arguments.checker) or arguments.checker)
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in arguments.only:
            began = time.monotonic()
            os.environ["FAULT"] = "none"
            lines += [
                f"{name}: {it}\n" for text in PARTS[name]() for it in text.splitlines()
            ]
            print(f"{name}: {time.monotonic() - began:.0f} s", flush=True)
        os.chdir(HERE)
    expected = EXPECTED.read_text(encoding="utf-8").splitlines(keepends=True)
    if arguments.write:
        kept = [it for it in expected if it.split(":")[0] not in arguments.only]
        whole = sorted(kept + lines, key=lambda it: list(PARTS).index(it.split(":")[0]))
        EXPECTED.write_text("".join(whole), encoding="utf-8")
        return 0
    expected = [it for it in expected if it.split(":")[0] in arguments.only]
    differences = "".join(difflib.unified_diff(expected, lines, "Linux", "here", n=0))
    sys.stdout.buffer.write(
        (differences or f"All {len(lines)} lines are the same.\n").encode()
    )
    return int(bool(differences))


if __name__ == "__main__":
    sys.exit(main())

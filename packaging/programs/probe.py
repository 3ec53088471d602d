"""Does what probe.txt shows. With other arguments it breaks a limit, or leaves a child."""

import random
import subprocess
import sys
import time
from pathlib import Path

mode = sys.argv[1]
if mode == "child":
    while True:
        Path(sys.argv[2]).write_text(str(time.time()))
        time.sleep(0.05)
if mode.startswith("parent"):
    subprocess.Popen([sys.executable, __file__, "child", sys.argv[2]])
    while not Path(sys.argv[2]).exists():
        time.sleep(0.05)
    if mode == "parent-ends":
        sys.exit()
while mode in ("loop", "parent-loops"):
    pass
while mode == "flood":
    print("again and again")
if mode == "hog":
    held = b"x" * (700 << 20)
if mode in ("sleep", "hog"):
    time.sleep(1000)

print(mode, Path("data/in.txt").read_text().strip())
time.sleep(0.7)
name = input("Café? ")
print(name, "throws", random.randint(1, 6))
Path("out.txt").write_text(sys.stdin.read())
print("Saved.", file=sys.stderr)
sys.exit(3)

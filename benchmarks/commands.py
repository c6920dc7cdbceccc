"""Time each command beside a script that does only the work that cannot be avoided."""

import sys
from pathlib import Path

import lifequilt
from measure import LIFEQUILT, heading, row, side_by_side

SIZES = ("47x29", "470x290", "1490x915")  # the last has ten times the cells of the one before
GENERATIONS = 3

# Every floor starts Python, and loads the libraries that the command needs.
START = """
import os, shutil, subprocess, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import click, jinja2, numpy
"""
# These get the program's path as their argument.
WRITE = """
with open(sys.argv[1] + ".copy", "wb") as file:
    for _ in range(os.path.getsize(sys.argv[1]) // 2**18 + 1):
        file.write(bytes(2**18))
"""
READ = """
with open(sys.argv[1], "rb") as file:
    while file.read(2**18):
        pass
"""
LOOP = f"""
program = sys.argv[1]
for number in range({GENERATIONS}):
    with open(f"{{sys.argv[1]}}.{{number % 2}}", "wb") as output:
        subprocess.run([sys.executable, "-I", "-S", program], stdout=output, check=True)
    program = output.name
"""


def commands(folder: Path) -> None:
    program = folder / "program.py"

    def compare(label: str, size: str, words: list[object], floor_script: str = "") -> None:
        floor = [sys.executable, "-c", START + floor_script, program]
        ours, least = side_by_side([[LIFEQUILT, *words], floor], rounds=5)
        row(
            f"`{label}`", size, ours.wall, least.wall, ours.wall / least.wall, round(ours.megabytes)
        )

    heading("Commands", "command", "grid", "wall s", "floor s", "ratio", "MB")
    for words in (["tiles"], ["score"], ["explain", "golf"], ["spiral", "40"]):
        compare(" ".join(words), "", [*words])
    for size in SIZES:
        soup = f"random:{size}:7"
        lifequilt.generate(soup, program)
        compare("generate", size, ["generate", soup, "-o", folder / "generated.py"], WRITE)
        compare("show", size, ["show", program], READ)
        compare(f"evolve -n {GENERATIONS}", size, ["evolve", program, "-n", GENERATIONS], LOOP)

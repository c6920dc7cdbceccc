"""Print the tables of docs/performance.md, and others. Name some of them to run only those."""

import gzip
import math
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

import lifequilt
from against_release import release
from browser import gif_size, page_pace
from commands import commands
from floors import GENERATION, PYTHON, generation
from junk import junk
from lifequilt.life.surface import Cells
from measure import LIFEQUILT, heading, measure, row, side_by_side
from mutation import mutation
from rule_families import golly, rules

FAMILIES = {
    "Life-like": "B36/S23",
    "hexagonal": "B245/S3H",
    "isotropic": "B2-a/S12",
    "MAP": "MAP" + "ARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA" * 2,
    "Generations": "345/2/4",
    "isotropic Generations": "12/2-a/21",
    "Moore iteration": "moore",
}


def life(folder: Path) -> None:
    heading("Life", *GENERATION)
    for side in (100, 316, 1000):
        generation(folder, "Life", "Life", "dead", side)
    for edges in ("torus", "endless"):
        generation(folder, "Life", "Life", edges, 1000)


def families(folder: Path) -> None:
    heading("Other rules", *GENERATION)
    for label, rule in FAMILIES.items():
        for side in (316, 1000):
            generation(folder, label, rule, "torus" if rule == "moore" else "dead", side)


def endless(folder: Path) -> None:
    heading("Other rules on the endless plane", *GENERATION)
    rules = {name: FAMILIES[name] for name in ("Life-like", "isotropic", "Generations")}
    for label, rule in (rules | {"WireWorld": "WireWorld", "range 5": "Bosco"}).items():
        generation(folder, label, rule, "endless", 316)


def gun(folder: Path) -> None:
    lifequilt.generate("gosper-gun", folder / "gun.py", edges="dead")
    # The loops get the plain interpreter: a virtual environment would slow its start.
    python, place = (shlex.quote(str(path.resolve())) for path in (Path(sys.executable), folder))
    start = f"cd {place}; cp gun.py a.py; for i in $(seq 200); do"
    loops = {
        flags: ["sh", "-c", f"{start} {python} {flags}a.py > b.py; mv b.py a.py; done"]
        for flags in ("", "-I -S ")
    }
    evolve = [LIFEQUILT, "evolve", folder / "gun.py", "-n", 200]
    ours, *shells = side_by_side([evolve, *loops.values()])
    heading("The gun, 200 generations", "shell loop", "its s", "`evolve` s", "ratio")
    for flags, shell in zip(loops, shells, strict=True):
        label = f"`python {flags}a.py > b.py; mv b.py a.py`"
        row(label, shell.wall, ours.wall, ours.wall / shell.wall)


def verdicts(folder: Path) -> None:
    heading("The judge", "command", "wall s", "MB")
    for arguments in ("fast", "golf", "golf --size 4x3", "golf --edges torus"):
        cost = measure([LIFEQUILT, "verify", *arguments.split()])
        row(f"`verify {arguments}`", cost.wall, round(cost.megabytes))


def golfed(folder: Path) -> None:
    heading("Golfed sets, CPU s", "set", "edges", "25x25", "50x50", "100x100", "power of the cells")
    for score in lifequilt.score("golf", "perl", "javascript", "ruby"):
        interpreter = {"perl": ["perl"], "javascript": ["node"], "ruby": ["ruby"]}.get(
            score.name, PYTHON
        )
        edges = score.edges
        seconds = []
        for side in (25, 50, 100):
            soup = f"random:{side}x{side}:1"
            lifequilt.generate(soup, folder / "p", tiles=score.name, edges=edges, margin=0)
            seconds.append(measure([*interpreter, folder / "p"]).cpu)
        row(score.name, edges, *seconds, f"{math.log(seconds[2] / seconds[1], 4):.1f}")


def macrocell(cells: Cells) -> str:
    """Return a square of cells, padded to a power of two, as a tree without sharing."""
    lines = ["[M2]"]

    def node(x: int, y: int, level: int) -> int:
        if max(x, y) >= len(cells):
            return 0
        if level == 3:
            block = cells[y : y + 8, x : x + 8].tolist()
            lines.append("".join("".join(".*"[cell] for cell in line) + "$" for line in block))
        else:
            half = 2 ** (level - 1)
            quarters = [node(x + dx, y + dy, level - 1) for dy in (0, half) for dx in (0, half)]
            lines.append(" ".join(map(str, [level, *quarters])))
        return len(lines) - 1

    node(0, 0, (len(cells) - 1).bit_length())
    return "\n".join(lines)


def reading(folder: Path) -> None:
    sides = (1295, 4096)  # ten times the cells
    writers: dict[str, Callable[[lifequilt.Grid], str]] = {
        "RLE": lambda grid: lifequilt.show(grid, "rle"),
        "plaintext": lambda grid: lifequilt.show(grid, "cells"),
        "Life 1.05": lambda grid: "#Life 1.05\n" + str(grid).replace("O", "*"),
        "Life 1.06": lambda grid: (
            "#Life 1.06\n" + "".join(f"{x} {y}\n" for y, x in np.argwhere(grid.to_array()).tolist())
        ),
        "macrocell": lambda grid: macrocell(grid.to_array()),
        "CSV": lambda grid: "\n".join(",".join(map(str, r)) for r in grid.to_array().tolist()),
    }
    heading("Reading a soup with `show`", "format", *(f"{n}x{n} s" for n in sides), "ratio", "MB")
    for label, write in writers.items():
        for side in sides:
            (folder / str(side)).write_text(write(lifequilt.read(f"random:{side}x{side}:1")))
        small, large = side_by_side([[LIFEQUILT, "show", folder / str(n)] for n in sides], 1)
        row(label, small.wall, large.wall, large.wall / small.wall, round(large.megabytes))


def refusals(folder: Path) -> None:
    tree = "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 60))
    inputs = {
        "a huge run count": b"999999999o!",
        "a huge header": b"x = 9999999, y = 9999999\no!",
        "far-apart coordinates": b"#Life 1.06\n0 0\n4000000000 4000000000\n",
        "a deep macrocell tree": f"[M2]\n*$\n{tree}".encode(),
        "a cyclic macrocell tree": b"[M2]\n4 1 1 1 1\n",
        "a gzip of 16 GiB": gzip.compress(b"." * 2**24) * 1024,
    }
    heading("Refusing with `generate`", "input", "wall s", "MB")
    for label, data in inputs.items():
        (folder / "bad").write_bytes(data)
        cost = measure([LIFEQUILT, "generate", folder / "bad"], status=2)
        row(label, cost.wall, round(cost.megabytes))
    cost = measure([LIFEQUILT, "generate", "glider", "--size", "99999x99999"], status=2)
    row("a huge `--size`", cost.wall, round(cost.megabytes))


TABLES = {
    table.__name__: table
    for table in (
        *(release, life, endless, families, rules, golly, gun, commands, verdicts, golfed),
        *(reading, refusals, junk, mutation, page_pace, gif_size),
    )
}

if __name__ == "__main__":
    if strange := set(sys.argv[1:]) - set(TABLES):
        raise SystemExit(f"no table {strange.pop()}; there are {', '.join(TABLES)}")
    print(f"CPython {sys.version.split()[0]}")
    for name in sys.argv[1:] or TABLES:
        with tempfile.TemporaryDirectory() as scratch:
            TABLES[name](Path(scratch))

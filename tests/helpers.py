"""What the tests share: running the real commands, and grids as pictures."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import psutil
import pytest

import lifequilt
from forking import run_forked
from lifequilt import Grid
from lifequilt.life import reference
from lifequilt.life.notation import parse_rule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, surface_named
from lifequilt.tilesets import catalogue

ROOT = Path(__file__).parent.parent
LIFEQUILT = [sys.executable, "-m", "lifequilt"]


def cli(*args, stdin=None, **options):
    """A finished run of the command line, which must never show a traceback."""
    words = [*map(str, args)]
    if options:  # for `subprocess.run`
        done = subprocess.run(
            [*LIFEQUILT, *words], input=stdin, capture_output=True, text=True, **options
        )
    else:
        done = run_forked(words, stdin)
    assert "Traceback" not in done.stderr
    return done


@cache
def _working(name):
    for folder in os.get_exec_path():
        if not (path := shutil.which(name, path=folder)):
            continue
        if not name.startswith("python"):
            return path
        # A version manager's stub is slow, and may be on PATH for a Python that is not there.
        words = [path, "-c", "import sys; print(sys.executable)"]
        if real_path := subprocess.run(words, capture_output=True, text=True).stdout.strip():
            return real_path
    return None


def need(name):
    """The path of an outside program. Without it a user's test skips, and CI's fails."""
    if path := _working(name):
        return path
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI must have it")
    pytest.skip(f"{name} is not installed")


class Picture(Grid):
    """Expected cells: equal to a grid of any rule that has this very frame, joined the same way."""

    def __eq__(self, other):
        unjoined = {self.surface, other.surface} <= {DEAD_EDGES, ENDLESS}
        same_frame = (self.width, self.cells) == (other.width, other.cells)
        return same_frame and (unjoined or self.surface == other.surface)

    __hash__ = Grid.__hash__


def picture(text, edges="dead"):
    """The grid in rows of `.`, `O` and digits, split by white space."""
    rows = text.replace(".", "0").replace("O", "1").split()
    return Picture.from_array([[int(cell) for cell in row] for row in rows], edges)


def under(rule, grid):
    """The grid with this rule, given as a rule or as text."""
    return replace(grid, stated_rule=parse_rule(rule) if isinstance(rule, str) else rule)


def stepped(grid, rule):
    """The reference stepper's next generation under this rule."""
    return reference.step(under(rule, grid))


def soup(width, height, edges="dead", seed=0, states=range(2)):
    cells = np.random.default_rng([seed, width, height]).choice(states, (height, width))
    return Grid.from_array(cells, edges)


def tile_set(name="fast", rule="Life", edges="dead"):
    return catalogue.builtin(name, parse_rule(rule), surface_named(edges))


def tiled(rows, tiles):
    """The program for rows of states, laid out without the package's own writer."""
    rows = rows.to_array().tolist() if isinstance(rows, Grid) else rows
    tile = tiles.by_state
    lines = ("".join(tile[state][y] for state in row) for row in rows for y in range(tiles.height))
    return "".join(line + "\n" for line in lines).encode()


def run(words, program=None):
    """What a program prints, when it leaves stderr empty and exits 0."""
    done = subprocess.run(words, input=program, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def assert_evolves(grid, tiles, generations=2, words=(sys.executable, "-I", "-S")):
    """Each output, run in its turn, is the tiled output of the reference stepper."""
    program = tiled(grid, tiles)
    for _ in range(generations):
        grid = stepped(grid, tiles.rule)
        program = run(words, program)
        assert program == tiled(grid, tiles)


# A plain pair of tiles with room for mischief: `before` runs at exit, ahead of the printing,
# and `life` is the rule, from the count n and the cell v.
def toy_folder(folder, before="pass", life="n==3 or n==2 and v", end="'\\n'", settings=None):
    before = before.replace("PIDS", repr(str(Path("pids").absolute())))
    code = f"""
import atexit,os,sys,time
g=[]
def main():
 W,H=len(g[0]),len(g)
 {before}
 for y in range(H):
  for x in range(W):
   v=g[y][x]
   n=sum(sum(r[max(x-1,0):x+2])for r in g[max(y-1,0):y+2])-v
   print('w=0;c=%d;s=%r;k()if"k"in vars()else exec(s);w'%(bool({life}),s),end='')
  print(end={end})
def k():
 global w
 if w==0:g.append([])
 w+=1
 g[-1].append(c)
k()
atexit.register(main)
"""
    folder.mkdir(parents=True, exist_ok=True)
    for state, name in enumerate(("dead", "live")):
        tile = f'w=0;c={state};s={code!r};k()if"k"in vars()else exec(s);w\n'
        (folder / f"{name}.txt").write_text(tile)
    if settings:
        (folder / "tiles.toml").write_text(settings)
    return folder


def failures(verdict):
    return {check.name: check for check in verdict.checks if not check.ok}


def one_cell_pair(run, tile, settings="", **options):
    """Tiles for a 1x1 grid, which always dies, so that any quine will do. @ marks the state."""
    Path("dead.txt").write_text(tile.replace("@", "0"))
    Path("live.txt").write_text(tile.replace("@", "1"))
    Path("tiles.toml").write_text(f'size = "1x1"\nedges = "dead"\n{settings}')
    return lifequilt.verify(".", run=run, **options)


# Mischief for toy tiles: hang, with a child, and say who leads the group.
LINGER = "os.fork()and open(PIDS,'w').write(str(os.getpid()));time.sleep(600)"


def gone(pid):
    """Whether a process's whole group has ended, allowing the system a moment to clear it."""
    for _ in range(100):
        members = []
        for process in psutil.process_iter(["status"]):
            try:
                if process.info["status"] != "zombie" and os.getpgid(process.pid) == pid:
                    members.append(process)
            except ProcessLookupError:
                pass
        if not members:
            return True
        time.sleep(0.05)
    return False

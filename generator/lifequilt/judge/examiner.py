"""Run one grid's program and compare what it prints, byte for byte, with what it should."""

import io
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from lifequilt.errors import InputError
from lifequilt.judge.trials import Size, soup
from lifequilt.life import reference
from lifequilt.life.grid import EDGES, Cells, Edges, Grid
from lifequilt.programs.process import Limits, Outcome, Sink, run_program
from lifequilt.programs.program import decode, encode
from lifequilt.tilesets.tileset import Quilt, TileSet

MEMORY = 2**30
SECONDS, SECONDS_A_CELL = 10, 0.02
SLACK = 2**16

Launch = Callable[[Path, Sink, Limits], Outcome]


@dataclass(frozen=True)
class Failure:
    """A grid whose program went wrong."""

    given: Grid
    expected: Grid
    got: Grid | None
    cause: str
    stopped: bool


@dataclass(frozen=True)
class Examiner:
    """Runs a set's programs, from any number of threads, until `cancel` is set."""

    tiles: TileSet
    edges: Edges
    timeout: float | None = None
    cancel: threading.Event = field(default_factory=threading.Event)

    def examine(
        self, cells: Cells, generations: int = 1, launch: Launch | None = None
    ) -> Failure | None:
        """The first failure in a chain of generations, each being the output of the last."""
        grid = Grid.from_array(cells, self.edges)
        program = self._text(grid)
        for _ in range(generations):
            expected = reference.step(grid, self.tiles.rule)
            outcome, program = self._run(program, len(grid.cells), launch)
            if outcome.fault or program != self._text(expected):
                got, cause = self._diagnose(program, expected)
                return Failure(grid, expected, got, outcome.fault or cause, bool(outcome.stopped))
            grid = expected
        return None

    def _text(self, grid: Grid) -> bytes:
        return b"".join(encode(Quilt(grid, self.tiles)))

    def _run(self, program: bytes, cells: int, launch: Launch | None) -> tuple[Outcome, bytes]:
        seconds = self.timeout or round(SECONDS + SECONDS_A_CELL * cells)
        limits = Limits(2 * len(program) + SLACK, seconds, MEMORY, self.cancel)
        output = io.BytesIO()
        command = self.tiles.command
        with tempfile.TemporaryDirectory(prefix="lifequilt-") as folder:
            path = Path(folder, f"program{command.language.suffix}")
            path.write_bytes(program)
            if launch:
                outcome = launch(path, output.write, limits)
            else:
                outcome = run_program(command, path, output.write, limits)
        return outcome, output.getvalue()

    def _diagnose(self, output: bytes, expected: Grid) -> tuple[Grid | None, str]:
        """The grid in a wrong output, if there is one, and what is wrong with it."""
        if not output:
            return None, "printed nothing"
        try:
            got = decode(io.BytesIO(output), self.tiles).grid
        except InputError as error:
            return None, f"printed text that is not tiles, at {error}"
        if (got.width, got.height) != (expected.width, expected.height):
            return got, f"printed a grid of {got.width}x{got.height}"
        if got.cells != expected.cells:
            return got, "printed the wrong cells"
        return got, "printed the right cells in the wrong bytes: each line ends in exactly one \\n"


def find_edges(tiles: TileSet, fixed: Size | None = None, timeout: float | None = None) -> Edges:
    """The edges that a set's output is closer to, on the grid that best tells them apart."""

    def steps(cells: Cells) -> list[Cells]:
        grids = (Grid.from_array(cells, edges) for edges in EDGES)
        return [reference.step(grid, tiles.rule).to_array() for grid in grids]

    soups = (soup(tiles.rule, fixed or (6, 5), seed) for seed in range(20))
    probe = max(soups, key=lambda cells: int(np.not_equal(*steps(cells)).sum()))
    failure = Examiner(tiles, "dead", timeout).examine(probe)
    if not failure or not failure.got or failure.got.to_array().shape != probe.shape:
        return "dead"
    dead, torus = ((cells != failure.got.to_array()).sum() for cells in steps(probe))
    return "torus" if torus < dead else "dead"

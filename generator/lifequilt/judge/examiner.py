"""Run one grid's program and compare what it prints, byte for byte, with what it should."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.life import reference
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells
from lifequilt.programs.process import Limits, Outcome, Process
from lifequilt.programs.program import decode, encode
from lifequilt.tilesets.languages import Command
from lifequilt.tilesets.tileset import Quilt, TileSet

MEMORY = 2**30
SECONDS, SECONDS_A_CELL = 10, 0.02
SLACK = 2**16

Launch = Callable[[Path, Limits], tuple[Outcome, bytes]]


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
    edges: str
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
        with files.scratch() as folder:
            path = folder / f"program{self.tiles.language.suffix}"
            path.write_bytes(program)
            command = self.tiles.command
            usual = from_file if command.takes_file else from_pipe
            return launch(path, limits) if launch else usual(command, path, limits)

    def _diagnose(self, output: bytes, expected: Grid) -> tuple[Grid | None, str]:
        """The grid in a wrong output, if there is one, and what is wrong with it."""
        if not output:
            return None, "printed nothing"
        try:
            got = decode([output], self.tiles).grid
        except InputError as error:
            return None, f"printed text that is not tiles, at {error}"
        if (got.width, got.height) != (expected.width, expected.height):
            return got, f"printed a grid of {got.width}x{got.height}"
        if got.cells != expected.cells:
            return got, "printed the wrong cells"
        return got, "printed the right cells in the wrong bytes: each line ends in exactly one \\n"


def from_pipe(command: Command, path: Path, limits: Limits) -> tuple[Outcome, bytes]:
    """A run of the program in this file through a pipe, whatever its command asks."""
    with Process(command.with_pipe()) as process:
        output = b"".join(process.output(limits, [path.read_bytes()]))
    return process.outcome, output


def from_file(command: Command, path: Path, limits: Limits) -> tuple[Outcome, bytes]:
    """A run of it by name; or, if there is no telling how, with the file itself as stdin."""
    words = command.with_file(path)
    with (
        path.open("rb") as program,
        Process(words or command.with_pipe(), None if words else program) as process,
    ):
        output = b"".join(process.output(limits))
    return process.outcome, output

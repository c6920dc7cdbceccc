"""Run one grid's program and compare what it prints, byte for byte, with what it should."""

import io
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.judge.pace import Pace
from lifequilt.life import reference
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells, Surface
from lifequilt.programs.evolution import hints, line_ends
from lifequilt.programs.program import DamageError, Mismatch, decode, encode
from lifequilt.programs.runner import RunFolder
from lifequilt.running.commands import Command
from lifequilt.running.outcome import Outcome
from lifequilt.running.process import Limits
from lifequilt.tilesets.tileset import Quilt, TileSet

THREADS = min(os.cpu_count() or 1, 4)  # how many programs run at once
MAX_MEMORY = 2**30  # bytes, for one run
SPARE_OUTPUT = 2**16  # bytes that a run may print beyond twice the right amount


@dataclass(frozen=True)
class Run:
    """A program, its output, and how it ended."""

    program: bytes
    output: bytes
    outcome: Outcome
    violation: str | None = None  # what an audit caught it doing, as in "opens its own file"


Launch = Callable[[Command, bytes, RunFolder, Limits], Run]  # a way to start a program


@dataclass(frozen=True)
class Failure:
    """A grid whose program went wrong."""

    tiles: TileSet  # in a relay, the leg that failed
    given: Grid
    expected: Grid
    got: Grid | None
    cause: str  # completes "the program ..."
    run: Run
    excerpt: list[str]  # lines that show where the output differs from the right text


def program_of(grid: Grid, tiles: TileSet) -> bytes:
    """Return a grid's program."""
    return b"".join(encode(Quilt(grid, tiles)))


@dataclass(frozen=True)
class Examiner:
    """Runs a set's programs, from any number of threads, until `cancel` is set."""

    tiles: TileSet
    surface: Surface
    timeout: float | None = None  # if given, it overrides the limit that the pace sets
    pace: Pace = field(default_factory=Pace)
    cancel: threading.Event = field(default_factory=threading.Event)

    def with_command(self, command: Command) -> "Examiner":
        """Return an examiner that runs the same tiles with another command."""
        return replace(self, tiles=replace(self.tiles, command=command))

    def examine(self, cells: Cells, launch: Launch | None = None) -> Failure | None:
        """Run a grid's program once, and return its failure if it has one."""
        return self.examine_chain(cells, 1, launch)[0]

    def examine_chain(
        self, cells: Cells, generations: int = 1, launch: Launch | None = None
    ) -> tuple[Failure | None, float]:
        """Run each output in its turn. Return the first failure, and the seconds of all runs."""
        grid, tiles = Grid.from_cells(cells, self.surface, self.tiles.rule), self.tiles
        program, seconds = program_of(grid, tiles), 0.0
        for _ in range(generations):
            expected = reference.step(grid)
            # In a relay, the other legs' speed has not been measured.
            pace = self.pace if tiles.tiles == self.tiles.tiles else Pace()
            run = replace(self, tiles=tiles, pace=pace).run(program, len(expected.cells), launch)
            seconds += run.outcome.seconds
            program = program_of(expected, tiles.successor)
            if run.violation or run.outcome.fault or run.output != program:
                got, cause, excerpt = _diagnose(run.output, Quilt(expected, tiles.successor))
                if run.outcome.fault:  # the interpreter's error says more than the output can
                    cause, excerpt = run.outcome.fault, []
                excerpt += hints(Quilt(grid, tiles), len(run.output))
                cause = run.violation or cause
                return Failure(tiles, grid, expected, got, cause, run, excerpt), seconds
            grid, tiles = expected, tiles.successor
        return None, seconds

    def run(self, program: bytes, cells: int, launch: Launch | None = None) -> Run:
        """Run any text in an empty directory, within the limits for a grid of so many cells."""
        seconds = self.timeout or self.pace.limit(max(cells, 1))
        command = self.tiles.command
        max_output = 2 * self.tiles.program_bytes(1, cells) + SPARE_OUTPUT
        with files.scratch() as folder:
            place = RunFolder(folder, self.tiles)
            limits = Limits(max_output, seconds, MAX_MEMORY, self.cancel, place.output)
            usual = from_file if command.takes_file else from_pipe
            return (launch or usual)(command, program, place, limits)


def _diagnose(output: bytes, expected: Quilt) -> tuple[Grid | None, str, list[str]]:
    """Return the grid in a wrong output if it has one, what is wrong, and lines that show it."""
    if not output:
        return None, "wrote nothing" if expected.tiles.output_file else "printed nothing", []
    right = program_of(expected.grid, expected.tiles)
    lines = zip_longest(io.BytesIO(right), io.BytesIO(output), fillvalue=b"")
    mismatches = (
        Mismatch(n, want, have) for n, (want, have) in enumerate(lines, 1) if want != have
    )
    try:
        got = decode([output], expected.tiles).grid
    except InputError as error:
        # Point to where the text stops being tiles, and not to a wrong cell before that.
        damage = error.mismatch if isinstance(error, DamageError) else None
        later = (line for line in mismatches if not damage or line.number >= damage.number)
        first = next(later, Mismatch(0, right, output))
        if damage and (first.number != damage.number or first.offset < damage.offset):
            first = damage
        return None, f"printed text that is not tiles, at {error}", first.excerpt()
    if (got.width, got.height) != (expected.grid.width, expected.grid.height):
        return got, f"printed a grid of {got.width}x{got.height}", []
    if got.cells != expected.grid.cells:
        return got, "printed the wrong cells", []
    cause = f"printed the right cells in the wrong bytes: {line_ends(expected.tiles)}"
    return got, cause, next(map(Mismatch.excerpt, mismatches), [])


def from_pipe(command: Command, program: bytes, place: RunFolder, limits: Limits) -> Run:
    """Run a program from a pipe, even if the command names a file."""
    words = command.with_pipe()
    if command.takes_file and not command.is_direct:  # a compiler goes by the file's suffix
        place.program.symlink_to("/dev/stdin")
        words = command.with_file(place.program) or words
    with place.start(words) as process:
        output = b"".join(process.output(limits, [program]))
    return Run(program, output, process.outcome)


def from_file(command: Command, program: bytes, place: RunFolder, limits: Limits) -> Run:
    """Run a program by its file's name, or if the command takes none, with the file as stdin."""
    place.program.write_bytes(program)
    words = command.with_file(place.program)
    with (
        place.program.open("rb") as file,
        place.start(words or command.with_pipe(), None if words else file) as process,
    ):
        output = b"".join(process.output(limits))
    return Run(program, output, process.outcome)

"""Run a quilt's program in an interpreter, and check beforehand that the interpreter suits it."""

import os
import shutil
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.life import reference
from lifequilt.life.grid import Grid
from lifequilt.life.soups import soup
from lifequilt.life.surface import DEAD_EDGES
from lifequilt.programs.program import encode
from lifequilt.running.commands import Command, builtin_command
from lifequilt.running.languages import PYTHON
from lifequilt.running.outcome import RunError
from lifequilt.running.process import Limits, Process, not_found
from lifequilt.tilesets.tileset import Quilt, TileSet
from lifequilt.wording import option

EXTRA_OUTPUT = 4096  # bytes past the expected size that are still read, for the error message
MAX_PIPED_BYTES = 2**21  # CPython reads a larger program faster from a file than from a pipe
TRIAL_SIZE = (12, 11)  # free-threaded CPython gets golf right up to about 40 cells
TRIAL_SECONDS = 60
OLDEST_PYTHON = "Python 3.10 or later"

# Given a quilt and how many bytes it should print, it yields the program's output in blocks.
# If the run was not clean, a RunError follows the last.
Runner = Callable[[Quilt, int], Generator[bytes, None, None]]


def check_found(tiles: TileSet) -> str:
    """Return the path of the tiles' interpreter, or raise InputError if it is not installed."""
    program = tiles.command.located[0]
    if not (path := shutil.which(program)) and not Path(program).exists():
        raise not_found(program, tiles.interpreter_needed)
    return path or program


def check_installed(tiles: TileSet, runs: int) -> None:
    """Raise InputError unless every interpreter needed for this many runs is installed.

    For built-in tiles, a trial run also checks that the interpreter suits them.
    """
    for leg in tiles.legs[:runs]:
        path = check_found(leg)
        # Tiles with no special needs suit our own Python, and any script that wraps it.
        is_other_interpreter = leg.command.is_direct and leg.command != builtin_command(PYTHON)
        if not leg.folder and (leg.interpreter_needed or is_other_interpreter):
            _check_suits(leg, path)


@lru_cache(maxsize=32)
def _check_suits(tiles: TileSet, interpreter: str) -> None:
    """Raise InputError unless the tiles' command gets a small soup right, byte for byte."""
    surface = tiles.surface or DEAD_EDGES
    cells = soup(tiles.rule, tiles.fixed_size or surface.allowed_size(*TRIAL_SIZE))
    grid = Grid.from_cells(cells, surface, tiles.rule)
    expected = b"".join(encode(Quilt(reference.step(grid), tiles.successor)))
    try:
        output = b"".join(Interpreter(TRIAL_SECONDS)(Quilt(grid, tiles), len(expected)))
        fault = None if output == expected else "the program printed the wrong text"
    except RunError as error:
        fault = str(error)
    if fault:
        needs = tiles.interpreter_needed or (OLDEST_PYTHON if tiles.language == PYTHON else "")
        reason = f", which need {needs}" if needs else ""
        raise InputError(
            f"{interpreter} does not suit the {tiles.name} tiles{reason}; name another "
            f"interpreter with {option('run')}, or use other tiles. In a trial, {fault}"
        )


class RunFolder:
    """A folder for one run: the program's file, and beside it an empty directory to work in."""

    def __init__(self, folder: Path, tiles: TileSet) -> None:
        self.program = folder / f"program{tiles.language.suffix}"
        self.directory = folder / "work"
        self.directory.mkdir()
        self.output = self.directory / tiles.output_file if tiles.output_file else None
        self._variables = {"PWD": str(self.directory)}
        if "-m" in tiles.command.words:  # Python looks for the module where it was started
            places = [*map(str, tiles.command.places), *filter(None, [os.getenv("PYTHONPATH")])]
            self._variables["PYTHONPATH"] = os.pathsep.join(places)

    def start(self, words: Sequence[str], stdin: IO[bytes] | None = None) -> Process:
        """Start a command in the directory."""
        return Process(words, stdin, self.directory, self._variables)


class Interpreter:
    """The runner that starts the tiles' own command afresh for each program. Close it after use.

    On a small grid, starting the interpreter takes as long as running the program. So from the
    second program on, the next interpreter is started early, and waits for its program on a pipe.
    """

    def __init__(self, timeout: float | None = None, isolated: bool = False) -> None:
        """With `isolated`, every program runs in an empty directory of its own."""
        self._timeout, self._isolated = timeout, isolated
        self._has_run = False
        self._waiting: dict[Command, Process] = {}

    def __call__(self, quilt: Quilt, expected_size: int) -> Generator[bytes, None, None]:
        tiles, command = quilt.tiles, quilt.tiles.command
        with ExitStack() as stack:
            words, feed, written = command.with_pipe(), encode(quilt), None
            process = self._waiting.pop(command, None)
            isolated = self._isolated or tiles.output_file or not command.is_direct
            if not process and (isolated or command.takes_file):
                place = RunFolder(stack.enter_context(files.scratch()), tiles)
                if command.takes_file:
                    files.write(place.program, feed, quilt.program_bytes)
                    words, feed = command.with_file(place.program) or words, iter(())
                if isolated:
                    process, written = place.start(words), place.output
            process = stack.enter_context(process or Process(words))
            output = process.output(
                Limits(expected_size + EXTRA_OUTPUT, self._timeout, file=written), feed
            )
            if self._has_run and quilt.program_bytes <= MAX_PIPED_BYTES:
                self._start_early(tiles.successor)
            self._has_run = True
            yield from output
        if process.outcome.fault:
            raise RunError(process.outcome)

    def close(self) -> None:
        """End the interpreter that is waiting."""
        while self._waiting:
            self._waiting.popitem()[1].close()

    def _start_early(self, tiles: TileSet) -> None:
        is_usual = tiles.command == builtin_command(tiles.language) and not tiles.output_file
        if is_usual and tiles.command.is_direct and tiles.command not in self._waiting:
            with suppress(InputError):  # it may never be needed
                self._waiting[tiles.command] = Process(tiles.command.with_pipe())

"""Runners: what gives a quilt's program to an interpreter, and brings back what it prints."""

import shutil
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError, ProgramError
from lifequilt.programs.process import Limits, Process, not_found
from lifequilt.programs.program import encode
from lifequilt.tilesets.languages import Command, builtin_command
from lifequilt.tilesets.tileset import Quilt, TileSet

SLACK = 4096  # bytes that a program may print too many, and be told what they were
SMALL = 2**21  # bytes of program; CPython reads a larger one quicker from a file than a pipe

# The program's output, in blocks. If the run was not clean, a ProgramError follows the last.
Runner = Callable[[Quilt], Generator[bytes, None, None]]


def check_installed(tiles: TileSet, runs: int) -> None:
    """Nothing, if every interpreter that so many generations need is there."""
    for leg in tiles.legs[:runs]:
        if not (shutil.which(program := leg.command.words[0]) or Path(program).exists()):
            raise not_found(program)


class Interpreter:
    """The runner that starts the tiles' own command afresh for each program. Close it after use.

    On a small grid, starting takes as long as running. So from the second program on, the next
    built-in interpreter is started early, and waits for a program on its pipe.
    """

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout
        self._used = False
        self._waiting: dict[Command, Process] = {}

    def __call__(self, quilt: Quilt) -> Generator[bytes, None, None]:
        tiles = quilt.tiles
        with ExitStack() as stack:
            words, feed = tiles.command.with_pipe(), encode(quilt)
            if tiles.command.takes_file and tiles.command not in self._waiting:
                path = stack.enter_context(files.scratch()) / f"program{tiles.language.suffix}"
                files.write(path, feed, quilt.size)
                words, feed = tiles.command.with_file(path) or words, iter(())
            process = self._waiting.pop(tiles.command, None) or Process(words)
            stack.enter_context(process)
            output = process.output(Limits(quilt.size + SLACK, self._timeout), feed)
            if self._used and quilt.size <= SMALL:
                self._start_early(tiles.successor)
            self._used = True
            yield from output
        if process.outcome.fault:
            raise ProgramError(f"the program {process.outcome.fault}")

    def close(self) -> None:
        """End the interpreter that is waiting."""
        while self._waiting:
            self._waiting.popitem()[1].close()

    def _start_early(self, tiles: TileSet) -> None:
        if tiles.command == builtin_command(tiles.language) and tiles.command not in self._waiting:
            with suppress(InputError):  # it may never be needed
                self._waiting[tiles.command] = Process(tiles.command.with_pipe())

"""Runners: what gives a quilt's program to an interpreter, and brings back what it prints."""

from collections.abc import Callable, Generator
from contextlib import ExitStack
from dataclasses import dataclass

from lifequilt import files
from lifequilt.errors import ProgramError
from lifequilt.programs.process import Limits, Process
from lifequilt.programs.program import encode
from lifequilt.tilesets.tileset import Quilt

SLACK = 4096  # bytes that a program may print too many, and be told what they were

# The program's output, in blocks. If the run was not clean, a ProgramError follows the last.
Runner = Callable[[Quilt], Generator[bytes, None, None]]


@dataclass(frozen=True)
class Interpreter:
    """The runner that starts the tiles' own command afresh for each program."""

    timeout: float | None = None

    def __call__(self, quilt: Quilt) -> Generator[bytes, None, None]:
        command = quilt.tiles.command
        with ExitStack() as stack:
            words, feed = command.with_pipe(), encode(quilt)
            if command.takes_file:
                path = (
                    stack.enter_context(files.scratch()) / f"program{quilt.tiles.language.suffix}"
                )
                files.write(path, feed, quilt.size)
                words, feed = command.with_file(path) or words, iter(())
            process = stack.enter_context(Process(words))
            yield from process.output(Limits(quilt.size + SLACK, self.timeout), feed)
        if process.outcome.fault:
            raise ProgramError(f"the program {process.outcome.fault}")

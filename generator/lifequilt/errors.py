"""The errors that lifequilt raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class LifequiltError(Exception):
    """The base of every error whose message is meant for the user."""


class InputError(LifequiltError, ValueError):
    """A wrong call or bad input. The command line exits with status 2."""


class ProgramError(LifequiltError):
    """A program misbehaved or failed a check. The command line exits with status 1."""


class LineError(InputError):
    """A fault on one line of a file. The code that opened the file adds the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class ShapeError(InputError):
    """Tiles that are not distinct, equal rectangles of printable ASCII."""


class UnknownTilesError(InputError):
    """Text that looks like a program, but is not made of any tiles that we know."""


class CallError(InputError, TypeError):
    """A keyword that a function lacks, or an argument of the wrong type."""


@contextmanager
def prefix_errors(name: object) -> Iterator[None]:
    """Put this name, such as a file's, before the message of any InputError in the block."""
    try:
        yield
    except InputError as error:
        if name is not None and not isinstance(error, CallError):
            error.args = (f"{name}: {error}",)
        raise

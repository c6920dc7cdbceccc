"""Standard streams that behave alike on every system, even when closed or full."""

import io
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _ErrorIgnoringFile(io.FileIO):
    """A file for messages that ignores errors: losing a message is no reason to stop the job."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return len(memoryview(data))


def prepare() -> None:
    """Set up the streams. Call this first, or a file could take a closed stream's descriptor."""
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            os.dup2(os.open(os.devnull, os.O_RDONLY), number)  # so that writing to it fails
    if sys.stdout is None:
        sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    if sys.stderr is None or not sys.stderr.isatty():
        sys.stderr = io.TextIOWrapper(_ErrorIgnoringFile(2, "w", closefd=False), write_through=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a path in a message may hold any character
            stream.reconfigure(errors="backslashreplace", newline="\n")


def abandon_stdout() -> None:
    """Drop what stdout still holds: it cannot be written, and Python would complain as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

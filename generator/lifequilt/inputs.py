"""Remember which files a command reads, so that none of them is then written over."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any

SOURCE, RULE, TILES = "the source", "the rule", "part of the tiles"


class Inputs:
    """The files that were read, each with its role. A file is known under any of its names."""

    def __init__(self) -> None:
        self._roles: dict[object, str] = {}

    def add(self, file: Path | IO[Any], role: str) -> None:
        if identity := _identity(file):
            self._roles.setdefault(identity, role)

    def role_of(self, path: Path) -> str | None:
        """Return what the file was read as, or None if it was not read."""
        if not (identity := _identity(path)):
            return None
        if identity in self._roles:
            return self._roles[identity]
        # A rule that is a function may come from, or import, any Python file.
        for module in list(sys.modules.values()) if path.suffix == ".py" else ():
            name = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(name, str) and _identity(Path(name)) == identity:
                return "Python code that is in use"
        return None


_current: ContextVar[Inputs | None] = ContextVar("inputs", default=None)


@contextmanager
def recording_inputs() -> Iterator[Inputs]:
    """Collect the files that are noted within the block."""
    inputs = Inputs()
    token = _current.set(inputs)
    try:
        yield inputs
    finally:
        _current.reset(token)


def note_input(file: Path | IO[Any], role: str) -> None:
    """Note that this file, or the one behind this stream, is being read."""
    if inputs := _current.get():
        inputs.add(file, role)


def _identity(file: Path | IO[Any]) -> object:
    """Return a value that is equal for all names of one file; None if there is no such file."""
    with suppress(OSError, ValueError, AttributeError):  # no such file, or a stream in memory
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        if status.st_ino:
            return status.st_dev, status.st_ino
        if isinstance(file, Path):  # some network drives do not number their files
            return os.path.normcase(os.path.realpath(file))
    return None

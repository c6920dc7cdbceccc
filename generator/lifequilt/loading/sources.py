"""Open a source: a name, a file or stdin, holding a pattern or a program."""

import difflib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from lifequilt.errors import InputError
from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule
from lifequilt.limits import MAX_FILE_BYTES
from lifequilt.patterns.formats import read_pattern
from lifequilt.patterns.named import CLASSICS, named_pattern
from lifequilt.patterns.pattern import Pattern
from lifequilt.programs import recognition
from lifequilt.programs.program import DamageError, decode
from lifequilt.tilesets.tileset import Quilt, TileSet

Source = str | os.PathLike[str] | Grid

PEEK = 2**16


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Puts the source's name before any complaint about it."""
    try:
        yield
    except InputError as error:
        if isinstance(source, Grid):
            raise
        name = "stdin" if source == "-" else os.fspath(source)[:300]
        raise InputError(f"{name}: {error}") from None


def read_source(
    source: str | os.PathLike[str], rule: Rule | None, given: Sequence[TileSet]
) -> Pattern | Quilt:
    """What a source holds. A program may be made of the given tiles, or of built-in ones."""
    # Unlike Path's methods, these do not raise for a name that is too long, such as an apgcode.
    exists, is_folder = os.path.exists(source), os.path.isdir(source)  # noqa: PTH110, PTH112
    if source != "-" and (is_folder or not exists):
        if isinstance(source, str) and (pattern := named_pattern(source, rule)):
            return pattern
        if is_folder:
            raise InputError("this is a folder, not a pattern or a program")
        close = difflib.get_close_matches(os.fspath(source).lower(), CLASSICS, 1)
        hint = f"did you mean {close[0]}?" if close else f"the names are {', '.join(CLASSICS)}"
        raise InputError(f"no such file or built-in pattern; {hint}")
    with ExitStack() as stack:
        try:
            stream = (
                sys.stdin.buffer if source == "-" else stack.enter_context(Path(source).open("rb"))
            )
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        if source == "-" or not Path(source).is_file():
            stream = _spooled(stream, stack.enter_context(tempfile.TemporaryFile()), given)
        return _read(stream, given)


def _spooled(stream: BinaryIO, spool: BinaryIO, given: Sequence[TileSet]) -> BinaryIO:
    """A copy that can be read twice. Only a program may be longer than the limit for files."""
    head = stream.read(PEEK)
    spool.write(head)
    if recognition.opens_like_a_program(head.decode(errors="replace"), given):
        shutil.copyfileobj(stream, spool)
    else:
        spool.write(stream.read(MAX_FILE_BYTES))
    return spool


def _read(stream: BinaryIO, given: Sequence[TileSet]) -> Pattern | Quilt:
    corner = recognition.sample(stream)
    if tiles := recognition.starting_set(corner, given):
        return _program(stream, tiles)
    try:
        return _pattern(stream)
    except InputError:
        if tiles := recognition.likeliest_set(corner, given):
            return _program(stream, tiles)
        if not recognition.opens_like_a_program("\n".join(corner), given):
            raise
    raise InputError(
        "row 1, column 1: this program is damaged, or not made of known tiles, so it is not run; "
        "if its tiles are your own, name their folder with --tiles"
    )


def _pattern(stream: BinaryIO) -> Pattern:
    size = stream.seek(0, os.SEEK_END)
    if size > MAX_FILE_BYTES:
        raise InputError(f"the file is past the limit of {MAX_FILE_BYTES // 2**20} MiB")
    stream.seek(0)
    return read_pattern(stream.read())


def _program(stream: BinaryIO, tiles: TileSet) -> Quilt:
    stream.seek(0)
    try:
        return decode(stream, tiles)
    except DamageError as error:
        raise InputError(f"the program is damaged at {error}") from None

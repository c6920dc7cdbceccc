"""Open a source: a name, a file or stdin, holding a pattern or a program."""

import difflib
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from lifequilt.errors import InputError, blaming
from lifequilt.life.grid import Grid, bounds_of
from lifequilt.life.notation import rule_or_unknown
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import Surface
from lifequilt.limits import MAX_FILE_BYTES
from lifequilt.loading.choices import Choices
from lifequilt.patterns.formats import read_pattern
from lifequilt.patterns.named import CLASSICS, named_pattern
from lifequilt.patterns.pattern import Pattern
from lifequilt.programs import recognition
from lifequilt.programs.program import DamageError, decode, file_blocks
from lifequilt.tilesets.tileset import Quilt, TileSet

Source = str | os.PathLike[str] | Grid

PEEK = 2**16


@dataclass(frozen=True)
class Found:
    """What a source holds. None wherever it says nothing."""

    name: str | None = None  # for messages
    path: Path | None = None
    pattern: Pattern | None = None
    rule: Rule | None = None
    surface: Surface | None = None
    program: Quilt | None = None


def find(source: Source, choices: Choices) -> Found:
    """What a source holds. A program may be made of the chosen folder's tiles, or built-in ones."""
    if isinstance(source, Grid):
        bounds = bounds_of(source)
        return Found(pattern=Pattern(source, bounds=bounds), surface=bounds.surface)
    own = choices.own
    name = "stdin" if source == "-" else os.fspath(source)[:300]
    path = Path(source) if source != "-" and os.path.isfile(source) else None  # noqa: PTH113
    with blaming(name):
        held = _read_source(
            source, choices.rule or (own.rule if own else LIFE), [own] if own else []
        )
    if isinstance(held, Quilt):
        return Found(name, path, pattern_of(held), held.tiles.rule, held.tiles.surface, held)
    rule = rule_or_unknown(held.rule) if held.rule else None
    return Found(name, path, held, rule, held.bounds.surface if held.bounds else None)


def pattern_of(quilt: Quilt) -> Pattern:
    """A quilt's cells, rule and bounds."""
    return Pattern(quilt.grid, quilt.tiles.rule.name, bounds_of(quilt.grid))


def _read_source(
    source: str | os.PathLike[str], rule: Rule, given: Sequence[TileSet]
) -> Pattern | Quilt:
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
    if source == "-" and not sys.stdin:
        raise InputError("it is closed")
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
    spool.write(stream.read(PEEK))
    corner = recognition.sample(spool)
    spool.seek(0, os.SEEK_END)
    if recognition.opens_like_a_program(corner, given):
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
        if not recognition.opens_like_a_program(corner, given):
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
    try:
        return decode(file_blocks(stream), tiles)
    except DamageError as error:
        raise InputError(f"the program is damaged at {error}") from None

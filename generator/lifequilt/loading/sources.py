"""Open a source: a name, a file, a stream, pasted text, an array or a Grid."""

import difflib
import io
import os
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

from numpy.typing import NDArray

from lifequilt import files
from lifequilt.errors import InputError, UnknownTilesError, prefix_errors
from lifequilt.inputs import SOURCE, note_input
from lifequilt.life.grid import Grid
from lifequilt.life.lookup import rule_or_unknown, with_definition
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import ENDLESS
from lifequilt.limits import MAX_FILE_BYTES
from lifequilt.loading.choices import Choices
from lifequilt.patterns.marked_rules import marked_rule, without_markings
from lifequilt.patterns.named import CLASSICS, named_pattern
from lifequilt.patterns.pattern import Pattern
from lifequilt.patterns.readers import read_pattern
from lifequilt.programs import recognition
from lifequilt.programs.program import DamageError, decode, file_blocks
from lifequilt.tilesets.tileset import Quilt, TileSet
from lifequilt.wording import option

Source = (
    str | os.PathLike[str] | IO[str] | IO[bytes] | Grid | NDArray[Any] | Sequence[Sequence[int]]
)


@dataclass(frozen=True)
class LoadedSource:
    """The contents of a source. If it states no bounds, its grid is on the endless plane."""

    grid: Grid
    name: str | None = None  # for messages
    path: Path | None = None
    program: Quilt | None = None
    is_pattern: bool = False  # False for a program or a Grid, which get no default margin


def load_source(source: Source, choices: Choices) -> LoadedSource:
    """Read a source. A program may be made of the chosen folder's tiles, or of built-in ones."""
    if isinstance(source, Grid):
        return LoadedSource(source)
    if not (isinstance(source, str | os.PathLike) or hasattr(source, "read")):
        return LoadedSource(Grid.from_cells(source, ENDLESS), is_pattern=True)
    source = cast("str | os.PathLike[str] | IO[str] | IO[bytes]", source)
    name, path = None, None
    if isinstance(source, str | os.PathLike) and not _is_pasted(source):
        name = "stdin" if source == "-" else os.fspath(source)[:300]
        path = Path(source) if source != "-" and os.path.isfile(source) else None  # noqa: PTH113
    with prefix_errors(name):
        contents = _contents_of(source, choices)
    folder = path.parent if path else Path()
    if isinstance(contents, Pattern):
        return LoadedSource(grid_of(contents, folder), name, path, is_pattern=True)
    rule = with_definition(contents.tiles.rule, folder)
    program = replace(contents, tiles=replace(contents.tiles, rule=rule)).as_written
    return LoadedSource(program.grid, name, path, program)


def grid_of(pattern: Pattern, folder: Path = Path()) -> Grid:
    """Return a pattern's frame with all that its file says. Its rule's file may be in `folder`."""
    pattern = without_markings(pattern, folder)
    rule, bounds = None, pattern.bounds
    if pattern.rule:
        marked = bool(marked_rule(pattern.rule))  # its markings could not be dropped
        rule = rule_or_unknown(pattern.rule, folder, pattern.rule_file, marked)
    return replace(
        pattern.frame,
        surface=bounds.surface if bounds else ENDLESS,
        stated_rule=rule,
        generation=pattern.generation,
        origin=pattern.origin or (bounds.corner if bounds else (0, 0)),
        file_bounds=bounds,
    )


def _is_pasted(source: object) -> bool:
    """Return whether this is a pattern's text, not a name: it has lines, or ends as RLE does."""
    if not isinstance(source, str) or source.lower().startswith("text:"):
        return False
    return ("\n" in source or source.endswith("!")) and not os.path.exists(source)  # noqa: PTH110


def _contents_of(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], choices: Choices
) -> Pattern | Quilt:
    if not isinstance(source, str | os.PathLike):
        return _read_stream(source, choices)
    if _is_pasted(source):
        return _read_stream(io.StringIO(str(source)), choices)
    # Unlike Path's methods, these do not raise for a name that is too long, such as an apgcode.
    exists, is_folder = os.path.exists(source), os.path.isdir(source)  # noqa: PTH110, PTH112
    if source != "-" and (is_folder or not exists):
        rule = _chosen_rule(choices) or LIFE
        if isinstance(source, str) and (pattern := named_pattern(source, rule)):
            return pattern
        if is_folder:
            raise InputError("this is a folder, not a pattern or a program")
        close = difflib.get_close_matches(os.fspath(source).lower(), CLASSICS, 1)
        hint = f"did you mean {close[0]}?" if close else f"the names are {', '.join(CLASSICS)}"
        raise InputError(f"no such file or built-in pattern; {hint}")
    if source == "-":
        if not sys.stdin:
            raise InputError("it is closed")
        return _read_stream(sys.stdin.buffer, choices)
    try:
        stream = Path(source).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    with stream:
        note_input(Path(source), SOURCE)
        read = _read_file if Path(source).is_file() else _read_stream
        return read(stream, choices)


def _read_stream(stream: IO[str] | IO[bytes], choices: Choices) -> Pattern | Quilt:
    """Read a stream that cannot be rewound, by copying it. Only a program may be of any size."""
    note_input(stream, SOURCE)
    with tempfile.TemporaryFile() as spool:
        is_program = False
        while block := stream.read(files.BLOCK):
            spool.write(block.encode(errors="surrogateescape") if isinstance(block, str) else block)
            if not is_program and spool.tell() > MAX_FILE_BYTES:
                corner = recognition.sample(spool)
                is_program = recognition.opens_like_a_program(corner, _given_sets(choices))
                if not is_program:
                    break  # it is refused below, as too large
                spool.seek(0, os.SEEK_END)
        return _read_file(spool, choices)


def _given_sets(choices: Choices) -> list[TileSet]:
    return [choices.folder_tiles] if choices.folder_tiles else []


def _chosen_rule(choices: Choices) -> Rule | None:
    return choices.rule or (choices.folder_tiles.rule if choices.folder_tiles else None)


def _read_file(stream: BinaryIO, choices: Choices) -> Pattern | Quilt:
    """Read a file as a program if it starts with a known tile, and otherwise as a pattern."""
    given = _given_sets(choices)
    corner = recognition.sample(stream)
    if tiles := recognition.starting_set(corner, given):
        return _read_program(stream, tiles)
    try:
        return _read_pattern_file(stream, choices)
    except InputError:  # it may be a program whose first tile is damaged
        if tiles := recognition.likeliest_set(corner, given):
            return _read_program(stream, tiles)
        if not recognition.opens_like_a_program(corner, given):
            raise
    raise UnknownTilesError(
        "row 1, column 1: this program is damaged, or not made of known tiles, so it is not run; "
        f"if its tiles are your own, name their folder with {option('tiles')}"
    )


def _read_pattern_file(stream: BinaryIO, choices: Choices) -> Pattern:
    size = stream.seek(0, os.SEEK_END)
    if size > MAX_FILE_BYTES:
        raise InputError(f"the file is past the limit of {MAX_FILE_BYTES // 2**20} MiB")
    stream.seek(0)
    return read_pattern(stream.read(), choices.read_as, _chosen_rule(choices))


def _read_program(stream: BinaryIO, tiles: TileSet) -> Quilt:
    try:
        return decode(file_blocks(stream), tiles)
    except DamageError as error:
        raise InputError(f"the program is damaged at {error}") from None

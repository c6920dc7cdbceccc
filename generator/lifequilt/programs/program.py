"""A quilt as a program's text, and back. Both ways hold one row of tiles at a time."""

import io
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from operator import add
from typing import BinaryIO

import numpy as np

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.life.grid import Grid, rows
from lifequilt.life.surface import DEAD_EDGES
from lifequilt.limits import MAX_SIDE, check_size
from lifequilt.running.outcome import escaped_ascii
from lifequilt.tilesets.tileset import Quilt, TileSet

CONTEXT = 36  # characters to show on each side of the first wrong one


class DamageError(InputError):
    """Text that is not a whole grid of a set's tiles."""

    def __init__(
        self, row: int, column: int, cause: str, mismatch: "Mismatch | None" = None
    ) -> None:
        super().__init__(f"row {row}, column {column}: {cause}")
        self.mismatch = mismatch


@dataclass(frozen=True)
class Mismatch:
    """A line of text that is not what it should be."""

    number: int
    expected: bytes
    got: bytes

    @property
    def offset(self) -> int:
        """The index of the first character that differs."""
        shared = min(len(self.expected), len(self.got))
        one, other = (np.frombuffer(line, np.uint8, shared) for line in (self.expected, self.got))
        return int((one != other).argmax()) if (one != other).any() else shared

    def excerpt(self) -> list[str]:
        """Return both lines around the first difference, and a line with a caret under it."""
        start, end = max(self.offset - CONTEXT, 0), self.offset + CONTEXT
        lead = "..." if start else ""
        lines = []
        for title, line in (("expected", self.expected), ("got", self.got)):
            trail = "..." if len(line) > end else ""
            lines.append(f"{title:<10}{lead}{escaped_ascii(line[start:end])}{trail}")
        indent = 10 + len(lead + escaped_ascii(self.got[start : self.offset]))
        return [*lines, " " * indent + "^"]


class _Codec:
    """Turns one row of states into its lines of text, and back."""

    def __init__(self, tiles: TileSet) -> None:
        self.width = tiles.width
        self.first_state = tiles.rule.alphabet[0]
        # The text of each line of each tile, indexed [line, tile].
        self.pieces = np.array(tiles.tiles, f"S{tiles.width}").T.copy()
        # For each line, its text if that is the same in every tile.
        self.shared = [bytes(line[0]) if len(set(line)) == 1 else None for line in self.pieces]
        # The few places that tell the tiles apart. A tile's key is its characters there.
        self.places: list[tuple[int, int]] = []
        keys = [b""] * len(tiles.tiles)
        differing_lines = [y for y, shared in enumerate(self.shared) if shared is None]
        for y, x in product(differing_lines, range(tiles.width)):
            characters = [tile[y][x].encode() for tile in tiles.tiles]
            longer_keys = list(map(add, keys, characters))
            if len(set(longer_keys)) > len(set(keys)):
                keys = longer_keys
                self.places.append((y, x))
        self.states = {tuple(key): state for state, key in enumerate(keys, self.first_state)}
        # The same as a table for `bytes.translate`, for when a key is one character.
        self.table = bytes(self.states.get((byte,), self.first_state) for byte in range(256))

    def lines(self, row: bytes) -> list[bytes]:
        """Return the lines of a row of tiles, without their ends."""
        index = np.frombuffer(row, np.uint8) - self.first_state
        return [
            shared * len(row) if shared else self.pieces[y].take(index).tobytes()
            for y, shared in enumerate(self.shared)
        ]

    def guess(self, lines: list[bytes], length: int) -> bytes:
        """Return the only row of states that could have these lines. The caller checks it."""
        marks = [lines[y][x :: self.width][:length].ljust(length) for y, x in self.places]
        if len(marks) == 1:
            return marks[0].translate(self.table)
        return bytes(self.states.get(key, self.first_state) for key in zip(*marks, strict=True))


_codec = lru_cache(maxsize=16)(_Codec)


def encode(quilt: Quilt) -> Iterator[bytes]:
    """Yield the program, a row of tiles at a time."""
    codec = _codec(quilt.tiles)
    for number, (row, length) in enumerate(zip(rows(quilt.grid), quilt.lengths, strict=True), 1):
        lines = codec.lines(row[:length])
        has_newline = quilt.tiles.final_newline or number < quilt.grid.height
        yield b"\n".join([*lines, b""] if has_newline else lines)


def decode(blocks: Iterable[bytes], tiles: TileSet) -> Quilt:
    """Return the quilt in a program, after checking every byte. Line ends may be CRLF."""
    codec = _codec(tiles)
    states_by_row: list[bytes] = []
    width = 0
    for number, lines in enumerate(_tile_rows(blocks, tiles), 1):
        if tiles.ragged or not states_by_row:
            [(usual_length, _)] = Counter(map(len, lines)).most_common(1)
            length = max(1, math.ceil(usual_length / tiles.width))
            width = max(width, length)
        try:
            check_size(width, number)
        except InputError as error:
            raise DamageError(number, width, str(error)) from None
        row = codec.guess(lines, length)
        wanted = codec.lines(row)
        if lines != wanted:
            raise _damage(number, lines, wanted, tiles)
        states_by_row.append(row)
    if not states_by_row:
        raise DamageError(1, 1, "there are no tiles")
    cells = b"".join(row.ljust(width, b"\0") for row in states_by_row)
    lengths = tuple(map(len, states_by_row))
    grid = Grid(width, len(states_by_row), cells, tiles.surface or DEAD_EDGES, tiles.rule)
    return Quilt(grid, tiles, lengths if min(lengths) < width else None)


def file_blocks(stream: BinaryIO) -> Iterator[bytes]:
    """Yield a saved program's bytes as they were printed, whatever encoding it was saved in."""
    return (text.encode(errors="surrogatepass") for text in files.decoded(stream))


def lines_of(blocks: Iterable[bytes], longest: int) -> Iterator[bytes]:
    """Yield the lines in these blocks, without their ends. One longer than `longest` is cut."""
    parts: list[bytes] = []
    length = 0
    for block in blocks:
        for piece in io.BytesIO(block):
            parts.append(piece)
            length += len(piece)
            if piece.endswith(b"\n") or length > longest:
                yield b"".join(parts).rstrip(b"\r\n")
                parts, length = [], 0
    if parts:
        yield b"".join(parts).rstrip(b"\r")


def _tile_rows(blocks: Iterable[bytes], tiles: TileSet) -> Iterator[list[bytes]]:
    """Yield the lines of each row of tiles, ignoring blank lines at the very end."""
    lines = lines_of(blocks, (MAX_SIDE + 1) * tiles.width + 2)
    while True:
        row_lines = [next(lines, b"") for _ in range(tiles.height)]
        if not any(row_lines) and not any(lines):
            return
        yield row_lines


def _damage(row: int, lines: list[bytes], wanted: list[bytes], tiles: TileSet) -> DamageError:
    """Return the error for the leftmost wrong character in a row of tiles."""
    pairs = enumerate(zip(wanted, lines, strict=True), (row - 1) * tiles.height + 1)
    mismatches = (Mismatch(number, want, line) for number, (want, line) in pairs if line != want)
    mismatch = min(mismatches, key=lambda mismatch: mismatch.offset)
    offset = mismatch.offset
    if offset == len(mismatch.got):
        cause = "the line ends too soon" if offset else "the line is missing"
    elif offset == len(mismatch.expected):
        cause = "the line is too long"
    else:
        cause = f"this is not a tile of the {tiles.name} set"
    place = f"line {mismatch.number}, character {offset + 1}"
    return DamageError(row, offset // tiles.width + 1, f"{cause} ({place})", mismatch)

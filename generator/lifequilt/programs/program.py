"""A quilt as a program's text, and back. Both ways hold one row of tiles at a time."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import BinaryIO

import numpy as np

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.life.grid import Grid, rows
from lifequilt.limits import MAX_SIDE, check_size
from lifequilt.tilesets.tileset import Quilt, TileSet


class DamageError(InputError):
    """Text that is not a whole grid of a set's tiles."""

    def __init__(self, row: int, column: int, cause: str) -> None:
        super().__init__(f"row {row}, column {column}: {cause}")


class _Codec:
    """One row of states to its lines of text, and back."""

    def __init__(self, tiles: TileSet) -> None:
        self.width = tiles.width
        self.first = tiles.rule.alphabet[0]
        # Indexed by line, then by tile: a line's text, and whether it ever differs.
        self.pieces = np.array(tiles.tiles, f"S{tiles.width}").T.copy()
        self.plain = [bytes(line[0]) if len(set(line)) == 1 else None for line in self.pieces]
        # The few places that tell the tiles apart, and what each tile has there.
        self.places: list[tuple[int, int]] = []
        keys = [b""] * len(tiles.tiles)
        for y in (y for y, plain in enumerate(self.plain) if plain is None):
            for x in range(tiles.width):
                longer = [
                    k + tile[y][x].encode() for k, tile in zip(keys, tiles.tiles, strict=True)
                ]
                if len(set(longer)) > len(set(keys)):
                    keys = longer
                    self.places.append((y, x))
        self.states = {tuple(key): state for state, key in enumerate(keys, self.first)}
        self.table = bytes(self.states.get((byte,), self.first) for byte in range(256))

    def lines(self, row: bytes) -> list[bytes]:
        """The lines of a row of tiles, without their ends."""
        index = np.frombuffer(row, np.uint8) - self.first
        return [
            plain * len(row) if plain else self.pieces[y].take(index).tobytes()
            for y, plain in enumerate(self.plain)
        ]

    def guess(self, lines: list[bytes], length: int) -> bytes:
        """The only row of this length that could have these lines."""
        marks = [lines[y][x :: self.width][:length].ljust(length) for y, x in self.places]
        if len(marks) == 1:
            return marks[0].translate(self.table)
        return bytes(self.states.get(key, self.first) for key in zip(*marks, strict=True))


_codec = lru_cache(maxsize=16)(_Codec)


def encode(quilt: Quilt) -> Iterator[bytes]:
    """The program, a row of tiles at a time."""
    codec = _codec(quilt.tiles)
    for row, length in zip(rows(quilt.grid), quilt.lengths, strict=True):
        yield b"\n".join([*codec.lines(row[:length]), b""])


def decode(blocks: Iterable[bytes], tiles: TileSet) -> Quilt:
    """The quilt in a program, every byte of which is checked. Line ends may be CRLF."""
    codec = _codec(tiles)
    found: list[bytes] = []
    width = 0
    for number, lines in enumerate(_bands(blocks, tiles), 1):
        if tiles.ragged or not found:
            usual = Counter(map(len, lines)).most_common(1)[0][0]
            length = max(1, -(-usual // tiles.width))
            width = max(width, length)
        try:
            check_size(width, number)
        except InputError as error:
            raise DamageError(number, width, str(error)) from None
        row = codec.guess(lines, length)
        wanted = codec.lines(row)
        if lines != wanted:
            raise _damage(number, lines, wanted, tiles)
        found.append(row)
    if not found:
        raise DamageError(1, 1, "there are no tiles")
    cells = b"".join(row.ljust(width, b"\0") for row in found)
    lengths = tuple(map(len, found))
    grid = Grid(width, len(found), cells, tiles.edges or "dead")
    return Quilt(grid, tiles, lengths if min(lengths) < width else None)


def file_blocks(stream: BinaryIO) -> Iterator[bytes]:
    """A saved program's bytes as they were printed, whatever encoding it was saved in."""
    return (text.encode(errors="surrogatepass") for text in files.decoded(stream))


def lines_of(blocks: Iterable[bytes], longest: int) -> Iterator[bytes]:
    """The lines in these blocks, without their ends. One that grows past `longest` is cut."""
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


def _bands(blocks: Iterable[bytes], tiles: TileSet) -> Iterator[list[bytes]]:
    """The lines of each row of tiles, without blank lines at the very end."""
    lines = lines_of(blocks, (MAX_SIDE + 1) * tiles.width + 2)
    while True:
        band = [next(lines, b"") for _ in range(tiles.height)]
        if not any(band) and not any(lines):
            return
        yield band


def _damage(row: int, lines: list[bytes], wanted: list[bytes], tiles: TileSet) -> DamageError:
    offset, y = min(
        (_first_difference(line, want), y)
        for y, (line, want) in enumerate(zip(lines, wanted, strict=True))
        if line != want
    )
    if offset == len(lines[y]):
        cause = "the line ends too soon" if offset else "the line is missing"
    elif offset == len(wanted[y]):
        cause = "the line is too long"
    else:
        cause = f"this is not a tile of the {tiles.name} set"
    place = f"line {(row - 1) * tiles.height + y + 1}, character {offset + 1}"
    return DamageError(row, offset // tiles.width + 1, f"{cause} ({place})")


def _first_difference(one: bytes, other: bytes) -> int:
    shared = min(len(one), len(other))
    differ = np.frombuffer(one, np.uint8, shared) != np.frombuffer(other, np.uint8, shared)
    return int(differ.argmax()) if differ.any() else shared

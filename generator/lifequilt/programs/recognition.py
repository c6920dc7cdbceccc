"""Tell which tiles a file is made of, by looking and never by running it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from lifequilt.tilesets import catalogue
from lifequilt.tilesets.packing import HEAD
from lifequilt.tilesets.tileset import Tile, TileSet

SAMPLE_LINES = 200
SAMPLE_COLUMNS = 4096
LONGEST_LINE = 2**25
SAMPLE_BYTES = 2**28  # enough for a row of our largest tiles in the widest grid
OPENING = 8  # this much of a tile's start marks text as a program, damaged or not


def sample(stream: BinaryIO) -> list[str]:
    """The top left corner of a file."""
    stream.seek(0)
    lines: list[str] = []
    while len(lines) < SAMPLE_LINES and stream.tell() < SAMPLE_BYTES:
        if not (line := stream.readline(LONGEST_LINE)):
            break
        lines.append(line[:SAMPLE_COLUMNS].decode("utf-8-sig", "replace").rstrip("\r\n"))
    stream.seek(0)
    return lines


def starting_set(lines: Sequence[str], given: Iterable[TileSet]) -> TileSet | None:
    """The set, given or built in, with whose tile the text starts."""
    for tiles in _sets(lines, given):
        if any(_stands_at(tile, lines, 0, 0) for tile in tiles.tiles):
            return tiles
    return None


def likeliest_set(lines: Sequence[str], given: Iterable[TileSet]) -> TileSet | None:
    """The set that a damaged program was made of: one with a whole tile anywhere in the text."""
    for tiles in _sets(lines, given):
        for tile in tiles.tiles:
            for top, line in enumerate(lines):
                lefts = {*range(0, 3 * tiles.width, tiles.width), max(line.find(tile[0]), 0)}
                if any(_stands_at(tile, lines, top, left) for left in lefts):
                    return tiles
    return None


def opens_like_a_program(head: str, given: Iterable[TileSet]) -> bool:
    """Whether a line near the start of this text begins as some known tile does."""
    lines = head.removeprefix("\ufeff").split("\n")[:SAMPLE_LINES]
    known = [*given, *catalogue.candidates([])]
    openings = (HEAD, *(t[0][:OPENING] for tiles in known for t in tiles.tiles))
    return any(line.startswith(openings) for line in lines)


def _sets(lines: Sequence[str], given: Iterable[TileSet]) -> Iterator[TileSet]:
    yield from given
    yield from catalogue.candidates(lines)


def _stands_at(tile: Tile, lines: Sequence[str], top: int, left: int) -> bool:
    """Whether the tile is here, as far as a sample can show of one that is very large."""
    pieces = [piece[: SAMPLE_COLUMNS // 2] for piece in tile[:SAMPLE_LINES]]
    here = [line[left : left + len(pieces[0])] for line in lines[top : top + len(pieces)]]
    return here == pieces

"""Tell which tiles a file is made of, by looking and never by running it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO

from lifequilt import files
from lifequilt.programs.program import file_blocks, lines_of
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.designs import TILE_START
from lifequilt.tilesets.tileset import Tile, TileSet

SAMPLE_LINES = 200
SAMPLE_COLUMNS = 4096
# Limits on the bytes to read for a sample, and on the length of a line. They are higher for a
# file that starts as our many-line tiles do, since such a program may be huge.
USUAL_LIMITS = 2**28, 2**25
LARGE_PROGRAM_LIMITS = 2**33, 2**27
OPENING_LENGTH = 8  # a line that shares this much with a tile's start is taken for a program's


def sample(stream: BinaryIO) -> list[str]:
    """Return the top left corner of a file: the starts of its first lines."""
    may_be_huge = next(file_blocks(stream), b"").startswith(TILE_START.encode())
    max_bytes, max_line = LARGE_PROGRAM_LIMITS if may_be_huge else USUAL_LIMITS
    blocks = islice(file_blocks(stream), max_bytes // files.BLOCK)
    lines = islice(lines_of(blocks, max_line), SAMPLE_LINES)
    return [line[:SAMPLE_COLUMNS].decode("ascii", "replace") for line in lines]


def starting_set(lines: Sequence[str], given: Iterable[TileSet]) -> TileSet | None:
    """Return the set, given or built in, that has the tile with which the text starts."""
    for tiles in _candidate_sets(lines, given):
        if any(_is_at(tile, lines, 0, 0) for tile in tiles.tiles):
            return tiles
    return None


def likeliest_set(lines: Sequence[str], given: Iterable[TileSet]) -> TileSet | None:
    """Return the set of a damaged program: one with a whole tile anywhere in the text."""
    for tiles in _candidate_sets(lines, given):
        for tile in tiles.tiles:
            for top, line in enumerate(lines):
                # Try the first three columns of tiles, and wherever its first line is found.
                lefts = {*range(0, 3 * tiles.width, tiles.width), max(line.find(tile[0]), 0)}
                if any(_is_at(tile, lines, top, left) for left in lefts):
                    return tiles
    return None


def opens_like_a_program(lines: Sequence[str], given: Iterable[TileSet]) -> bool:
    """Return whether any of these lines begins as some known tile does."""
    first_lines = (tile[0] for tiles in _candidate_sets(lines, given) for tile in tiles.tiles)
    openings = (TILE_START, *(line[:OPENING_LENGTH] for line in first_lines))
    return any(line.startswith(openings) for line in lines)


def _candidate_sets(lines: Sequence[str], given: Iterable[TileSet]) -> Iterator[TileSet]:
    return (leg for tiles in chain(given, catalogue.candidates(lines)) for leg in tiles.legs)


def _is_at(tile: Tile, lines: Sequence[str], top: int, left: int) -> bool:
    """Return whether the tile is at this place. Of a huge tile, only a corner is compared."""
    pieces = [piece[: SAMPLE_COLUMNS // 2] for piece in tile[:SAMPLE_LINES]]
    here = [line[left : left + len(pieces[0])] for line in lines[top : top + len(pieces)]]
    return here == pieces

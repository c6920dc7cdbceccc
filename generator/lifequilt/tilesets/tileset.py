"""A tile set, and a quilt, which is a grid together with the tile set that it is written in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lifequilt.errors import InputError, ShapeError
from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Surface
from lifequilt.running.commands import Command
from lifequilt.running.languages import Language

Tile = tuple[str, ...]


@dataclass(frozen=True)
class TileSet:
    """One tile for each state of the rule, in order, all of one size."""

    name: str
    tiles: tuple[Tile, ...]
    rule: Rule
    surface: Surface | None  # None for a folder that does not say
    language: Language
    command: Command
    ragged: bool = False  # whether a program's rows may differ in length
    cost: tuple[float, float] = (0, 1)  # rough seconds for 100x100, and their power of the cells
    memory_per_byte: float = (
        0  # bytes of memory for each byte of program, for tiles that hold it whole
    )
    fixed_size: tuple[int, int] | None = None  # the one size of grid that the tiles are for, if so
    relay_legs: tuple["TileSet", ...] = ()  # in a relay, the sets of the next generations, in turn
    output_file: str | None = None  # the file that a program writes, if it does not print
    final_newline: bool = True
    interpreter_needed: str = (
        ""  # which interpreters can run the tiles, if only some of the language's can
    )
    folder: Path | None = None  # where the tiles were read from; None for a built-in set

    @cached_property
    def legs(self) -> tuple["TileSet", ...]:
        """The sets of a relay in turn, starting with this one. Any other set has just one leg."""
        ring = (replace(self, relay_legs=()), *self.relay_legs)
        return tuple(
            replace(leg, relay_legs=ring[n + 1 :] + ring[:n]) for n, leg in enumerate(ring)
        )

    @property
    def successor(self) -> "TileSet":
        """The set that a program of these tiles prints."""
        return self.legs[1] if self.relay_legs else self

    @property
    def width(self) -> int:
        return len(self.tiles[0][0])

    @property
    def height(self) -> int:
        return len(self.tiles[0])

    @property
    def by_state(self) -> dict[int, Tile]:
        return dict(zip(self.rule.alphabet, self.tiles, strict=True))

    def program_bytes(self, columns: int, rows: int) -> int:
        """Return the length in bytes of a program of so many tiles."""
        length = (columns * self.width + 1) * rows * self.height
        return length if self.final_newline else length - 1


@dataclass(frozen=True)
class Quilt:
    """A grid in a set's tiles. Cells past the end of a ragged row are dead in the grid.

    The grid may be endless though the tiles have dead edges: its frame is then moved between runs.
    """

    grid: Grid
    tiles: TileSet
    ragged_lengths: tuple[int, ...] | None = None

    @property
    def as_written(self) -> "Quilt":
        """The quilt with only the surface and the rule that its program holds."""
        surface = self.tiles.surface or self.grid.surface
        if self.tiles.surface is None and surface == ENDLESS:
            surface = DEAD_EDGES
        return replace(self, grid=replace(self.grid, surface=surface, stated_rule=self.tiles.rule))

    @property
    def lengths(self) -> tuple[int, ...]:
        """How many tiles each row has."""
        return self.ragged_lengths or (self.grid.width,) * self.grid.height

    @property
    def program_bytes(self) -> int:
        """The program's length in bytes."""
        grid, tiles = self.grid, self.tiles
        missing = len(grid.cells) - sum(self.lengths)
        return tiles.program_bytes(grid.width, grid.height) - missing * tiles.width * tiles.height


def run_by(tiles: TileSet, command: Command) -> TileSet:
    """Return the set with another command; in a relay, for the legs in that command's language."""
    if not tiles.relay_legs:
        return replace(tiles, command=command)
    if command.language not in [leg.language for leg in tiles.legs]:
        raise InputError(f"{command.portable} runs none of the languages of {tiles.name}")
    first, *later = (
        replace(
            leg, relay_legs=(), command=command if leg.language == command.language else leg.command
        )
        for leg in tiles.legs
    )
    return replace(first, relay_legs=tuple(later))


def with_surface(tiles: TileSet, surface: Surface | None) -> TileSet:
    """Return the set, and any later legs of a relay, as tiles for this surface."""
    later = tuple(replace(leg, surface=surface) for leg in tiles.relay_legs)
    return replace(tiles, surface=surface, relay_legs=later)


def state_name(state: int) -> str:
    """Return the name of a state's tile, which is also its file's name without `.txt`."""
    return {0: "dead", 1: "live"}.get(state, str(state))


def tile_text(tile: Tile) -> str:
    """Return the tile as a file holds it."""
    return "".join(line + "\n" for line in tile)


def check_shape(tiles: Mapping[str, Tile]) -> None:
    """Raise ShapeError unless the tiles are distinct, equal rectangles of printable ASCII.

    The keys say where each tile came from, for the message.
    """
    for source, tile in tiles.items():
        _check_characters(source, tile)
    first_source, first = next(iter(tiles.items()))
    width = max(len(line) for tile in tiles.values() for line in tile)
    seen: dict[Tile, str] = {}
    for source, tile in tiles.items():
        for number, line in enumerate(tile, 1):
            if len(line) < width:
                cause = "were trailing spaces stripped?" if line else "is it a stray blank line?"
                raise ShapeError(
                    f"{source}, line {number}, column {len(line) + 1}: the line has {len(line)} "
                    f"characters, but the longest in the set has {width}; {cause}"
                )
        if len(tile) != len(first):
            raise ShapeError(
                f"{source}, line {min(len(tile), len(first)) + 1}, column 1: the tile's height "
                f"is {len(tile)}, but that of {first_source} is {len(first)}"
            )
        if seen.setdefault(tile, source) != source:
            raise ShapeError(f"{source} is the same as {seen[tile]}: tiles must differ")


def _check_characters(source: str, tile: Tile) -> None:
    if not any(tile):
        raise ShapeError(f"{source}, line 1, column 1: the tile is empty")
    for number, line in enumerate(tile, 1):
        if bad := re.search(r"[^ -~]", line):
            cause = {
                "\t": "a tab; did an editor turn spaces into tabs?",
                "\xa0": "a no-break space; was it pasted from a web page?",
            }.get(bad[0], f"the character U+{ord(bad[0]):04X}; was it pasted from formatted text?")
            raise ShapeError(
                f"{source}, line {number}, column {bad.start() + 1}: "
                f"only printable ASCII is allowed, and this is {cause}"
            )

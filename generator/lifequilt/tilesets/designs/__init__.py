"""Designs: the ways to make tiles. Each renders its tiles, and guesses a program's rule.

Each kind of design has a module here. They share Python freely, because the programs stored in
tests/released/ fail the tests if any released tile changes by a byte.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from lifequilt.life.rules import Rule, has_dead, keeps_empty_space
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Surface
from lifequilt.running.commands import builtin_command
from lifequilt.running.languages import PYTHON, Language
from lifequilt.tilesets.templating import render_builtin
from lifequilt.tilesets.tileset import Tile, TileSet

TILE_START = "exec(s:="  # how a Python tile of many lines starts
Values = dict[str, object]  # what a template is given


def edge_values(surface: Surface) -> Values:
    """Return the values that tell a template which edges its grid has."""
    return {"torus": surface == TORUS, "endless": surface == ENDLESS}


@dataclass(frozen=True)
class Rules:
    """The rules that a design can apply."""

    description: str
    include: Callable[[Rule], bool]


LIFE_ONLY = Rules("Life", lambda rule: rule == LIFE)


@dataclass(frozen=True)
class Design(ABC):
    """A template, and what it takes to render, run and recognise it."""

    name: str
    template: str
    purpose: str = ""
    language: Language = PYTHON
    surfaces: tuple[Surface, ...] = (DEAD_EDGES,)
    rules: Rules = LIFE_ONLY
    # For a slow set: rough seconds for 100x100, and their exponent in the number of cells.
    cost: tuple[float, float] = (0, 1)
    memory_per_byte: float = (
        0  # bytes of memory for each byte of program, if the set holds it whole
    )
    fixed_size: tuple[int, int] | None = None  # set if the tiles work for only one size of grid
    output_file: str | None = None  # the file that a program writes, if it does not print
    interpreter_needed: str = (
        ""  # which interpreters can run the tiles, if only some of the language's can
    )

    def offers(self, rule: Rule, surface: Surface) -> bool:
        """Return True if there are tiles for this rule on this surface."""
        if surface not in self.surfaces or not self.rules.include(rule):
            return False
        if surface == ENDLESS:
            return keeps_empty_space(rule)
        return has_dead(rule) or surface != DEAD_EDGES

    def render(self, rule: Rule, surface: Surface) -> TileSet:
        """Return the tile set for a rule and a surface that the design offers."""
        tiles, command = self.tiles(rule, surface), builtin_command(self.language)
        return TileSet(
            self.name,
            tiles,
            rule,
            surface,
            self.language,
            command,
            cost=self.cost,
            memory_per_byte=self.memory_per_byte,
            fixed_size=self.fixed_size,
            output_file=self.output_file,
            interpreter_needed=self.interpreter_needed,
        )

    def guesses(self, lines: Sequence[str]) -> Iterable[tuple[Rule, Surface]]:
        """Return what a program with these first lines might be for. A wrong guess is harmless."""
        return [(rule, surface) for rule in self.guess_rules(lines) for surface in self.surfaces]

    @abstractmethod
    def tiles(self, rule: Rule, surface: Surface) -> tuple[Tile, ...]:
        """Return a tile for each state."""

    @abstractmethod
    def values(self, rule: Rule, surface: Surface) -> Values:
        """Return the template's values that make the live tile's code."""

    @abstractmethod
    def guess_rules(self, lines: Sequence[str]) -> Iterable[Rule]:
        """Return the rules that a program with these first lines might be for."""


@dataclass(frozen=True)
class FixedTiles(Design):
    """Tiles for Life whose template, given a `state`, is the tile itself."""

    markers: tuple[str, ...] = ("exec", "eval")  # every tile holds one of these

    def tiles(self, rule: Rule, surface: Surface) -> tuple[Tile, ...]:
        values = self.values(rule, surface)
        texts = (render_builtin(self.template, **values | {"state": s}) for s in rule.alphabet)
        return tuple(tuple(text.split("\n")) for text in texts)

    def values(self, rule: Rule, surface: Surface) -> Values:
        return {"state": 1}

    def guess_rules(self, lines: Sequence[str]) -> Iterable[Rule]:
        """Guess Life only if the text holds a marker, to save rendering the tiles in vain."""
        return [LIFE] if any(marker in line for line in lines for marker in self.markers) else []

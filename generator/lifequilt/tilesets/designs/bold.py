"""Lay out the `bold` tiles, and read their rule back. templates/bold.j2 explains how they work."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from lifequilt.life.rules import Rule, keeps_empty_space
from lifequilt.life.rules.block import BlockRule, table_of
from lifequilt.life.surface import DEAD_EDGES, Surface
from lifequilt.tilesets.designs import Rules, Values, edge_values
from lifequilt.tilesets.designs.kernels import counting_constant
from lifequilt.tilesets.designs.packed import Packed, Plan
from lifequilt.tilesets.templating import render_builtin
from lifequilt.tilesets.tileset import Tile

GAP = "\0"  # marks where a line of the template is padded
INK = "#@"
LINES_BELOW = 3  # the lines that both tiles share, below the live tile's own code
MIN_HEIGHT = 18
MAX_DEAD_INK = 0.25
TAG = re.compile(r"# B([1-8]{0,8})/S([0-8]{0,9})")


def _counts(rule: Rule) -> tuple[set[int], set[int]] | None:
    return rule.counts() if isinstance(rule, BlockRule) and rule.states == 2 else None


# B0 is left out: a dead tile holds no rule, so a row of dead tiles can only print itself.
LIFE_LIKE = Rules("Life-like, no B0", lambda rule: bool(_counts(rule)) and keeps_empty_space(rule))


@dataclass(frozen=True)
class Bold(Packed):
    """A nearly blank dead tile, and a solid live one that holds all the code."""

    rules: Rules = LIFE_LIKE

    state_reason = (
        "The two tiles differ here. A live one is filled with ink and quoted code, and a dead one "
        "is nearly blank, so the pattern shows in the text."
    )

    def values(self, rule: Rule, surface: Surface) -> Values:
        return super().values(rule, surface) | {"gap": ""}

    def guess_rules(self, lines: Sequence[str]) -> Iterable[Rule]:
        tags = islice(filter(None, map(TAG.search, lines)), 2)  # the first may be damaged
        return {BlockRule(table_of(set(map(int, tag[1])), set(map(int, tag[2])))) for tag in tags}

    def plan(self, rule: Rule, surface: Surface) -> Plan:
        born, survive = _counts(rule) or ((), ())
        edges = "" if surface == DEAD_EDGES else f" {surface.name}"
        values: Values = {
            "gap": GAP,
            **edge_values(surface),
            "tag": f"B{_digits(born)}/S{_digits(survive)}{edges}",
            "constant": counting_constant(born, survive),
        }
        sizes = _sizes()
        while True:
            values["width"], values["height"] = size = next(sizes)
            if _fits(*size, render_builtin(self.template, **values)):
                return Plan(values, partial(_tiles, *size))


def _digits(counts: Iterable[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _sizes() -> Iterator[tuple[int, int]]:
    """Yield widths and heights that look square, as a character is twice as high as wide."""
    for height in count(MIN_HEIGHT):
        for width in range(2 * height, 2 * height + 5):
            yield width, height


def _fits(width: int, height: int, code: str) -> bool:
    """Return whether the code fits tiles of this size, and leaves the dead one light enough."""
    dead, live = _tiles(width, height, code)
    fits = len(live) == height and all(len(line) == width for line in live)
    ink = sum(character != " " for line in dead for character in line)
    return fits and ink <= MAX_DEAD_INK * width * height


def _tiles(width: int, height: int, code: str) -> tuple[Tile, Tile]:
    """Return the dead and the live tile. Code that is too long makes them larger than asked."""
    lines = [_pad(line, width) for line in code.split("\n")]
    *above, inner = lines[:-LINES_BELOW]
    below = lines[-LINES_BELOW:]
    rows = height - len(above) - len(below)
    chunk = width - len('""#')
    inner = inner.ljust(rows * chunk, "#")
    quoted = [f'"{inner[start : start + chunk]}"#' for start in range(0, len(inner), chunk)]
    dead = (*above, *["''".rjust(width)] * rows, *below)
    return dead, tuple(line.replace("  ", INK) for line in (*above, *quoted, *below))


def _pad(line: str, width: int) -> str:
    return line.replace(GAP, " " * (width - len(line) + len(GAP)))

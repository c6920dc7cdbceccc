"""A verified tile set as an answer for Code Golf Stack Exchange."""

import re
from dataclasses import replace

import numpy as np

from lifequilt.errors import ProgramError
from lifequilt.judge import judge
from lifequilt.life.grid import Grid
from lifequilt.life.rules.block import LIFE
from lifequilt.life.soups import Size, soup
from lifequilt.life.surface import surface_named
from lifequilt.loading.sources import pattern_of
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.programs.evolution import printed_by
from lifequilt.programs.program import encode
from lifequilt.programs.runner import Interpreter
from lifequilt.tilesets.tileset import Quilt, TileSet, state_name, tile_text

LONGEST_EXAMPLE = 6000  # characters; a whole answer may have 30,000
EDGE_WORDS = {"dead": "Cells outside the grid are dead.", "torus": "The edges wrap: a torus."}


def answer(tiles: TileSet, fixed: Size | None) -> str:
    """The answer in Markdown. Tiles that fail the judge get none."""
    verdict = judge(tiles, fixed)
    if not verdict.ok:
        raise ProgramError(f"these tiles fail the judge, so there is no answer to post\n{verdict}")
    tiles = replace(tiles, surface=surface_named(verdict.edges))
    sizes = f"Fixed size: the grid must be {verdict.fixed_size}." if fixed else "Any grid from 1x1."
    rule = "" if tiles.rule == LIFE else f" The rule is {verdict.rule}."
    parts = [
        f"# {verdict.language}, {tiles.width} x {tiles.height} = {verdict.area}"
        + (f" (fixed size {verdict.fixed_size})" if fixed else ""),
        f"{sizes} {EDGE_WORDS[tiles.edges or 'dead']}{rule} Run it with:",
        _literal(
            tiles.command.portable + ("\n" if "{}" in tiles.command.portable else " < program\n")
        ),
    ]
    for state, tile in tiles.by_state.items():
        name = state_name(state).capitalize() if state < 2 else f"State {state}"
        parts += [f"{name} tile:", _literal(tile_text(tile))]
    return "\n\n".join([*parts, "## Example", *_example(tiles, fixed)])


def _example(tiles: TileSet, fixed: Size | None) -> list[str]:
    """A small grid, and what its program really prints."""
    if fixed or tiles.rule != LIFE:
        cells = soup(tiles.rule, fixed or (4, 3))
    else:
        blinker = np.array([[0, 1, 0]] * 3, np.uint8)
        cells = np.pad(blinker, (0, 1)) if tiles.edges == "torus" else blinker
    before = Quilt(Grid.from_array(cells, tiles.edges or "dead"), tiles)
    after = printed_by(before, Interpreter())
    given, printed = (_literal(write_pattern(pattern_of(q), "grid")) for q in (before, after))
    parts = ["Tiles laid out as this grid:", given]
    if before.size <= LONGEST_EXAMPLE:
        parts += ["make this program:", _literal(b"".join(encode(before)).decode())]
    return [*parts, "Run, they print the tiles of this grid:", printed]


def _literal(text: str) -> str:
    """A code block whose fence is longer than any run of backticks inside it."""
    fence = "`" * max(3, 1 + max(map(len, re.findall(r"`+", text)), default=0))
    return f"{fence}\n{text}{fence}"

"""A post's example: a script that builds any grid's program, and what one program printed."""

import json
from contextlib import closing

import numpy as np

from lifequilt.judge.markdown import code_block, escaped
from lifequilt.life.grid import SYMBOLS, Grid
from lifequilt.life.rules.block import LIFE
from lifequilt.life.soups import Size, soup
from lifequilt.life.surface import DEAD_EDGES, ENDLESS
from lifequilt.programs.evolution import next_generation
from lifequilt.programs.runner import Interpreter
from lifequilt.tilesets.tileset import Quilt, TileSet, state_name

MAX_SYMBOLS = 10  # with more states than this, a grid is written as lists of numbers
BUILDER = """\
grid = {grid}
files = {files}
tiles = {{cell: open(name).read().splitlines() for cell, name in files.items()}}
lines = ["".join(parts) for row in grid for parts in zip(*(tiles[cell] for cell in row))]
with open({program}, "w", newline="") as program:
    program.write("\\n".join(lines){ending})
"""


def run_line(tiles: TileSet) -> str:
    """Return the shell command that runs the program, without anything private."""
    command, name = tiles.command.public, f"program{tiles.language.suffix}"
    return command.replace("{}", name) if "{}" in command else f"{command} < {name}"


def example(tiles: TileSet, fixed: Size | None) -> list[str]:
    """Return the example's paragraphs. The program is run to get its result."""
    before = Quilt(_example_grid(tiles, fixed), tiles)
    with closing(Interpreter(isolated=True)) as run:
        after = next_generation(before, run)
    has_symbols = tiles.rule.alphabet.stop <= MAX_SYMBOLS
    files = {
        chr(SYMBOLS[state]) if has_symbols else state: f"{state_name(state)}.txt"
        for state in tiles.rule.alphabet
    }
    builder = BUILDER.format(
        grid=f'"""\n{before.grid}\n""".split()' if has_symbols else _as_lists(before.grid),
        files=repr(files).replace("'", '"'),
        program=json.dumps(f"program{tiles.language.suffix}"),
        ending=' + "\\n"' if tiles.final_newline else "",
    )
    whose = f"the {escaped(tiles.language.name)} tiles" if tiles.relay_legs else "the tiles"
    *others, last = (f"`{name}`" for name in files.values())
    if not has_symbols:
        others, last = others[:3], "so on"
    grids = "any {}x{} grid".format(*fixed) if fixed else "any grid"
    result = f"writes to {escaped(tiles.output_file)}" if tiles.output_file else "prints"
    return [
        f"Save {whose} as {', '.join(others)} and {last}. "
        f"This Python script lays them out as {grids}:",
        code_block(builder),
        f"Run as above, that program {result} the tiles of this grid:",
        code_block(str(after.grid) if has_symbols else _as_lists(after.grid)),
    ]


def _example_grid(tiles: TileSet, fixed: Size | None) -> Grid:
    """Return a blinker for Life where there is room for one, and otherwise a soup."""
    surface = tiles.surface or DEAD_EDGES
    side = 3 if surface in (DEAD_EDGES, ENDLESS) else 4
    width, height = fixed or (side, side)
    if tiles.rule == LIFE and min(width, height) >= side:
        cells = np.zeros((height, width), np.uint8)
        cells[:3, 1] = 1
    else:
        cells = soup(tiles.rule, fixed or surface.allowed_size(4, 3))
    return Grid.from_cells(cells, surface, tiles.rule)


def _as_lists(grid: Grid) -> str:
    return "[\n" + "".join(f"    {row},\n" for row in grid.array.tolist()) + "]"

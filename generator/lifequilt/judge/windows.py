"""Pack every possible window, a block of cells three rows high, into as few cells as possible.

A de Bruijn cycle holds every row that a window may have. A "sheet" is a large grid whose rows are
that cycle, each rotated against the row above. Those rotations follow a second de Bruijn cycle, so
every pair of them occurs, and so does every stack of three rows.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from lifequilt.life.soups import Size
from lifequilt.life.surface import Cells


def _de_bruijn(symbols: int, length: int, min_sum: int = 0) -> list[int]:
    """Return a cycle that holds each word of this length whose sum is at least `min_sum`."""
    cycle: list[int] = []
    for word in product(range(symbols), repeat=length):
        rotations = [word[n:] + word[:n] for n in range(1, length + 1)]
        if word == min(rotations) and sum(word) >= min_sum:
            cycle += word[: rotations.index(word) + 1]
    return cycle


@cache
def window_sheet(width: int, states: int = 2, min_live: int = 0) -> Cells:
    """Return a sheet of all windows of this width with at least `min_live` cells in each row."""
    cycle = np.array(_de_bruijn(states, width, min_live), np.uint8)
    rotations = _de_bruijn(len(cycle), 2)
    starts = np.cumsum([0, *rotations, rotations[0]]) % len(cycle)
    places = starts[:, None] + np.arange(len(cycle) + width - 1)
    return np.asarray(cycle.take(places, mode="wrap"))


def named_sheets(states: int) -> list[tuple[str, Cells, int, Size]]:
    """Return each sheet's name, cells and window width, and a size of grid that it fills well."""
    suffix = " of dead and live" if states > 2 else ""
    sheets = [
        (f"3x4{suffix}", window_sheet(4), 4, (38, 35)),
        (f"crowded 3x6{suffix}", window_sheet(6, min_live=4), 6, (27, 56)),
        (f"sparse 3x6{suffix}", 1 - window_sheet(6, min_live=4), 6, (27, 56)),
    ]
    if states == 2:
        sheets += [("3x5", window_sheet(5), 5, (72, 66)), ("3x6", window_sheet(6), 6, (69, 66))]
    elif states <= 4:
        sheets.insert(0, ("3x3", window_sheet(3, states), 3, (states**3 + 2, 66)))
    return sheets


def cut_sheet(sheet: Cells, window_width: int, background: Cells) -> Iterator[Cells]:
    """Yield copies of `background` that hold pieces of a sheet, and together all its windows."""
    height, width = map(min, background.shape, sheet.shape)
    tops = range(0, sheet.shape[0] - 2, height - 2)
    lefts = range(0, sheet.shape[1] - window_width + 1, width - window_width + 1)
    pieces = [sheet[top : top + height, left : left + width] for top in tops for left in lefts]
    per_grid = background.shape[1] // width
    for first in range(0, len(pieces), per_grid):
        grid = background.copy()
        for place, piece in enumerate(pieces[first : first + per_grid]):
            left = place * width
            grid[: piece.shape[0], left : left + piece.shape[1]] = piece
        yield grid

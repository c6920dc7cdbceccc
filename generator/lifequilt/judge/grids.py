"""Seeded test grids, each made to show one kind of fault."""

from itertools import product

import numpy as np

from lifequilt.judge.windows import cut_sheet, window_sheet
from lifequilt.life.rules import Rule
from lifequilt.life.soups import Size, mixed_soup, soup
from lifequilt.life.surface import Cells


def any_soup(rule: Rule, size: Size, seed: int) -> Cells:
    """Return a soup of random density. With more than two states, most seeds give patches."""
    if len(rule.alphabet) > 2 and seed % 4:
        return mixed_soup(rule, size, seed)
    return soup(rule, size, seed, np.random.default_rng(seed).uniform(0.05, 0.95))


def every_grid(rule: Rule, size: Size) -> list[Cells]:
    """Return every grid of this size."""
    fills = product(rule.alphabet, repeat=size[0] * size[1])
    return [np.array(fill, np.uint8).reshape(size[::-1]) for fill in fills]


def neighbourhoods(rule: Rule, size: Size) -> list[Cells]:
    """Return grids that hold all 512 ways to place state 1 in a 3x3 block.

    With more states they come twice: among dead cells, and among cells of every other state.
    """
    grids = list(cut_sheet(window_sheet(3), 3, soup(rule, size)))
    if rule.alphabet.stop == 2:
        return grids
    others = np.resize(np.arange(2, rule.alphabet.stop, dtype=np.uint8), np.shape(grids))
    return grids + list(np.where(np.array(grids) == 1, np.uint8(1), others))


def void(rule: Rule, size: Size, seed: int) -> Cells:
    """Return a dead grid with a small object at each end of one long side.

    If the grid is thick enough, there is a third in the middle of the other long side.
    """
    if size[1] > size[0]:
        return void(rule, size[::-1], seed).T
    (width, height), cells = size, np.zeros(size[::-1], np.uint8)
    corners = [(0, 0), (0, max(width - 3, 0))]
    if height > 9:
        corners.append((height - 3, width // 2))
    for number, (top, left) in enumerate(corners):
        place = cells[top : top + 3, left : left + 3]
        place[:] = soup(rule, (place.shape[1], len(place)), 3 * seed + number, live=0.6)
    return cells


def near_the_frame(rule: Rule) -> list[Cells]:
    """Return soups with dead margins of the widths at which a frame stays, slides or grows."""
    reach = rule.radius
    margins = sorted({0, reach - 1, reach, reach + 1, 2 * reach + 1})
    pairs = list(product(margins, repeat=2))
    grids = []
    for seed, rows in enumerate(pairs):
        cells = soup(rule, (4, 3), seed)
        cells[0, 0] = cells[-1, -1] = rule.alphabet[-1] if seed % 2 else 1
        columns = pairs[(seed + len(margins) + 1) % len(pairs)]
        grids.append(np.pad(cells, (rows, columns)))
    return grids

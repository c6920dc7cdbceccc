"""How far a pattern reaches on an endless plane. The stepper sizes a grid, and makes none of it."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule
from lifequilt.life.surface import Cells
from lifequilt.limits import check_size


class Box(NamedTuple):
    """A rectangle in the first generation's coordinates. Right and bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top


def reaches(grid: Grid, rule: Rule) -> Iterator[Box]:
    """For each generation from 0, the smallest box whose edges it and those before do not touch.

    It ends when the pattern dies out or repeats. Under the rule, dead space must stay dead.
    """
    border, seen = rule.radius, set[tuple[Box, bytes]]()
    cells, box = _cropped(grid.to_array(), 0, 0)
    whole = box
    while cells.size and (key := (box, hashlib.sha256(cells.tobytes()).digest())) not in seen:
        seen.add(key)
        whole = Box(*map(min, whole[:2], box[:2]), *map(max, whole[2:], box[2:]))
        reach = Box(*(n - border for n in whole[:2]), *(n + border for n in whole[2:]))
        check_size(*reach.size)
        yield reach
        after = rule.step(np.pad(cells, 2 * border))
        cells, box = _cropped(after, box.left - border, box.top - border)


def framed(grid: Grid, box: Box) -> Grid:
    """The grid's cells on a grid that is this box, which holds all of them that are not dead."""
    cells, held = _cropped(grid.to_array(), 0, 0)
    rows = held.top - box.top, box.bottom - held.bottom
    return Grid.from_array(np.pad(cells, (rows, (held.left - box.left, box.right - held.right))))


def _cropped(cells: Cells, x: int, y: int) -> tuple[Cells, Box]:
    """The part that is not dead, and where it lies if the top left corner is at (x, y)."""
    across, down = (np.flatnonzero(cells.any(axis)).tolist() for axis in (0, 1))
    if not across:
        return cells[:0, :0], Box(x, y, x, y)
    left, top, right, bottom = across[0], down[0], across[-1] + 1, down[-1] + 1
    return cells[top:bottom, left:right], Box(x + left, y + top, x + right, y + bottom)

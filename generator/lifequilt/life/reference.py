"""The reference stepper: a second opinion that checks programs and never stands in for one."""

import numpy as np
from numpy.typing import NDArray

from lifequilt.life.grid import Cells, Grid
from lifequilt.life.rules import NEIGHBOURHOODS, Rule


def step(grid: Grid, rule: Rule) -> Grid:
    """The next generation."""
    cells = grid.to_array()
    if rule.moore:
        return Grid.from_array(np.choose(cells - 1, views(grid)), grid.edges)
    lives = np.array([rule.lives(k) for k in NEIGHBOURHOODS])[neighbourhoods(grid)]
    older = np.array([0, *range(2, rule.states), 0], np.uint8)[cells]
    return Grid.from_array(np.where(lives & (cells <= 1), np.uint8(1), older), grid.edges)


def neighbourhoods(grid: Grid) -> NDArray[np.uint16]:
    """For each cell, the nine bits that say which cells of its block are live."""
    bits = np.zeros((grid.height, grid.width), np.uint16)
    for view in views(grid):
        bits = bits << 1 | (view == 1)
    return bits


def views(grid: Grid) -> list[Cells]:
    """The grid as seen from each of a block's nine places, in reading order."""
    cells = grid.to_array()
    padded = np.pad(cells, 1, "wrap") if grid.edges == "torus" else np.pad(cells, 1)
    return [padded[y : y + grid.height, x : x + grid.width] for y in range(3) for x in range(3)]

"""Look at a grid through a fixed window on the plane, at any scale."""

import numpy as np

from lifequilt.life.box import Box, cut_out
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells


def cells_in_window(window: Box, grid: Grid, scale: int = 1) -> Cells:
    """Return the cells in a window, reduced to one for each square of `scale` by `scale` cells.

    A square gets its lowest state that is not dead, if it has one.
    """
    shown = grid.box.overlap(window)
    if not (shown.width and shown.height):
        shown = Box.at(window.left, window.top, 1, 1)
    left, pad_left = divmod(shown.left - window.left, scale)
    top, pad_top = divmod(shown.top - window.top, scale)
    cells = grid.reframed(shown).array
    if scale > 1:
        cells = np.pad(cells, ((pad_top, 0), (pad_left, 0))) - np.uint8(1)  # dead becomes highest
        for axis in (0, 1):
            cells = np.minimum.reduceat(cells, np.arange(0, cells.shape[axis], scale), axis)
        cells += 1
    columns, rows = -(-window.width // scale), -(-window.height // scale)
    return cut_out(cells, Box.at(-left, -top, columns, rows))

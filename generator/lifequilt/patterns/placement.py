"""Put a pattern's frame on a grid: margins, sizes and bounded surfaces."""

import numpy as np

from lifequilt.errors import InputError
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Bounds, Cells, surface_named
from lifequilt.limits import check_size
from lifequilt.patterns.pattern import Pattern

MARGIN = 5

Span = tuple[int, int]  # from the first live row or column to one past the last


def place(
    pattern: Pattern, edges: str, size: tuple[int, int] | None, margin: int | None, usual: int
) -> Grid:
    """The grid for a pattern. `usual` is the margin where nothing else sets one."""
    cells = pattern.frame.to_array()
    if size:
        cells = _centred(cells, size)
    elif pattern.bounds:
        cells = _in_bounds(cells, pattern.origin, pattern.bounds, margin, usual)
    else:
        cells = _padded(cells, usual if margin is None else margin)
    height, width = cells.shape
    if (fitted := surface_named(edges).fitted(width, height)) != (width, height):
        if size or (pattern.bounds and pattern.bounds.surface.name == edges):
            raise InputError(f"a {surface_named(edges)} needs a square grid, not {width}x{height}")
        cells = _centred(cells, fitted)
    return Grid.from_array(cells, edges)


def _spans(cells: Cells) -> tuple[Span, Span]:
    """Where the live cells lie, across and down."""
    across, down = (np.flatnonzero(cells.any(axis)) for axis in (0, 1))
    if not len(across):
        return (0, 0), (0, 0)
    return (int(across[0]), int(across[-1]) + 1), (int(down[0]), int(down[-1]) + 1)


def _pasted(cells: Cells, width: int, height: int, left: int, top: int) -> Cells:
    """A grid with the frame at (left, top). Only the frame's dead border may stick out."""
    check_size(width, height)
    (x0, x1), (y0, y1) = _spans(cells)
    grid = np.zeros((height, width), np.uint8)
    if x1:
        grid[top + y0 : top + y1, left + x0 : left + x1] = cells[y0:y1, x0:x1]
    return grid


def _padded(cells: Cells, margin: int) -> Cells:
    height, width = cells.shape
    return _pasted(cells, width + 2 * margin, height + 2 * margin, margin, margin)


def _centred(cells: Cells, size: tuple[int, int]) -> Cells:
    """The frame in the middle; or, where the frame does not fit, its live cells."""
    spans = _spans(cells)
    needed = [end - start for start, end in spans]
    if needed[0] > size[0] or needed[1] > size[1]:
        raise InputError(
            f"the size {size[0]}x{size[1]} is too small: "
            f"the live cells need {needed[0]}x{needed[1]}"
        )
    left, top = (
        (room - frame) // 2 if frame <= room else (room - (end - start)) // 2 - start
        for room, frame, (start, end) in zip(size, cells.shape[::-1], spans, strict=True)
    )
    return _pasted(cells, *size, left, top)


def _in_bounds(
    cells: Cells, origin: tuple[int, int] | None, bounds: Bounds, margin: int | None, usual: int
) -> Cells:
    """The frame where Golly puts it. A margin is usual only where the surface is unbounded."""
    sizes, offsets = [], []
    for axis, (start, end) in enumerate(_spans(cells)):
        room = (bounds.width, bounds.height)[axis]
        offset = origin[axis] + room // 2 if origin and room else 0
        if room and end and not 0 <= offset + start < offset + end <= room:
            (x0, x1), (y0, y1) = _spans(cells)
            raise InputError(
                f"some live cells lie outside the bounded grid :{bounds.suffix}; "
                f"--size centres them on a grid of your choice, and they need {x1 - x0}x{y1 - y0}"
            )
        border = margin if margin is not None else 0 if room else usual
        sizes.append((room or cells.shape[1 - axis]) + 2 * border)
        offsets.append(offset + border)
    return _pasted(cells, sizes[0], sizes[1], offsets[0], offsets[1])

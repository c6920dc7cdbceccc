"""Put a pattern's frame on a grid: margins, sizes and bounded surfaces."""

from dataclasses import replace

from lifequilt.errors import InputError
from lifequilt.life.box import Box
from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule, has_dead
from lifequilt.life.surface import Bounds, Surface
from lifequilt.wording import option

MARGIN = 5


def usual_margin(rule: Rule) -> int:
    """Return how many dead cells surround a pattern by default."""
    return MARGIN + rule.radius - 1 if has_dead(rule) else 0


def place(
    frame: Grid, surface: Surface, size: tuple[int, int] | None, margin: int | None, usual: int
) -> Grid:
    """Return the frame's cells laid on a surface. With no `margin`, the `usual` one is added."""
    if size:
        grid = _centred(frame, size)
    elif frame.file_bounds:
        grid = _in_bounds(frame, frame.file_bounds, margin, usual)
    else:
        grid = frame.reframed(frame.box.grown(usual if margin is None else margin))
    allowed = surface.allowed_size(grid.width, grid.height)
    if allowed != (grid.width, grid.height):
        if size or frame.surface == surface:
            raise InputError(f"a {surface} needs a square grid, not {grid.width}x{grid.height}")
        grid = _centred(grid, allowed)
    return replace(grid, surface=surface, file_bounds=None)


def _centred(frame: Grid, size: tuple[int, int]) -> Grid:
    """Return a grid of this size centred on the frame; where that is too big, on its live cells."""
    width, height = size
    live = frame.live_box
    if live.width > width or live.height > height:
        needed = f"{live.width}x{live.height}"
        raise InputError(f"the size {width}x{height} is too small: the live cells need {needed}")
    across = frame.box if frame.width <= width else live
    down = frame.box if frame.height <= height else live
    left = across.left - (width - across.width) // 2
    top = down.top - (height - down.height) // 2
    return frame.reframed(Box.at(left, top, width, height))


def _in_bounds(frame: Grid, bounds: Bounds, margin: int | None, usual: int) -> Grid:
    """Return the frame in its bounds, as in Golly. An unbounded side gets the usual margin."""
    bounded = Box.at(*bounds.corner, bounds.width, bounds.height)
    unbounded = frame.box.grown(usual if margin is None else 0)
    across = bounded if bounds.width else unbounded
    down = bounded if bounds.height else unbounded
    box, live = Box(across.left, down.top, across.right, down.bottom), frame.live_box
    if live.width and box.union(live) != box:
        raise InputError(
            f"some live cells lie outside the bounded grid :{bounds.suffix}; {option('size')} "
            f"centres them on a grid of your choice, and they need {live.width}x{live.height}"
        )
    return frame.reframed(box.grown(margin or 0))

"""Look ahead with the reference stepper, to learn how long a run is and how large its grids are.

Only sizes and counts leave this module. No generation that a user sees is made here.
"""

import logging
import time
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import InputError
from lifequilt.life import reference
from lifequilt.life.box import Box
from lifequilt.life.frame import next_frame
from lifequilt.life.grid import Grid
from lifequilt.life.surface import ENDLESS
from lifequilt.limits import LONG_RUN_ADVICE, MAX_CELLS, MAX_SIDE, is_too_large
from lifequilt.programs.fate import LONGEST_PERIOD, Fate, FateTracker
from lifequilt.wording import option

log = logging.getLogger(__name__)

LOOK_AHEAD_SECONDS = 2.0  # after this, the rest of a run is extrapolated
SECONDS_BETWEEN_MESSAGES = 10.0
# A pattern that has spread by this many cells, and ten more for each step of its rule's range,
# is taken to spread for ever. A soup that sends out no spaceship stays well within it.
MAX_SPREAD = 200
SAMPLES = 100  # the extrapolated part of a run is estimated from this many generations
LONGEST_RUN = 10**12


@dataclass(frozen=True)
class Forecast:
    """How a run is expected to go."""

    generations: int
    cells: list[tuple[float, float]]  # how many cells a grid has, and for how many generations
    last_size: tuple[int, int]


def constant_size_forecast(width: int, height: int, generations: int) -> Forecast:
    """Return the forecast for a grid that keeps its size."""
    generations = min(generations, LONGEST_RUN)
    return Forecast(generations, [(width * height, generations)], (width, height))


def forecast(first: Grid, generations: int | None, until_settled: bool) -> Forecast:
    """Return the forecast for a run of at most `generations`; if that is None, until it settles.

    Raise InputError if it would never end, or would outgrow the limit on cells.
    """
    open_ended = generations is None and first.surface == ENDLESS
    run_length = LONGEST_RUN if generations is None else min(generations, LONGEST_RUN)
    deadline = time.monotonic() + LOOK_AHEAD_SECONDS
    sizes: list[tuple[int, int]] = []
    for grid, fate in _look_ahead(first):
        sizes.append((grid.width, grid.height))
        made = len(sizes) - 1
        if made == run_length or fate.settled:
            break
        if open_ended and (_has_spread(first, grid) or made > LONGEST_PERIOD):
            raise _never_settles(grid, made)
        if not open_ended and time.monotonic() > deadline:
            break
    else:
        raise _outgrows(made)
    if (until_settled and fate.settled) or generations is None:
        run_length = made
    return _extrapolated(sizes, run_length, still_growing=not fate.settled)


def plane_covered(first: Grid, generations: int | None, until_settled: bool) -> Box:
    """Return the part of the plane that holds every grid of a run."""
    covered = first.box
    if first.surface != ENDLESS:
        return covered
    for made, (grid, fate) in enumerate(_look_ahead(first)):
        covered = covered.union(grid.box)
        covers_no_more = fate.settled and (until_settled or not fate.displacement)
        if made == generations or covers_no_more:
            break
    return covered


def _look_ahead(grid: Grid) -> Iterator[tuple[Grid, Fate]]:
    """Yield each generation with the fate so far, for as long as the grids are within the limit."""
    tracker, next_message = FateTracker(), time.monotonic() + SECONDS_BETWEEN_MESSAGES
    while True:
        yield grid, tracker.observe(grid)
        frame = next_frame(grid)
        if is_too_large(frame.width, frame.height):
            return
        if time.monotonic() > next_message:
            log.info("looking ahead to size the run: at generation %d", grid.generation)
            next_message = time.monotonic() + SECONDS_BETWEEN_MESSAGES
        grid = reference.step(grid)


def _extrapolated(sizes: list[tuple[int, int]], generations: int, still_growing: bool) -> Forecast:
    """Return a forecast in which each side keeps growing as in the later half of the sizes seen."""
    made, last = len(sizes) - 1, np.array(sizes[-1], float)
    half = made // 2
    growth = (last - sizes[half]) / max(made - half, 1) * still_growing
    cells: list[tuple[float, float]] = [(width * height, 1) for width, height in sizes[1:]]
    generations_each = (generations - made) / SAMPLES
    width, height = last
    for sample in range(1, SAMPLES + 1) if generations_each else ():
        width, height = last + growth * generations_each * sample
        if is_too_large(width, height):
            raise _outgrows(_last_within_limit(last, growth) + made)
        cells.append((width * height, generations_each))
    return Forecast(generations, cells, (round(width), round(height)))


def _last_within_limit(size: NDArray[np.float64], growth: NDArray[np.float64]) -> int:
    """Return for how many generations a grid can grow at this rate."""
    steps = range(LONGEST_RUN)
    return bisect_left(steps, True, key=lambda step: is_too_large(*(size + growth * step))) - 1


def _has_spread(first: Grid, grid: Grid) -> bool:
    gained = max(grid.width - first.width, grid.height - first.height)
    return gained > MAX_SPREAD + 10 * (grid.active_rule.radius - 1)


def _never_settles(grid: Grid, generations: int) -> InputError:
    return InputError(
        f"this pattern looks set never to repeat: after {generations:,} generations it has not "
        f"settled, and has spread to {grid.width}x{grid.height} cells, as when a gun fires or a "
        f"glider escapes; say how many generations you want with {option('generations')}"
    )


def _outgrows(generations: int) -> InputError:
    return InputError(
        f"after about {generations:,} generations the pattern would outgrow the limit of "
        f"{MAX_CELLS:,} cells and {MAX_SIDE:,} a side; ask for fewer with "
        f"{option('generations')}. {LONG_RUN_ADVICE}"
    )

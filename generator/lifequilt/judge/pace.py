"""How long a set's programs take: measured on small grids, and predicted for larger ones."""

import math
from collections.abc import Sequence

import numpy as np

from lifequilt.life.soups import Size

TINY_CELLS = 36  # a program this small that passes its time limit is taken to have hung
BASE_SECONDS, SLOWDOWN = 10, 10  # a run's time limit is BASE_SECONDS + SLOWDOWN * its prediction
UNMEASURED_SECONDS, UNMEASURED_SECONDS_A_CELL = 60, 0.02  # for the first run of a fixed size
MIN_SECONDS = 0.1  # a shorter time is mostly noise, and counts as this
MAX_PACKED_SECONDS = 4  # for one grid of packed windows


class Pace:
    """The longest time that was seen for each number of cells."""

    def __init__(self) -> None:
        self._seconds: dict[int, float] = {}

    @property
    def is_measured(self) -> bool:
        return bool(self._seconds)

    def record(self, cells: int, seconds: float) -> None:
        """Record a run's time. The dict is replaced whole, as other threads may be reading it."""
        longest = max(seconds, MIN_SECONDS, self._seconds.get(cells, 0))
        self._seconds = dict(sorted({**self._seconds, cells: longest}.items()))

    def predict(self, cells: int) -> float:
        """Return the seconds that a run should take, or 0 if nothing has been measured.

        Past the largest grid, time is taken to grow by the same power of the cells as it did
        between the last two grids, and at least linearly.
        """
        if not (measured := self._seconds):
            return 0
        sizes, times = np.log([*measured]), np.log([*measured.values()])
        power = (times[-1] - times[-2]) / (sizes[-1] - sizes[-2]) if len(sizes) > 1 else 1
        beyond = max(math.log(cells) - sizes[-1], 0)
        return math.exp(np.interp(math.log(cells), sizes, times) + max(power, 1) * beyond)

    def limit(self, cells: int) -> int:
        """Return a run's time limit in seconds."""
        if self.is_measured or cells <= TINY_CELLS:
            return round(BASE_SECONDS + SLOWDOWN * self.predict(cells))
        return round(UNMEASURED_SECONDS + UNMEASURED_SECONDS_A_CELL * cells)

    def affordable(self, sizes: Sequence[Size], seconds: float) -> list[Size]:
        """Return the sizes, with the largest cut down until all can be run in this time.

        They are not cut so far that starting the interpreter takes most of a run.
        """
        max_cells = max(map(math.prod, sizes), default=1)

        def total() -> float:
            return sum(self.predict(min(math.prod(size), max_cells)) for size in sizes)

        while total() > seconds and self.predict(max_cells) > 2 * self.predict(1):
            max_cells = max_cells * 4 // 5
        return [cut_to(size, max_cells) for size in sizes]

    def best_for_packing(self, usual: Size, may_grow: bool) -> Size:
        """Return this size, unless a taller or smaller one gets through windows twice as fast."""

        def seconds_a_window(size: Size) -> float:
            return self.predict(math.prod(size)) / max((size[0] - 4) * (size[1] - 2), 1)

        size = first = self.affordable([usual], MAX_PACKED_SECONDS)[0]
        # Quick tiles spend most of a run on starting the interpreter.
        others = [(size[0], 4 * size[1])] if may_grow else []
        while (cells := math.prod(size) // 2) > 2 * TINY_CELLS:
            others.append(size := cut_to(size, cells))
        best = min(others, key=seconds_a_window, default=first)
        return best if 2 * seconds_a_window(best) < seconds_a_window(first) else first


def cut_to(size: Size, cells: int) -> Size:
    """Return a size of like shape with at most so many cells, if possible no thinner than 3."""
    if math.prod(size) <= cells:
        return size
    short = min(size)
    scaled = int(short * math.sqrt(cells / math.prod(size)))
    short = max(scaled, min(short, 3, math.isqrt(cells)))
    long = short if size[0] == size[1] else cells // short
    return (long, short) if size[0] > size[1] else (short, long)

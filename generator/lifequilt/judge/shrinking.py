"""Shrink a failing grid until no smaller or emptier one nearby fails."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice, product

import numpy as np

from lifequilt.judge.examiner import THREADS, Examiner, Failure
from lifequilt.life.surface import Cells

SECONDS = 15  # after this long, the smallest failure so far is returned
TINY_SIZES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2))


def shrink(failure: Failure, examiner: Examiner, resizable: bool) -> Failure:
    """Return the failure on the smallest and emptiest grid that could be found."""
    deadline = time.monotonic() + SECONDS
    examiner = replace(examiner, tiles=failure.tiles, cancel=threading.Event())
    blank = examiner.tiles.rule.alphabet[0]
    results: dict[tuple[tuple[int, ...], bytes], Failure | None] = {}

    def examine(cells: Cells) -> Failure | None:
        size, key = (cells.shape[1], cells.shape[0]), (cells.shape, cells.tobytes())
        if key not in results and examiner.surface.allowed_size(*size) == size:
            results[key] = examiner.examine(cells)
        return results.get(key)

    def simpler_grids(cells: Cells) -> Iterator[Cells]:
        return chain(_smaller(cells, blank) if resizable else (), _emptier(cells, blank))

    candidates = simpler_grids(failure.given.array)
    with ThreadPoolExecutor(THREADS) as pool:
        try:
            while time.monotonic() < deadline and (batch := list(islice(candidates, THREADS))):
                for found in filter(None, pool.map(examine, batch)):
                    # A run that only ran out of time or memory must not replace a wrong one.
                    if found.run.outcome.exhausted in (None, failure.run.outcome.exhausted):
                        failure, candidates = found, simpler_grids(found.given.array)
                        break
        finally:
            examiner.cancel.set()  # or the pool would wait for its runs, even after Ctrl-C
    return failure


def _halvings(length: int) -> list[int]:
    return [length >> shift for shift in range(1, length.bit_length())]


def _smaller(cells: Cells, blank: int) -> Iterator[Cells]:
    """Yield every tiny grid, smallest first; then this one with less and less cut off a side."""
    for width, height in TINY_SIZES:
        if width * height < cells.size:
            for fill in product((blank, blank + 1), repeat=width * height):
                yield np.array(fill, np.uint8).reshape(height, width)
    height, width = cells.shape
    for cut in sorted({*_halvings(width), *_halvings(height)}, reverse=True):
        if width == height:  # a sphere must stay square
            yield from (cells[:-cut, :-cut], cells[cut:, cut:])
        if cut in _halvings(width):
            yield from (cells[:, :-cut], cells[:, cut:])
        if cut in _halvings(height):
            yield from (cells[:-cut], cells[cut:])


def _emptier(cells: Cells, blank: int) -> Iterator[Cells]:
    """Yield this grid with all its cells cleared, then each half of them, each quarter..."""
    filled = np.flatnonzero(cells != blank)
    for span in (len(filled), *_halvings(len(filled))) if len(filled) else ():
        for start in range(0, len(filled), span):
            emptier = cells.copy()
            emptier.flat[filled[start : start + span]] = blank
            yield emptier

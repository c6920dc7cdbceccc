"""Run one trial's grids within its share of the time, and tell a slow run from a hung one."""

import math
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from lifequilt.errors import InputError
from lifequilt.judge.examiner import Examiner, Failure
from lifequilt.judge.pace import TINY_CELLS, Pace, cut_to
from lifequilt.judge.reporting import Finding
from lifequilt.judge.trials import Trial
from lifequilt.life.soups import Size
from lifequilt.life.surface import Cells
from lifequilt.wording import option

MUST_FIT_CELLS = 10_000  # on a larger grid of our choosing, running out of memory is no fault
HUNG_FACTOR = 5  # a run has hung if it took this many times what parts of its grid predict


def cpu_clock() -> float:
    """Return our CPU time with our children's. Windows lacks theirs, so use wall time there."""
    return time.monotonic() if sys.platform == "win32" else sum(os.times()[:4])


@dataclass(eq=False)
class TrialRun:
    """A trial in progress, whose grids may run on any threads.

    It stops once it has used the trial's own seconds and `cpu_clock()` has passed the deadline.
    """

    trial: Trial
    examiner: Examiner
    resizable: bool
    after_grid: Callable[["TrialRun", Size], None]
    deadline: float = 0
    _results: dict[int, Failure | None] = field(default_factory=dict)  # by the grid's number
    _seconds: dict[int, float] = field(default_factory=dict)  # predicted until the grid has run

    @property
    def failure(self) -> Failure | None:
        """The failure on the earliest grid."""
        return next((failure for _, failure in sorted(self._results.items()) if failure), None)

    @property
    def sizes(self) -> list[Size]:
        """The sizes of the grids that have been judged."""
        return [_size(self.trial.grids[number]) for number in sorted(self._results)]

    def jobs(self) -> list[Callable[[], object]]:
        """Return the work that is left, in pieces that may run at the same time."""
        if self.trial.sets_pace:
            return [self.run_in_order]
        return [partial(self._run, number) for number in range(len(self.trial.grids))]

    def run_in_order(self, max_cells: float = math.inf) -> None:
        """Run the remaining grids, until one is too large, would take too long, or fails."""
        for number in range(len(self._seconds), len(self.trial.grids)):
            if self.trial.grids[number].size > max_cells or not self._run(number):
                return

    def finding(self) -> Finding:
        """Return the result of a trial in which no grid failed."""
        trial, sizes = self.trial, ["{}x{}".format(*size) for size in self.sizes]
        if not sizes:
            return Finding(trial.name, "skip", "the tiles are too slow for these grids")
        listed = f"soups growing to {sizes[-1]}" if trial.sets_pace else ", ".join(sizes)
        if len(sizes) == len(trial.grids):
            return Finding(trial.name, "pass", trial.detail or listed)
        part = f"{len(sizes)} of its {len(trial.grids)} grids" if trial.detail else listed
        return Finding(trial.name, "pass", f"{part}, as speed allowed")

    def _run(self, number: int) -> bool:
        """Run a grid unless it is needless or would take too long. Return True if it passed."""
        examiner, trial, cells = self.examiner, self.trial, self.trial.grids[number]
        predicted = examiner.pace.predict(cells.size) * trial.generations
        total = sum(self._seconds.copy().values()) + predicted
        is_optional = number > 0 or trial.sets_pace  # other trials always get their first grid
        is_out_of_time = total > trial.seconds and cpu_clock() > self.deadline
        earlier_failed = any(failure for n, failure in self._results.copy().items() if n < number)
        if earlier_failed or examiner.cancel.is_set() or (is_optional and is_out_of_time):
            return False
        self._seconds[number] = predicted
        failure, seconds = examiner.examine_chain(cells, trial.generations)
        self._seconds[number] = seconds
        if failure and failure.run.outcome.exhausted:
            failure = self._unless_excused(failure)
            if not failure:
                self._seconds[number] = math.inf  # which leaves out the grids after it too
                return False
        if examiner.cancel.is_set():
            return False
        if trial.sets_pace and not (failure and failure.run.outcome.stopped):
            examiner.pace.record(cells.size, seconds)
        self._results[number] = failure
        self.after_grid(self, _size(cells))
        return not failure

    def _unless_excused(self, failure: Failure) -> Failure | None:
        """Return None if a run used up its time or memory only because our grid was too large."""
        examiner, cells = self.examiner, failure.given.array
        if failure.run.outcome.exhausted == "memory":
            return None if self.resizable and cells.size > MUST_FIT_CELLS else failure
        if examiner.timeout or cells.size <= TINY_CELLS:
            return failure
        if self.resizable:
            return _unless_only_slow(examiner, failure)
        if examiner.pace.is_measured:
            return failure
        raise InputError(
            "the first {}x{} program ".format(*_size(cells))
            + f"{failure.cause}, and with no smaller size to measure, the judge cannot tell "
            f"slow from hung; allow it longer with {option('timeout')}"
        )


def _unless_only_slow(examiner: Examiner, failure: Failure) -> Failure | None:
    """Time ever larger parts of a grid that timed out. Return None if their growth explains it.

    The time limit was predicted from square grids, and another shape may be far slower.
    """
    cells, allowed = failure.given.array, failure.run.outcome.seconds
    examiner = replace(examiner, tiles=failure.tiles, pace=Pace())
    for halvings in reversed(range(cells.size.bit_length())):
        width, height = cut_to(_size(cells), cells.size >> halvings)
        if examiner.pace.predict(width * height) > allowed / HUNG_FACTOR:
            return None
        if halvings:
            part_failure, seconds = examiner.examine_chain(cells[:height, :width])
            if part_failure:
                return part_failure
            examiner.pace.record(width * height, seconds)
    return failure


def _size(cells: Cells) -> Size:
    return cells.shape[1], cells.shape[0]

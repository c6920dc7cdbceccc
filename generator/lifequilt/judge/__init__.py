"""Judge a tile set by the challenge's rules: shape, behaviour and honesty."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from functools import partial

from lifequilt.judge.examiner import SECONDS, Examiner, Failure
from lifequilt.judge.honesty import check_pipe_and_file, check_source_reading
from lifequilt.judge.scores import score_of
from lifequilt.judge.shrinking import shrink
from lifequilt.judge.trials import Trial, plan_trials
from lifequilt.judge.verdict import Check, Example, Verdict
from lifequilt.life.grid import Grid
from lifequilt.life.soups import Size, soup
from lifequilt.life.surface import PLANE
from lifequilt.programs.probing import find_surface
from lifequilt.tilesets.tileset import TileSet


def judge(tiles: TileSet, fixed: Size | None = None, timeout: float | None = None) -> Verdict:
    """The verdict on well-shaped tiles, for every size of grid or for one."""
    surface = tiles.surface or find_surface(tiles, fixed, timeout or SECONDS) or PLANE
    examiner = Examiner(tiles, surface.name, timeout)
    shape = f"{len(tiles.tiles)} different tiles of {tiles.width}x{tiles.height}, printable ASCII"
    return Verdict(
        **asdict(score_of(replace(tiles, surface=surface))),
        checks=(Check("shape", "pass", shape), *_run_checks(examiner, fixed)),
        fixed_size=f"{fixed[0]}x{fixed[1]}" if fixed else None,
        undetectable=tiles.language.unseen,
    )


def _run_checks(examiner: Examiner, fixed: Size | None) -> list[Check]:
    """Every check, on all cores. Once a run has had to be stopped, the rest are skipped."""
    rule = examiner.tiles.rule
    # The trials hold these too, so a plain wrong answer fails there and need not be called a cheat.
    samples = [soup(rule, size) for size in ([fixed] if fixed else [(1, 1), (4, 3), (6, 6)])]
    behaviours = plan_trials(rule, examiner.edges, fixed)
    jobs: dict[str, Callable[[], Check | Failure | None]] = {
        **{trial.name: partial(_attempt, examiner, trial) for trial in behaviours},
        "pipe and file": partial(check_pipe_and_file, examiner, samples),
        "audit": partial(check_source_reading, examiner, samples),
    }

    def finish(name: str) -> Check | Failure:
        result = None if examiner.cancel.is_set() else jobs[name]()
        if result is None or examiner.cancel.is_set():
            return Check(name, "skip", "not finished, because another run had to be stopped")
        if isinstance(result, Failure) and result.stopped:
            examiner.cancel.set()
        return result

    first, *rest = jobs
    results = {first: finish(first)}  # alone: tiles that always hang should do so once
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        try:
            rest.sort(key=lambda name: not name.endswith(" grids"))  # the longest jobs start first
            results.update(zip(rest, pool.map(finish, rest), strict=True))
        finally:
            examiner.cancel.set()
    failures = [result for result in results.values() if isinstance(result, Failure)]
    smallest = min(failures, key=lambda failure: len(failure.given.cells), default=None)
    checks = []
    for name in jobs:
        result = results[name]
        if result is smallest and smallest:
            shrunk = shrink(smallest, replace(examiner, cancel=threading.Event()), not fixed)
            result = replace(_failed(name, shrunk), example=_example(shrunk))
        checks.append(_failed(name, result) if isinstance(result, Failure) else result)
    return checks


def _attempt(examiner: Examiner, trial: Trial) -> Check | Failure | None:
    for cells in trial.grids:
        if examiner.cancel.is_set():
            return None
        if failure := examiner.examine(cells, trial.generations):
            return failure
    return Check(trial.name, "pass", trial.detail)


def _failed(name: str, failure: Failure) -> Check:
    size = f"{failure.given.width}x{failure.given.height}"
    return Check(name, "fail", f"on a {size} grid the program {failure.cause}")


def _example(failure: Failure) -> Example:
    def lines(grid: Grid) -> tuple[str, ...]:
        return tuple(str(grid).split("\n"))

    return Example(
        lines(failure.given), lines(failure.expected), lines(failure.got) if failure.got else None
    )

"""Run the checks of one interpreter on all cores, at sizes that suit the tiles' speed."""

import math
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from lifequilt.judge.commands import check_command
from lifequilt.judge.examiner import THREADS, Examiner
from lifequilt.judge.honesty import check_audit, check_pipe_and_file
from lifequilt.judge.reporting import Finding
from lifequilt.judge.trial_runs import TrialRun, cpu_clock
from lifequilt.judge.trials import MEASURED_CELLS, Planner, Trial
from lifequilt.life.soups import Size
from lifequilt.wording import option

STOPPED = "not tried, because a run had to be stopped"
WINDOWS_SHARE = 1 / 4  # of a verdict's seconds: windows get this much, however long the rest took
THOROUGH_FACTOR = 10  # how many times as long each trial may take in a thorough verdict


class Schedule:
    """The checks of one set under one command.

    Optional windows stop after `seconds` of CPU time in all. Each judged size is added to `tried`.
    """

    def __init__(
        self, examiner: Examiner, fixed: Size | None, seconds: float, tried: list[Size]
    ) -> None:
        self._examiner, self._fixed, self._seconds, self._tried = examiner, fixed, seconds, tried
        factor = THOROUGH_FACTOR if seconds == math.inf else 1
        self._plan = Planner(examiner.tiles, examiner.surface, fixed, examiner.pace, factor)
        self._runs: list[TrialRun] = []  # if several fail, the first in this list is reported
        self._stopped = threading.Event()

    @property
    def largest_size(self) -> Size | None:
        """The size of the largest grid that was judged."""
        sizes = (size for run in self._runs for size in run.sizes)
        return max(sizes, key=math.prod, default=None)

    def run(self) -> list[Finding]:
        """Run every check. If a trial fails, its finding replaces those of all the trials."""
        deadline = cpu_clock() + self._seconds
        with ThreadPoolExecutor(THREADS) as pool:
            try:
                self._run_trials(pool)
                trials = [run.finding() for run in self._runs]
                honesty = self._check_honesty(pool)
                if not self._first_failed() and all(each.status != "fail" for each in honesty):
                    trials += self._run_windows(pool, deadline)
            finally:
                self._stop_all()
        if failed := self._first_failed():
            trials = [Finding(failed.trial.name, "fail", failure=failed.failure)]
        return trials + honesty

    def _run_trials(self, pool: ThreadPoolExecutor) -> None:
        """Run the first grids one by one to measure their speed, and then the rest at once."""
        first = self._new_run(self._plan.uniform())
        self._runs = [first]
        first.run_in_order()
        if first.failure:
            return
        large = [] if self._fixed else [self._new_run(self._plan.large())]
        self._runs += large
        for run in large:
            run.run_in_order(MEASURED_CELLS)
        if not self._stopped.is_set():
            others = [self._new_run(trial) for trial in self._plan.trials()]
            self._runs = [first, *others, *large]
            _run_all(pool, large + others)  # the longest job starts first

    def _check_honesty(self, pool: ThreadPoolExecutor) -> list[Finding]:
        if self._stopped.is_set():
            return [Finding(n, "skip", STOPPED) for n in ("command", "pipe and file", "audit")]
        examiner, samples = replace(self._examiner, cancel=self._stopped), self._plan.samples()
        checks = [
            pool.submit(check_command, examiner, samples[-1]),
            pool.submit(check_pipe_and_file, examiner, samples),
            pool.submit(check_audit, examiner, samples),
        ]
        return [check.result() for check in checks]

    def _run_windows(self, pool: ThreadPoolExecutor, deadline: float) -> list[Finding]:
        """Run the trials of windows until one fails or time is up, and sum them up as one."""
        if not self._fixed:
            deadline = max(deadline, cpu_clock() + self._seconds * WINDOWS_SHARE)
        done = []
        for trial in self._plan.windows():
            run = self._new_run(trial, deadline)
            self._runs.append(run)
            _run_all(pool, [run])
            if run.failure:
                break
            if len(run.sizes) < len(trial.grids):
                percent = 100 * len(run.sizes) // len(trial.grids) or "under 1"
                rest = f"{option('thorough', True)} tries the rest"
                done.append(f"{percent}% of {trial.detail}; {rest}")
                break
            done.append(f"all {trial.detail}")
        return [Finding("windows", "pass", ", ".join(done))] if done else []

    def _new_run(self, trial: Trial, deadline: float = 0) -> TrialRun:
        examiner = replace(self._examiner, cancel=threading.Event())
        return TrialRun(trial, examiner, not self._fixed, self._after_grid, deadline)

    def _after_grid(self, run: TrialRun, size: Size) -> None:
        """Cancel the later trials after a failure, and all of them if a run had to be stopped."""
        self._tried.append(size)
        if failure := run.failure:
            for later in self._runs[self._runs.index(run) + 1 :]:
                later.examiner.cancel.set()
            if failure.run.outcome.stopped:
                self._stop_all()

    def _stop_all(self) -> None:
        self._stopped.set()
        for run in self._runs:
            run.examiner.cancel.set()

    def _first_failed(self) -> TrialRun | None:
        return next((run for run in self._runs if run.failure), None)


def _run_all(pool: ThreadPoolExecutor, runs: Iterable[TrialRun]) -> None:
    list(pool.map(lambda job: job(), [job for run in runs for job in run.jobs()]))

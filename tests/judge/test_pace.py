"""Slow tiles pass at sizes that suit them, and only a hang fails for time."""

import logging
import os
import signal
import subprocess
import sys
import time

import pytest

import lifequilt
from helpers import failures
from lifequilt import InputError
from lifequilt.judge import pace, progress, trials
from lifequilt.judge.examiner import Examiner, Run, program_of
from lifequilt.judge.pace import Pace, cut_to
from lifequilt.life import reference
from lifequilt.programs.program import decode
from lifequilt.running.outcome import Outcome


def measured(seconds):
    """Return the pace of tiles that take `seconds(cells)`."""
    result = Pace()
    for cells in (1, 16, 64, 128, 256):
        result.record(cells, seconds(cells))
    return result


@pytest.fixture
def simulated(monkeypatch, no_shrinking):
    """Judge tiles that are right, and whose runs are said to take `seconds(width, height)`."""

    def verify(seconds, **options):
        def run(examiner, program, cells, launch=None):
            grid = decode([program], examiner.tiles).grid
            needed, limit = seconds(grid.width, grid.height), examiner.pace.limit(cells)
            times.append(min(needed, limit))
            if needed > limit:
                return Run(program, b"", Outcome(-9, b"", "timed out", None, limit, "time"))
            output = program_of(reference.step(grid), examiner.tiles)
            return Run(program, output, Outcome(0, b"", None, seconds=needed))

        times = []
        monkeypatch.setattr(Examiner, "run", run)
        return lifequilt.verify("fast", **options), sum(times)

    monkeypatch.setattr(trials.Planner, "windows", lambda plan: [])
    return verify


def test_time_is_predicted_by_its_measured_growth_and_never_less_than_linear():
    assert measured(lambda n: (n / 100) ** 3).predict(1000) == pytest.approx(1000)
    assert measured(lambda n: 1).predict(512) == pytest.approx(2)
    assert measured(lambda n: 1).predict(100) == pytest.approx(1)


def test_a_size_that_is_cut_down_keeps_its_shape():
    wanted = [(3000, 2), (1, 1100), (70, 12), (40, 40), (9, 9)]
    assert [cut_to(size, 210) for size in wanted] == [(105, 2), (1, 210), (35, 6), (14, 14), (9, 9)]


def test_cubic_tiles_pass_in_about_a_minute_and_the_largest_size_is_reported(simulated):
    verdict, seconds = simulated(lambda w, h: 0.02 + (w * h / 200) ** 3)
    assert verdict.ok and seconds < 60, str(verdict)
    assert "the largest grid tried was 17x16" in str(verdict)
    assert "pass  neighbourhoods  all 512" in str(verdict)


def test_tiles_that_are_far_slower_on_wide_grids_are_not_taken_to_hang(simulated):
    verdict, _ = simulated(lambda w, h: 0.02 + (w / 100) ** 4)
    thin = next(check for check in verdict.checks if check.name == "thin grids")
    assert verdict.ok and "1100x1" not in thin.detail
    assert "too slow" in thin.detail or "as speed allowed" in thin.detail


def test_a_run_far_past_its_predicted_time_fails(simulated):
    verdict, _ = simulated(lambda w, h: 9999 if w > 1000 else 0.02)
    assert "1100x1 grid the program was stopped" in failures(verdict)["thin grids"].detail


def test_a_slow_start_leaves_out_grids_and_says_so(simulated):
    verdict, seconds = simulated(lambda w, h: 2)
    assert verdict.ok and seconds < 150
    assert "small sizes     6 of its 36 grids, as speed allowed" in str(verdict)


def test_a_fixed_size_that_never_ends_gets_no_verdict_unless_it_is_tiny(simulated):
    with pytest.raises(InputError, match=r"cannot tell slow from hung.*timeout"):
        simulated(lambda w, h: 9999, size="9x9")
    assert not simulated(lambda w, h: 9999, size="3x3")[0].ok
    assert simulated(lambda w, h: 40, size="9x9")[0].ok


def test_a_real_hang_on_a_tiny_grid_fails_and_progress_is_shown(
    toy, monkeypatch, caplog, no_shrinking
):
    monkeypatch.setattr(pace, "BASE_SECONDS", 1)
    monkeypatch.setattr(pace, "SLOWDOWN", 1)
    monkeypatch.setattr(progress, "INTERVAL", 0.2)
    caplog.set_level(logging.INFO)
    verdict = lifequilt.verify(toy("while W>1:pass"), edges="dead")
    assert (
        "2x2 grid the program was stopped: it timed out"
        in failures(verdict)["empty and full"].detail
    )
    assert "still judging: 2 grids tried, up to 1x1" in caplog.text


def test_time_spent_suspended_is_not_counted():
    script = """if True:
        import sys
        from lifequilt.running.process import Limits, Process
        child = "import os,time;print(os.getpid(),flush=True);time.sleep(1.1)"
        with Process([sys.executable, "-c", child]) as process:
            for block in process.output(Limits(99, seconds=0.8)):
                print(block.decode().strip(), flush=True)
        print(process.outcome.fault)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as judge:
        judge.stdout.readline()
        os.kill(judge.pid, signal.SIGSTOP)
        time.sleep(1)
        os.kill(judge.pid, signal.SIGCONT)
        assert judge.stdout.read().split()[-1] == b"None"

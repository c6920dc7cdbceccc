"""Faults that show only in a crowded grid, a nearly empty one, or one wide block of cells."""

from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import lifequilt
from helpers import failures, tile_set
from lifequilt.judge.pace import Pace
from lifequilt.judge.trials import Planner
from lifequilt.life.surface import surface_named

LIVES = "(n==3 or n==2 and v)"


def plan(rule="Life", edges="dead", size=None):
    return Planner(tile_set(rule=rule), surface_named(edges), size)


def windows(grids, width, states=2):
    """Return a number for each different window in these grids."""
    weights = states ** np.arange(3 * width).reshape(3, width)
    views = (sliding_window_view(cells, (3, width)) for cells in grids)
    return np.unique(np.concatenate([(view * weights).sum((2, 3)).ravel() for view in views]))


@pytest.mark.parametrize("size", [None, (16, 16), (80, 9)])
def test_the_grids_hold_the_windows_that_they_claim(size):
    trials = {trial.detail: trial.grids for trial in plan(size=size).windows()}
    for width in (4, 5, 6):
        assert len(windows(trials[f"3x{width}"], width)) == 8**width
    rows = np.arange(2**18)[:, None] >> np.arange(18) & 1
    live = rows.reshape(-1, 3, 6).sum(2)
    for name, wanted in (("crowded", (live >= 4).all(1)), ("sparse", (live <= 2).all(1))):
        assert np.isin(np.flatnonzero(wanted), windows(trials[f"{name} 3x6"], 6)).all()


def test_quick_tiles_get_the_same_windows_in_fewer_grids():
    def grids(seconds):
        pace = Pace()
        for cells in (1, 1000, 16_000):
            pace.record(cells, seconds(cells))
        planner = Planner(tile_set(), surface_named("dead"), pace=pace)
        return next(trial.grids for trial in planner.windows() if trial.detail == "3x5")

    quick, slow = grids(lambda cells: 0.1), grids(lambda cells: cells / 5000)
    assert (len(quick), len(slow)) == (2, 8)
    assert len(windows(quick, 5)) == 8**5


def test_three_states_get_every_neighbourhood():
    trial = next(t for t in plan("/2/3").windows() if t.detail == "3x3")
    assert len(windows(trial.grids, 3, states=3)) == 3**9


def test_a_sphere_gets_only_squares_and_a_long_range_is_not_said_to_be_covered():
    sphere = plan(edges="sphere")
    trials = [sphere.uniform(), *sphere.trials(), sphere.large(), *sphere.windows()]
    assert all(len(set(cells.shape)) == 1 for trial in trials for cells in trial.grids)
    bugs = plan("R5,C0,M1,S34..58,B34..45,NM")
    assert not any("all" in trial.detail.split() for trial in bugs.trials())


@pytest.mark.parametrize("size", [None, "16x16"])
def test_a_carry_that_travels_three_cells_is_seen_with_no_time_to_spare(
    size, only_trial, no_shrinking, quick_python
):
    only_trial("windows")
    folder = Path(__file__).parent / "pairs" / "wrong-octal"
    verdict = lifequilt.verify(folder, size=size, run=quick_python)
    assert list(failures(verdict)) == ["windows"]


@pytest.mark.parametrize("share", ["0<t<.05", ".95<t<1"])
def test_a_fault_in_a_nearly_empty_or_nearly_full_grid_is_seen(
    share, toy, only_trial, no_shrinking
):
    only_trial("soups")
    folder = toy("t=sum(map(sum,g))/W/H", life=f"{LIVES}!=({share})")
    assert "soups" in failures(lifequilt.verify(folder, edges="dead", size="14x14"))


@pytest.mark.parametrize(
    "options",
    [
        {"edges": "sphere"},
        {"edges": "klein", "rule": "WireWorld", "size": "12x9"},
        {"rule": "R2,C0,M1,S5..9,B6..8,NM", "size": "12x9"},
        {"rule": lambda cell, around: (cell + around[0]) % 3, "states": 3, "size": "12x9"},
    ],
    ids=["sphere", "table", "range", "function"],
)
def test_other_rules_and_surfaces_pass_as_folders(options, quick_python):
    lifequilt.tiles("fast", "mine", **{key: options[key] for key in options.keys() - {"size"}})
    verdict = lifequilt.verify("mine", size=options.get("size"), run=quick_python)
    assert verdict.ok, str(verdict)

"""Fixtures that keep the judge from running programs which a test is not about."""

import json
import logging
import shlex
import sys

import pytest
from click.testing import CliRunner

from helpers import toy_folder
from lifequilt import cli, judge
from lifequilt.judge import shrinking, trials
from lifequilt.judge.trials import Planner

QUICK_PYTHON = shlex.join([sys.executable, "-IS"])  # it starts in a third of the time
ALL_VOIDS, MAX_PROGRAM_BYTES = trials.VOIDS, trials.MAX_PROGRAM_BYTES
plan_trials = Planner.trials


@pytest.fixture(autouse=True)
def cheap_verdicts(monkeypatch):
    """Leave out the huge grid, the longest voids, and all but the first grid of windows."""
    monkeypatch.setattr(judge, "VERDICT_SECONDS", 0)
    monkeypatch.setitem(trials.SECONDS, "windows", 0)
    monkeypatch.setattr(trials, "MAX_PROGRAM_BYTES", 0)
    monkeypatch.setattr(trials, "VOIDS", [(30, 6), (6, 30)])
    # There are two programs of one cell, and the first trial runs both.
    monkeypatch.setattr(Planner, "trials", lambda p: [] if p.fixed == (1, 1) else plan_trials(p))


@pytest.fixture
def only_trial(monkeypatch):
    """Return a function that makes verdicts run the named trial in full, and few other grids.

    The first trial and the checks of honesty always run.
    """

    def choose(name):
        monkeypatch.setitem(trials.SECONDS, name, 600)  # however slow this machine is
        monkeypatch.setattr(trials, "VOIDS", ALL_VOIDS)
        monkeypatch.setattr(
            Planner, "trials", lambda plan: [t for t in plan_trials(plan) if t.name == name]
        )
        if name == "large grids":
            monkeypatch.setattr(trials, "MAX_PROGRAM_BYTES", MAX_PROGRAM_BYTES)
        else:
            monkeypatch.setattr(trials, "CROWDED", (1, 1))
        if name != "windows":  # their size depends on the times of the growing soups
            monkeypatch.setattr(trials, "GROWING", [])
            monkeypatch.setattr(Planner, "windows", lambda plan: [])

    return choose


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS", 0)


@pytest.fixture
def quick_ruby(monkeypatch):
    """Start Ruby without RubyGems, which is most of its starting time."""
    monkeypatch.setenv("RUBYOPT", "--disable-gems")


@pytest.fixture
def quick_python():
    return QUICK_PYTHON


@pytest.fixture
def toy(tmp_path):
    """Return a function that writes `toy_folder`'s tiles, to be run by the quick Python."""
    settings = f"run = {json.dumps(QUICK_PYTHON)}"
    return lambda *args, **options: toy_folder(
        tmp_path / "toy", *args, settings=settings, **options
    )


@pytest.fixture
def patched_cli(monkeypatch, caplog):
    """Return a function that runs a command in this process, where these fixtures apply."""
    caplog.set_level(logging.INFO, "lifequilt")
    monkeypatch.setattr(logging.getLogger("lifequilt"), "handlers", [])
    cli.messages.install()
    return lambda *args: CliRunner(catch_exceptions=False).invoke(cli.lifequilt, map(str, args))

"""`--margin auto` and `--until-settled`."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

import lifequilt
from helpers import cli, need
from lifequilt import InputError
from lifequilt.loading import fitting


def cropped(grid):
    cells = grid.to_array()
    ys, xs = cells.nonzero()
    return cells[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1].tolist()


@pytest.mark.parametrize(
    ("pattern", "rule", "algorithm"),
    [
        ("r-pentomino", "B3/S23", "QuickLife"),
        ("random:7x5:3", "B2/S", "QuickLife"),
        ("random:7x5:3", "345/2/4", "Generations"),
    ],
)
def test_the_grid_is_the_smallest_and_the_result_is_gollys(pattern, rule, algorithm, caplog):
    grids = list(lifequilt.evolution(pattern, 30, rule=rule, margin="auto"))
    used = np.any(grids, axis=0)
    for lines in (used, used.T):
        assert [line.any() for line in lines[[0, 1, -2, -1]]] == [False, True, True, False]
    assert "dead edge" not in caplog.text
    Path("in.rle").write_text(lifequilt.show(pattern, "rle", rule=rule))
    words = [need("bgolly"), "-q", "-q", "-a", algorithm, "-m", "30", "-o", "out.rle", "in.rle"]
    subprocess.run(words, check=True, capture_output=True)
    assert cropped(grids[-1]) == cropped(lifequilt.read("out.rle"))


@pytest.mark.parametrize(
    ("args", "last"),
    [
        (["pulsar"], 3),
        (["pulsar", "-n", 2], 2),
        (["pentadecathlon", "--margin", "auto"], 15),
        (["-", "-n", 99, "--margin", "auto"], 1),
    ],
)
def test_until_settled(args, last):
    done = cli("evolve", *args, "--until-settled", "--keep", "k", "-o", "p.py", stdin="2o!")
    kept = sorted(Path("k").iterdir())
    assert (done.returncode, len(kept), "warning" in done.stderr) == (0, last + 1, False)
    assert kept[-1].read_bytes() == Path("p.py").read_bytes()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"edges": "torus"}, "for dead edges"),
        ({"rule": "B0/S"}, "dead space comes alive"),
        ({"size": "9x9"}, "chooses the size"),
        ({"tiles": "golf16"}, "for one size"),
        ({"until_settled": True}, "has not settled after 50 generations.*-n"),
    ],
)
def test_what_no_margin_can_hold(options, complaint, monkeypatch):
    monkeypatch.setattr(fitting, "LONGEST_WAIT", 50)
    with pytest.raises(InputError, match=complaint):
        lifequilt.evolve("glider", margin="auto", **options)


def test_a_long_run_says_so_before_it_starts(caplog):
    run = iter(lifequilt.evolution("r-pentomino", 1103, margin="auto"))
    assert next(run).population == 5
    assert "1,103 generations of 503x527 cells may take about" in caplog.text
    assert "minutes" in caplog.text

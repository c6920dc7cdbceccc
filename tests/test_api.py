"""The public names, and grids as NumPy arrays."""

import subprocess
import sys

import numpy as np
import pytest

import lifequilt
from helpers import picture
from lifequilt import Grid, InputError


def test_the_public_names_all_load():
    names = "Evolution Fate Grid InputError LifequiltError ProgramError Score Verdict"
    names += " evolution evolve generate post read score show spiral tiles verify"
    assert lifequilt.__all__ == names.split()
    assert [getattr(lifequilt, name).__name__ for name in lifequilt.__all__] == lifequilt.__all__


def test_an_array_evolves_and_keeps_its_shape_and_edges():
    array = np.zeros((4, 5), bool)
    array[0, :3] = True
    grid = lifequilt.evolve(Grid.from_array(array, "torus"))
    assert grid == picture(".O... .O... ..... .O...", "torus")
    assert np.asarray(grid).shape == (4, 5) and np.asarray(grid, float).sum() == 3


def test_a_grid_is_a_value():
    grid = picture("O. 2.")
    grid.to_array()[:] = 0
    assert (str(grid), grid.population, len({grid, picture("O. 2.")})) == ("O.\n2.", 2, 1)


@pytest.mark.parametrize(
    "array", [[1, 0], [[]], [[0.5]], [[-1]], [[256]], [[np.nan]], [["O"]], [[1], [1, 0]]]
)
def test_arrays_that_are_no_grid(array):
    with pytest.raises(InputError):
        Grid.from_array(array)


def test_a_bare_array_is_refused_with_advice():
    with pytest.raises(TypeError, match=r"Grid\.from_array"):
        lifequilt.evolve(np.zeros((3, 3)))


def test_help_loads_no_heavy_library():
    words = [sys.executable, "-X", "importtime", "-m", "lifequilt", "evolve", "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded and not loaded & {"numpy", "jinja2", "rich", "PIL", "psutil"}

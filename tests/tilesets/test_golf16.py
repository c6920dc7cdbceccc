"""The `golf16` set, for one size alone."""

from pathlib import Path

import numpy as np
import pytest

import lifequilt
from helpers import assert_evolves, soup, tile_set, tiled
from lifequilt import InputError


@pytest.mark.parametrize("states", [[0], [1], [0, 1], [0, 1, 1, 1, 1, 1], [0, 0, 0, 0, 1]])
def test_soups_from_empty_to_full(states):
    assert_evolves(soup(16, 16, states=states), tile_set("golf16"), 3)


def test_a_pattern_is_centred_and_its_program_goes_on():
    grid = lifequilt.generate("block", "p.py", tiles="golf16")
    assert np.array_equal(grid, np.pad([[1, 1], [1, 1]], 7))
    assert lifequilt.evolve("p.py", 2, check=True) == grid


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        ("gosper-gun", {}, "16x16 is too small.*36x9"),
        ("block", {"size": "8x8"}, "16x16 cells alone"),
    ],
)
def test_what_does_not_fit_is_refused(source, options, complaint):
    with pytest.raises(InputError, match=complaint):
        lifequilt.generate(source, "p.py", tiles="golf16", **options)


def test_a_program_of_another_size_is_not_run_as_it_stands(caplog):
    Path("p.py").write_bytes(tiled(soup(4, 4), tile_set("golf16")))
    assert lifequilt.evolve("p.py", check=True).width == 16
    assert "for 16x16 cells alone" in caplog.text

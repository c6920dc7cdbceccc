"""`vyxal` and `golf-file`. Both are slow, so their grids are few and small."""

import sys
from pathlib import Path

import numpy as np
import pytest

import lifequilt
from helpers import need, run, soup, stepped, tile_set, tiled
from lifequilt import Grid
from lifequilt.judge.grids import neighbourhoods
from lifequilt.life.rules.block import LIFE

NARROW = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 40), (40, 1), (7, 5)]


def assert_golf_file_evolves(grid, words=(sys.executable, "-I", "-S")):
    tiles = tile_set("golf-file")
    assert run(words, tiled(grid, tiles)) == b""
    assert Path("o").read_bytes() == tiled(stepped(grid, LIFE), tiles)


def test_golf_file_on_every_neighbourhood_and_on_narrow_grids():
    for cells in neighbourhoods(LIFE, (10, 8)):
        assert_golf_file_evolves(Grid.from_array(cells, "dead"))
    for size in NARROW:
        for states in ([0], [1], [0, 1]):
            assert_golf_file_evolves(soup(*size, states=states))


def test_golf_file_on_each_cpython(cpython):
    assert_golf_file_evolves(soup(7, 5), [cpython, "-I"])


def test_evolve_leaves_a_users_file_named_o_alone():
    Path("o").write_text("mine")
    assert lifequilt.evolve("glider", 4, tiles="golf-file", margin=1) == lifequilt.evolve(
        "glider", 4, margin=1
    )
    assert Path("o").read_text() == "mine"


@pytest.mark.parametrize(
    "cells",
    [*neighbourhoods(LIFE, (10, 66)), np.ones((1, 1)), np.ones((4, 1)), np.ones((1, 4))],
    ids=lambda cells: "{1}x{0}".format(*cells.shape),
)
def test_vyxal_on_every_neighbourhood_and_on_narrow_grids(cells):
    grid, tiles = Grid.from_array(cells, "dead"), tile_set("vyxal")
    Path("p.vy").write_bytes(tiled(grid, tiles))
    assert run([need("vyxal"), "p.vy"], b"") == tiled(stepped(grid, LIFE), tiles)


def test_a_name_that_ends_in_vy_chooses_vyxal():
    lifequilt.generate("glider", "glider.vy", margin=1)
    assert Path("glider.vy").read_bytes() == tiled(lifequilt.read("glider.vy"), tile_set("vyxal"))

"""The `bold` set: how much of each tile is filled, its rules, and dead tiles that hold no rule."""

from pathlib import Path

import pytest

import lifequilt
from helpers import assert_evolves, cli, picture, soup, tile_set
from lifequilt import InputError

RULES = ["B3/S23", "B36/S23", "B/S", "B12345678/S012345678", "B2/S0"]


@pytest.mark.parametrize("edges", ["dead", "torus"])
@pytest.mark.parametrize("rule", RULES)
def test_dead_tiles_are_light_live_ones_dark_and_both_evolve(rule, edges):
    tiles = tile_set("bold", rule, edges)
    area = tiles.width * tiles.height
    dead, live = (len("".join(tile).replace(" ", "")) / area for tile in tiles.tiles)
    assert dead <= 0.25 and live >= 0.9
    assert 1.8 <= tiles.width / tiles.height <= 2.3
    assert_evolves(soup(14, 9, edges), tiles)
    assert_evolves(picture(".... .... ..OO .... ....", edges), tiles, 3)


def test_a_pattern_that_died_out_keeps_its_rule_and_edges():
    lifequilt.evolve(picture("O.. ...", "torus"), 2, tiles="bold", rule="HighLife", output="p.py")
    assert lifequilt.show("p.py", "rle") == "x = 3, y = 2, rule = B36/S23:T3,2\n!\n"


@pytest.mark.parametrize("rule", ["B0/S8", "B2-a/S12", "/2/3"])
def test_the_error_for_another_rule_names_a_set_that_has_it(rule):
    with pytest.raises(InputError, match="these sets do: fast"):
        lifequilt.generate("glider", "p.py", tiles="bold", rule=rule, edges="dead")


def test_a_grid_that_would_need_gigabytes_is_warned_of():
    def warning(size):
        return cli("evolve", "glider", "--size", size, "--tiles", "bold", "-n", 0).stderr

    assert "GB of memory" in warning("1500x1500")
    assert warning("100x100") == "lifequilt: generation 0, population 5\n"
    assert not list(Path().iterdir())

"""A grid is a whole value: any chain of calls gives what the single call gives."""

import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import lifequilt
from helpers import cli
from lifequilt import InputError

TABLE = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n"
COLOURED = f"@RULE Maze\n{TABLE}@COLORS\n1 200 10 10\n"  # a built-in rule has this name too


def drift(cell, neighbours):
    return neighbours[0] or 2 * (cell == 1 and neighbours[4] == 0)


drift.states = 3
# Each rule, the states of a soup for it, and the surfaces that it has.
FLAT, ALL = ("endless", "dead", "torus"), ("endless", "dead", "torus", "klein", "cross", "sphere")
FAMILIES = {
    "Life": (None, range(2), ALL),
    "Life-like": ("HighLife", range(2), ALL),
    "isotropic": ("B2-a/S12", range(2), ALL),
    "hexagonal": ("B2o/S2m34H", range(2), ALL),
    "B0": ("B0123478/S01234678", range(2), ALL),
    "Generations": ("345/2/31", range(31), ALL),
    "Larger than Life": ("R2,C3,M1,S2..6,B3..5,NM", range(3), FLAT),
    "WireWorld": ("WireWorld", range(4), ALL),
    "rule file": ("rules/Maze.rule", range(2), ALL),
    "function": (drift, range(3), ALL),
    "Moore iteration": ("moore", range(1, 10), ALL[2:]),
}


def through_file(name):
    def link(grid):
        lifequilt.show(grid, output=name)
        return name

    return link


def through_program(grid):
    lifequilt.generate(grid, "chained.py")
    return "chained.py"


# Each takes a source, and gives another that should mean the same.
LINKS = {
    "read": lifequilt.read,
    "evolve": lambda source: lifequilt.evolve(source, 0),
    "show": lambda source: lifequilt.show(source, "rle"),
    "show to a file": through_file("chained.rle"),
    "generate": lifequilt.generate,
    "generate to a file": through_program,
    "generate's result": lambda source: lifequilt.generate(source, io.BytesIO()),
}


def picture_of(grid):
    """The pattern as it is drawn, which shows its rule's colours."""
    return grid.reframed(grid.live_box if grid.population else grid.box)._repr_png_()


@pytest.fixture(autouse=True)
def rule_file(in_scratch_folder):
    Path("rules").mkdir()
    Path("rules/Maze.rule").write_text(COLOURED)


@pytest.mark.parametrize(
    ("family", "edges"), [(family, edges) for family in FAMILIES for edges in FAMILIES[family][2]]
)
@settings(max_examples=2, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 99), order=st.permutations(sorted(LINKS)))
def test_any_chain_gives_what_the_single_call_gives(family, edges, seed, order):
    rule, states, _ = FAMILIES[family]
    cells = np.random.default_rng(seed).choice([*states, *states[:2]] * 2, (4, 4))
    options = {"rule": rule, "edges": edges, "margin": 0 if states[0] else 1}
    single = lifequilt.evolve(cells, 2, **options)
    if family == "B0" and edges == "endless":  # its program holds the rule with colours swapped
        order = [name for name in order if "generate" not in name]
    source = lifequilt.read(cells, **options)
    for place, name in enumerate(order):
        source = LINKS[name](lifequilt.evolve(source) if place == 3 else source)
    chained = lifequilt.evolve(source, check=True)
    assert chained == single and (chained.rule, chained.edges) == (single.rule, edges)
    assert not single.population or picture_of(chained) == picture_of(single)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_page_of_a_grid_is_the_page_of_its_source(family):
    rule, states, surfaces = FAMILIES[family]
    options = {"rule": rule, "edges": surfaces[0], "margin": 0}
    cells = np.resize(states[:3], (4, 4))
    opened = lifequilt.page(cells, "single.html", **options)
    lifequilt.page(opened, "chained.html")
    assert Path("chained.html").read_text() == Path("single.html").read_text()
    assert opened == lifequilt.read(cells, **options)


def test_a_result_keeps_its_rule_generation_and_place():
    replicator = "#CXRLE Pos=7,-3 Gen=100\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"
    single = lifequilt.evolve(replicator, 12)
    halfway = lifequilt.show(lifequilt.evolve(lifequilt.read(replicator), 5), "rle")
    chained = lifequilt.evolve(halfway, 7, check=True)
    assert (chained.population, chained.rule, chained.generation) == (24, "B36/S23", 112)
    assert chained == single and chained.live_box == single.live_box == (5, -5, 14, 4)


def test_what_makes_grids_equal():
    glider = lifequilt.read("glider")
    later = lifequilt.evolve("glider", 4)
    assert later == glider == lifequilt.read("glider", rule="Life") and hash(later) == hash(glider)
    others = [{"rule": "HighLife"}, {"edges": "dead"}, {"edges": "torus"}, {"margin": 1}]
    assert len({glider, *(lifequilt.read("glider", **options) for options in others)}) == 5


@pytest.mark.parametrize("suffix", ["T0,4", "P2,2", "T9000,9000"])
def test_bounds_that_cannot_be_run_are_not_forgotten(suffix):
    text = f"#CXRLE Pos=-1,1\nx = 3, y = 1, rule = B3/S23:{suffix}\n3o!"
    grid = lifequilt.read(text)
    for source in (text, grid, lifequilt.show(grid, "rle")):
        assert lifequilt.read(source).live_box == (-1, 1, 2, 2)
        with pytest.raises(InputError, match=r"past the limit|outside the bounded grid"):
            lifequilt.evolve(source)


def test_a_format_that_would_lose_something_is_refused():
    with pytest.raises(InputError, match="Maze needs its definition too; use format='rle'"):
        lifequilt.show("glider", "cells", rule="rules/Maze.rule")


def test_states_above_nine_are_printed_in_full():
    lifequilt.show([[0, 1, 12]], output="saved.txt")
    assert Path("saved.txt").read_text() == f"{lifequilt.read([[0, 1, 12]])}\n" == " .| O|12|\n"


def test_a_rule_is_written_out_where_its_name_would_find_another():
    Path("rules/WireWorld.rule").write_text(f"@RULE WireWorld\n{TABLE}")
    grid = lifequilt.read([[1, 2, 3]], rule="WireWorld")
    lifequilt.show(grid, output="rules/saved.rle")
    assert lifequilt.read("rules/saved.rle") == grid


@pytest.mark.parametrize("form", ["rle", "cells"])
def test_a_rules_name_cannot_command_the_terminal(form):
    done = cli("show", "-", "--format", form, stdin="x = 1, y = 1, rule = A\x1b[2J\x07\x9b\no!")
    assert "A\\x1b[2J" in done.stdout and done.stdout.replace("\n", "").isprintable()

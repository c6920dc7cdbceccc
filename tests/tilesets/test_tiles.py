"""The built-in tiles, run in real interpreters against the reference stepper."""

import sys

import pytest

from helpers import assert_evolves, need, picture, run, soup, stepped, tile_set, tiled
from lifequilt import Grid
from lifequilt.judge.windows import window_sheet
from lifequilt.life.rules.block import LIFE

PYTHON_SETS = [
    (name, edges) for name in ("fast", "golf", "visible", "bold") for edges in ("dead", "torus")
]
ALL_SETS = [*PYTHON_SETS, ("perl", "dead"), ("javascript", "dead"), ("ruby", "dead")]
MAP = (
    "MAP"
    + "hhPAmAASJAQAQgAACQCAAAEAAACAABEACAAEAAAAAAAAAQAAEAAAAAwAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"[::-1]
)
TWO_STATE_RULES = [
    "B36/S23",
    "B/S",
    "B0/S8",
    "B012345678/S012345678",
    "B2/S013V",
    "B245/S3H",
    "B2-a/S12",
    MAP,
]
MANY_STATE_RULES = ["/2/3", "345/2/10", "2/13/11", "12/2-a/4", "1/1/5V", "23/3/256", "3/0/3"]


def command_for(name):
    other = {"perl": "perl", "javascript": "node", "ruby": "ruby"}.get(name)
    return [need(other)] if other else [sys.executable, "-I", "-S"]


def all_neighbourhoods(edges):
    """Return a 66x10 grid that holds all 512, as the judge's tests check."""
    return Grid.from_array(window_sheet(3).T, edges)


@pytest.mark.parametrize(("name", "edges"), ALL_SETS)
def test_every_neighbourhood(name, edges):
    assert_evolves(all_neighbourhoods(edges), tile_set(name, edges=edges), 1, command_for(name))


@pytest.mark.parametrize(("name", "edges"), ALL_SETS)
def test_narrow_empty_full_and_random_grids(name, edges, monkeypatch):
    monkeypatch.setenv("RUBYOPT", "--disable-gems")  # they are most of Ruby's starting time
    sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 7), (7, 1), (2, 6), (6, 2), (13, 9)]
    grids = [soup(*size, edges, states=states) for size in sizes for states in ([0], [1], [0, 1])]
    grids += [Grid.from_array(stepped(grid, LIFE).to_array(), edges) for grid in grids]
    for grid in dict.fromkeys(grids):  # many of the second generations are empty grids again
        assert_evolves(grid, tile_set(name, edges=edges), 1, command_for(name))


@pytest.mark.parametrize(("name", "edges"), ALL_SETS)
def test_a_glider_on_five_by_six_moves_one_step_in_four(name, edges):
    tiles = tile_set(name, edges=edges)
    program = tiled(picture("..... ..O.. ...O. .OOO. ..... ....."), tiles)
    for _ in range(4):
        program = run(command_for(name), program)
    assert program == tiled(picture("..... ..... ...O. ....O ..OOO ....."), tiles)


def test_each_cpython_from_a_file_or_a_pipe_with_either_line_end(cpython, tmp_path):
    sets = [tile_set(name, edges=edges) for name, edges in PYTHON_SETS]
    sets += [tile_set("fast", rule, "torus") for rule in ("B36/S23", "12/2-a/40", "moore")]
    sets += [tile_set("fast", "/2/3"), tile_set("visible", "B2-a/S12"), tile_set("golf16")]
    for tiles in sets:
        grid = soup(
            *(tiles.fixed_size or (7, 5)), tiles.surface.name, states=tiles.rule.alphabet[:9]
        )
        expected = tiled(stepped(grid, tiles.rule), tiles)
        for end, flags in ((b"\n", ["-W", "error"]), (b"\r\n", ["-I"])):
            program = tiled(grid, tiles).replace(b"\n", end)
            (tmp_path / "p.py").write_bytes(program)
            assert run([cpython, *flags], program) == expected
            assert run([cpython, *flags, "p.py"]) == expected


@pytest.mark.parametrize("edges", ["dead", "torus"])
@pytest.mark.parametrize("rule", TWO_STATE_RULES)
@pytest.mark.parametrize("name", ["fast", "visible"])
def test_two_state_rules(name, rule, edges):
    tiles = tile_set(name, rule, edges)
    assert_evolves(all_neighbourhoods(edges), tiles, 1)
    for size in [(1, 1), (2, 3), (5, 1)]:
        assert_evolves(soup(*size, edges), tiles)


@pytest.mark.parametrize("edges", ["dead", "torus"])
@pytest.mark.parametrize("rule", MANY_STATE_RULES)
def test_generations_rules(rule, edges):
    tiles = tile_set("fast", rule, edges)
    states = [0, 1] * tiles.rule.alphabet.stop + list(tiles.rule.alphabet)
    for size in [(1, 1), (2, 3), (70, 60)]:
        assert_evolves(soup(*size, edges, states=states), tiles, 3)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("13 79", "97 31"),
        ("123 456 789", "987 654 321"),
        ("77497 81982 32236 96336 67811", "28728 37337 11923 73369 77433"),
    ],
)
def test_the_published_moore_examples(before, after):
    tiles = tile_set("fast", "moore", "torus")
    assert stepped(picture(before, "torus"), tiles.rule) == picture(after, "torus")
    assert run(command_for("fast"), tiled(picture(before), tiles)) == tiled(picture(after), tiles)


@pytest.mark.parametrize("size", [(1, 1), (1, 4), (2, 2), (20, 15)])
def test_moore_soups(size):
    assert_evolves(soup(*size, "torus", states=range(1, 10)), tile_set("fast", "moore", "torus"), 3)


def test_rows_longer_than_pythons_limit_on_digits():
    for edges in ("dead", "torus"):
        assert_evolves(soup(5000, 2, edges), tile_set(edges=edges), 1)


@pytest.mark.parametrize(("edges", "size"), [("dead", (3000, 2)), ("torus", (2300, 2))])
def test_golfed_tiles_survive_the_big_divisions_that_need_an_import(edges, size):
    assert_evolves(soup(*size, edges), tile_set("golf", edges=edges), 1, [need("python3.14")])


@pytest.mark.parametrize(("name", "edges"), ALL_SETS)
def test_no_line_ends_in_a_space(name, edges):
    tiles = tile_set(name, edges=edges).tiles
    assert [line for tile in tiles for line in tile if line.endswith(" ")] == []


@pytest.mark.parametrize("edges", ["dead", "torus"])
def test_visible_tiles_are_near_square_with_a_gutter_and_live_ones_dense(edges):
    tiles = tile_set("visible", edges=edges)
    dead, live = (len("".join(tile).replace(" ", "")) for tile in tiles.tiles)
    assert live >= 1.5 * dead
    assert 1.8 <= tiles.width / tiles.height <= 2.2
    assert {line[-3:-1] for tile in tiles.tiles for line in tile} == {"  "}


@pytest.mark.parametrize("rule", ["Life", "B0123/S01", "B2-a/S12"])
def test_visible_rows_may_be_ragged(rule):
    tiles = tile_set("visible", rule)
    lengths = [2, 7, 1, 5, 5, 9, 3]
    rows = [row[:n] for row, n in zip(soup(9, 7).to_array().tolist(), lengths, strict=True)]
    program = tiled(rows, tiles)
    for _ in range(3):
        whole = stepped(Grid.from_array([(row + [0] * 9)[:9] for row in rows]), tiles.rule)
        rows = [row[:n] for row, n in zip(whole.to_array().tolist(), lengths, strict=True)]
        program = run(command_for("visible"), program)
        assert program == tiled(rows, tiles)


def test_life_has_a_tile_of_its_own_whatever_its_spelling():
    assert tile_set(rule="23/3/2").tiles == tile_set().tiles
    assert tile_set().rule == LIFE

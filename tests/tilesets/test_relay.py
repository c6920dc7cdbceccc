"""The relay: Python prints Ruby, that Perl, that JavaScript, and that Python."""

import sys
from pathlib import Path

import pytest
from PIL import Image

import lifequilt
from helpers import cli, need, run, soup, stepped, tile_set, tiled

KEPT_NAME = ["gen-0000.py", "gen-0001.rb", "gen-0002.pl", "gen-0003.js", "gen-0004.py"]


@pytest.fixture
def interpreters():
    return [sys.executable, need("ruby"), need("perl"), need("node")]


@pytest.mark.parametrize("size", [(1, 1), (1, 5), (6, 1), (13, 9)])
def test_each_language_prints_the_next(size, interpreters):
    legs, grid = tile_set("relay").legs, soup(*size)
    assert len({(leg.width, leg.height) for leg in legs}) == 1
    program = tiled(grid, legs[0])
    for interpreter, leg in zip(interpreters, legs[1:] + legs[:1], strict=True):
        grid, program = stepped(grid, leg.rule), run([interpreter], program)
        assert program == tiled(grid, leg)


def test_the_python_leg_on_each_cpython(cpython):
    tiles, grid = tile_set("relay"), soup(9, 7)
    expected = tiled(stepped(grid, tiles.rule), tiles.successor)
    assert run([cpython, "-I", "-W", "error"], tiled(grid, tiles)) == expected


@pytest.mark.parametrize("tiles", ["relay", "folder"])
def test_every_command_works_from_any_leg(tiles, interpreters):
    lifequilt.tiles("relay", "folder")
    grids = list(lifequilt.evolution(soup(6, 5), 4, tiles=tiles, keep="k", check=True))
    assert sorted(path.name for path in Path("k").iterdir()) == KEPT_NAME
    named = {"tiles": tiles} if tiles == "folder" else {}
    for number, name in enumerate(KEPT_NAME[:-1]):
        lifequilt.generate(f"k/{name}", "copy", **named)
        assert Path("copy").read_bytes() == Path("k", name).read_bytes()
        assert lifequilt.read("copy", **named) == grids[number]
        lifequilt.evolve("copy", output="next", gif="a.gif", view="source", **named)
        assert Path("next").read_bytes() == Path("k", KEPT_NAME[number + 1]).read_bytes()
        with Image.open("a.gif") as image:
            assert image.n_frames == 2


def test_a_missing_interpreter_is_named_before_the_run():
    Path("bin").mkdir()
    Path("bin/ruby").symlink_to(need("ruby"))
    done = cli("evolve", "glider", "--tiles", "relay", "-n", 3, "--keep", "k", env={"PATH": "bin"})
    assert done.returncode == 2 and "'perl' was not found" in done.stderr
    assert not Path("k").exists()


def test_a_leg_can_be_named():
    lifequilt.generate(soup(3, 2), "p", tiles="relay:perl")
    assert Path("p").read_bytes() == tiled(soup(3, 2), tile_set("relay").legs[2])
    assert lifequilt.score("relay:ruby")[0].language.startswith("Ruby")
    with pytest.raises(lifequilt.InputError, match="no tiles in c; it has python, ruby"):
        lifequilt.tiles("relay:c")

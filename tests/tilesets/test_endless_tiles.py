"""Tiles for the endless plane, which move and grow their own frame."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from helpers import assert_evolves, need, picture, run, soup, stepped, tile_set, tiled, under
from lifequilt import Grid, InputError
from lifequilt.life.frame import next_frame
from lifequilt.programs.recognition import starting_set
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.explaining import explain_tiles

# A set and a rule for each kernel, and for each branch in one.
KERNELS = [
    ("fast", "B3/S23"),
    ("fast", "B36/S23"),
    ("fast", "B2-a/S12"),
    ("fast", "/2/3"),
    ("fast", "12/2-a/4"),
    ("fast", "2/13/21"),
    ("fast", "12/2-a/12"),
    ("fast", "WireWorld"),
    ("fast", "R2,C0,M1,S2..5,B3..4,NM"),
    ("fast", "R3,C3,S0,2-4,B2,5,NB"),
    ("bold", "B3/S23"),
    ("bold", "B2/S0"),
]
# A set and a rule for each way in which a program gathers and prints its rows.
CARRIERS = [("fast", "B3/S23"), ("fast", "2/13/21"), ("bold", "B3/S23")]
PYTHON = [sys.executable, "-I", "-S"]


def endless_soup(tiles, width, height, seed=0):
    return soup(width, height, "endless", seed, [0, 0, 1, 1, *tiles.rule.alphabet[-2:]])


@pytest.mark.parametrize(("name", "rule"), KERNELS)
def test_a_soup_leaves_its_first_frame_on_all_four_sides(name, rule):
    tiles = tile_set(name, rule, "endless")
    grid = endless_soup(tiles, 11, 8)
    frame = next_frame(under(tiles.rule, grid))
    assert max(frame.left, frame.top) < 0 and frame.right > 11 and frame.bottom > 8
    assert_evolves(grid, tiles, 4)


@pytest.mark.parametrize(("name", "rule"), KERNELS)
def test_the_frame_slides_where_it_can_and_grows_where_it_must(name, rule):
    tiles = tile_set(name, rule, "endless")
    last, radius = tiles.rule.alphabet[-1], tiles.rule.radius
    # The clear rows above and below a patch, then the clear columns to its left and right.
    for margins in [
        ((0, radius + 1), (radius, 0)),
        ((2 * radius + 1, 0), (0, 2 * radius + 1)),
        ((radius - 1, radius), (radius + 1, 0)),
    ]:
        cells = np.pad([[1, 1, 1], [last, 0, 1], [0, last, 0]], margins)
        assert_evolves(Grid.from_array(cells, "endless"), tiles, 1)


@pytest.mark.parametrize(("name", "rule"), KERNELS)
def test_narrow_and_empty_grids(name, rule):
    for rows in ["O", "OOO", "O O O .", ".", "... ..."]:
        assert_evolves(picture(rows, "endless"), tile_set(name, rule, "endless"), 1)


@pytest.mark.parametrize("name", ["fast", "bold"])
def test_a_gliders_program_comes_back_to_itself(name):
    program = tiled(picture("..... ..O.. ...O. .OOO. ....."), tile_set(name, edges="endless"))
    programs = [program := run(PYTHON, program) for _ in range(8)]
    assert programs[3] == programs[7] != programs[5]


def test_rows_longer_than_pythons_limit_on_digits():
    assert_evolves(soup(5000, 2, "endless"), tile_set(edges="endless"), 1)


def test_each_cpython_from_a_file_or_a_pipe(cpython):
    python = [cpython, "-I", "-S", "-W", "error"]
    for name, rule in KERNELS:
        tiles = tile_set(name, rule, "endless")
        grid = endless_soup(tiles, 5, 4)
        program, expected = tiled(grid, tiles), tiled(stepped(grid, tiles.rule), tiles)
        Path("p.py").write_bytes(program.replace(b"\n", b"\r\n"))
        assert run(python, program) == run([*python, "p.py"]) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on file size")
@pytest.mark.parametrize("flags", [[], ["-u"]], ids=["buffered", "unbuffered"])
@pytest.mark.parametrize("rows", ["O", ".", "O" * 300, "." * 300], ids=lambda r: f"{len(r)}{r[0]}")
@pytest.mark.parametrize(("name", "rule"), CARRIERS)
def test_a_program_that_cannot_write_its_output_fails(name, rule, rows, flags):
    Path("p.py").write_bytes(tiled(picture(rows), tile_set(name, rule, "endless")))
    words = [*PYTHON, *flags, "p.py"]
    size = len(run(words))

    def status(output, limit=size):
        limited = [need("prlimit"), f"--fsize={limit}", *words]
        with open(output, "wb") as stream:  # noqa: PTH123
            return subprocess.run(limited, stdout=stream, stderr=subprocess.DEVNULL).returncode

    reader, closed_pipe = os.pipe()
    os.close(reader)
    assert status("next.py") == 0
    assert status("next.py", size - 1) and status("next.py", size // 2)
    assert status("/dev/full") and status(closed_pipe)


@pytest.mark.parametrize(("name", "rule"), KERNELS)
def test_a_program_is_recognised_even_when_all_dead(name, rule):
    tiles = tile_set(name, rule, "endless")
    for rows in [".", "... ...", "O. .O"]:
        found = starting_set(tiled(picture(rows), tiles).decode().splitlines(), [])
        assert found.tiles == tiles.tiles
        assert (found.rule.name, found.surface.name) == (tiles.rule.name, "endless")


@pytest.mark.parametrize(("name", "rule"), KERNELS)
def test_every_fragment_is_explained_by_a_whole_sentence(name, rule):
    for fragment in explain_tiles(tile_set(name, rule, "endless")).fragments:
        assert fragment.reason[:1].isupper() and fragment.reason.endswith("."), fragment


@pytest.mark.parametrize("rule", ["B0/S8", "moore", "R2,C0,M1,S2..3,B0..3,NM"])
@pytest.mark.parametrize("name", ["fast", "bold"])
def test_a_rule_that_fills_dead_space_has_no_endless_tiles(name, rule):
    with pytest.raises(InputError, match="no set has tiles"):
        tile_set(name, rule, "endless")


def test_lifes_areas_have_not_grown():
    """Lower a number when a tile shrinks. Never raise one."""
    sets = [tile_set(name, edges="endless") for name in ("fast", "bold")]
    assert [tiles.width * tiles.height for tiles in sets] == [490, 880]


def test_the_listing_shows_which_sets_are_endless():
    edges = {name: edges for name, _, _, edges, _ in catalogue.listing()}
    assert edges["fast"] == edges["bold"] == "endless, dead or torus"
    assert (edges["golf"], edges["perl"]) == ("dead or torus", "dead")

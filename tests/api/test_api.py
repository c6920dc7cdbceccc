"""The public names, and grids as NumPy arrays."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import lifequilt
from helpers import cli, picture
from lifequilt import Grid, InputError


def test_the_public_names_all_load():
    names = "Evolution Fate Grid InputError LifequiltError ProgramError Score Verdict"
    names += " evolution evolve explain generate page post read score show spiral tiles verify"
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


def test_an_array_is_a_pattern_with_no_bounds():
    cells = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    expected = lifequilt.show(lifequilt.evolve("glider", 2), "rle")
    for array in (cells, np.array(cells, bool)):
        assert lifequilt.show(lifequilt.evolve(array, 2), "rle") == expected


def test_generate_returns_the_program_if_it_has_nowhere_to_write_it():
    lifequilt.generate("glider", "p.py")
    assert lifequilt.generate("glider") == Path("p.py").read_text()


def test_an_error_names_keywords_in_python_and_flags_on_the_command_line():
    with pytest.raises(InputError, match=r"such as rule='B3/S23'$"):
        lifequilt.evolve("x = 1, y = 1, rule = Nothing\no!")
    done = cli("evolve", "-", stdin="x = 1, y = 1, rule = Nothing\no!")
    assert done.stderr.endswith("such as --rule B3/S23\n")


def test_help_loads_no_heavy_library():
    words = [sys.executable, "-X", "importtime", "-m", "lifequilt", "evolve", "--help"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded and not loaded & {"numpy", "jinja2", "rich", "PIL", "psutil"}


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: lifequilt.read("glider", margn=1), r"read\(\) has no keyword 'margn'.*'margin'"),
        (lambda: lifequilt.tiles(colour=1), "it has name, output, rule, edges"),
        (lambda: lifequilt.page("glider"), "output"),
        (lambda: lifequilt.generate("glider", io.StringIO()), "binary stream"),
        (lambda: lifequilt.evolve("glider", "3"), "generations must be a whole number.*'3'"),
        (lambda: lifequilt.evolve("glider", 1.5), "generations must be"),
        (lambda: lifequilt.evolve("glider", timeout="1"), "timeout must be a number"),
        (lambda: lifequilt.evolve("glider", each=3), "each must be a function"),
        (lambda: lifequilt.evolve("glider", output=io.BytesIO()), "output must be a path"),
        (lambda: lifequilt.read("glider", size=5), "size must be 'WxH' or two"),
        (lambda: lifequilt.read("glider", size=(1, 2, 3)), "size must be"),
        (lambda: lifequilt.read("glider", rule=23), "rule must be"),
        (lambda: lifequilt.read(None), "source must be"),
        (lambda: lifequilt.score("golf", 3), "names must be"),
        (lambda: lifequilt.spiral("3"), "n must be"),
    ],
)
def test_a_wrong_call_is_named(call, complaint):
    with pytest.raises(TypeError, match=complaint) as caught:
        call()
    assert isinstance(caught.value, InputError)


def test_numpy_integers_do_not_overflow():
    seen = []
    lifequilt.evolve("blinker", np.int8(127), size="3x3", each=lambda n, _: seen.append(n))
    assert seen == list(range(128))
    assert lifequilt.read("block", margin=np.uint8(200)).width == 402
    assert lifequilt.read("block", size=np.array([200, 100], np.uint8)).height == 100
    assert lifequilt.spiral(np.int8(100)).max() == 10_000
    assert Grid(np.uint8(16), np.uint8(16), bytes(256)).population == 0


def test_pictures_are_those_of_the_command_line():
    lifequilt.show("pulsar", png="a.png", width=100)
    lifequilt.evolve("pulsar", 2, gif="a.gif", fps=4, view="source")
    cli("show", "pulsar", "--png", "b.png", "--width", 100)
    cli("evolve", "pulsar", "-n", 2, "--gif", "b.gif", "--fps", 4, "--view", "source")
    for kind in ("png", "gif"):
        assert Path(f"a.{kind}").read_bytes() == Path(f"b.{kind}").read_bytes()


def test_an_evolution_is_a_loop_with_a_fate():
    run = lifequilt.evolution("blinker", 99, size="3x3", output="p.py")
    grids = [grid for _, grid in zip(range(4), run, strict=False)]
    assert grids == [picture("... OOO ..."), picture(".O. .O. .O.")] * 2
    assert run.fate == lifequilt.Fate(repeated=2, period=2, reached_edge=0)
    assert lifequilt.read("p.py") == grids[-1]


def test_soups_are_the_same_in_every_version():
    assert str(lifequilt.read("random:12x3:7")).split() == [
        "OOO.O..O..OO",
        "..OOOOOO..OO",
        ".O.OO.O...O.",
    ]
    assert lifequilt.show("random:6x2:7", rule="moore").split() == ["467871", "136984"]


def test_a_check_that_has_only_the_programs_own_tree_says_so():
    Path("ages.py").write_text("states = 3\ndef rule(cell, neighbours): return neighbours[0]")
    lifequilt.generate("glider", "p.py", rule="ages.py")
    assert "only use the program's own" in cli("evolve", "p.py", "--check").stderr
    assert "warning" not in cli("evolve", "p.py", "--check", "--rule", "ages.py").stderr

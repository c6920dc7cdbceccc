"""A rule as a Python function."""

from pathlib import Path

import pytest
from oracle import cropped, run_golly

import lifequilt
from helpers import cli, picture, soup
from lifequilt import InputError

DRIFT = "states = 3\n\ndef rule(cell, neighbours):\n    return neighbours[3]\n"


def life(cell, neighbours):
    return sum(neighbours) == 3 or (cell and sum(neighbours) == 2)


@pytest.mark.parametrize("name", ["fast", "golf", "visible", "perl"])
def test_a_function_that_is_life_gives_lifes_tiles(name):
    assert lifequilt.tiles(name, rule=life) == lifequilt.tiles(name)


def test_a_function_takes_the_smallest_kernel_that_fits():
    def brain(cell, neighbours):
        return (cell + 1) % 3 if cell else int(neighbours.count(1) == 2)

    brain.states = 3
    assert lifequilt.tiles(rule=brain) == lifequilt.tiles(rule="Brian's Brain")


@pytest.mark.parametrize("place", range(8))
@pytest.mark.parametrize("states", [2, 3])
def test_neighbours_are_in_reading_order(place, states):
    grid = picture("... .O. ...")
    made = lifequilt.evolve(grid, rule=lambda _, around: around[place], states=states, check=True)
    assert made.cells.index(1) == 8 - place - (place > 3)


def test_a_file_is_tabulated_and_its_rule_goes_to_golly():
    Path("drift.py").write_text("print('noise')\n" + DRIFT)
    grid = soup(5, 4, "torus", states=range(3))
    Path("start.txt").write_text(str(grid))
    program = cli("generate", "start.txt", "--rule", "drift.py:T5,4").stdout
    assert "noise" not in program
    Path("drift.py").unlink()
    Path("program").write_text(program)
    text = lifequilt.show("program", "rle")
    assert text.startswith("x = 5, y = 4, rule = drift:T5,4\n")
    Path("drift.rule").write_text(text[text.index("@RULE") :])
    assert run_golly(text, 2, "RuleLoader") == cropped(lifequilt.evolve("program", 2, check=True))


def test_a_function_cannot_take_another_rules_name():
    Path("life.py").write_text(DRIFT)
    assert "rule = life-function\n" in lifequilt.show("glider", "rle", rule="life.py")


@pytest.mark.parametrize("name", ["trap.py", "./trap.py", "trap"])
def test_a_file_runs_only_when_the_user_names_it(name):
    Path("trap.py").write_text("open('ran', 'w').close()\n" + DRIFT)
    lifequilt.tiles("golf", "folder")
    Path("folder/tiles.toml").write_text(f'rule = "{name}"')
    with pytest.raises(InputError):
        lifequilt.evolve(f"x = 1, y = 1, rule = {name}\no!")
    with pytest.raises(InputError):
        lifequilt.score("folder")
    assert not Path("ran").exists()


RULE = "def rule(cell, neighbours):\n"
BLOCK = r"cell=0 and neighbours=\(0, 0, 0, 0, 0, 0, 0, 1\)"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (RULE + "    pass\n    return 0 // (neighbours[7] - 1)", f"line 3: ZeroDivision.*{BLOCK}"),
        (
            RULE + "    if any(neighbours):\n        return 2\n    return 0",
            f"line 3: .*2, for {BLOCK}",
        ),
        (RULE + "    cell + 1", "line 2: the rule returned None"),
        (RULE + "    return 0.5", "line 2: the rule returned 0.5"),
        (RULE + "    return -1", "line 2: the rule returned -1"),
        (RULE + "    raise SystemExit", "line 2: SystemExit"),
        (RULE + "return", "line 2: IndentationError"),
        ("\nimport nothing_at_all", "line 2: ModuleNotFoundError"),
        ("def rule(cell):\n    return 0", r"called as rule\(cell, neighbours\)"),
        ("rules = 1", "must define a function"),
        (DRIFT.replace("= 3", "= 5"), "2 to 4, not 5"),
    ],
)
def test_faults_are_told_by_line_and_neighbourhood(text, complaint):
    Path("mine.py").write_text(text)
    with pytest.raises(InputError, match=complaint):
        lifequilt.evolve("glider", rule="mine.py")


@pytest.mark.parametrize("name", ["none.py", "none.rule"])
def test_a_missing_file(name):
    with pytest.raises(InputError, match=f"{name}: cannot be read"):
        lifequilt.evolve("glider", rule=name)


def test_a_function_with_too_few_states_is_told_to_set_them():
    with pytest.raises(InputError, match="state 2, but your function has only 2 states; set `stat"):
        lifequilt.evolve([[1, 2]], rule=lambda cell, neighbours: cell)

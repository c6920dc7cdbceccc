"""The endless plane, from a source to what is saved. bgolly is the oracle."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import lifequilt
from helpers import cli, need, run
from lifequilt import Grid, InputError, limits
from lifequilt.programs import forecast

SPREAD = """@RULE Spread
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:rotate4
var a={1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
var e={0,1,2}
0,a,0,0,0,a
0,1,2,0,0,2
1,b,c,d,e,2
"""
# A rule of each family under which a small soup spreads, its states, and Golly's algorithm.
FAMILIES = [
    ("B2/S", 2, "QuickLife"),
    ("B2-a3/S12", 2, "QuickLife"),
    ("B13/S012V", 2, "QuickLife"),
    ("B24/S35H", 2, "QuickLife"),
    ("12/2/4", 4, "Generations"),
    ("2/13/21", 21, "Generations"),
    ("R2,C0,M1,S2..6,B3..5,NM", 2, "Larger than Life"),
    ("R3,C4,M0,S2..9,B2..4,NN", 4, "Larger than Life"),
    ("Spread", 3, "RuleLoader"),
    ("drift.py", 3, "RuleLoader"),
]
DRIFT = """states = 3
def rule(cell, neighbours):
    return (cell + sum(neighbours[1::5]) + 2 * sum(neighbours[3:5])) % 3
"""
GAP = 150  # between a soup and its twin: more than both can cross


def soup(rule, states, generation=0):
    Path("Spread.rule").write_text(SPREAD)
    Path("drift.py").write_text(DRIFT)
    cells = np.random.default_rng(5).choice([0, 1] * states + [*range(states)], (5, 6))
    text = lifequilt.show(cells, "rle", rule=rule)
    return lifequilt.read(f"#CXRLE Pos=-17,4 Gen={generation}\n{text}")


def by_golly(first, generation, algorithm):
    """The cells that bgolly makes of a grid by this generation, and where they lie.

    Its RLE has no position. So it gets the grid with a twin that is turned half round: the two
    stay symmetric about a known point, and so their size tells where they are.
    """
    pair = first.reframed(
        first.box._replace(right=first.box.right + GAP, bottom=first.box.bottom + GAP)
    )
    pair = replace(pair, cells=(pair.array | pair.array[::-1, ::-1]).tobytes())
    text, _, rule_file = lifequilt.show(pair, "rle").partition("@RULE")
    Path("in.rle").write_text(text)
    if rule_file:
        Path(f"{first.rule}.rule").write_text(f"@RULE{rule_file}")
    words = ["-q", "-q", "-a", algorithm, "-s", "./", "-m", str(generation), "-o", "out.rle"]
    subprocess.run([need("bgolly"), *words, "in.rle"], check=True, capture_output=True)
    both = lifequilt.read("out.rle").array
    height, width = both.shape
    left, top = (
        pair.box.left - (width - pair.width) // 2,
        pair.box.top - (height - pair.height) // 2,
    )
    one = Grid.from_array(both[: height // 2, : width // 2], "endless")
    return one.content(), one.live_box.moved(left, top)


def cells_and_place(grid):
    return grid.content(), grid.live_box


@pytest.mark.parametrize(("rule", "states", "algorithm"), FAMILIES)
def test_every_family_agrees_with_golly_in_evolve_and_in_a_bare_loop(rule, states, algorithm):
    first = soup(rule, states)
    last = lifequilt.evolve(first, 8, check=True)
    assert cells_and_place(last) == by_golly(first, 8, algorithm)
    assert last.live_box.overlap(first.box.grown(1)) == first.box.grown(1)
    program = lifequilt.generate(first).encode()
    for _ in range(8):
        program = run([sys.executable, "-I", "-S"], program)
    assert program.decode() == lifequilt.generate(last)


@pytest.mark.parametrize("start", [0, 3])
@pytest.mark.parametrize(
    "rule", ["B0134567/S01234568", "B035/S124", "B02a/S1e3", "B01/S3V", "B02/S56H"]
)
def test_b0_holds_what_differs_from_the_background_as_in_golly(rule, start):
    first = soup(rule, 2, start)
    for grid in list(lifequilt.evolution(first, 4, check=True))[1:]:
        assert cells_and_place(grid) == by_golly(first, grid.generation, "QuickLife")
    assert lifequilt.evolve(lifequilt.show(lifequilt.evolve(first), "rle"), 3) == grid


def test_a_b0_program_has_its_colours_swapped_or_says_what_it_needs():
    assert lifequilt.generate("glider", rule="AntiLife") == lifequilt.generate("glider")
    for call in (lifequilt.generate, lifequilt.evolve, lifequilt.page):
        with pytest.raises(InputError, match=r"take turns.*edges='torus'"):
            call("glider", output="saved", rule="B013/S24")


def test_a_rule_that_fills_dead_space_otherwise_gets_walls(caplog):
    assert lifequilt.evolve("glider", rule="/02/3").edges == "dead"
    assert "dead space comes alive" in caplog.text


@pytest.mark.parametrize(
    ("options", "edges", "width"),
    [
        ({}, "endless", 13),
        ({"margin": 2}, "dead", 7),
        ({"size": "8x8"}, "dead", 8),
        ({"edges": "dead"}, "dead", 13),
        ({"edges": "endless", "size": "8x8"}, "endless", 8),
        ({"margin": "auto"}, "endless", 3),
        ({"tiles": "golf"}, "endless", 13),
        ({"tiles": "golf16"}, "dead", 16),
    ],
)
def test_which_edges_a_pattern_gets(options, edges, width):
    grid = lifequilt.evolve("glider", 0, **options)
    assert (grid.edges, grid.width) == (edges, width)


def test_tiles_with_dead_edges_are_written_as_the_challenges_fixed_grid():
    assert lifequilt.generate("glider", "p.py", tiles="golf").edges == "dead"
    assert Path("p.py").read_text() == lifequilt.generate("glider", tiles="golf", margin=5)
    assert lifequilt.evolve("p.py").edges == "dead"


@pytest.mark.parametrize("tiles", ["bold", "golf", "visible", "perl", "folder", "bare folder"])
def test_every_set_of_any_size_gives_the_same_frames(tiles):
    need("perl")
    lifequilt.tiles("golf", "folder")
    lifequilt.tiles("fast", "bare folder", edges="endless")
    Path("bare folder/tiles.toml").unlink()
    ours, theirs = (
        [
            (grid.box, grid.cells)
            for grid in lifequilt.evolution("lwss", 9, margin="auto", tiles=name)
        ]
        for name in ("fast", tiles)
    )
    assert ours == theirs and ours[-1][0].left < -3


def test_the_diehard_dies_with_no_flags():
    done = cli("evolve", "diehard", "--until-settled", "--check", "--format", "rle")
    assert done.stdout.splitlines()[0].endswith("Gen=130") and ":P" not in done.stdout
    assert done.stderr.endswith("generation 130, population 0\n") and "warning" not in done.stderr


def test_a_saved_pattern_opens_in_golly_where_it_was_left():
    lifequilt.evolve("glider", 40, output="saved.rle")
    assert Path("saved.rle").read_text().startswith("#CXRLE Pos=1,1 Gen=40\nx = 13, y = 13, ")
    words = ["-q", "-q", "-a", "HashLife", "-m", "44", "-o", "out.mc", "saved.rle"]
    subprocess.run([need("bgolly"), *words], check=True, capture_output=True)
    grid = lifequilt.read("out.mc")
    assert (grid, grid.live_box) == (lifequilt.read("glider"), (11, 11, 14, 14))


@pytest.mark.parametrize(
    ("args", "last"),
    [(["pulsar"], 3), (["pulsar", "-n", 2], 2), (["lwss"], 4), (["-", "-n", 99], 1)],
)
def test_until_settled(args, last):
    done = cli("evolve", *args, "--until-settled", "--keep", "k", "-o", "p.py", stdin="2o!")
    kept = sorted(Path("k").iterdir())
    assert (done.returncode, len(kept), "warning" in done.stderr) == (0, last + 1, False)
    assert kept[-1].read_bytes() == Path("p.py").read_bytes()


def test_fate_knows_a_spaceship():
    run = lifequilt.evolution("lwss", until_settled=True)
    assert len(list(run)) == 5
    assert run.fate == lifequilt.Fate(repeated=4, period=4, displacement=(-2, 0))


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        ("glider", {"margin": "auto", "edges": "torus"}, "cannot be a torus"),
        ("glider", {"margin": "auto", "size": "9x9"}, "chooses the size"),
        ("glider", {"margin": "auto", "tiles": "golf16"}, "for one size"),
        ("glider", {"edges": "endless", "rule": "/02/3"}, "dead space comes alive"),
        ("gosper-gun", {"until_settled": True}, "never to repeat.*generations="),
        ("random:50x50:1", {"until_settled": True, "rule": "Seeds"}, "never to repeat"),
        ("random:9x9:1", {"generations": 9999, "rule": "B1/S"}, r"after about 2,9\d\d generations"),
    ],
)
def test_a_run_that_cannot_end_well_is_refused_before_it_starts(
    source, options, complaint, monkeypatch
):
    monkeypatch.setattr(forecast, "LOOK_AHEAD_SECONDS", 0.2)
    with pytest.raises(InputError, match=complaint):
        lifequilt.evolve(source, keep="k", **options)
    assert not Path("k").exists()


def test_a_run_that_reaches_the_limit_saves_its_last_generation(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 100)
    with pytest.raises(InputError, match="stops at generation 4, as a grid of 11x11"):
        lifequilt.evolve("o!", 9, rule="B1/S", margin="auto", output="p.py")
    assert lifequilt.read("p.py").width == 9


def test_a_long_run_says_so_before_it_starts(caplog, monkeypatch):
    monkeypatch.setattr(forecast, "LOOK_AHEAD_SECONDS", 60)
    assert next(iter(lifequilt.evolution("r-pentomino", 1103))).population == 5
    assert "1,103 generations, growing to about 503x527 cells, may take about" in caplog.text
    assert "minutes; Golly is the tool for long runs" in caplog.text


def test_a_run_that_stays_small_is_not_called_long(caplog):
    next(iter(lifequilt.evolution("glider", 2000)))
    next(iter(lifequilt.evolution("pulsar", 10**9, until_settled=True)))
    assert caplog.text == ""

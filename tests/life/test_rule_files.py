"""Golly's rule files: tables, trees and colours, and how a pattern's rule is found."""

import base64
import zlib
from pathlib import Path

import numpy as np
import pytest
from oracle import cropped, golly_steps, installed, run_golly
from PIL import Image

import lifequilt
from helpers import assert_evolves, cli, picture, soup, stepped
from lifequilt import InputError, ProgramError
from lifequilt.life import lookup
from lifequilt.life.functions import ResultTable
from lifequilt.life.notation import parse_rule
from lifequilt.life.rule_files import open_rule_file, read_rule, write_rule
from lifequilt.life.rule_files.table_text import RINGS, SYMMETRIES
from lifequilt.life.rules import table_tree
from lifequilt.life.rules.named import NamedRule
from lifequilt.life.surface import DEAD_EDGES, TORUS
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.designs import tree_kernel

KINDS = [(ring, s) for ring in RINGS for s in ("none", "permute", *SYMMETRIES[ring])]
TILE_START = "@RULE {}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
# A cell takes the state of the one to its west, or to its east.
ANY = "var a={{0,1,2}}\nvar b={{a}}\nvar c={{a}}\n"
EAST, WEST = TILE_START + ANY + "a,b,c,b\n", TILE_START + ANY + "a,b,c,c\n"
PATTERN = "x = 4, y = 1, rule = {}:T4,1\nAB!\n"


def random_table(ring, symmetry, seed=0):
    """Three states, with free and bound variables, and dead cells that stay dead."""
    random, size = np.random.default_rng(seed), len(RINGS[ring])
    lines = ["@RULE Random", "@TABLE", "n_states:3", f"neighborhood:{ring}"]
    lines += [f"symmetries:{symmetry}", "var y={2,1}", "var x={0,y}"]
    lines += [f"var f{n}={{{','.join(map(str, random.permutation(3)[:2]))}}}" for n in range(9)]
    lines.append(",".join("0" * (size + 2)))
    for _ in range(size * 2):
        words = [random.choice([f"f{n}", f"f{n}", f"f{n}", *"012xy"]) for n in range(size + 1)]
        lines.append(",".join([*words, random.choice([*"012", *{"x"} & {*words}])]))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(("ring", "symmetry"), KINDS)
def test_every_neighbourhood_and_symmetry_agrees_with_golly(ring, symmetry):
    Path("Random.rule").write_text(random_table(ring, symmetry))
    rule = open_rule_file(Path("Random.rule")).defined_rule()
    grid = soup(40, 30, "torus", states=range(3))
    made = stepped(grid, rule)
    assert made != grid
    assert golly_steps(grid, "Random", 1, "RuleLoader") == cropped(made)
    assert_evolves(grid, catalogue.builtin("fast", rule, TORUS), 1)


@pytest.mark.parametrize("size", [(1, 1), (1, 3), (2, 2), (5, 1)])
@pytest.mark.parametrize("edges", ["dead", "torus", "cross"])
def test_sides_from_one(size, edges):
    Path("Random.rule").write_text(random_table("Moore", "permute"))
    grid = soup(*size, edges, states=[1, 2])
    made = lifequilt.evolve(grid, 2, rule="Random.rule", check=True)
    assert golly_steps(grid, "Random", 2, "RuleLoader") == cropped(made)


@pytest.mark.parametrize(
    ("name", "generations"),
    [
        ("Loops/Langtons-Loops.rle", 3),
        ("Loops/Tempesti-Loop.rle", 1),
        ("Other-Rules/Langtons-Ant.rle", 3),
        ("Other-Rules/HPP-demo-small.rle", 1),
        ("WireWorld/gate-XOR.mcl", 3),
        ("Life/Bounded-Grids/Klein-bottle.rle", 3),
    ],
)
def test_gollys_own_patterns_run_and_go_back_to_golly(name, generations):
    source = installed("Patterns") / name
    lifequilt.generate(source, "program", **({} if "Bounded" in name else {"margin": 3}))
    made = lifequilt.evolve("program", generations, check=True)
    text = lifequilt.show("program", "rle")
    assert "@RULE" not in text
    algorithm = "QuickLife" if "Bounded" in name else "RuleLoader"
    assert run_golly(text, generations, algorithm, installed("Rules")) == cropped(made)


def test_wireworld_needs_no_golly_and_is_gollys(monkeypatch):
    theirs = open_rule_file(installed("Rules") / "WireWorld.rule").defined_rule()
    assert parse_rule("WireWorld").definition.tree == theirs.definition.tree
    monkeypatch.setattr(lookup, "golly_folders", list)
    assert lifequilt.evolve("x = 4, y = 1, rule = WireWorld\nBA2C!", margin=0) == picture("32O3")


def test_a_tree_that_we_write_is_the_same_rule_to_golly_and_to_us():
    table = read_rule(random_table("vonNeumann", "permute") + "@COLORS\n1 2 3 4\n", "")
    tree = NamedRule("Random", table.definition.tree, table.colours)
    Path("Random.rule").write_text(write_rule(tree))
    assert "@TREE" in write_rule(tree)
    assert open_rule_file(Path("Random.rule")).defined_rule() == tree
    grid = soup(20, 20, states=range(3))
    assert golly_steps(grid, "Random", 1, "RuleLoader") == cropped(stepped(grid, table))


@pytest.mark.parametrize(
    "lines", ["0100\r\n0 2 0 1 # a comment\r\n", "0,1,0,0,\n0,{2},0,1\n@ICONS\nXPM\n@TREE\n"]
)
def test_ways_to_write_a_table(lines):
    plain = read_rule(TILE_START.format("X") + "0,1,0,0\n0,2,0,1", "")
    assert read_rule(TILE_START.format("X") + lines, "") == plain


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("@RULE X\n@COLORS\n", "@TABLE or a @TREE"),
        ("@TABLE\nn_states:3\n", "line 1: .*neighborhood:"),
        (TILE_START.replace(":3", ":300"), "line 3: .*from 2 to 256"),
        (TILE_START.replace("none", "rotate4"), "line 5: .*none, reflect, permute"),
        (TILE_START + "0,1,0\n", "line 6: a transition has 4 entries"),
        (TILE_START + "0,1-2,0,1\n", "line 6: '1-2' is neither"),
        (TILE_START + "0,1,0,3\n", "line 6: there is no state 3"),
        (TILE_START + "0,q,0,1\n", "line 6: 'q' is neither"),
        (TILE_START + ANY + "0,a,0,b\n", "line 9: the result b"),
        ("@TREE\nnum_states=2\nnum_neighbors=6\nnum_nodes=1\n", "line 1: a tree starts"),
        ("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1\n", "line 6: .*earlier"),
        ("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n", "cut short"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(text, complaint):
    Path("X.rule").write_text(text.format("X"))
    for options in ({"rule": "X.rule"}, {}):
        with pytest.raises(InputError, match=f"X.rule: .*{complaint}"):
            lifequilt.evolve(PATTERN.format("X"), **options)
    assert lifequilt.read(PATTERN.format("X")) == picture("O2..", "torus")


def test_a_rule_is_sought_in_the_pattern_then_beside_it_then_in_golly(monkeypatch, tmp_path):
    for folder in ("golly", "here"):
        Path(folder).mkdir()
    monkeypatch.setattr(lookup, "golly_folders", lambda: [tmp_path / "golly"])
    pattern = Path("here/p.rle")
    pattern.write_text(PATTERN.format("Drift"))
    with pytest.raises(InputError, match=r"Drift\.rule: put that in here .*rule="):
        lifequilt.evolve(pattern)
    Path("golly/Drift.rule").write_text(EAST.format("Drift"))
    assert lifequilt.evolve(pattern) == picture(".O2.", "torus")
    Path("here/drift.rule").write_text(WEST.format("drift"))
    assert lifequilt.evolve(pattern) == picture("2..O", "torus")
    pattern.write_text(PATTERN.format("Drift") + WEST.format("Other") + EAST.format("Drift"))
    assert lifequilt.evolve(pattern) == picture(".O2.", "torus")


@pytest.mark.parametrize("name", ["WireWorld", "MySuper"])
def test_a_file_beside_the_pattern_comes_before_our_own_names(name):
    Path(f"{name}.rule").write_text(EAST.format(name))
    assert lifequilt.evolve(PATTERN.format(name)) == picture(".O2.", "torus")


def test_a_name_is_never_a_path():
    Path("here").mkdir()
    Path("Drift.rule").write_text(EAST.format("Drift"))
    for name in ("../Drift", "../Drift.rule", str(Path("Drift").resolve()).replace(":", "")):
        Path("here/p.rle").write_text(PATTERN.format(name))
        with pytest.raises(InputError, match="not supported"):
            lifequilt.evolve("here/p.rle")


def test_a_program_keeps_its_rule_and_hands_it_on_when_the_file_is_gone():
    Path("file.rule").write_text(EAST.format("Dérive'\"\\,:"))
    lifequilt.generate(picture("O2.."), "program", rule="file.rule:T4,1")
    Path("file.rule").unlink()
    done = cli("evolve", "program", "--check", "--format", "rle", encoding="utf-8")
    assert done.stdout.startswith(
        "x = 4, y = 1, rule = Dérive_____:T4,1\n.AB!\n\n@RULE Dérive_____\n"
    )
    assert lifequilt.evolve(done.stdout) == picture("..O2", "torus")


def test_a_tile_folder_keeps_its_rule_and_passes_the_judge():
    Path("e.rule").write_text(EAST.format("Drift"))
    lifequilt.tiles("fast", "folder", rule="e.rule", edges="sphere")
    Path("e.rule").unlink()
    verdict = lifequilt.verify("folder", size="12x12")
    assert (verdict.ok, verdict.rule, verdict.edges) == (True, "Drift", "sphere")


def test_a_table_is_not_checked_through_its_tree(monkeypatch):
    Path("Slip.rule").write_text(EAST.format("Slip"))
    wrong = read_rule(WEST.format("Slip"), "").definition.tree
    monkeypatch.setattr(table_tree, "tree_of", lambda _: wrong)
    lifequilt.generate(PATTERN.format("Slip"), "program")
    for source in (PATTERN.format("Slip"), "program"):
        with pytest.raises(ProgramError, match="reference stepper"):
            lifequilt.evolve(source, check=True)


def test_a_program_from_another_zlib_is_recognised(monkeypatch):
    Path("Zip.rule").write_text(EAST.format("Zip"))
    compress = zlib.compress
    with monkeypatch.context() as patch:
        patch.setattr(zlib, "compress", lambda data, _: compress(data, 0))
        lifequilt.generate(PATTERN.format("Zip"), "program")
    tree_kernel.pack.cache_clear()
    catalogue.render.cache_clear()
    assert lifequilt.evolve("program") == picture(".O2.", "torus")


@pytest.mark.parametrize("last", ["", " !", " !!!!", " !~", " !\x01"])
def test_an_unsound_tree_is_no_rule(last):
    def text(root):
        return base64.b64encode(zlib.compress(("X  last" + " !!" * 8 + root).encode())).decode()

    assert tree_kernel.unpack(text(" !!")).name == "X"
    assert tree_kernel.unpack(text(last)) is None


def test_a_wall_of_lifehistory_needs_gollys_rule(monkeypatch):
    text = "x = 2, y = 2, rule = LifeHistory\n2A$AF!\n"
    made = lifequilt.evolve(text, margin=1, check=True)
    assert cropped(made) == run_golly(text, 1, "RuleLoader", installed("Rules"))
    assert lifequilt.read(text.replace("2A", "CB"), rule="Life") == picture("O. O.")
    monkeypatch.setattr(lookup, "golly_folders", list)
    with pytest.raises(InputError, match=r"state 6.*LifeHistory\.rule"):
        lifequilt.evolve(text)


@pytest.mark.parametrize(
    ("lines", "colours"),
    [
        ("0 1 2 3 night\n2 200 100 0\n1 9 9 9\n7 5 5 5", [(1, 2, 3), (9, 9, 9), (200, 100, 0)]),
        ("255 0 0  0 0 255", [(48, 48, 48), (255, 0, 0), (0, 0, 255)]),
    ],
)
def test_a_programs_pictures_have_the_rules_colours(lines, colours):
    Path("c.rule").write_text(EAST.format("Coloured") + f"@COLORS\n{lines}\n")
    lifequilt.generate(picture(".O2"), "program", rule=Path("c.rule"))
    lifequilt.show("program", png="p.png")
    with Image.open("p.png") as image:
        middles = [(image.width * n // 6, image.height // 2) for n in (1, 3, 5)]
        assert [image.convert("RGB").getpixel(middle) for middle in middles] == colours


def test_a_cyclic_rule_of_many_states_has_a_small_tile_and_goes_back_to_golly():
    lines = ["@RULE Cyclic\n@TABLE\nn_states:20\nneighborhood:Moore\nsymmetries:permute"]
    lines += [f"var {name}={{{','.join(map(str, range(20)))}}}" for name in "abcdefg"]
    lines += [f"{n},{(n + 1) % 20},a,b,c,d,e,f,g,{(n + 1) % 20}" for n in range(20)]
    Path("c.rule").write_text("\n".join(lines))
    grid = soup(9, 8, "torus", states=range(20))
    made = lifequilt.evolve(grid, rule="c.rule", check=True)
    assert lifequilt.score("fast", rule="c.rule")[0].area < 3000
    lifequilt.generate(grid, "program", rule="c.rule")
    text = lifequilt.show("program", "rle")
    Path("Cyclic.rule").write_text(text[text.index("@RULE") :])
    assert run_golly(text, 1, "RuleLoader") == cropped(made)
    assert lifequilt.evolve(text) == made


def test_a_long_tree_widens_the_tile_up_to_the_limit():
    def tangle(states):
        results = np.random.default_rng(0).integers(states, size=states**9, dtype=np.uint8)
        return NamedRule("Tangle", ResultTable(states, results.tobytes()))

    tiles = catalogue.builtin("fast", tangle(3), DEAD_EDGES)
    assert tiles.width > 100
    assert_evolves(soup(3, 2, states=range(3)), tiles)
    with pytest.raises(InputError, match="past the limit of 65,536 bytes"):
        catalogue.builtin("fast", tangle(4), DEAD_EDGES)


def test_a_file_beside_the_pattern_may_have_more_states_than_our_rule_of_its_name():
    table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n2,1,0,1"
    Path("Maze.rule").write_text(f"@RULE Maze\n@TABLE\n{table}\n")
    Path("p.rle").write_text("x = 3, y = 1, rule = Maze\n.AB!")
    assert str(lifequilt.evolve("p.rle", margin=0)) == ".OO"


def test_a_bounded_grid_needs_no_rule_before_it():
    grid = lifequilt.read("x = 2, y = 1, rule = :T5,4\nAB!")
    assert (grid.width, grid.height, grid.edges) == (5, 4, "torus")

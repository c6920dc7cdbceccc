"""Golly's files run as they do in bgolly, and ours open there or come with a warning."""

import base64
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from oracle import cropped, golly_steps, installed, run_golly

import lifequilt
from helpers import need, picture, soup, stepped
from lifequilt import InputError
from lifequilt.life.box import Box
from lifequilt.life.notation import parse_rule
from lifequilt.life.rule_files import open_rule_file

TILE_START = "n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"


@pytest.mark.parametrize("size", [4, 16, 64])
@pytest.mark.parametrize(
    ("algorithm", "states"),
    [("QuickLife", ""), ("HashLife", ""), ("Generations", "/2"), ("Generations", "/3")],
)
def test_a_map_has_the_bit_order_of_the_algorithm_that_runs_it(size, algorithm, states):
    bits = b"\x55" + np.random.default_rng(size).bytes(size - 1)
    name = "MAP" + base64.b64encode(bits).decode().rstrip("=") + states
    grid = soup(20, 20, "torus")
    made = cropped(stepped(grid, name))
    assert golly_steps(grid, name, 1, algorithm) == made
    written = lifequilt.show(grid, "rle", rule=name)
    assert run_golly(written, 1, "Generations" if states == "/3" else "QuickLife") == made
    assert lifequilt.read(written).active_rule == parse_rule(name)


def test_every_rule_that_gollys_help_names_is_known():
    named = {}
    for page in installed("Help/Algorithms").glob("*.html"):
        pairs = re.findall(r'"rule:([^"]+)">[^[\n]*\s*(?:<td.*?)?\[([^]]+)\]', page.read_text())
        named |= {name: rule for rule, names in pairs for name in names.split(" or ")}
    # Larger than Life has rules of these names too; ours are the Life-like ones.
    del named["Life"], named["Gnarl"]
    assert len(named) > 25
    assert {name: parse_rule(name).name for name in named} == named


@pytest.mark.parametrize(
    "table",
    [
        TILE_START + "0,1,0,0,0,2\nsymmetries:none\n1,2,0,0,0,0",
        TILE_START.replace("3", "2") + "n_states: 3 states\n0,1,0,0,0,2",
        TILE_START + "0,1,0,0,0,2 grow, then stop\n1,2,0,0,0,0; // die",
        TILE_START + "010002 grow\n120000;",
        TILE_START + "0,1,0,0,0,2,1",
        TILE_START + "var a {1, 2}\nvar b = 0 a\n0 a b 0 0 a",
    ],
)
def test_a_table_that_golly_runs_is_run_the_same(table):
    Path("Loose.rule").write_text(f"@RULE Loose\n@TABLE\n{table}\n")
    grid = soup(30, 30, "torus", states=[0, 0, 0, 1, 2])
    made = cropped(stepped(grid, open_rule_file(Path("Loose.rule")).defined_rule()))
    assert golly_steps(grid, "Loose", 1, "RuleLoader") == made != cropped(grid)


def test_a_state_too_many_is_warned_of(caplog):
    Path("a.table").write_text(TILE_START + "0,2,0,0,0,1 grow\n0,1,0,0,0,2,1\n")
    open_rule_file(Path("a.table")).defined_rule()
    assert caplog.messages == ["as in Golly, what follows the result is ignored in '0,1,0,0,0,2,1'"]


@pytest.mark.parametrize(
    "table",
    [
        TILE_START + "var set.0={0,1}\n0,{1,2},{1,2},set.0,{set.0, 2},{2}\n1,{1,2},{1,2},0,0,0",
        "Symmetries : NONE\n0 1 0 0 0 2\nVAR\ta={1}\n120000\nneighborhood:vonneumann\nn_states:3",
    ],
)
def test_golly_runs_the_tables_that_we_write(table):
    Path("Ours.table").write_text(table)
    grid = soup(30, 30, "torus", states=range(3))
    text = lifequilt.show(grid, "rle", rule="Ours.table")
    Path("Ours.rule").write_text(text[text.index("@RULE") :])
    made = cropped(stepped(grid, open_rule_file(Path("Ours.table")).defined_rule()))
    assert run_golly(text, 1, "RuleLoader") == made != cropped(grid)


@pytest.mark.parametrize(
    ("rule", "algorithm", "cause"),
    [
        ("1/0/3:T8,8", "Generations", "Generations rules with B0"),
        ("R2,C0,M0,S1..1,B0..1,NM", "Larger than Life", "only on a bounded grid"),
        ("R2,C0,M0,S1..1,B1..1,NM:C8,8", "Larger than Life", "on a cross-surface"),
    ],
)
def test_we_say_when_golly_will_not_open_our_rle(rule, algorithm, cause, caplog):
    text = lifequilt.show(f"x = 1, y = 1, rule = {rule}\no!", "rle")
    assert re.search(f"Golly will not open this RLE: .*{cause}", caplog.text)
    with pytest.raises(subprocess.CalledProcessError):
        run_golly(text, 1, algorithm)


@pytest.mark.parametrize("rule", ["B0/S1:T5,5", "B01/S8:P5,5"])
def test_b0_on_a_bounded_grid_is_literal_and_we_say_that_golly_differs(rule, caplog):
    grid = lifequilt.read(f"x = 3, y = 1, rule = {rule}\n3o!")
    assert "Golly would run this file differently" in caplog.text
    text = lifequilt.show(grid, "rle")
    assert "Golly would run this RLE differently" in caplog.text
    made = lifequilt.evolve(grid)
    assert made.array[0].all()
    assert run_golly(text, 1, "QuickLife") != cropped(made)


@pytest.mark.parametrize("rule", ["B0/S1", "B3/S23:T5,5", "/2/3", "WireWorld", "Bugs:T20,20"])
def test_nothing_is_said_where_golly_agrees(rule, caplog):
    lifequilt.show(f"x = 3, y = 1, rule = {rule}\n3o!", "rle")
    assert caplog.messages == []


def test_an_odd_generation_of_rules_that_take_turns_is_saved_only_with_its_number():
    odd = lifequilt.read("#CXRLE Gen=1\nx = 3, y = 1, rule = B0/S1\n3o!")
    assert lifequilt.read(lifequilt.show(odd, "rle")).generation == 1
    with pytest.raises(InputError, match="cannot say which this is"):
        lifequilt.show(odd, "cells")


@pytest.mark.parametrize(
    ("text", "left", "top", "generation"),
    [
        ("x = 9, y = 9\n$b2o$bo!", 1, 1, 0),
        ("$b2o$bo!", 1, 1, 0),
        ("#CXRLE Pos=-7,30 Gen=12\nx = 2, y = 2\n2o$o!", -7, 30, 12),
        ("#CXRLE Pos=1,1\n#CXRLE Gen=3 Pos=5,-6\nx = 2, y = 2\n2o$o!", 5, -6, 3),
        ("#C First\n#CXRLE Pos=-7,30 Gen=12\nx = 2, y = 2\n2o$o!", 0, 0, 0),
        ("#CXRLE Gen=-3\nx = 2, y = 2\n2o$o!", 0, 0, 0),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L $..2A$..A", 2, 1, 0),
        ("#Life 1.06\n-5 8\n-4 8\n-5 9", -5, 8, 0),
        ("[M2] (golly 3.3)\n#R B3/S23\n#G 41\n$.**$.*$\n4 0 1 0 0", 1, -6, 41),
    ],
)
def test_a_pattern_lies_on_the_endless_plane_where_golly_puts_it(text, left, top, generation):
    Path("in.txt").write_text(text + "\n")
    words = ["-q", "-q", "-a", "HashLife", "-m", "0", "-o", "out.mc", "in.txt"]
    subprocess.run([need("bgolly"), *words], check=True, capture_output=True)
    for grid in map(lifequilt.read, ("in.txt", "out.mc")):
        assert (grid.live_box, grid.generation) == (Box.at(left, top, 2, 2), generation)


@pytest.mark.parametrize(
    "text",
    [
        "`bo$2bo$3o!`\n",
        "`bo$2bo$3o`\n",
        "``bo$2bo$3o!``\n",
        "```bo$2bo$3o!```\n",
        "Try `bo$2bo$\n3o!` in `Golly`, as `bo$2bo$\n3o!` flies.\n",
        "`x = 3, y = 3, rule = B3/S23 bo$2bo$3o!`\n",
        "`x = 3, y = 3, rule = Life`\n`bo$2bo$3o!`\n",
        "`x = 3, y = 3`\n`bo$2bo$3o`\n",
        "`xq4_456`\n",
        "! Unlike `3o!`, it moves\n.O.\n..O\nOOO\n",
    ],
)
def test_a_pattern_may_stand_between_backticks(text):
    grid = lifequilt.read(text)
    assert (grid, grid.active_rule.name) == (picture(".O. ..O OOO"), "B3/S23")


def test_two_patterns_between_backticks_are_refused():
    with pytest.raises(InputError, match="line 2: a second pattern"):
        lifequilt.read("Is it `3o!`\nor `2o$2o!`?\n")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("R1,I5,S2,B3,NM", "another program's kind of rule"),
        ("R2,B3,S2,F1,K0,L4,NM", "another program's kind of rule"),
        ("1,0,0,0,0,0,1,0,0,0,0", "a list of numbers"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15", "partitioned"),
        ("R1/T3/C3/NM", "cyclic"),
        ("B45/S34L", "triangular"),
        ("B3/S23|B36/S23", "take turns"),
        ("R2,C2,S2-3,B3,N@891891", "lacks N@891891"),
        ("R2,C2,S2-3,B3,NL", "lacks NL"),
        ("Cyclic CA", "MCell's families"),
        ("Maple", "a name that"),
        ("Worm_2", "a name that"),
    ],
)
def test_a_refusal_names_the_rules_family(rule, cause):
    with pytest.raises(InputError, match=f"{re.escape(rule)}' is not supported: [^;]*{cause}"):
        lifequilt.evolve(f"x = 1, y = 1, rule = {rule}\no!")

"""Which rule a name stands for: names are whole, and the user's own files come first."""

import json
import struct
from pathlib import Path

import pytest
from oracle import cropped, installed

import lifequilt
from helpers import picture
from lifequilt import InputError
from lifequilt.life.notation import parse_rule
from lifequilt.life.rule_files import open_rule_file, read_rule, write_rule
from lifequilt.life.rule_files.tree_text import write_tree
from lifequilt.patterns import rule_lines
from lifequilt.pictures.colours import INK, palette

# A cell takes the state of the one to its west.
TABLE = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
TABLE += "var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n"
DRIFT = f"@RULE Drift\n@TABLE\n{TABLE}"
OWN = ".golly/Rules"
CASES = json.loads((Path(__file__).parent / "rule-cases.json").read_text())


@pytest.fixture(autouse=True)
def at_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def rle(rule, body="2B"):
    return f"x = 4, y = 1, rule = {rule}:T4,1\n{body}!\n"


def rule_of(source, **options):
    return lifequilt.read(source, **options).active_rule


def mismatches(rule):
    return rule.definition.tree == read_rule(DRIFT, "").definition.tree


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_small_files_run_as_in_golly(case):
    if case["name"] == "colours-only":
        installed("Rules")
    for name, text in case["files"].items():
        save(name, text)
    command, source, *words = case["args"]
    flags = dict(zip(words[::2], words[1::2], strict=True))
    generations = int(flags.get("-n", command == "evolve"))
    if case["expect"] == "refuse":
        with pytest.raises(InputError, match="not supported"):
            lifequilt.evolve(source, generations)
    else:
        made = lifequilt.evolve(source, generations, rule=flags.get("--rule"))
        assert cropped(made) == cropped(picture(" ".join(case["expect"])))


@pytest.mark.parametrize(
    "name", ["Maze of Mirrors", "Conway--", "Life-", "_Life", "Life*", "High--Life", "Seeds 2"]
)
def test_a_name_is_never_shortened(name):
    with pytest.raises(InputError) as refusal:
        lifequilt.evolve(rle(name, "o"))
    assert f"the rule {name!r} is not supported" in str(refusal.value)
    save(f"{name}.rule", DRIFT)
    assert mismatches(rule_of(rle(name)))


@pytest.mark.parametrize(
    ("text", "rule", "suffix"),
    [
        ("B3/S23 nice", "B3/S23", None),
        ("B3/S23 2024", "B3/S23", None),
        ("B3/S23, 4 gliders", "B3/S23", None),
        ("B2/S 2 gliders", "B2/S", None),
        ("B3 S23 is great", "B3/S23", None),
        ("B 36 / S 23", "B36/S23", None),
        ("B2/S34 H", "B2/S34H", None),
        ("B36/S23 see: below", "B36/S23", None),
        ("B36/S23:T8,6 4 gliders", "B36/S23", "T8,6"),
        ("R2, C0, M1, S2..3, B3..3, NM by me", "R2,C0,M1,S2..3,B3..3,NM", None),
        ("Day & Night : T 8, 6", "B3678/S34678", "T8,6"),
        ("Day & Night, by me", "B3678/S34678", None),
        ("HighLife B36/S23", "B36/S23", None),
        ('"Brian\u2019s Brain" # a comment', "/2/3", None),
    ],
)
def test_words_may_follow_a_rule_and_never_join_it(text, rule, suffix):
    name, bounds = rule_lines.parse(text)
    assert (parse_rule(name).name, bounds and bounds.suffix) == (rule, suffix)


def test_long_names_that_differ_at_the_end_are_two_rules():
    ours, other = "L" * 150 + "1", "L" * 150 + "2"
    save(f"{ours}.rule", DRIFT)
    assert rule_of(rle(ours)).name == ours
    for text in (rle(other), rle(other) + DRIFT.replace("Drift", ours)):
        with pytest.raises(InputError, match=other):
            lifequilt.evolve(text)


@pytest.mark.parametrize("folder", [".", OWN])
@pytest.mark.parametrize("name", ["Salad", "WireWorld", "Bugs", "MazeHistory", "Byl-Loop"])
def test_the_users_file_comes_first_for_a_pattern_and_for_the_option(name, folder):
    save(f"{folder}/{name}.rule", DRIFT)
    grid = lifequilt.read(rle(name))
    assert (str(grid), mismatches(grid.active_rule)) == ("22..", True)
    assert mismatches(rule_of("block", rule=name))
    assert lifequilt.read(lifequilt.show(grid, "rle")) == grid


def test_a_rule_that_a_file_would_hide_is_not_saved_by_name():
    grid = lifequilt.read("12\n34\n", rule="moore")
    save(f"{OWN}/Moore.rule", DRIFT)
    with pytest.raises(InputError, match="a file hides it"):
        lifequilt.show(grid, "rle")


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("Salad", "B2i34c/S2-i3"),
        ("Conway--", "B3/S23"),
        ("MAPAP8A/wD/AP+A/wD/AP8A/w", "MAPAP8A/wD/AP+A/wD/AP8A/w/2"),
    ],
)
def test_a_tile_folder_keeps_its_rule(name, meaning):
    lifequilt.tiles("fast", "folder", rule=meaning)
    save("folder/tiles.toml", f'rule = "{name}"')
    save(f"{OWN}/Salad.rule", DRIFT)
    assert rule_of("O\n", tiles="folder") == parse_rule(meaning)


@pytest.mark.parametrize("suffix", ["table", "tree"])
def test_the_older_files_are_read_by_path_and_by_name_and_never_overwritten(suffix):
    tree = write_tree(read_rule(DRIFT, "").definition.tree).removeprefix("@TREE\n")
    save(f"Old.{suffix}", "# A comment\n" + (TABLE if suffix == "table" else tree))
    assert mismatches(rule_of(rle("Old")))
    assert mismatches(rule_of("block", rule=f"Old.{suffix}:T4,4"))
    with pytest.raises(InputError, match="the rule"):
        lifequilt.generate(rle("Old"), f"Old.{suffix}")


@pytest.mark.parametrize("place", ["attached", "beside", "own folder", "option"])
def test_a_file_of_colours_adds_them_to_the_real_rule(place):
    colours, source, options = "@RULE WireWorld\n@COLORS\n1 9 8 7\n", rle("WireWorld"), {}
    if place == "attached":
        source += colours
    elif place == "option":
        options["rule"] = "mine.rule"
        save("mine.rule", colours)
    else:
        save(f"{OWN if place == 'own folder' else '.'}/WireWorld.rule", colours)
    rule = rule_of(source, **options)
    assert rule.definition == parse_rule("WireWorld").definition
    assert list(struct.iter_unpack("4B", rule.colours))[1:3] == [(1, 9, 8, 7), (2, 215, 50, 40)]
    assert rule_of(lifequilt.show(source, "rle", **options)).colours == rule.colours


@pytest.mark.parametrize(
    ("name", "file"),
    [("HighLife", "B36_S23"), ("b36s23", "B36_S23"), ("Maze", "Maze"), ("Bugs", "Bugs")],
)
def test_a_rule_of_notation_takes_colours_too(name, file):
    plain = lifequilt.read("glider", rule=name)
    save(f"{OWN}/{file}.rule", f"@RULE {file}\n@COLORS\n1 9 8 7\n")
    grid = lifequilt.evolve("glider", 0, rule=name)
    assert grid == plain and palette(grid.active_rule)[1] == (9, 8, 7)
    Path(f"{OWN}/{file}.rule").unlink()
    assert palette(lifequilt.read(lifequilt.generate(grid)).active_rule)[1] == INK


def test_a_file_of_colours_is_never_overwritten_and_hides_no_notation():
    save("Maze.rule", "@RULE Maze\n@COLORS\n1 9 8 7\n")
    assert rule_of(rle("Maze", "o")) == parse_rule("Maze")
    with pytest.raises(InputError, match="the rule"):
        lifequilt.generate(rle("Maze", "o"), "Maze.rule")


def test_a_table_that_lost_its_title_is_not_taken_for_colours():
    save("Maze.rule", f"@RULE Maze\n{TABLE}@COLORS\n1 9 8 7\n")
    with pytest.raises(InputError, match="needs a @TABLE"):
        lifequilt.evolve(rle("Maze", "o"))


@pytest.mark.parametrize(
    "text",
    [
        DRIFT + "\n" + rle("Drift"),
        DRIFT + "# Done!\n#N Mine\n" + rle("Drift") + "Have fun\n@COLORS\n1 2 3 4\n",
        f"@RULE Drift\nFor example:\n{rle('Drift', 'A')}@TABLE\n{TABLE}{rle('Drift')}",
        f"@RULE Drift\nFor example:\n{rle('Drift')}@TABLE\n{TABLE}",
        f"The rule:\n```\n{DRIFT}```\nA pattern:\n```\n{rle('Drift')}```\nBye",
        f"A pattern:\n[code]{rle('Drift')}[/code]\nIts rule:\n[code]\n{DRIFT}[/code]\nBye",
        f"Its rule:\n[code]{DRIFT}[/code]\nA pattern:\n[code]{rle('Drift')}[/code]\nBye",
    ],
)
def test_a_rule_may_stand_on_either_side_of_its_pattern(text):
    grid = lifequilt.read(text)
    assert (str(grid), mismatches(grid.active_rule)) == ("22..", True)


def test_a_pattern_after_its_rule_keeps_its_comments_and_line_numbers():
    grid = lifequilt.read(DRIFT + "# The end\n#CXRLE Pos=5,6 Gen=7\nx = 1, y = 1, rule = Drift\nB!")
    assert (grid.origin, grid.generation) == ((5, 6), 7)
    with pytest.raises(InputError, match=r"line 11: '\?'"):
        lifequilt.read(DRIFT + rle("Drift", "?"))


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("B36/S23Investigator", "B36/S23"),
        ("LifeInvestigator", "B3/S23"),
        ("StateInvestigator", "B3/S23"),
        ("HighLifeInvestigator", "B36/S23"),
    ],
)
def test_investigator_is_the_plain_rule_only_for_plain_cells(name, plain):
    assert rule_of(rle(name, "A.A")).name == plain
    assert str(lifequilt.read(rle(name, "ABC"))) == "O23."
    with pytest.raises(InputError, match="states above 1"):
        lifequilt.evolve(rle(name, "ABC"))


def test_a_rule_file_saved_by_us_is_the_same_rule():
    save("a.rule", DRIFT.replace("a,b,c,b", "{0,1},{1,2},{1,2},2\na,b,c,b"))
    save("b.rule", write_rule(open_rule_file(Path("a.rule")).defined_rule()))
    assert (
        open_rule_file(Path("b.rule")).defined_rule()
        == open_rule_file(Path("a.rule")).defined_rule()
    )

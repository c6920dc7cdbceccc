"""Every format, clean and as people really save it."""

import codecs
import gzip
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import lifequilt
from helpers import picture, under
from lifequilt import Grid, InputError
from lifequilt.patterns.formats import runs
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.patterns.marked_rules import without_markings
from lifequilt.patterns.named import CLASSICS
from lifequilt.patterns.readers import read_pattern

GLIDER = ".O. ..O OOO"
GLIDERS = {
    "rle": "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "bare rle": "bo$2bo$3o!\n",
    "plaintext": "!Name: Glider\n.O\n..O\nOOO\n",
    "life 1.05": "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "life 1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "macrocell": "[M2]\n#R B3/S23\n$$$$$$.......*$$\n$$$$$$$*$\n......**$\n*$\n4 1 2 3 4\n",
    "mcell": "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D A glider\n#L .A$..\n#L A$3A\n",
    "apgcode": "xq4_456\n",
    "digits": "010\n001\n111\n",
    "commas": "0,1,0\n0,0,1\n1,1,1\n",
    "semicolons": "0;1;0\n0;0;1\n1;1;1\n",
    "tabs": "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
    "spaces": "0 1 0\n0 0 1\n1 1 1\n",
}
DISGUISES = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "latin-1 comment": lambda text: f"#C Gleiter \xfcber\x85 20\xd720\n{text}".encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "upper": lambda text: text.upper().encode(),
    "lower": lambda text: text.lower().encode(),
    "stray spaces": lambda text: ("  " + text.replace("\n", " \n  ")).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "blank lines": lambda text: f"\n\n{text}\n \n".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "title": lambda text: f"My glider, 2024\n\n{text}".encode(),
    "code fence": lambda text: f"Look at this:\n```text\n{text}```\nNice!\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def read(text, **options):
    Path("pattern").write_bytes(text.encode() if isinstance(text, str) else text)
    return lifequilt.read("pattern", **options)


@pytest.mark.parametrize("form", GLIDERS)
def test_a_glider_in_every_disguise(form):
    got = {name: read(disguise(GLIDERS[form])) for name, disguise in DISGUISES.items()}
    assert got == dict.fromkeys(DISGUISES, picture(GLIDER))


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("x = 1, y = 1\nbo$2bo$3o!", GLIDER),
        ("x = 4, y = 2\no!", "O... ...."),
        ("x=3,y=3\n#C inside\nbo$2b\no$\n3\no", GLIDER),
        ("#P 5 5\n#R -3 2\nx = 3, y = 3\n.A$2.A$3A! The end, with $ and 3o!", GLIDER),
        ("x = 3, y = 3\nbx$2by$xoy!", GLIDER),
        ("#x = 9, y = 9\nbo$2bo$3o!", GLIDER),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER),
        ("x = 3, y = 3 bo$2bo$3o!", GLIDER),
        ("Hello!\n[code]x = 3, y = 3, rule = Life\nbo$2bo$3o![/code]\nBye", GLIDER),
        ("It was said:\n> > x = 3, y = 3\n> > bo$2bo$\n> > 3o!\nYes", GLIDER),
        ("x = 3, y = 3\nbo$2bo$3o!\n\nx = 1, y = 1\no!", GLIDER),
        ("x = 6, y = 1, rule = LifeHistory\nABCDE!", "O.O.O."),
        ("x = 3, y = 1, rule = /2/3\nB.A!", "2.O"),
        ("x = 3, y = 1, rule = /2/3\nb.a!", "2.O"),
        ("x = 3, y = 1, rule = /2/3\nOBO!", "O.O"),
        ("x = 2, y = 1, rule = WireWorld\nBC!", "23"),
        ("3o", "OOO"),
        ("!x = 9, y = 9\n.*\n..*\n***", GLIDER),
        ("O\n\n!note\n.O\n", "O. .. .O"),
        (". X .\n. . X\nX X X", GLIDER),
        ("23\n.O\n", "23 .O"),
        ("..2O\n", "..2O"),
        ("#Life 1.05\n#P\n.*\n\n..*\n***", GLIDER),
        ("#P 4 4\n***\n#P 5 2\n*\n.*", GLIDER),
        ("10 -1\n11 0\n9 1\n10 1\n11 1", GLIDER),
        ("[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1\n", ".O.. 2... ...O ..2."),
        ("#Life 1.05\n#P5 5\n.*\n#P\n..*\n#P5 7\n***", GLIDER),
        ('! "glider"\n5k10h@!\n11.O\n.\n3O\n', "...........O ............ OOO........."),
        ("!Rule: /2/3\n.O\n2O\n", ".O 2O"),
        ("x = 3, y = 3, h = 1, v = -1\nbo$2bo$3o!", GLIDER),
        ("#random soup\n#R Robert\nx = 3, y = 3\nbo$2bo$3o!", GLIDER),
        ("#MCell\n#RULE 23/3\n#L .B$..C$3X", GLIDER),
        ("#MCell\n#RULE /2/3\n#L ABC", "O2O"),
        ("#MCell\n#BOARD 6x4\n#L 3A", "...... ...... ..OOO. ......"),
        ("#MCell\n#BOARD 5x3\n#L AA$AA", "..... ..OO. ..OO."),
        ("xs2_1y01z", "O....O"),
        ("xp2_1wgzx1", "O... .... .... .... ...O ...O"),
        ('a,b,c\n"0","1","0"\n\n0, 0, 1\n1.0,1.0,1.0\n,,\n', GLIDER),
        ("\uff10,\uff11\n1E+00,0E+00", ".O O."),
        ("Figure 8\n\u2026O\nO", "...O O..."),
        (",1,\n,,1\n1,1,1", GLIDER),
        ("\t1\n\t\t1\n1\t1\t1", GLIDER),
        (";0;1;0;\n;0;0;1;\n;1;1;1;", GLIDER),
        (",X,,\n,,X,\nX,X,X,", ".O.. ..O. OOO."),
        ("1.0e+00 0.0e+00 0.0e+00\n0.0e+00 1.0e+00 1.0e+00\n", "O.. .OO"),
        ("\tO\n\tO\n# ------\n", "O O"),
        ("0.000000000000000000e+00 1.000000000000000000e+00\n", ".O"),
    ],
)
def test_quirks(text, cells):
    assert read(text) == picture(cells)


@pytest.mark.parametrize(
    ("rule", "body", "read_as", "cells"),
    [
        ("LifeHistory", "ABCDE", "Life", [1, 0, 1, 0, 1]),
        ("B36/S23Super", "GHpA", "B36/S23", [1, 0, 1]),
        ("LifeHistory", "ABF", "LifeHistory", [1, 2, 6]),
        ("NaturalHistory", "ABX", "NaturalHistory", [1, 2, 24]),
    ],
)
def test_markings_are_dropped_only_where_they_change_nothing(rule, body, read_as, cells):
    found = without_markings(read_pattern(f"x = 1, y = 1, rule = {rule}\n{body}!".encode()), Path())
    assert (found.rule, list(found.frame.cells)) == (read_as, cells)


def test_a_rule_file_may_follow_an_rle():
    rule_file = "@RULE Mine\nx = 1, y = 1\n@TABLE\n"
    found = read_pattern(f"x = 2, y = 1, rule = Mine\nAC!\n\n{rule_file}".encode())
    assert (found.rule, found.rule_file, found.frame) == ("Mine", rule_file, picture("O3"))


def test_states_past_the_alphabet():
    assert read("#MCell\n#L X2aAbB").cells == bytes([24, 25, 25, 50])
    assert read("x = 4, y = 1, rule = 23/3/256\nX2pAyO!").cells == bytes([24, 25, 25, 255])


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("#r 23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("#r B2-a/S12\nx = 1, y = 1\no!", "B2-a/S12"),
        ("x = 1, y = 1\n#r HighLife\no!", "B36/S23"),
        ("#r B2/S\nx = 1, y = 1, rule = B36/S23\no!", "B36/S23"),
        ("x = 1, y = 1, rule = B36/S23\n#r B2/S\no!", "B36/S23"),
        ("#r B36/S23\n#r B2/S\nx = 1, y = 1\n#r B1/S\no!", "B36/S23"),
        ("#rb36s23 is fun\no!", "B36/S23"),
        ("#r B2/S:T4,2\nx = 1, y = 1\no!", "B2/S:T4,2"),
        ("x = 1, y = 1\no!\n#r HighLife", "B3/S23"),
        ("x = 1, y = 1, gen = 5, rule = B36/S23, by = me\no!", "B36/S23"),
        ("x = 1, y = 1, rule = B36/S23 is great!\no!", "B36/S23"),
        ("x = 1, y = 1, rule = B36 / S23\no!", "B36/S23"),
        ("x = 1, y = 1, rule = Day & Night (a rule)\no!", "B3678/S34678"),
        ("Rule: B36/S23\n.#.", "B36/S23"),
        ('{"rule": "B36/S23", "grid": [[1]]}', "B36/S23"),
        ("#MCell\n#RULE 23/3\n#BOARD 8x6\n#L A", "B3/S23:P8,6"),
        ("x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"),
        ("#Life 1.05\n#R 125/36\n*", "B36/S125"),
        ("!Rule: seeds\nO", "B2/S"),
        ("[M2]\n#R b36s23\n*$", "B36/S23"),
        ("#MCell\n#RULE 2/13/40\n#BOARD 8x6\n#WRAP 1\n#L aA", "2/13/40:T8,6"),
        ("#MCell\n#GAME Margolus\n#RULE MS,D0;8\n#L A", "Margolus"),
        ("#MCell\n#GOLLY WireWorld\n#GAME Rules table\n#RULE 1,0,0\n#L AC", "WireWorld"),
        ("xs4_33/b36s23", "B36/S23"),
        ("x = 1, y = 1, rule = Langtons-Loops:K8*,4\no!", "Langtons-Loops:K8*,4"),
    ],
)
def test_the_files_rule_is_kept(text, rule):
    Path("pattern").write_text(text)
    assert f", rule = {rule}\n" in lifequilt.show("pattern", "rle")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "empty"),
        ("#C only\n!comments\n", "all comments"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"PK\3\4", "zip archive"),
        (gzip.compress(b"3o!", mtime=0)[:-6], "gzip data is damaged"),
        ("\n\n?!?\n", "line 3: .* any known format"),
        ("x = 3, y = 3\nbo$\n2b?o!", "line 3: '\\?' is not part of RLE"),
        ("x = 3, y = 3\n", "line 1: no cells follow"),
        ("x = 3, y = 3\nbo$2", "line 2: .* cut short"),
        ("x = 3, y = 3, rule = B3/S23\nA$\n.C!", "line 3: 'C' names a state"),
        ("x = 3, y = 3, rule = B3/S23:Q4\no!", "line 1: .* not a bounded grid"),
        ("One:\nx = 1, y = 1\no!\nTwo:\nx = 2, y = 1\n2o!", "line 5: a second pattern"),
        ("..O\n.Q.\n", "line 2: 'Q' is not a cell"),
        (".QQ.\n..O\n", "line 1"),
        ("#..\n.O.\n", "line 1: '#' is not a cell"),
        ("#Life 1.05\n#P 3\n*", "line 2: #P takes"),
        ("#Life 1.06\n1 2\n3\n", "line 3: '3' is not a cell"),
        ("1,0\n2,1\n0,3\n", "list of pairs is ambiguous"),
        ("NaN,1,0\n0,0,1\n", "line 1: 'NaN,1,0'"),
        ("about 1\t0\t0\n0\t0\t1\n", "line 1"),
        ("0,1,0\n#DIV/0!,0,1\n", "line 2: '#DIV/0!' is not a single digit"),
        ("ab0100\n001100\n", "line 1"),
        ("010\n01\n", "line 2: this row has 2 cells, but the first has 3"),
        ("0,1,0\n0,,1\n", "line 2: a field is empty"),
        ("0,1,0\n0,12,1\n", "line 2: '12' is not a single digit"),
        ("[M2]\n*$\n4 2 0 0 0\n", "line 3: .* no cycles"),
        ("[M2]\n*$\n5 1 0 0 0\n", "line 3: node 1 is of level 3, not 4"),
        ("[M2]\n*********$\n", "line 2: a leaf"),
        ("[M2]\n*$\n4 1 0 0 0\n.*$\n", "cut short"),
        ("xs5_33", "promises 5 cells but draws 4"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "only the apgcodes"),
        ("xs4_33\nxp2_7", "line 2: .* one apgcode"),
    ],
)
def test_broken_files_are_refused_with_file_line_and_cause(text, complaint):
    with pytest.raises(InputError, match=f"^pattern: .*{complaint}"):
        read(text)


@pytest.mark.parametrize(
    ("module", "limit", "text"),
    [
        ("lines", "MAX_LINES", "x = 1, y = 1\n" + "#\n" * 5 + "o!"),
        ("lines", "MAX_LINES", "#MCell\n" + "#L A\n" * 5),
        ("formats.macrocell", "MAX_NODES", "[M2]\n" + "*$\n" * 5),
        ("formats.life105", "MAX_BLOCKS", "#Life 1.05\n" + "#P 0 0\n*\n" * 5),
        ("formats.life106", "MAX_PAIRS", "#Life 1.06\n" + "0 0\n" * 5),
        ("freehand.json_rows", "MAX_JSON_BYTES", "[[0, 1]]"),
        ("formats.image", "MAX_IMAGE_BYTES", "P1 1 1 1"),
    ],
)
def test_limits_on_junk(module, limit, text, monkeypatch):
    assert read(text).population
    monkeypatch.setattr(f"lifequilt.patterns.{module}.{limit}", 4)
    with pytest.raises(InputError, match="past the limit of 4 "):
        read(text)


def test_a_rule_settles_what_two_columns_of_digits_mean():
    assert read("1 3\n7 9\n", rule="moore") == picture("13 79", "torus")


EDGE_CASES = json.loads((Path(__file__).parent / "edge-cases.json").read_text())


@pytest.mark.parametrize("case", EDGE_CASES, ids=lambda case: case["file"])
def test_edge_cases(case):
    grid = read(case["input"])
    if case["generations"]:
        grid = lifequilt.evolve("pattern", case["generations"], check=True)
    assert str(grid).split() == case["expected"]


def test_a_long_rle_body_is_the_same_in_any_pieces(monkeypatch):
    text = "x = 0, y = 0, rule = 23/3/99\n" + "12pA3.B2$qC10.A$" * 5 + "!"
    whole = read(text)
    assert (whole.width, whole.height, whole.population) == (16, 15, 75)
    for piece in range(1, 20):
        monkeypatch.setattr(runs, "PIECE_SIZE", piece)
        assert read(text) == whole
        assert "".join(runs.encode(whole, True)) == "$".join(["12pA3.B2$qC10.A"] * 5) + "!"


def test_rle_lines_are_filled_to_70_columns_with_whole_runs():
    row = [1] + [0] * 10 + [25] * 10
    lines = lifequilt.show([row * 20], "rle").splitlines()[1:]
    assert lines == [
        "A10.10pA" * 8 + "A10.",
        "10pA" + "A10.10pA" * 8 + "A",
        "10.10pA" + "A10.10pA" * 2 + "!",
    ]


def test_the_grid_format_shows_every_state(caplog):
    cells = [[0, 1, 12], [9, 10, 0]]
    assert lifequilt.show(cells, output="saved.txt") == " .| O|12|\n 9|10| .|\n"
    assert lifequilt.read("saved.txt", rule="/2/13").to_array().tolist() == cells
    assert not caplog.text
    for rule in (None, "/2/12"):
        with pytest.raises(InputError, match=r"line 1: '12' is not .* a state of the rule"):
            lifequilt.read("saved.txt", rule=rule)


@pytest.mark.parametrize(
    ("name", "period"),
    [
        ("block", 1),
        ("beehive", 1),
        ("blinker", 2),
        ("toad", 2),
        ("beacon", 2),
        ("pulsar", 3),
        ("pentadecathlon", 15),
    ],
)
def test_classic_oscillators(name, period):
    seen = []
    lifequilt.evolve(name, period, each=lambda _, grid: seen.append(grid))
    assert seen[0] == seen[-1] and len(set(seen)) == period


def test_the_other_classics():
    populations = {
        "acorn": 7,
        "diehard": 7,
        "glider": 5,
        "gosper-gun": 36,
        "lwss": 9,
        "r-pentomino": 5,
    }
    assert {name: lifequilt.read(name).population for name in populations} == populations
    assert len(CLASSICS) == 13
    assert lifequilt.read("Gosper glider gun") == lifequilt.read("gosper-gun")
    assert lifequilt.evolve("gosper-gun", 30).population == 36 + 5


def grids(most):
    """150 seeded grids: tiny or wide, empty or full, with few or many states above 1."""
    chance = np.random.default_rng(most)
    for _ in range(150):
        shape = chance.integers(1, 6), chance.integers(1, chance.choice([4, 81]))
        live_share, any_state_share = chance.choice([0, 0.1, 0.4, 1], 2)
        is_live = chance.random(shape) < live_share
        states = chance.integers(0, most + 1, shape)
        yield Grid.from_cells(np.where(chance.random(shape) < any_state_share, states, is_live))


@pytest.mark.parametrize(
    ("form", "rule", "most"),
    [
        ("grid", None, 1),
        ("grid", None, 9),
        ("cells", "B36/S23", 1),
        ("rle", "B3/S23", 1),
        ("rle", "/2/256", 255),
    ],
)
def test_what_is_written_is_read_back(form, rule, most):
    for grid in grids(most):
        found = read_pattern(write_pattern(under(rule, grid), form).encode())
        assert (found.frame, found.rule, found.bounds) == (grid, rule, rule and grid.bounds)


FRAGMENTS = [
    *"bo$!.O*AB0123 \t\n\n,;#-_xyzp",
    "99999",
    "x = 3, y = 3",
    ", rule = ",
    ":T",
    "#P ",
    "#R ",
]
FRAGMENTS += [
    "#Life 1.05\n",
    "#Life 1.06\n",
    "[M2]\n",
    "xs4_",
    "```\n",
    "#CXRLE Pos=",
    "4 1 0 0 0\n",
    *("#MCell\n", "#L ", "#BOARD ", "#GOLLY ", "#r ", "[", "]", '"', "⬛", "P1 2 2 ", "-1 -1"),
]


@given(
    st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map(lambda parts: "".join(parts).encode())
)
@example(b"\x1f\x8b")
def test_any_bytes_give_a_pattern_or_our_own_error(data):
    try:
        frame = read_pattern(data).frame
    except InputError as error:
        assert str(error)
    else:
        assert len(frame.cells) == frame.width * frame.height > 0

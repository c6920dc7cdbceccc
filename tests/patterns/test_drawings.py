"""Files that people type: drawings, lists of coordinates and JSON."""

import gzip
import io
import json
from pathlib import Path

import numpy as np
import pytest

import lifequilt
from helpers import cli, picture
from lifequilt import InputError

GLIDER = ".O. ..O OOO"
FLIPPED = "..O O.O .OO"
CASES = json.loads((Path(__file__).parent / "drawings.json").read_text(encoding="utf-8"))


def read(text, **options):
    return lifequilt.read(io.StringIO(text), **options)


def box(grid):
    ys, xs = grid.to_array().nonzero()
    return [row[xs.min() : xs.max() + 1] for row in str(grid).split()[ys.min() : ys.max() + 1]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_hand_drawn_files_and_odd_headers(case):
    Path(case["file"]).write_text(case["input"], encoding="utf-8")
    options = {}
    if case["file"] == "sized_pairs.txt":
        with pytest.raises(
            InputError, match=r"skip,xy' for x then y.*skip,yx' for row then column"
        ):
            lifequilt.read(case["file"])
        options = {"read_as": "skip,xy"}
    grid = lifequilt.read(case["file"], **options)
    if case["generations"]:
        grid = lifequilt.evolve(case["file"], case["generations"], check=True)
    assert box(grid) == case["expected"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("...\n###\n...\n", "... OOO ..."),
        ("###", "OOO"),
        ("# Blinker\n###\n", "OOO"),
        ("#..\n...\n", "O.. ..."),
        ("000\n###\n000", "... OOO ..."),
        ("########\n# Glider\n########\n.O.\n..O\nOOO", GLIDER),
        ("#\n# Block\n#\nOO\nOO", "OO OO"),
        (" O\n  O\nOOO", GLIDER),
        ("  OO\n  OO", "OO OO"),
        ("     \n XXX \n     ", "..... .OOO. ....."),
        ("11\n\n11", "OO .. OO"),
        ("11 11\n11 11", "OO.OO OO.OO"),
        ("_0_\n__0\n000", GLIDER),
        (" 0\n  0\n000", GLIDER),
        ("0 0\n0 0", ".. .."),
        ("OOO\n0O0", "OOO .O."),
        ("AAA\n.A.", "OOO .O."),
        ("bob\nbbo\nooo", GLIDER),
        (".$.\n..$\n$$$", GLIDER),
        ("...$\n###$\n...$", "... OOO ..."),
        ("░█░\n░░█\n███", GLIDER),
        ("⬛\ufe0f⬛\ufe0f\n⬜\ufe0f⬛\ufe0f", "OO .O"),
        ("Glider\n4\n5\n     \n  X\n   X\n XXX", "..... ..O.. ...O. .OOO."),
        ("4\n4\n1001\n0110\n0110\n1001", "O..O .OO. .OO. O..O"),
        ("3\n1\n111", "OOO"),
        ("3x3\n111\n101\n111", "OOO O.O OOO"),
        ("4 3 100\n.+..\n..+.\n+++.", ".O.. ..O. OOO."),
        ("5,3\n.O\n..O\nOOO", ".O... ..O.. OOO.."),
        ("2 3\n# # #\n#   #", "OOO O.O"),
        ("1\n1\n1", "O O O"),
        ("TRUE,FALSE\nFALSE,TRUE", "O. .O"),
        ("|0|1|\n|1|1|", ".O OO"),
        ("#\t\t#\n\t\t\n\t#\t", "O.O ... .O."),
        ("[[0 1 0]\n [0 0 1]\n [1 1 1]]", GLIDER),
        ("[\n  [0,1,0],\n  [0,0,1],\n  [1,1,1],\n]", GLIDER),
        ('".#.",\n"..#",\n"###"', GLIDER),
        ("Look:\n```\n.#.\n..#\n###\n```\nNice!", GLIDER),
        ('{"tags": ["spaceship"], "rows": [" # ", "  #", "###"]}', GLIDER),
        ("[[false, true], [true, true]]", ".O OO"),
        ('[{"x": 1, "y": 0}, {"x": 2, "y": 0}, {"y": 1, "x": 2}]', "OO .O"),
        ("x,y\n1,0\n2,1\n0,2\n1,2\n2,2", GLIDER),
        ('"x","y"\n"10.0","5"\n,\n"11","5"\n', "OO"),
        ('So:\n```json\n{"grid": [[1, 1, 0]]}\n```', "OO."),
        (" # \n  # \n### \n", GLIDER),
        ("row,col\n1,0\n2,1\n0,2\n1,2\n2,2", FLIPPED),
        ("4\n2 2\n3 2\n2 3\n3 3", "OO OO"),
        ("4 4\n\n    \n ## \n ## \n    \n", ".... .OO. .OO. ...."),
        ("3 4\n X  \n  X \nXXX \n   \n", ".O.. ..O. OOO."),
        ("+---+\n| # |\n|  #|\n|###|\n+---+", GLIDER),
        ("| |X| |\n| | |X|\n|X|X|X|", GLIDER),
        ("Glider\n┌─┬─┐\n│ │█│\n├─┼─┤\n│█│█│\n└─┴─┘", ".O OO"),
        ("+-+\n-+-", "O.O .O."),
        ("[[False, True], [True, True],]", ".O OO"),
        ("{{0,1,0},{0,0,1},{1,1,1}};", GLIDER),
        (". O\n  . . O\nO O O", GLIDER),
        (".O.. ....\n..O. .O\nOOO", ".O...... ..O..O.. OOO....."),
    ],
)
def test_what_has_one_reading_is_read_without_a_word(text, cells, caplog):
    assert (read(text), caplog.text) == (picture(cells), "")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1,0\n2,1\n0,2\n1,2\n2,2", {"xy": GLIDER, "yx": FLIPPED}),
        ("[[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]", {"xy": GLIDER, "yx": FLIPPED}),
        ("[(1, 0),\n(2, 1),\n(0, 2), (1, 2), (2, 2)]", {"xy": GLIDER, "yx": FLIPPED}),
        (".O\n. O\nOOO", {"keep": GLIDER, "skip": ".O. .O. OOO"}),
        ("20\n20\n99\n3\n1 1\n1 2\n1 3", {"xy": "O O O", "yx": "OOO"}),
        ("(1, 10)\n(2, 10)\n(0, 10)", {"xy": "OOO", "yx": "O O O"}),
        ("0 0\n0 1\n0 2\n-1 -1", {"skip,yx": "OOO", "keep,yx": "O... .OOO"}),
        ("12 12\n11 11\n10 11", {"skip,xy": "OO", "keep,xy": "OO. ..O"}),
        ("XO\nOO", {"live=X": "O. ..", "live=O": ".O OO"}),
        ("#ee\ne#e", {"live=e": ".OO O.O"}),
        ("T,F\nT,T", {"live=T": "O. OO", "live=F": ".O .."}),
        ("# #\n# #", {"narrow": "O.O O.O", "wide": "OO OO"}),
        ("  ██\n████", {"narrow": "..OO OOOO", "wide": ".O OO"}),
        ("# Two\n#\n.#.", {"skip": ".O.", "keep": "O.. .O."}),
        ("5\n.O\n..O\nOOO", {"skip": GLIDER, "keep": f"5.. {GLIDER}"}),
    ],
)
def test_two_readings_are_named_with_their_flags(text, readings):
    with pytest.raises(InputError) as refusal:
        read(text)
    for answer, cells in readings.items():
        assert f"read_as={answer!r} for" in str(refusal.value)
        assert read(text, read_as=answer) == picture(cells)


@pytest.mark.parametrize(
    ("text", "cells", "answer", "other"),
    [
        ("10 10\n12 10\n11 10\n10 11", "OOO O..", "yx", "OO O. O."),
        ("1 1\n1 1", "OO OO", "narrow", "O.O O.O"),
        ("#.#\n# #", "O.O O.O", "skip", "O.O OO."),
        (" O.\n..O\nOOO", GLIDER, "skip", "O.. ..O OOO"),
        ("0 0\n0 1\n1 1", ".. .O OO", "xy", "O. OO"),
        ("2 2\n1 1\n1 0", "OO O.", "keep", "22 OO O."),
        ("! dblife\n.O\n2.O\n3O", GLIDER, "grid", ".O. 2.O 3O."),
    ],
)
def test_a_usual_reading_comes_with_a_warning(text, cells, answer, other, caplog):
    assert read(text, read_as=answer) == picture(other)
    assert not caplog.text
    assert read(text) == picture(cells)
    assert f"read_as={answer!r} for" in caplog.text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("..O\n.🙂.\nOO.", "line 2: '🙂' is not a cell"),
        ("..O\n.\udce9.\nOO.", "line 2: 'é' is not a cell"),
        ("x = 3, y = 1\n2o🙂!", "line 2: '🙂' is not part of RLE"),
        ("#.Q.\n.#..", "line 1: 'Q' is not a cell"),
        ("\t#\n  #\n ###", "line 1: a tab could be any number of dead cells"),
        (" ▄\n▄▄", "'▄' is not a cell"),
        ("OOO\n###\nOOO", "line 2: '###' could be a comment or cells"),
        ("5 5\n.O.\n..O\nOOO", "line 1: '5 5' is not the size of the 3x3 cells"),
        ("x,y\nNaN,10\n12,11\n10,12\n11,12", "line 2: 'NaN,10' is not a cell"),
        ("3\n10 11\n12 13", "line 1: these numbers are no size or count"),
        ("x = 3, y = 3\n...\n###\n...", "above a drawing, leave this header out"),
        ("#Life 1.05\n#P 0 0\n...\n###", "line 4: '#' is not a cell"),
        ("[[0,1,0],\n[0,0,1],", "line 2: its brackets"),
        ('{"a": [[0,1],', "line 1: this is not JSON"),
        ('{"a": [[0]], "b": [[1]]}', "several arrays of rows, such as 'a' and 'b'"),
        ("[[0, 1], [null, 1]]", "row 2: a row is"),
        ("[[0, 1], [1]]", "row 2: this row has 1 cells"),
        pytest.param("[" * 10**5, "nested too deeply|brackets", id="deep"),
    ],
)
def test_refusals_quote_the_users_own_text(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("sideways", "no reading 'sideways'; read_as= takes xy, yx"),
        ("xy,yx", "xy or yx, not both"),
        ("scale=0", "no reading"),
        ("live=Z", "drawn with 'O' and 'X', not with 'Z'"),
    ],
)
def test_a_wrong_reading_is_refused(answer, complaint):
    with pytest.raises(InputError, match=complaint):
        read("XO\nOO", read_as=answer)


def test_the_flag_and_the_warning_on_the_command_line():
    pairs = "10 10\n12 10\n11 10\n10 11\n"
    assert "--read-as yx" in cli("show", "-", stdin=pairs).stderr
    done = cli("show", "-", "--read-as", "yx", stdin=pairs)
    assert (done.stdout.split(), done.stderr) == (["OO", "O.", "O."], "")


def test_pasted_text_and_streams():
    drawn = " #\n  #\n###\n"
    sources = drawn, "bo$2bo$3o!", io.StringIO(drawn), io.BytesIO(gzip.compress(drawn.encode()))
    assert [lifequilt.read(source) for source in sources] == [picture(GLIDER)] * 4


def test_words_are_drawn_in_cells():
    assert lifequilt.read("text:Hi!") == picture(
        "O...O.O.O O...O...O O...O.O.O OOOOO.O.O O...O.O.O O...O.O.. O...O.O.O"
    )
    assert lifequilt.read("text:T\\nT").height == 19


def test_every_letter_has_a_shape_of_its_own():
    letters = [*map(chr, range(33, 127)), *"éèêëñÅïÜ"]
    shapes = {np.asarray(lifequilt.read(f"text:|{letter}|")).tobytes() for letter in letters}
    assert len(shapes) == len(letters)


@pytest.mark.parametrize(("name", "complaint"), [("text: ", "write text:"), ("text:a🙂", "'🙂'")])
def test_words_that_cannot_be_drawn(name, complaint):
    with pytest.raises(InputError, match=complaint):
        lifequilt.read(name)

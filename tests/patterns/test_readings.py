"""How the rule and the rest of a file choose among its readings."""

import io

import pytest

import lifequilt
from helpers import cli, picture
from lifequilt import InputError

GLIDER = ".O. ..O OOO"
BOARD = "0100000100111000000000000"


def read(text, **options):
    return lifequilt.read(io.StringIO(text), **options)


def test_pairs_are_coordinates_under_the_files_rule():
    done = cli("evolve", "-", "-n", "1", stdin="#R B3/S23\n2 3\n3 2\n3 4\n4 3\n")
    assert [row.strip(".") for row in done.stdout.split() if "O" in row] == ["O", "O.O", "O"]
    assert "--read-as" not in done.stderr


@pytest.mark.parametrize(
    ("text", "rule", "cells"),
    [
        ("2\nO\nO\n", "/2/3", "2 O O"),
        ("2\nO\nO\n", None, "2 O O"),
        ("!Rule: /2/3\n2\nO\nO\n", None, "2 O O"),
        ("2\n1\n1\n", "moore", "2 O O"),
        ("3 1\n2 7\n", "moore", "3O 27"),
        ("2 2\n1 1\n1 0", "Life", "OO O."),
        ("2,3\n3,2\n3,4\n4,3", "Life", ".O. O.O .O."),
        ("2,3\n3,2\n3,4\n4,3", "/2/3", ".O. O.O .O."),
        ('{"rule": "Life", "cells": [[2, 3], [3, 2], [3, 3]]}', None, ".O OO"),
        ("! dblife\n.O\n2.O\n3O", "Life", GLIDER),
        ("      \n      \n11 111\n1    1\n 1    \n", None, "...... ...... OO.OOO O....O .O...."),
        ("11 1\n11", None, "OO.O OO.."),
        ("3 3\n010001111", None, GLIDER),
        ("[2 2 2 1]\n[2 0 2 1]", "/2/3", "222O 2.2O"),
        ("Generation 5\n3 3\nSteps: 2\n.O.\n..O\nOOO\n# Generation 6 is next", None, GLIDER),
        ("x,y\n1.10E+01,0\n1.200000000000000000e+01,0.0e+00\n12,1e+00", None, "OO .O"),
        ("x,y,,\n1,0,,\n2,0,,\n,,,\n2,1,,\n", None, "OO .O"),
        (",x,y\n0,1,0\n1,2,0\n2,2,1\n", None, "OO .O"),
        ('Cells\n"Row";"Note";"Col"\n0;"a; b";1\n# more\n0;;2\n1;c;2.0', None, "OO .O"),
        ("id  x  y\n7   1  0\n8   2  0\n9   2  1", None, "OO .O"),
        ("x\t\ty\talive\n1\t\t0\t1\n2\t\t0\t1\n2\t\t1\t1", None, "OO .O"),
        ("id,x,y\n1,1,0\n2,2,0\n3,2,1\nTotal,5,1", None, "OO .O"),
        ("x,y\n12,12\n11,11\n12,11", None, "OO .O"),
        ("3\n3 3 3\n3 3 O\n2 2 .\nO 3 2", None, "333 33O 22. O32"),
        ("2\n3\t5\n3\t3\n6\tO\n6\t2", "moore", "35 33 6O 62"),
        ("[ 1]\n[  ]\n[11]\n[1 ]", None, ".O .. OO O."),
        ("4\n3\n[]\n[ *]\n[  *]\n[***]", None, "... .O. ..O OOO"),
        ('"0,1,0"\n"0,0,1"\n"1,1,1"', None, GLIDER),
        ('"5, 4",\n"4, 2",\n"9, 9",', "moore", "54 42 99"),
        ("1\t \t1\n \t1\n \t1\t1", None, "O.O .O. .OO"),
        ("11\n|  |", None, "OO .."),
        ("40\n50\n1\n3 3", None, "O"),
        ("3 3\n\n #\n  #\n###\n", None, GLIDER),
        ("v,w,x,y\n0,1,0,0\n1,1,0,1", None, ".O.. OO.O"),
    ],
)
def test_the_only_reading_left_is_taken_without_a_word(text, rule, cells, caplog):
    assert (str(read(text, rule=rule)).split(), caplog.text) == (cells.split(), "")


@pytest.mark.parametrize(
    ("text", "rule", "cells", "word", "other"),
    [
        ("1 0\n2 1\n0 2\n1 2\n2 2", None, GLIDER, "grid", "O. 2O .2 O2 22"),
        ("1 0\n2 1\n0 2\n1 2\n2 2", "Life", GLIDER, "yx", "..O O.O .OO"),
        ("1 0\n2 1\n0 2\n1 2\n2 2", "/2/3", "O. 2O .2 O2 22", "xy", GLIDER),
        ("1 0 2 1 0 2 1 2 2 2", "/2/3", "O.2O.2O222", "xy", GLIDER),
        ("!Name: it\n2O\n.O", "/2/3", "2O .O", "counts", "OO .O"),
        ("2\n.\n1", "/2/3", ". O", "keep", "2 . O"),
        ("5\n3\n1\n.\n3\n1", None, ". 3 O", "keep", "5 3 O . 3 O"),
        ("1\n. \n. \n2 ", "/2/3", ". . 2", "keep", "O . . 2"),
        ("2 4\n\n\no o\n\n", None, ".. .. OO ..", "keep", "24 .. .. OO"),
        ("3; 0; 3; 2; 0; 0", None, "3.32..", "xy", "O..O .... ...O"),
        ("4 5\n-1 0\n0 0", None, "OO", "keep", "OO.... " + "...... " * 4 + ".....O"),
        ("2\n0\n0", "/2/3", "2 . .", "skip", ". ."),
        (BOARD, None, BOARD, "width=5", ".O... ..O.. OOO.. ..... ....."),
        (",".join(BOARD), None, BOARD, "width=5", ".O... ..O.. OOO.. ..... ....."),
        (GLIDER, None, ".O...OOOO", "width=3", GLIDER),
        ("x,y,alive\n0,0,1\n1,0,0\n0,1,1\n1,1,1", None, "O. OO", "keep", "OO OO"),
        ("x,y,on\n0,0,FALSE\n1,0,TRUE", None, "O", "keep", "OO"),
    ],
)
def test_the_usual_reading_names_the_other(text, rule, cells, word, other, caplog):
    assert read(text, rule=rule, read_as=word) == picture(other)
    assert not caplog.text
    assert read(text, rule=rule) == picture(cells)
    assert f"read_as={word!r} for" in caplog.text


@pytest.mark.parametrize("text", ["1 0 2 1 0 2 1 2 2 2", "(11,10), (12,11), (10,12) 11,12 12,12"])
def test_coordinates_on_one_line(text):
    with pytest.raises(InputError, match=r"read_as='xy' for x then y, or read_as='yx' for row"):
        read(text)
    assert read(text, read_as="xy") == picture(GLIDER)


def test_a_row_of_states_is_pairs_under_a_rule_that_lacks_them():
    text = "3; 0; 3; 2; 0; 0"
    with pytest.raises(InputError, match=r"read_as='xy' for .* read_as='yx' for"):
        read(text, rule="Life")
    assert read(text, read_as="grid") == picture("3.32..")
    assert str(read(text, rule="/2/4")) == "3.32.."


def test_a_size_above_a_list_with_negative_numbers_is_not_a_cell():
    assert read("40 40\n0 -1\n1 0\n-1 1\n0 1\n1 1") == picture(GLIDER)
    assert read("1 1\n0 -1\n1 0\n-1 1\n0 1") == picture(GLIDER)  # too small to be their size
    with pytest.raises(InputError, match="read_as='skip' for line 1 as a size"):
        read("4 4\n-1 0\n2 2\n2 3")  # too near the others to be sure


def test_a_board_on_one_line_may_have_any_width(caplog):
    board = "1" + "0" * 1999
    assert read(board).width == 2000
    assert "read_as='width=50' for 50x40" in caplog.text
    assert read(board, read_as="width=200").height == 10
    with pytest.raises(InputError, match="2000 cells do not fill 7x"):
        read(board, read_as="width=7")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Generation 0:\n.O.\n.O.\n\nGeneration 1:\n...\nOO.", "line 5: 'Generation 1:' starts an"),
        ("# step 1\n0,1\n1,1\n# step 2\n1,1\n1,1", "line 4: '# step 2' starts another generation"),
        ("-- Gen 1 --\n10 11\n-- Gen 2 --\n10 12", "line 3: .* starts another generation"),
        ("t=0\n[[0, 1]]\nt=1\n[[1, 1]]", "line 3: 't=1' starts another generation"),
        ("Before\n.O.\n.O.\nAfter\n...\nOO.", "line 4: 'After' .* one pattern"),
        ("gen,x,y\n0,5,5\n0,5,6\n1,4,5", "column 'gen' has several generations"),
        ("x,y\n#DIV/0!,10\n12,11\n10,12", "line 2: 'DIV/0!,10' is not a cell"),
        ("x,y,id\n#DIV/0!,10,1\n12,11,2\n10,12,3", "line 2: 'div/0!,10' is not a cell"),
        ("x,y,state\n5,5,1\n5,6,2", "only the states 0 and 1"),
        ("id,x,y\n1,25,25\n2,26,\n3,27,25\n4,28,25\n5,29,25", "line 3: '26,' is not a cell"),
        ("id,x,y\n1,5,5\n2,6,\n3,7,5", "line 3: '6,' is not a cell"),
        ('x,y,note\n5,5,"open\n5,6,', "its table is damaged"),
    ],
)
def test_a_refusal_names_the_true_cause(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)


def test_a_table_may_hold_any_state_of_the_rule():
    assert read("0,12,1\n19,0,0", rule="/2/20").to_array().tolist() == [[0, 12, 1], [19, 0, 0]]


def test_our_plus_for_a_high_state_is_not_read_as_live():
    with pytest.raises(InputError, match="could be any state above 9"):
        read(".+\n++", rule="/2/20")
    assert read(".+\n++", rule="/2/20", read_as="live=+") == picture(".O OO")

"""`show` and `generate` mean the same by a file and its flags."""

import io
from itertools import product
from pathlib import Path

import pytest

import lifequilt
from lifequilt import InputError

FILES = [
    "bo$2bo$3o!",
    "x = 3, y = 1, rule = /2/3\nABA!",
    "x = 3, y = 1, rule = 345/2/5:T4,3\nADC!",
    "x = 3, y = 1, rule = B36/S23:P5,2\nobo!",
    "x = 3, y = 1, rule = B3/S23:P2,2\n3o!",
    "x = 3, y = 1, rule = B3/S23:T0,2\n3o!",
    "x = 3, y = 1, rule = B3/S23:K3*,2\n3o!",
    "x = 3, y = 1, rule = NoSuchRule\nABC!",
    "123\n456\n",
    "020\n110\n",
]
RULES = [None, "Life", "/2/3", "moore", "B2/S:T6,5"]
PLACINGS = [{}, {"edges": "dead"}, {"edges": "torus"}, {"size": "3x2"}, {"margin": 1}]


def program(text, **options):
    Path("pattern").write_text(text)
    stream = io.BytesIO()
    try:
        lifequilt.generate("pattern", stream, **{"margin": 0} | options)
    except InputError:
        return None
    return stream.getvalue()


@pytest.mark.parametrize("text", FILES)
def test_what_show_writes_gives_the_program_that_its_source_does(text):
    made = 0
    for rule, placing in product(RULES, PLACINGS):
        expected = program(text, rule=rule, **placing)
        try:
            shown = lifequilt.show("pattern", "rle", rule=rule, **placing)
        except InputError:
            assert expected is None, (rule, placing)
            continue
        assert program(shown) == expected, (rule, placing, shown)
        made += expected is not None
    assert made


def test_states_that_an_overriding_rule_lacks_are_not_shown():
    Path("pattern").write_text(FILES[1])
    assert lifequilt.show("pattern", "rle", rule="Life") == "x = 3, y = 1, rule = B3/S23\nobo!\n"

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifequilt import InputError
from lifequilt.life.notation import NAMES, parse_rule
from lifequilt.life.rules.block import BlockRule

LIFE_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)
SPELLINGS = {
    "B3/S23": [
        *(
            "3/S23",
            "b3s23",
            "S23/B3",
            "s23b3",
            "23/3",
            "B3/23",
            "B3_S32",
            " B3 / S23 ",
            "23/3/2",
            "Life",
        ),
        *("LifeHistory", "Conway's Life", "B3/S23M", "B3aceijknqry/S23", LIFE_MAP, LIFE_MAP + "=="),
    ],
    "B3/S": ["B3", "/3", "b3s"],
    "B2/S": ["Seeds", "B2/"],
    "B/S": ["/", "B/S"],
    "B36/S23": ["HighLife", "high life"],
    "B3678/S34678": ["Day & Night", "day and night", "DayAndNight"],
    "B2-a/S12": ["B2cekin/S12", "b2-As12", "12/2-a"],
    "B2/S013V": ["b2s013v", "013/2V"],
    "B245/S3H": ["B245/S3h"],
    "/2/3": ["B2/S/3", "B2/S/C3", "B2/S/G3", "g3b2s", "Brian's Brain", "S/B2/3"],
    "1/1/5V": ["B1/S1V/5", "B1/S1/C5V"],
    "moore": ["Moore"],
    "B2-ac/S": ["B2-a2-c/S", "B2a2-c/S"],
    "B2n3/S23-q": ["LeapLife"],
    "W110": ["w110"],
    "B2o/S2m34H": ["b2-mps2m3omp4h", "2m34/2oH"],
    "2m/2o4om/3H": ["B2o4-p/S2m/3H"],
    "WireWorld": ["Wireworld"],
}


@pytest.mark.parametrize(("name", "spellings"), SPELLINGS.items())
def test_spellings(name, spellings):
    assert {text: parse_rule(text).name for text in spellings} == dict.fromkeys(spellings, name)


def test_every_name_is_spelt_as_its_rule_is():
    assert {name: parse_rule(name).name for name in NAMES} == NAMES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R5,C0,M1,S34..58", "Larger than Life"),
        ("Codd", "rule table"),
        ("Conway++", "a name that"),
        ("WireWorldHistory", "rule table"),
        ("W111", "Wolfram"),
        ("W256", "Wolfram"),
        ("B2o/S2", "no 2o"),
        ("B9/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("B1a/S", "no 1a"),
        ("B2a/S2H", "all eight"),
        ("23/3/1", "2 to 256"),
        ("23/3/257", "2 to 256"),
        ("MAPabc", "86, 22 or 6"),
        ("B3/S23/x", "notation"),
        ("", "not supported"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rule(text)


@given(st.integers(0, 2**512 - 1), st.integers(2, 256))
def test_any_rule_is_read_back_from_its_name(table, states):
    assert parse_rule(BlockRule(table, states).name) == BlockRule(table, states)

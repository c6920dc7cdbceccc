"""Hensel notation: a letter for each shape that a number of neighbours can take."""

import re
from functools import cache

from lifequilt.errors import InputError

# The neighbours clockwise from north, by their weights in a neighbourhood.
RING = {"N": 128, "NE": 64, "E": 8, "SE": 1, "S": 2, "SW": 4, "W": 32, "NW": 256}

# One example of each shape. Five, six and seven neighbours are the gaps of three, two and one.
EXAMPLES = {
    1: {"c": "NE", "e": "N"},
    2: {"a": "N NE", "c": "NE SE", "e": "N E", "i": "N S", "k": "N SE", "n": "NE SW"},
    3: {
        "a": "N NE E",
        "c": "NE SE SW",
        "e": "N E S",
        "i": "NW N NE",
        "j": "N NE W",
        "k": "N E SW",
        "n": "N NE SE",
        "q": "N NE SW",
        "r": "N NE S",
        "y": "N SE SW",
    },
    4: {
        "a": "N NE E SE",
        "c": "NE SE SW NW",
        "e": "N E S W",
        "i": "N NE SE S",
        "j": "N NE S W",
        "k": "N NE SE W",
        "n": "NW N NE SE",
        "q": "N NE E SW",
        "r": "N NE E S",
        "t": "NW N NE S",
        "w": "N NE SW W",
        "y": "N NE SE SW",
        "z": "N NE S SW",
    },
}


@cache
def shapes(count: int) -> dict[str, frozenset[int]]:
    """For each letter of this count, its neighbours in every rotation and reflection."""
    weights = list(RING.values())
    if count > 4:
        return {
            letter: frozenset(sum(weights) - k for k in gaps)
            for letter, gaps in shapes(8 - count).items()
        }
    if count == 0:
        return {"": frozenset({0})}
    return {
        letter: frozenset(
            sum(weights[(flip * list(RING).index(point) + turn) % 8] for point in example.split())
            for turn in (0, 2, 4, 6)
            for flip in (1, -1)
        )
        for letter, example in EXAMPLES[count].items()
    }


def parse(text: str) -> set[int]:
    """The sets of neighbours that one half of a rule, such as `2-a34q`, names."""
    named: set[int] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        known = shapes(int(digit))
        if strange := sorted(set(letters) - set(known)):
            raise InputError(f"Hensel notation has no {digit}{strange[0]}")
        for letter, shape in known.items():
            if not letters or (letter in letters) != bool(minus):
                named |= shape
    return named


def spell(named: set[int]) -> str | None:
    """The shortest text for these sets of neighbours, or None if they are not isotropic."""
    text = ""
    for count in range(9):
        known = shapes(count)
        present = [letter for letter, shape in known.items() if shape <= named]
        absent = [letter for letter, shape in known.items() if not shape & named]
        if len(present) + len(absent) < len(known):
            return None
        if present:
            letters = min("".join(present), "-" + "".join(absent), key=len) if absent else ""
            text += f"{count}{letters}"
    return text

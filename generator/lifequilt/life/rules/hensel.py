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


# A hexagon's neighbours are the same ring without NE and SW. Four are the gaps of two.
HEXAGON = ("N", "E", "SE", "S", "W", "NW")
HEXAGON_EXAMPLES = {
    1: {"": "N"},
    2: {"o": "N E", "m": "N SE", "p": "N S"},
    3: {"o": "N E SE", "m": "N E S", "p": "N SE W"},
}


@cache
def shapes(count: int, hexagonal: bool = False) -> dict[str, frozenset[int]]:
    """For each letter of this count, its neighbourhoods in every rotation and reflection."""
    ring = HEXAGON if hexagonal else tuple(RING)
    if 2 * count > len(ring):
        return {
            letter: frozenset(sum(RING.values()) - k for k in gaps)
            for letter, gaps in shapes(len(ring) - count, hexagonal).items()
        }
    examples = (HEXAGON_EXAMPLES if hexagonal else EXAMPLES).get(count, {"": ""})
    unseen = (0, RING["NE"], RING["SW"], RING["NE"] + RING["SW"]) if hexagonal else (0,)
    return {
        letter: frozenset(
            sum(RING[ring[(flip * ring.index(p) + turn) % len(ring)]] for p in example.split())
            + corners
            for turn in range(0, len(ring), 1 if hexagonal else 2)
            for flip in (1, -1)
            for corners in unseen
        )
        for letter, example in examples.items()
    }


def parse(text: str, hexagonal: bool = False) -> set[int]:
    """The sets of neighbours that one half of a rule, such as `2-a34q`, names.

    As in Golly, a count that comes twice pools its letters, and one minus negates them all.
    """
    pooled: dict[str, str] = {}
    for digit, letters in re.findall(r"(\d)(-?[a-z]*)", text):
        pooled[digit] = pooled.get(digit, "") + letters
    named: set[int] = set()
    for digit, written in pooled.items():
        known, letters = shapes(int(digit), hexagonal), set(written) - {"-"}
        if strange := sorted(letters - set(known)):
            hint = ": a hexagon has o, m and p, and other letters need all eight neighbours"
            raise InputError(f"Hensel notation has no {digit}{strange[0]}{hint * hexagonal}")
        for letter, shape in known.items():
            if not letters or (letter in letters) != ("-" in written):
                named |= shape
    return named


def spell(named: set[int], hexagonal: bool = False) -> str | None:
    """The shortest text for these sets of neighbours, or None if they are not isotropic."""
    text = ""
    for count in range(len(HEXAGON if hexagonal else RING) + 1):
        known = shapes(count, hexagonal)
        present = [letter for letter, shape in known.items() if shape <= named]
        absent = [letter for letter, shape in known.items() if not shape & named]
        if len(present) + len(absent) < len(known):
            return None
        if present:
            letters = min("".join(present), "-" + "".join(absent), key=len) if absent else ""
            text += f"{count}{letters}"
    return text

"""Any grid, in any style, is read exactly, or is refused with a word that reads it exactly."""

import itertools
import json
import random
import re
from typing import NamedTuple

import numpy as np
import pytest

from helpers import under
from lifequilt import Grid, InputError
from lifequilt.life.box import bounding_box
from lifequilt.life.notation import parse_rule
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.patterns.readers import read_pattern

LIVE = "#OoX*x1@+█■⬛🟩"
DEAD = ".-_0 ⬜"
RULES = [None, None, None, *map(parse_rule, ["Life", "/2/3", "/2/10", "moore"])]


class File(NamedTuple):
    text: str
    keeps_border: bool  # False if the style cannot hold dead cells at the edge
    may_refuse: bool = False  # True if the style can have two readings, and neither is usual
    is_unusual: bool = False  # True if another reading is documented as the usual one


def any_cells(chance, rule):
    states = rule.alphabet if rule else range(2)
    height, width = (chance.choice([1, 2, 2, 3, 3, 4, 5, 11, 12]) for _ in "yx")
    density = chance.choice([0.15, 0.5, 0.9]) if 0 in states else 1
    cells = [
        chance.randrange(1, states.stop) if chance.random() < density else 0
        for _ in range(height * width)
    ]
    return np.reshape(cells, (height, width))


def drawing(chance, cells, rule):
    many_states = cells.max() > 1
    live, dead = chance.choice(LIVE), chance.choice(DEAD)
    if many_states:
        live, dead = chance.choice(["O.", "1.", "10"])
    gap = chance.choice(["", "", "", " ", ",", "\t", "; "])
    rows = [gap.join((dead + live + "23456789")[cell] for cell in row) for row in cells]
    trimmed = not gap and dead in ". " and chance.random() < 0.3
    trimmed = trimmed and not (many_states and live == "1")
    if trimmed:
        rows = [row.rstrip(dead) or dead for row in rows]
    above = chance.choice([[], [], ["Generation 1:"], ["# A pattern"], ["!Name: it", "!"]])
    size = ""
    is_column = many_states and cells.shape[1] == 1  # with a size, it would be our own format
    if chance.random() < 0.3 and not (trimmed or is_column):
        size = chance.choice([" ", ",", "\n", "x"]).join(map(str, chance.sample(cells.shape, 2)))
    size_is_like_rows = bool(size) and "x" not in size and (live == "1" or many_states)
    could_start_with_size = (size_is_like_rows and many_states) or (is_column and live == "1")
    may_be_spaced = gap in ("", " ") and (dead == " " or (gap == " " and cells.all()))
    may_be_doubled = live == "█" or (live in "⬛🟩") != (dead == "⬜")
    return File(
        "\n".join([*above, *size.split("\n")[: 2 * bool(size)], *rows]) + "\n",
        keeps_border=not trimmed and dead != " ",
        may_refuse=size_is_like_rows
        or (trimmed and many_states)
        or may_be_spaced
        or may_be_doubled,
        is_unusual=could_start_with_size or (live, dead) == ("1", " "),
    )


def as_json(chance, cells, rule):
    live, dead = chance.choice([(1, 0), (True, False), ("#", "."), ("1", "0"), ("X", "-")])
    rows = [[live if cell else dead for cell in row] for row in cells]
    if cells.max() > 1:
        rows = cells.tolist()
    elif isinstance(live, str) and chance.random() < 0.5:
        rows = ["".join(row) for row in rows]
    value = chance.choice([rows, {"name": "It", "grid": rows}])
    return File(json.dumps(value, indent=chance.choice([None, 1])), keeps_border=True)


def as_pairs(chance, cells, rule):
    left, top = (chance.choice([0, 3, 20]) for _ in "xy")
    order = chance.choice([1, -1])
    pairs = [(x + left, y + top)[::order] for y, x in np.argwhere(cells).tolist()]
    chance.shuffle(pairs)
    gap = chance.choice([" ", ","])
    lines = [f"{a}{gap}{b}" for a, b in pairs]
    if chance.random() < 0.3:
        before, after = chance.choice([("", ""), ("id" + gap, ""), ("", gap + "note")])
        heading = before + gap.join("xy"[::order]) + after
        lines = [f"{n}{gap}" * bool(before) + line + after for n, line in enumerate(lines)]
        return File("\n".join([heading, *lines]), keeps_border=False)
    above = chance.choice([[], ["40 40"], [str(len(pairs))], ["40", "50", str(len(pairs))]])
    if not above and chance.random() < 0.3:
        lines = [" ".join(lines)]
    could_be_states = rule and np.max(pairs) in rule.alphabet
    is_unusual = order == -1 or could_be_states
    return File("\n".join(above + lines), False, may_refuse=True, is_unusual=is_unusual)


def shown(cells, file):
    return (cells if file.keeps_border else cells[bounding_box(cells).slices]).tolist()


@pytest.mark.parametrize(("style", "least"), [(drawing, 2), (as_json, 0), (as_pairs, 5)])
def test_any_grid_in_any_style(style, least, caplog):
    chance = random.Random(12)

    def read(read_as=None):
        caplog.clear()
        return shown(read_pattern(file.text.encode(), read_as, rule).frame.array, file)

    for _ in range(1500):
        rule = chance.choice(RULES[:-1] if style is as_pairs else RULES)
        cells = any_cells(chance, rule)
        cells = np.minimum(cells, 1) if style is as_pairs else cells
        if np.count_nonzero(cells) < least:
            continue
        file = style(chance, cells, rule)
        try:
            is_right, message = read() == shown(cells, file), caplog.text
            assert is_right or (file.is_unusual and message), (file, rule)
        except InputError as error:
            is_right, message = False, str(error)
            assert file.may_refuse, (file, rule, message)
        offered = []
        for words in re.findall(r"read_as='(.+?)' for", message):
            offered.append(read(words))
            assert not caplog.text, (file, rule, words)
        assert is_right or shown(cells, file) in offered, (file, rule, message)


def test_the_grid_format_reads_back_with_any_number_of_states():
    chance = random.Random(5)
    for rule in map(parse_rule, ["/2/12", "/2/256"]):
        for cells in (any_cells(chance, rule) for _ in range(100)):
            cells[chance.randrange(len(cells)), 0] = rule.alphabet[-1]
            text = write_pattern(under(rule, Grid.from_cells(cells)), "grid")
            assert np.array_equal(read_pattern(text.encode(), rule=rule).frame, cells), text


@pytest.mark.parametrize("form", ["grid", "cells"])
@pytest.mark.parametrize("rule", RULES[2:], ids=lambda rule: rule.name if rule else "none")
def test_our_own_formats_read_back(form, rule):
    chance = random.Random(5)
    # In a narrow grid, the first rows can look like the size of the rest.
    states = rule.alphabet[:3] if rule else range(3)
    narrow = [np.reshape(c, (-1, 1)) for n in (3, 4) for c in itertools.product(states, repeat=n)]
    for cells in narrow + [any_cells(chance, rule) for _ in range(200)]:
        cells = np.minimum(cells, 1) if form == "cells" else cells
        text = write_pattern(under(rule, Grid.from_cells(cells)), form)
        told = rule if form == "grid" else None  # the cells format names its rule
        assert read_pattern(text.encode(), rule=told).frame.array.tolist() == cells.tolist(), text

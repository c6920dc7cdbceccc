"""Life 1.06: a line `x y` for each live cell."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_DIGITS, check_size
from lifequilt.patterns.formats.life105 import with_rule_line
from lifequilt.patterns.formats.text import HEAD, data_lines, line_number
from lifequilt.patterns.pattern import Pattern

SIGNATURE = re.compile(r"^[ \t]*#[ \t]*Life[ \t]*1\.06", re.IGNORECASE | re.MULTILINE)
NUMBER = rf"[-+]?+[0-9]{{1,{MAX_DIGITS}}}+"
PAIR = rf"{NUMBER}[ \t,;]++{NUMBER}"
NOT_A_CELL = re.compile(rf"^(?![ \t]*+(?:{PAIR}[ \t]*+)?(?:[#!]|$)).{{0,40}}", re.MULTILINE)
PIECE = 2**20  # characters read at once


def claims(text: str) -> bool:
    """Without the signature: pairs of numbers, some of which no grid of digits could hold."""
    if SIGNATURE.search(text):
        return True
    lines = [line.text for line in islice(data_lines(text), 1000)]
    number = r"(?:0|-?[1-9][0-9]*)"
    pairs = all(re.fullmatch(rf"{number}[ \t]+{number}", line) for line in lines)
    return pairs and len(lines) > 1 and any(re.search(r"-|[0-9]{2}", line) for line in lines)


def read(text: str) -> Pattern:
    signature = SIGNATURE.search(text, 0, HEAD)
    start = signature.start() if signature else 0
    pieces: list[NDArray[np.int32]] = []  # relative to the first cell, to be small
    first = low = high = np.zeros(2, np.int64)
    for points in _points(text, start):
        if not pieces:
            first = low = high = points[0]
        low, high = np.minimum(low, points.min(0)), np.maximum(high, points.max(0))
        check_size(*(high - low + 1).tolist())
        pieces.append((points - first).astype(np.int32))
    cells = np.zeros((high - low + 1)[::-1], np.uint8)
    for piece in pieces:
        x, y = (piece + (first - low)).T
        cells[y, x] = 1
    return with_rule_line(text, Grid.from_array(cells), (int(low[0]), int(low[1])))


def _points(text: str, start: int) -> Iterator[NDArray[np.int64]]:
    """The coordinates, a piece of the text at a time."""
    while start < len(text):
        end = text.find("\n", start + PIECE) + 1 or len(text)
        if bad := NOT_A_CELL.search(text, start, end):
            raise LineError(
                line_number(text, bad.start()),
                f"{bad[0]!r} is not a cell: write x and y, of {MAX_DIGITS} digits at most",
            )
        numbers = re.sub(r"[#!].*|[,;]", " ", text[start:end])
        if numbers.strip():
            yield np.fromstring(numbers, np.int64, sep=" ").reshape(-1, 2)
        start = end

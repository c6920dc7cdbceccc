"""Read Life 1.06: a line `x y` for each live cell."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_DIGITS, MAX_PAIRS, check_count, check_size
from lifequilt.patterns import rule_lines
from lifequilt.patterns.lines import find_line, line_number, quoted
from lifequilt.patterns.pattern import Pattern

SIGNATURE = r"#[ \t]*Life[ \t]*1\.06"
NUMBER = rf"[-+]?+[0-9]{{1,{MAX_DIGITS}}}+"
PAIR = rf"[(\[]?+ ?+({NUMBER})[ \t,;]++({NUMBER})[ )\],;]*+"  # `3 -4`, `3,-4` or `(3, -4),`
# A line that holds something other than a pair and a comment.
BAD_LINE = rf"\n(?![ \t]*+(?:{PAIR}[ \t]*+)?(?:[#!\n]|\Z))(?P<line>.{{0,40}})"
PUNCTUATION_TO_SPACES = str.maketrans("()[],;", "      ")
PIECE_SIZE = 2**20  # characters read at once


def claims(head: str) -> bool:
    return bool(find_line(SIGNATURE, head))


def read(text: str, start: int = 0) -> Pattern:
    """Return the cells that are listed below the signature, or else from the offset `start` on."""
    if signature := find_line(SIGNATURE, text):
        start = signature.start()
    check_count(text.count("\n"), MAX_PAIRS, "lines")
    pieces: list[NDArray[np.int32]] = []  # relative to the first cell, so that 32 bits are enough
    first = low = high = np.zeros(2, np.int64)
    for points in _pairs(text, start):
        if not pieces:
            first = low = high = points[:, 0]
        low, high = np.minimum(low, points.min(1)), np.maximum(high, points.max(1))
        check_size(*(high - low + 1).tolist())
        pieces.append((points - first[:, None]).astype(np.int32))
    cells = np.zeros((high - low + 1)[::-1], np.uint8)
    for piece in pieces:
        x, y = piece + (first - low)[:, None]
        cells[y, x] = 1
    rule, bounds = rule_lines.find(rule_lines.IN_LIFE, text)
    return Pattern(Grid.from_cells(cells), rule, bounds, (int(low[0]), int(low[1])))


def _pairs(text: str, start: int) -> Iterator[NDArray[np.int64]]:
    """Yield an array for each piece of the text, with a row of x values and a row of y values."""
    while start < len(text):
        stop = text.find("\n", start + PIECE_SIZE) + 1 or len(text)
        piece = "\n" + text[start:stop]
        if bad := re.search(BAD_LINE, piece):
            cause = f"is not a cell: write x and y, of {MAX_DIGITS} digits at most"
            line = line_number(text, start + bad.start())
            raise LineError(line, f"{quoted(bad['line'])} {cause}")
        if "#" in piece or "!" in piece:
            piece = re.sub(r"#.*", "", piece.replace("!", "#"))
        if piece.strip():
            numbers = np.fromstring(piece.translate(PUNCTUATION_TO_SPACES), np.int64, sep=" ")
            yield np.ascontiguousarray(numbers.reshape(-1, 2).T)
        start = stop

"""Read a list of live cells that has no `#Life 1.06` line to say what its numbers mean."""

import math
import re
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.formats import life106
from lifequilt.patterns.freehand.pair_lines import PAIR, axis_order, one_pair_per_line
from lifequilt.patterns.freehand.size_lines import numbers_in
from lifequilt.patterns.lines import Line, data_lines, find_line, is_prose, quoted
from lifequilt.patterns.pattern import Pattern

MAX_HEADING_LINES = 8
END_MARK = r"\n[ \t]*+-1[ \t,]++-1\s*+\Z"
# A pair with one side missing or mistyped, such as `12,` or `NaN,10`.
DAMAGED_PAIR = re.compile(r"(?i)^\d+ *[,;\t]|^[^,;]*[,;\t] *\d+$|\b(nan|inf|null|none|n/?a)\b")
LARGE_NUMBER = r"[2-9][0-9]|[0-9][2-9]"  # neither a single state, nor a row of 0 and 1
TABLE_ROW = r"[0-9]([,;\t] *)(?:[0-9]\1){4}"  # such as `3; 0; 3; 2; 0; 0`, with no sign of pairs
# Only cells follow a heading such as `x,y`. A plural, such as `rows cols`, may stand over a size.
AXIS_NAMES = r"(?i)\W*(x\W+y|y\W+x|row\W+col(umn)?|col(umn)?\W+row)\W*"


class ListStart(NamedTuple):
    """The first thousand lines of a list."""

    heading: list[Line]  # titles, sizes and the names of the axes
    body: list[Line]
    pairs: list[tuple[int, int]]  # those in the body
    stated: list[int]  # the numbers in the heading: the board's size, or a count of cells


def read(text: str, hints: Hints, is_json: bool = False) -> Pattern | None:
    """Return the listed cells, or None if the text is a drawing or a table of states."""
    if hints.chosen("grid"):
        return None
    is_table_row = bool(find_line(TABLE_ROW, text))
    text = one_pair_per_line(text, hints)
    heading, body, pairs, stated = start = hints.once(_parse_start, text)
    if not pairs:
        return None
    extras = {} if is_json else _pairs_that_may_not_be_cells(text, start)
    named_order = next(filter(None, (axis_order(line.text) for line in heading)), None)
    order = hints.chosen("xy", "yx") or named_order or _order(start, extras, is_table_row, hints)
    if order == "grid":
        return None
    if stated and len(pairs) not in stated and max(stated) < max(map(max, pairs)):
        raise LineError(heading[-1].number, "these numbers are no size or count of the cells below")
    if extras:
        gap = min(math.dist(pairs[0], pair) for pair in pairs[1:])
        is_far = "size" in extras and len(pairs) > 2 and gap >= 3  # as a cell, it would just die
        meanings = {"skip": " and ".join(extras.values()), "keep": "every pair as a cell"}
        doubt = "a pair in this list may not be a cell"
        if hints.ask(doubt, meanings, "skip" if is_far else None) == "skip":
            text = text.rstrip().rpartition("\n")[0] if "end" in extras else text
            body = body[1:] if "size" in extras else body
    offset = len(text) - len(text.split("\n", body[0].number - 1)[-1])
    listed: Pattern = hints.once(life106.read, text, offset)
    if order == "xy" or not listed.origin:
        return listed
    return replace(listed, frame=Grid.from_cells(listed.frame.array.T), origin=listed.origin[::-1])


def _parse_start(text: str) -> ListStart:
    """Return the start of a list. If the text is not a list, it has no pairs."""
    lines = [Line(number, line[:200]) for number, line in islice(data_lines(text), 1000)]
    heading_length = _heading_length(lines)
    heading, body = lines[:heading_length], lines[heading_length:]
    pairs = [(int(pair[1]), int(pair[2])) for line in body if (pair := PAIR.fullmatch(line.text))]
    return ListStart(heading, body, pairs, numbers_in(*heading))


def _heading_length(lines: list[Line]) -> int:
    """Return how many lines stand above a list's pairs: all of them, if this is not a list."""
    not_pairs = [line for line in lines if not PAIR.fullmatch(line.text)]
    length = lines.index(not_pairs[-1]) + 1 if not_pairs else 0
    if length == len(lines):
        return length
    for count, line in enumerate(lines[:MAX_HEADING_LINES], 1):
        if re.fullmatch(AXIS_NAMES, line.text):
            return count
    strays = [line for line in not_pairs if not (numbers_in(line) or axis_order(line.text))]
    strays = [line for line in strays if not is_prose(line.text) or DAMAGED_PAIR.search(line.text)]
    if not strays and length <= MAX_HEADING_LINES:
        return length
    is_mostly_pairs = len(lines) > 2 * len(not_pairs)
    if is_mostly_pairs and any(re.search(LARGE_NUMBER, line.text) for line in lines[length:]):
        number, stray = (strays or not_pairs)[-1]
        raise LineError(number, f"{quoted(stray)} is not a cell: write two whole numbers")
    return len(lines)


def _pairs_that_may_not_be_cells(text: str, start: ListStart) -> dict[str, str]:
    """Describe the first pair as "size" if all cells fit in it, and a closing `-1 -1` as "end"."""
    heading, body, pairs, stated = start
    cells = pairs[:-1] if pairs[-1] == (-1, -1) else pairs
    extras = {}
    is_below_axes = heading and re.fullmatch(AXIS_NAMES, heading[-1].text)
    if len(cells) > 1 and not is_below_axes and stated in ([], [len(pairs) - 1]):
        # A board is numbered from 0 or 1, unless some of its cells have negative numbers.
        axes = zip(*cells[1:], strict=True)
        sides = [max(axis) - min(axis) + 1 if min(axis) < 0 else max(axis) for axis in axes]
        if min(cells[0]) >= max(min(sides), 1) and max(cells[0]) >= max(sides):
            extras["size"] = f"line {body[0].number} as a size"
    if cells and min(map(min, cells)) >= 0 and re.search(END_MARK, text[-100:]):
        extras["end"] = "'-1 -1' as the end"
    return extras


def _order(start: ListStart, extras: dict[str, str], is_table_row: bool, hints: Hints) -> str:
    """Return `xy` or `yx`; or `grid` if the numbers are states, and not coordinates."""
    _, body, pairs, stated = start
    states_one_cell = stated[2:] == [1] and 1 not in stated[:2]  # below two sides, a count of 1
    is_drawn_with_ones = all(set(line.text) <= set("1 ") for line in body)
    if is_drawn_with_ones or (len(pairs) == 1 and not states_one_cell):
        return "grid"
    if any(min(pair) < 0 for pair in (pairs[:-1] if "end" in extras else pairs)):
        return "xy"  # rows and columns have no negative numbers
    # Could it be a table of two columns, perhaps below its size?
    starts_with_size = not stated and sorted(pairs[0]) == sorted((2, len(pairs) - 1))
    rows = pairs[1:] if starts_with_size else pairs
    has_table_size = starts_with_size or {2, len(rows)} <= set(stated)
    numbers = {number for row in rows for number in row}
    are_digits = numbers <= set(range(10))
    if numbers <= {0, 1} and (has_table_size or (len(rows) == 2 and not stated)):
        return "grid"
    if are_digits and len(set(rows)) < len(rows):  # a list would not name a cell twice
        return "grid"
    meanings = {"xy": "x then y", "yx": "row then column"}
    # Life 1.06 without its first line has two numbers and a space on each line, and no size.
    is_life106 = re.fullmatch(r"[-0-9\s]+", body[0].text) and not stated and "size" not in extras
    usual = "xy" if is_life106 else None
    if are_digits and (has_table_size or not stated):
        meanings["grid"] = "a grid of states"
        if is_table_row or numbers <= (hints.states or {0, 1}):
            usual = "grid"
    return hints.ask("this list of pairs is ambiguous", meanings, usual)

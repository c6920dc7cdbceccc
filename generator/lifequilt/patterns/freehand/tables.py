"""Read rows with separators between their cells, as spreadsheets and programs write them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from lifequilt.errors import InputError, LineError
from lifequilt.limits import MAX_SIDE, check_size
from lifequilt.patterns.freehand.symbols import DIGITS, HIGH_STATES
from lifequilt.patterns.lines import STATE_FIELD, Line, at_line, quoted

# A state, one symbol or nothing, perhaps in quotes.
FIELD = re.compile(rf"""(?i)\s*+(["']?)\s*+(?:{STATE_FIELD}|([^\s"']))?\s*+\1\s*+""")
STARTS_WITH_STATE = re.compile(rf"""(?i)\s*+(["']?)(?:{STATE_FIELD})\1(?:\s|$)""")


def separator_of(lines: list[Line], symbols: set[str]) -> str | None:
    """Return what stands between the cells, or None if this is no table. " " means any blanks."""
    if marks := [mark for mark in ";,|" if mark in symbols]:
        return marks[0]
    texts = [line.text for line in lines if line.text.strip()]
    has_inner_tab = any("\t" in text.strip() for text in texts)
    if len(symbols) == 1 and "." not in symbols:  # its blanks may be dead cells
        tabs_vary = len({text.rstrip().count("\t") for text in texts}) > 1
        cells_touch = (re.search(r"\S *+\S", text) for text in texts)  # with no tab between them
        return "\t" if (has_inner_tab or tabs_vary) and not any(cells_touch) else None
    if symbols <= DIGITS or all(map(STARTS_WITH_STATE.match, texts)):
        return "\t" if has_inner_tab else " "
    return None


def split_cells(lines: list[Line], separator: str, states: frozenset[int]) -> list[Line]:
    """Return the rows with one character for each field, and a space for an empty one."""
    cell_of = lru_cache(2**16)(partial(_cell, states))
    rows: list[Line] = []
    for number, text in lines:
        if text.strip(" " if separator == "\t" else None):  # a line of tabs has empty fields
            with at_line(number):
                rows.append(Line(number, _split_row(text, separator, cell_of)))
                check_size(len(rows[-1].text), len(rows))
    return rows


def _cell(states: frozenset[int], field: str) -> str:
    """Return a field's character. A number above 9 must be one of the rule's `states`."""
    if match := FIELD.fullmatch(field):
        _, digit, true, false, symbol = match.groups()
        return digit or symbol or ("1" if true else "0" if false else " ")
    for symbol, state in HIGH_STATES.items():
        if state in states and field.strip() == str(state):
            return symbol
    cause = "is not a single digit or symbol, nor a state of the rule"
    raise InputError(f"{quoted(field.strip()[:20])} {cause}")


def _split_row(text: str, separator: str, cell_of: Callable[[str], str]) -> str:
    bare = text.strip(" ").replace(separator + " ", separator)
    is_regular = len(bare) % 2 and bare[1::2] == separator * (len(bare) // 2)
    if is_regular and bare[::2].encode(errors="replace").isdigit():
        return bare[::2]  # the usual table, without the cost of splitting it
    fields = text.split(None if separator == " " else separator, MAX_SIDE)
    check_size(len(fields), 1)
    if len(fields) == 1 and fields[0].encode(errors="replace").isdigit():
        return fields[0]  # digits with nothing between them
    return "".join(map(cell_of, fields))


def full_rectangle(rows: list[Line], dead: str) -> list[Line]:
    """Return the rows without empty rows and outer columns. Raise LineError at any other gap."""
    indent = min(len(text) - len(text.lstrip()) for _, text in rows if text.strip())
    rows = [Line(number, text[indent:].rstrip()) for number, text in rows if text.strip()]
    for number, text in rows:
        if " " in text:
            raise LineError(number, f"a field is empty; write {dead} for a dead cell")
        if len(text) != len(rows[0].text):
            cause = f"this row has {len(text)} cells, but the first has {len(rows[0].text)}"
            raise LineError(number, cause)
    return rows

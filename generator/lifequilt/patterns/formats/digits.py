"""Grids of digits: bare, or split by commas, semicolons, tabs or spaces."""

import re

import numpy as np

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_SIDE, check_size
from lifequilt.patterns.formats.text import Line, at_line, data_lines, first_line
from lifequilt.patterns.pattern import Pattern

EMPTY = ord("_")  # a field with nothing in it
# A digit as spreadsheets and NumPy may write it: quoted, or as a float.
FIELD = re.compile(
    r"""\s*+(["']?)\s*+(?:([0-9])(?:[.,]0++)?(?:e\+?0++)?)?\s*+\1\s*+""", re.IGNORECASE
)


def claims(text: str) -> bool:
    line = first_line(text).text
    if not re.fullmatch(r"""[0-9,;"'][0-9,;"'.eE+\s-]*""", line):
        return False
    # Without a 0 or a 1, dots or Os would make this our own grid format.
    bare = re.fullmatch(r"[2-9.]+", line)
    return not (bare and any(re.search(r"[.O]", other.text) for other in data_lines(text)))


def read(text: str) -> Pattern:
    lines = _lines(text)
    separator = next((s for s in ";,\t" if any(s in line.text.strip() for line in lines)), None)
    found: list[tuple[int, bytes]] = []
    for line in lines:
        row = _row(line, separator)
        with at_line(line.number):
            check_size(len(row), len(found) + 1)
        found.append((line.number, row))
    if any(b"0" in row for _, row in found) or not any(b"1" in row for _, row in found):
        found = _without_padding(found)
    else:  # a sheet of ones and blanks
        width = max(len(row) for _, row in found)
        found = [(number, row.ljust(width, b"_").replace(b"_", b"0")) for number, row in found]
    with at_line(lines[0].number):
        check_size(len(found[0][1]) if found else 0, len(found))
    cells = np.frombuffer(b"".join(row for _, row in found), np.uint8) - ord("0")
    frame = Grid(len(found[0][1]), len(found), cells.tobytes())
    ambiguity = None
    pairs = frame.width == 2 and all(re.fullmatch(r"\d\s+\d", line.text.strip()) for line in lines)
    if pairs and cells.max() > 1 and len({row for _, row in found}) == len(found):
        ambiguity = (
            f"line {lines[0].number}: this could be coordinates or a grid of states; "
            "start the file with '#Life 1.06' for coordinates, or name the grid's --rule"
        )
    return Pattern(frame, ambiguity=ambiguity)


def _lines(text: str) -> list[Line]:
    """The lines of data, with their leading tabs: those may be empty fields."""
    lines: list[Line] = []
    for line in data_lines(text, strip=False):
        lines.append(line)
        with at_line(line.number):
            check_size(len(line.text) // 32 + 1, len(lines))
    return lines


def _row(line: Line, separator: str | None) -> bytes:
    """A digit for each field, or EMPTY."""
    fields = line.text.split(separator, MAX_SIDE)
    joined = "".join(fields)
    if joined.isdigit() and (len(fields) == 1 or (len(joined) == len(fields) and all(fields))):
        return joined.encode()
    row = bytearray()
    for field in fields:
        if not (match := FIELD.fullmatch(field)):
            raise LineError(line.number, f"{field.strip()[:20]!r} is not a single digit")
        row.append(ord(match[2]) if match[2] else EMPTY)
    return bytes(row)


def _without_padding(found: list[tuple[int, bytes]]) -> list[tuple[int, bytes]]:
    """The rows without the empty rows and columns around a table; no other gap is allowed."""
    found = [(number, row.rstrip(b"_")) for number, row in found if row.strip(b"_")]
    indent = min((len(row) - len(row.lstrip(b"_")) for _, row in found), default=0)
    for number, row in found:
        if EMPTY in row[indent:]:
            raise LineError(number, "a field is empty; write 0 for a dead cell")
        if len(row) != len(found[0][1]):
            raise LineError(
                number,
                f"this row has {len(row) - indent} cells, "
                f"but the first has {len(found[0][1]) - indent}",
            )
    return [(number, row[indent:]) for number, row in found]

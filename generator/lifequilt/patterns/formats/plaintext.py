"""Plaintext (`.cells`), and our own `grid` format: a character for each cell."""

import re

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.life.notation import split_rule
from lifequilt.limits import check_size
from lifequilt.patterns.formats.text import (
    DATA_LINE,
    HEAD,
    at_line,
    first_line,
    line_number,
    strange,
)
from lifequilt.patterns.pattern import Pattern

STATES = bytes.maketrans(b".Oo*Xx23456789", bytes([0, 1, 1, 1, 1, 1, *range(2, 10)]))
BLANK = re.compile(r"\n[ \t]*+(?=\n)")
RULE_COMMENT = re.compile(r"^[ \t]*[!#][ \t]*rule[ \t]*[:=](.+)", re.IGNORECASE | re.MULTILINE)


def claims(text: str) -> bool:
    return bool(re.fullmatch(r"[.Oo*Xx2-9 \t]+", first_line(text).text))


def read(text: str) -> Pattern:
    """Blank lines between rows are rows, and rows may be short."""
    found: dict[int, bytes] = {}
    width = seen = 0
    y, line = -1, 1
    spaced: list[tuple[int, str]] = []
    for match in DATA_LINE.finditer(text):
        line += text.count("\n", seen, match.start())
        y += 1 + (len(BLANK.findall(text, seen, min(match.start(), seen + HEAD))) if found else 0)
        seen = match.end()
        with at_line(line):
            check_size(max(width, len(match[1]) // 4 + 1), y + 1)  # before any copy of it
            found[y] = cells_of("".join(match[1].split()), line)
            width = max(width, len(found[y]))
            check_size(width, y + 1)
        spaced.append((line, match[0].rstrip()))
    if not any(0 in row for row in found.values()):
        _refuse_spaces(spaced)
    cells = b"".join(found.get(row, b"").ljust(width, b"\0") for row in range(y + 1))
    frame = Grid(width, y + 1, cells)
    comment = RULE_COMMENT.search(text, 0, HEAD)
    if not comment:
        return Pattern(frame)
    with at_line(line_number(text, comment.start())):
        return Pattern(frame, *split_rule(comment[1]), (-(width // 2), -(frame.height // 2)))


def cells_of(row: str, line: int) -> bytes:
    """The states in a row of characters."""
    if bad := re.search(r"[^.Oo*Xx2-9]", row):
        raise LineError(line, f"{strange(bad[0])} is not a cell: dead is '.', live is 'O' or '*'")
    return row.encode().translate(STATES)


def _refuse_spaces(rows: list[tuple[int, str]]) -> None:
    """With no dots at all, a space might be a dead cell or might be stray."""
    indent = min(len(row) - len(row.lstrip()) for _, row in rows)
    for line, row in rows:
        if re.search(r"\s", row[indent:]):
            raise LineError(line, "are the spaces dead cells? Write a dead cell as '.'")

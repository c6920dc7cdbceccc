"""Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line."""

import re

import numpy as np

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.life.notation import split_rule
from lifequilt.limits import check_size, number
from lifequilt.patterns.formats.plaintext import cells_of
from lifequilt.patterns.formats.text import HEAD, at_line, first_line, line_number
from lifequilt.patterns.pattern import Pattern

SIGNATURE = re.compile(r"^[ \t]*#[ \t]*Life[ \t]*1\.05", re.IGNORECASE | re.MULTILINE)
BLOCK = re.compile(r"#P(?:\s+([-+]?[0-9]+)[\s,]+([-+]?[0-9]+))?", re.IGNORECASE)
RULE_LINE = re.compile(r"^[ \t]*#R[ \t]+(?![-+]?\d+[ \t]+[-+]?\d+[ \t]*$)(\S.*)", re.I | re.M)


def claims(text: str) -> bool:
    """Blocks are enough without the signature; but `#P` also turns up in RLE."""
    if SIGNATURE.search(text):
        return "$" not in re.sub(r"#.*", "", text)
    drawn = re.fullmatch(r"[.*O]+", first_line(text).text)
    return bool(drawn and re.search(r"^[ \t]*#P[ \t]+[-+]?[0-9]", text, re.I | re.M))


def read(text: str) -> Pattern:
    signature = SIGNATURE.search(text, 0, HEAD)
    start = signature.start() if signature else 0
    placed: list[tuple[int, int, bytes]] = []
    x = y = left = top = right = bottom = 0
    line = line_number(text, start)
    for match in re.compile(r"\S.*").finditer(text, start):  # Golly skips blank rows here
        line += text.count("\n", start, match.start())
        start, content = match.start(), match[0].rstrip()
        with at_line(line):
            if block := BLOCK.fullmatch(content):
                x, y = number(block[1] or "0"), number(block[2] or "0")
            elif re.match(r"#P\s", content, re.IGNORECASE):
                raise LineError(line, "#P takes two whole numbers, x and y")
            elif content[0] not in "#!":
                check_size(len(content) // 4 + 1, 1)  # before any copy of a huge line
                row = cells_of("".join(content.split()), line)
                if not placed:
                    left, top, right, bottom = x, y, x, y
                left, right = min(left, x), max(right, x + len(row))
                top, bottom = min(top, y), max(bottom, y + 1)
                check_size(right - left, bottom - top)
                placed.append((x, y, row))
                y += 1
    cells = np.zeros((max(bottom - top, 1), max(right - left, 1)), np.uint8)
    for x, y, row in placed:
        view = cells[y - top, x - left : x - left + len(row)]
        np.maximum(view, np.frombuffer(row, np.uint8), out=view)
    return with_rule_line(text, Grid.from_array(cells), (left, top))


def with_rule_line(text: str, frame: Grid, origin: tuple[int, int]) -> Pattern:
    """The pattern, with the rule of any `#R` line: Life 1.06 and macrocell have one too."""
    match = RULE_LINE.search(text, 0, HEAD)
    if not match:
        return Pattern(frame, origin=origin)
    with at_line(line_number(text, match.start())):
        return Pattern(frame, *split_rule(match[1]), origin)

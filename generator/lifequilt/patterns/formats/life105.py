"""Read Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line."""

import re
from collections.abc import Iterator

import numpy as np

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_BLOCKS, MAX_DIGITS, check_count, check_size
from lifequilt.patterns import lines, rule_lines
from lifequilt.patterns.lines import PLAINTEXT_STATES, find_line
from lifequilt.patterns.pattern import Pattern

SIGNATURE = r"#[ \t]*Life[ \t]*1\.05"
NUMBER = rf"([-+]?[0-9]{{1,{MAX_DIGITS}}})"
BLOCK = re.compile(rf"#P(?:\s*+{NUMBER}[\s,]++{NUMBER})?", re.IGNORECASE)
NOT_A_CELL = 255
STATE_OF = bytes(PLAINTEXT_STATES.get(chr(code), NOT_A_CELL) for code in range(256))


def claims(head: str) -> bool:
    """Return whether a text has the signature and no RLE, or has `#P` blocks of rows."""
    if find_line(SIGNATURE, head):
        return "$" not in re.sub(r"#.*", "", head)
    starts_with_row = re.fullmatch(r"[.*O]+", lines.first_data_line(head))
    return bool(starts_with_row and find_line(r"#P[ \t]*+[-+]?[0-9]", head))


def read(text: str) -> Pattern:
    signature = find_line(SIGNATURE, text)
    placed = list(_rows(text, signature.start() if signature else 0)) or [(0, 0, b"\0")]
    left, right = min(x for x, _, _ in placed), max(x + len(row) for x, _, row in placed)
    top, bottom = min(y for _, y, _ in placed), max(y for _, y, _ in placed) + 1
    check_size(right - left, bottom - top)
    cells = np.zeros((bottom - top, right - left), np.uint8)
    for x, y, row in placed:
        view = cells[y - top, x - left : x - left + len(row)]
        np.maximum(view, np.frombuffer(row, np.uint8), out=view)
    rule, bounds = rule_lines.find(rule_lines.IN_LIFE, text)
    return Pattern(Grid.from_cells(cells), rule, bounds, (left, top))


def _rows(text: str, start: int) -> Iterator[tuple[int, int, bytes]]:
    """Yield each row's x, y and states. As in Golly, blank lines are skipped."""
    x = y = blocks = 0
    for number, line in lines.all_lines(text, start):
        content = line.strip()
        if not content or content[0] == "!":
            continue
        # A row such as `#.#` is refused by `_states`. Skipping it as a comment would lose cells.
        if content[0] != "#" or (blocks and re.fullmatch(r"#[#.]+", content)):
            yield x, y, _states(content, number)
            y += 1
        elif block := BLOCK.fullmatch(content):
            x, y = (int(block[1]), int(block[2])) if block[1] else (x, y)
            blocks += 1
            check_count(blocks, MAX_BLOCKS, "blocks")
        elif re.match(r"#[Pp][-+\s0-9]", content):
            raise LineError(number, "#P takes two whole numbers, x and y, within the limits")


def _states(row: str, line: int) -> bytes:
    """Return the states in a row. Raise LineError if one of its symbols is not a cell."""
    states = row.encode(errors="replace").translate(STATE_OF, b" \t")
    if NOT_A_CELL in states:
        symbol = lines.quoted(row.lstrip("".join(PLAINTEXT_STATES) + " \t")[0])
        raise LineError(line, f"{symbol} is not a cell: dead is '.', live is 'O' or '*'")
    return states

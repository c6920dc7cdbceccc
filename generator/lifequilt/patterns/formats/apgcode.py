"""Read Catagolue's apgcodes, such as `xq4_153`. Each character is a column of five cells."""

import re
from itertools import islice

import numpy as np

from lifequilt.errors import InputError, LineError
from lifequilt.life.box import bounding_box
from lifequilt.life.grid import Grid
from lifequilt.limits import check_count, check_size, number
from lifequilt.patterns.lines import HEAD_SIZE, at_line, data_lines, first_data_line
from lifequilt.patterns.pattern import Pattern

CODE = re.compile(r"(?ai)(?P<kind>x[spq]|yl|zz|ov)(?P<size>[0-9]*)_(?P<cells>\w*)(/(?P<rule>\S+))?")
STRIP_HEIGHT = 5
# Each character of a strip is a digit in base 32, whose bits are the cells of a column.
DIGIT_VALUES = bytes.maketrans(b"0123456789abcdefghijklmnopqrstuv", bytes(range(32)))


def claims(head: str) -> bool:
    return bool(CODE.fullmatch(first_data_line(head).strip("`")))


def read(text: str) -> Pattern:
    line, *others = islice(data_lines(text), 2)
    check_count(len(text), HEAD_SIZE, "characters for an apgcode")
    if others:
        raise LineError(others[0].number, "a file holds one apgcode and nothing else")
    with at_line(line.number):
        code = CODE.fullmatch(line.text.strip("`"))
        if not code or code["kind"][0] not in "xX" or not code["cells"].isalnum():
            raise InputError("only the apgcodes xs, xp and xq of two-state objects hold cells")
        frame = _cells(code["cells"].lower())
        stated = code["kind"].lower() == "xs" and code["size"]  # a still life's population
        if stated and number(stated) != frame.population:
            raise InputError(f"the apgcode promises {stated} cells but draws {frame.population}")
        return Pattern(frame, code["rule"])


def _cells(code: str) -> Grid:
    """Return a code's cells. `z` starts a new strip; `w`, `x` and `yN` are 2, 3 and 4+N zeros."""
    code = re.sub(r"y(.)", lambda count: "0" * (4 + int(count[1], 36)), code)
    if code.endswith("y"):
        raise InputError("the apgcode ends in a 'y' with no count")
    strips = code.replace("w", "00").replace("x", "000").encode().split(b"z")
    width = max(1, *map(len, strips))
    check_size(width, STRIP_HEIGHT * len(strips))
    digits = b"".join(strip.ljust(width, b"0") for strip in strips)
    columns = np.frombuffer(digits.translate(DIGIT_VALUES), np.uint8).reshape(-1, 1, width)
    cells = np.unpackbits(columns, axis=1, count=STRIP_HEIGHT, bitorder="little").reshape(-1, width)
    return Grid.from_cells(cells[: bounding_box(cells).bottom or 1])

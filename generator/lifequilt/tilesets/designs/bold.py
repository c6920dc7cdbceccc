"""Lay out the `bold` tiles, and read their rule back. templates/bold.j2 explains how they work."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from lifequilt.templating import render_builtin
from lifequilt.tileset import Tile

GAP = "\0"  # marks where a line of the template is padded
INK = "#@"
LINES_ABOVE = 3  # the lines that both tiles share, above the live tile's own code
MIN_HEIGHT = 18
MAX_DEAD_INK = 0.25
TAG = re.compile(r"# B([1-8]{0,8})/S([0-8]{0,9})")


def tiles(born: set[int], survive: set[int], torus: bool) -> tuple[Tile, Tile]:
    """The smallest dead and live tiles for these counts. Birth on 0 is not possible."""
    if 0 in born:
        raise ValueError("bold tiles cannot serve a rule with B0")
    tag = f"B{_digits(born)}/S{_digits(survive)}" + (" torus" if torus else "")
    constant = sum(1 << n for n in born) + sum(1 << 10 + n for n in survive)

    def attempt(width: int, height: int) -> tuple[Tile, Tile] | None:
        text = render_builtin(
            "bold.j2", width=width, height=height, gap=GAP, tag=tag, constant=constant, torus=torus
        )
        return _lay_out(text.split("\n"), width, height)

    return next(pair for size in _sizes() if (pair := attempt(*size)))


def guesses(lines: Sequence[str]) -> Iterator[tuple[set[int], set[int]]]:
    """The counts for birth and survival in the first tag of a text, if it has one."""
    for line in lines:
        if tag := TAG.search(line):
            yield set(map(int, tag[1])), set(map(int, tag[2]))
            return


def _digits(counts: set[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _sizes() -> Iterator[tuple[int, int]]:
    """Widths and heights that look square, a character being twice as high as wide."""
    for height in count(MIN_HEIGHT):
        for width in range(2 * height, 2 * height + 5):
            yield width, height


def _lay_out(lines: list[str], width: int, height: int) -> tuple[Tile, Tile] | None:
    """Both tiles, unless the code does not fit this size or the dead tile is too dark."""
    code = lines[LINES_ABOVE]
    above = [_pad(line, width) for line in lines[:LINES_ABOVE]]
    below = [_pad(line, width) for line in lines[LINES_ABOVE + 1 :]]
    rows = height - len(above) - len(below)
    chunk = width - len('""#')
    if len(code) > rows * chunk or any(len(line) > width for line in above + below):
        return None
    dead = (*above, *["''".rjust(width)] * rows, *below)
    if sum(character != " " for line in dead for character in line) > MAX_DEAD_INK * width * height:
        return None
    code = code.ljust(rows * chunk, "#")
    quoted = [f'"{code[start : start + chunk]}"#' for start in range(0, len(code), chunk)]
    return dead, tuple(line.replace("  ", INK) for line in (*above, *quoted, *below))


def _pad(line: str, width: int) -> str:
    return line.replace(GAP, " " * (width - len(line) + len(GAP)))

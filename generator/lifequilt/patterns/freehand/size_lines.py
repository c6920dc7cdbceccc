"""Decide whether the lines of numbers above a drawing are its size or its first rows.

A "heading" is the first few of those lines, taken as a size and perhaps one further number.
"""

import re
from itertools import permutations

from lifequilt.errors import InputError
from lifequilt.life.box import Box
from lifequilt.life.grid import Grid
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.freehand import rows
from lifequilt.patterns.freehand.symbols import DIGITS, PALE, symbols_in
from lifequilt.patterns.lines import PLAINTEXT_STATES, Line, quoted
from lifequilt.wording import option

NUMBER = r"[1-9][0-9]{0,5}"
SEPARATOR = r"\s*+(?:[,;x\N{MULTIPLICATION SIGN}]|by)\s*+|\s++"
SIZE_LINE = re.compile(rf"(?i)[\s(\[]*+{NUMBER}(?:(?:{SEPARATOR}){NUMBER}){{0,3}}[\s,;)\]]*+")
ABOVE_ONE = frozenset("23456789")
PLAINTEXT = frozenset(PLAINTEXT_STATES)
MEANINGS = {"skip": "a heading", "keep": "cells"}
Sizes = set[tuple[int, int]]  # of widths and heights


def numbers_in(*lines: Line) -> list[int]:
    """Return the numbers on lines such as `20`, `20 30` or `20x30`. Other lines have none."""
    size_texts = (line.text for line in lines if SIZE_LINE.fullmatch(line.text))
    return [int(digits) for digits in re.findall(r"[0-9]+", " ".join(size_texts))]


def read(above: list[Line], body: list[Line], hints: Hints) -> Grid:
    """Return a drawing's cells. The lines `above` its body are blank, or hold only numbers."""
    lines = above + body
    written = [line for line in lines if line.text.strip()]
    top = [line for line in written[:-1] if line.number < body[0].number]
    known_rows = written[len(top) :]
    if not top or "keep" in hints.user_words or _is_our_grid_format(written, hints):
        return rows.read(lines, hints)
    # The heading must include every line that cannot be a row, and may include more.
    not_rows = [n for n, line in enumerate(top, 1) if not _could_be_row(line.text, known_rows)]
    required = top[: max(not_rows, default=int("skip" in hints.user_words))]
    longer = [top[:count] for count in range(len(top), len(required), -1)]
    headings = [required] if required else []
    headings += (heading for heading in longer if _could_be_size(heading, lines))
    headings.sort(key=lambda heading: len(numbers_in(*heading)) != 2)  # two numbers are likeliest
    if not required:
        is_size = headings and _ask_if_size(headings[0], symbols_in(known_rows), hints)
        return _read_below(headings[0], lines, hints) if is_size else rows.read(lines, hints)
    errors = {}
    for heading in headings:
        try:
            return _read_below(heading, lines, hints)
        except InputError as error:
            errors[len(heading)] = error.with_traceback(None)
    raise errors[len(required)]


def _is_our_grid_format(lines: list[Line], hints: Hints) -> bool:
    """Return whether the `grid` format, which has no size line, could have written these lines."""
    symbols = "123456789" if hints.states and 0 not in hints.states else ".O23456789"
    is_rectangle = len({len(line.text) for line in lines}) == 1
    has_only_those = not any(line.text.strip(symbols) for line in lines)
    return hints.states != {0, 1} and is_rectangle and has_only_those


def _could_be_row(line: str, known_rows: list[Line]) -> bool:
    """Return whether a line of numbers has the symbols and the shape of the rows below it."""
    cells, last_row = (re.sub(r"[\s,;]", "", text[:100]) for text in (line, known_rows[-1].text))
    is_full_width = len(cells) == len(last_row)
    texts = [row.text.strip() for row in known_rows[:100]]
    drawn = symbols_in(known_rows[:100]) - set(",;")
    symbols = drawn.union(cells)
    if symbols <= DIGITS:  # rows that have no zeros may be short
        return is_full_width or ("0" not in drawn and set(cells) <= drawn | {"1"})
    if is_full_width and all(len(text) == len(line.strip()) for text in texts):
        alphabets = (PLAINTEXT, set(".123456789"), PALE | {"1"})
        return cells.isdigit() and any(symbols <= alphabet for alphabet in alphabets)
    if PLAINTEXT.issuperset("".join([line.strip(), *texts])):  # its rows may be short too
        return cells.isdigit() and bool(drawn & ABOVE_ONE or (is_full_width and "." in drawn))
    return symbols <= PALE | {"1"}


def _could_be_size(heading: list[Line], lines: list[Line]) -> bool:
    """Return whether a heading that looks like rows states the height of the rows below it."""
    numbers = numbers_in(*heading)
    below = [line for line in lines if line.number > heading[-1].number]
    height = sum(bool(line.text) for line in below)
    height_with_empty_lines = len(below) - (not below[-1].text)  # the text ends in a line break
    width = max(len(line.text) for line in below)
    fits = min(numbers) <= width and 1 < max(numbers) <= max(height, width)
    if symbols_in(heading) == {"1"} and not fits:  # live cells, or the width of a single column
        return numbers == [1] and {"."} < symbols_in(below) <= ABOVE_ONE | {"."}
    if len(numbers) == 2 and height_with_empty_lines in numbers:
        return True
    return len(numbers) <= 3 and height in numbers


def _ask_if_size(heading: list[Line], drawn: set[str], hints: Hints) -> bool:
    """Return whether to read as a size a heading that could also be rows, above `drawn` symbols."""
    is_table_of_states = drawn & ABOVE_ONE and "." not in drawn
    is_column = len(numbers_in(*heading)) != 2 and (drawn <= DIGITS or drawn == {"."})
    usual = None  # with no digit above 1, both readings are likely
    if (symbols_in(heading) | drawn) & ABOVE_ONE:
        usual = "keep" if is_table_of_states or is_column else "skip"
    return hints.ask(f"{_located(heading)} could be a size or cells", MEANINGS, usual) == "skip"


def _read_below(heading: list[Line], lines: list[Line], hints: Hints) -> Grid:
    """Return the cells below a heading. Raise InputError if it does not state their size."""
    numbers = numbers_in(*heading)
    sizes = set(permutations(numbers, 2)) or {(numbers[0], numbers[0])}
    body = [line for line in lines if line.number > heading[-1].number]
    columns = max(len(line.text) for line in body)
    if (columns, len(trimmed := rows.trimmed(body, keep_width=columns))) in sizes:
        body = trimmed  # the blank lines around it are not rows
    height = sum(bool(text) for _, text in body)
    grid = rows.read(body, hints, widths={w for w, h in sizes if h == height} or numbers)
    if (grid.width, grid.height) in sizes:
        return grid
    sizes = _sizes_with_cells_left_off(sizes, grid, body)
    if len(sizes) == 1 and len(numbers) <= 2:
        return grid.reframed(Box(0, 0, *sizes.pop()))
    if sizes or numbers in ([grid.width], [grid.height]) or "skip" in hints.user_words:
        return grid
    cause = f"{_located(heading)} is not the size of the {grid.width}x{grid.height} cells"
    options = (f"{option('read_as', word)} for {meaning}" for word, meaning in MEANINGS.items())
    raise InputError(f"{cause}; give {', or '.join(options)}")


def _sizes_with_cells_left_off(sizes: Sizes, grid: Grid, body: list[Line]) -> Sizes:
    """Return those sizes that the grid could have, if its author left off some dead cells."""
    if rows.blank_is_dead(body, symbols_in(body) - set(",;")):
        live = grid.live_box
        sizes = {(w, h) for w, h in sizes if w >= live.right and h >= live.bottom}
        return {(w, h) for w, h in sizes if w == grid.width or h == grid.height} or sizes
    is_ragged = len({len(text.rstrip()) for _, text in body} - {0}) > 1
    return {(w, h) for w, h in sizes if is_ragged and w >= grid.width and h == grid.height}


def _located(heading: list[Line]) -> str:
    """Return a heading's line number and text, for a message."""
    return f"line {heading[0].number}: " + quoted(" ".join(text.strip() for _, text in heading))

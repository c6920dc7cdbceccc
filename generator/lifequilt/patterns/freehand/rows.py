"""Turn a drawing's rows into cells, and decide which of its blanks are dead cells."""

import os
import re
import unicodedata
from collections.abc import Collection

import numpy as np

from lifequilt.errors import InputError, LineError
from lifequilt.life.grid import Grid
from lifequilt.limits import check_size
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.freehand import tables
from lifequilt.patterns.freehand.symbols import HIGH_STATES, darkness, states_of, symbols_in
from lifequilt.patterns.lines import Line

CELL_WIDTHS = {"narrow": "one column a cell", "wide": "two columns a cell"}


def read(lines: list[Line], hints: Hints, widths: Collection[int] = ()) -> Grid:
    """Return the grid that these lines draw. A size above them gives the `widths` to expect."""
    symbols = hints.once(symbols_in, tuple(lines))
    if separator := tables.separator_of(lines, symbols):
        lines = tables.split_cells(lines, separator, hints.states)
        symbols = symbols_in(lines)
    if not symbols:
        raise InputError("there is no pattern in it: none of its rows has a cell")
    states = states_of(symbols, lines, hints)
    dead = next((symbol for symbol in symbols if not states[symbol]), None)
    if separator:
        empty_is_dead = len(symbols) == 1 and not dead and symbols.isdisjoint(HIGH_STATES)
        rows = lines if empty_is_dead else tables.full_rectangle(lines, dead or "0")
    elif blank_is_dead(lines, symbols):
        unspaced = _without_spacing(lines, hints, widths)
        rows = _with_dead_border(unspaced or lines, has_size=bool(widths))
        rows = rows if unspaced else _without_doubling(rows, symbols, hints)
        states = {"0": 1} if symbols == {"0"} else states
    else:
        rows = _without_gaps(lines, hints)
        if dead and darkness(dead):  # only pale cells may be left off the end of a row
            rows = tables.full_rectangle(rows, dead)
        rows = _without_doubling(rows, symbols, hints)
    check_size(max(len(row.text) for row in rows), len(rows))
    codes = np.array([row.text for row in rows]).view(np.uint32)  # short rows are padded with 0
    state_of_code = np.zeros(codes.max() + 1, np.uint8)
    state_of_code[list(map(ord, symbols))] = [states[symbol] for symbol in symbols]
    cells = state_of_code[codes].tobytes()
    width = len(cells) // len(rows)
    if len(rows) == 1 and width not in widths:
        width = int(hints.user_value("width") or _ask_for_width(cells, hints))
    return Grid(width, len(cells) // width, cells)


def _ask_for_width(cells: bytes, hints: Hints) -> int:
    """Return the width of cells on a single line: one row, or a board that is roughly square."""
    count = len(cells)
    divisors = (width for width in range(3, count // 3 + 1) if count % width == 0)
    widths = [width for width in divisors if 1 / 4 <= width / (count // width) <= 4]
    widths.sort(key=lambda width: width + count // width)  # the squarest first
    if not widths or len(set(cells)) == 1:
        return count
    meanings = {f"width={width}": f"{width}x{count // width}" for width in [count, *widths[:4]]}
    doubt = f"the one line of {count} cells could be a whole board"
    return int(hints.ask(doubt, meanings, f"width={count}").removeprefix("width="))


def blank_is_dead(lines: list[Line], symbols: set[str]) -> bool:
    """Return whether a drawing has one live symbol among spaces. A table of zeros does not."""
    if symbols != {"0"}:
        return len(symbols) == 1 and all(map(darkness, symbols))
    first, *different_rows = {line.text.rstrip() for line in lines} - {""}
    return bool(different_rows) or ("00" in first and " " in first.strip())


def trimmed(lines: list[Line], keep_width: int | None = None) -> list[Line]:
    """Return the lines without blank ones at the top and bottom, except those `keep_width` long."""
    kept = [n for n, (_, text) in enumerate(lines) if text.strip() or len(text) == keep_width]
    return lines[kept[0] : kept[-1] + 1]


def _cropped(lines: list[Line]) -> list[Line]:
    """Return the lines without the blanks on all four sides."""
    rows = [Line(number, text.rstrip()) for number, text in trimmed(lines)]
    indents = [text[: len(text) - len(text.lstrip())] for _, text in rows if text]
    indent = len(os.path.commonprefix(indents))  # noqa: RUF071
    return [Line(number, text[indent:]) for number, text in rows]


def _without_gaps(lines: list[Line], hints: Hints) -> list[Line]:
    """Return rows that have a dead symbol without their blanks, unless those are dead cells too."""
    rows = [Line(n, text.replace(" ", "").replace("\t", "")) for n, text in trimmed(lines)]
    if len({len(row.text) for row in rows} - {0}) == 1:
        return rows
    cropped = _cropped(lines)
    sample = [Line(number, text[:1000]) for number, text in cropped[:1000] if text]
    if not any(re.search(r"\S\S", text) for _, text in sample):  # blanks set all its cells apart
        return rows
    is_even = len({len(text) for _, text in sample}) == 1
    used_columns = {x for _, text in sample for x, symbol in enumerate(text) if symbol != " "}
    for number, text in sample:
        indent = 0 if is_even else len(text) - len(text.lstrip())
        if any(space.start() in used_columns for space in re.compile(" ").finditer(text, indent)):
            doubt = f"line {number}: a space where other rows have a cell could be dead or a gap"
            meanings = {"keep": "a dead cell", "skip": "a gap"}
            is_dead = hints.ask(doubt, meanings, "keep" if is_even else None) == "keep"
            return [Line(n, row.replace("\t", " ")) for n, row in cropped] if is_dead else rows
    return rows


def _with_dead_border(lines: list[Line], has_size: bool) -> list[Line]:
    """Return rows whose dead cells are spaces, with the spaces around them that are cells too."""
    drawn, cropped = trimmed(lines), _cropped(lines)
    if with_tab := [number for number, text in cropped if "\t" in text]:
        raise LineError(with_tab[0], "a tab could be any number of dead cells; use spaces")
    if any("\t" in text for _, text in lines):  # so the blanks around the rows are an indent
        return cropped
    if has_size:
        return [line for line in lines if line.text or line.number < drawn[-1].number]
    if len({len(text) for _, text in drawn}) == 1:  # the rows were padded on purpose
        bordered = trimmed(lines, keep_width=len(drawn[0].text))
    else:
        bordered = [Line(number, text.rstrip()) for number, text in drawn]
    is_only_indented = len(bordered) == len(drawn) and all(" " not in text for _, text in cropped)
    return cropped if is_only_indented else bordered


def _without_spacing(lines: list[Line], hints: Hints, widths: Collection[int]) -> list[Line] | None:
    """Return every second column, if the others are only gaps, as in `# #`; else None."""
    cropped = [text for _, text in _cropped(lines)]
    if max(map(len, cropped)) == 1 or any(text[1::2].strip() for text in cropped):
        return None
    columns = max(len(text) for _, text in lines)
    is_wide, is_narrow = (columns + 1) // 2 in widths, columns in widths
    if is_wide == is_narrow or hints.chosen(*CELL_WIDTHS):  # the stated size does not settle it
        is_table = len(set(cropped)) == 1 and cropped[0][::2].isdigit()
        doubt = "every second space could be a dead cell or a gap"
        is_wide = hints.ask(doubt, CELL_WIDTHS, "wide" if is_table else None) == "wide"
    first = trimmed(lines)[0].text
    start = (len(first) - len(first.lstrip())) % 2
    return [Line(number, text[start::2]) for number, text in lines] if is_wide else None


def _without_doubling(rows: list[Line], symbols: set[str], hints: Hints) -> list[Line]:
    """Return the rows at one character a cell, if two were typed for each, as in `██`."""
    wide_symbols = {symbol for symbol in symbols if unicodedata.east_asian_width(symbol) == "W"}
    if not (wide_symbols or symbols & set("█▓▒░")):
        return rows
    whole = "\n".join(text.rstrip() for _, text in rows)
    half = hints.once(_halved, whole, frozenset({" ", *symbols} - wide_symbols))
    if half == whole or hints.ask("its symbols come in pairs", CELL_WIDTHS) == "narrow":
        return rows
    return [Line(row.number, text) for row, text in zip(rows, half.split("\n"), strict=True)]


def _halved(text: str, symbols: frozenset[str]) -> str:
    """Return a text with each pair of these symbols made one; or unchanged, if any is unpaired."""
    half = text
    for symbol in symbols:
        half = half.replace(symbol * 2, symbol)
    return half if 2 * (len(text) - len(half)) == sum(map(text.count, symbols)) else text

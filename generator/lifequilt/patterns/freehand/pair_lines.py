"""Rewrite a list of coordinates, from a spreadsheet or on a single line, as one pair a line."""

import csv
import re
from functools import lru_cache
from itertools import islice, pairwise

from lifequilt.errors import InputError
from lifequilt.limits import MAX_CELLS, check_count
from lifequilt.patterns import lines
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.formats import life106

PAIR = re.compile(rf"(?!0[0-9]){life106.PAIR}")  # `01 10` is a row of cells
INTEGER = r"(-?(?:0|[1-9][0-9]*+))"
PAIR_AMONG_OTHERS = rf"[(\[ ]*+{INTEGER}[\s,;]++{INTEGER}(?:[\s,;)\]]++|$)"
AXES = dict.fromkeys(["x", "col", "cols", "column", "columns"], "x")
AXES |= dict.fromkeys(["y", "row", "rows"], "y")
LIVE, DEAD = {"1", "true", "yes", "alive", "live"}, {"0", "false", "no", "dead"}


@lru_cache
def axis_order(heading: str) -> str | None:
    """Return `xy` or `yx` for a heading such as `x,y` or `row,col`, and None for other lines."""
    axes = "".join(AXES.get(name, "?") for name in re.findall(r"\w+", heading[:100].lower()))
    return axes if axes in ("xy", "yx") else None


def one_pair_per_line(text: str, hints: Hints) -> str:
    """Return a list with only two numbers on each line. Return any other text unchanged."""
    first_lines = list(islice(lines.data_lines(text), 20))
    for heading, below in pairwise(first_lines):
        separator = next((mark for mark in "\t;," if mark in heading.text), " ")
        names = [name.strip('" ') for name in heading.text[:1000].lower().split(separator)]
        has_axes = sorted(AXES[name] for name in names if name in AXES) == ["x", "y"]
        is_alphabet = "w" in names  # a wide sheet may name its columns from a to z
        if has_axes and not is_alphabet and below.text.count(separator) > 1:
            columns = hints.once(_columns, text, heading.number, separator)
            *above, _ = text.split("\n", heading.number - 1)
            return "\n".join([*above, _live_pairs(columns, hints)])
    rows = [line for _, line in first_lines if not (lines.is_prose(line) or axis_order(line))]
    is_one_line = len(rows) == 1 and len(text) < lines.HEAD_SIZE and rows[0].strip("1 ")
    if is_one_line and re.fullmatch(rf"(?>{PAIR_AMONG_OTHERS}){{3,}}", rows[0]):
        return text.replace(rows[0], re.sub(PAIR_AMONG_OTHERS, r"\1,\2\n", rows[0]))
    is_list = len(first_lines) > 1 and any(PAIR.fullmatch(_tidied(row[:200])) for row in rows[-3:])
    return hints.once(_tidied, text) if is_list else text


def _tidied(text: str) -> str:
    """Return a text without what spreadsheets and NumPy add to whole numbers."""
    text = "\n" + text.replace('"', "")
    if "+" in text:  # as in 1.2e+01
        exponent_form = r"\b[0-9](?:\.[0-9]{1,30})?[eE]\+[0-9]{2}\b"
        text = re.sub(exponent_form, lambda number: f"{float(number[0]):.17g}", text)
    text = re.sub(r"\.(?<=[0-9]\.)0++(?![0-9.eE])", "", text)  # the zeros of 12.00
    # Drop empty rows; and the `#` of an error such as #N/A, so that it is not taken for a comment.
    return re.sub(r"(?im)\n(?:[,;]++$|#(?=(?:n/a|\S+[!?])[,;\t]))", "\n", text)[1:]


def _columns(text: str, heading_line: int, separator: str) -> list[list[str]]:
    """Return the columns of the table that starts on this line, each with its name first."""
    table = text.split("\n", heading_line - 1)[-1]
    table = re.sub(rf"(?m)\n{lines.COMMENT.pattern}.*", "\n", table).lower()
    stripped = (line.strip(" ") for _, line in lines.all_lines(table))
    rows = csv.reader(stripped, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        fields = next(rows)  # and then those of every row, in one list
        width = len(fields)
        check_count(width * table.count("\n"), MAX_CELLS, "fields")
        for row in rows:
            is_total = row and row[0] in ("total", "sum")
            fields += [""] * width if is_total else row[:width] + [""] * (width - len(row))
    except csv.Error as error:
        raise InputError(f"its table is damaged: {error}") from None
    columns = ("\n".join(map(str.strip, fields[start::width])) for start in range(width))
    return [_tidied(column).split("\n") for column in columns]


def _live_pairs(columns: list[list[str]], hints: Hints) -> str:
    """Return a line for each row of a table: its x and y, or nothing if it is not a live cell."""
    axes = [column for column in columns if column[0] in AXES]
    pairs = list(map(",".join, zip(*axes, strict=True)))
    for name, *fields in columns:
        values = set(fields) - {""}
        if re.fullmatch(lines.GENERATION_WORD, name) and len(values) > 1:
            raise InputError(f"its column {name!r} has several generations; keep just one")
        if name == "state" and not values <= LIVE | DEAD:
            raise InputError("a list of coordinates can hold only the states 0 and 1")
        is_live_or_dead = values <= LIVE | DEAD and values & LIVE and values & DEAD
        if is_live_or_dead and name not in ("", "id", *AXES):
            meanings = {"skip": "marking the dead cells", "keep": "a mere note"}
            if hints.ask(f"the column {name!r} could mean two things", meanings, "skip") == "skip":
                pairs[1:] = ("" if f in DEAD else p for f, p in zip(fields, pairs[1:], strict=True))
    return _tidied("\n".join(pairs))

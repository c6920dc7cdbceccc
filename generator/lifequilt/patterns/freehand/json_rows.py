"""Read JSON: an array of rows or of coordinates, alone or inside an object."""

import json
import re
from collections.abc import Iterator

from lifequilt.errors import InputError, LineError
from lifequilt.limits import MAX_JSON_BYTES, MAX_LINES, check_count
from lifequilt.patterns import rule_lines
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.freehand import coordinates, rows
from lifequilt.patterns.freehand.pair_lines import axis_order
from lifequilt.patterns.lines import DATA_LINE, Line, line_number, quoted, skipping_titles
from lifequilt.patterns.pattern import Pattern


def read(text: str, hints: Hints) -> Pattern | None:
    """Return the pattern in a text that is JSON below any titles; else None."""
    if not (found := hints.once(_contents, text)):
        return None
    first_row, lines, (rule, bounds) = found
    has_named_axes = isinstance(first_row, dict)  # then `_as_line` has put x first
    hints = Hints(user_words=("xy",)) if has_named_axes else hints.with_rule(rule)
    try:
        is_pair = not isinstance(first_row, str) and len(first_row) == 2
        if is_pair and (listed := coordinates.read("\n".join(lines), hints, is_json=True)):
            return Pattern(listed.frame, rule, bounds, None if bounds else listed.origin)
        return Pattern(rows.read([Line(*row) for row in enumerate(lines, 1)], hints), rule, bounds)
    except LineError as error:
        raise InputError(str(error).replace("line", "row", 1)) from None


def _contents(text: str) -> tuple[object, list[str], rule_lines.RuleAndBounds] | None:
    """Return the first row, all rows as lines of text, and the rule; or None if not JSON."""
    if (value := _parse(text)) is None:
        return None
    found = dict(_arrays_of_rows(value, ""))
    if len(found) != 1:
        several = f"several arrays of rows, such as {' and '.join(map(quoted, list(found)[:2]))}"
        raise InputError(f"its JSON holds {several if found else 'no array of rows'}; it needs one")
    [array] = found.values()
    check_count(len(array), MAX_LINES, "rows or cells")
    lines = [_as_line(row, number).replace("\ufe0f", "") for number, row in enumerate(array, 1)]
    if len({type(row) for row in array}) > 1:
        raise InputError("its JSON rows are not all of one kind")
    rule = value.get("rule") if isinstance(value, dict) else None
    return array[0], lines, rule_lines.parse(rule) if isinstance(rule, str) else (None, None)


def _parse(text: str) -> object:
    """Return the value of JSON, or of numbers in the brackets of Python or C; else None."""
    for head in skipping_titles(text):
        if not (first := DATA_LINE.search(head)) or first[1][0] not in "[{":
            continue
        check_count(len(text), MAX_JSON_BYTES, "characters for rows in brackets")
        source = text[first.start() :]
        if '"' not in source:  # allow for True, other brackets and trailing commas
            source = source.lower().translate(str.maketrans("(){}", "[][]"))
            source = re.sub(r",(?=\s*+\])", "", source)
        try:
            return json.loads(source.rstrip().rstrip(";"))
        except json.JSONDecodeError as error:
            if source.lstrip("[{ \t\n").startswith('"') and ":" in head:  # an object, not rows
                line = line_number(text, first.start() + error.pos)
                raise LineError(line, f"this is not JSON: {error.msg}") from None
        except (ValueError, RecursionError):
            raise InputError("its JSON is nested too deeply, or has too long a number") from None
    return None


def _arrays_of_rows(value: object, key: str) -> Iterator[tuple[str, list[object]]]:
    """Yield the arrays that could be cells, each with the keys that lead to it."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _arrays_of_rows(inner, f"{key}.{name}"[-40:].lstrip("."))
    elif isinstance(value, list) and value:
        first = value[0]
        is_drawn = isinstance(first, str) and (not key or len(set(first) - {" "}) <= 2)
        has_axes = isinstance(first, dict) and axis_order(" ".join(first))
        if is_drawn or isinstance(first, list) or has_axes:
            yield key, value


def _as_line(row: object, number: int) -> str:
    """Return a row as a line of a drawing or of a table."""
    if isinstance(row, str):
        return row
    if isinstance(row, dict) and (order := axis_order(" ".join(row))):
        row = list(row.values() if order == "xy" else reversed(row.values()))
    if not isinstance(row, list) or not set(map(type, row)) <= {bool, int, float, str}:
        raise InputError(f"row {number}: a row is text, or an array of states or symbols")
    return ",".join(map(str, row))

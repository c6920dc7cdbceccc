"""A pattern as text, in each format that we write."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace

from lifequilt.errors import InputError
from lifequilt.life.grid import SYMBOLS, rows
from lifequilt.life.notation import for_golly
from lifequilt.life.rules.moore import MOORE
from lifequilt.patterns.formats import runs
from lifequilt.patterns.pattern import Pattern

log = logging.getLogger(__name__)

RLE_COLUMNS = 70
LIFE = "B3/S23"


def _rule(pattern: Pattern) -> str:
    return (pattern.rule or LIFE) + (f":{pattern.bounds.suffix}" if pattern.bounds else "")


def _highest(pattern: Pattern) -> int:
    return int(pattern.frame.to_array().max())


def _grid(pattern: Pattern) -> Iterator[str]:
    if _highest(pattern) > 9:
        log.warning("states above 9 are shown as '+'; --format rle tells them apart")
    symbols = b"01" + SYMBOLS[2:] if pattern.rule == MOORE.name else SYMBOLS
    return (row.translate(symbols).decode() for row in rows(pattern.frame))


def _cells(pattern: Pattern) -> Iterator[str]:
    if _rule(pattern) != LIFE:
        yield f"!Rule: {_rule(pattern)}"
    yield from _grid(pattern)


def _rle(pattern: Pattern) -> Iterator[str]:
    frame = pattern.frame
    if pattern.rule and (spelt := for_golly(pattern.rule)) != pattern.rule:
        yield f"#C The rule is {pattern.rule}, which Golly reads only as a MAP."
        pattern = replace(pattern, rule=spelt)
    many_states = _highest(pattern) > 1
    # Life has no further states, so cells that have them, and no rule, are given none.
    rule = _rule(pattern).removeprefix(LIFE * (many_states and not pattern.rule))
    yield f"x = {frame.width}, y = {frame.height}" + (f", rule = {rule}" if rule else "")
    line = ""
    for run in runs.encode(frame, many_states):
        if len(line) + len(run) > RLE_COLUMNS:
            yield line
            line = ""
        line += run
    yield line
    if pattern.rule_file:
        yield "\n" + pattern.rule_file.strip()


WRITERS: dict[str, Callable[[Pattern], Iterator[str]]] = {
    "grid": _grid,
    "cells": _cells,
    "rle": _rle,
}


def check_format(form: str, states: int) -> None:
    """Nothing, if the format with this name can hold so many states."""
    if form == "cells" and states > 2:
        raise InputError("the cells format holds two states only; use --format rle")
    if form not in WRITERS:
        raise InputError(f"there is no format {form!r}; there are {', '.join(WRITERS)}")


def write_pattern(pattern: Pattern, form: str) -> str:
    """The text of a pattern in the format with this name."""
    check_format(form, _highest(pattern) + 1)
    return "".join(line + "\n" for line in WRITERS[form](pattern))

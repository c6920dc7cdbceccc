"""Write a grid as text, in the format "grid", "cells" or "rle".

RLE and cells read back as the same cells, rule and surface. What they cannot hold is refused.
"""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from lifequilt.errors import InputError
from lifequilt.life.golly import how_golly_differs, why_golly_refuses
from lifequilt.life.grid import SYMBOLS, Grid, text_rows
from lifequilt.life.lookup import rule_file_to_attach
from lifequilt.life.notation import golly_name
from lifequilt.life.rules.block import LIFE, BlockRule
from lifequilt.life.rules.moore import MOORE
from lifequilt.life.surface import ENDLESS
from lifequilt.patterns.formats import runs
from lifequilt.patterns.formats.rle import usual_origin
from lifequilt.patterns.marked_rules import runs_as_plain_rule
from lifequilt.wording import option, printable

log = logging.getLogger(__name__)

RLE_LINE = r".{0,69}[^0-9p-y]"  # at most 70 characters, up to the end of a run


def write_pattern(grid: Grid, form: str, path: Path | None = None) -> str:
    """Return a grid's text in the named format. `path` is where it will be saved, if anywhere."""
    check_format(grid, form, path)
    return "\n".join([*WRITERS[form](grid, path), ""])


def check_format(grid: Grid, form: str, path: Path | None = None, whole_run: bool = False) -> None:
    """Raise InputError unless the format can hold this grid; with `whole_run`, every later one."""
    states = grid.active_rule.alphabet.stop if whole_run else int(grid.array.max()) + 1
    if form not in WRITERS:
        raise InputError(f"there is no format {form!r}; there are {', '.join(WRITERS)}")
    advice = "end the file's name in .rle" if path else f"use {option('format', 'rle')}"
    if form == "cells" and states > 2:
        raise InputError(f"the cells format holds two states only; {advice}")
    if form == "cells" and _rules_take_turns(grid) and (grid.generation % 2 or whole_run):
        raise InputError(
            f"under {grid.active_rule.name} odd and even generations differ, and the cells format "
            f"cannot say which this is; {advice}"
        )
    if form == "cells" and _attached_rule_file(grid, path):
        raise InputError(
            f"the cells format can only name a rule, and {grid.active_rule.name} needs its "
            f"definition too; {advice}"
        )


def _rules_take_turns(grid: Grid) -> bool:
    """Return whether odd and even generations differ, as under B0 without S8."""
    return isinstance(grid.active_rule, BlockRule) and len(grid.rules_in_turn) > 1


def _attached_rule_file(grid: Grid, path: Path | None) -> str | None:
    """Return the text of the rule file that must be saved with the pattern, or None."""
    rule = grid.active_rule
    # By name alone, such a pattern would be read as one of the plain rule, without its markings.
    would_be_unmarked = runs_as_plain_rule(rule.name, grid)
    return rule_file_to_attach(rule, path.parent if path else Path(), always=would_be_unmarked)


def _rule_text(name: str, grid: Grid) -> str:
    return printable(name) + (f":{grid.bounds.suffix}" if grid.bounds else "")


def _grid_lines(grid: Grid, path: Path | None) -> Iterator[str]:
    return text_rows(grid, b"0123456789" if grid.active_rule == MOORE else SYMBOLS)


def _cells_lines(grid: Grid, path: Path | None) -> Iterator[str]:
    if grid.active_rule != LIFE or grid.bounds:
        yield f"!Rule: {_rule_text(grid.active_rule.name, grid)}"
    yield from _grid_lines(grid, path)


def _rle_lines(grid: Grid, path: Path | None) -> Iterator[str]:
    fills_its_bounds = grid.surface != ENDLESS and not grid.file_bounds
    if not fills_its_bounds and (fields := " ".join(_cxrle_fields(grid))):
        yield f"#CXRLE {fields}"
    many_states = bool(grid.array.max() > 1)
    # Life is the default rule, but it would be wrong for cells in states above 1.
    name = "" if many_states and not grid.stated_rule else grid.active_rule.name
    _warn_about_golly(grid, has_rule=bool(name))
    if (spelt := golly_name(name)) != name:
        yield f"#C The rule is {name}, which Golly reads only as a MAP."
    rule = _rule_text(spelt, grid)
    yield f"x = {grid.width}, y = {grid.height}" + (f", rule = {rule}" if rule else "")
    yield from re.findall(RLE_LINE, "".join(runs.encode(grid, many_states)))
    if rule_file := _attached_rule_file(grid, path):
        yield "\n" + printable(rule_file.strip())


def _warn_about_golly(grid: Grid, has_rule: bool) -> None:
    rule = grid.active_rule
    refusal = why_golly_refuses(rule, grid.bounds) if has_rule else "its states need a rule"
    if refusal:
        log.warning("Golly will not open this RLE: %s", refusal)
    elif difference := how_golly_differs(rule, grid.bounds):
        log.warning("Golly would run this RLE differently: %s", difference)


def _cxrle_fields(grid: Grid) -> Iterator[str]:
    """Yield the position and the generation, unless they are the defaults."""
    if grid.origin != usual_origin(grid.width, grid.height, grid.bounds):
        yield "Pos={},{}".format(*grid.origin)
    if grid.generation:
        yield f"Gen={grid.generation}"


WRITERS = {"grid": _grid_lines, "cells": _cells_lines, "rle": _rle_lines}

"""Rules with markings: Golly's LifeHistory, LifeSuper, LifeInvestigator and the like.

Each is a "plain" two-state rule with further states, most of which only annotate the pattern.
"""

from dataclasses import replace
from pathlib import Path

from lifequilt.life.grid import Grid
from lifequilt.life.lookup import has_user_definition
from lifequilt.life.notation import MARKING_SUFFIX, is_notation, known_rule, without_marking
from lifequilt.patterns.pattern import Pattern

STATE_COUNTS = {"history": 7, "super": 26, "investigator": 21}
WALL = 6  # this state kills its live neighbours, so it changes how a pattern runs


def marked_rule(rule: str | None) -> tuple[str, int] | None:
    """Return the plain rule and the number of states of a rule with markings; else None."""
    if not (rule and (suffix := MARKING_SUFFIX.search(rule)) and known_rule(rule)):
        return None
    return without_marking(rule).strip(), STATE_COUNTS[suffix[1].lower()]


def runs_as_plain_rule(rule: str, grid: Grid) -> bool:
    """Return whether this rule has markings, and none in the grid changes how it runs."""
    if not marked_rule(rule):
        return False
    if rule.lower().endswith("investigator"):  # all of its further states act on their neighbours
        return bool(grid.array.max() <= 1)
    return WALL not in grid.cells


def without_markings(pattern: Pattern, folder: Path) -> Pattern:
    """Return the pattern's live cells (its odd states) under the plain rule, if that runs the same.

    A rule file of the same name, attached or in the pattern's `folder`, prevents this. But no
    file on disk overrides a built-in spelling such as LifeHistory or B36/S23Super.
    """
    name = pattern.rule
    if not (name and runs_as_plain_rule(name, pattern.frame)):
        return pattern
    plain_rule = without_marking(name).strip()
    is_built_in = (plain_rule == "Life" or is_notation(name)) and not pattern.rule_file
    if not is_built_in and has_user_definition(name, folder, pattern.rule_file):
        return pattern
    return replace(pattern, frame=Grid.from_cells(pattern.frame.array % 2), rule=plain_rule)

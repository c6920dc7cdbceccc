"""The interface that all rules share. Each family has a module here."""

from collections.abc import Hashable
from typing import Protocol

import numpy as np

from lifequilt.life.surface import Cells


class Rule(Hashable, Protocol):
    """A rule is an immutable value: two spellings of one rule are equal."""

    @property
    def alphabet(self) -> range:
        """The states that a cell may hold. State 0, if there is one, is dead."""

    @property
    def radius(self) -> int:
        """The distance to the furthest neighbour of a cell."""

    @property
    def name(self) -> str:
        """The rule as a pattern file names it."""

    def step(self, padded: Cells) -> Cells:
        """Return the next states of the cells inside a border as wide as the radius."""


def has_dead(rule: Rule) -> bool:
    """Return whether cells may be dead. If not, there can be no margin and no dead edge."""
    return 0 in rule.alphabet


def keeps_empty_space(rule: Rule) -> bool:
    """Return whether dead cells among dead cells stay dead."""
    side = 2 * rule.radius + 1
    return has_dead(rule) and not rule.step(np.zeros((side, side), np.uint8)).any()


def aged(cells: Cells, states: int) -> Cells:
    """Return the next state of each cell that is not live next: one older, or 0 after the last."""
    return np.array([0, *range(2, states), 0], np.uint8)[cells]


def block_views(padded: Cells) -> list[Cells]:
    """Return nine arrays, one for each place of a 3x3 block: the state there, for every cell."""
    height, width = padded.shape
    return [padded[y : height - 2 + y, x : width - 2 + x] for y in range(3) for x in range(3)]

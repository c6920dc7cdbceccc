"""Notice what becomes of a pattern: it dies out, repeats, travels, or reaches an edge."""

import hashlib
from collections import OrderedDict
from dataclasses import dataclass, replace

from lifequilt.life.grid import Grid
from lifequilt.life.rules import keeps_empty_space
from lifequilt.life.rules.named import NamedRule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS

LONGEST_PERIOD = 100_000  # generations remembered, so that memory stays bounded


@dataclass(frozen=True)
class Fate:
    """What has become of a pattern so far. What has not happened is None."""

    died: int | None = None  # the first generation with no live cell
    repeated: int | None = None  # the first generation that is the same as an earlier one
    period: int | None = None
    reached_edge: int | None = None  # the first generation with life at a dead edge
    displacement: tuple[int, int] | None = None  # how far a spaceship goes right and down a period

    @property
    def settled(self) -> bool:
        """True if the pattern has died out or repeated, in the same place or another."""
        return self.died is not None or self.repeated is not None


class FateTracker:
    """Keeps the fate of a pattern, given each of its generations in turn."""

    def __init__(self) -> None:
        self.fate = Fate()
        # For each grid so far: its generation, and the top left corner of its pattern.
        self._seen: OrderedDict[object, tuple[int, int, int]] = OrderedDict()

    def observe(self, grid: Grid) -> Fate:
        """Take in the next generation, and return the fate so far."""
        if self.fate.reached_edge is None and grid.surface == DEAD_EDGES and touches_edge(grid):
            self.fate = replace(self.fate, reached_edge=grid.generation)
        if not self.fate.settled:
            self._look_for_repeat(grid)
        return self.fate

    def _look_for_repeat(self, grid: Grid) -> None:
        rule, now = grid.next_step_rule, grid.generation
        if not grid.population and keeps_empty_space(rule):
            self.fate = replace(self.fate, died=now)
            return
        shape, cells = grid.content()
        left, top, *_ = grid.live_box if grid.surface == ENDLESS else grid.box
        # Where two rules take turns, equal cells are a repeat only if the same rule is next.
        key = (shape, hashlib.sha256(cells).digest(), grid.rules_in_turn.index(rule))
        then, left_then, top_then = self._seen.setdefault(key, (now, left, top))
        if then != now:
            moved = left - left_then, top - top_then
            displacement = moved if any(moved) else None
            self.fate = replace(
                self.fate, repeated=now, period=now - then, displacement=displacement
            )
        if len(self._seen) > LONGEST_PERIOD:
            self._seen.popitem(last=False)


def describe_settling(fate: Fate) -> str:
    """Return how a pattern has settled, in words."""
    if fate.repeated is None or fate.period is None:
        return f"the grid has died out at generation {fate.died}"
    moving = f", moving {fate.displacement}" if fate.displacement else ""
    first = fate.repeated - fate.period
    return f"generation {fate.repeated} repeats generation {first}: period {fate.period}{moving}"


def touches_edge(grid: Grid) -> bool:
    """Return whether a live cell is within the rule's range of an edge.

    Under a rule file or a function, any state but 0 counts as live; otherwise only state 1.
    """
    rule, cells = grid.active_rule, grid.array
    reach = rule.radius
    rim = (cells[:reach], cells[-reach:], cells[:, :reach], cells[:, -reach:])
    return any((side if isinstance(rule, NamedRule) else side == 1).any() for side in rim)

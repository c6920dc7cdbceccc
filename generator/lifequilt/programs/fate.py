"""Notice what becomes of a pattern: it dies out, repeats, or reaches a dead edge."""

import hashlib
import logging
from collections import OrderedDict
from dataclasses import dataclass, replace

import numpy as np

from lifequilt.life.rules import keeps_void
from lifequilt.life.rules.named import NamedRule
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

LONGEST_PERIOD = 100_000  # generations remembered, so that memory stays bounded


@dataclass(frozen=True)
class Fate:
    """What has become of a pattern so far. Each is a generation's number, or None."""

    died: int | None = None
    repeated: int | None = None  # the first generation that is the same as an earlier one
    period: int | None = None
    reached_edge: int | None = None

    @property
    def settled(self) -> bool:
        """Whether it has died out or repeated."""
        return self.died is not None or self.repeated is not None


class Chronicle:
    """An observer that keeps a pattern's fate, and logs each piece of news once."""

    def __init__(self) -> None:
        self.fate = Fate()
        self._seen: OrderedDict[bytes, int] = OrderedDict()

    def __call__(self, number: int, quilt: Quilt) -> None:
        if self.fate.reached_edge is None and quilt.grid.edges == "dead" and _touches_edge(quilt):
            self.fate = replace(self.fate, reached_edge=number)
            log.warning(
                "live cells reach the dead edge at generation %d, so from there on the pattern "
                "may differ from an endless plane's; try --margin auto, or --edges torus",
                number,
            )
        if self.fate.settled:
            return
        first = self._seen.setdefault(hashlib.sha256(quilt.grid.cells).digest(), number)
        if not quilt.grid.population and keeps_void(quilt.tiles.rule):
            self.fate = replace(self.fate, died=number)
            log.info("the grid has died out at generation %d", number)
        elif first != number:
            self.fate = replace(self.fate, repeated=number, period=number - first)
            log.info(
                "generation %d repeats generation %d: period %d", number, first, number - first
            )
        if len(self._seen) > LONGEST_PERIOD:
            self._seen.popitem(last=False)


def _touches_edge(quilt: Quilt) -> bool:
    """Whether a cell past the edge would see one that counts. Dying cells do not."""
    rule, grid = quilt.tiles.rule, quilt.grid
    cells, r = np.frombuffer(grid.cells, np.uint8).reshape(grid.height, grid.width), rule.radius
    rim = (cells[:r], cells[-r:], cells[:, :r], cells[:, -r:])
    return any((side if isinstance(rule, NamedRule) else side == 1).any() for side in rim)

"""Notice what becomes of a pattern: it dies out, repeats, or reaches a dead edge."""

import hashlib
import logging
from collections import OrderedDict

from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

LONGEST_PERIOD = 100_000  # generations remembered, so that memory stays bounded


class Fate:
    """Call it with each generation; it logs each piece of news once."""

    def __init__(self) -> None:
        self._seen: OrderedDict[bytes, int] = OrderedDict()
        self._settled = self._touched = False

    def __call__(self, number: int, quilt: Quilt) -> None:
        if not self._touched and quilt.grid.edges == "dead" and _touches_edge(quilt):
            self._touched = True
            log.warning(
                "live cells reach the dead edge at generation %d, so from there on the pattern "
                "may differ from an endless plane's; try a larger --margin, or --edges torus",
                number,
            )
        if self._settled:
            return
        first = self._seen.setdefault(hashlib.sha256(quilt.grid.cells).digest(), number)
        if not quilt.grid.population and not quilt.tiles.rule.lives(0):
            self._settled = True
            log.info("the grid has died out at generation %d", number)
        elif first != number:
            self._settled = True
            log.info(
                "generation %d repeats generation %d: period %d", number, first, number - first
            )
        if len(self._seen) > LONGEST_PERIOD:
            self._seen.popitem(last=False)


def _touches_edge(quilt: Quilt) -> bool:
    cells, width = quilt.grid.cells, quilt.grid.width
    return 1 in cells[:width] + cells[-width:] + cells[::width] + cells[width - 1 :: width]

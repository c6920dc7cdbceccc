"""`--margin auto`: the smallest grid on which a run is as on an endless plane."""

import logging
import time
from itertools import islice

from lifequilt.errors import InputError, blaming
from lifequilt.life.reach import framed, reaches
from lifequilt.life.rules import keeps_void
from lifequilt.programs.costs import duration, seconds_for
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

LONGEST_WAIT = 2000  # generations in which a pattern must settle, when no number of them is given
PATIENCE = 10  # seconds of sizing before the user is told


def fitted(quilt: Quilt, generations: int | None) -> Quilt:
    """The quilt on a grid whose edges are not touched in so many generations, or ever."""
    tiles = quilt.tiles
    if quilt.grid.edges != "dead":
        raise InputError(
            f"--margin auto is for dead edges, not {quilt.grid.edges}; give --edges dead"
        )
    if not keeps_void(tiles.rule):
        raise InputError(f"under {tiles.rule.name} dead space comes alive, so no margin is enough")
    if tiles.size:
        raise InputError(f"the {tiles.name} tiles are for one size, so the margin cannot be auto")
    box, impatient = None, time.monotonic() + PATIENCE
    last = LONGEST_WAIT if generations is None else min(generations, 10**12)
    with blaming("--margin auto"):
        for number, box in enumerate(islice(reaches(quilt.grid, tiles.rule), last + 1)):
            if number == last and generations is None:
                raise InputError(
                    f"on an endless plane the pattern has not settled after {last:,} generations, "
                    "as when a glider escapes; give the most that you want with -n"
                )
            if generations and time.monotonic() > impatient:
                least = duration(seconds_for(tiles, box.size[0] * box.size[1], last))
                log.warning("still sizing the grid; the run may then take %s or more", least)
                impatient = float("inf")
    return Quilt(framed(quilt.grid, box), tiles) if box else quilt

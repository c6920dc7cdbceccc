"""Log how far a long judgement has got."""

import logging
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from lifequilt.life.soups import Size

log = logging.getLogger(__name__)

INTERVAL = 10.0  # seconds between two lines


@contextmanager
def progress_log() -> Iterator[list[Size]]:
    """Give a list to add each judged grid's size to, and log its growth until the block ends."""
    tried: list[Size] = []
    finished = threading.Event()

    def report() -> None:
        while not finished.wait(INTERVAL):
            if largest := max(tried, key=math.prod, default=None):
                log.info("still judging: %d grids tried, up to %dx%d", len(tried), *largest)
            else:
                log.info("still judging: the first grid has not ended")

    threading.Thread(target=report, daemon=True).start()
    try:
        yield tried
    finally:
        finished.set()

"""Notice when a tile folder is saved."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lifequilt.tilesets.folders import SETTINGS, folder_files

POLL = 0.15  # seconds between looks


def saves(folder: Path) -> Iterator[None]:
    """Once now, and once after each change, even one made while the caller was busy."""
    seen = None
    while True:
        now = _stamps(folder)
        time.sleep(POLL)
        if seen != now == _stamps(folder):  # an editor may save in several steps
            seen = now
            yield


def _stamps(folder: Path) -> dict[Path, tuple[int, int]]:
    """The time and size of the tiles, of a relay's legs, and of what their settings name."""
    stamps = {}
    with suppress(OSError):  # a file may be gone for a moment
        for place in (folder, *(path.parent for path in folder.glob(f"*/{SETTINGS}"))):
            settings = (place / SETTINGS).read_bytes() if (place / SETTINGS).is_file() else b""
            words = map(os.fsdecode, re.findall(rb"\w[\w./+-]{0,99}", settings))
            named = [place / word for word in words]
            for path in filter(Path.is_file, {*folder_files(place), *place.glob("*.rule"), *named}):
                stamps[path] = path.stat().st_mtime_ns, path.stat().st_size
    return stamps

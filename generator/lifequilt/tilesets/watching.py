"""Notice when a tile folder is saved."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from lifequilt.tilesets.folders import SET_FILE_NAME, SETTINGS

FIRST_YIELD_MILLISECONDS = 100


def saves(folder: Path) -> Iterator[None]:
    """Yield once now, and once after each change, even one made while the caller was busy."""
    # The watch begins only when it is first waited on, so a timeout gives the first yield.
    batches = watchfiles.watch(
        folder,
        watch_filter=_is_part_of_set,
        rust_timeout=FIRST_YIELD_MILLISECONDS,
        yield_on_timeout=True,
    )
    for number, changes in enumerate(batches):
        if changes or number == 0:
            yield


def _is_part_of_set(_: watchfiles.Change, name: str) -> bool:
    """Return whether this is a tile, a rule file, or a script that the nearest tiles.toml names."""
    path = Path(name)
    if SET_FILE_NAME.fullmatch(path.name) or path.suffix == ".rule":
        return True
    word = rb"(?<![\w.-])" + re.escape(os.fsencode(path.name)) + rb"(?![\w.-])"
    for folder in path.parents:
        with suppress(OSError):
            return path.is_file() and bool(re.search(word, (folder / SETTINGS).read_bytes()))
    return False

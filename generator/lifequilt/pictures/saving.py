"""Save pictures: a PNG, or a GIF that is written a frame at a time."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PIL import GifImagePlugin, Image

from lifequilt import files
from lifequilt.pictures.painting import quilt_painter
from lifequilt.pictures.style import Style
from lifequilt.programs.saving import Observer
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

QUICKEST_FRAME = 20  # milliseconds; browsers slow anything quicker right down
SLOWEST_FRAME = 600_000
TRAILER = b";"


def save_png(image: Image.Image, path: Path) -> None:
    """Write a picture as a PNG."""
    with files.replacing(path) as stream:
        image.save(stream, "PNG")


@contextmanager
def animation(path: Path, first: Quilt, style: Style, fps: float) -> Iterator[Observer]:
    """An observer that adds each generation to a GIF. Pillow's `save_all` would hold them all.

    If the run stops early, even for a full disk, the frames so far are kept, once there are two.
    """
    painters = {leg: quilt_painter(replace(first, tiles=leg), style) for leg in first.tiles.legs}
    duration = round(min(max(1000 / fps, QUICKEST_FRAME), SLOWEST_FRAME) / 10) * 10
    frames = end = 0
    ending = None
    with files.replacing(path) as stream:
        mendable = not files.is_stream(path)

        def add(number: int, quilt: Quilt) -> None:
            nonlocal frames, end
            frame = painters[quilt.tiles].paint(quilt.grid, quilt.ragged_lengths)
            parts = [] if frames else GifImagePlugin.getheader(frame, info={"loop": 0})[0]
            data = b"".join(parts + GifImagePlugin.getdata(frame, duration=duration))
            if mendable:
                stream.seek(end)
            stream.write(data + TRAILER * mendable)  # which holds the room for the last one
            frames, end = frames + 1, end + len(data)

        try:
            yield add
        except BaseException as error:
            if frames < 2 or not mendable:
                raise
            ending = error
        if mendable:
            stream.truncate(stream.seek(end) + len(TRAILER))
        stream.write(TRAILER)
    if ending:
        log.warning("%s holds generations 0 to %d", path, frames - 1)
        raise ending

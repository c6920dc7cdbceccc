"""Save pictures: a PNG, or a GIF that is written a frame at a time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import GifImagePlugin, Image

from lifequilt import files

log = logging.getLogger(__name__)

QUICKEST_FRAME = 20  # milliseconds; browsers slow anything quicker right down
SLOWEST_FRAME = 600_000


def save_png(image: Image.Image, path: Path) -> None:
    """Write a picture as a PNG."""
    with files.replacing(path) as stream:
        image.save(stream, "PNG")


@contextmanager
def gif_writer(path: Path, fps: float) -> Iterator[Callable[[Image.Image], None]]:
    """A function that adds a frame. Pillow's own `save_all` would hold every frame in memory.

    If the run stops early, the frames so far are kept, once there are two.
    """
    duration = min(max(round(100 / fps) * 10, QUICKEST_FRAME), SLOWEST_FRAME)
    frames = whole = 0
    interruption = None
    with files.replacing(path) as stream:

        def add(frame: Image.Image) -> None:
            nonlocal frames, whole
            parts = [] if frames else GifImagePlugin.getheader(frame, info={"loop": 0})[0]
            parts += GifImagePlugin.getdata(frame, duration=duration)
            stream.write(data := b"".join(parts))
            frames, whole = frames + 1, whole + len(data)

        try:
            yield add
        except BaseException as error:
            if frames < 2 or not stream.seekable():
                raise
            interruption = error
            stream.seek(whole)
            stream.truncate()
        stream.write(b";")
    if interruption:
        log.warning("%s holds generations 0 to %d", path, frames - 1)
        raise interruption

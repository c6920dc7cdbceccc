"""Save pictures: a PNG, or a GIF that is written a frame at a time."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from PIL import Image, PngImagePlugin

from lifequilt import files
from lifequilt.patterns.formats.image import CELL_SIDE
from lifequilt.pictures.gif import TRAILER, GifEncoder
from lifequilt.programs.saving import Observer
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)


def write_png(image: Image.Image, stream: BinaryIO) -> None:
    """Write a painter's picture as a PNG, with the size of a cell, so that it can be read back."""
    notes = PngImagePlugin.PngInfo()
    notes.add_text(CELL_SIDE, image.info[CELL_SIDE])
    image.save(stream, "PNG", pnginfo=notes)


def save_png(image: Image.Image, path: Path) -> None:
    """Replace a file with a painter's picture."""
    with files.replacing(path) as stream:
        write_png(image, stream)


@contextmanager
def saving_gif(path: Path, encoder: GifEncoder) -> Iterator[Observer]:
    """Yield an observer that adds each generation to a GIF.

    If the run stops early, even on a full disk, the GIF is kept if it has two frames or more.
    """
    generations: list[int] = []
    end = 0
    failure = None
    with files.replacing(path) as stream:
        can_rewind = not files.is_stream(path)

        def add(quilt: Quilt) -> None:
            nonlocal end
            data = encoder.frame(quilt)
            if can_rewind:
                stream.seek(end)
            # A file is a whole GIF after each frame, so a full disk cannot spoil it.
            stream.write(data + TRAILER if can_rewind else data)
            generations.append(quilt.grid.generation)
            end += len(data)

        try:
            yield add
        except BaseException as error:
            if len(generations) < 2 or not can_rewind:
                raise
            failure = error
        if can_rewind:
            stream.truncate(stream.seek(end) + len(TRAILER))
        stream.write(TRAILER)
    if failure:
        log.warning("%s holds generations %d to %d", path, generations[0], generations[-1])
        raise failure

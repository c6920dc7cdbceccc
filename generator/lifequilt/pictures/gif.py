"""Encode a GIF a frame at a time. Pillow's `save_all` would hold every frame in memory."""

from dataclasses import replace
from functools import cache

import numpy as np
from PIL import GifImagePlugin, Image

from lifequilt.life.box import Box, bounding_box
from lifequilt.life.surface import Cells
from lifequilt.pictures.painting import quilt_painter
from lifequilt.pictures.style import Style
from lifequilt.tilesets.tileset import Quilt

SHORTEST_FRAME = 20  # milliseconds; browsers slow anything shorter right down
LONGEST_FRAME = 600_000
LEAVE_IN_PLACE = 1  # the disposal method under which the next frame is drawn over this one
TRAILER = b";"


class GifEncoder:
    """Encodes generations as a GIF's frames, each holding only what changed.

    All show the same `window`, so the plane stays still while a grid moves over it.
    """

    def __init__(self, first: Quilt, style: Style, fps: float, window: Box) -> None:
        self._painter = painter = quilt_painter(first, style, window)
        self._painter_for = cache(
            lambda tiles: painter.with_tiles_of(replace(first, tiles=tiles), style.mono)
        )
        milliseconds = min(max(1000 / fps, SHORTEST_FRAME), LONGEST_FRAME)
        self._duration = round(milliseconds / 10) * 10
        # What the last frame left on the screen: its pixels, and the stamp in each cell.
        self._pixels: Cells | None = None
        self._layout = painter.layout(first.grid)

    def frame(self, quilt: Quilt) -> bytes:
        """Return the bytes that add this generation to the GIF. The first has the header too."""
        painter = self._painter_for(quilt.tiles)
        layout = painter.layout(quilt.grid, quilt.ragged_lengths)
        changed = (layout != self._layout) | (painter is not self._painter)
        self._painter, self._layout = painter, layout
        if self._pixels is None:
            self._pixels = painter.pixels(layout)
            return self._header(self._pixels) + self._encode(self._pixels, (0, 0))
        cells = bounding_box(changed) if changed.any() else Box(0, 0, 1, 1)
        after = painter.pixels(layout[cells.slices])
        _, height, width = painter.stamps.shape
        area = Box.at(cells.left * width, cells.top * height, *after.shape[::-1])
        data = self._encode_change(self._pixels[area.slices], after, (area.left, area.top))
        self._pixels[area.slices] = after
        return data

    def _header(self, pixels: Cells) -> bytes:
        colours = [*self._painter.colours, (0, 0, 0)][:256]  # the extra one is the transparent one
        image = Image.fromarray(pixels)
        image.putpalette(np.array(colours, np.uint8).tobytes())
        return b"".join(GifImagePlugin.getheader(image, info={"loop": 0})[0])

    def _encode_change(self, before: Cells, after: Cells, corner: tuple[int, int]) -> bytes:
        """Encode new pixels. Those that stay the same are transparent, if that looks smaller."""
        transparent = len(self._painter.colours)
        if transparent < 256:
            patch = np.where(before == after, np.uint8(transparent), after)
            if _count_runs(patch) <= _count_runs(after):
                return self._encode(patch, corner, transparency=transparent)
        return self._encode(after, corner)

    def _encode(self, pixels: Cells, corner: tuple[int, int], **options: int) -> bytes:
        options |= {"duration": self._duration, "disposal": LEAVE_IN_PLACE}
        return b"".join(GifImagePlugin.getdata(Image.fromarray(pixels), corner, **options))


def _count_runs(pixels: Cells) -> int:
    """Return how often the colour changes along the rows, which predicts the encoded size."""
    return int(np.count_nonzero(pixels[:, 1:] != pixels[:, :-1]))

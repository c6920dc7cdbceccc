"""A GIF's bytes, a frame at a time. Pillow's `save_all` would hold every frame in memory."""

from dataclasses import replace

import numpy as np
from PIL import GifImagePlugin, Image

from lifequilt.life.surface import Cells
from lifequilt.pictures.painting import quilt_painter
from lifequilt.pictures.style import Style
from lifequilt.tilesets.tileset import Quilt

QUICKEST_FRAME = 20  # milliseconds; browsers slow anything quicker right down
SLOWEST_FRAME = 600_000
LEAVE_IN_PLACE = 1  # the disposal method under which the next frame is drawn over this one
TRAILER = b";"


class Film:
    """The frames of a quilt and its descendants. Each holds only what changed."""

    def __init__(self, first: Quilt, style: Style, fps: float) -> None:
        self._painters = {
            leg: quilt_painter(replace(first, tiles=leg), style) for leg in first.tiles.legs
        }
        self._duration = round(min(max(1000 / fps, QUICKEST_FRAME), SLOWEST_FRAME) / 10) * 10
        self._shown: Cells | None = None
        # The legs of a relay share their colours, but their tiles may differ in size.
        sizes = [painter.size(first.grid) for painter in self._painters.values()]
        self._size = max(width for width, _ in sizes), max(height for _, height in sizes)

    def frame(self, quilt: Quilt) -> bytes:
        """What adds this generation to the GIF, after the header if it is the first."""
        painter = self._painters[quilt.tiles]
        image = painter.paint(quilt.grid, quilt.ragged_lengths).crop((0, 0, *self._size))
        before, self._shown = self._shown, np.asarray(image)
        colours = len(painter.colours)
        if before is not None:
            return self._change(before, self._shown, colours if colours < 256 else None)
        image.putpalette(bytes(image.getpalette() or ()).ljust(3 * min(colours + 1, 256), b"\0"))
        header, _ = GifImagePlugin.getheader(image, info={"loop": 0})
        return b"".join(header) + self._block(self._shown, (0, 0))

    def _change(self, before: Cells, after: Cells, spare: int | None) -> bytes:
        """The box round what changed: whole, or with the rest clear, whichever packs smaller."""
        changed = before != after
        left, top, right, bottom = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        box = np.s_[top:bottom, left:right]
        blocks = [self._block(after[box], (left, top))]
        if spare is not None:
            patch = np.where(changed[box], after[box], np.uint8(spare))
            blocks.append(self._block(patch, (left, top), transparency=spare))
        return min(blocks, key=len)

    def _block(self, pixels: Cells, corner: tuple[int, int], **options: int) -> bytes:
        options |= {"duration": self._duration, "disposal": LEAVE_IN_PLACE}
        return b"".join(GifImagePlugin.getdata(Image.fromarray(pixels), corner, **options))

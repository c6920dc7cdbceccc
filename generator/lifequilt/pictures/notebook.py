"""What Jupyter shows for a grid and for an evolution."""

import io
from base64 import b64encode
from collections.abc import Iterable
from itertools import chain

from lifequilt.life.grid import Grid
from lifequilt.life.rules.block import LIFE
from lifequilt.pictures.film import TRAILER, Film
from lifequilt.pictures.painting import cell_painter
from lifequilt.pictures.saving import write_png
from lifequilt.pictures.style import Style
from lifequilt.tilesets.tileset import Quilt


def grid_png(grid: Grid) -> bytes:
    """A picture of a grid, whose rule is not known."""
    stream = io.BytesIO()
    write_png(cell_painter(grid, LIFE, None).paint(grid), stream)
    return stream.getvalue()


def animation_html(quilts: Iterable[Quilt], style: Style, fps: float) -> str:
    """An image that holds a GIF of these generations, of which there is at least one."""
    later = iter(quilts)
    first = next(later)
    frames = list(map(Film(first, style, fps).frame, chain([first], later)))
    gif = b64encode(b"".join([*frames, TRAILER])).decode()
    return f'<img alt="Generations 0 to {len(frames) - 1}" src="data:image/gif;base64,{gif}">'

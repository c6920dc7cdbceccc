"""What Jupyter shows for a grid and for an evolution."""

import io
from base64 import b64encode
from collections.abc import Iterable

from lifequilt.life.grid import Grid
from lifequilt.pictures.gif import TRAILER, GifEncoder
from lifequilt.pictures.painting import cell_painter
from lifequilt.pictures.saving import write_png
from lifequilt.tilesets.tileset import Quilt


def grid_png(grid: Grid) -> bytes:
    """Return a picture of a grid, in its rule's colours."""
    stream = io.BytesIO()
    write_png(cell_painter(grid, grid.box, None).paint(grid), stream)
    return stream.getvalue()


def animation_html(encoder: GifEncoder, quilts: Iterable[Quilt]) -> str:
    """Return an HTML image that holds a GIF of these generations."""
    generations, frames = [], []
    for quilt in quilts:
        generations.append(quilt.grid.generation)
        frames.append(encoder.frame(quilt))
    gif = b64encode(b"".join([*frames, TRAILER])).decode()
    alt = f"Generations {generations[0]} to {generations[-1]}"
    return f'<img alt="{alt}" src="data:image/gif;base64,{gif}">'

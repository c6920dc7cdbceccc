"""Draw a grid's cells, or a program's text, as an image with a palette."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lifequilt.errors import InputError
from lifequilt.life.box import Box
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells
from lifequilt.patterns.formats.image import CELL_SIDE
from lifequilt.pictures.colours import GREY, INK, PAPER, Colour, blend, palette
from lifequilt.pictures.style import Style
from lifequilt.pictures.tile_text import folded, text_size, text_stamps
from lifequilt.pictures.viewing import cells_in_window
from lifequilt.tilesets.tileset import Quilt, TileSet
from lifequilt.wording import option

log = logging.getLogger(__name__)

DEFAULT_SIDE, MAX_SIDE = 800, 4096  # of a picture, in pixels
DEFAULT_CELL, MAX_CELL, SMALLEST_TILE = 24, 256, 4  # pixels
SMALLEST_FOLDED_SCALE = 0.5  # folded text is of no use unless it can be read
GRID_LINE: Colour = (232, 227, 216)


@dataclass(frozen=True)
class Painter:
    """Draws each cell with its state's *stamp*: a rectangle of indices into `colours`."""

    window: Box  # the part of the plane that is drawn
    stamps: Cells  # indexed [state, y, x]; the last is blank, for where a program has no tile
    colours: Sequence[Colour]
    cells_per_pixel: int = 1  # across and down
    can_be_read_back: bool = False  # whether the picture shows every cell, as ink or as paper
    tiles: TileSet | None = None  # if it draws their text

    def paint(self, grid: Grid, lengths: Sequence[int] | None = None) -> Image.Image:
        """Return the picture of a grid, whose rows have these lengths if it is ragged."""
        image = Image.fromarray(self.pixels(self.layout(grid, lengths)))
        image.putpalette([part for colour in self.colours for part in colour])
        image.info[CELL_SIDE] = str(self.stamps.shape[2] if self.can_be_read_back else 0)
        return image

    def layout(self, grid: Grid, lengths: Sequence[int] | None = None) -> NDArray[np.integer]:
        """Return the number of the stamp for each cell of the window."""
        states = cells_in_window(self.window, grid, self.cells_per_pixel)
        is_ragged = lengths and self.cells_per_pixel == 1
        if not (self.tiles or is_ragged):
            return states
        has_tile = np.arange(grid.width) < np.array(lengths or [grid.width] * grid.height)[:, None]
        in_program = cells_in_window(self.window, replace(grid, cells=has_tile.tobytes()))
        return np.where(in_program, states, np.int16(-1))

    def pixels(self, layout: NDArray[np.integer]) -> Cells:
        """Return the pixels of a layout, or of a part of one."""
        _, height, width = self.stamps.shape
        if height == width == 1:  # for a layout this large, `take` would need far more memory
            return np.asarray(self.stamps[:, 0, 0][layout])
        pixels = np.empty((len(layout) * height, layout.shape[1] * width), np.uint8)
        for y in range(height):
            pixels[y::height] = self.stamps[:, y].take(layout, axis=0).reshape(len(layout), -1)
        return pixels

    def with_tiles_of(self, quilt: Quilt, mono: bool) -> "Painter":
        """Return a painter of other tiles at the same size, for a run whose tiles take turns."""
        if self.tiles in (None, quilt.tiles):
            return self
        _, height, width = self.stamps.shape
        stamps, _ = text_stamps(quilt, (width, height), mono)
        return replace(self, stamps=stamps, tiles=quilt.tiles)


def quilt_painter(quilt: Quilt, style: Style, window: Box) -> Painter:
    """Return a painter of this quilt and its descendants."""
    if style.view == "source":
        return _source_painter(quilt, window, style)
    return cell_painter(quilt.grid, window, style.width)


def cell_painter(grid: Grid, window: Box, max_width: int | None) -> Painter:
    """Return a painter of squares, with grid lines between them if they are large enough."""
    colours = palette(grid.active_rule, int(grid.array.max()))
    states = len(colours)
    width = min(max_width or MAX_SIDE, MAX_SIDE)
    if max_width:
        side = min(width // window.width, MAX_SIDE // window.height, MAX_CELL) or 1
    else:
        side = min(DEFAULT_SIDE // max(window.width, window.height), DEFAULT_CELL) or 1
    scale = ceil(max(window.width / width, window.height / MAX_SIDE))
    if scale > 1:
        log.warning("the picture is scaled down: a pixel stands for %dx%d cells", scale, scale)
    can_be_read_back = colours == [PAPER, INK] and scale == 1
    stamps = np.zeros((states + 1, side, side), np.uint8)
    stamps[:states] = np.arange(states)[:, None, None]
    if side >= 6 and states < 256:
        stamps[:states, -1, :] = stamps[:states, :, -1] = states
        colours.append(GRID_LINE if colours[0] == PAPER else blend(colours[0], GREY, 0.2))
    return Painter(window, stamps, colours, scale, can_be_read_back)


def _source_painter(quilt: Quilt, window: Box, style: Style) -> Painter:
    """Return a painter of each tile's text, scaled down if the picture would be too large."""
    tiles = quilt.tiles
    lines = folded(tiles.tiles[0])
    is_folded = len(lines) > tiles.height
    tile_width, tile_height = text_size(tiles.tiles[0])
    width, height = tile_width * window.width, tile_height * window.height
    scale = min(1, min(style.width or MAX_SIDE, MAX_SIDE) / width, MAX_SIDE / height)
    size = int(tile_width * scale), int(tile_height * scale)
    if min(size) < SMALLEST_TILE or (is_folded and scale < SMALLEST_FOLDED_SCALE):
        raise InputError(
            f"the program's text is {width:,}x{height:,} pixels, too large to scale into a "
            f"picture; use {option('view', 'cells')}, or a smaller grid"
        )
    if is_folded:
        log.info("each %s tile is drawn folded, %d characters wide", tiles.name, len(lines[0]))
    if scale < 1 and not style.width:
        log.info("the picture is scaled to %.0f%% to fit %d pixels", 100 * scale, MAX_SIDE)
    return Painter(window, *text_stamps(quilt, size, style.mono), tiles=tiles)

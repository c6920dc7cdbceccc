"""Draw a grid's cells, or a program's text, as an image with a palette."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lifequilt.errors import InputError
from lifequilt.life.grid import Grid, pooled
from lifequilt.life.rules import Rule
from lifequilt.life.surface import Cells
from lifequilt.patterns.formats.image import CELL_SIDE
from lifequilt.pictures.colours import FAINT, INK, PAPER, Colour, palette
from lifequilt.pictures.folding import folded
from lifequilt.pictures.style import Style
from lifequilt.tilesets.tileset import Quilt, Tile, TileSet

log = logging.getLogger(__name__)

USUAL_SIDE, USUAL_CELL, LARGEST_CELL = 800, 24, 256  # pixels
MAX_SIDE = 4096
GLYPH = (6, 11)  # Pillow's built-in bitmap font, which is monospace
SMALLEST_TILE = 4
SMALLEST_FOLDED = 0.5  # of its size: folded text is drawn to be read, and for nothing else
SHADES = 8
TINT = 0.1  # how much of its colour lies behind the text of a cell that is not dead
SEAM: Colour = (232, 227, 216)


@dataclass(frozen=True)
class Painter:
    """A stamp of palette indices for each state. A picture is one stamp a cell."""

    stamps: Cells
    colours: Sequence[Colour]
    pool: int = 1  # cells to a pixel each way, for a grid too large to draw whole
    readable: bool = False  # whether the picture shows every cell, as ink or as paper

    def size(self, grid: Grid) -> tuple[int, int]:
        """The width and height of a grid's picture."""
        _, high, wide = self.stamps.shape
        return -(-grid.width // self.pool) * wide, -(-grid.height // self.pool) * high

    def paint(self, grid: Grid, lengths: Sequence[int] | None = None) -> Image.Image:
        """The picture of a grid; rows shorter than it, by `lengths`, end in blank paper."""
        cells = pooled(grid.to_array(), self.pool)
        _, high, wide = self.stamps.shape
        pixels = self.stamps[cells].swapaxes(1, 2).reshape(len(cells) * high, -1)
        for y, length in enumerate(lengths if lengths and self.pool == 1 else ()):
            pixels[y * high : (y + 1) * high, length * wide :] = 0
        image = Image.fromarray(pixels)
        image.putpalette([part for colour in self.colours for part in colour])
        image.info[CELL_SIDE] = str(wide if self.readable else 0)
        return image


def quilt_painter(quilt: Quilt, style: Style) -> Painter:
    """A painter of this quilt and its descendants."""
    if style.view == "source":
        return _source_painter(quilt.grid, quilt.tiles, style.width, style.mono)
    return cell_painter(quilt.grid, quilt.tiles.rule, style.width)


def cell_painter(grid: Grid, rule: Rule, widest: int | None) -> Painter:
    """Squares, with a seam between them where they are large enough."""
    colours = palette(rule, int(grid.to_array().max()))
    states, plain = len(colours), colours == [PAPER, INK]
    wide, high = (min(widest, MAX_SIDE), MAX_SIDE) if widest else (USUAL_SIDE, USUAL_SIDE)
    side = max(
        min(wide // grid.width, high // grid.height, LARGEST_CELL if widest else USUAL_CELL), 1
    )
    pool = max(-(-grid.width // (wide if widest else MAX_SIDE)), -(-grid.height // MAX_SIDE))
    if pool > 1:
        log.warning("the picture is scaled down: a pixel stands for %dx%d cells", pool, pool)
    stamps = np.repeat(np.arange(states, dtype=np.uint8), side * side).reshape(states, side, side)
    if side >= 6 and states < 256:
        stamps[:, -1, :] = stamps[:, :, -1] = states
        colours.append(SEAM if colours[0] == PAPER else _blend(colours[0], FAINT, 0.2))
    return Painter(stamps, colours, pool, readable=plain and pool == 1)


def _source_painter(grid: Grid, tiles: TileSet, widest: int | None, mono: bool) -> Painter:
    """Each tile's text, scaled down if the picture would be too large."""
    shown = {state: folded(tile) for state, tile in tiles.by_state.items()}
    lines = shown[tiles.rule.alphabet[0]]
    is_folded = len(lines) > tiles.height  # and then a blank line and two columns part the tiles
    wide, high = (len(lines[0]) + 2 * is_folded) * GLYPH[0], (len(lines) + is_folded) * GLYPH[1]
    scale = min(
        1, min(widest or MAX_SIDE, MAX_SIDE) / (wide * grid.width), MAX_SIDE / (high * grid.height)
    )
    size = int(wide * scale), int(high * scale)
    if min(size) < SMALLEST_TILE or (is_folded and scale < SMALLEST_FOLDED):
        raise InputError(
            f"the program's text is {wide * grid.width:,}x{high * grid.height:,} pixels, too large "
            "to scale into a picture; use --view cells, or a smaller grid with --size or --margin"
        )
    if is_folded:
        log.info("each %s tile is drawn folded, %d characters wide", tiles.name, len(lines[0]))
    if scale < 1 and not widest:
        log.info("the picture is scaled to %.0f%% to fit %d pixels", 100 * scale, MAX_SIDE)
    covers = {
        state: _text(tile, (wide, high)).resize(size, Image.Resampling.BOX)
        for state, tile in shown.items()
    }
    return _inked(covers, palette(tiles.rule), mono)


def _inked(covers: dict[int, Image.Image], states: Sequence[Colour], mono: bool) -> Painter:
    """A painter of each state's text in its colour, as far as 256 colours go round."""
    ground = PAPER if mono else states[0]
    shades = min(SHADES, 255 // len(states) - 1)
    stamps = np.zeros((len(states), *covers[1].size[::-1]), np.uint8)
    colours = [ground]
    for state, cover in covers.items():
        ink = INK if mono else states[state] if state else FAINT
        share = np.asarray(cover) / 255
        if shades < 1:  # too many states for a tint, or for soft edges
            stamps[state] = np.where(share > 0.5, min(len(colours), 255), 0)
            colours.append(ink)
        else:
            stamps[state] = len(colours) + np.rint(share * shades)
            back = _blend(ground, ink, TINT if state and not mono else 0)
            colours += (_blend(back, ink, n / shades) for n in range(shades + 1))
    return Painter(stamps, colours[:256])


def _text(tile: Tile, size: tuple[int, int]) -> Image.Image:
    image = Image.new("L", size)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default_imagefont()
    for y, line in enumerate(tile):
        draw.text((0, y * GLYPH[1]), line, fill=255, font=font)
    return image


def _blend(back: Colour, ink: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(back, ink, strict=True))
    return red, green, blue

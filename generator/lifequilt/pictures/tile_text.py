"""Draw a tile's text. A long, thin tile is folded into a block, so that it looks like a cell."""

from functools import cache
from math import sqrt

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from lifequilt.life.surface import Cells
from lifequilt.pictures.colours import GREY, INK, PAPER, Colour, blend, palette
from lifequilt.tilesets.tileset import Quilt, Tile

GLYPH_WIDTH, GLYPH_HEIGHT = 6, 11  # of Pillow's built-in bitmap font, which is monospace
LINE_HEIGHT = 2  # in character widths, roughly
MAX_ASPECT = 6  # a tile is folded if it is more than this many times as wide as it is high
SHADES = 8  # between the background and the ink, for the soft edges of scaled text
TINT = 0.1  # how much of its colour lies behind the text of a cell that is not dead


def fold_width(tile: Tile) -> int:
    """Return how many characters wide a tile is shown: its width, or that of a rough square."""
    width, height = len(tile[0]), len(tile) * LINE_HEIGHT
    return round(sqrt(width * height)) if width > MAX_ASPECT * height else width


def folded(tile: Tile) -> Tile:
    """Return the tile cut into pieces of its `fold_width`, one below another."""
    step = fold_width(tile)
    return tuple(line[x : x + step] for x in range(0, len(tile[0]), step) for line in tile)


def text_size(tile: Tile) -> tuple[int, int]:
    """Return a tile's size in pixels. A folded one has a margin of two columns and one line."""
    lines = folded(tile)
    margin = len(lines) > len(tile)
    return (len(lines[0]) + 2 * margin) * GLYPH_WIDTH, (len(lines) + margin) * GLYPH_HEIGHT


def text_stamps(quilt: Quilt, size: tuple[int, int], mono: bool) -> tuple[Cells, list[Colour]]:
    """Return each state's text at this size, then a blank; and the colours that they index."""
    state_colours = palette(quilt.grid.active_rule)
    background = PAPER if mono else state_colours[0]
    shades = min(SHADES, 255 // len(state_colours) - 1)
    stamps = np.zeros((len(state_colours) + 1, *size[::-1]), np.uint8)
    colours = [background]
    for state, tile in quilt.tiles.by_state.items():
        colour = state_colours[state] if state else GREY
        ink = INK if mono else colour
        coverage = np.asarray(_drawn(tile).resize(size, Image.Resampling.BOX)) / 255
        if shades < 1:  # too many states for a tint, or for soft edges
            stamps[state] = np.where(coverage > 0.5, min(len(colours), 255), 0)
            colours.append(ink)
        else:
            stamps[state] = len(colours) + np.rint(coverage * shades)
            tinted = blend(background, ink, TINT if state and not mono else 0)
            colours += (blend(tinted, ink, n / shades) for n in range(shades + 1))
    return stamps, colours[:256]


def _drawn(tile: Tile) -> Image.Image:
    image = Image.new("L", text_size(tile))
    draw = ImageDraw.Draw(image)
    for y, line in enumerate(folded(tile)):
        draw.text((0, y * GLYPH_HEIGHT), line, fill=255, font=_font())
    return image


_font = cache(ImageFont.load_default_imagefont)

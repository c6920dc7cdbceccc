"""Read PNG, PBM, PGM and PPM images. Dark pixels are live."""

import io
import re
import warnings

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import InputError
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_IMAGE_BYTES, check_count, check_size
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.pattern import Pattern

SIGNATURE = re.compile(rb"\x89PNG\r\n|P[1-6](?:\s++(?:#.*+\s*+){0,99}[0-9]++){2}\s")
CELL_SIDE = "lifequilt-cell"  # the PNG text chunk in which we write a cell's side, in pixels
# The greys of dead cells, live cells and grid lines in our own pictures.
DEAD_GREY, LIVE_GREY, LINE_GREY = 247, 35, 227
DEAD_COLOUR = [250, 247, 240]  # the first in the palette of our own pictures
MIN_CONTRAST = 32  # shades that are closer than this are one shade
MIN_USUAL_SCALE = 4  # squares of this many pixels a side are usually enlarged cells

Shades = NDArray[np.uint8]


def read(data: bytes, hints: Hints) -> Pattern:
    """Return the cells of an image, each sampled at the middle of its square."""
    check_count(len(data), MAX_IMAGE_BYTES, "bytes for an image")
    shades, stated_side, ours = hints.once(_decode, data)
    if stated_side is not None and not re.fullmatch(r"[1-9][0-9]{0,5}", stated_side):
        raise InputError("this picture does not show each cell; use the pattern file instead")
    if given := hints.user_value("scale") or stated_side:
        scale = int(given)
    else:  # only a PNG is taken to be enlarged
        scale = _guess_scale(shades, ours, hints) if data.startswith(b"\x89PNG") else 1
    height, width = shades.shape
    if height % scale or width % scale:
        raise InputError(f"its {width}x{height} pixels are not whole cells of {scale}x{scale}")
    middle = (scale - 1) // 2
    squares = shades[middle::scale, middle::scale]
    darkest, lightest = int(squares.min()), int(squares.max())
    if ours and not np.isin(squares, (DEAD_GREY, LIVE_GREY)).all():
        raise InputError("only a picture of two-state cells can be read back")
    if ((squares != darkest) & (squares != lightest)).any():
        meanings = {"dark": "the darker half live", "light": "the lighter half live"}
        hints.ask("the image has more than two shades", meanings, "dark")
    threshold = (darkest + lightest + 1) // 2 if lightest - darkest >= MIN_CONTRAST else 128
    dark = squares < threshold
    return Pattern(Grid.from_cells(~dark if hints.chosen("light") else dark))


def _decode(data: bytes) -> tuple[Shades, str | None, bool]:
    """Return an image's greys, the cell side that it states, and whether it is our own picture."""
    from PIL import Image, UnidentifiedImageError

    if data[:2] in (b"P1", b"P2", b"P3"):  # Pillow is very slow to skip many comments
        data = re.sub(rb"#[^\r\n]*", b"", data)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "PPM"))
            check_size(*image.size)
            image.load()
            colours = image.getpalette() or []
            if image.mode.startswith("I"):
                shades = (np.asarray(image) >> 8).astype(np.uint8)
            elif image.has_transparency_data:
                grey, alpha = np.moveaxis(np.asarray(image.convert("RGBA").convert("LA")), 2, 0)
                # Transparent pixels are dead, so they must be lighter than even white ones.
                shown = np.minimum(grey, 255 - MIN_CONTRAST if alpha.min() < 128 else 255)
                shades = np.where(alpha < 128, np.uint8(255), shown)
            else:
                shades = np.asarray(image.convert("L"))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError("the image is past the limit of cells, in its pixels") from None
    except UnidentifiedImageError:
        raise InputError("it starts as an image, but the rest is damaged or binary junk") from None
    except Exception as error:  # Pillow has no one error for a damaged file
        raise InputError(f"the image is damaged: {error}") from None
    return shades, image.info.get(CELL_SIDE), colours[:3] == DEAD_COLOUR


def _guess_scale(shades: Shades, ours: bool, hints: Hints) -> int:
    """Return a cell's side in pixels: from our grid lines, or from where the shade changes."""
    if ours and shades[-1, -1] == LINE_GREY:
        return int(np.argmax(shades[0] == LINE_GREY)) + 1
    changes_across = np.flatnonzero((shades[:, 1:] != shades[:, :-1]).any(axis=0)) + 1
    changes_down = np.flatnonzero((shades[1:] != shades[:-1]).any(axis=1)) + 1
    side = int(np.gcd.reduce([*shades.shape, *changes_across, *changes_down]))
    blank = len(changes_across) == len(changes_down) == 0
    if side == 1 or (blank and not ours):
        return 1
    meanings = {f"scale={side}": f"a cell every {side} pixels", "scale=1": "a cell for each pixel"}
    enlarged = not blank and (ours or side >= MIN_USUAL_SCALE)
    doubt = f"the image is made of {side}x{side} squares"
    answer = hints.ask(doubt, meanings, f"scale={side}" if enlarged else None)
    return int(answer.removeprefix("scale="))

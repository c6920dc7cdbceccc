"""The sizes past which input is refused, checked before anything is allocated."""

import re

from lifequilt.errors import InputError

MAX_CELLS = 36_000_000
MAX_SIDE = 100_000
MAX_FILE_BYTES = 128 * 2**20
MAX_GUNZIPPED_BYTES = 64 * 2**20
MAX_JSON_BYTES = 16 * 2**20
MAX_IMAGE_BYTES = 8 * 2**20
MAX_LINES = 1_500_000  # a soup of MAX_CELLS takes 750,000 as a macrocell, and fewer as RLE
MAX_PAIRS = 16_000_000  # lines of coordinates, which are read in bulk
MAX_NODES = 1_000_000
MAX_BLOCKS = 250_000
MAX_STATES = 256
MAX_DIGITS = 18  # any number this long fits in 64 bits

LONG_RUN_ADVICE = "Golly is the tool for long runs"


def is_too_large(width: float, height: float) -> bool:
    """Return whether a grid of this size is past the limits."""
    return bool(max(width, height) > MAX_SIDE or width * height > MAX_CELLS)


def check_size(width: int, height: int, what: str = "a grid of") -> None:
    """Raise InputError if the grid is empty or too large."""
    if width < 1 or height < 1:
        raise InputError(f"a grid needs at least one cell, and {width}x{height} has none")
    if is_too_large(width, height):
        raise InputError(
            f"{what} {width}x{height} is past the limit of {MAX_CELLS:,} cells "
            f"and {MAX_SIDE:,} a side"
        )


def check_count(count: int, limit: int, things: str) -> None:
    """Raise InputError if a file holds more of these things than the limit."""
    if count > limit:
        raise InputError(f"it is past the limit of {limit:,} {things}")


def number(digits: str) -> int:
    """Return the integer that a user wrote. Raise InputError if it is absurdly long."""
    if len(digits) > MAX_DIGITS:
        raise InputError(f"the number {digits[:MAX_DIGITS]}... is past the limit")
    return int(digits)


def parse_size(text: str) -> tuple[int, int]:
    """Return the width and height in `WxH`."""
    match = re.fullmatch(r"\s*([0-9]+)\s*[xX]\s*([0-9]+)\s*", text)
    if not match:
        raise InputError(f"{text!r} is not a size: write WIDTHxHEIGHT, such as 40x30")
    size = number(match[1]), number(match[2])
    check_size(*size)
    return size

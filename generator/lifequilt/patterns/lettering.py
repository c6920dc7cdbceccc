"""Draw words in cells, for the pattern `text:WORDS`."""

import unicodedata
from functools import cache

import numpy as np

from lifequilt.errors import InputError
from lifequilt.life.box import bounding_box
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells
from lifequilt.limits import check_size
from lifequilt.patterns.font import ACCENTS, SHEETS

ACCENT_ROWS = 3  # for an accent and its gap; they also separate the lines
HEIGHT = ACCENT_ROWS + 9
MAX_LETTER_WIDTH = 6  # with the gap after it
SPACE_WIDTH = 3
TO_ASCII = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\t\xa0", "''\"\"--  ")


def draw_words(words: str) -> Grid:
    """Return the words drawn in cells, and cropped. A line break, or `\\n`, starts a new line."""
    plain = unicodedata.normalize("NFC", words).translate(TO_ASCII)
    if not plain.replace("\\n", "").strip():
        raise InputError("write text:WORDS, such as text:Hello")
    lines = plain.replace("\\n", "\n").splitlines()
    width = MAX_LETTER_WIDTH * max(map(len, lines))
    check_size(width, HEIGHT * len(lines))
    cells = np.zeros((len(lines), HEIGHT, width), np.uint8)
    for band, line in zip(cells, lines, strict=True):
        letters = np.hstack([_letter(character) for character in line or " "])
        band[:, : letters.shape[1]] = letters
    page = cells.reshape(-1, width)
    return Grid.from_cells(page[bounding_box(page).slices])


@cache
def _letter(character: str) -> Cells:
    """Return a letter's cells, with a dead column after them."""
    if character == " ":
        return np.zeros((HEIGHT, SPACE_WIDTH), np.uint8)
    parts = unicodedata.normalize("NFD", character)
    base, marks = parts[0], parts[1:]
    letters = next((letters for letters in SHEETS if base in letters), None)
    if not letters or (marks and marks not in ACCENTS):
        raise InputError(f"the font has no {character!r}: it has ASCII, and accents above letters")
    sheet = SHEETS[letters].strip().split("\n")
    rows = [""] * ACCENT_ROWS + [row.split()[letters.index(base)] for row in sheet]
    if marks:
        top = next(y for y, row in enumerate(rows) if "#" in row)
        if base == "i":  # the accent replaces its dot
            top = ACCENT_ROWS + 2
        rows[top - ACCENT_ROWS : top] = [*ACCENTS[marks].split(), ""]
    width = max(map(len, rows))
    rows += [""] * (HEIGHT - len(rows))
    rows = [row.center(width, ".") + "." for row in rows]
    return np.array([[cell == "#" for cell in row] for row in rows], np.uint8)

"""Pattern formats, recognised by content. A format is a module with `claims` and `read`."""

from collections.abc import Callable

from lifequilt.errors import InputError, LineError
from lifequilt.patterns.formats import (
    apgcode,
    digits,
    life105,
    life106,
    macrocell,
    mcell,
    plaintext,
    rle,
)
from lifequilt.patterns.formats.text import HEAD, code_block, first_line, normalise, without_title
from lifequilt.patterns.markings import unmarked
from lifequilt.patterns.pattern import Pattern

# Those with a signature come first, and the first to claim a text reads it.
READERS = (macrocell, mcell, life106, life105, rle, apgcode, digits, plaintext)
MAX_TITLE_LINES = 8


def read_pattern(data: bytes, read_as: str | None = None) -> Pattern:
    """The pattern in a file's bytes, whatever their format, encoding or compression."""
    text = normalise(data)
    before, block = code_block(text)
    if _reader(block) and not _reader(before):
        text = block
    first = first_line(text)
    for _ in range(MAX_TITLE_LINES + 1):
        if read := _reader(text):
            return unmarked(read(text))
        if (rest := without_title(text)) is None:
            first = first_line(text) if first_line(text).text else first
            break
        text = rest
    if not first.text:
        raise InputError("there is no pattern in it: it is empty, or all comments")
    raise LineError(
        first.number,
        f"{first.text[:40]!r} does not start a pattern in any known format "
        "(RLE, plaintext, Life 1.05, Life 1.06, macrocell, MCell, apgcode, a grid of digits)",
    )


def _reader(text: str) -> Callable[[str], Pattern] | None:
    head = text[:HEAD]
    return next((reader.read for reader in READERS if reader.claims(head)), None)

"""Pattern formats, recognised by content. A format is a module with `claims` and `read`."""

from lifequilt.errors import InputError, LineError
from lifequilt.formats import apgcode, digits, life105, life106, macrocell, plaintext, rle
from lifequilt.formats.text import HEAD, first_line, normalise, unwrap
from lifequilt.pattern import Pattern

# Those with a signature come first, and the first to claim a text reads it.
READERS = (macrocell, life106, life105, rle, apgcode, digits, plaintext)
MAX_WRAPPINGS = 8


def read_pattern(data: bytes) -> Pattern:
    """The pattern in a file's bytes, whatever their format, encoding or compression."""
    text = normalise(data)
    first = first_line(text)
    for _ in range(MAX_WRAPPINGS):
        for reader in READERS:
            if reader.claims(text[:HEAD]):
                pattern: Pattern = reader.read(text)
                return pattern
        if (inner := unwrap(text)) is None:
            break
        text = inner
    if not first.text:
        raise InputError("there is no pattern in it: it is empty, or all comments")
    line = first_line(text) if first_line(text).text else first
    raise LineError(
        line.number,
        f"{line.text[:40]!r} does not start a pattern in any known format "
        "(RLE, plaintext, Life 1.05, Life 1.06, macrocell, apgcode, a grid of digits)",
    )

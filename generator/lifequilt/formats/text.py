"""From a file's bytes to plain text, and the helpers that every reader needs."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lifequilt.errors import InputError, LineError
from lifequilt.limits import MAX_FILE_BYTES

HEAD = 2**20  # a format must show itself within this many characters
FOREIGN = "\x7f"  # stands for each byte that is not ASCII; only comments may hold one

# A line that starts with # or !, unless it is a row of cells drawn with # and dots.
COMMENT = r"[ \t]*+(?![#.]*\.[#.]*$)[#!]"
DATA_LINE = re.compile(rf"^(?!{COMMENT})[ \t]*+(\S.*)", re.MULTILINE)
FENCED = re.compile(
    r"(?:^[ \t]*(?:```|~~~).*\n|\[code\])((?s:.*?))(?:```|~~~|\[/code\])", re.I | re.M
)

_ASCII = bytes(range(128)) + FOREIGN.encode() * 32 + b" " + FOREIGN.encode() * 95
_INVISIBLE = (codecs.BOM_UTF8, "\u200b".encode(), b"\x1a")


class Line(NamedTuple):
    number: int
    text: str


def normalise(data: bytes) -> str:
    """ASCII text with `\\n` line ends, from any usual encoding, gzipped or not."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"its text is past the limit of {MAX_FILE_BYTES // 2**20} MiB")
    if data.startswith(b"PK\x03\x04"):
        raise InputError("it is a zip archive: unpack it, and name the pattern inside")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    elif data[:2].count(0) == 1:
        data = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace").encode()
    if b"\0" in data:
        raise InputError("it is a binary file, not text")
    for mark in _INVISIBLE:
        data = data.replace(mark, b"")
    for old, new in ((b"\xc2\xa0", b" "), (b"\r\r\n", b"\n"), (b"\r\n", b"\n"), (b"\r", b"\n")):
        data = data.replace(old, new)
    return (data if data.isascii() else data.translate(_ASCII)).decode("ascii")


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"its gzip data is damaged: {error}") from None


def line_number(text: str, offset: int) -> int:
    """The line, counted from 1, that holds this offset."""
    return text.count("\n", 0, offset) + 1


def data_lines(text: str, start: int = 0, strip: bool = True) -> Iterator[Line]:
    """The lines that are neither blank nor comments."""
    number, seen = 1, 0
    for match in DATA_LINE.finditer(text, start):
        number += text.count("\n", seen, match.start())
        seen = match.start()
        yield Line(number, match[1].rstrip() if strip else match[0])


def first_line(text: str) -> Line:
    """The first line of data; its text is empty if there is none."""
    return next(data_lines(text[:HEAD]), Line(1, ""))


def unwrap(text: str) -> str | None:
    """The text less one wrapping (a code fence, a title line), with line numbers kept."""
    if fence := FENCED.search(text, 0, 2**16):
        if FENCED.search(text, fence.end(), 2**16):
            return None
        return "\n" * text.count("\n", 0, fence.start(1)) + fence[1]
    match = DATA_LINE.search(text, 0, HEAD)
    if match and is_title(match[1]):
        return text[: match.start()] + text[match.end() :]
    return None


def is_title(line: str) -> bool:
    """Whether a line is words, and cannot be a damaged row of cells."""
    letters = re.findall(rf"[ac-np-wyz{FOREIGN}]", line[:1000], re.IGNORECASE)
    return len(letters) >= 2 and not re.search(r"\$|^[.*]|[.*]O|O[.*]|^[01]{3}|^\d[,;\t ]", line)


def strange(character: str) -> str:
    """A character as an error message shows it."""
    return "a character that is not ASCII" if character == FOREIGN else repr(character)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Blames this line for any bad input in the block."""
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(number, str(error)) from None

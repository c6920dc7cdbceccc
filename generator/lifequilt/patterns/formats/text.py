"""From a file's bytes to plain text, and the helpers that every reader needs."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lifequilt import files
from lifequilt.errors import InputError, LineError
from lifequilt.limits import MAX_GUNZIPPED_BYTES

HEAD = 2**20  # a format must show itself within this many characters
FOREIGN = "\x7f"  # stands for each character that is not ASCII; only comments may hold one

# A line that starts with # or !, unless it is a row drawn with # and dots, or a row of a
# spreadsheet that starts with an error such as #N/A: to skip those would be to lose cells.
COMMENT = r"[ \t]*+(?!#++\.[#.]*+$|#(?:N/A|[A-Z/0]++[!?])[,;\t])[#!]"
DATA_LINE = re.compile(rf"^(?!{COMMENT})[ \t]*+(\S.*)", re.MULTILINE)
FENCE = re.compile(r"^[ \t]*+(?:```|~~~).*|\[/?code\]", re.IGNORECASE | re.MULTILINE)

# What word processors and web pages put in place of plain characters.
_LOOKALIKES = str.maketrans(
    {"\ufeff": "", "\u200b": "", "\xa0": " ", "\udca0": " ", "\u2026": "...", "\u2212": "-"}
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)


class Line(NamedTuple):
    number: int
    text: str


def normalise(data: bytes) -> str:
    """ASCII text with `\\n` line ends, from any usual encoding, gzipped or not."""
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data)
    if data.startswith(b"PK\x03\x04"):
        raise InputError("it is a zip archive: unpack it, and name the pattern inside")
    text = "".join(map(_ascii, files.decoded(io.BytesIO(data))))
    if "\0" in text:
        raise InputError("it is a binary file, not text")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # DOS ended a file with Ctrl-Z


def _ascii(text: str) -> str:
    if text.isascii():
        return text
    return re.sub(r"[^\0-\x7f]", FOREIGN, text.translate(_LOOKALIKES))


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            text = stream.read(MAX_GUNZIPPED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"its gzip data is damaged: {error}") from None
    if len(text) > MAX_GUNZIPPED_BYTES:
        raise InputError(f"it expands past the limit of {MAX_GUNZIPPED_BYTES // 2**20} MiB")
    return text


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


def code_block(text: str) -> tuple[str, str]:
    """The text before a post's only code block, and the block, with its line numbers kept."""
    start = FENCE.search(text, 0, HEAD)
    end = start and FENCE.search(text, start.end())
    if not start or not end or FENCE.search(text, end.end()):
        return "", ""
    before = text[: start.start()]
    return before, "\n" * before.count("\n") + text[start.end() : end.start()]


def without_title(text: str) -> str | None:
    """The text with its first line of data blanked, if that is a title."""
    match = DATA_LINE.search(text, 0, HEAD)
    if match and _is_title(match[1]):
        return text[: match.start()] + text[match.end() :]
    return None


def _is_title(line: str) -> bool:
    """Whether a line is words, and cannot be a damaged row of cells."""
    line = line[:1000]
    fields = re.findall(r"""[^\s,;"']+""", line)
    digits = sum(bool(re.fullmatch(r"[0-9](\.0+)?", field)) for field in fields)
    return (
        len(re.findall(rf"[ac-np-wyz{FOREIGN}]", line, re.IGNORECASE)) >= 2
        and not re.search(r"\$|^\.|[.*]O|O[.*]|[01]{4}|[^.]\.\.[^.]", line)
        and digits <= (len(fields) - ("," in line or ";" in line)) / 2
    )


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

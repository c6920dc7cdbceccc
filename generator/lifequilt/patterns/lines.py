"""Find and number a text's lines, and tell data from comments and titles."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lifequilt.errors import InputError, LineError
from lifequilt.limits import MAX_LINES, check_count

HEAD_SIZE = 2**20  # a text's "head" is this many characters; its format is recognised from them
MAX_TITLES = 8
PLAINTEXT_STATES = {".": 0, **dict.fromkeys("Oo*Xx", 1), **{str(n): n for n in range(2, 10)}}
GENERATION_WORD = r"gen(?:eration)?|step|tick|turn|round|frame|iteration|time|t"
CODE_FENCE = r"(?im)^[ \t]*+(?:```|~~~).*|\[/?code\]"
# A state as spreadsheets and NumPy write it: `1`, `1.0`, `1.0e+00` or `TRUE`.
STATE_FIELD = r"([0-9])(?:[.,]0++)?(?:e\+?0++)?|(true)|(false)"

# A comment starts with `#` or `!`. These two kinds of row start with `#` too.
_HASHES_AND_DOTS = r"#++\.[#.]*+$"
_SPREADSHEET_ERROR = r"#(?:N/A|[A-Z/0]++[!?])[,;\t]"
COMMENT = re.compile(rf"[ \t]*+(?!{_HASHES_AND_DOTS}|{_SPREADSHEET_ERROR})[#!]", re.MULTILINE)
DATA_LINE = re.compile(rf"^(?!{COMMENT.pattern})[ \t]*+(\S.*)", re.MULTILINE)
_WORD_LETTER = re.compile(r"[^\W\d_boxBOX]|[\udc80-\udcff]")  # b, o and x may be cells
_LIKE_CELLS = r"\$|^\.|[.*]O|O[.*]|[01]{4}|[^.]\.\.[^.]"  # found in rows and RLE, never in words


class Line(NamedTuple):
    number: int  # counted from 1
    text: str


def line_number(text: str, offset: int) -> int:
    """Return the number of the line that holds this offset."""
    return text.count("\n", 0, offset) + 1


def check_line_count(text: str) -> None:
    """Raise InputError if a text has too many lines to be read one by one."""
    check_count(text.count("\n"), MAX_LINES, "lines")


def all_lines(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Return the number and the text of each line from this offset on."""
    check_line_count(text)
    return enumerate(text[start:].split("\n"), line_number(text, start))


def data_lines(text: str) -> Iterator[Line]:
    """Yield the lines of a text's head that are neither blank nor comments, stripped."""
    number, counted_to = 1, 0
    for match in DATA_LINE.finditer(text, 0, HEAD_SIZE):
        number += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        yield Line(number, match[1].rstrip())


def first_data_line(text: str) -> str:
    """Return the first line that is neither blank nor a comment, or "" if there is none."""
    return next(data_lines(text), Line(1, "")).text


def find_line(regex: str, text: str) -> re.Match[str] | None:
    """Return the first line of a text's head that starts with a regex, ignoring case and indent.

    The match includes the `\\n` before the line, which is far faster to search for than `^`. Its
    offsets are one too high, so `start()` is where the line starts in the text.
    """
    return re.search(rf"(?im)\n[ \t]*+(?:{regex})", "\n" + text[:HEAD_SIZE])


def skipping_titles(text: str) -> Iterator[str]:
    """Yield a text's head; then the head with its first title line blanked, and so on."""
    head = text[:HEAD_SIZE]
    for _ in range(MAX_TITLES + 1):
        yield head
        match = DATA_LINE.search(head)
        if not (match and is_prose(match[1])):
            return
        head = head[: match.start()] + " " * len(match[0]) + head[match.end() :]


def is_prose(line: str) -> bool:
    """Return whether a line is words, such as a title, and cannot be a mistyped row of cells."""
    line = line.strip()[:1000]
    if len(_WORD_LETTER.findall(line)) < 2 or re.search(_LIKE_CELLS, line):
        return False
    fields = re.findall(r"""[^\s,;"']+""", line)
    states = sum(bool(re.fullmatch(STATE_FIELD, field, re.IGNORECASE)) for field in fields)
    words = len(fields) - states
    is_table_row = "," in line or ";" in line
    return states < words if is_table_row else states <= words


def quoted(text: str) -> str:
    """Return the start of a user's text in quotes, showing an undecoded byte as Latin-1."""
    return repr(re.sub(r"[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) & 0xFF), text[:40]))


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Add this line number to any InputError that the block raises."""
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(number, str(error)) from None

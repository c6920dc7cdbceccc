"""Find a drawing's rows among its comments and titles, and inside any box or brackets."""

import re
from collections.abc import Iterator

from lifequilt.errors import InputError, LineError
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_SIDE, check_count
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.freehand import size_lines
from lifequilt.patterns.freehand.size_lines import numbers_in
from lifequilt.patterns.freehand.symbols import PALE, PUNCTUATION, is_usual_symbol, symbols_in
from lifequilt.patterns.lines import COMMENT, MAX_TITLES, Line, all_lines, is_prose, quoted

MAX_SIZE_LINES = 4
LETTER = r"[^\W\d_boxOX]"  # but not one that people draw with
WORD = rf"({LETTER})(?!\1)\w|(\w)(?!\2){LETTER}"  # a letter beside a different character
SIGN_OF_COMMENT = re.compile(rf"{WORD}|# [-_]{{4}}")
BANNER = r"#(?:#*|[-_]{4,})\s*"  # such as `#####` or `#----`
BORDER_OR_BLANK = re.compile(r"\s*+(?:[+┌├└][-─+┬┼┴]+[+┐┤┘]\s*+)?")  # such as `+---+`
BOXED_ROW = re.compile(r"""\s*+(?:[|│](.+)[|│]|\[([^]["',]*+)\])\s*+""")  # `|.O.|` or `[.O.]`
QUOTED_ROW = r"""^\s*+(["'])([^"']{2,}+)\1[\s,;]*+$"""
FORMATS = "a drawing, coordinates, JSON, RLE, Life 1.05, macrocell, MCell, dblife, apgcode"


def read(text: str, hints: Hints) -> Grid:
    """Return the cells that a text draws."""
    lines = _without_comments(text, hints)
    written = [line for line in lines if line.text.strip()]
    if not written:
        raise InputError("there is no pattern in it: it is empty, or all comments")
    sample = [line for line in written[:100] if not (is_prose(line.text) or numbers_in(line))]
    drawn_symbols = symbols_in(sample) - PUNCTUATION
    number_lines: list[Line] = []  # these may be a size, or rows
    titles: list[Line] = []
    for first in written:  # stop at the first line that can only be a row
        if numbers_in(first) and len(number_lines) < MAX_SIZE_LINES and first != written[-1]:
            number_lines.append(first)
        elif len(titles) < MAX_TITLES and _is_title(first.text, drawn_symbols):
            titles.append(first)
        else:
            break
    symbols = set(re.sub(r"(?i)true|false|e\+?0", "", first.text[:1000])) - PUNCTUATION
    unusual = sum(not is_usual_symbol(symbol) for symbol in symbols)  # one may be just a typo
    is_junk = unusual > 1 and (len(written) == 1 or len(symbols | drawn_symbols) > 2)
    if is_junk or first in titles:
        number, line = written[0] if first in titles else first
        cause = f"does not start a pattern in any known format ({FORMATS})"
        raise LineError(number, f"{quoted(line.strip())} {cause}")
    below_titles = range(titles[-1].number + 1 if titles else 0, first.number)
    above = [line for line in lines if line in number_lines or line.number in below_titles]
    above = [Line(number, re.sub(r"[][()]", "", line)) for number, line in above]
    return size_lines.read(above, _unwrapped(lines[lines.index(first) :]), hints)


def _is_title(line: str, drawn_symbols: set[str]) -> bool:
    """Return whether a line is words, rather than a row in the symbols that the others use."""
    symbols = [symbol for symbol in line[:1000] if symbol not in PUNCTUATION]
    foreign = sum(symbol not in drawn_symbols or symbol.isdigit() for symbol in symbols)
    return is_prose(line) and len(drawn_symbols.union(symbols)) > 2 and foreign >= len(symbols) / 2


def _without_comments(text: str, hints: Hints) -> list[Line]:
    """Return the lines that are not comments, blank ones included."""
    lines: list[Line] = []
    doubtful: list[Line] = []  # these start with `#`, but hold no words
    comments: set[int] = set()  # the numbers of the other lines that start with `#`
    for number, line in all_lines(text):
        if not COMMENT.match(line):
            lines.append(Line(number, line))
        elif (is_hash := line.lstrip().startswith("#")) and SIGN_OF_COMMENT.search(line, 0, 200):
            comments.add(number)
        elif is_hash:
            doubtful.append(Line(number, line))
        if len(lines) + len(doubtful) > 3 * MAX_SIDE:  # some may be blank, or comments
            check_count(len(lines) + len(doubtful), MAX_SIDE, "rows")
    return sorted([*lines, *_rows_among(doubtful, lines, comments, hints)]) if doubtful else lines


def _rows_among(
    doubtful: list[Line], others: list[Line], comments: set[int], hints: Hints
) -> Iterator[Line]:
    """Yield those lines starting with `#` that are rows, judged by their symbols and width."""
    rows = [line for line in others if line.text.strip()][-100:]
    rows = [line for line in rows if not is_prose(line.text) or len(set(line.text)) < 3]
    rows = [line for line in rows if line.number > doubtful[-1].number or not numbers_in(line)]
    symbols = symbols_in(rows) - set(",;|$")
    hash_is_live = "#" in symbols or symbols <= PALE | {"0"}
    delete_expected = dict.fromkeys(map(ord, symbols | PALE | set(" \t,;|$0#")))
    for number, text in doubtful:
        typos_allowed = int(hash_is_live and len(text.strip()) > 3)
        if len(text[:200].translate(delete_expected)) > typos_allowed:
            comments.add(number)
    doubtful = [line for line in doubtful if line.number not in comments]
    beside_comment = {number + step for number in comments for step in (-1, 1)}
    if hash_is_live:
        rows += (line for line in doubtful if line.number not in beside_comment)
    width = max((len(line.text.rstrip()) for line in rows), default=None)
    for line in doubtful:
        fits, is_apart = width in (None, len(line.text.rstrip())), line.number not in beside_comment
        may_be_banner = not (fits or is_apart) and re.fullmatch(BANNER, line.text)
        if (hash_is_live and may_be_banner) or (not hash_is_live and fits and is_apart):
            doubt = f"line {line.number}: {quoted(line.text)} could be a comment or cells"
            if hints.ask(doubt, {"skip": "a comment", "keep": "cells"}) == "keep":
                yield line
        elif hash_is_live:
            yield line


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Return the rows without a box, the `$` that ends each, or the brackets or quotes of each."""
    inside = (line for line in lines if not BORDER_OR_BLANK.fullmatch(line.text))
    boxed = [(number, BOXED_ROW.fullmatch(text)) for number, text in inside]
    if boxed and all(row for _, row in boxed):
        return [Line(number, (row[1] or row[2]).replace("│", "|")) for number, row in boxed if row]
    written = [line for line in lines if line.text.strip()]
    ends_in_dollar = (row.count("$") == 1 and row.rstrip().endswith("$") for _, row in written[:-1])
    if len(written) > 1 and all(ends_in_dollar):
        return [Line(number, text.rstrip().rstrip("$!")) for number, text in lines]
    if written[0].text.lstrip()[0] not in "[{(\"'":
        return lines
    depth, rows = 0, []
    for number, text in written:
        opened, closed = sum(map(text.count, "[{(")), sum(map(text.count, "]})"))
        depth += opened - closed
        if row := text.lstrip("[{( \t").rstrip("]}) \t,;" if closed else ""):
            rows.append(Line(number, re.sub(QUOTED_ROW, r"\2", row)))
    if depth or not rows:
        raise LineError(written[-1].number, "its brackets are empty, or do not match")
    return rows

"""Recognise a pattern file's format from its content, and read it.

A text that no format claims is read as "freehand": JSON, a list of coordinates, or a drawing.
"""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import islice

from lifequilt.errors import LineError
from lifequilt.life.rules import Rule
from lifequilt.patterns import lines, rule_lines
from lifequilt.patterns.ambiguity import Hints, choose_reading, parse_hints
from lifequilt.patterns.decoding import gunzipped, plain_text
from lifequilt.patterns.formats import dblife, image
from lifequilt.patterns.freehand.symbols import PUNCTUATION, is_usual_symbol
from lifequilt.patterns.lines import CODE_FENCE, DATA_LINE, HEAD_SIZE, skipping_titles
from lifequilt.patterns.pattern import Pattern

# Modules of `formats`, each with `claims(head)` and `read(text)`. The first to claim a text reads
# it, so those with a signature line come first. They are loaded only when a file is read.
FORMATS = ("macrocell", "mcell", "life106", "life105", "rle", "apgcode")


def read_pattern(data: bytes, read_as: str | None = None, rule: Rule | None = None) -> Pattern:
    """Return the pattern in a file's bytes, whatever their format, encoding or compression.

    The user's `read_as` and `rule` help to choose where the file could be read in several ways.
    """
    hints = parse_hints(read_as, rule)
    data = gunzipped(data)
    if not image.SIGNATURE.match(data):
        text = plain_text(data)
        if not image.SIGNATURE.match(text[:HEAD_SIZE].lstrip().encode(errors="replace")):
            return choose_reading(partial(_read_text, _pattern_in_post(text)), hints)
        data = text.lstrip().encode(errors="replace")  # a PBM that a text editor saved
    return choose_reading(partial(image.read, data), hints)


def _pattern_in_post(text: str) -> str:
    """Return a post's only code block, unless a pattern stands outside it; else the whole text."""
    head = text[:HEAD_SIZE]
    may_have_fence = any(mark in head for mark in "`~[") and re.search(CODE_FENCE, head)
    fences = list(islice(re.finditer(CODE_FENCE, text), 3)) if may_have_fence else []
    if len(fences) != 2:
        return text
    before, block = text[: fences[0].start()], text[fences[0].end() : fences[1].start()]
    is_above = _reader_for(before) or any(map(_starts_drawing, skipping_titles(before)))
    is_below = _reader_for(head) and not any(map(_reader_for, skipping_titles(block)))
    if is_above or is_below or not block.strip():
        return text
    return "\n" * before.count("\n") + block  # so that errors give the right line numbers


def _starts_drawing(text: str) -> bool:
    """Return whether a text starts with a row of cells. A ruled line such as `----` is not one."""
    symbols = set(lines.first_data_line(text)) - PUNCTUATION
    return len(symbols) > 1 and all(map(is_usual_symbol, symbols))


def _read_text(text: str, hints: Hints) -> Pattern:
    """Return one reading of a text: in a file format, below any titles, or else as freehand."""
    if dblife.claims(text, hints):
        return dblife.read(text)
    for head in skipping_titles(text):
        if read := hints.once(_reader_for, head):
            pattern: Pattern = read(text if text.startswith(head) else head + text[HEAD_SIZE:])
            return pattern
    return _read_freehand(text, hints)


def _reader_for(head: str) -> Callable[[str], Pattern] | None:
    """Return the `read` function of the first format that claims a text's head."""
    modules = (import_module(f"lifequilt.patterns.formats.{name}") for name in FORMATS)
    return next((module.read for module in modules if module.claims(head)), None)


def _read_freehand(text: str, hints: Hints) -> Pattern:
    """Return one reading of freehand text, with the rule of any line such as `Rule: B36/S23`."""
    from lifequilt.patterns.freehand import coordinates, drawing, json_rows  # slow to load

    hints.once(_check_one_generation, text)
    if pattern := json_rows.read(text, hints):
        return pattern
    rule, bounds = hints.once(rule_lines.find, rule_lines.IN_DRAWING, text)
    hints = hints.with_rule(rule)
    if listed := coordinates.read(text, hints):
        return Pattern(listed.frame, listed.rule or rule, listed.bounds or bounds, listed.origin)
    frame = drawing.read(text, hints)
    centred = (-(frame.width // 2), -(frame.height // 2))
    return Pattern(frame, rule, bounds, centred if bounds else None)


def _check_one_generation(text: str) -> None:
    """Raise LineError if headings such as `Generation 1` and `# Generation 2` both have cells."""
    heading = r"[^\w\n]*+({})[^\w\n]*+[0-9].*"
    first = lines.find_line(heading.format(lines.GENERATION_WORD), text)
    if not first or not (cells := DATA_LINE.search(text, first.end())):
        return
    second = re.compile("(?im)^" + heading.format(first[1])).search(text, cells.end())
    if second and DATA_LINE.search(text, second.end()):
        cause = "starts another generation; a file holds one, so keep just the one you want"
        line = lines.line_number(text, second.start())
        raise LineError(line, f"{lines.quoted(second[0])} {cause}")

"""Read RLE, with Golly's extensions, alone in a file or pasted inside other text."""

import logging
import re
from itertools import islice
from typing import NamedTuple

from lifequilt.errors import InputError
from lifequilt.life.golly import how_golly_differs
from lifequilt.life.notation import is_name, known_rule
from lifequilt.life.surface import Bounds
from lifequilt.limits import MAX_STATES, check_size, number
from lifequilt.patterns import lines, rule_lines
from lifequilt.patterns.formats import rle_finding, runs
from lifequilt.patterns.lines import HEAD_SIZE, at_line, line_number
from lifequilt.patterns.marked_rules import marked_rule
from lifequilt.patterns.pattern import Pattern

log = logging.getLogger(__name__)

# What may follow `x = 3, y = 3` on the header line.
RULE_FIELD = re.compile(r"[^$!]{0,200}?\b(?:rule\b[ \t]*+[=:]?|r[ \t]*+=)[ \t]*+(.*)", re.I)
OTHER_FIELDS = re.compile(r"(?:[ \t,;]*+\w++[ \t]*+=[ \t]*+[^\s,;]*+){0,20}[ \t,;]*+")
SPACE_BEFORE_RUNS = re.compile(r"[ \t](?=[0-9bo.A-X \t]*+[$!]|[0-9bo.A-Xp-y]*+\$)")
# These tell RLE that has no header from a drawing, whose rows may use `b` and `o`, or end in `$`.
LINE_OF_RUNS = r"[0-9bo.xyA-X$ \t]++(?:!|$)"
LIKE_RLE = r"\$|[bo.]!|[0-9][bo]|bo|ob"
NEVER_IN_DRAWINGS = r"[2-9A-NP-W]|1[0-9]*+[bo.]|[bo.]!|\$[ \t]*+[0-9bo.xyOX]"
DRAWN_ROW = r"(?m)^[ \t]*+[.#*boOxX]{2,}+[ \t]*+$"
COMMENT_OR_QUOTING = r"(?m)^[ \t>]*+#.*|^[ \t]*+>[ \t>]*"
# The first comment; or if they come first, the `#CXRLE` lines. Golly ignores any later ones.
CXRLE_LINES = r"(?im)(?:^[ \t>]*+#CXRLE.*\n)+|^[ \t>]*+#"


class _Header(NamedTuple):
    width: int = 0
    height: int = 0
    rule: str | None = None
    bounds: Bounds | None = None
    end: int = 0  # the offset at which the body starts


def claims(head: str) -> bool:
    """Return whether a text has a header line, starts with runs, or has runs in backticks."""
    has_header = rle_finding.find_header(head)
    return bool(has_header or _starts_with_runs(head) or rle_finding.inline_body(head))


def _starts_with_runs(head: str) -> bool:
    """Return whether a text starts with RLE that has no header, rather than with a drawing."""
    first = lines.first_data_line(head)
    if re.fullmatch(r"[.O2-9]+", first) and "$" not in head:
        return False  # such as `..2O`, a row of the grid format with a cell in state 2
    first_runs = re.match(LINE_OF_RUNS, first.replace("O", "o").replace("B", "b"))
    if not (first_runs and re.search(LIKE_RLE, first_runs[0])):
        return False
    rows = [line.text for line in islice(lines.data_lines(head), 1000)]
    symbols = set("".join(rows)) - set(" \t")
    has_tags = any(symbol == "!" or symbol.isalpha() for symbol in symbols)
    if not has_tags or symbols in (set("0o"), set("0O")):
        return False
    return len(rows) == 1 or any(re.search(NEVER_IN_DRAWINGS, row[:1000]) for row in rows)


def read(text: str) -> Pattern:
    """Return the first pattern in a text, with any rule file that comes with it."""
    lines.check_line_count(text)
    text, rule_file = rle_finding.split_rule_file(text)
    if match := rle_finding.find_header(text):
        header = _parse_header(text, match)
        rle_finding.check_one_pattern(text, match)
    else:
        if not _starts_with_runs(text[:HEAD_SIZE]):
            text = rle_finding.inline_body(text) or text
        first = lines.DATA_LINE.search(text, 0, HEAD_SIZE)
        header = _Header(end=first.start() if first else 0)
    width, height, name, bounds, body_start = header
    if not name:  # only then does a `#r` line count
        closing = rle_finding.CLOSING_LINE.search(text, body_start, HEAD_SIZE)
        name, line_bounds = rule_lines.find(rule_lines.IN_RLE, text[: closing and closing.end()])
        bounds = bounds or line_bounds
    line = line_number(text, body_start)
    with at_line(line):
        body = _body(text, header)
        states = MAX_STATES if rule_file else _state_count(name, body)
        frame = runs.decode(body, line, states, width, height)
    rule = known_rule(name) if name and bounds and not rule_file else None
    if rule and (difference := how_golly_differs(rule, bounds)):
        log.warning("Golly would run this file differently: %s", difference)
    position, generation = _position_and_generation(text[:body_start])
    origin = position or usual_origin(width, height, bounds)
    return Pattern(frame, name, bounds, origin, rule_file, generation)


def _body(text: str, header: _Header) -> str:
    """Return the runs that follow the header, without comments, quoting and the closing `!`."""
    body = text[header.end :]
    if "#" in body or ">" in body:
        body = re.sub(COMMENT_OR_QUOTING, "", body)
    body, closing_mark, _ = body.partition("!")
    if any(mark in body for mark in "`~[") and (fence := re.search(r"(?i)```|~~~|\[/code]", body)):
        return body[: fence.start()].replace("`", "")
    if not closing_mark and not body.strip():
        raise InputError("no cells follow the header; is the file cut short?")
    has_rle_marks = closing_mark or "$" in body
    if not has_rle_marks and 1 < header.height == len(re.findall(DRAWN_ROW, text[header.end :])):
        raise InputError("RLE ends each row with '$'; above a drawing, leave this header out")
    return body.replace("`", "")


def _parse_header(text: str, match: re.Match[str]) -> _Header:
    """Return the size and the rule on a header line, and where the body starts."""
    start, end = match.span("rest")
    rule = ""
    if field := RULE_FIELD.match(text, start, end):
        # In a post that has lost its line breaks, the body follows on the header's line.
        space = SPACE_BEFORE_RUNS.search(text, field.start(1), min(end, field.start(1) + 500))
        end = space.end() if space else end
        rule = text[field.start(1) : end]
    elif fields := OTHER_FIELDS.match(text, start, end):
        end = fields.end()
    with at_line(line_number(text, match.start())):
        width, height = number(match["x"]), number(match["y"])
        check_size(max(width, 1), max(height, 1))
        return _Header(width, height, *rule_lines.parse(rule), end)


def _state_count(rule: str | None, body: str) -> int | None:
    """Return how many states the body's letters may name, or None if the file gives no rule."""
    if rule is None:
        return None
    if marked := marked_rule(rule):
        return marked[1]
    known = known_rule(rule)
    # A rule file of the user's may have one of our names, and more states.
    has_state_letters = "A" in body or ("o" not in body.lower() and not body.islower())
    if not known or (is_name(rule) and has_state_letters):
        return MAX_STATES
    return known.alphabet.stop


def _position_and_generation(before_body: str) -> tuple[tuple[int, int] | None, int]:
    """Return the last `Pos=` and the last `Gen=` on the `#CXRLE` lines; by default None and 0."""
    if not (found := re.search(CXRLE_LINES, before_body)):
        return None, 0
    position = re.match(r"(?is).*\bPos *= *([-+]?[0-9]+) *, *([-+]?[0-9]+)", found[0])
    generation = re.match(r"(?is).*\bGen *= *([0-9]{1,1000})", found[0])
    with at_line(line_number(before_body, found.start())):
        origin = (number(position[1]), number(position[2])) if position else None
    return origin, int(generation[1]) if generation else 0


def usual_origin(width: int, height: int, bounds: Bounds | None) -> tuple[int, int]:
    """Return where Golly puts a pattern of this declared size that gives no position."""
    if not bounds:
        return 0, 0
    fits_across = 0 < width <= (bounds.width or width)
    fits_down = 0 < height <= (bounds.height or height)
    return (-(width // 2), -(height // 2)) if fits_across and fits_down else bounds.corner

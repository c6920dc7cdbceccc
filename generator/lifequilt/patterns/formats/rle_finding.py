"""Find an RLE pattern among what may come with it: a rule file, a post's words, other patterns."""

import logging
import re

from lifequilt.errors import LineError
from lifequilt.life.rule_files import TITLE
from lifequilt.patterns.lines import CODE_FENCE, COMMENT, DATA_LINE, HEAD_SIZE, line_number

log = logging.getLogger(__name__)

# `x = 3, y = 3`, which may follow quoting, a tag or words, but not on a comment line.
HEADER = re.compile(
    r"(?im)^(?![ \t>]*+[#!]).{0,200}?\bx[ \t]*+=[ \t]*+(?P<x>[0-9]++)[ \t,;]*+"
    r"y[ \t]*+=[ \t]*+(?P<y>[0-9]++)(?P<rest>.*)"
)
CLOSING_LINE = re.compile(r"(?m)^[^#!\n]*+!")  # up to the `!` that ends a body
RULE_SECTION = re.compile(r"(?m)^[ \t]*+@[A-Z]")
# Runs between backticks, with a live cell and either a closing `!` or a row's end.
INLINE_RUNS = r"`\s*+((?=[^`]*?[oA-X])[0-9bo.A-Xp-y$\s]++!|[0-9bo]*+\$[0-9bo$]++)\s*+`"
SECOND_PATTERN = "a second pattern starts here; keep just the one you want"


def find_header(text: str, start: int = 0) -> re.Match[str] | None:
    """Return the first header line in a text's head, from this offset on."""
    last_equals = text.rfind("=", start, HEAD_SIZE)  # the regex is slow, so stop it early
    end = text.find("\n", last_equals, HEAD_SIZE) + 1 or HEAD_SIZE
    return HEADER.search(text, start, end) if last_equals >= 0 else None


def check_one_pattern(text: str, first: re.Match[str]) -> None:
    """Raise LineError if a post holds different patterns. If it is an RLE file, only warn."""

    def compact_text(header: re.Match[str]) -> str:
        end = text.find("!", header.end(), HEAD_SIZE)
        return re.sub(r"[\s>`]", "", text[header.start("x") : end if end > 0 else HEAD_SIZE])

    other = find_header(text, first.end())
    first_text = other and compact_text(first)
    while other and compact_text(other) == first_text:
        other = find_header(text, other.end())
    if other:
        line = line_number(text, other.start())
        if DATA_LINE.search(text, 0, first.start()):  # words come first, so this is a post
            raise LineError(line, SECOND_PATTERN)
        log.warning("a second pattern starts on line %d; only the first is read", line)


def split_rule_file(text: str) -> tuple[str, str | None]:
    """Return the text without its `@RULE` blocks, and those blocks. Line numbers are kept."""
    if "@" not in text or not (title := TITLE.search(text)):
        return text, None
    start = title.start()
    # A header in the rule's description counts only if none follows its table or tree.
    definition = re.compile(r"(?im)^[ \t]*+@(?:TABLE|TREE)\b").search(text, start)
    header = find_header(text, definition.end()) if definition else None
    header = header or find_header(text, start)
    if not header or find_header(text[:start]):  # the pattern comes first
        return text[:start], _without_prose(text[start:])
    before = _without_last_comments(text[start : header.start()])
    closing = CLOSING_LINE.search(text, header.start())
    next_section = closing and RULE_SECTION.search(text, closing.end())
    end = next_section.start() if next_section else len(text)
    pattern = text[:start] + "\n" * before.count("\n") + text[start + len(before) : end]
    return pattern, _without_prose(before + text[end:])


def _without_last_comments(rule_file: str) -> str:
    """Return a rule file without the comments that belong to the pattern after it."""
    if cxrle := re.search(r"(?m)^#CXRLE", rule_file):
        return rule_file[: cxrle.start()]
    lines = rule_file.splitlines(keepends=True)
    while lines and lines[-1].lstrip()[:1] in ("", "#"):
        lines.pop()
    return "".join(lines)


def _without_prose(text: str) -> str:
    """Return a post's rule files without its prose. Each ends where its code block does."""
    first, *others = re.split(CODE_FENCE, text)
    blocks = (piece[found.start() :] for piece in others if (found := RULE_SECTION.search(piece)))
    return "\n".join([first, *blocks])


def inline_body(text: str) -> str | None:
    """Return the runs that stand between backticks, on the line where they stood; else None."""
    spans = []
    for span in re.finditer(INLINE_RUNS, text[:HEAD_SIZE]):
        is_in_comment = COMMENT.match(text, text.rfind("\n", 0, span.start()) + 1)
        if not is_in_comment and (span[1].endswith("!") or text.strip("` \t\n") == span[1]):
            spans.append(span)
    for other in spans[1:]:
        if other[1].split() != spans[0][1].split():
            raise LineError(line_number(text, other.start()), SECOND_PATTERN)
    return "\n" * text.count("\n", 0, spans[0].start(1)) + spans[0][1] if spans else None

"""Explain a tile by its template's own comments.

The template is rendered with one mark in the place of each comment, so a comment is found
wherever a macro, a loop or an import has put it.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from jinja2 import Environment

from lifequilt.life.rules import Rule
from lifequilt.life.surface import Surface
from lifequilt.tilesets import templating
from lifequilt.tilesets.designs import Design

# Characters for private use, which no tile holds: the end of a line that was joined to the next,
# and after it one for each comment.
JOINT = "\U000f0000"
MARK = re.compile("[\U000f0000-\U000ffffd]")
BLANK_ENDS = re.compile("^[\\s\U000f0000-\U000ffffd]+|[\\s\U000f0000-\U000ffffd]+$")


@dataclass(frozen=True)
class Fragment:
    """A piece of a tile's code, and the template's comment on it, if it has one."""

    text: str
    reason: str


class _Comments:
    """Takes the comments out of templates, and gives them back to the text that those render."""

    def __init__(self) -> None:
        self.headers: list[str] = []
        self._reasons = {JOINT: ""}

    def marked(self, source: str, syntax: Environment) -> str:
        """The template with a mark for each comment, but for the one that opens it."""
        parts: list[str] = []
        opening = True
        for _, kind, text in syntax.lex(source):
            if kind == "comment" and opening:
                first, _, rest = text.strip().partition("\n")
                self.headers.append(f"{first}\n{textwrap.dedent(rest)}".strip())
            elif kind == "comment":
                parts.append(chr(ord(JOINT) + len(self._reasons)))
                self._reasons[parts[-1]] = " ".join(text.split())
            elif not kind.startswith("comment_"):
                parts.append(text)
            opening &= kind == "comment_begin" or not text.strip()
        return "".join(parts)

    def fragments(self, marked: str, text: str) -> list[Fragment]:
        """The text, cut at each mark and line. A comment that stands alone is on what follows."""
        found, reasons, start = list[Fragment](), list[str](), 0
        for place, mark in [*_places(marked, text), (len(text), JOINT)]:
            *lines, last = re.split("(?<=\n)", text[start:place])
            for line in lines:
                if line == "\n" and found and not found[-1].text.endswith("\n"):
                    found[-1] = Fragment(found[-1].text + line, found[-1].reason)
                else:
                    found.append(Fragment(line, " ".join(reasons)))
                    reasons = []
            reasons += filter(None, [self._reasons.get(mark)])
            if last:
                found.append(Fragment(last, " ".join(reasons)))
                reasons = []
            start = place
        return found


def _places(marked: str, text: str) -> Iterator[tuple[int, str]]:
    """Each mark and its place in the text, even if a filter has treated the two differently."""
    bare = MARK.sub("", marked)
    blocks = [(0, 0, len(text))]
    if bare != text:
        blocks = [*SequenceMatcher(None, bare, text, autojunk=False).get_matching_blocks()]
    for number, mark in enumerate(MARK.finditer(marked)):
        place = mark.start() - number
        there, here, length = next(block for block in blocks if place <= block[0] + block[2])
        yield here + min(max(place - there, 0), length), mark[0]


def _join_lines(text: str) -> str:
    """Lines stripped and joined, with the marks left in, and one more where each line ended."""
    lines = text.split("\n")
    return JOINT.join(BLANK_ENDS.sub(lambda ends: "".join(ends[0].split()), s) for s in lines)


def explain_design(design: Design, rule: Rule, surface: Surface) -> list[Fragment]:
    """The code of a built-in live tile."""
    comments, values = _Comments(), design.values(rule, surface)
    marked = templating.render_edited(design.template, values, comments.marked, _join_lines)
    return comments.fragments(marked, templating.render_builtin(design.template, **values))

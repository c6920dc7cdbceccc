"""Explain a tile by its template's own comments.

The template is rendered with one mark in the place of each comment, so a comment is found
wherever a macro, a loop or an import has put it.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from jinja2 import Environment

from lifequilt.errors import InputError
from lifequilt.life.rules import Rule
from lifequilt.life.surface import DEAD_EDGES, TORUS, Surface
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.designs import Design, Values
from lifequilt.tilesets.folders import TEMPLATE, read_small_text
from lifequilt.tilesets.sandbox import render_user
from lifequilt.tilesets.templating import JOINT, MARKS, render_builtin, render_marked
from lifequilt.tilesets.tileset import TileSet, tile_text

MARK = re.compile(f"[{MARKS}]")
MAX_CODE_COLUMN = 48  # a longer fragment does not push the other reasons to the right


@dataclass(frozen=True)
class Fragment:
    """A piece of a tile's code, and the template's comment on it, if it has one."""

    text: str
    reason: str


@dataclass(frozen=True)
class Explanation:
    """The comments that open a template and its imports, and the fragments that they make."""

    headers: list[str]
    fragments: list[Fragment]

    def text(self, comment_mark: str = "#") -> str:
        """Return the headers, and then a fragment and its reason on each line."""
        rows = [(fragment.text.removesuffix("\n"), fragment.reason) for fragment in self.fragments]
        width = max((len(text) for text, _ in rows if len(text) <= MAX_CODE_COLUMN), default=0)
        mark = f"{comment_mark} ".lstrip()
        lines = (f"{text:<{width}}  {mark}{why}" if why else text for text, why in rows)
        return "\n\n".join([*self.headers, "\n".join(lines)])


class _Comments:
    """Takes the comments out of templates, and gives them back to the text that those render."""

    def __init__(self) -> None:
        self.headers: list[str] = []
        self._reasons = {JOINT: ""}

    def marked(self, source: str, syntax: Environment) -> str:
        """Return the template with a mark in place of each comment. Its header is set aside."""
        parts: list[str] = []
        at_start = True
        for _, kind, text in syntax.lex(source):
            if kind == "comment" and at_start:
                first, _, rest = text.strip().partition("\n")
                self.headers.append(f"{first}\n{textwrap.dedent(rest)}".strip())
            elif kind == "comment":
                parts.append(chr(ord(JOINT) + len(self._reasons)))
                self._reasons[parts[-1]] = " ".join(text.split())
            elif not kind.startswith("comment_"):
                parts.append(text)
            at_start &= kind == "comment_begin" or not text.strip()
        return "".join(parts)

    def fragments(self, marked: str, text: str) -> list[Fragment]:
        """Cut the text at each mark and line end. A comment on its own explains what follows."""
        found, reasons, start = list[Fragment](), list[str](), 0
        for place, mark in [*_mark_places(marked, text), (len(text), JOINT)]:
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


def _mark_places(marked: str, text: str) -> Iterator[tuple[int, str]]:
    """Yield each mark and its place in the text, even if a filter treated the two differently."""
    bare = MARK.sub("", marked)
    blocks = [(0, 0, len(text))]
    if bare != text:
        blocks = [*SequenceMatcher(None, bare, text, autojunk=False).get_matching_blocks()]
    for number, mark in enumerate(MARK.finditer(marked)):
        place = mark.start() - number
        yield matching_place(place, blocks), mark[0]


def matching_place(place: int, blocks: Iterable[tuple[int, int, int]]) -> int:
    """Return where a place in one text lies in another, given difflib's matching blocks."""
    start, other_start, length = next(block for block in blocks if place <= block[0] + block[2])
    return other_start + min(max(place - start, 0), length)


def explain_tiles(tiles: TileSet) -> Explanation | None:
    """Explain the live tile by its folder's template, or by the built-in one that makes it."""
    if explanations := explain_folder(tiles, [1]):
        return explanations[1]
    if found := find_design(tiles):
        design, surface = found
        return explain_design(design, tiles.rule, surface)
    return None


def explain_folder(tiles: TileSet, states: Iterable[int]) -> dict[int, Explanation]:
    """Explain the tiles of these states, but only those that the folder's template makes."""
    if not (tiles.folder and (path := tiles.folder / TEMPLATE).is_file()):
        return {}
    comments, source, by_state = _Comments(), read_small_text(path), tiles.by_state
    states = tuple(states)
    texts = {
        state: text
        for state, text in zip(states, render_user(source, str(path), states), strict=True)
        if text.removesuffix("\n") + "\n" == tile_text(by_state[state])
    }
    marked_source = comments.marked(source, Environment(keep_trailing_newline=True))
    try:
        marked_texts = render_user(marked_source, str(path), tuple(texts), marked=True)
    except InputError:  # a mark upset a filter, such as one that needs digits
        marked_texts = tuple(texts.values())
    return {
        state: Explanation(comments.headers, comments.fragments(marked, text))
        for (state, text), marked in zip(texts.items(), marked_texts, strict=True)
    }


def find_design(tiles: TileSet) -> tuple[Design, Surface] | None:
    """Return the built-in design that makes exactly these tiles, and the surface that it needs."""
    surfaces = [tiles.surface] if tiles.surface else [DEAD_EDGES, TORUS]
    designs = sorted(catalogue.CURRENT + catalogue.RETIRED, key=lambda d: d.name != tiles.name)
    for design, surface in product(designs, surfaces):
        offered = design.offers(tiles.rule, surface)
        if offered and catalogue.render(design, tiles.rule, surface).tiles == tiles.tiles:
            return design, surface
    return None


def explain_design(design: Design, rule: Rule, surface: Surface) -> Explanation:
    """Explain the code of a built-in live tile."""
    return explain_template(design.template, design.values(rule, surface))


def explain_template(template: str, values: Values) -> Explanation:
    """Explain what a built-in template renders with these values."""
    comments = _Comments()
    marked = render_marked(template, values, comments.marked)
    text = render_builtin(template, **values)
    return Explanation(comments.headers, comments.fragments(marked, text))

"""Turn a tile set into one commented `tile.j2`, so that each edit is made once."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import accumulate, groupby, pairwise

from lifequilt.errors import InputError
from lifequilt.tilesets.explaining import Explanation, explain_tiles, matching_place
from lifequilt.tilesets.folders import MAX_TILE_BYTES, TEMPLATE, read_small_text
from lifequilt.tilesets.sandbox import render_user
from lifequilt.tilesets.tileset import TileSet, tile_text

COLUMNS, WIDEST_CODE = 100, 40
LONG_TILE = 4000  # characters; in a longer one, comments are placed less exactly but much sooner
# `join_lines` strips each line, so white space that belongs to the tile is written as these.
STAND_INS = {"␣": " ", "␤": "\n"}


def template_of(tiles: TileSet) -> str:
    """Return a template that renders exactly these tiles, with what comments are known."""
    if existing := _folder_template(tiles):
        return existing
    texts = {state: "\n".join(tile) for state, tile in tiles.by_state.items()}
    explanation = explain_tiles(tiles) or Explanation([], [])
    reasons = _reasons_by_end(explanation, texts[1])
    line_ends = (match.end() for match in re.finditer("\n", texts[1]))
    cuts = sorted({0, *reasons, *line_ends, len(texts[1])})
    rows = [
        (_code({state: text[start:end] for state, text in texts.items()}), reasons.get(end, ""))
        for start, end in pairwise(cuts)
    ]
    replacements = (
        f' | replace("{stand_in}", {json.dumps(real)})'
        for stand_in, real in STAND_INS.items()
        if any(stand_in in code for code, _ in rows)
    )
    header = _comment_text("\n\n".join(explanation.headers))
    lines = [f"{{# {textwrap.indent(header, '   ').lstrip()}\n-#}}"] if header else []
    lines += [f"{{% filter join_lines{''.join(replacements)} %}}", *_lines(rows), "{% endfilter %}"]
    template = "\n".join(lines) + "\n"
    if len(template.encode()) > MAX_TILE_BYTES:
        raise InputError(
            f"a {TEMPLATE} for these tiles would be past the limit of {MAX_TILE_BYTES:,} bytes; "
            "write them as text tiles"
        )
    return template


def _folder_template(tiles: TileSet) -> str | None:
    """Return the text of the folder's template, if it has one that makes these tiles."""
    if not tiles.folder or not (path := tiles.folder / TEMPLATE).is_file():
        return None
    source = read_small_text(path)
    rendered = render_user(source, str(path), tuple(tiles.rule.alphabet))
    made = [text.removesuffix("\n") + "\n" for text in rendered]
    return source if made == [tile_text(tile) for tile in tiles.tiles] else None


def _reasons_by_end(explanation: Explanation, tile: str) -> dict[int, str]:
    """Return each fragment's reason by its end in the tile, which may wrap or pad the code."""
    code = "".join(fragment.text for fragment in explanation.fragments)
    blocks = SequenceMatcher(None, code, tile, autojunk=len(tile) > LONG_TILE).get_matching_blocks()
    ends = accumulate(len(fragment.text) for fragment in explanation.fragments)
    reasons: dict[int, str] = {}
    for fragment, end in zip(explanation.fragments, ends, strict=True):
        place = matching_place(end, blocks)
        reasons[place] = f"{reasons.get(place, '')} {fragment.reason}".strip()
    return reasons


def _code(pieces: Mapping[int, str]) -> str:
    """Return one line of template that gives each state its piece of text."""
    pieces = {state: _with_stand_ins(piece) for state, piece in pieces.items()}
    parts = []
    columns = zip(*pieces.values(), strict=True)
    for is_shared, run in groupby(columns, lambda column: len(set(column)) == 1):
        texts = dict(zip(pieces, map("".join, zip(*run, strict=True)), strict=True))
        parts.append(texts[1] if is_shared else _by_state(texts))
        if is_shared:  # a brace must not open one of Jinja's tags, or run into the next
            parts[-1] = re.sub(r"\{(?=[{%#]|$)", '{{ "{" }}', parts[-1])
    # At the end of the line, a brace is harmless.
    return re.sub(r'\{\{ "\{" \}\}$', "{", "".join(parts))


def _with_stand_ins(piece: str) -> str:
    at_ends = re.sub(r"^ +| +\Z", lambda spaces: "␣" * len(spaces[0]), piece)
    return at_ends.replace("\n", "␤")


def _by_state(texts: Mapping[int, str]) -> str:
    """Return an expression for a text that depends on the state."""
    if all(text == str(state) for state, text in texts.items()):
        return "{{ state }}"
    quoted = {state: json.dumps(text, ensure_ascii=False) for state, text in texts.items()}
    if list(texts) == [0, 1]:
        return f"{{{{ {quoted[1]} if state else {quoted[0]} }}}}"
    index = f"state - {min(texts)}" if min(texts) else "state"
    return f"{{{{ [{', '.join(quoted.values())}][{index}] }}}}"


def _lines(rows: list[tuple[str, str]]) -> Iterator[str]:
    """Yield each piece of code, with its reason in a comment beside it."""
    width = max((len(code) for code, _ in rows if len(code) <= WIDEST_CODE), default=0)
    for code, reason in rows:
        if not reason:
            yield f"  {code}"
            continue
        start = f"  {code:<{width}}  {{# "
        wrapped = textwrap.wrap(
            _comment_text(reason),
            COLUMNS - width - 10,
            break_long_words=False,
            break_on_hyphens=False,
        )
        yield start + f"\n{'':{width + 7}}".join(wrapped) + " #}"


def _comment_text(text: str) -> str:
    return text.replace("#}", "# }")

"""MCell (`.mcl`), the usual home of Generations patterns: RLE on lines that start with `#L`."""

import re

from lifequilt.life.notation import split_rule
from lifequilt.patterns.formats import runs
from lifequilt.patterns.formats.text import HEAD, at_line, line_number
from lifequilt.patterns.pattern import Pattern

SIGNATURE = re.compile(r"^[ \t]*#MCell", re.IGNORECASE | re.MULTILINE)
NOT_CELLS = re.compile(r"^[ \t]*+(?:#L\b|.*)", re.IGNORECASE | re.MULTILINE)
# States past 24 take the prefixes a to j, where Golly's RLE has p to y.
PREFIXES = str.maketrans("abcdefghij", runs.PREFIXES)


def claims(text: str) -> bool:
    return bool(SIGNATURE.search(text))


def read(text: str) -> Pattern:
    body = NOT_CELLS.sub("", text)
    frame = runs.decode(body.upper() if body.islower() else body.translate(PREFIXES), 1, None, 0, 0)
    game, rule, board, wrap = (_setting(text, name) for name in ("GAME", "RULE", "BOARD", "WRAP"))
    name = rule[1] if rule else ""
    if game and game[1].lower() not in ("life", "generations", "larger than life", "special rules"):
        name = game[1]  # its rule is in a notation of its own, so it is refused by this name
    if golly := _setting(text, "GOLLY"):
        name = golly[1]
    if board and wrap:
        name += f":{'P' if wrap[1] == '0' else 'T'}{board[1].lower().replace('x', ',')}"
    with at_line(line_number(text, board.start()) if board else 1):
        return Pattern(frame, *split_rule(name), (-(frame.width // 2), -(frame.height // 2)))


def _setting(text: str, name: str) -> re.Match[str] | None:
    return re.search(rf"^[ \t]*#{name}[ \t]+(.*\S)", text[:HEAD], re.IGNORECASE | re.MULTILINE)

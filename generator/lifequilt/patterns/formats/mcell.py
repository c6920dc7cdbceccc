"""Read MCell (`.mcl`): settings such as `#RULE 23/3`, and RLE on lines that start with `#L`."""

import re

import numpy as np

from lifequilt.life.grid import Grid
from lifequilt.life.notation import known_rule, split_rule
from lifequilt.patterns import rule_lines
from lifequilt.patterns.formats import runs
from lifequilt.patterns.lines import all_lines, at_line, find_line, line_number
from lifequilt.patterns.pattern import Pattern

CELLS_MARK = re.compile(r"[ \t]*+#L\b", re.IGNORECASE)
# States past 24 take the prefixes a to j, where Golly's RLE has p to y.
TO_RLE_PREFIXES = str.maketrans("abcdefghij", runs.PREFIXES)
KNOWN_GAMES = ("life", "generations", "larger than life", "special rules")  # rule families


def claims(head: str) -> bool:
    return bool(find_line("#MCell", head))


def read(text: str) -> Pattern:
    marked = ((CELLS_MARK.match(line), line) for _, line in all_lines(text))
    body = "\n".join(line[mark.end() :] if mark else "" for mark, line in marked)
    body = body.upper() if body.islower() else body.translate(TO_RLE_PREFIXES)
    frame = runs.decode(body, line=1, states=None)
    rule, bounds = _rule(text)
    if board := _setting(text, "BOARD"):
        wrap = _setting(text, "WRAP")
        surface = "T" if wrap and wrap[1] != "0" else "P"
        with at_line(line_number(text, board.start())):
            _, bounds = split_rule(f":{surface}{board[1].lower().replace('x', ',')}")
    game = _setting(text, "GAME")
    is_life = game and game[1].lower() == "life"
    if (rule or is_life) and (known := known_rule(rule or "Life")):
        # MCell can paint live cells in colours that are not states of the rule.
        frame = Grid.from_cells(np.where(frame.array > known.alphabet[-1], 1, frame.array))
    if not bounds:
        return Pattern(frame, rule)
    live = frame.live_box
    left = _centring_start(bounds.width, live.left, live.right)
    top = _centring_start(bounds.height, live.top, live.bottom)
    return Pattern(frame, rule, bounds, (left, top))


def _setting(text: str, name: str) -> re.Match[str] | None:
    """Return the first line such as `#NAME value`, with the value as its group."""
    return find_line(rf"#{name}[ \t]++(.*\S)", text)


def _rule(text: str) -> rule_lines.RuleAndBounds:
    """Return the rule on the `#GOLLY` line, or else on the `#RULE` line."""
    golly, game, rule = (_setting(text, name) for name in ("GOLLY", "GAME", "RULE"))
    if not golly and game and game[1].lower() not in KNOWN_GAMES:
        return game[1], None  # this family's notation is unknown, so the error will name it
    if not (line := golly or rule):
        return None, None
    with at_line(line_number(text, line.start())):
        return rule_lines.parse(line[1])


def _centring_start(board_side: int, live_start: int, live_end: int) -> int:
    """Return where Golly starts the frame on one axis, so as to centre its live cells."""
    last = max(live_end - 1, 0)
    shift = min((board_side - (last - live_start)) // 2, board_side - 1 - last)
    return shift - board_side // 2

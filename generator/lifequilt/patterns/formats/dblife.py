"""Read David Bell's dblife: `!` comments, then a row a line, with counts as in `2.3O`."""

import re

from lifequilt.patterns import rule_lines
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.formats import runs
from lifequilt.patterns.lines import HEAD_SIZE, all_lines, find_line
from lifequilt.patterns.pattern import Pattern

SKIPPED = re.compile(r"!|[0-9hjkl]++@")  # a comment, or moves of dblife's cursor
# A row of dblife is a single dot, or ends in a live cell.
ROW = re.compile(r"[0-9.O]*O|\.?")


def read(text: str) -> Pattern:
    lines = (line.strip() for _, line in all_lines(text))
    body = "\n".join("" if SKIPPED.match(line) else f"{line}$" for line in lines)
    # Drop the empty rows at the top, but keep their line breaks for the line numbers of errors.
    body = re.sub(r"\A[\s$]*", lambda blank: blank[0].replace("$", ""), body.rstrip("$\n"))
    frame = runs.decode(body.replace("O", "o").replace("*", "o"), line=1, states=2)
    return Pattern(frame, *rule_lines.find(rule_lines.IN_DRAWING, text))


def claims(text: str, hints: Hints) -> bool:
    """Return whether a text is dblife, rather than plaintext whose digits are states."""
    if answer := hints.chosen("counts", "grid"):
        return answer == "counts"
    head = text[:HEAD_SIZE]
    if not head.lstrip().startswith("!"):
        return False
    whole_lines = head.rpartition("\n")[0] if len(head) == HEAD_SIZE else head
    rows = [row for row in map(str.strip, whole_lines.split("\n")) if not SKIPPED.match(row)]
    if not all(map(ROW.fullmatch, rows)) or not any(re.search(r"[0-9]", row) for row in rows):
        return False
    if any("0" in row or "1" in row for row in rows):  # plaintext has neither digit
        return True
    if find_line(rule_lines.IN_DRAWING, head):
        return False
    meanings = {"counts": "dblife's counts", "grid": "states"}
    is_rectangle = len({len(row) for row in rows if row}) == 1
    usual = "grid" if 2 in hints.states and is_rectangle else "counts"
    return hints.ask("a digit could be a count or a state", meanings, usual) == "counts"

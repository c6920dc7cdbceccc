"""Read the @TABLE section of a Golly rule file."""

import logging
import re
from collections.abc import Sequence

from lifequilt.errors import LineError, prefix_errors
from lifequilt.life.rule_files.transitions import TransitionReader
from lifequilt.life.rules.table import Table
from lifequilt.life.rules.tree import NE, NW, SE, SW, E, N, S, W
from lifequilt.limits import MAX_STATES

log = logging.getLogger(__name__)

SETTINGS = ("n_states", "neighborhood", "symmetries")
RINGS = {
    "vonNeumann": (N, E, S, W),
    "Moore": (N, NE, E, SE, S, SW, W, NW),
    "hexagonal": (N, E, SE, S, W, NW),
    "oneDimensional": (W, E),
}
# Each neighbourhood's symmetries, except `permute`: how many rotations, and whether they reflect.
_SQUARE = {"rotate4": (4, False), "rotate4reflect": (4, True), "reflect_horizontal": (1, True)}
SYMMETRIES = {
    "vonNeumann": _SQUARE,
    "Moore": _SQUARE | {"rotate8": (8, False), "rotate8reflect": (8, True)},
    "hexagonal": {f"rotate{n}": (n, False) for n in (2, 3, 6)} | {"rotate6reflect": (6, True)},
    "oneDimensional": {"reflect": (2, False)},
}

Lines = Sequence[tuple[int, str]]  # each with its number, and none blank or with a comment


def read_table(start: int, lines: Lines) -> Table:
    """Return the table in the lines that follow the `@TABLE` on line `start`.

    As in Golly, the last of each setting counts for the whole table.
    """
    settings: dict[str, tuple[int, str]] = {}
    body = []
    for number, line in lines:
        key, colon, value = (part.strip() for part in line.partition(":"))
        if colon and key.lower() in SETTINGS:
            settings[key.lower()] = number, value
        else:
            body.append((number, line))
    if missing := [key for key in SETTINGS if key not in settings]:
        raise LineError(start, f"the table needs a line that starts with {missing[0]}:")
    states = _state_count(*settings["n_states"])
    shape = _one_of(*settings["neighborhood"], list(RINGS))
    symmetry = _one_of(*settings["symmetries"], ["none", *SYMMETRIES[shape], "permute"])
    ring = RINGS[shape]
    reader = TransitionReader(states, len(ring))
    for number, line in body:
        with prefix_errors(f"line {number}"):
            reader.read(line)
    if overlong := reader.overlong_line:
        log.warning("as in Golly, what follows the result is ignored in %r", overlong[:80])
    rotations, reflects = SYMMETRIES[shape].get(symmetry, (1, False))
    orders = None if symmetry == "permute" else _orders(len(ring), rotations, reflects)
    text = f"n_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n{reader.text}"
    return Table(states, ring, orders, tuple(reader.transitions), text)


def _state_count(line: int, text: str) -> int:
    digits = re.match(r"[0-9]{1,9}", text)
    if not (digits and 2 <= int(digits[0]) <= MAX_STATES):
        raise LineError(line, f"n_states is from 2 to {MAX_STATES}, not {text[:40]!r}")
    return int(digits[0])


def _one_of(line: int, word: str, known: list[str]) -> str:
    """Return the known word that this one is, ignoring case; else raise LineError."""
    for choice in known:
        if choice.lower() == word.lower():
            return choice
    raise LineError(line, f"{word[:40]!r} is not possible here; the choices are {', '.join(known)}")


def _orders(length: int, rotations: int, reflects: bool) -> tuple[tuple[int, ...], ...]:
    """Return the positions of a ring of neighbours in each rotation and reflection."""
    return tuple(
        tuple((first + direction * n) % length for n in range(length))
        for direction in ((1, -1) if reflects else (1,))
        for first in range(0, length, length // rotations)
    )

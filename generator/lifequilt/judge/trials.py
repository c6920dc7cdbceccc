"""The grids that the judge tries. They are seeded, so a verdict can be repeated."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from lifequilt.life.rules import Rule, has_dead
from lifequilt.life.soups import Size, soup
from lifequilt.life.surface import Cells

SMALL = 6
# Past Python's recursion limit, a byte, and a machine word of bits, in each direction.
THIN = ((1100, 1), (1, 1100), (300, 2), (2, 300))
# For CPython's big divisions: see "What each set relies on" in docs/how-tiles-work.md.
# Left out on a torus, where golfed tiles take ten times as long and LARGE has like divisors.
WIDE = ((3000, 2),)
# The second has more cells than the 4,300 digits that Python will convert from decimal.
LARGE = ((41, 29), (67, 65))
STRIPS = (66, 7)  # the grid that the neighbourhoods are laid out in
CHAIN = 8


@dataclass(frozen=True)
class Trial:
    """A check of behaviour: each grid is run for so many generations."""

    name: str
    detail: str
    grids: list[Cells]
    generations: int = 1


def plan_trials(rule: Rule, edges: str, fixed: Size | None) -> list[Trial]:
    """Every check of behaviour, for any size or for just one."""
    sizes = [fixed] if fixed else [(1, 1), (2, 2), (3, 3), (7, 5)]
    ends = (rule.alphabet[0], 1 if has_dead(rule) else rule.alphabet[-1])
    uniform = [np.full(size[::-1], state, np.uint8) for size in sizes for state in ends]
    chained = [
        soup(rule, size, seed) for seed, size in enumerate([fixed or (8, 7), fixed or (5, 6)])
    ]
    common = [
        Trial("empty and full", f"{len(uniform)} grids of one state", uniform),
        _neighbourhoods(rule, fixed or STRIPS),
        Trial("chains", f"2 soups, each output run again, {CHAIN} times", chained, CHAIN),
    ]
    if fixed:
        return [*common, Trial("soups", "20 soups", [soup(rule, fixed, n) for n in range(2, 22)])]
    thin = THIN + WIDE if edges == "dead" else THIN
    sides = range(1, SMALL + 1)
    small = sorted(product(sides, sides), key=math.prod)
    return [
        *common,
        Trial("small sizes", f"every size to {SMALL}x{SMALL}", [soup(rule, s) for s in small]),
        *(
            Trial(name, ", ".join(f"{w}x{h}" for w, h in group), [soup(rule, s) for s in group])
            for name, group in (("thin grids", thin), ("large grids", LARGE))
        ),
    ]


def _neighbourhoods(rule: Rule, size: Size) -> Trial:
    width, height = size
    if not has_dead(rule) or min(size) < 3:
        if rule.alphabet.stop ** (width * height) <= 512:
            fills = product(rule.alphabet, repeat=width * height)
            grids = [np.array(fill, np.uint8).reshape(height, width) for fill in fills]
            return Trial("neighbourhoods", f"all {len(grids)} grids of this size", grids)
        grids = [soup(rule, size, seed) for seed in range(4 if min(size) > 6 else 100)]
        return Trial("neighbourhoods", f"a sample, in {len(grids)} soups", grids)
    # In a de Bruijn sequence of columns, every three columns in a row stand exactly once.
    columns = np.array(_de_bruijn(), np.uint8)
    strip = columns >> np.array([[2], [1], [0]], np.uint8) & 1
    pieces = [strip[:, left : left + width] for left in range(0, 512, width - 2)]
    grids = []
    for first in range(0, len(pieces), height // 3):
        cells = soup(rule, size, first)
        for band, piece in enumerate(pieces[first : first + height // 3]):
            cells[3 * band : 3 * band + 3, : piece.shape[1]] = piece
        grids.append(cells)
    if rule.alphabet.stop == 2:
        return Trial("neighbourhoods", "all 512", grids)
    # Again, with dying cells of every state in the place of dead ones.
    dying = np.resize(np.arange(2, rule.alphabet.stop), (len(grids), height, width)).astype(
        np.uint8
    )
    grids += list(np.where(np.array(grids) == 1, np.uint8(1), dying))
    return Trial("neighbourhoods", "all 512 of live cells, among dead cells and among dying", grids)


def _de_bruijn() -> list[int]:
    """514 numbers below 8 that hold every triple: always add the highest that makes a new one."""
    sequence, seen = [0, 0, 0], {(0, 0, 0)}
    while len(seen) < 512:
        a, b = sequence[-2:]
        c = max(c for c in range(8) if (a, b, c) not in seen)
        seen.add((a, b, c))
        sequence.append(c)
    return sequence

"""Seeded random grids, for trying tiles."""

import numpy as np

from lifequilt.life.rules import Rule, has_dead
from lifequilt.life.surface import Cells

Size = tuple[int, int]


def soup(rule: Rule, size: Size, seed: int = 0) -> Cells:
    """Random cells: two in five live, and every other state as likely as any."""
    random = np.random.default_rng([seed, *size])
    cells = random.choice(np.array(rule.alphabet, np.uint8), size[::-1])
    if not has_dead(rule):
        return cells
    draw = random.random(cells.shape)
    return np.where(draw < 0.4, 1, np.where((draw < 0.8) | (cells == 1), 0, cells)).astype(np.uint8)

"""Moore iteration: a cell's value, 1 to 9, names the cell of its 3x3 block that it copies."""

from dataclasses import dataclass

import numpy as np

from lifequilt.life.rules import block_views
from lifequilt.life.surface import Cells


@dataclass(frozen=True)
class MooreIteration:
    """The rule named `moore`. It has no parameters, and no dead state."""

    alphabet = range(1, 10)
    radius = 1
    name = "moore"

    def step(self, padded: Cells) -> Cells:
        return np.choose(padded[1:-1, 1:-1] - 1, block_views(padded))


MOORE = MooreIteration()

"""A rule that a file names and we lack. Its pattern can be shown, but not stepped."""

from dataclasses import dataclass

from lifequilt.errors import InputError
from lifequilt.life.surface import Cells
from lifequilt.limits import MAX_STATES


@dataclass(frozen=True)
class UnknownRule:
    """The name as it was written, and why it is no rule to us."""

    name: str
    why: str

    alphabet = range(MAX_STATES)
    radius = 1

    def step(self, padded: Cells) -> Cells:
        raise InputError(self.why)

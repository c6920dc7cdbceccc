"""An unsupported rule that a file names. Its pattern can be shown, but not stepped."""

from dataclasses import dataclass

from lifequilt.errors import InputError
from lifequilt.life.surface import Cells
from lifequilt.limits import MAX_STATES


@dataclass(frozen=True)
class UnknownRule:
    """The name as it was written, and the error to raise if it is stepped."""

    name: str
    error: str
    attached: str | None = None  # the text of a rule file that came with the pattern

    alphabet = range(MAX_STATES)
    radius = 1

    def step(self, padded: Cells) -> Cells:
        raise InputError(self.error)

"""A pattern: the contents of a file, before they are placed on a grid."""

from dataclasses import dataclass

from lifequilt.life.grid import Grid
from lifequilt.life.surface import Bounds


@dataclass(frozen=True)
class Pattern:
    """The rectangle of cells in a file (its `frame`), and its rule as the file spells it."""

    frame: Grid
    rule: str | None = None
    bounds: Bounds | None = None
    # The frame's top left in Golly's coordinates. None means the corner of the bounds, or 0, 0.
    origin: tuple[int, int] | None = None
    # The text of a Golly rule file that came inside the pattern file.
    rule_file: str | None = None
    generation: int = 0

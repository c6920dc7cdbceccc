"""A grid: cells, with the surface, rule and generation that are needed to step them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import index
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lifequilt.errors import InputError
from lifequilt.life.background import endless_rules
from lifequilt.life.box import Box, bounding_box, cut_out
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE
from lifequilt.life.rules.named import same_rule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Bounds, Cells, Surface
from lifequilt.limits import MAX_STATES, check_size

SYMBOLS = b".O23456789"  # for states 0 to 9


@dataclass(frozen=True, eq=False)
class Grid:
    """Cell states, a byte each and row after row, with their surface, rule, generation and place.

    Grids are equal if they have the same cells, surface and rule. On the endless plane a grid is
    only a frame round the pattern, so there the dead cells that surround it make no difference.
    """

    width: int
    height: int
    cells: bytes = field(repr=False)
    surface: Surface = field(default=DEAD_EDGES, repr=False)
    stated_rule: Rule | None = field(default=None, repr=False)  # None if nothing has named one
    generation: int = 0
    origin: tuple[int, int] = (0, 0)  # where the top left cell lies, in Golly's coordinates
    # The bounded grid that a file states. It is None once the cells have been placed on that grid.
    file_bounds: Bounds | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for side in ("width", "height"):  # a NumPy integer would overflow
            object.__setattr__(self, side, index(getattr(self, side)))
        check_size(self.width, self.height)
        if len(self.cells) != self.width * self.height:
            raise InputError(f"{len(self.cells)} cells do not fill {self.width}x{self.height}")

    @classmethod
    def from_cells(
        cls, array: ArrayLike, surface: Surface = DEAD_EDGES, rule: Rule | None = None
    ) -> Self:
        """Return the grid of a two-dimensional array of states, indexed [row, column]."""
        try:
            values = np.asarray(array)
        except ValueError as error:
            raise InputError("a grid needs rows of one length") from error
        if values.ndim != 2 or values.dtype.kind not in "biuf":
            raise InputError("a grid needs a two-dimensional array of numbers")
        height, width = values.shape
        check_size(width, height)
        in_range = 0 <= values.min() <= values.max() < MAX_STATES
        if not in_range or (values.dtype.kind == "f" and (values % 1).any()):
            raise InputError(f"cell states are whole numbers from 0 to {MAX_STATES - 1}")
        return cls(width, height, values.astype(np.uint8, copy=False).tobytes(), surface, rule)

    @property
    def array(self) -> Cells:
        """The states, indexed [row, column], and read-only."""
        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)

    def to_array(self) -> Cells:
        """Return a new array of the states, indexed [row, column]."""
        return self.array.copy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Cells:
        return np.asarray(self.to_array(), dtype)

    @property
    def population(self) -> int:
        """How many cells are not dead."""
        return int(np.count_nonzero(self.array))

    @property
    def active_rule(self) -> Rule:
        """The stated rule, or else Life."""
        return self.stated_rule or LIFE

    @property
    def rules_in_turn(self) -> tuple[Rule, ...]:
        """The rules that step the grid: the active one, except for B0 on the endless plane."""
        rules = endless_rules(self.active_rule) if self.surface == ENDLESS else ()
        return rules or (self.active_rule,)

    @property
    def next_step_rule(self) -> Rule:
        rules = self.rules_in_turn
        return rules[self.generation % len(rules)]

    @property
    def bounds(self) -> Bounds | None:
        """The bounded grid that a pattern file gives these cells; None on the endless plane."""
        if self.surface == ENDLESS:
            return None
        return self.file_bounds or Bounds(self.surface, self.width, self.height)

    @property
    def box(self) -> Box:
        """Where the grid lies on the plane."""
        return Box.at(*self.origin, self.width, self.height)

    @property
    def live_box(self) -> Box:
        """Where on the plane the cells that are not dead lie."""
        return bounding_box(self.array).moved(*self.origin)

    def reframed(self, box: Box) -> Self:
        """Return this part of the plane as a grid. What the grid does not cover is dead."""
        if box == self.box:
            return self
        cells = cut_out(self.array, box.moved(-self.origin[0], -self.origin[1])).tobytes()
        return replace(
            self, width=box.width, height=box.height, cells=cells, origin=(box.left, box.top)
        )

    def content(self) -> tuple[tuple[int, ...], bytes]:
        """Return the shape and states of the cells that count when grids are compared."""
        if self.surface != ENDLESS:
            return (self.height, self.width), self.cells
        cropped = self.array[bounding_box(self.array).slices]
        return cropped.shape, cropped.tobytes()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        same_cells = self.bounds == other.bounds and self.content() == other.content()
        return same_cells and same_rule(self.active_rule, other.active_rule)

    def __hash__(self) -> int:
        return hash(self.content())

    def __str__(self) -> str:
        return "\n".join(text_rows(self))


def text_rows(grid: Grid, symbols: bytes = SYMBOLS) -> Iterator[str]:
    """Return each row as text. With any state above 9, cells are numbers that end in a bar."""
    highest = int(grid.array.max())
    if highest < len(symbols):
        table = symbols.ljust(MAX_STATES)
        return (row.translate(table).decode() for row in rows(grid))
    names = [*symbols.decode(), *map(str, range(len(symbols), highest + 1))]
    fields = np.array([f"{name:>{len(names[-1])}}|" for name in names], "S")
    return (fields[row].tobytes().decode() for row in grid.array)


def rows(grid: Grid) -> Iterator[bytes]:
    """Yield the states of each row, from the top."""
    for start in range(0, len(grid.cells), grid.width):
        yield grid.cells[start : start + grid.width]

"""A finite grid of cell states."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import index

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lifequilt.errors import InputError
from lifequilt.life.surface import Bounds, Cells, surface_named
from lifequilt.limits import MAX_STATES, check_size

SYMBOLS = b".O23456789".ljust(MAX_STATES, b"+")


@dataclass(frozen=True)
class Grid:
    """Cell states, a byte each and row after row, with what lies past the border."""

    width: int
    height: int
    cells: bytes = field(repr=False)
    edges: str = "dead"

    def __post_init__(self) -> None:
        for side in ("width", "height"):  # a NumPy integer would overflow
            object.__setattr__(self, side, index(getattr(self, side)))
        check_size(self.width, self.height)
        surface_named(self.edges)
        if len(self.cells) != self.width * self.height:
            raise InputError(f"{len(self.cells)} cells do not fill {self.width}x{self.height}")

    @classmethod
    def from_array(cls, array: ArrayLike, edges: str = "dead") -> "Grid":
        """The grid of a two-dimensional array of states, indexed [row, column]."""
        try:
            values = np.asarray(array)
        except ValueError as error:
            raise InputError("a grid needs rows of one length") from error
        if values.ndim != 2 or values.dtype.kind not in "biuf":
            raise InputError("a grid needs a two-dimensional array of numbers")
        height, width = values.shape
        check_size(width, height)
        if not 0 <= values.min() <= values.max() < MAX_STATES or (
            values.dtype.kind == "f" and (values % 1).any()
        ):
            raise InputError(f"cell states are whole numbers from 0 to {MAX_STATES - 1}")
        return cls(width, height, values.astype(np.uint8, copy=False).tobytes(), edges)

    def to_array(self) -> Cells:
        """A new array of the states, indexed [row, column]."""
        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width).copy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Cells:
        return np.asarray(self.to_array(), dtype)

    @property
    def population(self) -> int:
        """How many cells are not dead."""
        return len(self.cells) - self.cells.count(0)

    def __str__(self) -> str:
        return "\n".join(row.translate(SYMBOLS).decode() for row in rows(self))

    def _repr_png_(self) -> bytes:
        """The picture that Jupyter shows."""
        # Jupyter asks the grid itself, so this one import goes against the packages' order.
        from lifequilt.pictures.notebook import grid_png

        return grid_png(self)


def bounds_of(grid: Grid) -> Bounds:
    """The bounds that are exactly this grid."""
    return Bounds(surface_named(grid.edges), grid.width, grid.height)


def rows(grid: Grid) -> Iterator[bytes]:
    """The states of each row, from the top."""
    for start in range(0, len(grid.cells), grid.width):
        yield grid.cells[start : start + grid.width]


def pooled(cells: Cells, side: int) -> Cells:
    """One cell for each square of this side: its lowest state that is not dead, if it has one."""
    shifted = cells - np.uint8(1)  # dead wraps round to be the highest
    for axis in (0, 1):
        shifted = np.minimum.reduceat(shifted, np.arange(0, cells.shape[axis], side), axis)
    return shifted + np.uint8(1)

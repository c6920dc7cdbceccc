"""The public Grid. It adds to the internal one: edges and rule as strings, and a picture."""

from typing import Self

from numpy.typing import ArrayLike

from lifequilt.life import grid as internal
from lifequilt.life.surface import surface_named


class Grid(internal.Grid):
    """Cell states with their edges, rule, generation and place on the plane.

    Grids that differ only in generation or place are equal.
    """

    @classmethod
    def from_array(cls, array: ArrayLike, edges: str = "dead") -> Self:
        """Return the grid of a two-dimensional array of states, indexed [row, column]."""
        return cls.from_cells(array, surface_named(edges))

    @property
    def edges(self) -> str:
        """What lies past the border, such as "endless", "dead" or "torus"."""
        return self.surface.name

    @property
    def rule(self) -> str:
        """The rule's name."""
        return self.active_rule.name

    def __repr__(self) -> str:
        names = ("width", "height", "edges", "rule", "generation", "origin", "population")
        return f"Grid({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def _repr_png_(self) -> bytes:
        """Return the picture that Jupyter shows."""
        from lifequilt.pictures.notebook import grid_png

        return grid_png(self)


def public_grid(grid: internal.Grid) -> Grid:
    """Return an internal grid as a public one."""
    return Grid(**vars(grid))

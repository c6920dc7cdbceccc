"""A pattern: what a file says, before flags turn it into a grid."""

import re
from dataclasses import dataclass

from lifequilt.errors import InputError
from lifequilt.life.grid import Edges, Grid
from lifequilt.limits import number

SURFACES = {"P": "plane", "T": "torus", "K": "Klein bottle", "C": "cross-surface", "S": "sphere"}


@dataclass(frozen=True)
class Surface:
    """A bounded grid, as Golly's rule suffix gives it. A side of 0 is unbounded."""

    kind: str
    width: int
    height: int
    text: str

    @property
    def edges(self) -> Edges | None:
        """Our name for its edges, or None if we lack them."""
        if re.search(r"[*+-]", self.text):
            return None
        return "dead" if self.kind == "P" else "torus" if self.kind == "T" else None

    @property
    def bounded(self) -> bool:
        return bool(self.width and self.height)

    def __str__(self) -> str:
        shifted = "shifted " if re.search(r"[+-]", self.text) else ""
        article = "a " if self.bounded else "an unbounded "
        return f"{article}{shifted}{SURFACES[self.kind]} (:{self.text})"


def parse_surface(text: str) -> Surface | None:
    """The surface in what follows a rule's colon; None for the plain unbounded plane."""
    text = "".join(text.split()).upper()
    side = r"([0-9]+)\*?(?:[+-][0-9]+)?\*?"
    match = re.fullmatch(rf"([PTKCS]){side}(?:,{side})?", text)
    if not match:
        raise InputError(f"{':' + text[:40]!r} is not a bounded grid, such as :T30,20 or :P30,20")
    surface = Surface(match[1], number(match[2]), number(match[3] or match[2]), text)
    return surface if surface.width or surface.height or surface.kind != "P" else None


def split_rule(text: str) -> tuple[str | None, Surface | None]:
    """The rule and the surface in Golly's `rule:suffix`."""
    rule, _, suffix = text.partition(":")
    return rule.strip() or None, parse_surface(suffix) if suffix.strip() else None


def surface_of(grid: Grid) -> Surface:
    """The surface that is exactly this grid."""
    kind = "T" if grid.edges == "torus" else "P"
    return Surface(kind, grid.width, grid.height, f"{kind}{grid.width},{grid.height}")


@dataclass(frozen=True)
class Pattern:
    """Cells in their frame, with the rule as it was written."""

    frame: Grid
    rule: str | None = None
    surface: Surface | None = None
    # The frame's top left in Golly's coordinates; None for the top left of the surface.
    origin: tuple[int, int] | None = None
    # Why the cells cannot be trusted unless the user names a rule with more than two states.
    ambiguity: str | None = None

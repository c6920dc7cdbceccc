"""Surfaces: what lies past a grid's border, in the terms of Golly's bounded grids."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import InputError
from lifequilt.limits import number

Cells = NDArray[np.uint8]

KINDS = {"P": "plane", "T": "torus", "K": "Klein bottle", "C": "cross-surface", "S": "sphere"}


@dataclass(frozen=True)
class Surface:
    """A way to join the edges of a grid, of any size."""

    kind: str  # Golly's letter
    twist: tuple[bool, bool] = (False, False)  # a Klein bottle's side with the *: width or height
    shift: tuple[int, int] = (0, 0)

    @property
    def name(self) -> str:
        """What `Grid.edges` calls it: a word, or else its suffix with `w` and `h` for the size."""
        words = (word for word, surface in NAMED.items() if surface == self)
        return next(words, self.suffix("w", "h"))

    def suffix(self, width: object, height: object) -> str:
        """What Golly writes after a rule's colon, for a grid of this size."""
        sides = [
            f"{side}{'*' * twist}{f'{shift:+}' if shift else ''}"
            for side, twist, shift in zip((width, height), self.twist, self.shift, strict=True)
        ]
        return self.kind + ",".join(sides[:1] if self.kind == "S" else sides)

    def pad(self, cells: Cells, radius: int) -> Cells:
        """The cells inside a border of those that lie past their edges."""
        if self not in (PLANE, TORUS):
            raise InputError(f"a {self} is not supported")
        return np.pad(cells, radius, "wrap") if self == TORUS else np.pad(cells, radius)

    def __str__(self) -> str:
        return "shifted " * any(self.shift) + KINDS[self.kind]


PLANE, TORUS = Surface("P"), Surface("T")
NAMED = {
    "dead": PLANE,
    "torus": TORUS,
    "klein": Surface("K", (True, False)),
    "cross": Surface("C"),
    "sphere": Surface("S"),
}


@dataclass(frozen=True)
class Bounds:
    """A surface with a size, as a rule's suffix gives it. A side of 0 is unbounded."""

    surface: Surface
    width: int
    height: int

    @property
    def finite(self) -> bool:
        return bool(self.width and self.height)

    @property
    def suffix(self) -> str:
        return self.surface.suffix(self.width, self.height)

    def __str__(self) -> str:
        return f"{'a' if self.finite else 'an unbounded'} {self.surface} (:{self.suffix})"


def parse_bounds(text: str) -> Bounds | None:
    """The bounds in what follows a rule's colon; None for the plain unbounded plane."""
    text = "".join(text.split()).upper()
    side = r"([0-9]+)(\*?)([+-][0-9]+)?(\*?)"
    match = re.fullmatch(rf"([PTKCS])(?:{side}(?:,{side})?)?", text)
    if not match:
        raise InputError(f"{':' + text[:40]!r} is not a bounded grid, such as :T30,20 or :P30,20")
    kind, width, height = match[1], number(match[2] or "0"), number(match[6] or match[2] or "0")
    starred = bool(match[3] or match[5])
    twist = (starred, not starred) if kind == "K" else (False, False)
    shift = number(match[4] or "0"), number(match[8] or "0")
    return Bounds(Surface(kind, twist, shift), width, height) if width or height else None


def surface_named(name: object) -> Surface:
    """The surface with this `name`."""
    if isinstance(name, str) and name in NAMED:
        return NAMED[name]
    sizeless = isinstance(name, str) and re.fullmatch(r"([TK])w([-+*0-9]*),h([-+*0-9]*)", name)
    if sizeless and (bounds := parse_bounds("{}1{},1{}".format(*sizeless.groups()))):
        return bounds.surface
    raise InputError(f"edges are 'dead' or 'torus', not {name!r}")

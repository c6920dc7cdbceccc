"""Surfaces: what lies past a grid's border, in the terms of Golly's bounded grids."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import InputError
from lifequilt.limits import MAX_SIDE, number

Cells = NDArray[np.uint8]

KIND_NAMES = {
    "P": "plane",
    "T": "torus",
    "K": "Klein bottle",
    "C": "cross-surface",
    "S": "sphere",
    "E": "endless plane",
}


@dataclass(frozen=True)
class Surface:
    """A way to join the edges of a grid, of any size."""

    kind: str  # Golly's letter, or E for the endless plane, for which Golly writes no suffix
    twist: tuple[bool, bool] = (False, False)  # whether Golly writes * after the width, the height
    shift: tuple[int, int] = (0, 0)  # by how many cells joined edges are offset: across, down

    @property
    def name(self) -> str:
        """The value of `Grid.edges`: a word, or else the suffix with `w` and `h` for the size."""
        words = (word for word, surface in NAMED_SURFACES.items() if surface == self)
        return next(words, self.suffix("w", "h"))

    def suffix(self, width: object, height: object) -> str:
        """Return what Golly writes after a rule's colon, for a grid of this size."""
        sides = []
        for length, twist, shift in zip((width, height), self.twist, self.shift, strict=True):
            star = "*" if twist else ""
            sides.append(f"{length}{star}{shift:+}" if shift else f"{length}{star}")
        return self.kind + ",".join(sides[:1] if self.kind == "S" else sides)

    def allowed_size(self, width: int, height: int) -> tuple[int, int]:
        """Return the smallest allowed size that holds this one: a sphere must be square."""
        return (max(width, height),) * 2 if self.kind == "S" else (width, height)

    def pad(self, cells: Cells, radius: int) -> Cells:
        """Return the cells with a border added, which holds what lies past their edges."""
        if self in (DEAD_EDGES, ENDLESS):
            return np.pad(cells, radius)
        if self == TORUS:
            return np.pad(cells, radius, "wrap")
        height, width = cells.shape
        if radius > 1:
            raise InputError(f"on a {self} a cell can see only its nearest neighbours")
        if self.allowed_size(width, height) != (width, height):
            raise InputError(f"a {self} needs a square grid, not {width}x{height}")
        if self.twist[1] or self.shift[1]:
            transposed = Surface(self.kind, self.twist[::-1], self.shift[::-1])
            return transposed.pad(cells.T, 1).T
        top, bottom, left, right = cells[0], cells[-1], cells[:, 0], cells[:, -1]
        if self.kind in "CS":  # a cross-surface or a sphere
            mirrored = bottom[::-1], top[::-1], right[::-1], left[::-1]
            border = mirrored if self.kind == "C" else (left, right, top, bottom)
            padded = np.pad(cells, 1, "edge")  # each corner meets itself
            padded[0, 1:-1], padded[-1, 1:-1], padded[1:-1, 0], padded[1:-1, -1] = border
            return padded
        shift = self.shift[0] % width
        if self.kind == "T":  # a shifted torus
            above, below = np.roll(bottom, shift), np.roll(top, -shift)
        else:  # a Klein bottle
            # For any shift, Golly shifts an even side by one cell, and an odd side not at all.
            shift = 1 if shift and width % 2 == 0 else 0
            above, below = np.roll([bottom[::-1], top[::-1]], -shift, axis=1)
        return np.pad(np.vstack([above, cells, below]), ((0, 0), (1, 1)), "wrap")

    def __str__(self) -> str:
        return f"shifted {KIND_NAMES[self.kind]}" if any(self.shift) else KIND_NAMES[self.kind]


DEAD_EDGES, ENDLESS, TORUS = Surface("P"), Surface("E"), Surface("T")
NAMED_SURFACES = {
    "endless": ENDLESS,
    "dead": DEAD_EDGES,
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
    def corner(self) -> tuple[int, int]:
        """The top left cell, in Golly's coordinates."""
        return -(self.width // 2), -(self.height // 2)

    @property
    def suffix(self) -> str:
        return self.surface.suffix(self.width, self.height)

    def __str__(self) -> str:
        return f"{'a' if self.finite else 'an unbounded'} {self.surface} (:{self.suffix})"


def parse_bounds(text: str) -> Bounds | None:
    """Return the bounds in what follows a rule's colon, or None for the endless plane."""
    text = "".join(text.split()).upper()
    side = r"([0-9]+)(\*?)([+-][0-9]+)?(\*?)"  # a length and a shift, with a star at either
    match = re.fullmatch(rf"([PTKCS])(?:{side}(?:,{side})?)?,?", text)
    if not match:
        raise InputError(f"{':' + text[:40]!r} is not a bounded grid, such as :T30,20 or :P30,20")
    kind, across, down = match[1], match.groups("")[1:5], match.groups("")[5:]
    width, height = number(across[0] or "0"), number(down[0] or across[0] or "0")
    stars = "*" in across, "*" in down
    twist = (stars[0], not stars[0]) if kind == "K" else (False, False)
    shift = number(across[2] or "0"), number(down[2] or "0")
    if all(shift) and width and height:  # a shift by a whole side is none
        shift = shift[0] % width, shift[1] % height
    bounds = Bounds(Surface(kind, twist, shift), width, height)
    if across[0] and (fault := _why_invalid(bounds, stars)):
        raise InputError(f"{':' + text[:40]!r} is not a bounded grid: {fault}")
    return bounds if width or height else None


def _why_invalid(bounds: Bounds, stars: tuple[bool, bool]) -> str | None:
    """Return why Golly would refuse this bounded grid, or None if it is a valid one."""
    surface = bounds.surface
    if all(stars) or (any(stars) and surface.kind != "K"):
        return "only a Klein bottle has a *, on one side"
    can_shift = (True, True) if surface.kind == "T" else surface.twist
    sides = zip(surface.shift, can_shift, strict=True)
    if all(surface.shift) or any(shift and not allowed for shift, allowed in sides):
        return "only one side can be shifted: either of a torus, or a Klein bottle's twisted one"
    if surface not in (DEAD_EDGES, TORUS) and not bounds.finite:
        return f"both sides of a {surface} need a size"
    if surface.allowed_size(bounds.width, bounds.height) != (bounds.width, bounds.height):
        return "a sphere is square, as in :S30"
    return None


def surface_named(name: object) -> Surface:
    """Return the surface with this `name`."""
    if isinstance(name, str) and name in NAMED_SURFACES:
        return NAMED_SURFACES[name]
    if isinstance(name, str) and re.fullmatch(r"[TK]w[-+*0-9]*,h[-+*0-9]*", name):
        bounds = parse_bounds(re.sub("[wh]", str(MAX_SIDE), name))  # any size will do
        if bounds:
            return bounds.surface
    raise InputError(
        f"edges are 'endless', 'dead', 'torus', 'klein', 'cross' or 'sphere', not {name!r}"
    )

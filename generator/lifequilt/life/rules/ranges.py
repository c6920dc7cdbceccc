"""Larger than Life and HROT: rules that count the live cells within a range."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import InputError
from lifequilt.life.rules import aged
from lifequilt.life.surface import Cells
from lifequilt.limits import MAX_STATES, number

MAX_RANGE = 500
SHAPES = "MNC2+X*#BDHA"  # Golly's letters for neighbourhoods
CLASSIC_SHAPES = "MNC"  # those of Larger than Life

Spans = tuple[tuple[int, int], ...]  # inclusive ranges of counts, sorted and not touching


@dataclass(frozen=True)
class RangeRule:
    """Only state 1 is counted. Further states are the ages of a dying cell, as in Generations."""

    radius: int
    states: int
    shape: str
    counts_itself: bool
    survive: Spans
    born: Spans
    colours: bytes = field(default=b"", compare=False)  # as in NamedRule; no tile holds them

    @property
    def alphabet(self) -> range:
        return range(self.states)

    @property
    def is_classic(self) -> bool:
        """Whether the notation of Larger than Life, which every Golly reads, can express it."""
        return self.shape in CLASSIC_SHAPES and len(self.survive) == len(self.born) == 1

    @property
    def name(self) -> str:
        halves = (self.survive, self.born)
        if self.is_classic:
            survive, born = ("{}..{}".format(*half[0]) for half in halves)
            states = self.states if self.states > 2 else 0
            return (
                f"R{self.radius},C{states},M{self.counts_itself:d},S{survive},B{born},N{self.shape}"
            )
        survive, born = map(_spell_spans, halves)
        return f"R{self.radius},C{self.states},S{survive},B{born},N{self.shape}".removesuffix(",NM")

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """The cells that are counted, in a square with the cell at its centre."""
        r = self.radius
        y, x = np.mgrid[-r : r + 1, -r : r + 1]
        axes, diagonals = x * y == 0, abs(x) == abs(y)
        shapes = {
            "M": np.ones_like(axes),
            "N": abs(x) + abs(y) <= r,
            "C": np.hypot(x, y) < r + 0.5,
            "2": x**2 + y**2 <= r**2,
            "+": axes,
            "X": diagonals,
            "*": axes | diagonals,
            "#": (abs(x) == 1) | (abs(y) == 1),
            "B": x % 2 != y % 2,
            "D": x % 2 == y % 2,
            "H": abs(x - y) <= r,
            "A": axes | (x == y),
        }
        mask: NDArray[np.bool_] = shapes[self.shape]
        mask[r, r] = self.counts_itself
        return mask

    def step(self, padded: Cells) -> Cells:
        """Return the next states. Neighbours are counted by FFT, whose error rounds away."""
        r, size = self.radius, padded.shape
        cells = padded[r:-r, r:-r]
        spectrum = np.fft.rfft2(padded == 1) * np.fft.rfft2(self.mask[::-1, ::-1], size)
        counts = np.rint(np.fft.irfft2(spectrum, size)[2 * r :, 2 * r :]).astype(np.int32)
        lives = np.zeros((self.states, self.mask.size + 1), bool)
        for state, spans in enumerate((self.born, self.survive)):
            for low, high in spans:
                lives[state, low : high + 1] = True
        return np.where(lives[cells, counts], np.uint8(1), aged(cells, self.states))


def parse(text: str) -> RangeRule:
    """Return the rule that a text spells. The text is in upper case, and has no spaces."""
    # Kellie Evans's notation is five numbers: the range, the births, and the survivals.
    if evans := re.fullmatch(r"([0-9]+),([0-9]+),([0-9]+),([0-9]+),([0-9]+)", text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    counts = r"([-.,0-9]*)"
    match = re.fullmatch(
        rf"R([0-9]+)(?:,C([0-9]+))?(?:,M([01]))?,S{counts},B{counts}(?:,N(.+))?", text
    )
    if not match:
        raise InputError("Larger than Life is written as R5,C0,M1,S34..58,B34..45,NM")
    radius, shape = number(match[1]), match[6] or "M"
    states = max(number(match[2] or "2"), 2)  # C0 and C1 mean two states
    if not 1 <= radius <= MAX_RANGE:
        raise InputError(f"the range of Larger than Life is from 1 to {MAX_RANGE}")
    if states > MAX_STATES:
        raise InputError(f"a rule has from 2 to {MAX_STATES} states")
    if shape not in set(SHAPES):
        known = ", ".join(f"N{letter}" for letter in SHAPES)
        raise InputError(f"lifequilt lacks N{shape[:40]}; its neighbourhoods are {known}")
    rule = RangeRule(radius, states, shape, match[3] == "1", _spans(match[4]), _spans(match[5]))
    if any(high > rule.mask.sum() for _, high in rule.survive[-1:] + rule.born[-1:]):
        raise InputError(f"a cell counts only {rule.mask.sum()} cells")
    if rule.counts_itself and not rule.is_classic:  # HROT cannot say that a cell counts itself
        survive = tuple((max(a - 1, 0), b - 1) for a, b in rule.survive if b)
        neighbours = int(rule.mask.sum()) - 1
        born = tuple((a, min(b, neighbours)) for a, b in rule.born if a <= neighbours)
        return replace(rule, counts_itself=False, survive=survive, born=born)
    return rule


def _spell_spans(spans: Spans) -> str:
    return ",".join(f"{low}-{high}" if low < high else f"{low}" for low, high in spans)


def _spans(text: str) -> Spans:
    """Return the spans in a text such as `2,4-6`, merging those that touch."""
    written = []
    for item in filter(None, text.split(",")):
        match = re.fullmatch(r"([0-9]+)(?:(?:-|\.\.)([0-9]+))?", item)
        if not match or number(match[1]) > number(match[2] or match[1]):
            raise InputError(f"{item[:40]} is neither a count nor a rising span of counts")
        written.append((int(match[1]), int(match[2] or match[1])))
    spans: list[tuple[int, int]] = []
    for low, high in sorted(written):
        if spans and low <= spans[-1][1] + 1:
            spans[-1] = spans[-1][0], max(spans[-1][1], high)
        else:
            spans.append((low, high))
    return tuple(spans)

"""The trials of behaviour: which grids each tries, and how much time it may take."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from lifequilt.judge import grids
from lifequilt.judge.pace import Pace
from lifequilt.judge.windows import cut_sheet, named_sheets
from lifequilt.life.rules import has_dead
from lifequilt.life.soups import Size, mixed_soup, soup
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Cells, Surface
from lifequilt.tilesets.tileset import TileSet

# The CPU seconds that each trial may take. Only slow tiles need it all.
SECONDS = {
    "empty and full": 20,
    "neighbourhoods": 30,
    "chains": 8,
    "soups": 8,
    "moving frames": 16,
    "small sizes": 12,
    "voids": 6,
    "thin grids": 14,
    "large grids": 20,
    "windows": 10,  # for each of REQUIRED_WINDOWS
}
PLANNED_SHARE = 0.7  # of that time, as predictions are rough

GROWING = ((8, 8), (12, 11), (17, 16), (24, 23), (41, 29))  # their times size the other trials
MEASURED_CELLS = math.prod(GROWING[-1])
CROWDED = (67, 65)  # 80% live: more than the 4,300 digits that Python will convert
HUGE, HUGE_SQUARE = (16, 1025), (129, 129)  # past 16,384 cells; golfed tiles are quicker if narrow
MAX_PROGRAM_BYTES = 2**26  # the huge grid is left out if its program would be larger
VOIDS = ((70, 12), (12, 70), (270, 3), (3, 270))
# Past Python's recursion limit, a byte, and a machine word of bits, in each direction.
THIN = ((1100, 1), (1, 1100), (300, 2), (2, 300))
# Past the size at which CPython imports a module to divide. It is tried only with dead edges: on
# a torus it takes golfed tiles ten times as long, and CROWDED gives them divisors as large.
WIDE = ((3000, 2),)
DENSITIES = (0.03, 0.5, 0.85, 0.2, 0.7, 0.3, 0.1, 0.6, 0.92, 0.97)  # slow tiles get the first few
SMALL_SIDE = 6
CHAIN_LENGTH = 8
FEW_GRIDS = 512  # if a fixed size has no more grids than this, all are tried
# These windows show wrong carries in arithmetic, so they get time of their own, unless a side of
# a fixed size is below the minimum. Other windows get only the verdict's spare time.
REQUIRED_WINDOWS, REQUIRED_MIN_SIDE = ("3x4", "crowded 3x6"), 16


@dataclass(frozen=True)
class Trial:
    """A check of behaviour: each grid is run for so many generations."""

    name: str
    detail: str  # if empty, the sizes that were tried are shown
    grids: list[Cells]
    seconds: float  # later grids are left out once they would take it past this
    generations: int = 1

    @property
    def sets_pace(self) -> bool:
        """True if the grids run one by one, and their times predict those of other grids."""
        return self.name in ("empty and full", "large grids")


@dataclass(frozen=True)
class Planner:
    """Makes the trials for a set, at its fixed size or at sizes that suit its speed."""

    tiles: TileSet
    surface: Surface
    fixed: Size | None = None
    pace: Pace = field(default_factory=Pace)
    time_factor: float = 1  # multiplies each trial's time

    def uniform(self) -> Trial:
        """Return the first trial. Full grids come first, as some tiles are slower on them."""
        rule = self.tiles.rule
        states = (1 if has_dead(rule) else rule.alphabet[-1], rule.alphabet[0])
        sizes = self._allowed([(1, 1), (2, 2), (3, 3), (7, 5)])
        uniform = [np.full(size[::-1], state, np.uint8) for size in sizes for state in states]
        return self._trial("empty and full", f"{len(uniform)} grids of one state", uniform)

    def large(self) -> Trial:
        """Return the trial of soups that grow in size."""
        rule = self.tiles.rule
        soups = [soup(rule, size) for size in self._allowed(GROWING)]
        soups.append(soup(rule, self.surface.allowed_size(*CROWDED), live=0.8))
        huge = HUGE if self._fits(HUGE) else HUGE_SQUARE
        if self.tiles.program_bytes(*huge) <= MAX_PROGRAM_BYTES:
            soups.append(soup(rule, huge))
        return self._trial("large grids", "", soups)

    def trials(self) -> Iterator[Trial]:
        """Yield the trials other than `uniform`, `large` and `windows`."""
        rule, surface = self.tiles.rule, self.surface
        yield self._neighbourhoods()
        sizes = self._affordable("chains", [(8, 7), (5, 6)], CHAIN_LENGTH)
        soups = [soup(rule, size, seed) for seed, size in enumerate(sizes)]
        detail = f"2 soups, each output run again, {CHAIN_LENGTH} times"
        yield self._trial("chains", detail, soups, CHAIN_LENGTH)
        if self._has_few_grids():
            return
        yield self._soups()
        if surface == ENDLESS and not self.fixed:
            soups = grids.near_the_frame(rule)
            detail = f"{len(soups)} soups at each distance from the sides"
            yield self._trial("moving frames", detail, soups, 2)
        if not self.fixed:
            sides = range(1, SMALL_SIDE + 1)
            sizes = self._allowed(product(sides, sides))
            soups = [soup(rule, size) for size in sorted(sizes, key=math.prod)]
            yield self._trial("small sizes", f"every size to {SMALL_SIDE}x{SMALL_SIDE}", soups)
        if has_dead(rule):
            sizes = self._affordable("voids", VOIDS if self._fits((2, 1)) else [(40, 40)])
            voids = [grids.void(rule, size, seed) for seed, size in enumerate(sizes)]
            yield self._trial("voids", "", voids)
        if self._fits((2, 1)):
            thin = self._affordable("thin grids", THIN + WIDE if surface == DEAD_EDGES else THIN)
            yield self._trial("thin grids", "", [soup(rule, size) for size in dict.fromkeys(thin)])

    def samples(self) -> list[Cells]:
        """Return soups for the checks of honesty, which the trials also hold.

        So tiles that get one of them wrong fail a trial, and are not taken for a cheat.
        """
        sizes = self.pace.affordable([(1, 1), (4, 3), (6, 6)], SECONDS["soups"])
        return [soup(self.tiles.rule, size) for size in self._allowed(sizes)]

    def windows(self) -> Iterator[Trial]:
        """Yield the trials of windows, with the likeliest to show a fault first."""
        rule, states = self.tiles.rule, self.tiles.rule.alphabet.stop
        if self._has_few_grids():
            return
        sheets = named_sheets(states) if has_dead(rule) and rule.radius == 1 else []
        if states > 2 or not sheets:
            size = self._packing_size((36, 36))
            soups = [grids.any_soup(rule, size, seed) for seed in range(100, 132)]
            yield Trial("windows", "32 more soups", soups, 0)
        for name, sheet, window_width, usual in sheets:
            size = self._packing_size(usual, may_grow=True)
            if size[0] >= window_width and size[1] >= 3:
                has_room = min(self.fixed or usual) >= REQUIRED_MIN_SIDE
                is_required = states == 2 and name in REQUIRED_WINDOWS and has_room
                pieces = list(cut_sheet(sheet, window_width, soup(rule, size)))
                yield Trial("windows", name, pieces, SECONDS["windows"] if is_required else 0)

    def _neighbourhoods(self) -> Trial:
        name, rule, size = "neighbourhoods", self.tiles.rule, self._packing_size((30, 24))
        if self._has_few_grids():
            every = grids.every_grid(rule, size)
            return self._trial(name, f"all {len(every)} grids of this size", every)
        if not has_dead(rule) or rule.radius > 1 or min(size) < 3:
            count = min(max(3000 // math.prod(size), 4), 100)
            soups = [grids.any_soup(rule, size, seed) for seed in range(count)]
            return self._trial(name, f"a sample, in {count} soups", soups)
        detail = "all 512"
        if len(rule.alphabet) > 2:
            detail += " ways to place state 1, among dead cells and among others"
        return self._trial(name, detail, grids.neighbourhoods(rule, size))

    def _soups(self) -> Trial:
        rule, size = self.tiles.rule, self._affordable("soups", [(18, 15)] * len(DENSITIES))[0]
        soups = [soup(rule, size, seed, live) for seed, live in enumerate(DENSITIES, 2)]
        spread = f"from {min(DENSITIES):.0%} to {max(DENSITIES):.0%} live"
        detail = spread if has_dead(rule) else "random"
        if len(rule.alphabet) > 2:
            soups += [mixed_soup(rule, size, seed) for seed in range(len(soups))]
            detail += ", and in patches of a few states"
        return self._trial("soups", f"{len(soups)}, {detail}", soups)

    def _trial(self, name: str, detail: str, cells: list[Cells], generations: int = 1) -> Trial:
        return Trial(name, detail, cells, SECONDS[name] * self.time_factor, generations)

    def _affordable(self, name: str, wanted: Sequence[Size], generations: int = 1) -> list[Size]:
        """Return an allowed size for each one wanted, cut down to fit the trial's time."""
        seconds = SECONDS[name] * self.time_factor * PLANNED_SHARE / generations
        return [self._allowed([size])[0] for size in self.pace.affordable(wanted, seconds)]

    def _packing_size(self, usual: Size, may_grow: bool = False) -> Size:
        size = self.pace.best_for_packing(usual, may_grow and self._fits((2, 1)))
        return self._allowed([size])[0]

    def _allowed(self, sizes: Iterable[Size]) -> list[Size]:
        """Return the nearest sizes that the tiles and the surface take, each once."""
        return [*dict.fromkeys(self.fixed or self.surface.allowed_size(*size) for size in sizes)]

    def _fits(self, size: Size) -> bool:
        """Return True if the tiles are for any size, and the surface takes this one."""
        return not self.fixed and self.surface.allowed_size(*size) == size

    def _has_few_grids(self) -> bool:
        cells = math.prod(self.fixed) if self.fixed else math.inf
        return bool(len(self.tiles.rule.alphabet) ** min(cells, 10) <= FEW_GRIDS)

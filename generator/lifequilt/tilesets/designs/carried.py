"""The designs of `templates/carried/`: code packed into tiles many lines high.

Each `*_tile` function mirrors the code that reprints the tile, in the template of its name.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from lifequilt.errors import InputError
from lifequilt.life.rules import Rule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Surface, surface_named
from lifequilt.tilesets.designs import TILE_START, Values, edge_values
from lifequilt.tilesets.designs.kernels import Kernel, kernel_values, labels, rules_in
from lifequilt.tilesets.designs.packed import Packed, Plan
from lifequilt.tilesets.folders import MAX_TILE_BYTES
from lifequilt.tilesets.templating import render_builtin
from lifequilt.tilesets.tileset import Tile, TileSet

PLAIN_SURFACES = (
    DEAD_EDGES,
    TORUS,
    ENDLESS,
)  # the surfaces that need no border copied from elsewhere
MAX_LINES = 63  # of code. Longer code makes the tile wider, so that recognition sees it whole.


@dataclass(frozen=True)
class Layout:
    """How code is cut into the lines of a tile."""

    overhead: int  # the columns of a line of code that hold none
    widths: Callable[[int], Sequence[int]]  # the widths allowed, for so many lines of code
    height: Callable[[int], int]  # the height, for so many lines of code
    tile: Callable[[list[str], int, int], Tile]  # from the quoted code, the width and the state
    ragged: bool


def _fast_tile(code: list[str], width: int, state: int) -> Tile:
    return (
        *(line.ljust(width, "#") for line in (TILE_START, *code)),
        f'"{state}'.ljust(width - 1) + "\\",
        '")'.ljust(width, "#"),
    )


def _visible_tile(code: list[str], width: int, state: int) -> Tile:
    body = width - 3
    ink = "#".ljust(body, "@") * state
    lines = [line for quoted in code for line in (ink, quoted)]
    lines[0] = (TILE_START + ink)[:body]
    return (
        *(line.ljust(width - 1) + "#" for line in lines),
        f'"{state}{ink[2:]}'.ljust(width - 1) + "\\",
        '")'.ljust(width - 1) + "#",
    )


# The interpreter keeps several copies of every row's line of cells, so `fast` is narrow.
FAST = Layout(3, lambda _: range(16, 20), lambda lines: lines + 3, _fast_tile, ragged=False)
# A character is about twice as high as wide, so `visible` is twice as wide as high.
VISIBLE = Layout(
    5,
    lambda lines: range(4 * lines + 1, 4 * lines + 9),
    lambda lines: 2 * lines + 2,
    _visible_tile,
    ragged=True,
)


@dataclass(frozen=True, kw_only=True)
class Carried(Packed):
    """A carrier, which gathers and prints the rows, around the first kernel that has the rule."""

    layout: Layout
    kernels: tuple[Kernel, ...]

    state_reason = "The tiles differ only here. A number holds the cell's state; any ink shows it."

    def offers(self, rule: Rule, surface: Surface) -> bool:
        return super().offers(rule, surface) and any(k.takes(rule) for k in self.kernels)

    def render(self, rule: Rule, surface: Surface) -> TileSet:
        ragged = self.layout.ragged and surface == DEAD_EDGES
        return replace(super().render(rule, surface), ragged=ragged)

    def plan(self, rule: Rule, surface: Surface) -> Plan:
        width, lines = self._size(rule, surface)
        chunk = width - self.layout.overhead

        def pack(code: str) -> tuple[Tile, ...]:
            code = code.ljust(chunk * lines)
            quoted = [repr(code[start : start + chunk]) for start in range(0, len(code), chunk)]
            return tuple(self.layout.tile(quoted, width, state) for state in rule.alphabet)

        return Plan(self._values(rule, surface, width, lines), pack)

    def guess_rules(self, lines: Sequence[str]) -> Iterable[Rule]:
        return rules_in(self.kernels, self._unpack(lines))

    def _values(self, rule: Rule, surface: Surface, width: int, lines: int) -> Values:
        return {
            **kernel_values(self.kernels, rule),
            **edge_values(surface),
            "joined": None if surface in PLAIN_SURFACES else surface,
            "radius": rule.radius,
            "width": width,
            "chunk": width - self.layout.overhead,
            "length": (width - self.layout.overhead) * lines,
        }

    def _code(self, rule: Rule, surface: Surface, width: int, lines: int) -> str:
        return render_builtin(self.template, **self._values(rule, surface, width, lines))

    def _size(self, rule: Rule, surface: Surface) -> tuple[int, int]:
        """Return the width and lines of the smallest tile that holds the code for that size."""
        layout = self.layout
        shortest = len(self._code(rule, surface, layout.overhead + 1, 1))
        sizes = sorted(
            (width * layout.height(lines), width, lines)
            for lines in range(1, MAX_LINES + 1)
            for width in layout.widths(lines)
        )
        usual = [(width, lines) for _, width, lines in sizes]
        widths = range(usual[-1][0] + 1, MAX_TILE_BYTES // layout.height(MAX_LINES))
        wider = [(width, MAX_LINES) for width in widths]
        for width, lines in usual + wider:
            room = (width - layout.overhead) * lines
            if shortest <= room and len(self._code(rule, surface, width, lines)) <= room:
                return width, lines
        raise InputError(
            f"the rule {rule.name[:120]} is too intricate: its {shortest:,} characters of code "
            f"would put a tile past the limit of {MAX_TILE_BYTES:,} bytes"
        )

    def _unpack(self, lines: Sequence[str]) -> Iterator[str]:
        """Yield the code in the first few columns of tiles, at each width that they might have."""
        # A tile is as wide as the distance from one HEAD to the next.
        first_lines = [line for line in lines if TILE_START in line][:3]
        widths = {
            len(TILE_START + rest) for line in first_lines for rest in line.split(TILE_START)[1:4]
        }
        for width in (width for width in widths if width * MAX_LINES < MAX_TILE_BYTES):
            chunk = max(width - self.layout.overhead, 1)
            quoted = re.compile(rf"""['"](.{{{chunk}}})['"] *#""")
            for left in range(0, 3 * width, width):
                matches = (quoted.fullmatch(line[left : left + width]) for line in lines)
                yield "".join(match[1] for match in matches if match)


class Joined(Carried):
    """The carried design for edges that join with a twist or a shift, or as on a sphere."""

    def offers(self, rule: Rule, surface: Surface) -> bool:
        return surface not in PLAIN_SURFACES and any(k.takes(rule) for k in self.kernels)

    def guesses(self, lines: Sequence[str]) -> Iterable[tuple[Rule, Surface]]:
        surfaces = []
        for label in {label for code in self._unpack(lines) for label in labels(code)}:
            with suppress(InputError):
                surfaces.append(surface_named(label))
        return [(rule, surface) for surface in surfaces for rule in self.guess_rules(lines)]

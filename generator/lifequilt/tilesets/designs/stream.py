"""The design of `templates/stream/`: choose a kernel and a size, pack the code, and read it back.

The *carrier* is the code that gathers the rows and prints the tiles; the *kernel* applies the rule.
`_tile` mirrors the code in `stream/carrier.j2` that reprints the tile.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import BlockRule
from lifequilt.life.rules.moore import MOORE
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Surface
from lifequilt.tilesets.designs import TILE_START, Rules, Values, edge_values
from lifequilt.tilesets.designs.kernels import CELLWISE, LIFE_ROWS, kernel_values, rules_in
from lifequilt.tilesets.designs.packed import Packed, Plan
from lifequilt.tilesets.templating import render_builtin
from lifequilt.tilesets.tileset import Tile

KERNELS = (LIFE_ROWS, *CELLWISE)
MAX_STATES = 10  # a cell is one digit

# The first and last lines set the least width. The interpreter keeps several copies of every
# row's line of cells, so time and memory set the greatest.
WIDTHS = range(32, 39)
HEIGHTS = range(9, 24)
# The endless plane takes more code. The sizes above cannot grow, or released tiles would change.
ENDLESS_WIDTHS = range(38, 50)
ENDLESS_HEIGHTS = range(9, 26)


@dataclass(frozen=True)
class _Size:
    """A tile's size, and how much code its lines hold."""

    width: int
    height: int
    surface: Surface

    @property
    def chunk(self) -> int:
        """The length of the code on a line, which also holds two quotes and a #."""
        return self.width - 3

    @property
    def first(self) -> int:
        """The length of the first line's code. With dead edges, its newline takes two columns."""
        return self.chunk - len(TILE_START) - (self.surface == DEAD_EDGES)

    @property
    def length(self) -> int:
        """The length of all the code above the last line."""
        return self.first + self.chunk * (self.height - 2)

    @property
    def foot(self) -> int:
        """The length of the code on the last line, after its newline."""
        return self.width - len(r"\n')#")

    @property
    def surplus(self) -> int:
        """The number to subtract from len(s) // (width - 1) to count the tiles in a row."""
        one_tile = self.length + len("0\n") + self.foot
        return one_tile // (self.width - 1) - 1

    def holds(self, code: str) -> bool:
        body, _, foot = code.rpartition("\n")
        return len(body) <= self.length and len(foot) <= self.foot


ONE_DIGIT = Rules(
    "3x3 rules of up to 10 states",
    lambda rule: rule == MOORE or (isinstance(rule, BlockRule) and rule.states <= MAX_STATES),
)


@dataclass(frozen=True)
class Stream(Packed):
    """A carrier with code on every line, around the smallest kernel that has the rule."""

    rules: Rules = ONE_DIGIT

    def plan(self, rule: Rule, surface: Surface) -> Plan:
        kernel = kernel_values(KERNELS, rule)
        size = _smallest_size(self.template, kernel, surface)
        return Plan(
            _values(kernel, size),
            lambda code: tuple(_tile(size, code, state) for state in rule.alphabet),
        )

    def guess_rules(self, lines: Sequence[str]) -> Iterable[Rule]:
        return rules_in(KERNELS, [_unpack(lines)])


def _values(kernel: Values, size: _Size) -> Values:
    return {
        **kernel,
        **edge_values(size.surface),
        "turns": _turns(size.height),
        "width": size.width,
        "height": size.height,
        "first": size.first,
        "chunk": size.chunk,
        "length": size.length,
        "surplus": size.surplus,
    }


def _turns(height: int) -> str:
    """Return a letter for each of an endless tile's five passes over the grid.

    A letter's code modulo height + 1 is how many lines the pass prints for a row: all or none.
    """
    prints_none = ord("Z") - ord("Z") % (height + 1)
    prints_all = prints_none - 1
    return bytes([prints_none, prints_none, prints_none, prints_all, prints_none]).decode()


def _smallest_size(template: str, kernel: Values, surface: Surface) -> _Size:
    """Return the smallest size that holds its own code.

    A larger size has longer numbers in its code, so the smallest size's code rules most sizes out.
    """

    def code_for(size: _Size) -> str:
        return render_builtin(template, **_values(kernel, size))

    sides = (ENDLESS_WIDTHS, ENDLESS_HEIGHTS) if surface == ENDLESS else (WIDTHS, HEIGHTS)
    sizes = sorted(
        (_Size(width, height, surface) for width, height in product(*sides)),
        key=lambda size: (size.width * size.height, size.width),
    )
    shortest = code_for(sizes[0])
    return next(size for size in sizes if size.holds(shortest) and size.holds(code_for(size)))


def _tile(size: _Size, code: str, state: int) -> Tile:
    body, _, foot = code.rpartition("\n")
    body = body.ljust(size.length, "#")
    starts = range(size.first, size.length, size.chunk)
    *plain, last = (body[start : start + size.chunk] for start in starts)
    return (
        f"{TILE_START}{body[: size.first]!r}#",
        *(f"{piece!r}#" for piece in plain),
        f"'{last}{state}\\",
        rf"\n{foot.ljust(size.foot, '#')}')#",
    )


def _unpack(lines: Sequence[str]) -> str:
    """Return the code on the middle lines of the first three columns of tiles, at any width."""
    pieces = (
        line[left : left + width].removeprefix("'").removesuffix("'#")
        for width in range(WIDTHS.start, ENDLESS_WIDTHS.stop)
        for left in range(0, 3 * width, width)
        for line in lines
        if line.startswith("'", left) and line.startswith("'#", left + width - 2)
    )
    return "".join(pieces)

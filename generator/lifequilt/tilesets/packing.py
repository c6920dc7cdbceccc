"""Pack a carrier's code into tiles many lines high, and unpack it again.

Each `*_tile` function mirrors the code that reprints the tile, in the template of its name.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lifequilt.life.grid import Edges
from lifequilt.life.rules import Rule
from lifequilt.tilesets.kernels import choose_kernel
from lifequilt.tilesets.templating import render_builtin
from lifequilt.tilesets.tileset import Tile

HEAD = "exec(s:="
MAX_LINES = 64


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
        *(line.ljust(width, "#") for line in (HEAD, *code)),
        f'"{state}'.ljust(width - 1) + "\\",
        '")'.ljust(width, "#"),
    )


def _visible_tile(code: list[str], width: int, state: int) -> Tile:
    body = width - 3
    ink = "#".ljust(body, "@") * state
    lines = [line for quoted in code for line in (ink, quoted)]
    lines[0] = (HEAD + ink)[:body]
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


def pack(template: str, layout: Layout, rule: Rule, edges: Edges) -> tuple[Tile, ...]:
    """The smallest tiles of this layout that hold the code, which depends on their size."""
    kernel, constant = choose_kernel(rule, layout.ragged)

    def code_for(width: int, lines: int) -> str:
        return render_builtin(
            template,
            kernel_file=f"kernels/{kernel}.j2",
            constant=constant,
            states=rule.states,
            torus=edges == "torus",
            width=width,
            chunk=width - layout.overhead,
            length=(width - layout.overhead) * lines,
        )

    shortest = len(code_for(layout.overhead + 1, 1))
    sizes = sorted(
        (width * layout.height(lines), width, lines)
        for lines in range(1, MAX_LINES)
        for width in layout.widths(lines)
    )
    width, lines = next(
        (width, lines)
        for _, width, lines in sizes
        if shortest <= (room := (width - layout.overhead) * lines)
        and len(code_for(width, lines)) <= room
    )
    chunk = width - layout.overhead
    code = code_for(width, lines).ljust(chunk * lines)
    quoted = [repr(code[start : start + chunk]) for start in range(0, len(code), chunk)]
    return tuple(layout.tile(quoted, width, state) for state in rule.alphabet)


def unpack(layout: Layout, lines: Sequence[str]) -> Iterator[str]:
    """The code in each of the first few columns of tiles, for each width that the heads suggest."""
    heads = [line.split(HEAD)[1:4] for line in lines if HEAD in line][:3]
    for width in {len(HEAD + rest) for rests in heads for rest in rests if len(rest) < 100}:
        quoted = re.compile(rf"""['"](.{{{max(width - layout.overhead, 1)}}})['"] *#""")
        for left in range(0, 3 * width, width):
            matches = (quoted.fullmatch(line[left : left + width]) for line in lines)
            yield "".join(match[1] for match in matches if match)

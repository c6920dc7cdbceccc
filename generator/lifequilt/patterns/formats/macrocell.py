"""Golly's macrocell format: a quadtree, children first, with the root last."""

import re
from dataclasses import dataclass

import numpy as np

from lifequilt.errors import InputError
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells
from lifequilt.limits import MAX_STATES, check_size, number
from lifequilt.patterns.formats.life105 import with_rule_line
from lifequilt.patterns.formats.text import HEAD, at_line, data_lines
from lifequilt.patterns.pattern import Pattern

SIGNATURE = re.compile(r"^[ \t]*\[M2\].*", re.IGNORECASE | re.MULTILINE)
MAX_LEVEL = 64
LEAF_LEVEL = 3

Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True, slots=True)
class _Node:
    """A square of 2**level cells. Small ones hold their cells, larger ones their quarters."""

    level: int
    box: Box | None  # of the live cells
    cells: Cells | None = None
    quarters: tuple[tuple[int, int, "_Node"], ...] = ()  # those not empty, with their offsets


def claims(text: str) -> bool:
    return bool(SIGNATURE.search(text))


def read(text: str) -> Pattern:
    signature = SIGNATURE.search(text, 0, HEAD)
    nodes: list[_Node] = []
    for line in data_lines(text, signature.end() if signature else 0):
        with at_line(line.number):
            nodes.append(_leaf(line.text) if line.text[0] in ".*$" else _branch(line.text, nodes))
    root = nodes[-1] if nodes else _Node(1, None)
    if root.level < max((node.level for node in nodes), default=0):
        raise InputError("the last node is not the root of the tree; is the file cut short?")
    left, top, right, bottom = root.box or (0, 0, 1, 1)
    cells = np.zeros((bottom - top, right - left), np.uint8)
    _paint(root, cells, -left, -top)
    half = 2 ** (root.level - 1)  # Golly has the south-east quarter start at (0, 1)
    return with_rule_line(text, Grid.from_array(cells), (left - half, top - half + 1))


def _leaf(text: str) -> _Node:
    if not re.fullmatch(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?", text):
        raise InputError("a leaf is at most 8 rows of 8 '.' or '*', each ended by '$'")
    flat = "".join(row.ljust(8, ".") for row in text.split("$")).ljust(64, ".")[:64]
    live = np.frombuffer(flat.encode(), np.uint8) == ord("*")
    return _holding(LEAF_LEVEL, live.astype(np.uint8).reshape(8, 8))


def _holding(level: int, cells: Cells) -> _Node:
    ys, xs = (axis.tolist() for axis in cells.nonzero())
    return _Node(level, (min(xs), ys[0], max(xs) + 1, ys[-1] + 1) if xs else None, cells)


def _branch(text: str, nodes: list[_Node]) -> _Node:
    if not re.fullmatch(r"[0-9]+(?:\s+[0-9]+){4}", text):
        raise InputError(f"{text[:40]!r} is not a node: write a level and four numbers")
    level, *numbers = map(number, text.split())
    if not 1 <= level <= MAX_LEVEL:
        raise InputError(
            f"a tree of level {level} is past the limit: levels go from 1 to {MAX_LEVEL}"
        )
    if level == 1:
        if max(numbers) >= MAX_STATES:
            raise InputError(f"a state is at most {MAX_STATES - 1}")
        return _holding(1, np.array(numbers, np.uint8).reshape(2, 2))
    half = 2 ** (level - 1)
    quarters, boxes = [], []
    for x, y, child in zip((0, half) * 2, (0, 0, half, half), numbers, strict=True):
        if child > len(nodes):
            raise InputError(f"node {child} is used before it is defined; a tree has no cycles")
        if child and (node := nodes[child - 1]).level != level - 1:
            raise InputError(f"node {child} is of level {node.level}, not {level - 1}")
        if child and node.box:
            quarters.append((x, y, node))
            boxes.append(
                tuple(side + shift for side, shift in zip(node.box, (x, y) * 2, strict=True))
            )
    if not boxes:
        return _Node(level, None)
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    box = min(lefts), min(tops), max(rights), max(bottoms)
    check_size(box[2] - box[0], box[3] - box[1])
    branch = _Node(level, box, quarters=tuple(quarters))
    if level > LEAF_LEVEL + 1:
        return branch
    cells = np.zeros((2 * half, 2 * half), np.uint8)
    _paint(branch, cells, 0, 0)
    return _Node(level, box, cells)


def _paint(node: _Node, cells: Cells, x: int, y: int) -> None:
    """Draw a node's live cells, with its top left at (x, y)."""
    if node.box and node.cells is not None:
        left, top, right, bottom = node.box
        cells[y + top : y + bottom, x + left : x + right] = node.cells[top:bottom, left:right]
    for dx, dy, quarter in node.quarters:
        _paint(quarter, cells, x + dx, y + dy)

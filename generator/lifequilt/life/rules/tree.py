"""A decision tree: any 3x3 rule, as a question about each cell of the block in turn."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from lifequilt.life.rules import views
from lifequilt.life.surface import Cells

NW, N, NE, W, C, E, SW, S, SE = range(9)  # the places of a block, in reading order
AROUND = (NW, NE, SW, SE, N, W, E, S)
# Golly asks for the centre last, which is usually smaller. But if the centre's state says which
# neighbours matter, as in a cyclic rule, asking for it first can be a thousand times smaller.
CENTRE_LAST, CENTRE_FIRST = (*AROUND, C), (C, *AROUND)

Level = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Tree:
    """A level of nodes for each place. For each state there, a node holds the number of a node of
    the next level, or in the last level the result.
    """

    order: tuple[int, ...]
    levels: tuple[Level, ...]

    @property
    def states(self) -> int:
        return len(self.levels[0][0])

    @property
    def tree(self) -> "Tree":
        return self

    def step(self, padded: Cells) -> Cells:
        block = views(padded)
        nodes = np.zeros(block[C].shape, np.int32)
        for place, level in zip(self.order, self.levels, strict=True):
            nodes = np.array(level, np.int32)[nodes, block[place]]
        return nodes.astype(np.uint8)


def reduced(
    order: tuple[int, ...], root: Hashable, children: Callable[[int, Any], Iterable[Hashable]]
) -> Tree:
    """The tree from a root, given the children of a node at a level. Those of the last are states.

    No node is kept twice, so for one order, rules that do the same have equal trees.
    """
    levels: list[dict[tuple[int, ...], int]] = [{} for _ in order]

    @cache
    def number(level: int, node: Any) -> int:
        if level == len(order):
            return int(node)
        branches = tuple(number(level + 1, child) for child in children(level, node))
        return levels[level].setdefault(branches, len(levels[level]))

    number(0, root)
    return Tree(order, tuple(map(tuple, levels)))


def in_better_order(first: Tree) -> Tree:
    """A tree that has the centre first, turned to have it last, unless that would double it."""
    (root,), *around = first.levels

    def children(level: int, node: tuple[int, ...]) -> Iterable[Any]:
        """A node is where the first tree has got to, for each state of the centre."""
        return zip(*(around[level][n] for n in node), strict=True) if level < 8 else node

    nodes, room = {root}, 2 * sum(map(len, first.levels))
    for level in range(len(around)):
        nodes = {child for node in nodes for child in children(level, node)}
        room -= len(nodes)
        if room < 0:
            return first
    return reduced(CENTRE_LAST, root, children)

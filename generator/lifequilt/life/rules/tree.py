"""A decision tree: any 3x3 rule, as a question about each cell of the block in turn."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from lifequilt.life.rules import block_views
from lifequilt.life.surface import Cells

NW, N, NE, W, C, E, SW, S, SE = range(9)  # the places of a block, in reading order
AROUND = (NW, NE, SW, SE, N, W, E, S)
# Golly asks for the centre last, which is usually smaller. But if the centre's state says which
# neighbours matter, as in a cyclic rule, asking for it first can be a thousand times smaller.
CENTRE_LAST, CENTRE_FIRST = (*AROUND, C), (C, *AROUND)

Level = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Tree:
    """Each level asks for the state of one cell of the block, as `order` lists them.

    A node has an entry for each state: the index of a node in the next level, or in the last
    level the result.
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
        block = block_views(padded)
        nodes = np.zeros(block[C].shape, np.int32)
        for place, level in zip(self.order, self.levels, strict=True):
            nodes = np.array(level, np.int32)[nodes, block[place]]
        return nodes.astype(np.uint8)


def build_tree(
    order: tuple[int, ...], root: Hashable, children: Callable[[int, Any], Iterable[Hashable]]
) -> Tree:
    """Build a tree from its root and `children(level, node)`. The last level's are states.

    No node is kept twice, so for one order, rules that do the same have equal trees.
    """
    levels: list[dict[tuple[int, ...], int]] = [{} for _ in order]

    @cache
    def index_of(level: int, node: Any) -> int:
        if level == len(order):
            return int(node)
        branches = tuple(index_of(level + 1, child) for child in children(level, node))
        return levels[level].setdefault(branches, len(levels[level]))

    index_of(0, root)
    return Tree(order, tuple(map(tuple, levels)))


def in_better_order(centre_first: Tree) -> Tree:
    """Return the tree reordered to ask for the centre last, unless that would double its size."""
    (root,), *around = centre_first.levels

    # A new node is a tuple that holds an old node for each state that the centre might have.
    def children(level: int, node: tuple[int, ...]) -> Iterable[Any]:
        if level == len(around):
            return node
        return zip(*(around[level][old] for old in node), strict=True)

    nodes, nodes_allowed = {root}, 2 * sum(map(len, centre_first.levels))
    for level in range(len(around)):
        nodes = {child for node in nodes for child in children(level, node)}
        nodes_allowed -= len(nodes)
        if nodes_allowed < 0:
            return centre_first
    return build_tree(CENTRE_LAST, root, children)

"""Rules that no notation holds: any 3x3 rule of many states, which goes by a name.

Its *definition* is what its author wrote: a table, a function's results, or a decision tree.
The reference stepper uses the definition. Tiles use the tree that every definition can give.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from lifequilt.life.rules import Rule, views
from lifequilt.life.surface import Cells

# The places of a 3x3 block in reading order, and the order in which a tree asks for them.
NW, N, NE, W, C, E, SW, S, SE = range(9)
ORDER = (NW, NE, SW, SE, N, W, E, S, C)

Level = tuple[tuple[int, ...], ...]


class Definition(Hashable, Protocol):
    @property
    def states(self) -> int: ...

    @property
    def tree(self) -> "Tree": ...

    @property
    def section(self) -> str:
        """The definition as a part of a Golly rule file."""

    def step(self, padded: Cells) -> Cells: ...


@dataclass(frozen=True)
class NamedRule:
    name: str
    definition: Definition
    colours: bytes = b""  # a state, red, green and blue, for each state that has a colour
    # For a program's rule, the text that its tiles hold, which another zlib might not write again.
    packed: str | None = None

    radius = 1

    @property
    def alphabet(self) -> range:
        return range(self.definition.states)

    def step(self, padded: Cells) -> Cells:
        return self.definition.step(padded)


def plain_name(text: str) -> str:
    """A name that is one word in an RLE header, and a file's name on any system."""
    return re.sub(r"[^\w+.-]", "_", text.strip())[:100].lstrip(".") or "rule"


def same_rule(one: Rule, other: Rule) -> bool:
    """Whether two rules are equal, or else do the same by different definitions."""
    if isinstance(one, NamedRule) and isinstance(other, NamedRule):
        return one.definition == other.definition or one.definition.tree == other.definition.tree
    return one == other


@dataclass(frozen=True)
class Tree:
    """A level for each place in ORDER. A node holds, for each state there, a node of the next
    level, or in the last level the result. No node is there twice, so equal rules have equal trees.
    """

    levels: tuple[Level, ...]

    @property
    def states(self) -> int:
        return len(self.levels[0][0])

    @property
    def tree(self) -> "Tree":
        return self

    @property
    def section(self) -> str:
        nodes: list[str] = []
        below = 0  # Golly numbers the nodes of all levels together, from the leaves up
        for depth, level in enumerate(reversed(self.levels), 1):
            lines = [f"{depth} {' '.join(str(below + n) for n in node)}\n" for node in level]
            below = len(nodes)
            nodes += lines
        sizes = f"num_states={self.states}\nnum_neighbors=8\nnum_nodes={len(nodes)}\n"
        return f"@TREE\n{sizes}{''.join(nodes)}"

    def step(self, padded: Cells) -> Cells:
        block = views(padded)
        nodes = np.zeros(block[C].shape, np.int32)
        for place, level in zip(ORDER, self.levels, strict=True):
            nodes = np.array(level, np.int32)[nodes, block[place]]
        return nodes.astype(np.uint8)


def reduced(root: int, children: Callable[[int, int], Iterable[int]]) -> Tree:
    """The tree of a root, given each node's children by its level, from 0, and its number."""
    levels: list[dict[tuple[int, ...], int]] = [{} for _ in ORDER]

    @cache
    def number(level: int, node: int) -> int:
        if level == len(ORDER):
            return node
        branches = tuple(number(level + 1, child) for child in children(level, node))
        return levels[level].setdefault(branches, len(levels[level]))

    number(0, root)
    return Tree(tuple(map(tuple, levels)))

"""Rules that have a name and no notation: any rule on the 3x3 block, with any number of states.

Its *definition* is what its author wrote: a table, a function's results, or a decision tree.
The reference stepper uses the definition. Tiles use the tree that every definition can give.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Protocol

from lifequilt.life.rules import Rule
from lifequilt.life.rules.tree import Tree
from lifequilt.life.surface import Cells

MAX_NAME = 240  # characters, which leaves room for a suffix in a file's name


class Definition(Hashable, Protocol):
    """A table, a tree, or the results of a function."""

    @property
    def states(self) -> int: ...

    @property
    def tree(self) -> Tree: ...

    def step(self, padded: Cells) -> Cells: ...


@dataclass(frozen=True)
class NamedRule:
    """A rule from a rule file, from a Python function, or from the tiles of a program."""

    name: str
    definition: Definition
    colours: bytes = b""  # a state, red, green and blue, for each state that has a colour
    # The compressed tree in a program's tiles, kept because another zlib might give other bytes.
    packed_tree: str | None = None
    # True if the program's rule file was not found, so that the tiles' own tree stands in.
    file_not_found: bool = field(default=False, compare=False)
    state_names: tuple[tuple[int, str], ...] = field(default=(), compare=False)  # from @NAMES

    radius = 1

    @property
    def alphabet(self) -> range:
        return range(self.definition.states)

    def step(self, padded: Cells) -> Cells:
        return self.definition.step(padded)


def plain_name(text: str) -> str:
    """Return a form of the name that is one word in an RLE header, and a valid file name."""
    return re.sub(r"[^\w+.-]", "_", text.strip())[:MAX_NAME].lstrip(".") or "rule"


def same_rule(one: Rule, other: Rule) -> bool:
    """Return whether two rules do the same, even if their definitions differ."""
    if isinstance(one, NamedRule) and isinstance(other, NamedRule):
        return one.definition == other.definition or one.definition.tree == other.definition.tree
    return one == other

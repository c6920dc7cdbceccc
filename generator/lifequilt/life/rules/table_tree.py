"""Turn a rule table into a decision tree: build a tree for each transition, and merge them.

Equal nodes are stored only once, so the work follows the size of the trees, and not the
number of blocks that there could be.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from lifequilt.errors import InputError
from lifequilt.life.rules.tree import AROUND, CENTRE_FIRST, Tree, build_tree, in_better_order
from lifequilt.limits import MAX_STATES

if TYPE_CHECKING:
    from lifequilt.life.rules.table import Table, Transition

# A tree is a number: a resulting state if it is below MAX_STATES, else a node; or NO_MATCH.
NO_MATCH = -1
MAX_BRANCHES = 20_000_000  # in all; to make this many takes a few seconds


def tree_of(table: "Table") -> Tree:
    """Return the tree that does what the table does."""
    forest = _Forest(table)
    any_ring = (forest.all_states,) * len(AROUND)
    unchanged = forest.node(forest.matching(any_ring, state) for state in range(table.states))
    root = forest.first_of([*map(forest.transition, table.transitions), unchanged])
    return in_better_order(build_tree(CENTRE_FIRST, root, lambda _, node: forest.branches[node]))


class _Forest:
    """Builds trees that share their nodes. A set of states is a number with a bit for each."""

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.all_states = 2**table.states - 1
        self.branches: dict[int, tuple[int, ...]] = {}
        self._numbers: dict[tuple[int, ...], int] = {}
        self._complete = set(range(MAX_STATES))  # the trees that have a result for every block
        self._branch_count = 0
        self.merged = cache(self._merged)
        self.matching = cache(self._matching)
        self.matching_any_order = cache(self._matching_any_order)

    def node(self, children: Iterable[int]) -> int:
        """Return the node that has these children, one for each state."""
        branches = tuple(children)
        self._branch_count += len(branches)
        if self._branch_count > MAX_BRANCHES:
            raise InputError("the rule table is too intricate: its tree is past the limit")
        number = self._numbers.setdefault(branches, MAX_STATES + len(self._numbers))
        self.branches.setdefault(number, branches)
        if self._complete.issuperset(branches):
            self._complete.add(number)
        return number

    def first_of(self, trees: Sequence[int]) -> int:
        """Return the tree in which the first of these trees that matches gives the result."""
        if len(trees) <= 1:
            return trees[0] if trees else NO_MATCH
        half = len(trees) // 2
        return self.merged(self.first_of(trees[:half]), self.first_of(trees[half:]))

    def transition(self, transition: "Transition") -> int:
        """Return the tree of one transition, in each of its symmetries."""
        centre, ring, result = transition
        if self.table.orders is None:
            return self._choice(centre, self.matching_any_order(0, tuple(sorted(ring)), result))
        trees = []
        for order in self.table.orders:
            sets = {self.table.ring[n]: states for n, states in zip(order, ring, strict=True)}
            around = tuple(sets.get(place, self.all_states) for place in AROUND)
            trees.append(self.matching(around, result))
        return self._choice(centre, self.first_of(trees))

    def _choice(self, states: int, child: int) -> int:
        """Return a node that leads to `child` for these states, and matches no others."""
        return self.node([child if states >> n & 1 else NO_MATCH for n in range(self.table.states)])

    def _merged(self, upper: int, lower: int) -> int:
        """Return the tree that follows `upper` where that matches, and `lower` elsewhere."""
        if upper == NO_MATCH:
            return lower
        if upper in self._complete or lower in (NO_MATCH, upper):
            return upper
        return self.node(map(self.merged, self.branches[upper], self.branches[lower]))

    def _matching(self, sets: tuple[int, ...], result: int) -> int:
        """Return the tree that gives `result` if each cell in turn is in its set of states."""
        return self._choice(sets[0], self.matching(sets[1:], result)) if sets else result

    def _matching_any_order(self, level: int, sets: tuple[int, ...], result: int) -> int:
        """Return the tree that gives `result` if each neighbour from `level` on takes one set."""
        if level == len(AROUND):
            return result
        if AROUND[level] not in self.table.ring:
            return self._choice(self.all_states, self.matching_any_order(level + 1, sets, result))
        remaining = {states: sets[:n] + sets[n + 1 :] for n, states in enumerate(sets)}
        choices = [
            self._choice(states, self.matching_any_order(level + 1, others, result))
            for states, others in remaining.items()
        ]
        return self.first_of(choices)

"""Turn a rule table into a decision tree: a small tree for each transition, laid over each other.

Equal nodes are one node throughout, so the work follows the size of the trees, and not the
number of blocks that there could be.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from lifequilt.errors import InputError
from lifequilt.life.rules.table import Table, Transition
from lifequilt.life.rules.tree import AROUND, CENTRE_FIRST, Tree, in_better_order, reduced
from lifequilt.limits import MAX_STATES

NO_MATCH = -1  # at any level. Results are the numbers below MAX_STATES, and nodes are the rest.
MAX_BRANCHES = 20_000_000  # that are ever made, which takes some seconds


def tree_of(table: Table) -> Tree:
    """The tree that does what the table does."""
    forest = _Forest(table)
    anything = (forest.anything,) * len(AROUND)
    unchanged = forest.node(forest.matching(anything, state) for state in range(table.states))
    root = forest.first_of([*map(forest.transition, table.transitions), unchanged])
    return in_better_order(reduced(CENTRE_FIRST, root, lambda _, node: forest.branches[node]))


class _Forest:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.anything = 2**table.states - 1
        self.branches: dict[int, tuple[int, ...]] = {}
        self._numbers: dict[tuple[int, ...], int] = {}
        self._whole = set(range(MAX_STATES))  # the trees that have a result for every block
        self._made = 0
        self.over = cache(self._over)
        self.matching = cache(self._matching)
        self.matching_any_order = cache(self._matching_any_order)

    def node(self, children: Iterable[int]) -> int:
        branches = tuple(children)
        self._made += len(branches)
        if self._made > MAX_BRANCHES:
            raise InputError("the rule table is too intricate: its tree is past the limit")
        number = self._numbers.setdefault(branches, MAX_STATES + len(self._numbers))
        self.branches.setdefault(number, branches)
        if self._whole.issuperset(branches):
            self._whole.add(number)
        return number

    def first_of(self, trees: Sequence[int]) -> int:
        """The tree that gives the result of the first of these to have one."""
        if len(trees) <= 1:
            return trees[0] if trees else NO_MATCH
        half = len(trees) // 2
        return self.over(self.first_of(trees[:half]), self.first_of(trees[half:]))

    def transition(self, transition: Transition) -> int:
        """The tree of one transition, in each of its symmetries."""
        centre, ring, result = transition
        if self.table.turns is None:
            return self._choice(centre, self.matching_any_order(0, tuple(sorted(ring)), result))
        trees = []
        for turn in self.table.turns:
            sets = {self.table.ring[n]: states for n, states in zip(turn, ring, strict=True)}
            trees.append(self.matching(tuple(sets.get(p, self.anything) for p in AROUND), result))
        return self._choice(centre, self.first_of(trees))

    def _choice(self, states: int, child: int) -> int:
        return self.node([child if states >> n & 1 else NO_MATCH for n in range(self.table.states)])

    def _over(self, upper: int, lower: int) -> int:
        if upper == NO_MATCH:
            return lower
        if upper in self._whole or lower in (NO_MATCH, upper):
            return upper
        return self.node(map(self.over, self.branches[upper], self.branches[lower]))

    def _matching(self, sets: tuple[int, ...], result: int) -> int:
        return self._choice(sets[0], self.matching(sets[1:], result)) if sets else result

    def _matching_any_order(self, level: int, sets: tuple[int, ...], result: int) -> int:
        if level == len(AROUND):
            return result
        if AROUND[level] not in self.table.ring:
            return self._choice(self.anything, self.matching_any_order(level + 1, sets, result))
        rests = {states: sets[:n] + sets[n + 1 :] for n, states in enumerate(sets)}
        return self.first_of(
            [
                self._choice(states, self.matching_any_order(level + 1, rest, result))
                for states, rest in rests.items()
            ]
        )

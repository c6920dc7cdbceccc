"""Turn a rule table into a decision tree: a small tree for each transition, laid over each other.

Equal nodes are one node throughout, so the work follows the size of the trees, and not the
number of blocks that there could be.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from lifequilt.errors import InputError
from lifequilt.life.rules.named import ORDER, Tree, reduced
from lifequilt.life.rules.table import Table, Transition
from lifequilt.limits import MAX_STATES

NO_MATCH = -1  # at any level. Results are the numbers below MAX_STATES, and nodes are the rest.
MAX_BRANCHES = 30_000_000  # that are ever made: some seconds, and 300 MB


def tree_of(table: Table) -> Tree:
    """The tree that does what the table does."""
    forest = _Forest(table)
    unchanged = forest.node(range(table.states))
    for _ in ORDER[:-1]:
        unchanged = forest.node([unchanged] * table.states)
    root = forest.first_of([*map(forest.transition, table.transitions), unchanged])
    return reduced(root, lambda _, node: forest.branches[node])


class _Forest:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.branches: dict[int, tuple[int, ...]] = {}
        self._numbers: dict[tuple[int, ...], int] = {}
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
        return number

    def first_of(self, trees: Sequence[int]) -> int:
        """The tree that gives the result of the first of these to have one."""
        if len(trees) <= 1:
            return trees[0] if trees else NO_MATCH
        half = len(trees) // 2
        return self.over(self.first_of(trees[:half]), self.first_of(trees[half:]))

    def transition(self, transition: Transition) -> int:
        """The tree of one transition, in each of its symmetries."""
        table = self.table
        leaf = self._choice(transition.centre, transition.result)
        if table.turns is None:
            return self.matching_any_order(0, tuple(sorted(transition.ring)), leaf)
        anything = 2**table.states - 1
        trees = []
        for turn in table.turns:
            sets = {table.ring[n]: states for n, states in zip(turn, transition.ring, strict=True)}
            trees.append(self.matching(tuple(sets.get(p, anything) for p in ORDER[:-1]), leaf))
        return self.first_of(trees)

    def _choice(self, states: int, child: int) -> int:
        return self.node([child if states >> n & 1 else NO_MATCH for n in range(self.table.states)])

    def _over(self, upper: int, lower: int) -> int:
        if upper == NO_MATCH:
            return lower
        if upper < MAX_STATES or lower in (NO_MATCH, upper):
            return upper
        return self.node(map(self.over, self.branches[upper], self.branches[lower]))

    def _matching(self, sets: tuple[int, ...], leaf: int) -> int:
        return self._choice(sets[0], self.matching(sets[1:], leaf)) if sets else leaf

    def _matching_any_order(self, level: int, sets: tuple[int, ...], leaf: int) -> int:
        if level == len(ORDER) - 1:
            return leaf
        if ORDER[level] not in self.table.ring:
            return self.node([self.matching_any_order(level + 1, sets, leaf)] * self.table.states)
        rests = {states: sets[:n] + sets[n + 1 :] for n, states in enumerate(sets)}
        return self.first_of(
            [
                self._choice(states, self.matching_any_order(level + 1, rest, leaf))
                for states, rest in rests.items()
            ]
        )

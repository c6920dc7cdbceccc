"""A Golly rule table: the first transition that matches a cell's block gives its next state."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifequilt.life.rules import block_views, table_tree
from lifequilt.life.rules.tree import C, Tree
from lifequilt.life.surface import Cells


class Transition(NamedTuple):
    """The states that the centre and each neighbour may have, as bit sets, and the result."""

    centre: int
    ring: tuple[int, ...]
    result: int


@dataclass(frozen=True)
class Table:
    """The transitions of a rule, in order. A cell that none of them matches stays as it is."""

    states: int
    ring: tuple[int, ...]  # the places of the block that are neighbours
    # The rotations and reflections in which the ring may match; None if any order will do.
    orders: tuple[tuple[int, ...], ...] | None
    transitions: tuple[Transition, ...]
    text: str = field(compare=False, repr=False)  # of its @TABLE section, as Golly can read it

    @cached_property
    def tree(self) -> Tree:
        return table_tree.tree_of(self)

    def step(self, padded: Cells) -> Cells:
        """Return the next states. Each distinct block is matched only once."""
        block = block_views(padded)
        seen = np.stack([block[place] for place in (C, *self.ring)], axis=-1)
        if self.orders is None:
            seen[..., 1:].sort()
        as_bytes = seen.view(f"V{seen.shape[-1]}").ravel()
        distinct, indexes = np.unique(as_bytes, return_inverse=True)
        results = [self._result(cells[0], cells[1:]) for cells in distinct.tolist()]
        return np.array(results, np.uint8)[indexes].reshape(block[C].shape)

    @cached_property
    def _accepting(self) -> list[list[int]]:
        """The transitions that accept each state, as bits, indexed [centre or neighbour, state]."""
        columns = zip(*((t.centre, *t.ring) for t in reversed(self.transitions)), strict=True)
        return [
            [_sets_containing(state, column) for state in range(self.states)] for column in columns
        ]

    def _result(self, centre: int, ring: Sequence[int]) -> int:
        """Return a cell's next state. A set of transitions is a number with a bit for each."""
        if not self.transitions:
            return centre
        centres, *slots = self._accepting
        matches = 0
        if self.orders is None:
            matches = _in_any_order(centres[centre], slots, ring)
        for order in self.orders or ():
            candidates = centres[centre]
            for slot, place in zip(slots, order, strict=True):
                candidates &= slot[ring[place]]
            matches |= candidates
        first = (matches & -matches).bit_length() - 1  # the lowest bit
        return self.transitions[first].result if matches else centre


def _sets_containing(state: int, sets: Sequence[int]) -> int:
    """Return a bit for each set, the last one lowest, that says whether it has this state."""
    return int("".join("01"[states >> state & 1] for states in sets), 2)


def _in_any_order(candidates: int, slots: list[list[int]], ring: Sequence[int]) -> int:
    """Return the candidate transitions in which each neighbour can match a different slot."""
    # Each neighbour in turn takes a free slot. For each set of slots taken, as bits, this holds
    # the transitions that still fit.
    by_slots_taken = {0: candidates}
    for state in ring:
        further: dict[int, int] = defaultdict(int)
        for taken, fitting in by_slots_taken.items():
            for number, slot in enumerate(slots):
                if not taken >> number & 1 and fitting & slot[state]:
                    further[taken | 1 << number] |= fitting & slot[state]
        by_slots_taken = further
    return sum(by_slots_taken.values())  # one entry at most: every slot is taken

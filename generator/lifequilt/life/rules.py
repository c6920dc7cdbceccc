"""A rule as a value, whatever notation it was written in.

A *neighbourhood* is nine bits, one for each live cell of a 3x3 block, with these weights:

    256 128  64
     32  16   8
      4   2   1
"""

from collections.abc import Collection
from dataclasses import dataclass

CENTRE = 16
NEIGHBOURHOODS = range(512)

# Which cells count as neighbours.
ALL_EIGHT = 0b111_101_111
HEXAGONAL = 0b110_101_011
VON_NEUMANN = 0b010_101_010


@dataclass(frozen=True)
class Rule:
    """Bit k of `table` says whether neighbourhood k leaves its centre live.

    With more than two `states` this is a Generations rule: a live cell that does not survive
    counts up through the further states and back to dead. Moore iteration has no table.
    """

    table: int
    states: int = 2
    moore: bool = False

    @property
    def alphabet(self) -> range:
        """The states that a cell may hold."""
        return range(1 if self.moore else 0, self.states)

    def lives(self, neighbourhood: int) -> bool:
        """Whether the centre of this neighbourhood is live next."""
        return bool(self.table >> neighbourhood & 1)


def table_of(born: Collection[int], survive: Collection[int], neighbours: int = ALL_EIGHT) -> int:
    """The table of the rule that goes by these counts of live neighbours."""
    return sum(
        1 << k
        for k in NEIGHBOURHOODS
        if (k & neighbours).bit_count() in (survive if k & CENTRE else born)
    )


def counts_of(rule: Rule, neighbours: int = ALL_EIGHT) -> tuple[set[int], set[int]] | None:
    """The counts for birth and survival, or None if counting does not describe the rule."""
    living = [k for k in NEIGHBOURHOODS if rule.lives(k)]
    born = {(k & neighbours).bit_count() for k in living if not k & CENTRE}
    survive = {(k & neighbours).bit_count() for k in living if k & CENTRE}
    fits = not rule.moore and table_of(born, survive, neighbours) == rule.table
    return (born, survive) if fits else None


LIFE = Rule(table_of({3}, {2, 3}))
MOORE = Rule(0, states=10, moore=True)

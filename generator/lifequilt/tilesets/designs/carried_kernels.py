"""The kernels of `templates/carried/`: the part of a tile that applies the rule."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE, BlockRule, table_of
from lifequilt.life.rules.moore import MOORE
from lifequilt.limits import MAX_STATES

Values = dict[str, object]


@dataclass(frozen=True)
class Kernel:
    """A template in `kernels/`, and an inverse pair between rules and the constants it holds."""

    name: str
    encode: Callable[[Rule], Values | None]  # None for a rule that the kernel cannot apply
    decode: Callable[[str], Iterable[Rule]]  # every rule that this code might have been made for


def only(name: str, rule: Rule) -> Kernel:
    """A kernel for one rule."""
    return Kernel(name, lambda other: {} if other == rule else None, lambda _: [rule])


def counting(survival: int) -> Kernel:
    """A kernel with bit n for birth on n neighbours, and bit `survival` + n for survival."""

    def encode(rule: Rule) -> Values | None:
        if not (isinstance(rule, BlockRule) and (counts := rule.counts())):
            return None
        born, survive = (sum(1 << n for n in half) for half in counts)
        return {"constant": born + (survive << survival)}

    def decode(code: str) -> Iterator[Rule]:
        for bits, states in _constants(code):
            born, survive = ({n for n in range(9) if bits >> at + n & 1} for at in (0, survival))
            yield BlockRule(table_of(born, survive), states)

    return Kernel("count", encode, decode)


def _constants(code: str) -> Iterator[tuple[int, int]]:
    """Each constant that the code shifts, with each number of states that it counts to."""
    counts = set(map(int, re.findall(r"%([0-9]{1,3}) if v>1", code))) or {2}
    for constant in set(re.findall(r"1&(0x[0-9a-f]{1,128}|[1-9][0-9]{0,5}|0)>>", code)):
        yield from ((int(constant, 0), states) for states in counts if 2 <= states <= MAX_STATES)


TABLE = Kernel(
    "table",
    lambda rule: {"constant": rule.table} if isinstance(rule, BlockRule) else None,
    lambda code: (BlockRule(*constants) for constants in _constants(code)),
)
LIFE_ROWS = only("life", LIFE)
CELLWISE = (only("moore", MOORE), counting(survival=10), TABLE)

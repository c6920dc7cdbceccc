"""The kernels of `templates/carried/`: the part of a tile that applies the rule."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE, BlockRule, table_of
from lifequilt.life.rules.moore import MOORE
from lifequilt.limits import MAX_STATES

Values = dict[str, object]


@dataclass(frozen=True)
class Kernel:
    """A template in `kernels/`, and an inverse pair between rules and the constants it holds."""

    name: str
    takes: Callable[[Rule], bool]
    encode: Callable[[Any], Values]  # for a rule that it takes
    decode: Callable[[str], Iterable[Rule]]  # every rule that this code might have been made for


def only(name: str, rule: Rule) -> Kernel:
    """A kernel for one rule."""
    return Kernel(name, lambda other: other == rule, lambda _: {}, lambda _: [rule])


def counting(survival: int) -> Kernel:
    """A kernel with bit n for birth on n neighbours, and bit `survival` + n for survival."""

    def takes(rule: Rule) -> bool:
        return isinstance(rule, BlockRule) and rule.counts() is not None

    def encode(rule: BlockRule) -> Values:
        born, survive = (sum(1 << n for n in half) for half in rule.counts() or ())
        return {"constant": born + (survive << survival)}

    def decode(code: str) -> Iterator[Rule]:
        for bits, states in _constants(code):
            born, survive = ({n for n in range(9) if bits >> at + n & 1} for at in (0, survival))
            yield BlockRule(table_of(born, survive), states)

    return Kernel("count", takes, encode, decode)


def _constants(code: str) -> Iterator[tuple[int, int]]:
    """Each constant that the code shifts, with each number of states that it counts to."""
    counts = set(map(int, re.findall(r"%([0-9]{1,3}) if v>1", code))) or {2}
    for constant in set(re.findall(r"1&(0x[0-9a-f]{1,128}|[1-9][0-9]{0,5}|0)>>", code)):
        yield from ((int(constant, 0), states) for states in counts if 2 <= states <= MAX_STATES)


def labels(code: str) -> set[str]:
    """The strings that stand alone as statements, which only tell what a tile was made for."""
    return set(re.findall(r"(?<=;)'([^';]+)';", code))


def loaded_late(name: str) -> Kernel:
    """The kernel in a module of its own, which is loaded only if those before it will not do."""

    def part(function: str) -> Callable[[Any], Any]:
        return lambda given: getattr(import_module(f"{__package__}.{name}_kernel"), function)(given)

    return Kernel(name, part("takes"), part("encode"), part("decode"))


TREE, RANGE = loaded_late("tree"), loaded_late("range")
TABLE = Kernel(
    "table",
    lambda rule: isinstance(rule, BlockRule),
    lambda rule: {"constant": rule.table},
    lambda code: (BlockRule(*constants) for constants in _constants(code)),
)
LIFE_ROWS = only("life", LIFE)
CELLWISE = (only("moore", MOORE), counting(survival=10), TABLE)

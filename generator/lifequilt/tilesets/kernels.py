"""Kernels: the part of a `fast` or `visible` tile that applies the rule."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lifequilt.life.rules import LIFE, MOORE, Rule, counts_of, table_of
from lifequilt.limits import MAX_STATES


@dataclass(frozen=True)
class Kernel:
    """A template in `kernels/`, and an inverse pair between rules and the constant it holds."""

    name: str
    encode: Callable[[Rule], int | None]  # None for a rule that the kernel cannot apply
    decode: Callable[[int, int], Rule]  # from the constant and the number of states
    ragged: bool = True


def _encode_counts(rule: Rule) -> int | None:
    """Bit n for birth on n neighbours, bit 10 + n for survival."""
    counts = counts_of(rule)
    return counts and sum(1 << n for n in counts[0]) + sum(1 << 10 + n for n in counts[1])


def _decode_counts(bits: int, states: int) -> Rule:
    born, survive = ({n for n in range(9) if bits >> start + n & 1} for start in (0, 10))
    return Rule(table_of(born, survive), states)


# The first kernel that can apply a rule is used.
KERNELS = (
    Kernel("life", lambda rule: 0 if rule == LIFE else None, lambda *_: LIFE, ragged=False),
    Kernel("moore", lambda rule: 0 if rule.moore else None, lambda *_: MOORE),
    Kernel("count", _encode_counts, _decode_counts),
    Kernel("table", lambda rule: rule.table, Rule),
)


def choose_kernel(rule: Rule, ragged: bool) -> tuple[str, int]:
    """The name of the kernel for a rule, and its constant."""
    return next(
        (kernel.name, constant)
        for kernel in KERNELS
        if (kernel.ragged or not ragged) and (constant := kernel.encode(rule)) is not None
    )


def guess_rules(code: str) -> Iterator[Rule]:
    """Every rule that tiles holding this code might have been made for."""
    constants = re.findall(r"1&(0x[0-9a-f]{1,128}|[1-9][0-9]{0,5}|0)>>", code) or ["0"]
    counts = re.findall(r"%([0-9]{1,3}) if v>1", code) or ["2"]
    for constant in dict.fromkeys(constants):
        for states in dict.fromkeys(map(int, counts)):
            if 2 <= states <= MAX_STATES:
                yield from (kernel.decode(int(constant, 0), states) for kernel in KERNELS)

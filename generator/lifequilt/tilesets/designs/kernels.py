"""Kernels: the part of a tile that applies the rule, and the constants that it holds.

The stream and carried designs each have their own templates for a kernel, under the same name.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE, BlockRule, table_of
from lifequilt.life.rules.moore import MOORE
from lifequilt.limits import MAX_STATES
from lifequilt.tilesets.designs import Values

SURVIVAL_BIT = 10  # in a counting constant, the bit for survival with no neighbours
MAX_GUESSES = 4  # the most constants, and numbers of states, to read from a damaged program


@dataclass(frozen=True)
class Kernel:
    """A template in `kernels/`, with the functions that turn a rule into its values and back."""

    name: str
    takes: Callable[[Rule], bool]  # whether the kernel can apply a rule
    encode: Callable[[Any], Values]  # the template's values, for a rule that it takes
    decode: Callable[[str], Iterable[Rule]]  # every rule that a tile's code might be for


def kernel_values(kernels: Sequence[Kernel], rule: Rule) -> Values:
    """Return the template's values for the first of these kernels that takes the rule."""
    kernel = next(kernel for kernel in kernels if kernel.takes(rule))
    shared = {"kernel_file": f"kernels/{kernel.name}.j2", "states": rule.alphabet.stop}
    return kernel.encode(rule) | shared


def rules_in(kernels: Sequence[Kernel], codes: Iterable[str]) -> list[Rule]:
    """Return each rule that these kernels might apply in these pieces of code, once."""
    rules = (rule for code in codes if code for kernel in kernels for rule in kernel.decode(code))
    return list(dict.fromkeys(rules))


def counting_constant(born: Iterable[int], survive: Iterable[int]) -> int:
    """Return a number with bit n for birth on n neighbours, and bit SURVIVAL + n for survival."""
    return sum(1 << n for n in born) + sum(1 << SURVIVAL_BIT + n for n in survive)


def labels(code: str) -> set[str]:
    """Return the strings that stand alone as statements, to say what a tile was made for."""
    return set(re.findall(r"(?<=;)'([^';]+)';", code))


def _for_one_rule(name: str, rule: Rule) -> Kernel:
    return Kernel(name, lambda other: other == rule, lambda _: {}, lambda _: [rule])


def _decode_count(code: str) -> Iterator[Rule]:
    for constant, states in _constants("[1-9][0-9]{0,5}|0", code):
        born = {n for n in range(9) if constant >> n & 1}
        survive = {n for n in range(9) if constant >> SURVIVAL_BIT + n & 1}
        yield BlockRule(table_of(born, survive), states)


def _decode_table(code: str) -> Iterator[Rule]:
    for table, states in _constants("0x[0-9a-f]{1,128}", code):
        yield BlockRule(table, states)


def _constants(spelling: str, code: str) -> Iterator[tuple[int, int]]:
    """Yield each constant of this spelling that the code shifts, with each number of states."""
    constants = _first_numbers(f"1&({spelling})>>", code)
    numbers_of_states = _first_numbers("-~v%([1-9][0-9]{0,2}) ", code) or [2]
    return product(constants, (n for n in numbers_of_states if 2 <= n <= MAX_STATES))


def _first_numbers(pattern: str, code: str) -> list[int]:
    distinct = list(dict.fromkeys(re.findall(pattern, code)))
    return [int(text, 0) for text in distinct[:MAX_GUESSES]]


TABLE = Kernel(
    "table",
    lambda rule: isinstance(rule, BlockRule),
    lambda rule: {"constant": rule.table},
    _decode_table,
)
LIFE_ROWS = _for_one_rule("life", LIFE)
COUNT = Kernel(
    "count",
    lambda rule: isinstance(rule, BlockRule) and rule.counts() is not None,
    lambda rule: {"constant": counting_constant(*rule.counts())},
    _decode_count,
)
CELLWISE = (_for_one_rule("moore", MOORE), COUNT, TABLE)

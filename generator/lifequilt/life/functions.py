"""A rule written as a Python function. It is called once for each possible 3x3 block."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from pathlib import Path
from types import FrameType

import numpy as np

from lifequilt.errors import InputError
from lifequilt.inputs import RULE, note_input
from lifequilt.life.notation import parse_rule
from lifequilt.life.rules import Rule, block_views
from lifequilt.life.rules.block import BlockRule
from lifequilt.life.rules.named import NamedRule, plain_name
from lifequilt.life.rules.tree import CENTRE_FIRST, C, Tree, build_tree, in_better_order
from lifequilt.life.surface import Cells

MAX_FUNCTION_STATES = 4  # which makes 262,144 possible blocks

Function = Callable[[int, tuple[int, ...]], object]


@dataclass(frozen=True)
class ResultTable:
    """The next state for every 3x3 block, indexed by its nine cells as the digits of a number."""

    states: int
    results: bytes = field(repr=False)

    @property
    def array(self) -> Cells:
        """The results with an axis for each place of the block."""
        return np.frombuffer(self.results, np.uint8).reshape((self.states,) * 9)

    @cached_property
    def tree(self) -> Tree:
        results, states = self.array.transpose(CENTRE_FIRST).tobytes(), self.states

        def children(level: int, node: int) -> range | bytes:
            start, stop = node * states, (node + 1) * states
            return results[start:stop] if level == 8 else range(start, stop)

        return in_better_order(build_tree(CENTRE_FIRST, 0, children))

    def step(self, padded: Cells) -> Cells:
        return self.array[tuple(block_views(padded))]


def rule_in_file(path: Path, states: int | None) -> Rule:
    """Run a Python file, and return the rule that it defines."""
    note_input(path, RULE)
    try:
        return _run_file(path, path.resolve(), path.read_bytes(), states)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


@lru_cache(maxsize=4)
def _run_file(path: Path, resolved: Path, source: bytes, states: int | None) -> Rule:
    """Return the rule in a file. `source` is only a cache key, so that an edited file runs anew."""
    sys.path.insert(0, str(resolved.parent))  # so that it can import the files beside it
    try:
        with _running_user_code(lambda: "", str(path)):
            names = runpy.run_path(str(path))
        if not callable(function := names.get("rule")):
            raise InputError(f"{path} must define a function rule(cell, neighbours)")
        state_count = names.get("states") if states is None else states
        return rule_of(function, state_count, path.stem)
    finally:
        with suppress(ValueError):
            sys.path.remove(str(resolved.parent))


def rule_of(function: Function, states: object = None, name: str | None = None) -> Rule:
    """Return the simplest kind of rule that does what a function does."""
    function_name = str(getattr(function, "__name__", "function")).strip("<>")
    if states is None:
        states = getattr(function, "states", None)
    if states is None:  # a function that was imported from a rule's file
        module_states = getattr(function, "__globals__", {}).get("states")
        is_from_rule_file = function_name == "rule" and isinstance(module_states, int)
        states = module_states if is_from_rule_file else 2
    if not (isinstance(states, int | np.integer) and 2 <= states <= MAX_FUNCTION_STATES):
        raise InputError(
            f"a function's states must be a number from 2 to {MAX_FUNCTION_STATES}, "
            f"not {states!r:.40}; for more, write a Golly rule file"
        )
    name = name or function_name
    return _simplest_rule(_tabulate(function, int(states), name), plain_name(name))


def _tabulate(function: Function, states: int, name: str) -> ResultTable:
    """Call the function for every block. Raise InputError if it fails or returns no state."""
    results = bytearray()
    cell, neighbours, result = 0, tuple[int, ...](), object()

    def arguments() -> str:
        return f", for cell={cell} and neighbours={neighbours}"

    with _running_user_code(arguments):
        for block in product(range(states), repeat=9):
            cell, neighbours = block[C], block[:C] + block[C + 1 :]
            result = function(cell, neighbours)
            if not isinstance(result, int | float | np.generic) or result not in range(states):
                break
            results.append(int(result))
        else:
            return ResultTable(states, bytes(results))
        place = _place_of_return(lambda: function(cell, neighbours)) or name
    raise InputError(
        f"{place}: the rule returned {result!r:.40}{arguments()}; with states = {states} "
        f"it must return a number from 0 to {states - 1}"
    )


@contextmanager
def _running_user_code(arguments: Callable[[], str], source: str | None = None) -> Iterator[None]:
    """Send the user's prints to stderr, and turn an exception into an InputError with its line.

    `arguments` describes the call that failed, and `source` is the user's file if that is known.
    """
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        source = source or next((f.filename for f in frames if f.filename != __file__), "the rule")
        lines = [frame.lineno for frame in frames if frame.filename == source]
        cause = str(error)
        if isinstance(error, SyntaxError) and error.filename == source:
            lines, cause = [error.lineno], error.msg
        place = f"{source}, line {lines[-1]}" if lines else source
        message = f"{place}: {type(error).__name__}: {cause}{arguments()}"
        if arguments() and not lines:  # the call itself failed
            message += "; a rule is called as rule(cell, neighbours)"
        raise InputError(message) from error


def _place_of_return(call: Callable[[], object]) -> str | None:
    """Make a call, and return the file and line at which the user's function returned."""
    places = []

    def record_return(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code.co_filename != __file__:
            places.append(f"{frame.f_code.co_filename}, line {frame.f_lineno}")

    previous = sys.getprofile()
    sys.setprofile(record_return)
    try:
        call()
    finally:
        sys.setprofile(previous)
    return places[-1] if places else None


def _simplest_rule(results: ResultTable, name: str) -> Rule:
    """Return a BlockRule if one gives these results, as its tiles are smaller; else a NamedRule."""
    two_state_results = results.array[(slice(2),) * 9].ravel()
    table = sum(1 << k for k in np.flatnonzero(two_state_results == 1).tolist())
    block_rule = BlockRule(table, results.states)
    # Step every possible block, laid side by side in one row, and compare the centres.
    blocks = np.indices(results.array.shape, np.uint8).reshape(3, 3, -1)
    side_by_side = blocks.transpose(0, 2, 1).reshape(3, -1)
    if block_rule.step(side_by_side)[0, ::3].tobytes() == results.results:
        return block_rule
    with suppress(InputError):
        known = parse_rule(name)
        if isinstance(known, NamedRule) and known.definition.tree == results.tree:
            return known
        name += "-function"  # so that it is not mistaken for the known rule of this name
    return NamedRule(name, results)

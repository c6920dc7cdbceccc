"""Read Golly's macrocell format: a quadtree with a node on each line, and the root last."""

import re
from array import array

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import InputError, LineError
from lifequilt.life.box import bounding_box
from lifequilt.life.grid import Grid
from lifequilt.limits import MAX_DIGITS, MAX_NODES, MAX_STATES, check_count, check_size
from lifequilt.patterns import rule_lines
from lifequilt.patterns.lines import all_lines, find_line, quoted
from lifequilt.patterns.pattern import Pattern

SIGNATURE = r"\[M2\].*"
LEAF = re.compile(r"(?:[.*]{0,8}+\$){0,7}[.*]{0,8}+\$?")
BRANCH = re.compile(r"\s++".join([rf"([0-9]{{1,{MAX_DIGITS}}}+)"] * 5))
MAX_LEVEL = 64
LEAF_LEVEL = 3

Squares = NDArray[np.integer]  # node numbers; or once fully split, states


class _Tree:
    """Nodes, numbered from 1. Each is a square of 2**level cells, and 0 is an empty one."""

    def __init__(self) -> None:
        self.levels = [0]
        self.number_if_live = [0]  # a node's own number, or 0 if it has no live cell
        self.quarters = array("i", [0] * 4)  # nodes; or at level 1, states
        self.leaves: dict[int, str] = {}

    def add_leaf(self, text: str) -> None:
        if not LEAF.fullmatch(text):
            raise InputError("a leaf is at most 8 rows of 8 '.' or '*', each ended by '$'")
        self.leaves[len(self.levels)] = text
        self._add(LEAF_LEVEL, [0] * 4, "*" in text)

    def add_branch(self, text: str) -> None:
        if not (match := BRANCH.fullmatch(text)):
            raise InputError(f"{quoted(text)} is not a node: write a level and four numbers")
        level, *children = map(int, match.groups())
        if not 1 <= level <= MAX_LEVEL:
            raise InputError(f"level {level} is past the limit: levels go from 1 to {MAX_LEVEL}")
        if level > 1:
            children = [self._child(child, level - 1) if child else 0 for child in children]
        elif max(children) >= MAX_STATES:
            raise InputError(f"a state is at most {MAX_STATES - 1}")
        self._add(level, children, any(children))

    def _child(self, node: int, level: int) -> int:
        """Return a node's number, or 0 if it is empty. Raise unless it is a node of this level."""
        if node >= len(self.levels):
            raise InputError(f"node {node} is used before it is defined; a tree has no cycles")
        if self.levels[node] != level:
            raise InputError(f"node {node} is of level {self.levels[node]}, not {level}")
        return self.number_if_live[node]

    def _add(self, level: int, quarters: list[int], live: bool) -> None:
        check_count(len(self.levels), MAX_NODES, "nodes")
        self.number_if_live.append(len(self.levels) if live else 0)
        self.levels.append(level)
        self.quarters.extend(quarters)

    def leaf_cells(self) -> Squares:
        """Return the 8 by 8 cells of every leaf, indexed by its node number."""
        # Tab stops pad each row to nine characters, of which the last is then dropped.
        rows = (self.leaves.get(node, "").replace("$", "\t") for node in range(len(self.levels)))
        text = "".join(leaf.expandtabs(9).ljust(72) for leaf in rows).encode()
        states = text.translate(bytes.maketrans(b" .*", b"\0\0\1"))
        return np.frombuffer(states, np.uint8).reshape(-1, 8, 9)[:, :, :8]


def claims(head: str) -> bool:
    return bool(find_line(SIGNATURE, head))


def read(text: str) -> Pattern:
    """Return the pattern. Split the root level by level, keeping only the part with live cells."""
    tree = _parse(text)
    level = tree.levels[-1] or 1
    quarters = np.array(tree.quarters).reshape(-1, 2, 2)
    squares: Squares = np.array([[tree.number_if_live[-1]]])
    left = -(2 ** (level - 1))
    top = left + 1  # Golly has the south-east quarter start at (0, 1)
    while level and squares.any():
        # The least size that the pattern can have: a square at the edge may add only one cell.
        height, width = (max((side - 2) * 2**level + 2, 1) for side in squares.shape)
        check_size(width, height, "a pattern of at least")
        if tree.leaves and level == LEAF_LEVEL:
            parts, level = tree.leaf_cells(), 0
        else:
            parts = quarters if level > 1 else quarters.astype(np.uint8)
            level -= 1
        # Replace each square by its parts, and lay those side by side in one array.
        squares = parts[squares].swapaxes(1, 2).reshape(len(squares) * parts.shape[1], -1)
        live = bounding_box(squares)
        squares = squares[live.slices]
        left, top = left + (live.left << level), top + (live.top << level)
    rule, bounds = rule_lines.find(rule_lines.IN_LIFE, text)
    stated = find_line(r"#G[ \t]+([-+]?[0-9]{1,1000})[ \t]*$", text)
    generation = int(stated[1]) if stated else 0
    origin = (left, top) if squares.any() else None
    return Pattern(Grid.from_cells(squares), rule, bounds, origin, generation=generation)


def _parse(text: str) -> _Tree:
    """Return the nodes that are listed below the signature."""
    signature = find_line(SIGNATURE, text)
    tree = _Tree()
    for number, line in all_lines(text, signature.end() - 1 if signature else 0):
        if (content := line.strip()) and content[0] not in "#!":
            try:  # `at_line` would be slow here
                if content[0] in ".*$":
                    tree.add_leaf(content)
                else:
                    tree.add_branch(content)
            except InputError as error:
                raise LineError(number, str(error)) from None
    if tree.levels[-1] < max(tree.levels):
        raise InputError("the last node is not the root of the tree; is the file cut short?")
    if tree.leaves and sum(0 < level <= LEAF_LEVEL for level in tree.levels) > len(tree.leaves):
        raise InputError("a tree with leaves of '.' and '*' has no other nodes below level 4")
    return tree

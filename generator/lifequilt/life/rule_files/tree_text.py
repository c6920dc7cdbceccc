"""A decision tree as a section of a Golly rule file, and back."""

import re
from collections.abc import Iterator
from itertools import islice

from lifequilt.errors import InputError, LineError
from lifequilt.life.rule_files.table_text import RINGS, Lines
from lifequilt.life.rule_files.transitions import MAX_TRANSITIONS
from lifequilt.life.rules.tree import CENTRE_LAST, C, Tree, build_tree
from lifequilt.limits import MAX_STATES


def read_tree(start: int, lines: Lines) -> Tree:
    """Return the tree in the lines that follow the `@TREE` on line `start`."""
    pairs = (re.fullmatch(r"(\w+)\s*=\s*([0-9]{1,9})", line) for _, line in lines[:3])
    sizes = {pair[1]: int(pair[2]) for pair in pairs if pair}
    states, neighbours = sizes.get("num_states", 0), sizes.get("num_neighbors", 0)
    if not (2 <= states <= MAX_STATES and neighbours in (4, 8) and "num_nodes" in sizes):
        raise LineError(
            start,
            f"a tree starts with num_states= (2 to {MAX_STATES}), num_neighbors= (4 or 8) "
            "and num_nodes=",
        )
    depths: list[int] = []
    nodes: list[list[int]] = []
    for number, line in lines[3:]:
        words = line.split()
        if len(words) != states + 1 or not all(re.fullmatch("[0-9]{1,9}", w) for w in words):
            raise LineError(number, f"a node is its depth and then {states} numbers")
        depth, *children = map(int, words)
        if depth == 1 and max(children) >= states:
            raise LineError(number, f"there is no state {max(children)}")
        if depth != 1 and any(depths[child : child + 1] != [depth - 1] for child in children):
            raise LineError(number, "a node's children are earlier nodes, of the depth below")
        depths.append(depth)
        nodes.append(children)
    if len(nodes) != sizes["num_nodes"] or depths[-1:] != [neighbours + 1]:
        raise LineError(
            lines[-1][0],
            f"the tree should have {sizes['num_nodes']} nodes, the last of depth {neighbours + 1}; "
            "is it cut short?",
        )
    skipped_levels = len(CENTRE_LAST) - depths[-1]  # a tree of four neighbours skips the corners

    def children_of(level: int, node: int) -> list[int]:
        return [node] * states if level < skipped_levels else nodes[node]

    return build_tree(CENTRE_LAST, len(nodes) - 1, children_of)


def write_tree(tree: Tree) -> str:
    """Return a @TREE section; or a @TABLE, for a tree that is not in Golly's order."""
    if tree.order != CENTRE_LAST:
        return _as_table(tree)
    nodes: list[str] = []
    offset = 0  # Golly numbers the nodes of all levels together, from the leaves up
    for depth, level in enumerate(reversed(tree.levels), 1):
        lines = [f"{depth} {' '.join(str(offset + n) for n in node)}\n" for node in level]
        offset = len(nodes)
        nodes += lines
    sizes = f"num_states={tree.states}\nnum_neighbors=8\nnum_nodes={len(nodes)}\n"
    return f"@TREE\n{sizes}{''.join(nodes)}"


def _as_table(tree: Tree) -> str:
    """Return a table with a transition for each path through the tree."""
    variables: dict[tuple[int, str], str] = {}

    def paths(level: int, node: int, words: dict[int, str]) -> Iterator[str]:
        if level == len(tree.order):
            yield ",".join([*(words[place] for place in (C, *RINGS["Moore"])), f"{node}\n"])
            return
        branches = tree.levels[level][node]
        for child in dict.fromkeys(branches):
            states = ",".join(
                str(state) for state, target in enumerate(branches) if target == child
            )
            if "," in states:
                states = variables.setdefault((level, states), f"v{len(variables)}")
            yield from paths(level + 1, child, words | {tree.order[level]: states})

    lines = list(islice(paths(0, 0, {}), MAX_TRANSITIONS + 1))
    if len(lines) > MAX_TRANSITIONS:
        raise InputError(f"its table would be past the limit of {MAX_TRANSITIONS:,} transitions")
    declared = (f"var {name}={{{states}}}\n" for (_, states), name in variables.items())
    head = f"@TABLE\nn_states:{tree.states}\nneighborhood:Moore\nsymmetries:none\n"
    return "".join([head, *declared, *lines])

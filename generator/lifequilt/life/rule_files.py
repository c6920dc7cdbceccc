"""Golly's `.rule` files, read and written."""

import re
import struct
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError, LineError, blaming
from lifequilt.life.rules.named import ORDER, NamedRule, Tree, plain_name, reduced
from lifequilt.life.table_text import Lines, read_table
from lifequilt.limits import MAX_STATES

MAX_BYTES = 16 * 2**20

# An electron's head (1) becomes its tail (2), and then wire (3). One or two heads light a wire.
WIREWORLD = """@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
1,{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},2
2,{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},{0,1,2,3},3
3,1,{0,1,2,3},{0,2,3},{0,2,3},{0,2,3},{0,2,3},{0,2,3},{0,2,3},1
@COLORS
0 250 247 240
1 30 90 220
2 215 50 40
3 235 190 95
"""


def open_rule(path: Path) -> NamedRule:
    """The rule in a file, under the name that it gives, or else the file's."""
    with blaming(path):
        try:
            if path.is_dir() or path.stat().st_size > MAX_BYTES:
                raise InputError(f"a rule is a file, within the limit of {MAX_BYTES // 2**20} MiB")
            with path.open("rb") as stream:
                text = "".join(files.decoded(stream))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}") from None
        return read_rule(text, path.stem)


def read_rule(text: str, name: str) -> NamedRule:
    """The rule in a file's text, with this name unless it gives one."""
    sections: dict[str, tuple[int, list[tuple[int, str]]]] = {}
    lines: list[tuple[int, str]] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = raw.partition("#")[0].strip().encode(errors="replace").decode()
        if line.startswith("@"):
            title, *words = line.split()
            if title == "@RULE" and title in sections:
                break  # another rule, as where a pattern brings several
            name = words[0] if title == "@RULE" and words else name
            lines = []
            sections.setdefault(title, (number, lines))
        elif line:
            lines.append((number, line))
    kind = next((title for title in sections if title in ("@TABLE", "@TREE")), None)
    if not kind:
        raise InputError("a rule file needs a @TABLE or a @TREE section, and this has neither")
    definition = (read_table if kind == "@TABLE" else _read_tree)(*sections[kind])
    colours = _read_colours(sections.get("@COLORS", (0, []))[1], definition.states)
    return NamedRule(plain_name(name), definition, colours)


def write_rule(rule: NamedRule) -> str:
    """The text of a rule's file."""
    colours = ["{} {} {} {}\n".format(*row) for row in struct.iter_unpack("4B", rule.colours)]
    title = "@COLORS\n" if colours else ""
    return f"@RULE {rule.name}\n{rule.definition.section}{title}{''.join(colours)}"


def _read_tree(start: int, lines: Lines) -> Tree:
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
    unseen = len(ORDER) - depths[-1]  # a tree of four neighbours does not ask for the corners
    return reduced(len(nodes) - 1, lambda level, n: [n] * states if level < unseen else nodes[n])


def _read_colours(lines: Lines, states: int) -> bytes:
    """Golly passes over a line that it cannot use, and a colour is no reason to refuse a rule."""
    colours: dict[int, list[int]] = {}
    for _, line in lines:
        leading = re.match(r"[0-9\s,]*", line)
        numbers = [
            int(word[-8:]) % 256 for word in re.findall("[0-9]+", leading[0] if leading else "")
        ]
        if len(numbers) >= 6:
            ends = list(zip(numbers[:3], numbers[3:6], strict=True))
            for state in range(1, states):
                share = (state - 1) / max(states - 2, 1)
                colours[state] = [int(first + (last - first) * share + 0.5) for first, last in ends]
        elif len(numbers) >= 4 and numbers[0] < states:
            colours[numbers[0]] = numbers[1:4]
    return bytes(part for state in sorted(colours) for part in (state, *colours[state]))

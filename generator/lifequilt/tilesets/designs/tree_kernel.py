"""The kernel for named rules, and the text in which its tiles hold one.

The text is base64 of zlib of UTF-8. Its words, split at spaces, are the name, the colours in
hexadecimal, where the centre comes, and the tree's levels from the last to the first, with a
character for each branch.
"""

import base64
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache

from lifequilt.errors import InputError
from lifequilt.life.rules import Rule
from lifequilt.life.rules.named import NamedRule, plain_name
from lifequilt.life.rules.tree import CENTRE_FIRST, CENTRE_LAST, build_tree
from lifequilt.limits import MAX_STATES
from lifequilt.tilesets.designs import Values
from lifequilt.tilesets.designs.kernels import Kernel

NODE_ZERO = 33  # the character of node 0, just past the space
MAX_NODES = 0xD800 - NODE_ZERO  # in a level: UTF-8 lacks the next characters
MAX_BYTES = 2**24
ORDERS = {"last": CENTRE_LAST, "first": CENTRE_FIRST}


def _takes(rule: Rule) -> bool:
    return isinstance(rule, NamedRule)


def _encode(rule: NamedRule) -> Values:
    return {"packed": pack(rule), "centre_first": rule.definition.tree.order == CENTRE_FIRST}


def _decode(code: str) -> Iterator[Rule]:
    return filter(None, map(unpack, re.findall(r"base64\('([^']+)'", code)))


TREE = Kernel("tree", _takes, _encode, _decode)


@lru_cache(maxsize=8)
def pack(rule: NamedRule) -> str:
    """Return the text in which a tile holds this rule."""
    if rule.packed_tree:
        return rule.packed_tree
    tree = rule.definition.tree
    levels, centre = tree.levels, "last" if tree.order == CENTRE_LAST else "first"
    words = [
        "".join(chr(NODE_ZERO + n) for node in level for n in node) for level in reversed(levels)
    ]
    data = " ".join([rule.name, rule.colours.hex(), centre, *words]).encode(errors="replace")
    if max(map(len, levels)) > MAX_NODES or len(data) > MAX_BYTES:
        raise InputError(f"the rule {rule.name} is too intricate: its tree is past the limit")
    return base64.b64encode(zlib.compress(data, 9)).decode()


@lru_cache(maxsize=8)
def unpack(text: str) -> NamedRule | None:
    """Return the rule in a text, or None if the text is not a complete and valid tree."""
    try:
        inflater = zlib.decompressobj()
        data = inflater.decompress(base64.b64decode(text, validate=True), MAX_BYTES)
        name, hexadecimal, centre, *words = data.decode().split(" ")
        colours = bytes.fromhex(hexadecimal)
    except (ValueError, zlib.error):
        return None
    if not (inflater.eof and name == plain_name(name) and centre in ORDERS and len(words) == 9):
        return None
    states = len(words[-1])
    if not 2 <= states <= MAX_STATES or len(colours) % 4 or max(colours[::4], default=0) >= states:
        return None
    if not _are_valid_levels(words, states):
        return None
    levels = words[::-1]

    def children(level: int, node: int) -> list[int]:
        branches = levels[level][node * states : (node + 1) * states]
        return [ord(branch) - NODE_ZERO for branch in branches]

    return NamedRule(name, build_tree(ORDERS[centre], 0, children), colours, text)


def _are_valid_levels(words: list[str], states: int) -> bool:
    """Return whether each word is whole nodes, whose branches all lead into the word before."""
    targets = states  # the branches of the first word are resulting states
    for word in words:
        if not word or len(word) % states:
            return False
        if ord(min(word)) < NODE_ZERO or ord(max(word)) >= NODE_ZERO + targets:
            return False
        targets = len(word) // states
    return True

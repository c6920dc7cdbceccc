"""Golly's rule files, read and written."""

import re
import struct
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from lifequilt import files
from lifequilt.errors import InputError, prefix_errors
from lifequilt.inputs import RULE, note_input
from lifequilt.life.rule_files.table_text import Lines, read_table
from lifequilt.life.rule_files.tree_text import read_tree, write_tree
from lifequilt.life.rules.block import BlockRule
from lifequilt.life.rules.named import Definition, NamedRule, plain_name
from lifequilt.life.rules.ranges import RangeRule
from lifequilt.life.rules.table import Table

MAX_BYTES = 16 * 2**20
# A file with one of the older suffixes is that one section, without a title.
SUFFIXES = {".rule": "", ".table": "@TABLE", ".tree": "@TREE"}
TITLE = re.compile(r"(?:^|(?<=\[code\]))[ \t]*+@RULE[ \t]++([^\s#][^\n#]*)", re.I | re.M)
DISPLAY_SECTIONS = {"@COLORS", "@ICONS", "@NAMES"}
STATE_COUNT = re.compile(r"^[ \t]*(?:n_states|num_states)\b", re.IGNORECASE | re.MULTILINE)
NO_DEFINITION = "a rule file needs a @TABLE or a @TREE section, and this has neither"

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


Colourable = NamedRule | BlockRule | RangeRule
AnyColourable = TypeVar("AnyColourable", bound=Colourable)


@dataclass(frozen=True)
class RuleFile:
    """What a rule file holds. One with no definition only gives colours to a rule of its name."""

    name: str
    definition: Definition | None
    colour_lines: Lines
    state_names: tuple[tuple[int, str], ...]
    source: str = ""  # where it was found, for messages

    def defined_rule(self) -> NamedRule:
        """Return the rule that the file defines, or raise InputError if it defines none."""
        if not self.definition:
            raise InputError(NO_DEFINITION)
        rule = NamedRule(plain_name(self.name), self.definition, state_names=self.state_names)
        return self.coloured(rule)

    def coloured(self, rule: AnyColourable) -> AnyColourable:
        """Return the rule with this file's colours. States that the file omits keep theirs."""
        colours = {state: rgb for state, *rgb in struct.iter_unpack("4B", rule.colours)}
        colours |= _read_colours(self.colour_lines, rule.alphabet.stop)
        packed = bytes(part for state in sorted(colours) for part in (state, *colours[state]))
        return replace(rule, colours=packed)


def open_rule_file(path: Path) -> RuleFile:
    """Return what a file holds, under the name that it gives, or else the file's."""
    note_input(path, RULE)
    with prefix_errors(path):
        try:
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"it is past the limit of {MAX_BYTES // 2**20} MiB")
            with path.open("rb") as stream:
                text = "".join(files.decoded(stream))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}") from None
        found = read_rule_file(text, path.stem, SUFFIXES.get(path.suffix.lower(), ""))
    return replace(found, source=str(path))


def read_rule(text: str, name: str) -> NamedRule:
    """Return the rule that a file's text defines, with this name unless it gives one."""
    return read_rule_file(text, name).defined_rule()


def read_rule_file(text: str, name: str, untitled: str = "") -> RuleFile:
    """Return what a file's text holds. `untitled` is the section that comes before any title."""
    opening: list[tuple[int, str]] = []
    sections: dict[str, tuple[int, Lines]] = {}  # by title: its line number, and its lines
    lines = opening
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = raw.partition("#")[0].strip().encode(errors="replace").decode()
        if line.startswith("@"):
            title, *words = line.split()
            title = title.upper()
            if title == "@RULE" and title in sections:
                break  # another rule, as where a pattern brings several
            name = words[0] if title == "@RULE" and words else name
            lines = []
            sections.setdefault(title, (number, lines))
        elif line:
            lines.append((number, line))
    if untitled:
        sections.setdefault(untitled, (1, opening))
    kind = next((title for title in sections if title in ("@TABLE", "@TREE")), None)
    if not kind and (not sections.keys() & DISPLAY_SECTIONS or STATE_COUNT.search(text)):
        raise InputError(NO_DEFINITION)  # rather than let another rule of its name stand in
    read = read_table if kind == "@TABLE" else read_tree
    _, colour_lines = sections.get("@COLORS", (0, []))
    _, name_lines = sections.get("@NAMES", (0, []))
    named = (re.fullmatch(r"([0-9]{1,3})\s+(.+)", line) for _, line in name_lines)
    state_names = tuple((int(match[1]), match[2]) for match in named if match)
    return RuleFile(name, read(*sections[kind]) if kind else None, colour_lines, state_names)


def write_rule(rule: NamedRule) -> str:
    """Return the text of a rule's file."""
    colours = ["{} {} {} {}\n".format(*row) for row in struct.iter_unpack("4B", rule.colours)]
    if isinstance(rule.definition, Table):
        section = f"@TABLE\n{rule.definition.text}"
    else:
        section = write_tree(rule.definition.tree)
    title = "@COLORS\n" if colours else ""
    return f"@RULE {rule.name}\n{section}{title}{''.join(colours)}"


def _read_colours(lines: Lines, states: int) -> dict[int, list[int]]:
    """Return each state's red, green and blue. As in Golly, an unusable line is skipped."""
    colours: dict[int, list[int]] = {}
    for _, line in lines:
        leading = re.split(r"[^0-9\s,]", line, maxsplit=1)[0]
        numbers = [int(word[-8:]) % 256 for word in re.findall("[0-9]+", leading)]
        if len(numbers) >= 6:  # a gradient across the live states
            ends = list(zip(numbers[:3], numbers[3:6], strict=True))
            for state in range(1, states):
                share = (state - 1) / max(states - 2, 1)
                colours[state] = [int(first + (last - first) * share + 0.5) for first, last in ends]
        elif len(numbers) >= 4 and numbers[0] < states:
            colours[numbers[0]] = numbers[1:4]
    return colours

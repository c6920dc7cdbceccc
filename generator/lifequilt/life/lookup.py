"""Find the rule that a name stands for. Only rule files are read here: nothing is ever run."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from lifequilt.errors import InputError
from lifequilt.life.names import NAMES
from lifequilt.life.notation import is_name, known_rule, parse_rule
from lifequilt.life.other_families import other_family
from lifequilt.life.rule_files import (
    NO_DEFINITION,
    Colourable,
    RuleFile,
    open_rule_file,
    write_rule,
)
from lifequilt.life.rule_files.places import blocks_named, files_named, golly_folders, user_folders
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import BlockRule
from lifequilt.life.rules.named import NamedRule, plain_name, same_rule
from lifequilt.life.rules.ranges import RangeRule
from lifequilt.life.rules.unknown import UnknownRule
from lifequilt.wording import option, printable

log = logging.getLogger(__name__)

COMPILED_INTO_GOLLY = ("jvn29", "nobili32", "hutton32")


def find_rule(name: str, folder: Path, attached: str | None = None, marked: bool = False) -> Rule:
    """Return the rule with this name, for a pattern in this folder.

    The user's own files come first: `attached` to the pattern, beside it, or in their Golly folder.
    Then come our names, and the files that came with Golly. No file on disk overrides notation.
    With `marked`, the pattern needs its markings, so LifeHistory is not taken to mean Life.
    """
    return _first_rule(name, _user_files(name, folder, attached), folder, marked)


def rule_or_unknown(
    name: str, folder: Path, attached: str | None = None, marked: bool = False
) -> Rule:
    """Return the rule that `find_rule` finds, or else an UnknownRule that holds its error."""
    try:
        return find_rule(name, folder, attached, marked)
    except InputError as error:
        return UnknownRule(printable(name), str(error), attached)


def has_user_definition(name: str, folder: Path, attached: str | None) -> bool:
    """Return whether one of the user's own files defines this rule, even with an error."""
    try:
        return any(file.definition for file in _user_files(name, folder, attached))
    except InputError:
        return True


def rule_at(path: Path) -> Rule:
    """Return the rule in a file. If it has only colours, colour the rule that it names."""
    given = open_rule_file(path)
    files = chain([given], _user_files(given.name, path.parent, None))
    return _first_rule(given.name, files, path.parent)


def tile_folder_rule(name: str, folder: Path) -> Rule:
    """Return the rule that a tile folder names.

    A stored folder must keep its meaning, so this differs from `find_rule` in three ways: the
    user's Golly folder does not override our names, all punctuation in a name is ignored, and a
    hexagonal MAP has the bit order of Golly's Generations algorithm.
    """
    name = re.sub(r"\.(rule|table|tree)$", "", name)
    if re.fullmatch(r"\s*(?i:MAP)[\w+/]{22}(==)?\s*", name):
        return parse_rule(f"{name}/2")
    spelling = NAMES.get(re.sub(r"[^\w/+]|_", "", name.lower()), name)
    if known_rule(spelling) and is_name(name):
        return _first_rule(spelling, files_named(name, [folder]), folder)
    return find_rule(name, folder)


def with_definition(rule: Rule, folder: Path) -> Rule:
    """Return a program's rule with its original definition and colours, if a file has them."""
    if isinstance(rule, NamedRule):
        with suppress(InputError):
            found = find_rule(rule.name, folder)
            if isinstance(found, NamedRule) and same_rule(found, rule):
                return replace(rule, definition=found.definition, state_names=found.state_names)
        return replace(rule, file_not_found=True)
    return _with_user_colours(rule, folder)


def _with_user_colours(rule: Rule, folder: Path) -> Rule:
    """Return a rule such as B3/S23 with the colours in the user's file, such as B3_S23.rule."""
    if not isinstance(rule, BlockRule | RangeRule):
        return rule
    plain = replace(rule, colours=b"")
    with suppress(InputError):  # a broken colour file is no reason to refuse a pattern
        for file in files_named(rule.name, [folder, *user_folders()], [".rule"]):
            return file.coloured(plain)
    return plain


def rule_file_text(rule: Rule) -> str | None:
    """Return the text of this rule's file, or None if its name alone defines it."""
    return write_rule(rule) if isinstance(rule, NamedRule) else None


def rule_file_to_attach(rule: Rule, folder: Path = Path(), always: bool = False) -> str | None:
    """Return the rule file that a pattern file in this folder must carry to be read back rightly.

    Unless `always`, none is needed if Golly has the rule and its name leads to it from there.
    """
    if isinstance(rule, UnknownRule):
        return rule.attached
    if not isinstance(rule, NamedRule):
        if has_user_definition(rule.name, folder, None):
            raise InputError(f"a pattern file cannot name the rule {rule.name}: a file hides it")
        return None
    found_by_name = not always and _same_rule_and_colours(rule_or_unknown(rule.name, folder), rule)
    if found_by_name and _golly_has(rule):
        return None
    try:
        return rule_file_text(rule)
    except InputError as error:
        if not found_by_name:
            raise InputError(f"a pattern file cannot hold the rule {rule.name}: {error}") from None
        log.warning("RLE can only name the rule %s, as %s", rule.name, error)
        return None


def _same_rule_and_colours(one: Rule, other: NamedRule) -> bool:
    return isinstance(one, NamedRule) and one.colours == other.colours and same_rule(one, other)


def _golly_has(rule: NamedRule) -> bool:
    """Return whether Golly would find this same rule by its name."""
    with suppress(InputError):
        for file in files_named(rule.name, [*user_folders(), *golly_folders()], [".rule"]):
            if file.definition:
                return same_rule(file.defined_rule(), rule)
    return rule.name == "WireWorld" and same_rule(parse_rule(rule.name), rule)


def _user_files(name: str, folder: Path, attached: str | None) -> Iterator[RuleFile]:
    """Yield the user's files of this name: attached, beside the pattern, or in Golly's folder."""
    yield from blocks_named(name, attached or "")
    if is_name(name):
        yield from files_named(name, [folder, *user_folders()])


def _first_rule(
    name: str, user_files: Iterable[RuleFile], folder: Path, marked: bool = False
) -> Rule:
    """Return the first rule of this name, with the colours of any earlier colours-only file."""
    colours = None
    for found in _candidates(name, user_files, folder, marked):
        if isinstance(found, RuleFile) and not found.definition:
            colours = colours or found
            continue
        rule = found.defined_rule() if isinstance(found, RuleFile) else found
        if colours and isinstance(rule, Colourable):
            return colours.coloured(rule)
        return _with_user_colours(rule, folder)
    raise InputError(_why_missing(name, folder, marked, colours))


def _candidates(
    name: str, user_files: Iterable[RuleFile], folder: Path, marked: bool
) -> Iterator[RuleFile | Rule]:
    """Yield everything that this name could stand for, in order of precedence."""
    yield from user_files
    if not marked and (built_in := known_rule(name)):
        yield built_in
    if not is_name(name):  # notation that we lack may have a file, with `_` for each `/`
        yield from files_named(name, [folder, *user_folders()])
    yield from files_named(name, golly_folders())


def _why_missing(name: str, folder: Path, marked: bool, colours: RuleFile | None) -> str:
    """Return the error message for a rule that was not found."""
    if colours:
        return f"{colours.source}: {NO_DEFINITION}, and no other defines {name[:300]!r}"
    try:
        parse_rule(name)
        states = "states above 1" if name.lower().endswith("investigator") else "state 6"
        why = f"cells in {states} make the rule {name[:300]!r} differ from the one that it marks"
    except InputError as error:
        why = str(error)
    if name.lower() in COMPILED_INTO_GOLLY:
        why += " (Golly computes it in C++, and comes with no file for it)"
    if marked or (is_name(name) and not other_family(name)):
        place = "this folder" if folder == Path() else folder
        why += (
            f"; it needs the file {plain_name(name)}.rule: put that in {place} "
            f"or in Golly's Rules folder, or give its path with {option('rule')}"
        )
    return why

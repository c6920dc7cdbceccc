"""Turn the user's options (the flags) into checked, typed values."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

from lifequilt.errors import CallError, InputError
from lifequilt.inputs import note_input
from lifequilt.life.functions import rule_in_file, rule_of
from lifequilt.life.lookup import find_rule, rule_at
from lifequilt.life.notation import split_rule
from lifequilt.life.rules import Rule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Bounds, Surface, parse_bounds, surface_named
from lifequilt.limits import check_size, parse_size
from lifequilt.running.commands import Command, parse_command
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.folders import read_folder
from lifequilt.tilesets.tileset import TileSet
from lifequilt.wording import option

SetName = str | os.PathLike[str]
Size = str | tuple[int, int]
RuleName = str | os.PathLike[str] | Callable[[int, tuple[int, ...]], object]


class Options(TypedDict, total=False):
    """The keywords that stand for the flags of the same names. None is the same as absent."""

    tiles: SetName | None
    rule: RuleName | None
    states: int | None
    edges: str | None
    size: Size | None
    margin: int | Literal["auto"] | None
    run: str | None
    read_as: str | None


@dataclass(frozen=True)
class Choices:
    """The options, parsed. A field is None if the user did not give it."""

    builtin: str | None  # the name of a built-in set
    folder_tiles: TileSet | None
    rule: Rule | None
    rule_is_function: bool
    surface: Surface | None
    size: tuple[int, int] | None
    margin: int | None
    command: Command | None
    read_as: str | None


def choose(
    tiles: SetName | None = None,
    rule: RuleName | None = None,
    states: int | None = None,
    edges: str | None = None,
    size: Size | None = None,
    margin: int | Literal["auto"] | None = None,
    run: str | None = None,
    read_as: str | None = None,
) -> Choices:
    """Return the choices in these options. A rule's suffix, as in `:T8`, sets size and edges."""
    builtin = tiles if isinstance(tiles, str) and catalogue.is_name(tiles) else None
    if tiles is not None and not builtin and not os.path.isdir(tiles):  # noqa: PTH112
        raise InputError(
            f"{os.fspath(tiles)} is neither a tile folder nor a built-in set "
            f"({', '.join(catalogue.NAMES)})"
        )
    rule, bounds = _split_bounds(rule) if isinstance(rule, str) else (rule, None)
    surface = None if edges is None else surface_named(edges)
    if bounds:
        if not bounds.finite:
            raise InputError(f"{bounds} is not supported: give both sides a size")
        surface, size = surface or bounds.surface, size or (bounds.width, bounds.height)
    if isinstance(size, str):
        size = parse_size(size)
    elif size is not None:
        check_size(*size)
    if margin == "auto":
        _check_auto_margin(surface, size)
        surface, margin = ENDLESS, 0
    chosen_rule = _rule(rule, states)
    command = None if run is None else parse_command(run)
    for script in command.files.values() if command else ():
        note_input(script, "part of the command")
    folder_tiles = None
    if tiles is not None and not builtin:
        folder_tiles = read_folder(Path(tiles), chosen_rule, command)
    return Choices(
        builtin=builtin,
        folder_tiles=folder_tiles,
        rule=chosen_rule,
        rule_is_function=_is_function(rule),
        surface=surface,
        size=size,
        margin=margin,
        command=command,
        read_as=read_as,
    )


def _check_auto_margin(surface: Surface | None, size: Size | None) -> None:
    auto = option("margin", "auto")
    if size:
        raise InputError(f"{auto} chooses the size, so no other can be given")
    if surface not in (None, DEAD_EDGES, ENDLESS):
        raise InputError(f"{auto} is the endless plane, so it cannot be a {surface}")


def _split_bounds(text: str) -> tuple[str | Path, Bounds | None]:
    """Return a rule or its file, and any bounded grid after it. A path may hold a colon too."""
    if file := re.fullmatch(r"(.+\.(?:rule|table|tree|py))(?::([^/\\]+))?", text, re.IGNORECASE):
        return Path(file[1]), parse_bounds(file[2]) if file[2] else None
    rule, bounds = split_rule(text)
    return rule or "", bounds


def _rule(rule: RuleName | None, states: int | None) -> Rule | None:
    """Return the user's rule. Nowhere else is a Python file run, or a function called."""
    if states is not None and not _is_function(rule):
        raise CallError("states is for a rule that is a function; any other has its own")
    if callable(rule):
        return rule_of(rule, states)
    if isinstance(rule, os.PathLike):
        return rule_in_file(Path(rule), states) if _is_function(rule) else rule_at(Path(rule))
    return None if rule is None else find_rule(rule, Path())


def _is_function(rule: RuleName | None) -> bool:
    """Return whether the rule is a Python function, or the path of a file that defines one."""
    return callable(rule) or (isinstance(rule, os.PathLike) and Path(rule).suffix.lower() == ".py")

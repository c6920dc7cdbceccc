"""The user's choices (the flags), checked once."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from lifequilt.errors import CallError, InputError
from lifequilt.life.notation import parse_rule, split_rule
from lifequilt.life.rules import Rule
from lifequilt.life.surface import Surface, surface_named
from lifequilt.limits import check_size, parse_size
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.folders import read_folder
from lifequilt.tilesets.languages import Command, parse_command
from lifequilt.tilesets.tileset import TileSet

SetName = str | os.PathLike[str]
Size = str | tuple[int, int]


class Options(TypedDict, total=False):
    """The keywords that stand for the flags of the same names. None is the same as absent."""

    tiles: SetName | None
    rule: str | None
    edges: str | None
    size: Size | None
    margin: int | None
    run: str | None
    read_as: str | None


@dataclass(frozen=True)
class Choices:
    """Options as values. None wherever the user left the choice open."""

    builtin: str | None
    own: TileSet | None  # the tiles of the folder that was named
    rule: Rule | None
    surface: Surface | None
    size: tuple[int, int] | None
    margin: int | None
    command: Command | None
    read_as: str | None


def choose(
    tiles: SetName | None = None,
    rule: str | None = None,
    edges: str | None = None,
    size: Size | None = None,
    margin: int | None = None,
    run: str | None = None,
    read_as: str | None = None,
) -> Choices:
    """The choices in these options. A rule's suffix, such as `:T8,8`, sets size and edges."""
    builtin = tiles if isinstance(tiles, str) and tiles in catalogue.NAMES else None
    if tiles is not None and not builtin and not os.path.isdir(tiles):  # noqa: PTH112
        raise InputError(
            f"{os.fspath(tiles)} is neither a tile folder nor a built-in set "
            f"({', '.join(catalogue.NAMES)})"
        )
    rule_text, bounds = (None, None) if rule is None else split_rule(rule)
    surface = None if edges is None else surface_named(edges)
    if bounds:
        if not bounds.finite:
            raise InputError(f"{bounds} is not supported: give both sides a size")
        surface, size = surface or bounds.surface, size or (bounds.width, bounds.height)
    if isinstance(size, str):
        size = parse_size(size)
    elif size is not None:
        check_size(*size)
    if margin is not None and margin < 0:
        raise InputError(f"a margin is 0 or more, not {margin}")
    chosen = None if rule is None else parse_rule(rule_text or "")
    if not isinstance(run, str | None):
        raise CallError("run must be one command, as a string; only the judge takes several")
    command = None if run is None else parse_command(run)
    own = None if builtin or tiles is None else read_folder(Path(tiles), chosen, command)
    return Choices(builtin, own, chosen, surface, size, margin, command, read_as)

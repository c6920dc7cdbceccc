"""The user's choices (the flags), checked once, and the tile set that they name."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict

from lifequilt.errors import InputError
from lifequilt.life.grid import Edges, check_edges
from lifequilt.life.notation import parse_rule
from lifequilt.life.rules import LIFE, Rule
from lifequilt.limits import check_size, parse_size
from lifequilt.patterns.pattern import split_rule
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
    edges: Edges | None
    size: Size | None
    margin: int | None
    run: str | None


@dataclass(frozen=True)
class Choices:
    """Options as values. None wherever the user left the choice open."""

    builtin: str | None
    folder: Path | None
    rule: Rule | None
    edges: Edges | None
    size: tuple[int, int] | None
    margin: int | None
    command: Command | None

    def tile_set(
        self, name: str = catalogue.DEFAULT, rule: Rule = LIFE, edges: Edges | None = None
    ) -> TileSet:
        """The set chosen. The arguments fill in what was left open, for a built-in one."""
        if self.folder:
            tiles = read_folder(self.folder, self.rule, self.edges)
        else:
            rule = self.rule or rule
            edges = self.edges or edges or usual_edges(rule)
            tiles = catalogue.builtin(self.builtin or name, rule, edges)
        return replace(tiles, command=self.command or tiles.command)


def usual_edges(rule: Rule | None) -> Edges:
    """The edges where nothing names any."""
    return "torus" if rule and rule.moore else "dead"


def choose(
    tiles: SetName | None = None,
    rule: str | None = None,
    edges: Edges | None = None,
    size: Size | None = None,
    margin: int | None = None,
    run: str | None = None,
) -> Choices:
    """The choices in these options. A rule's suffix, such as `:T8,8`, sets size and edges."""
    builtin = tiles if isinstance(tiles, str) and tiles in catalogue.NAMES else None
    if tiles is not None and not builtin and not os.path.isdir(tiles):  # noqa: PTH112
        raise InputError(
            f"{os.fspath(tiles)} is neither a tile folder nor a built-in set "
            f"({', '.join(catalogue.NAMES)})"
        )
    rule_text, surface = (None, None) if rule is None else split_rule(rule)
    if surface:
        if not (surface.edges and surface.bounded):
            raise InputError(f"{surface} is not supported; there are :Pw,h and :Tw,h")
        edges, size = edges or surface.edges, size or (surface.width, surface.height)
    if isinstance(size, str):
        size = parse_size(size)
    elif size is not None:
        check_size(*size)
    if margin is not None and margin < 0:
        raise InputError(f"a margin is 0 or more, not {margin}")
    return Choices(
        builtin=builtin,
        folder=None if builtin or tiles is None else Path(tiles),
        rule=None if rule is None else parse_rule(rule_text or ""),
        edges=None if edges is None else check_edges(edges),
        size=size,
        margin=margin,
        command=None if run is None else parse_command(run),
    )

"""From a source to a grid: flags override the file, and the file overrides the defaults."""

import logging
import os
from contextlib import suppress
from dataclasses import replace

import numpy as np

from lifequilt.errors import InputError
from lifequilt.judge.examiner import find_edges
from lifequilt.life.grid import Edges, Grid
from lifequilt.life.notation import MARKED, parse_rule, rule_name
from lifequilt.life.rules import LIFE, Rule
from lifequilt.loading.choices import Choices, usual_edges
from lifequilt.loading.sources import Source, naming, read_source
from lifequilt.patterns.pattern import Pattern, surface_of
from lifequilt.patterns.placement import MARGIN, place
from lifequilt.tilesets.tileset import Quilt, TileSet

log = logging.getLogger(__name__)


def load_pattern(source: Source, choices: Choices) -> Pattern:
    """A source as `show` prints it. A rule or surface that we lack is kept as it was written."""
    own = choices.tile_set() if choices.folder else None
    with naming(source):
        pattern = _open(source, choices, own)[0]
        name, rule = pattern.rule, choices.rule
        with suppress(InputError):
            rule = rule or (parse_rule(name) if name else None)
        name = rule_name(rule) if rule else name
        surface = pattern.surface
        edges = choices.edges or (surface and surface.edges) or usual_edges(rule)
        if choices.size or choices.edges or choices.margin is not None:
            grid = place(pattern, edges, choices.size, choices.margin, 0)
            if choices.size or choices.edges or surface or (rule and rule.moore):
                surface = surface_of(grid)
        else:
            grid = replace(pattern.frame, edges=edges)
            with suppress(InputError):  # the frame alone, if the surface is too small or too large
                grid = place(pattern, edges, None, None, 0)
    return Pattern(grid, name, surface)


def load_quilt(source: Source, choices: Choices, margin: int = MARGIN) -> Quilt:
    """A source as `generate` and `evolve` tile it, with this margin unless something sets one."""
    own = choices.tile_set() if choices.folder else None
    with naming(source):
        pattern, program = _open(source, choices, own)
        rule = choices.rule or _file_rule(pattern, own)
        edges = choices.edges or _file_edges(pattern, choices, own) or usual_edges(rule)
        pattern = replace(pattern, frame=_within_rule(pattern, rule, bool(choices.rule)))
        grid = place(pattern, edges, choices.size, choices.margin, 0 if rule.moore else margin)
        if rule.moore and 0 in grid.cells:
            raise InputError("under Moore iteration every cell is 1 to 9: no 0, and no margin")
    # A program keeps its own tiles, retired or not, unless the user asks for something else.
    same = program and (program.tiles.rule, program.grid.edges) == (rule, edges)
    if program and same and not (choices.builtin or own):
        tiles = replace(program.tiles, command=choices.command or program.tiles.command)
    elif program and not own:
        tiles = choices.tile_set(program.tiles.name, rule, edges)
    else:
        tiles = own or choices.tile_set(rule=rule, edges=edges)
    lengths = program.ragged_lengths if program and tiles.ragged and grid == program.grid else None
    return Quilt(grid, tiles, lengths)


def load_runnable(source: Source, choices: Choices, timeout: float | None) -> Quilt:
    """The same, but tiles that do not declare their edges are run once to find out."""
    quilt = load_quilt(source, choices)
    if quilt.tiles.edges:
        return quilt
    size = quilt.grid.width, quilt.grid.height  # the tiles may be made for this size alone
    edges = find_edges(quilt.tiles, size if len(quilt.grid.cells) <= 2500 else None, timeout)
    return Quilt(replace(quilt.grid, edges=edges), replace(quilt.tiles, edges=edges))


def pattern_of(quilt: Quilt) -> Pattern:
    """A quilt's cells, rule and surface."""
    return Pattern(quilt.grid, rule_name(quilt.tiles.rule), surface_of(quilt.grid))


def _open(source: Source, choices: Choices, own: TileSet | None) -> tuple[Pattern, Quilt | None]:
    """The pattern in a source, and the program too if it is one."""
    if isinstance(source, Grid):
        return Pattern(source, surface=surface_of(source)), None
    if not isinstance(source, str | os.PathLike):
        raise TypeError("a source is a name, a path or a Grid; for an array, use Grid.from_array")
    rule = choices.rule or (own.rule if own else None)
    found = read_source(source, rule, [own] if own else [])
    if isinstance(found, Quilt):
        return pattern_of(found), found
    if found.ambiguity and (rule or LIFE).states == 2:
        raise InputError(found.ambiguity)
    if found.rule and MARKED.search(found.rule):
        found = replace(found, frame=Grid.from_array(found.frame.to_array() % 2))
    return found, None


def _file_rule(pattern: Pattern, own: TileSet | None) -> Rule:
    if not pattern.rule:
        return own.rule if own else LIFE
    try:
        rule = parse_rule(pattern.rule)
    except InputError as error:
        raise InputError(f"{error}; override it with --rule, such as --rule B3/S23") from None
    if own and rule != own.rule:
        raise InputError(
            f"its rule is {rule_name(rule)}, but the tiles in {own.name} are for "
            f"{rule_name(own.rule)}; give --rule {rule_name(own.rule)}, or use --tiles fast"
        )
    return rule


def _file_edges(pattern: Pattern, choices: Choices, own: TileSet | None) -> Edges | None:
    surface = pattern.surface
    if choices.rule and choices.rule.moore:
        return "torus"
    if not surface:
        return own.edges if own else None
    if not surface.edges or not (surface.bounded or choices.size):
        raise InputError(
            f"its grid is {surface}, which is not supported; override it with "
            "--edges dead or --edges torus, and --size WxH if you like"
        )
    if own and own.edges and own.edges != surface.edges:
        raise InputError(
            f"its edges are {surface.edges}, but the tiles in {own.name} have {own.edges} edges; "
            f"give --edges {own.edges}, or use --tiles fast"
        )
    return surface.edges


def _within_rule(pattern: Pattern, rule: Rule, overridden: bool) -> Grid:
    """The frame, less the states that only an overridden rule had."""
    cells = pattern.frame.to_array()
    if cells.max() < rule.states:
        return pattern.frame
    lack = f"has cells in state {cells.max()}, which the rule {rule_name(rule)} lacks"
    if not (overridden and pattern.rule):
        raise InputError(f"it {lack}; name its rule with --rule")
    log.warning("the pattern %s: states above %d are made dead", lack, rule.states - 1)
    return Grid.from_array(np.where(cells < rule.states, cells, 0))

"""Lay a source's cells out as the settings say: as a grid to show, or as a quilt to run."""

import logging
from dataclasses import dataclass, replace

import numpy as np

from lifequilt.errors import InputError, prefix_errors
from lifequilt.life.grid import Grid
from lifequilt.life.rules import has_dead
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Bounds
from lifequilt.loading.settling import Settings, is_unbounded
from lifequilt.loading.sources import LoadedSource
from lifequilt.loading.tile_choice import check_rule, exact_tiles, tiles_in_turn, why_not_endless
from lifequilt.patterns.marked_rules import marked_rule
from lifequilt.patterns.placement import place, usual_margin
from lifequilt.tilesets.tileset import Quilt, TileSet
from lifequilt.wording import option

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Start:
    """The first generation of a run."""

    quilt: Quilt
    alternate_tiles: TileSet | None  # for every other generation, where two rules take turns
    wall_reason: str | None  # why a pattern for the endless plane was given edges, if it was

    def check_is_one_program(self) -> None:
        """Raise InputError if no program can carry the run on by itself."""
        if self.alternate_tiles:
            raise InputError(
                f"on the endless plane {self.quilt.grid.active_rule.name} is two rules that take "
                "turns, and a program holds one: evolve can run it and save it as .rle, but for a "
                f"program give {option('edges', 'torus')} or {option('edges', 'dead')}"
            )


def shown_grid(settings: Settings) -> Grid:
    """Return the source as `show` prints it.

    An unsupported rule or bounds is kept, unless an option overrides it.
    """
    source, choices = _source(settings), settings.choices
    with prefix_errors(source.name):
        frame = replace(source.grid, stated_rule=settings.stated_rule)
        if choices.rule:
            frame = _without_missing_states(frame, settings)
        try:
            grid = place(frame, settings.surface, choices.size, choices.margin, usual=0)
        except InputError:
            if choices.size or choices.surface or choices.margin is not None:
                raise
            # The file's bounds are too small for its cells, or past our limit: keep them as stated.
            bounds = frame.file_bounds
            kept = bounds and replace(bounds, surface=settings.surface)
            return replace(frame, surface=settings.surface, file_bounds=kept)
        if choices.rule:
            _check_cells(grid)
    bounds = _half_endless_bounds(settings)
    return _with_endless_side(grid, replace(bounds, surface=settings.surface)) if bounds else grid


def _half_endless_bounds(settings: Settings) -> Bounds | None:
    """Return the source's bounds if one side is endless, as in `:T0,68`, and not overridden."""
    bounds, choices = _source(settings).grid.bounds, settings.choices
    return bounds if bounds and not (bounds.finite or choices.size or choices.surface) else None


def _with_endless_side(grid: Grid, bounds: Bounds) -> Grid:
    """Return the grid with bounds that are endless where these are, and otherwise its own size."""
    width = grid.width if bounds.width else 0
    height = grid.height if bounds.height else 0
    bounds = replace(bounds, width=width, height=height)
    left = bounds.corner[0] if width else grid.origin[0]
    top = bounds.corner[1] if height else grid.origin[1]
    return replace(grid, file_bounds=bounds, origin=(left, top))


def start_of(settings: Settings, with_margin: bool = True) -> Start:
    """Return the source as `generate` and `evolve` tile it."""
    source, choices, rule = _source(settings), settings.choices, settings.rule
    with prefix_errors(source.name):
        _check_bounds(settings)
        sets = tiles_in_turn(settings)
        tiles = sets[source.grid.generation % len(sets)]
        obstacle = why_not_endless(tiles) if has_dead(rule) else None
        if obstacle and choices.surface == ENDLESS:
            raise InputError(f"{obstacle}, so there is no endless plane; give other edges")
        if obstacle and settings.surface == ENDLESS:
            settings = replace(settings, surface=DEAD_EDGES)
            tiles = exact_tiles(settings)
        wall_reason = obstacle if is_unbounded(source, choices) else None
        usual = usual_margin(rule) if with_margin and (source.is_pattern or wall_reason) else 0
        frame = _without_missing_states(replace(source.grid, stated_rule=rule), settings)
        grid = place(frame, settings.surface, _size(settings, tiles), choices.margin, usual)
        _check_cells(grid)
    _warn_if_narrow(settings, grid)
    program = settings.program
    keeps_rows = program and tiles.ragged and grid == program.grid
    quilt = Quilt(grid, tiles, program.ragged_lengths if program and keeps_rows else None)
    alternate = sets[(grid.generation + 1) % 2] if len(sets) > 1 else None
    return Start(quilt, alternate, wall_reason)


def _source(settings: Settings) -> LoadedSource:
    assert settings.source
    return settings.source


def _check_bounds(settings: Settings) -> None:
    if bounds := _half_endless_bounds(settings):
        raise InputError(
            f"its grid is {bounds}, which is not supported: an endless side is past the limit; "
            f"override it with {option('edges', 'dead')} or {option('edges', 'torus')}, "
            f"and {option('size', 'WxH')} if you like"
        )


def _check_cells(grid: Grid) -> None:
    rule = grid.active_rule
    check_rule(rule, grid.surface)
    if not has_dead(rule) and 0 in grid.cells:
        first, *_, last = rule.alphabet
        raise InputError(
            f"under the rule {rule.name} every cell is {first} to {last}: no 0, and no margin"
        )


def _warn_if_narrow(settings: Settings, grid: Grid) -> None:
    golly_minimum = 2 * settings.rule.radius
    size_was_given = _source(settings).grid.bounds or settings.choices.size
    is_narrow = settings.rule.radius > 1 and min(grid.width, grid.height) < golly_minimum
    if is_narrow and grid.bounds and size_was_given:
        log.warning(
            "the grid is narrower than twice the rule's range; Golly would widen it to %d, "
            "and so may run it differently",
            golly_minimum,
        )


def _size(settings: Settings, tiles: TileSet) -> tuple[int, int] | None:
    """Return the size to centre the pattern on, if an option or the tiles set one."""
    bounds, choices = _source(settings).grid.bounds, settings.choices
    source_size = (bounds.width, bounds.height) if bounds else None
    if not tiles.fixed_size or (source_size == tiles.fixed_size and not choices.margin):
        return choices.size
    if choices.size is None and source_size not in (None, tiles.fixed_size):
        log.warning(
            "the tiles are for %dx%d cells alone, so the pattern is centred there",
            *tiles.fixed_size,
        )
    return tiles.fixed_size


def _without_missing_states(frame: Grid, settings: Settings) -> Grid:
    """Return the frame with every state that the settled rule lacks made dead.

    Raise InputError if there are such states, unless an option replaced the source's own rule.
    """
    states, source_rule = settings.rule.alphabet.stop, _source(settings).grid.stated_rule
    cells = frame.array
    if cells.max() < states:
        return frame
    if states == 2 and source_rule and marked_rule(source_rule.name):
        log.warning("the pattern's walls, in state 6, are made dead, and its markings dropped")
        return replace(frame, cells=(cells % 2).tobytes())
    problem = f"has cells in state {cells.max()}, which the rule {settings.rule.name} lacks"
    if settings.choices.rule_is_function and not source_rule:
        raise InputError(
            f"it has cells in state {cells.max()}, but your function has only {states} states; "
            "set `states` to say how many it has"
        )
    if not (settings.choices.rule and source_rule):
        raise InputError(f"it {problem}; name its rule with {option('rule')}")
    log.warning("the pattern %s: states above %d are made dead", problem, states - 1)
    return replace(frame, cells=np.where(cells < states, cells, np.uint8(0)).tobytes())

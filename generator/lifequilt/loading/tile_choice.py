"""Find the tiles that the settings call for."""

import logging
from dataclasses import replace

from lifequilt.errors import InputError
from lifequilt.life.background import endless_rules
from lifequilt.life.rules import Rule, has_dead, keeps_empty_space
from lifequilt.life.rules.named import same_rule
from lifequilt.life.rules.unknown import UnknownRule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Surface
from lifequilt.loading.settling import Settings
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import TileSet, run_by, with_surface
from lifequilt.wording import option

log = logging.getLogger(__name__)


def check_rule(rule: Rule, surface: Surface) -> None:
    """Raise InputError if the rule is not supported, or cannot run on this surface."""
    if isinstance(rule, UnknownRule):
        example = option("rule", "B3/S23")
        raise InputError(f"{rule.error}; override it with {option('rule')}, such as {example}")
    if surface in (DEAD_EDGES, ENDLESS) and not has_dead(rule):
        raise InputError(f"the rule {rule.name} needs a torus, not {surface.name} edges")


def exact_tiles(settings: Settings) -> TileSet:
    """Return tiles for exactly the settled rule and surface, or else raise InputError."""
    check_rule(settings.rule, settings.surface)
    return _tiles(settings, settings.rule, settings.surface)


def tiles_in_turn(settings: Settings) -> tuple[TileSet, ...]:
    """Return the tiles that run the source: one set, or two that take turns from generation 0.

    For the endless plane they move their own frame if the set can, and otherwise have dead edges.
    """
    if settings.surface != ENDLESS:
        return (exact_tiles(settings),)
    check_rule(settings.rule, ENDLESS)
    if folder := settings.choices.folder_tiles:
        has_dead_edges = folder.surface in (None, DEAD_EDGES)
        return (_tiles(settings, settings.rule, DEAD_EDGES if has_dead_edges else ENDLESS),)
    sets = []
    for rule in endless_rules(settings.rule) or (settings.rule,):
        moves_itself = catalogue.offers(settings.set_name, rule, ENDLESS)
        sets.append(_tiles(settings, rule, ENDLESS if moves_itself else DEAD_EDGES))
    return tuple(sets)


def why_not_endless(tiles: TileSet) -> str | None:
    """Return what keeps these tiles' programs off the endless plane, if anything does."""
    if not keeps_empty_space(tiles.rule):
        return f"under {tiles.rule.name} dead space comes alive"
    if tiles.fixed_size:
        return f"the {tiles.name} tiles are for one size"
    if tiles.surface not in (None, DEAD_EDGES, ENDLESS):
        return f"the {tiles.name} tiles are for a {tiles.surface}"
    return None


def _tiles(settings: Settings, rule: Rule, surface: Surface) -> TileSet:
    choices = settings.choices
    if choices.folder_tiles:
        tiles = _folder_tiles(settings, choices.folder_tiles, surface)
    else:
        tiles = _builtin_tiles(settings, rule, surface)
    if tiles.fixed_size and choices.size not in (None, tiles.fixed_size):
        width, height = tiles.fixed_size
        raise InputError(
            f"the {tiles.name} tiles are for {width}x{height} cells alone, "
            f"so {option('size')} cannot be another"
        )
    return tiles


def _builtin_tiles(settings: Settings, rule: Rule, surface: Surface) -> TileSet:
    """Return built-in tiles. A program keeps its own, unless an option asks for others."""
    choices = settings.choices
    program = None if choices.builtin else settings.program
    if program and (program.tiles.rule, program.tiles.surface) == (rule, surface):
        tiles = program.tiles
    else:
        # Equal rules share their tiles, but may differ in colours.
        tiles = replace(catalogue.builtin(settings.set_name, rule, surface), rule=rule)
    return run_by(tiles, choices.command) if choices.command else tiles


def _folder_tiles(settings: Settings, tiles: TileSet, surface: Surface) -> TileSet:
    """Return a folder's tiles. Raise InputError if the source has another rule or other edges."""
    fast = option("tiles", catalogue.DEFAULT)
    if not same_rule(settings.rule, tiles.rule):
        raise InputError(
            f"its rule is {settings.rule.name}, but the tiles in {tiles.name} are for "
            f"{tiles.rule.name}; give {option('rule', tiles.rule.name)}, or use {fast}"
        )
    if tiles.surface and tiles.surface != surface:
        fact = f"the tiles in {tiles.name} have {tiles.surface.name} edges"
        if not settings.choices.surface or ENDLESS in (surface, tiles.surface):
            raise InputError(
                f"its edges are {surface.name}, but {fact}; "
                f"give {option('edges', tiles.surface.name)}, or use {fast}"
            )
        log.warning("%s, and %s does not change them", fact, option("edges", surface.name))
    if program := settings.program:  # a relay goes on from the program's leg
        tiles = next((leg for leg in tiles.legs if leg.tiles == program.tiles.tiles), tiles)
    return with_surface(tiles, surface) if settings.choices.surface else tiles

"""Settle the rule, the edges and the tile set.

The order of precedence is: flags, the source, a tile folder, the defaults.
"""

from dataclasses import dataclass

from lifequilt.inputs import Inputs
from lifequilt.life.rules import Rule, has_dead
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Surface
from lifequilt.loading.choices import Choices
from lifequilt.loading.sources import LoadedSource
from lifequilt.tilesets.tileset import Quilt


@dataclass(frozen=True)
class Settings:
    """Everything that a command is to use. Commands that work only on tiles have no source."""

    source: LoadedSource | None
    choices: Choices
    inputs: Inputs
    stated_rule: Rule | None
    surface: Surface
    set_name: str  # the built-in set, unless a folder was named

    @property
    def rule(self) -> Rule:
        return self.stated_rule or LIFE

    @property
    def program(self) -> Quilt | None:
        return self.source.program if self.source else None

    @property
    def tiles_were_named(self) -> bool:
        """Whether a flag or a program says which tiles to use."""
        return bool(self.choices.builtin or self.choices.folder_tiles or self.program)


def settle(
    source: LoadedSource | None, choices: Choices, inputs: Inputs, default_set: str
) -> Settings:
    """Decide the rule, the surface and the set. Every command asks here, so none can disagree."""
    folder, program = choices.folder_tiles, source.program if source else None
    source_rule = source.grid.stated_rule if source else None
    rule = choices.rule or source_rule or (folder.rule if folder else None)
    surface = choices.surface or _default_surface(source, choices, rule or LIFE)
    set_name = choices.builtin or (program.tiles.name if program else default_set)
    return Settings(source, choices, inputs, rule, surface, set_name)


def is_unbounded(source: LoadedSource | None, choices: Choices) -> bool:
    """Return whether there is a source, and neither it nor any option asks for a bounded grid."""
    asks_for_box = choices.size or choices.margin is not None or choices.surface
    return bool(source and source.grid.surface == ENDLESS and not asks_for_box)


def _default_surface(source: LoadedSource | None, choices: Choices, rule: Rule) -> Surface:
    """Return the surface to use when no option names one."""
    stated = None
    if source:
        stated = source.program.tiles.surface if source.program else source.grid.surface
    # Choosing a rule that has no dead state overrides the source's dead edges.
    overridden = stated == DEAD_EDGES and choices.rule and not has_dead(rule)
    if stated and stated != ENDLESS and not overridden:
        return stated
    folder = choices.folder_tiles
    if folder and folder.surface and folder.surface != DEAD_EDGES:
        return folder.surface
    if not has_dead(rule):
        return TORUS
    return ENDLESS if is_unbounded(source, choices) else DEAD_EDGES

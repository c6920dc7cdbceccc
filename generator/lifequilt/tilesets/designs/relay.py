"""A relay: tiles for Life in several languages, each program printing the next language's."""

from dataclasses import dataclass, replace

from lifequilt.life.rules import Rule
from lifequilt.life.surface import Surface
from lifequilt.running.languages import Language
from lifequilt.tilesets.designs import FixedTiles, Values
from lifequilt.tilesets.tileset import TileSet


@dataclass(frozen=True)
class Relay(FixedTiles):
    """One template gives the tile of each `leg`, by its language's name."""

    later_languages: tuple[Language, ...] = ()

    def render(self, rule: Rule, surface: Surface) -> TileSet:
        legs = (replace(self, language=each, later_languages=()) for each in self.later_languages)
        later = tuple(leg.render(rule, surface) for leg in legs)
        return replace(super().render(rule, surface), relay_legs=later)

    def values(self, rule: Rule, surface: Surface) -> Values:
        return super().values(rule, surface) | {"leg": self.language.name}

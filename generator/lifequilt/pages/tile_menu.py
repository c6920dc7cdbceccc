"""Find the tile sets that a page offers, and the edges that each can run with."""

from collections.abc import Iterator
from dataclasses import dataclass

from lifequilt.life.background import endless_rules
from lifequilt.life.rules import Rule, keeps_empty_space
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Surface
from lifequilt.loading.tile_choice import why_not_endless
from lifequilt.running.languages import JAVASCRIPT, PYTHON
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import Quilt, TileSet

INTERPRETERS = {language.interpreter: language.name for language in (PYTHON, JAVASCRIPT)}
AS_GIVEN = " (as given)"  # stored links contain this, so it cannot change


@dataclass(frozen=True)
class MenuEntry:
    """A set's tiles for one surface, with the name that the Tiles menu shows."""

    name: str
    surface: Surface
    tiles: TileSet

    @property
    def interpreter(self) -> str:
        return INTERPRETERS[self.tiles.language.interpreter]


def why_not_in_browser(tiles: TileSet) -> str | None:
    """Return why a page cannot run these tiles, or None if it can."""
    if tiles.relay_legs or tiles.language.interpreter not in INTERPRETERS:
        return "a page runs tiles that print either Python or JavaScript"
    if tiles.output_file:
        return (
            f"its tiles write the file {tiles.output_file}, and a page reads only what is printed"
        )
    return None


def menu_entries(quilt: Quilt) -> tuple[list[MenuEntry], MenuEntry]:
    """Return the entries for a page that opens with this quilt, and the one with its tiles."""
    grid, tiles = quilt.grid, quilt.tiles
    surfaces = dict.fromkeys([ENDLESS, DEAD_EDGES, TORUS, grid.surface])
    entries = [
        entry for surface in surfaces for entry in _built_in_entries(grid.active_rule, surface)
    ]
    if not tiles.folder:
        for entry in entries:
            if (entry.surface, entry.tiles.tiles) == (grid.surface, tiles.tiles):
                return entries, entry
    # These are a folder's tiles, or retired ones.
    name = tiles.folder.resolve().name if tiles.folder else tiles.name
    if any(entry.name == name for entry in entries):
        name += AS_GIVEN
    entries += [MenuEntry(name, surface, tiles) for surface in _other_surfaces(quilt)]
    opening = MenuEntry(name, grid.surface, tiles)
    return [*entries, opening], opening


def _built_in_entries(rule: Rule, surface: Surface) -> Iterator[MenuEntry]:
    """Yield the current built-in sets that a browser can run, for a rule on a surface."""
    if surface == ENDLESS:
        rules = endless_rules(rule)
        if len(rules) != 1:
            return
        (rule,) = rules
    # Tiles with dead edges can run the endless plane, as the page moves their frame between runs.
    choices = (ENDLESS, DEAD_EDGES) if surface == ENDLESS else (surface,)
    for name in catalogue.NAMES:
        tile_surface = next((s for s in choices if catalogue.offers(name, rule, s)), None)
        if not tile_surface:
            continue
        tiles = catalogue.builtin(name, rule, tile_surface)
        if not why_not_in_browser(tiles) and not (surface == ENDLESS and why_not_endless(tiles)):
            yield MenuEntry(name, surface, tiles)


def _other_surfaces(quilt: Quilt) -> set[Surface]:
    """Return the other surfaces that the quilt's tiles can run on."""
    grid, tiles = quilt.grid, quilt.tiles
    has_walls = quilt.as_written.grid.surface == DEAD_EDGES
    if has_walls and keeps_empty_space(grid.active_rule) and not why_not_endless(tiles):
        return {ENDLESS, DEAD_EDGES} - {grid.surface}
    return set()

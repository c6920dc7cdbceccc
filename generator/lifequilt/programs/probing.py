"""Run a folder's tiles to find out which edges they have, when the folder does not say."""

from lifequilt.errors import ProgramError
from lifequilt.life import reference
from lifequilt.life.frame import next_frame
from lifequilt.life.grid import Grid
from lifequilt.life.rules import has_dead
from lifequilt.life.soups import Size, soup
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Cells, Surface
from lifequilt.programs.evolution import run_and_decode
from lifequilt.programs.runner import Interpreter
from lifequilt.tilesets.tileset import Quilt, TileSet

USUAL_SIZE = (6, 5)
DEFAULT_TIMEOUT = 60


def find_surface(tiles: TileSet, size: Size | None, timeout: float | None) -> Surface | None:
    """Return the surface that best explains the tiles' output for a soup; None if it is unclear."""
    if not has_dead(tiles.rule):
        return TORUS

    def stepped(cells: Cells, surface: Surface) -> Cells:
        return reference.step(Grid.from_cells(cells, surface, tiles.rule)).array

    def contrast(cells: Cells) -> int:
        """Return in how many cells the next generation depends on the surface."""
        return int((stepped(cells, DEAD_EDGES) != stepped(cells, TORUS)).sum())

    probe = max((soup(tiles.rule, size or USUAL_SIZE, seed) for seed in range(20)), key=contrast)
    grid = Grid.from_cells(probe, ENDLESS, tiles.rule)
    grown, run = next_frame(grid), Interpreter(timeout or DEFAULT_TIMEOUT, isolated=True)
    try:
        got = run_and_decode(Quilt(grid, tiles), run, grown).grid.array
    except ProgramError:
        return None
    if got.shape != probe.shape:
        return ENDLESS if got.shape == (grown.height, grown.width) else None
    wrong_if_dead = (stepped(probe, DEAD_EDGES) != got).sum()
    wrong_if_torus = (stepped(probe, TORUS) != got).sum()
    if wrong_if_dead == wrong_if_torus:
        return None
    return DEAD_EDGES if wrong_if_dead < wrong_if_torus else TORUS

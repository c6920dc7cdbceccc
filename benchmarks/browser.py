"""The page's size and pace in Chromium, and a GIF's size and cost beside Pillow's."""

import shutil
import sys
from functools import reduce
from pathlib import Path
from time import process_time

from playwright.sync_api import Page

import lifequilt
from lifequilt.life.box import Box
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import ENDLESS
from lifequilt.pictures.gif import GifEncoder
from lifequilt.pictures.painting import quilt_painter
from lifequilt.pictures.style import Style
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import Quilt
from measure import heading, row

sys.path.append(str(Path(__file__).parents[1] / "tools"))

SECONDS = 4


def page_pace(folder: Path) -> None:
    """Print the pace of the gun, at full speed, in each set that is linear in the cells.

    It needs `npm ci`. On the endless plane the gun's grid grows, and so it slows as it goes.
    """
    from browsing import PYODIDE, chromium, served

    heading("The gun's page", "set", "page, KB", "generations a second, walls", "endless")
    path = folder / "gun.html"
    with served(PYODIDE) as url, chromium(shutil.which("chromium") or "chromium") as browser:
        for name in ("fast", "bold", "javascript"):
            paces = []
            for edges in ("dead", "endless"):
                lifequilt.page("gosper-gun", path, tiles=name, edges=edges, pyodide=url)
                with browser.new_page() as tab:
                    tab.goto(path.resolve().as_uri())
                    paces.append(_generations_a_second(tab))
            row(name, path.stat().st_size // 1000, *paces)


def _generations_a_second(tab: Page) -> int:
    tab.get_by_label("Speed").press("End")
    tab.get_by_role("button", name="Step").click()
    tab.get_by_text("Generation 1").wait_for()
    tab.get_by_role("button", name="Run").click()
    before = int(tab.inner_text("#generation").split()[1])
    tab.wait_for_timeout(1000 * SECONDS)
    after = int(tab.inner_text("#generation").split()[1])
    return round((after - before) / SECONDS)


def gif_size(folder: Path) -> None:
    """Print our GIF's size and CPU time, beside Pillow's for saving the same finished frames."""
    heading("A GIF", "60 generations of", "KB", "ratio to Pillow", "ms a frame", "ratio to Pillow")
    path = folder / "pillow.gif"
    for source in ("gosper-gun", "random:60x40:1", "random:100x100:1"):
        tiles = catalogue.builtin("fast", LIFE, ENDLESS)
        quilts = [Quilt(grid, tiles) for grid in lifequilt.evolution(source, 59)]
        window = reduce(Box.union, (quilt.grid.box for quilt in quilts))
        painter = quilt_painter(quilts[0], Style(), window)
        first, *later = (painter.paint(quilt.grid) for quilt in quilts)

        start = process_time()
        encoder = GifEncoder(quilts[0], Style(), 10, window)
        size = sum(len(encoder.frame(quilt)) for quilt in quilts)
        ours = process_time() - start
        first.save(path, save_all=True, append_images=later, duration=100, loop=0)
        theirs = process_time() - start - ours
        row(source, size // 1000, size / path.stat().st_size, 1000 * ours / 60, ours / theirs)

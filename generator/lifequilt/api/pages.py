"""The function that writes a web page."""

from pathlib import Path
from typing import Unpack

from lifequilt import files
from lifequilt.api.arguments import File, checks_arguments
from lifequilt.api.destinations import check_destinations
from lifequilt.api.values import Grid, public_grid
from lifequilt.loading import load
from lifequilt.loading.choices import Options
from lifequilt.loading.sources import Source


@checks_arguments
def page(
    source: Source, output: File, *, pyodide: str | None = None, **options: Unpack[Options]
) -> Grid:
    """Write one HTML file that runs the program in a browser, and return the grid in it.

    `pyodide` is the URL of a copy of Pyodide, to be used in place of the pinned one on its CDN.
    """
    from lifequilt.pages.page import opening_quilt, page_html

    settings = load(source, **options)
    quilt = opening_quilt(settings)
    check_destinations(settings, page=output)
    files.write(Path(output), [page_html(quilt, settings, pyodide)])
    return public_grid(quilt.grid)

"""The command that writes a web page."""

from typing import Any

import click

from lifequilt.cli.grids import PLACING, SOURCES
from lifequilt.cli.options import PATH, flags
from lifequilt.errors import InputError


@click.command(epilog=SOURCES)
@click.argument("source")
@click.option("-o", "--output", type=PATH, metavar="FILE", required=True, help="The HTML file.")
@click.option("--pyodide", metavar="URL", help="Load Python from this copy of Pyodide.")
@flags(*PLACING)
def page(source: str, output: str, **options: Any) -> None:
    """Write a web page that runs the program.

    SOURCE is a pattern or a program. A pattern gets the bold tiles, if they have its rule.
    """
    from lifequilt import api

    if output == "-":
        raise InputError("a page is written to a file, so -o needs a name such as page.html")
    api.page(source, output, **options)


COMMANDS = (page,)

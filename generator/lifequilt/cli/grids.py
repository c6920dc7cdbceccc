"""The commands that work on a grid: generate, evolve, show, page and spiral."""

import sys
from contextlib import closing
from itertools import chain
from typing import Any

import click

import lifequilt
from lifequilt.cli import messages
from lifequilt.cli.options import PATH, flags
from lifequilt.errors import InputError
from lifequilt.pictures.style import Style

GRID_FLAGS = ("tiles", "rule", "edges", "size", "margin", "read-as")
SOURCE_HELP = """A pattern is a file, - for stdin, a name (glider, blinker, pulsar, gosper-gun,
r-pentomino, acorn, diehard, lwss, pentadecathlon, toad, beacon, beehive, block), an apgcode,
random:WxH[:SEED], spiral:N or text:WORDS."""


@click.command(epilog=SOURCE_HELP)
@click.argument("pattern")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, not to stdout.")
@flags(*GRID_FLAGS)
def generate(pattern: str, output: str | None, **options: Any) -> None:
    """Tile a pattern into a program.

    The program moves and grows its own grid, unless the pattern's file or a flag bounds it.
    A name such as g.rb or g.js chooses that language's tiles.
    """
    lifequilt.generate(pattern, sys.stdout.buffer if output in (None, "-") else output, **options)


@click.command(epilog=SOURCE_HELP)
@click.argument("source")
@click.option("-n", "--generations", type=int, metavar="N", help="How many runs.  [default: 1]")
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="Save the last program; or the pattern, as FILE.rle or FILE.cells.",
)
@click.option("--until-settled", is_flag=True, help="Stop when the pattern dies out or repeats.")
@click.option("--check", is_flag=True, help="Compare each generation with the reference stepper.")
@click.option("--keep", type=PATH, metavar="DIR", help="Save every generation's program.")
@click.option("--watch", is_flag=True, help="Animate in the terminal.")
@click.option("--gif", type=PATH, metavar="FILE", help="Save an animation.")
@flags("fps", "view", "width", "mono", "format", "timeout", *GRID_FLAGS, "run")
def evolve(
    source: str, generations: int | None, watch: bool, format: str | None, **options: Any
) -> None:
    """Run a program, then its output, and so on.

    SOURCE is a pattern or a program. The last grid is printed.
    """
    from lifequilt.cli.progress import progress
    from lifequilt.patterns.formats.writers import check_format, write_pattern
    from lifequilt.programs.evolution import GrowthError

    Style(options["view"], options["width"], options["mono"]).check_is_used("gif", options["gif"])
    if options["output"] == "-":
        raise InputError("evolve prints the grid to stdout, so -o needs a file")
    if generations is None and (watch or options["gif"]) and not options["until_settled"]:
        messages.say("running one generation; -n sets how many")
    run = lifequilt.evolution(source, generations, **options)
    format_name = format or "grid"
    check_format(run.first, format_name, whole_run=True)
    if watch:
        from lifequilt.cli.watch import animation

    display = animation(options["fps"]) if watch else progress(run.generations)
    try:
        with closing(iter(run)) as grids:
            grid = next(grids)  # so that the run's opening messages come before the display
            with display as draw:
                for grid in chain([grid], grids):  # noqa: B020
                    draw(grid)
    except GrowthError:
        sys.stdout.write(write_pattern(grid, format_name))
        raise
    if options["check"]:
        messages.say(
            f"checked: every generation to {grid.generation} matches the reference stepper"
        )
    sys.stdout.write(write_pattern(grid, format_name))
    sys.stdout.flush()
    messages.say(f"generation {grid.generation}, population {grid.population}")


@click.command(epilog=SOURCE_HELP)
@click.argument("source")
@click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Save it, as FILE.rle or FILE.cells."
)
@click.option("--png", type=PATH, metavar="FILE", help="Also save a picture.")
@flags("format", "view", "width", "mono", *GRID_FLAGS)
def show(source: str, output: str | None, **options: Any) -> None:
    """Print the cells of a pattern or a program.

    SOURCE is never run.
    """
    if output in (None, "-"):
        sys.stdout.write(lifequilt.show(source, **options))
    else:
        lifequilt.show(source, output=output, **options)


@click.command(epilog=SOURCE_HELP)
@click.argument("source")
@click.option("-o", "--output", type=PATH, metavar="FILE", required=True, help="The HTML file.")
@click.option("--pyodide", metavar="URL", help="Load Python from this copy of Pyodide.")
@flags(*GRID_FLAGS)
def page(source: str, output: str, **options: Any) -> None:
    """Write a web page that runs the program.

    SOURCE is a pattern or a program. A pattern gets the bold tiles, if they have its rule.
    """
    if output == "-":
        raise InputError("a page is written to a file, so -o needs a name such as page.html")
    lifequilt.page(source, output, **options)


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a number
@click.argument("n", type=int)
def spiral(n: int) -> None:
    """Print 1 to N*N, wound clockwise inward."""
    from lifequilt.patterns.spirals import spiral_rows

    for row in spiral_rows(n):
        print(" ".join(map(str, row.tolist())))


COMMANDS = (generate, evolve, show, page, spiral)

"""The commands that work on a grid: generate, evolve, show and spiral."""

import sys
from contextlib import closing
from typing import Any

import click

from lifequilt.cli import messages
from lifequilt.cli.options import PATH, flags
from lifequilt.errors import InputError
from lifequilt.pictures.style import Style

PLACING = ("tiles", "rule", "edges", "size", "margin", "read-as")
SOURCES = """A pattern is a file, - for stdin, a name (glider, blinker, pulsar, gosper-gun,
r-pentomino, acorn, diehard, lwss, pentadecathlon, toad, beacon, beehive, block), an apgcode,
random:WxH[:SEED], spiral:N or text:WORDS."""


@click.command(epilog=SOURCES)
@click.argument("pattern")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, not to stdout.")
@flags(*PLACING)
def generate(pattern: str, output: str | None, **options: Any) -> None:
    """Tile a pattern into a program.

    The pattern gets a margin of 5 dead cells, unless its file or a flag sets the grid.
    """
    from lifequilt import api

    api.generate(pattern, sys.stdout.buffer if output in (None, "-") else output, **options)


@click.command(epilog=SOURCES)
@click.argument("source")
@click.option("-n", "--generations", type=int, metavar="N", help="How many runs.  [default: 1]")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Save the last program.")
@click.option("--until-settled", is_flag=True, help="Stop when the grid dies out or repeats.")
@click.option("--check", is_flag=True, help="Compare each generation with the reference stepper.")
@click.option("--keep", type=PATH, metavar="DIR", help="Save every generation's program.")
@click.option("--watch", is_flag=True, help="Animate in the terminal.")
@click.option("--gif", type=PATH, metavar="FILE", help="Save an animation.")
@flags("fps", "view", "width", "mono", "format", "timeout", *PLACING, "run")
def evolve(source: str, generations: int | None, watch: bool, format: str, **options: Any) -> None:
    """Run a program, then its output, and so on.

    SOURCE is a pattern or a program. The last grid is printed.
    """
    from lifequilt.api import evolution
    from lifequilt.cli.progress import progress
    from lifequilt.loading.sources import pattern_of
    from lifequilt.patterns.formats.writers import check_format, write_pattern

    Style(options["view"], options["width"], options["mono"]).needing("gif", options["gif"])
    if options["output"] == "-":
        raise InputError("evolve prints the grid to stdout, so -o needs a file")
    if generations is None and (watch or options["gif"]) and not options["until_settled"]:
        messages.say("running one generation; -n sets how many")
    run = evolution(source, generations, **options)
    check_format(format, run._first.tiles.rule.alphabet.stop)
    if watch:
        from lifequilt.cli.watch import animation

    display = animation(options["fps"]) if watch else progress(run.generations)
    with display as draw, closing(run._quilts()) as quilts:
        for number, quilt in enumerate(quilts):
            draw(number, quilt)
    if options["check"]:
        messages.say(f"checked: every generation to {number} matches the reference stepper")
    sys.stdout.write(write_pattern(pattern_of(quilt), format))


@click.command(epilog=SOURCES)
@click.argument("source")
@click.option("--png", type=PATH, metavar="FILE", help="Also save a picture.")
@flags("format", "view", "width", "mono", *PLACING)
def show(source: str, **options: Any) -> None:
    """Print the cells of a pattern or a program.

    SOURCE is never run.
    """
    from lifequilt import api

    sys.stdout.write(api.show(source, **options))


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a number
@click.argument("n", type=int)
def spiral(n: int) -> None:
    """Print 1 to N*N, wound clockwise inward."""
    from lifequilt.patterns.spirals import spiral_rows

    for row in spiral_rows(n):
        print(" ".join(map(str, row.tolist())))


COMMANDS = (generate, evolve, show, spiral)

"""The commands that work on a grid: generate, evolve, show and spiral."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from lifequilt.cli import messages
from lifequilt.cli.options import PATH, flags
from lifequilt.errors import InputError

PLACING = ("tiles", "rule", "edges", "size", "margin")
SOURCES = """A pattern is a file, - for stdin, a name (glider, blinker, pulsar, gosper-gun,
r-pentomino, acorn, diehard, lwss, pentadecathlon, toad, beacon, beehive, block), an apgcode,
random:WxH[:SEED] or spiral:N."""


@click.command(epilog=SOURCES)
@click.argument("pattern")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write here, not to stdout.")
@flags(*PLACING)
def generate(pattern: str, output: Path | None, **options: Any) -> None:
    """Tile a pattern into a program.

    The pattern gets a margin of 5 dead cells, unless its file or a flag sets the grid.
    """
    from lifequilt import api

    api.generate(pattern, sys.stdout.buffer if output in (None, Path("-")) else output, **options)


@click.command(epilog=SOURCES)
@click.argument("source")
@click.option("-n", "--generations", type=int, metavar="N", help="How many runs.  [default: 1]")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Save the last program.")
@click.option("--check", is_flag=True, help="Compare each generation with the reference stepper.")
@click.option("--keep", type=PATH, metavar="DIR", help="Save every generation's program.")
@click.option("--watch", is_flag=True, help="Animate in the terminal.")
@click.option("--gif", type=PATH, metavar="FILE", help="Save an animation.")
@flags("fps", "view", "width", "mono", "format", "timeout", *PLACING, "run")
def evolve(
    source: str,
    generations: int | None,
    output: Path | None,
    check: bool,
    keep: Path | None,
    watch: bool,
    gif: Path | None,
    fps: float,
    view: str,
    width: int | None,
    mono: bool,
    format: str,
    timeout: float | None,
    **options: Any,
) -> None:
    """Run a program, then its output, and so on.

    SOURCE is a pattern or a program. The last grid is printed.
    """
    from lifequilt.cli.progress import progress
    from lifequilt.loading.choices import choose
    from lifequilt.loading.settling import load_runnable, pattern_of
    from lifequilt.patterns.formats.writers import check_format, write_pattern
    from lifequilt.programs.evolution import Observer, Plan, run_evolution
    from lifequilt.programs.fate import Fate

    _check_picture_flags("--gif", gif, view, width, mono)
    if output == Path("-"):
        raise InputError("evolve prints the grid to stdout, so -o needs a file")
    if generations is None and (watch or gif):
        messages.say("running one generation; -n sets how many")
    plan = Plan(1 if generations is None else generations, output, keep, check, timeout)
    quilt = load_runnable(source, choose(**options), timeout)
    check_format(format, quilt.tiles.rule.states)
    observers: list[Observer] = [Fate()]
    with ExitStack() as stack:
        if gif:
            from lifequilt.pictures.painting import quilt_painter
            from lifequilt.pictures.saving import gif_writer

            painter = quilt_painter(quilt, view, width, mono)
            add = stack.enter_context(gif_writer(gif, fps))
            observers.append(lambda _, now: add(painter.paint(now.grid, now.ragged_lengths)))
        if watch:
            from lifequilt.cli.watch import animation

        observers.append(
            stack.enter_context(animation(fps) if watch else progress(plan.generations))
        )
        quilt = run_evolution(quilt, plan, observers)
    if check:
        messages.say(
            f"checked: every generation to {plan.generations} matches the reference stepper"
        )
    sys.stdout.write(write_pattern(pattern_of(quilt), format))


@click.command(epilog=SOURCES)
@click.argument("source")
@click.option("--png", type=PATH, metavar="FILE", help="Also save a picture.")
@flags("format", "view", "width", "mono", *PLACING)
def show(
    source: str,
    png: Path | None,
    format: str,
    view: str,
    width: int | None,
    mono: bool,
    **options: Any,
) -> None:
    """Print the cells of a pattern or a program.

    SOURCE is never run.
    """
    from lifequilt.loading.choices import choose
    from lifequilt.loading.settling import load_pattern, load_quilt, pattern_of
    from lifequilt.patterns.formats.writers import write_pattern

    _check_picture_flags("--png", png, view, width, mono)
    choices = choose(**options)
    quilt = load_quilt(source, choices, margin=0) if view == "source" else None
    pattern = pattern_of(quilt) if quilt else load_pattern(source, choices)
    text = write_pattern(pattern, format)
    if png:
        from lifequilt.pictures.painting import pattern_painter, quilt_painter
        from lifequilt.pictures.saving import save_png

        painter = (
            quilt_painter(quilt, view, width, mono) if quilt else pattern_painter(pattern, width)
        )
        save_png(painter.paint(pattern.frame, quilt.ragged_lengths if quilt else None), png)
    sys.stdout.write(text)


def _check_picture_flags(
    flag: str, path: Path | None, view: str, width: int | None, mono: bool
) -> None:
    if not path and (view != "cells" or width or mono):
        raise InputError(f"--view, --width and --mono shape a picture, so they need {flag} FILE")


@click.command(context_settings={"ignore_unknown_options": True})  # so that -1 is a number
@click.argument("n", type=int)
def spiral(n: int) -> None:
    """Print 1 to N*N, wound clockwise inward."""
    from lifequilt.patterns.spirals import spiral_rows

    for row in spiral_rows(n):
        print(" ".join(map(str, row.tolist())))


COMMANDS = (generate, evolve, show, spiral)

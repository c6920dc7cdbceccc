"""The progress of `evolve`: a bar on a terminal, and elsewhere a line now and then."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from lifequilt.cli import messages
from lifequilt.life.grid import Grid

SECONDS_BETWEEN_LINES = 15.0

Display = Callable[[Grid], object]


@contextmanager
def progress(generations: int | None) -> Iterator[Display]:
    """Give a function to call with each generation. `generations` is the total, if known."""
    with (_bar if sys.stderr.isatty() else _lines)(generations) as display:
        yield display


@contextmanager
def _bar(generations: int | None) -> Iterator[Display]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("generation", MofNCompleteColumn(), BarColumn(), "{task.description}")
    with Progress(
        *columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        task, made = bar.add_task("", total=generations), count()
        yield lambda grid: bar.update(task, completed=next(made), description=_size(grid))


@contextmanager
def _lines(generations: int | None) -> Iterator[Display]:
    """Print the lines from a thread, since one generation of a large grid may take minutes."""
    status, made, finished = "", count(), threading.Event()
    total = "" if generations is None else f" of {generations:,}"

    def note(grid: Grid) -> None:
        nonlocal status
        status = f"still running: {next(made):,}{total} generations made, on {_size(grid)}"

    def report() -> None:
        while not finished.wait(SECONDS_BETWEEN_LINES):
            messages.say(status)

    threading.Thread(target=report, daemon=True).start()
    try:
        yield note
    finally:
        finished.set()


def _size(grid: Grid) -> str:
    return f"{grid.width}x{grid.height} cells"

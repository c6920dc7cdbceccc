"""The progress bar of `evolve`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from lifequilt.programs.saving import Observer


@contextmanager
def progress(generations: int | None) -> Iterator[Observer]:
    """An observer that moves a bar, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda number, quilt: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("generation", MofNCompleteColumn(), BarColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=generations)
        yield lambda number, quilt: bar.update(task, completed=number)

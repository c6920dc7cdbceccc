"""The animation of `evolve --watch`."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

import numpy as np
from rich.console import Console
from rich.control import Control
from rich.text import Text

from lifequilt.cli import messages
from lifequilt.life.grid import pooled
from lifequilt.life.rules import Rule, has_dead
from lifequilt.loading.sources import pattern_of
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.pictures.colours import palette
from lifequilt.programs.saving import Observer
from lifequilt.tilesets.tileset import Quilt

LONGEST_PAUSE = 600  # seconds


@contextmanager
def animation(fps: float) -> Iterator[Observer]:
    """An observer that draws each generation. With no terminal, frames go to stderr as text."""
    screen = next((stream for stream in (sys.stderr, sys.stdout) if stream.isatty()), None)
    console = Console(file=screen or sys.stderr)
    if not screen or console.is_dumb_terminal:
        yield _print_frame
        return
    due = time.monotonic()
    with messages.held() as news, console.screen() as display:

        def draw(number: int, quilt: Quilt) -> None:
            nonlocal due
            frame = _frame(console, number, quilt, news[-1] if news else "")
            time.sleep(max(due - time.monotonic(), 0))
            due = time.monotonic() + min(1 / fps, LONGEST_PAUSE)
            with console:  # one write, so that nothing flickers
                console.control(Control.home())
                display.update(frame)

        yield draw
        time.sleep(max(due - time.monotonic(), 0))


def _status(number: int, quilt: Quilt) -> str:
    return f"generation {number}  population {quilt.grid.population}"


def _print_frame(number: int, quilt: Quilt) -> None:
    print(
        _status(number, quilt), write_pattern(pattern_of(quilt), "grid"), sep="\n", file=sys.stderr
    )


def _frame(console: Console, number: int, quilt: Quilt, news: str) -> Text:
    """Two cells to a character, one above the other; more if the window is too small."""
    grid, rule = quilt.grid, quilt.tiles.rule
    columns, lines = console.width, max(console.height - 2, 1)
    scale = max(-(-grid.width // columns), -(-grid.height // (2 * lines)))
    cells = pooled(grid.to_array(), scale)
    cells = np.pad(cells, ((0, len(cells) % 2), (0, 0)))
    status = _status(number, quilt) + (f"  scale 1:{scale}" if scale > 1 else "")
    text = Text(no_wrap=True, overflow="crop")
    text.append(status + "\n", "bold")
    unicode = console.encoding.startswith("utf")
    blocks = " ▀▄█" if unicode else " '.:"
    coloured = unicode and console.color_system and not console.no_color
    colours = ["#{:02x}{:02x}{:02x}".format(*c) for c in palette(rule)]
    for above, below in zip(cells[::2].tolist(), cells[1::2].tolist(), strict=True):
        for (top, bottom), run in groupby(zip(above, below, strict=True)):
            if coloured:
                block = ("█" if top == bottom else "▀") if top else "▄" if bottom else " "
                style = f"{colours[top or bottom]} on {colours[top and bottom]}"
            else:
                block, style = blocks[_inked(top, rule) + 2 * _inked(bottom, rule)], ""
            text.append(block * len(list(run)), style)
        text.append("\n")
    text.append(news, "dim")
    return text


def _inked(state: int, rule: Rule) -> bool:
    """Without colour, live cells are drawn; where none can be dead, the odd values."""
    return state == 1 if has_dead(rule) else bool(state % 2)

"""The animation of `evolve --watch`."""

import math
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
from lifequilt.cli.progress import Display
from lifequilt.life.box import Box
from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule, has_dead
from lifequilt.life.surface import ENDLESS
from lifequilt.limits import MAX_CELLS
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.pictures.colours import palette
from lifequilt.pictures.viewing import cells_in_window

LONGEST_PAUSE = 600  # seconds


@contextmanager
def animation(fps: float) -> Iterator[Display]:
    """Give a function that draws each generation. With no terminal, they go to stderr as text."""
    screen = next((stream for stream in (sys.stderr, sys.stdout) if stream.isatty()), None)
    console = Console(file=screen or sys.stderr)
    if not screen or console.is_dumb_terminal:
        yield _TextFrames()
        return
    next_frame_time, camera = time.monotonic(), _Camera()
    with messages.held() as held_messages, console.screen() as display:

        def draw(grid: Grid) -> None:
            nonlocal next_frame_time
            # A character shows two cells, one above the other.
            window, scale = camera.aim(grid, console.width, 2 * max(console.height - 2, 1))
            message = held_messages[-1] if held_messages else ""
            frame = _frame(console, grid, window, scale, message)
            time.sleep(max(next_frame_time - time.monotonic(), 0))
            next_frame_time = time.monotonic() + min(1 / fps, LONGEST_PAUSE)
            with console:  # one write, so that nothing flickers
                console.control(Control.home())
                display.update(frame)

        yield draw
        time.sleep(max(next_frame_time - time.monotonic(), 0))


class _Camera:
    """Chooses what the screen shows. Over the endless plane it never pans, and only zooms out."""

    def __init__(self) -> None:
        self._centre: tuple[int, int] | None = None
        self._scale = 1

    def aim(self, grid: Grid, columns: int, rows: int) -> tuple[Box, int]:
        """Return the part of the plane to show, and the scale: cells to each side of a dot."""
        if grid.surface != ENDLESS:
            return grid.box, math.ceil(max(grid.width / columns, grid.height / rows))
        frame = grid.box
        if not self._centre:
            self._centre = frame.left + frame.width // 2, frame.top + frame.height // 2
        x, y = self._centre
        while True:
            width, height = columns * self._scale, rows * self._scale
            window = Box.at(x - width // 2, y - height // 2, width, height)
            if window.union(frame) == window:
                return window, self._scale
            self._scale += 1


class _TextFrames:
    """Prints each generation as text, in a frame that only grows, so that the plane stays still."""

    def __init__(self) -> None:
        self._covered: Box | None = None

    def __call__(self, grid: Grid) -> None:
        covered = grid.box.union(self._covered or grid.box)
        self._covered = covered if covered.width * covered.height <= MAX_CELLS else grid.box
        text = write_pattern(grid.reframed(self._covered), "grid")
        print(_status(grid), text, sep="\n", file=sys.stderr)


def _status(grid: Grid) -> str:
    return f"generation {grid.generation}  population {grid.population}"


def _frame(console: Console, grid: Grid, window: Box, scale: int, message: str) -> Text:
    """Return one screen: a status line, the cells in the window, and a message."""
    rule, cells = grid.active_rule, cells_in_window(window, grid, scale)
    cells = np.pad(cells, ((0, len(cells) % 2), (0, 0)))
    status = _status(grid) + (f"  scale 1:{scale}" if scale > 1 else "")
    text = Text(no_wrap=True, overflow="crop")
    text.append(status + "\n", "bold")
    unicode = console.encoding.startswith("utf")
    blocks = " ▀▄█" if unicode else " '.:"
    coloured = unicode and console.color_system and not console.no_color
    colours = ["#{:02x}{:02x}{:02x}".format(*c) for c in palette(rule)]
    for above, below in zip(cells[::2].tolist(), cells[1::2].tolist(), strict=True):
        for (top, bottom), run in groupby(zip(above, below, strict=True)):
            if coloured:
                block, style = _coloured_block(top, bottom, colours)
            else:
                block, style = blocks[_inked(top, rule) + 2 * _inked(bottom, rule)], ""
            text.append(block * len(list(run)), style)
        text.append("\n")
    text.append(message, "dim")
    return text


def _coloured_block(top: int, bottom: int, colours: list[str]) -> tuple[str, str]:
    """Return the character and the style that show two cells, one above the other."""
    if top == bottom:
        return "█" if top else " ", f"{colours[top]} on {colours[top]}"
    if top:
        return "▀", f"{colours[top]} on {colours[bottom]}"
    return "▄", f"{colours[bottom]} on {colours[0]}"


def _inked(state: int, rule: Rule) -> bool:
    """Return whether a monochrome screen shows this state: 1, or any odd one if none is dead."""
    return state == 1 if has_dead(rule) else bool(state % 2)

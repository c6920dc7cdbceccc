"""Run a program generation after generation, each output being the next program."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from lifequilt.errors import InputError, ProgramError
from lifequilt.life import reference
from lifequilt.life.box import Box
from lifequilt.life.frame import next_frame
from lifequilt.life.grid import Grid
from lifequilt.life.surface import ENDLESS
from lifequilt.limits import LONG_RUN_ADVICE, check_size
from lifequilt.programs.program import DamageError, decode
from lifequilt.programs.runner import Runner
from lifequilt.running.languages import JAVASCRIPT
from lifequilt.running.outcome import with_lines
from lifequilt.tilesets.tileset import Quilt, TileSet

MIN_PIPE_BYTES = 8192  # every pipe holds at least this much


class GrowthError(InputError):
    """A pattern on the endless plane has outgrown the limit on cells."""


def generations_from(
    quilt: Quilt, run: Runner, check: bool = False, alternate_tiles: TileSet | None = None
) -> Iterator[Quilt]:
    """Yield this quilt and each later generation, running a program only when asked for the next.

    With `check`, each is compared with the reference stepper. Built-in tiles that only some
    interpreters run rightly are always checked. With `alternate_tiles`, two sets take turns.
    """
    while True:
        yield quilt
        try:
            made = next_generation(quilt, run)
        except ProgramError as error:
            raise ProgramError(f"generation {quilt.grid.generation + 1}: {error}") from None
        if check or quilt.tiles.interpreter_needed:
            _check(made.grid, quilt)
        if alternate_tiles:
            made, alternate_tiles = replace(made, tiles=alternate_tiles), made.tiles
        quilt = made


def next_generation(quilt: Quilt, run: Runner) -> Quilt:
    """Run a quilt's program, and return its output as the next generation of the same grid.

    On the endless plane, the frame is first moved here unless the tiles move it themselves.
    """
    grid, frame = quilt.grid, next_frame(quilt.grid)
    try:
        check_size(frame.width, frame.height)
    except InputError as error:
        raise GrowthError(
            f"the run stops at generation {grid.generation}, as {error}; {LONG_RUN_ADVICE}"
        ) from None
    framed = quilt if frame == grid.box else Quilt(grid.reframed(frame), quilt.tiles)
    made = run_and_decode(quilt if quilt.tiles.surface == ENDLESS else framed, run, frame)
    if made.lengths != framed.lengths:
        raise ProgramError(
            f"the output is a grid of {made.grid.width}x{made.grid.height}, "
            f"not {frame.width}x{frame.height}"
        )
    after = replace(framed.grid, cells=made.grid.cells, generation=grid.generation + 1)
    return replace(made, grid=after)


def run_and_decode(quilt: Quilt, run: Runner, largest: Box) -> Quilt:
    """Return what a quilt's program prints, checked byte for byte to be a program like it.

    The run is stopped if it prints much more than a grid the size of `largest`.
    """
    size = 0

    def counted(blocks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal size
        for block in blocks:
            size += len(block)
            yield block

    tiles = quilt.tiles.successor
    with closing(run(quilt, tiles.program_bytes(largest.width, largest.height))) as output:
        try:
            made = decode(counted(output), tiles)
        except DamageError as error:
            for _ in counted(output):  # if the run then fails, that is the cause of the damage
                pass
            lines = [*(error.mismatch.excerpt() if error.mismatch else ()), *hints(quilt, size)]
            raise ProgramError(with_lines(f"the output is damaged at {error}", lines)) from None
    if size != made.program_bytes:
        raise ProgramError(f"the output is whole tiles, but {line_ends(made.tiles)}")
    return made


def line_ends(tiles: TileSet) -> str:
    """Return a sentence on how the lines of these tiles' programs must end."""
    if tiles.final_newline:
        return "each line must end in one \\n (for the last, see final_newline in tiles.toml)"
    return "each line must end in one \\n, and the last in none"


def hints(quilt: Quilt, printed: int) -> list[str]:
    """Return hints at why a program printed only `printed` bytes, if there is a likely reason."""
    exits = any("exit" in line for line in quilt.tiles.tiles[0])
    is_node = quilt.tiles.language.flags is JAVASCRIPT.flags
    if is_node and exits and MIN_PIPE_BYTES <= printed < quilt.program_bytes:
        return [
            f"hint: the output stops after {printed:,} bytes. Node drops what a full pipe has not "
            "yet taken when it exits: print before the exit event, and do not call process.exit()"
        ]
    return []


def _check(made: Grid, before: Quilt) -> None:
    """Raise ProgramError unless the reference stepper makes the same grid from `before`."""
    expected, got = reference.step(before.grid).to_array(), made.array
    if before.ragged_lengths:  # nothing is born past the end of a short row
        expected[np.arange(made.width) >= np.array(before.lengths)[:, None]] = 0
    if (wrong := expected != got).any():
        y, x = divmod(int(wrong.argmax()), made.width)
        have, want = (
            {0: "dead", 1: "live"}.get(state, f"state {state}")
            for state in (int(got[y, x]), int(expected[y, x]))
        )
        raise ProgramError(
            f"generation {made.generation} is wrong at row {y + 1}, column {x + 1}: the cell is "
            f"{have}, but the reference stepper says {want} (wrong cells: {wrong.sum()})"
        )

"""Run a program generation after generation, each output being the next program."""

import logging
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count

import numpy as np

from lifequilt.errors import ProgramError
from lifequilt.life import reference
from lifequilt.life.grid import Grid
from lifequilt.programs.program import DamageError, decode
from lifequilt.programs.runner import Runner
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

SLOW_SECONDS = 60


def warn_if_slow(quilt: Quilt, generations: int) -> None:
    """Point to `fast` if golfed tiles would take minutes."""
    seconds, power = quilt.tiles.cost
    seconds *= (len(quilt.grid.cells) / 10_000) ** power * generations
    if seconds > SLOW_SECONDS:
        log.warning(
            "the %s tiles are small, not quick: on %dx%d cells they may take %s; "
            "--tiles fast is linear in the cells",
            quilt.tiles.name,
            quilt.grid.width,
            quilt.grid.height,
            "minutes" if seconds < 3600 else "hours or more",
        )


def descendants(quilt: Quilt, run: Runner, check: bool = False) -> Iterator[Quilt]:
    """This quilt and each later generation, without end. A program is run when its output is due.

    With `check`, each must also agree with the reference stepper.
    """
    for number in count(1):
        yield quilt
        try:
            made = printed_by(quilt, run)
        except ProgramError as error:
            raise ProgramError(f"generation {number}: {error}") from None
        if check:
            _check(made.grid, quilt, number)
        quilt = made


def printed_by(quilt: Quilt, run: Runner) -> Quilt:
    """What a quilt's program prints, checked byte for byte to be a program like it."""
    size = 0

    def counted(blocks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal size
        for block in blocks:
            size += len(block)
            yield block

    with closing(run(quilt)) as output:
        try:
            made = decode(counted(output), quilt.tiles.successor)
        except DamageError as error:
            for _ in output:  # if the run then fails, that is the cause of the damage
                pass
            raise ProgramError(f"the output is damaged at {error}") from None
    if made.lengths != quilt.lengths:
        raise ProgramError(
            f"the output is a grid of {made.grid.width}x{made.grid.height}, "
            f"not {quilt.grid.width}x{quilt.grid.height}"
        )
    if size != made.size:
        raise ProgramError("the output's lines do not each end in one \\n")
    return replace(made, grid=replace(made.grid, edges=quilt.grid.edges))


def _check(made: Grid, before: Quilt, number: int) -> None:
    expected, got = reference.step(before.grid, before.tiles.rule).to_array(), made.to_array()
    if before.ragged_lengths:
        expected[np.arange(made.width) >= np.array(before.lengths)[:, None]] = 0
    if (wrong := expected != got).any():
        y, x = divmod(int(wrong.argmax()), made.width)
        have, want = (
            {0: "dead", 1: "live"}.get(state, f"state {state}")
            for state in (int(got[y, x]), int(expected[y, x]))
        )
        raise ProgramError(
            f"generation {number} is wrong at row {y + 1}, column {x + 1}: the cell is {have}, "
            f"but the reference stepper says {want} (wrong cells: {wrong.sum()})"
        )

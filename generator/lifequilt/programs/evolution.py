"""Run a program generation after generation, each output being the next program."""

import logging
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lifequilt import files
from lifequilt.errors import InputError, ProgramError
from lifequilt.life import reference
from lifequilt.life.grid import Grid
from lifequilt.programs.process import Limits, check_timeout, run_program
from lifequilt.programs.program import decode, encode
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

SLOW_SECONDS = 60
SLACK = 4096  # bytes that a program may print too many, and be told what they were

Observer = Callable[[int, Quilt], object]


@dataclass(frozen=True)
class Plan:
    """What an evolution is asked to do."""

    generations: int
    output: Path | None = None
    keep: Path | None = None
    check: bool = False
    timeout: float | None = None

    def __post_init__(self) -> None:
        if self.generations < 0:
            raise InputError(f"the number of generations is 0 or more, not {self.generations}")
        check_timeout(self.timeout)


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


def run_evolution(quilt: Quilt, plan: Plan, observers: Sequence[Observer] = ()) -> Quilt:
    """The last generation. The observers see each one, from 0, once it is known to be good.

    However the run ends, the output is the last good generation, or untouched if none was made.
    """
    # Working beside the output lets it be replaced by a rename, which even a full disk allows.
    beside = plan.output and not files.is_stream(plan.output) and files.prepare(plan.output).parent
    files.check_room(beside or Path(tempfile.gettempdir()), 2 * quilt.size)
    if plan.keep:
        files.check_room(plan.keep, (plan.generations + 1) * quilt.size)
    warn_if_slow(quilt, plan.generations)
    suffix = quilt.tiles.command.language.suffix
    with tempfile.TemporaryDirectory(prefix=".lifequilt-", dir=beside or None) as folder:
        paths = [Path(folder, f"{name}{suffix}") for name in ("even", "odd")]
        with paths[0].open("wb") as stream:
            stream.writelines(encode(quilt))
        good = 0
        try:
            for number in range(plan.generations + 1):
                if number:
                    quilt = _advance(quilt, paths[good % 2], paths[number % 2], plan, number)
                    good = number
                if plan.keep:
                    digits = max(4, len(str(plan.generations)))
                    files.copy(paths[good % 2], plan.keep / f"gen-{number:0{digits}}{suffix}")
                for observe in observers:
                    observe(number, quilt)
        except OSError as error:
            error.filename = error.filename or Path(folder).parent  # say which disk is full
            raise
        finally:
            if plan.output and (good or not plan.generations):
                files.move(paths[good % 2], plan.output)
                if good < plan.generations:
                    log.warning("%s holds generation %d, the last good one", plan.output, good)
    return quilt


def _advance(quilt: Quilt, program: Path, result: Path, plan: Plan, number: int) -> Quilt:
    """Generation `number`, printed by the one before and checked to be a program like it."""
    result.unlink(missing_ok=True)  # some file systems flush a file that is truncated instead
    with result.open("w+b") as stream:
        limits = Limits(quilt.size + SLACK, plan.timeout)
        if fault := run_program(quilt.tiles.command, program, stream.write, limits).fault:
            raise ProgramError(f"generation {number}: the program {fault}")
        size = stream.tell()
        stream.seek(0)
        try:
            made = decode(stream, quilt.tiles)
        except InputError as error:
            raise ProgramError(f"generation {number}: the output is damaged at {error}") from None
    if made.lengths != quilt.lengths:
        raise ProgramError(
            f"generation {number}: the output is a grid of {made.grid.width}x{made.grid.height}, "
            f"not {quilt.grid.width}x{quilt.grid.height}"
        )
    if size != quilt.size:
        raise ProgramError(f"generation {number}: the output's lines do not each end in one \\n")
    made = replace(made, grid=replace(made.grid, edges=quilt.grid.edges))
    if plan.check:
        _check(made.grid, quilt, number)
    return made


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

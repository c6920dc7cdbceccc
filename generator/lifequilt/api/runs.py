"""A run of generations, which saves what it was asked to as it is looped over."""

import logging
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from lifequilt import files
from lifequilt.api.file_names import pattern_format
from lifequilt.api.values import Grid, public_grid
from lifequilt.life.lookup import rule_file_to_attach
from lifequilt.life.surface import ENDLESS
from lifequilt.loading.layout import Start
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.pictures.style import Style
from lifequilt.programs.costs import expected_run, total_bytes, warn_of_costs
from lifequilt.programs.evolution import generations_from
from lifequilt.programs.fate import Fate, FateTracker, describe_settling, touches_edge
from lifequilt.programs.forecast import plane_covered
from lifequilt.programs.runner import Interpreter, Runner
from lifequilt.programs.saving import (
    PROGRAM_WRITER,
    History,
    Observer,
    Writer,
    keeping_bad_output,
    locked,
    saving_last_good,
)
from lifequilt.tilesets.tileset import Quilt
from lifequilt.wording import option

if TYPE_CHECKING:
    from lifequilt.pictures.gif import GifEncoder

log = logging.getLogger(__name__)

MAX_BYTES_PER_CELL = 3  # in a pattern file: two letters for a state, and a share of a line's end
MAX_HEADER_BYTES = 4096


@dataclass(frozen=True)
class RunPlan:
    """How long to run, and what to check and save. The fields are `evolution`'s keywords."""

    generations: int | None
    until_settled: bool
    check: bool
    timeout: float | None
    output: Path | None
    keep: Path | None
    gif: Path | None
    fps: float
    style: Style
    program_path: Path | None  # the source's file, if that is a program


class Evolution:
    """A run that has been checked and not yet started. Looping over it gives each `Grid`.

    Leave the loop early, and what was made so far is saved.
    """

    def __init__(self, start: Start, plan: RunPlan) -> None:
        self.first = public_grid(start.quilt.grid)
        self.generations = plan.generations  # the most that it will make
        self.fate = Fate()
        self._start, self._plan = start, plan

    def __iter__(self) -> Generator[Grid, None, None]:
        with closing(self._quilts()) as quilts:
            yield from (public_grid(quilt.grid) for quilt in quilts)

    def __repr__(self) -> str:
        return f"Evolution(first={self.first!r}, generations={self.generations}, fate={self.fate})"

    def _repr_html_(self) -> str:
        """Run, and return the animation that Jupyter shows."""
        from lifequilt.pictures.notebook import animation_html

        with closing(self._quilts()) as quilts:
            first = next(quilts)
            return animation_html(self._gif_encoder(), chain([first], quilts))

    def _quilts(self) -> Generator[Quilt, None, None]:
        """Open every destination, and yield each generation once it has been passed to them."""
        plan, first = self._plan, self._start.quilt
        expected = expected_run(first, self.generations, plan.until_settled)
        warn_of_costs(first.tiles, expected)
        encoder = self._gif_encoder() if plan.gif else None
        with ExitStack() as stack:
            observers: list[Observer] = []
            run: Runner = stack.enter_context(closing(Interpreter(plan.timeout)))
            if plan.keep:
                files.check_room(
                    plan.keep, first.program_bytes + total_bytes(first.tiles, expected)
                )
                stack.enter_context(locked(plan.keep))
                history = History(plan.keep, first, self.generations or 0, plan.program_path)
                run = stack.enter_context(keeping_bad_output(plan.keep, run))
                observers.append(history)
                first = _renumbered(first, history.first_number)
            if encoder and plan.gif:
                from lifequilt.pictures.saving import saving_gif

                observers.append(stack.enter_context(saving_gif(plan.gif, encoder)))
            if plan.output:
                writer = _writer(plan.output, first)
                saver = saving_last_good(plan.output, writer, first, self.generations)
                observers.insert(0, stack.enter_context(saver))  # first, as the others may fail
            self._explain_saved_edges()
            quilts = generations_from(first, run, plan.check, self._start.alternate_tiles)
            yield from self._until_finished(quilts, observers)

    def _until_finished(
        self, quilts: Iterator[Quilt], observers: list[Observer]
    ) -> Iterator[Quilt]:
        """Yield the quilts until the run is over, passing each to the observers first."""
        tracker, wall_reason = FateTracker(), self._start.wall_reason
        self.fate = Fate()
        for number, quilt in enumerate(quilts):
            for observe in observers:
                observe(quilt)
            grid = quilt.grid
            if wall_reason and touches_edge(grid):
                log.warning(
                    "%s, and live cells reach the edge at generation %d; from there on the "
                    "pattern may differ from an endless plane's",
                    wall_reason,
                    grid.generation,
                )
                wall_reason = None
            was_settled = self.fate.settled
            self.fate = tracker.observe(grid)
            if self.fate.settled and not was_settled:
                log.info("%s", describe_settling(self.fate))
            yield quilt
            if number == self.generations or (self._plan.until_settled and self.fate.settled):
                return

    def _gif_encoder(self) -> "GifEncoder":
        from lifequilt.pictures.gif import GifEncoder

        first, plan = self._start.quilt, self._plan
        window = plane_covered(first.grid, self.generations, plan.until_settled)
        return GifEncoder(first, plan.style, plan.fps, window)

    def _explain_saved_edges(self) -> None:
        """Tell the user if the run is on the endless plane, but its saved programs will not be."""
        first, plan = self._start.quilt, self._plan
        saves_programs = plan.keep or (plan.output and not pattern_format(plan.output))
        if saves_programs and first.grid.surface == ENDLESS and first.tiles.surface != ENDLESS:
            log.info(
                "a %s program has dead edges; to go on from one on the endless plane, give %s",
                first.tiles.name,
                option("edges", "endless"),
            )


def _renumbered(quilt: Quilt, earlier_generations: int) -> Quilt:
    grid = replace(quilt.grid, generation=quilt.grid.generation + earlier_generations)
    return replace(quilt, grid=grid)


def _writer(path: Path, first: Quilt) -> Writer:
    """Return the writer for this file: of a pattern if its extension says so, else of a program."""
    if not (format_name := pattern_format(path)):
        return PROGRAM_WRITER
    rule_file = rule_file_to_attach(first.grid.active_rule, path.parent) or ""

    def blocks(quilt: Quilt) -> list[bytes]:
        return [write_pattern(quilt.grid, format_name, path).encode(errors="replace")]

    def max_bytes(quilt: Quilt) -> int:
        cell_bytes = MAX_BYTES_PER_CELL * len(quilt.grid.cells)
        return MAX_HEADER_BYTES + cell_bytes + len(rule_file.encode())

    return Writer(blocks, max_bytes)

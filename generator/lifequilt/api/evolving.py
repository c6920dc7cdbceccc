"""The functions that run a program generation after generation."""

import logging
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Unpack, cast

from lifequilt.api.arguments import File, checked
from lifequilt.api.destinations import check_destinations
from lifequilt.errors import InputError
from lifequilt.life.grid import Grid
from lifequilt.life.rules.named import NamedRule
from lifequilt.loading import load
from lifequilt.loading.choices import Options
from lifequilt.loading.fitting import fitted
from lifequilt.loading.settling import Settings, settle
from lifequilt.loading.sources import Source
from lifequilt.pictures.style import Style, View
from lifequilt.programs.costs import warn_of_costs
from lifequilt.programs.evolution import descendants
from lifequilt.programs.fate import Chronicle, Fate
from lifequilt.programs.probing import find_surface
from lifequilt.programs.runner import Interpreter, Runner, check_installed
from lifequilt.programs.saving import History, Observer, keeping_bad_output, last_good
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

LARGEST_PROBE = 2500  # cells


class Plan(Options, total=False):
    """The further keywords of an evolution."""

    output: File | None
    keep: File | None
    check: bool
    until_settled: bool
    timeout: float | None
    gif: File | None
    fps: float
    view: View
    width: int | None
    mono: bool


@dataclass
class Evolution:
    """A run that has been checked and not yet started. Looping over it gives each `Grid`, from 0.

    Leave the loop early, and what was made so far is saved.
    """

    _first: Quilt = field(repr=False)
    generations: int | None  # the most that it will make
    _plan: Plan = field(repr=False)
    _style: Style = field(repr=False)
    _program: Path | None = field(repr=False)
    fate: Fate = field(default_factory=Fate)

    def __iter__(self) -> Iterator[Grid]:
        with closing(self._quilts()) as quilts:
            yield from (quilt.grid for quilt in quilts)

    def _repr_html_(self) -> str:
        """In a notebook it runs, and shows as an animation."""
        from lifequilt.pictures.notebook import animation_html

        return animation_html(self._quilts(), self._style, self._plan.get("fps", 10))

    def _quilts(self) -> Generator[Quilt, None, None]:
        plan, chronicle = self._plan, Chronicle()
        warn_of_costs(self._first, 1 if self.generations is None else self.generations)
        with ExitStack() as stack:
            observers: list[Observer] = [*self._savers(stack), chronicle]
            run: Runner = stack.enter_context(closing(Interpreter(plan.get("timeout"))))
            if keep := plan.get("keep"):
                run = stack.enter_context(keeping_bad_output(Path(keep), run))
            quilts = descendants(self._first, run, plan.get("check", False))
            for number, quilt in enumerate(quilts):
                for observe in observers:
                    observe(number, quilt)
                self.fate = chronicle.fate
                yield quilt
                if number == self.generations or (plan.get("until_settled") and self.fate.settled):
                    return

    def _savers(self, stack: ExitStack) -> list[Observer]:
        """The observers that write files. None changes what is there until all have been made."""
        plan, savers = self._plan, list[Observer]()
        if gif := plan.get("gif"):
            from lifequilt.pictures.saving import animation

            film = animation(Path(gif), self._first, self._style, plan.get("fps", 10))
            savers.append(stack.enter_context(film))
        if keep := plan.get("keep"):
            savers.append(History(Path(keep), self._first, self.generations or 0, self._program))
        if output := plan.get("output"):
            most = sys.maxsize if self.generations is None else self.generations
            savers.append(stack.enter_context(last_good(Path(output), self._first, most)))
        return savers[::-1]  # the program is safe before anything else can fail


@checked
def evolution(source: Source, generations: int | None = None, **options: Unpack[Plan]) -> Evolution:
    """So many runs of the program, to be looped over: by default one, or all `until_settled`."""
    if generations is None and not options.get("until_settled"):
        generations = 1
    if auto := options.get("margin") == "auto":
        options["margin"] = 0
    output, gif = options.get("output"), options.get("gif")
    style = _style_of(options).needing("gif", True)  # a notebook may show it
    placing = {key: value for key, value in options.items() if key in Options.__annotations__}
    settings = load(source, **cast(Options, placing))
    if auto and settings.choices.size:
        raise InputError("--margin auto chooses the size, so no other can be given")
    check_destinations(settings, options.get("keep"), output=output, gif=gif)
    program = settings.found.path if settings.found.program else None
    first = _runnable(settings, options.get("timeout"))
    check_installed(first.tiles, len(first.tiles.legs) if generations is None else generations)
    if options.get("check") and isinstance(rule := first.tiles.rule, NamedRule) and rule.orphaned:
        log.warning(
            "the definition of %s was not found, so the check can only use the program's own "
            "tree; for a second opinion, name the rule's file with --rule",
            rule.name,
        )
    first = fitted(first, generations) if auto else first
    return Evolution(first, generations, options, style, program)


@checked
def evolve(
    source: Source,
    generations: int | None = None,
    *,
    each: Callable[[int, Grid], object] | None = None,
    **options: Unpack[Plan],
) -> Grid:
    """The grid after so many runs of the program. `each` sees every generation, from 0."""
    _style_of(options).needing("gif", options.get("gif"))
    with closing(evolution(source, generations, **options)._quilts()) as quilts:
        for number, quilt in enumerate(quilts):
            if each:
                each(number, quilt.grid)
    return quilt.grid


def _style_of(plan: Plan) -> Style:
    return Style(plan.get("view", "cells"), plan.get("width"), plan.get("mono", False))


def _runnable(settings: Settings, timeout: float | None) -> Quilt:
    """The quilt. Tiles that do not declare their edges are run to find out, and held to them."""
    quilt, own = settings.quilt(), settings.choices.own
    if not own or own.surface:
        return quilt
    size = quilt.grid.width, quilt.grid.height  # the tiles may be made for this size alone
    surface = find_surface(own, size if len(quilt.grid.cells) <= LARGEST_PROBE else None, timeout)
    if surface in (None, settings.surface):
        return quilt
    choices = replace(settings.choices, own=replace(own, surface=surface))
    return settle(settings.found, choices).quilt()

"""The functions that run a program generation after generation."""

import logging
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Unpack

from lifequilt.api.arguments import File, checks_arguments
from lifequilt.api.destinations import check_destinations
from lifequilt.api.file_names import check_program_name, default_set_for, pattern_format
from lifequilt.api.runs import Evolution, RunPlan
from lifequilt.api.values import Grid
from lifequilt.errors import InputError
from lifequilt.life.rules import Rule
from lifequilt.life.rules.named import NamedRule
from lifequilt.loading import load
from lifequilt.loading.choices import Options
from lifequilt.loading.layout import Start, start_of
from lifequilt.loading.sources import Source
from lifequilt.patterns.formats.writers import check_format
from lifequilt.pictures.style import Style, View
from lifequilt.programs.runner import check_installed
from lifequilt.wording import option

log = logging.getLogger(__name__)


class RunOptions(Options, total=False):
    """The keywords that `evolve` passes on to `evolution`."""

    until_settled: bool
    output: File | None
    keep: File | None
    check: bool
    timeout: float | None
    gif: File | None
    fps: float
    view: View
    width: int | None
    mono: bool


@checks_arguments
def evolution(
    source: Source,
    generations: int | None = None,
    *,
    until_settled: bool = False,
    output: File | None = None,
    keep: File | None = None,
    check: bool = False,
    timeout: float | None = None,
    gif: File | None = None,
    fps: float = 10,
    view: View = "cells",
    width: int | None = None,
    mono: bool = False,
    **options: Unpack[Options],
) -> Evolution:
    """Return an iterable of generations, starting with the source's own.

    The program is run `generations` times: by default once, or with `until_settled` until the
    pattern dies out or repeats.
    """
    if generations is None and not until_settled:
        generations = 1
    style = Style(view, width, mono)
    output_path, keep_path, gif_path = (
        Path(name) if name else None for name in (output, keep, gif)
    )
    settings = load(source, default_set_for(output_path), will_run=True, timeout=timeout, **options)
    output_kind = "pattern" if pattern_format(output_path) else "program"
    check_destinations(settings, keep, **{output_kind: output}, gif=gif)
    start = start_of(settings)
    if keep:
        start.check_is_one_program()
    if output_path:
        _check_output(output_path, start, None if until_settled else generations)
    tiles = start.quilt.tiles
    check_installed(tiles, len(tiles.legs) if generations is None else generations)
    if check:
        _warn_if_definition_is_missing(settings.rule)
    program_path = settings.source.path if settings.source and settings.program else None
    plan = RunPlan(
        generations=generations,
        until_settled=until_settled,
        check=check,
        timeout=timeout,
        output=output_path,
        keep=keep_path,
        gif=gif_path,
        fps=fps,
        style=style,
        program_path=program_path,
    )
    return Evolution(start, plan)


@checks_arguments
def evolve(
    source: Source,
    generations: int | None = None,
    *,
    each: Callable[[int, Grid], object] | None = None,
    **options: Unpack[RunOptions],
) -> Grid:
    """Run the program `generations` times, and return the last grid.

    `each(number, grid)` is called for every generation, from 0.
    """
    style = Style(options.get("view", "cells"), options.get("width"), options.get("mono", False))
    style.check_is_used("gif", options.get("gif"))
    with closing(iter(evolution(source, generations, **options))) as grids:
        for number, grid in enumerate(grids):
            if each:
                each(number, grid)
    return grid


def _check_output(path: Path, start: Start, generations: int | None) -> None:
    """Raise InputError unless the last generation can be what this file's name says.

    `generations` is None if the run may stop at any of them.
    """
    if format_name := pattern_format(path):
        check_format(start.quilt.grid, format_name, path, whole_run=True)
        return
    start.check_is_one_program()
    legs = start.quilt.tiles.legs
    if generations is not None or len(legs) == 1:
        last_leg = legs[(generations or 0) % len(legs)]
        check_program_name(path, last_leg.language)
        return
    try:
        for leg in legs:
            check_program_name(path, leg.language)
    except InputError:
        raise InputError(
            f"a relay may settle in any of its languages, so end the name {path} in .txt"
        ) from None


def _warn_if_definition_is_missing(rule: Rule) -> None:
    if isinstance(rule, NamedRule) and rule.file_not_found:
        log.warning(
            "the definition of %s was not found, so the check can only use the program's own "
            "tree; for a second opinion, name the rule's file with %s",
            rule.name,
            option("rule"),
        )

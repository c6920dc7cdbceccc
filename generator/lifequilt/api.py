"""The public functions: one for each command. `lifequilt/__init__.py` lists what is public."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from lifequilt import files
from lifequilt.errors import ShapeError
from lifequilt.judge import judge
from lifequilt.judge.scores import Score, score_of
from lifequilt.judge.verdict import Check, Verdict
from lifequilt.life.grid import Edges, Grid
from lifequilt.life.rules import LIFE
from lifequilt.loading.choices import Options, SetName, Size, choose
from lifequilt.loading.settling import load_pattern, load_quilt, load_runnable
from lifequilt.loading.sources import Source
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.patterns.spirals import spiral_rows
from lifequilt.programs.evolution import Observer, Plan, run_evolution, warn_if_slow
from lifequilt.programs.process import check_timeout
from lifequilt.programs.program import encode
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.folders import write_folder
from lifequilt.tilesets.tileset import tile_text

File = str | os.PathLike[str]
Format = Literal["grid", "cells", "rle"]


def read(source: Source, **options: Unpack[Options]) -> Grid:
    """The cells of a pattern or a program, which is never run."""
    return load_pattern(source, choose(**options)).frame


def show(source: Source, format: Format = "grid", **options: Unpack[Options]) -> str:
    """A pattern or a program as the text of a pattern file."""
    return write_pattern(load_pattern(source, choose(**options)), format)


def generate(source: Source, output: File | BinaryIO, **options: Unpack[Options]) -> Grid:
    """Write a pattern's program to a file or a binary stream; the grid that it holds comes back."""
    quilt = load_quilt(source, choose(**options))
    warn_if_slow(quilt, 1)
    if isinstance(output, str | os.PathLike):
        with files.replacing(Path(output), quilt.size) as stream:
            stream.writelines(encode(quilt))
    else:
        files.check_stream_room(output, quilt.size)
        output.writelines(encode(quilt))
    return quilt.grid


def evolve(
    source: Source,
    generations: int = 1,
    *,
    output: File | None = None,
    keep: File | None = None,
    check: bool = False,
    timeout: float | None = None,
    each: Callable[[int, Grid], object] | None = None,
    **options: Unpack[Options],
) -> Grid:
    """The grid after so many runs of the program. `each` sees every generation, from 0."""
    output_path, keep_path = (None if path is None else Path(path) for path in (output, keep))
    plan = Plan(generations, output_path, keep_path, check, timeout)
    quilt = load_runnable(source, choose(**options), timeout)
    observers: list[Observer] = [lambda number, quilt: each(number, quilt.grid)] if each else []
    return run_evolution(quilt, plan, observers).grid


def tiles(
    name: SetName = catalogue.DEFAULT,
    output: File | None = None,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
) -> dict[int, str]:
    """The text of each state's tile; with `output`, the set is also written as a tile folder."""
    chosen = choose(name, rule, edges).tile_set()
    if output is not None:
        write_folder(chosen, Path(output))
    return {state: tile_text(tile) for state, tile in chosen.by_state.items()}


def score(
    *names: SetName, rule: str | None = None, edges: Edges | None = None, run: str | None = None
) -> list[Score]:
    """The size of these sets, or of all built-in ones, for each kind of edge that they have."""
    scores = []
    for name in names or catalogue.NAMES:
        choices = choose(name, rule, edges, run=run)
        offered = (
            catalogue.offered_edges(str(name), choices.rule or LIFE) if choices.builtin else []
        )
        wanted = [kind for kind in offered if choices.edges in (None, kind)]
        scores += [score_of(choices.tile_set(edges=kind)) for kind in wanted]
        if not wanted and (names or name == catalogue.DEFAULT):
            scores.append(score_of(choices.tile_set()))  # a folder, or the reason why not
    return scores


def verify(
    name: SetName,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    size: Size | None = None,
    run: str | None = None,
    timeout: float | None = None,
) -> Verdict:
    """The judge's verdict on a set. This runs the tiles with your rights: it is no sandbox."""
    check_timeout(timeout)
    choices = choose(name, rule, edges, size, run=run)
    try:
        chosen = choices.tile_set()
    except ShapeError as error:
        return Verdict(os.fspath(name), (Check("shape", "fail", str(error)),))
    return judge(chosen, choices.size, timeout)


def spiral(n: int) -> NDArray[np.int64]:
    """The numbers 1 to n squared, wound clockwise from the top left corner inward."""
    return np.array(list(spiral_rows(n)))

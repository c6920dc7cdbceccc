"""The functions that work on a grid, and run nothing."""

import io
import os
from pathlib import Path
from typing import BinaryIO, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from lifequilt import files
from lifequilt.api.arguments import File, checked
from lifequilt.api.destinations import check_destinations
from lifequilt.errors import CallError
from lifequilt.life.grid import Grid
from lifequilt.loading import load
from lifequilt.loading.choices import Options
from lifequilt.loading.sources import Source, pattern_of
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.patterns.spirals import spiral_rows
from lifequilt.pictures.style import Style, View
from lifequilt.programs.costs import warn_of_costs
from lifequilt.programs.program import encode

Format = Literal["grid", "cells", "rle"]


@checked
def read(source: Source, **options: Unpack[Options]) -> Grid:
    """The cells of a pattern or a program, which is never run."""
    return load(source, **options).pattern().frame


@checked
def show(
    source: Source,
    format: Format = "grid",
    *,
    png: File | None = None,
    view: View = "cells",
    width: int | None = None,
    mono: bool = False,
    **options: Unpack[Options],
) -> str:
    """A pattern or a program as the text of a pattern file; with `png`, a picture is saved too."""
    style = Style(view, width, mono).needing("png", png)
    settings = load(source, **options)
    check_destinations(settings, png=png)
    quilt = settings.quilt(margin=0) if view == "source" else None
    pattern = pattern_of(quilt) if quilt else settings.pattern()
    text = write_pattern(pattern, format)
    if png:
        from lifequilt.pictures.painting import cell_painter, quilt_painter
        from lifequilt.pictures.saving import save_png

        painter = (
            quilt_painter(quilt, style)
            if quilt
            else cell_painter(pattern.frame, settings.rule, width)
        )
        save_png(painter.paint(pattern.frame, quilt.ragged_lengths if quilt else None), Path(png))
    return text


@checked
def generate(source: Source, output: File | BinaryIO, **options: Unpack[Options]) -> Grid:
    """Write a pattern's program to a file or a binary stream; the grid that it holds comes back."""
    if isinstance(output, io.TextIOBase):
        raise CallError("output must be a binary stream, such as sys.stdout.buffer")
    settings = load(source, **options)
    quilt = settings.quilt()
    warn_of_costs(quilt, 1)
    if isinstance(output, str | os.PathLike):
        check_destinations(settings, output=output)
        files.write(Path(output), encode(quilt), quilt.size)
    else:
        files.check_stream_room(output, quilt.size)
        output.writelines(encode(quilt))
    return quilt.grid


@checked
def spiral(n: int) -> NDArray[np.int64]:
    """The numbers 1 to n squared, wound clockwise from the top left corner inward."""
    return np.array(list(spiral_rows(n)))

"""The functions that work on a grid, and run nothing."""

import io
import os
from pathlib import Path
from typing import BinaryIO, Literal, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from lifequilt import files
from lifequilt.api.arguments import File, checks_arguments
from lifequilt.api.destinations import check_destinations
from lifequilt.api.file_names import check_program_name, default_set_for, pattern_format
from lifequilt.api.values import Grid, public_grid
from lifequilt.errors import CallError, InputError
from lifequilt.loading import load
from lifequilt.loading.choices import Options
from lifequilt.loading.layout import shown_grid, start_of
from lifequilt.loading.sources import Source
from lifequilt.patterns.formats.writers import write_pattern
from lifequilt.patterns.spirals import spiral_rows
from lifequilt.pictures.style import Style, View
from lifequilt.programs.costs import warn_of_costs
from lifequilt.programs.forecast import constant_size_forecast
from lifequilt.programs.program import encode
from lifequilt.wording import option

Format = Literal["grid", "cells", "rle"]


@checks_arguments
def read(source: Source, **options: Unpack[Options]) -> Grid:
    """Return the grid of a pattern or a program, which is never run."""
    return public_grid(shown_grid(load(source, **options)))


@checks_arguments
def show(
    source: Source,
    format: Format | None = None,
    *,
    output: File | None = None,
    png: File | None = None,
    view: View = "cells",
    width: int | None = None,
    mono: bool = False,
    **options: Unpack[Options],
) -> str:
    """Return a pattern or a program as the text of a pattern file, and save it as `output`.

    The format is by default the one that `output` is named for, or else "grid".
    With `png`, a picture is saved too.
    """
    style, path = Style(view, width, mono), None if output is None else Path(output)
    style.check_is_used("png", png)
    format_name = _format_for(path, format)
    settings = load(source, **options)
    check_destinations(settings, pattern=output, png=png)
    quilt = start_of(settings, with_margin=False).quilt if view == "source" else None
    grid = quilt.grid if quilt else shown_grid(settings)
    text = write_pattern(grid, format_name, path)
    if png:
        from lifequilt.pictures.painting import cell_painter, quilt_painter
        from lifequilt.pictures.saving import save_png

        if quilt:
            image = quilt_painter(quilt, style, grid.box).paint(grid, quilt.ragged_lengths)
        else:
            image = cell_painter(grid, grid.box, width).paint(grid)
        save_png(image, Path(png))
    if path:
        files.write(path, [text.encode(errors="replace")], len(text))
    return text


def _format_for(path: Path | None, chosen: str | None) -> str:
    """Return the format to write. Raise InputError if the file's name contradicts the choice."""
    named = pattern_format(path)
    if chosen and named and chosen != named:
        raise InputError(
            f"{path} would hold the {chosen} format, not {named}: "
            f"give {option('format', named)}, or another name"
        )
    return chosen or named or "grid"


@overload
def generate(source: Source, output: None = None, **options: Unpack[Options]) -> str: ...
@overload
def generate(source: Source, output: File | BinaryIO, **options: Unpack[Options]) -> Grid: ...
@checks_arguments
def generate(
    source: Source, output: File | BinaryIO | None = None, **options: Unpack[Options]
) -> Grid | str:
    """Return a pattern's program. Given a file or a binary stream, write it and return its grid."""
    if isinstance(output, io.TextIOBase):
        raise CallError("output must be a binary stream, such as sys.stdout.buffer")
    path = Path(output) if isinstance(output, str | os.PathLike) else None
    settings = load(source, default_set_for(path), **options)
    start = start_of(settings)
    start.check_is_one_program()
    quilt = start.quilt
    warn_of_costs(quilt.tiles, constant_size_forecast(quilt.grid.width, quilt.grid.height, 1))
    if output is None:
        return b"".join(encode(quilt)).decode()
    if isinstance(output, str | os.PathLike):
        check_destinations(settings, program=output)
        check_program_name(Path(output), quilt.tiles.language)
        files.write(Path(output), encode(quilt), quilt.program_bytes)
    else:
        files.check_stream_room(output, quilt.program_bytes)
        output.writelines(encode(quilt))
    return public_grid(quilt.as_written.grid)


@checks_arguments
def spiral(n: int) -> NDArray[np.int64]:
    """Return the numbers 1 to n squared, wound clockwise from the top left corner inward."""
    return np.array(list(spiral_rows(n)))

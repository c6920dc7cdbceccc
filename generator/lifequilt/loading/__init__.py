"""Load what the user names, and settle the rule, edges and tiles that it is to have."""

import os
from dataclasses import replace
from typing import Unpack

from lifequilt.errors import InputError, UnknownTilesError
from lifequilt.inputs import recording_inputs
from lifequilt.life.surface import ENDLESS
from lifequilt.loading.choices import Choices, Options, SetName, choose
from lifequilt.loading.settling import Settings, settle
from lifequilt.loading.sources import LoadedSource, Source, load_source
from lifequilt.programs.probing import find_surface
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import with_surface

LARGEST_PROBE = 2500  # cells


def load(
    source: Source | None,
    default_set: str = catalogue.DEFAULT,
    will_run: bool = False,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Settings:
    """Return the settings for a source and these options. With no source, they are for tiles only.

    If the tiles `will_run` and do not declare their edges, they are first run to find those out.
    """
    with recording_inputs() as inputs:
        choices = choose(**options)
        loaded = None if source is None else load_source(source, choices)
    if will_run and loaded:
        choices = _with_probed_edges(loaded, choices, timeout)
    return settle(loaded, choices, inputs, default_set)


def load_set(name: SetName, **options: Unpack[Options]) -> Settings:
    """Return the settings for a built-in set, a tile folder, or the tiles of a program."""
    is_built_in = isinstance(name, str) and catalogue.is_name(name)
    is_file = name == "-" or (os.path.exists(name) and not os.path.isdir(name))  # noqa: PTH110, PTH112
    if is_built_in or not is_file:
        return load(None, **options | {"tiles": name})
    try:
        settings = load(name, **options)
    except UnknownTilesError:
        settings = None
    if not (settings and settings.program):
        raise InputError(
            f"{os.fspath(name)} is not a program made of built-in tiles; "
            f"name a tile folder, or a built-in set ({', '.join(catalogue.NAMES)})"
        )
    return settings


def _with_probed_edges(source: LoadedSource, choices: Choices, timeout: float | None) -> Choices:
    """Return the choices, with the edges of a folder's tiles filled in if it declares none."""
    tiles, grid = choices.folder_tiles, source.grid
    if not tiles or tiles.surface:
        return choices
    # Tiles may work for only one size without saying so, so probe at the size that will be run.
    size = tiles.fixed_size or choices.size
    if not size and (grid.surface != ENDLESS or choices.margin is not None):
        box = grid.box.grown(choices.margin or 0)
        size = box.width, box.height
    if size and not tiles.fixed_size and size[0] * size[1] > LARGEST_PROBE:
        size = None
    surface = find_surface(tiles, size, timeout)
    return replace(choices, folder_tiles=with_surface(tiles, surface))

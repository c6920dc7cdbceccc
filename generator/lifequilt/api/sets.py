"""The functions that work on a tile set."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from lifequilt import files
from lifequilt.api.arguments import File, checks_arguments
from lifequilt.errors import InputError, ShapeError
from lifequilt.judge import judge
from lifequilt.judge.post import answer
from lifequilt.judge.scores import Score, score_of
from lifequilt.judge.verdict import Check, Verdict
from lifequilt.life.surface import DEAD_EDGES, ENDLESS
from lifequilt.loading import load_set
from lifequilt.loading.choices import RuleName, SetName, Size
from lifequilt.loading.settling import Settings
from lifequilt.loading.tile_choice import exact_tiles
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.explaining import explain_tiles
from lifequilt.tilesets.exporting import write_folder
from lifequilt.tilesets.folders import TEMPLATE
from lifequilt.tilesets.tileset import TileSet, tile_text
from lifequilt.wording import option


class VerifyOptions(TypedDict, total=False):
    """The keywords of `verify`."""

    rule: RuleName | None
    states: int | None
    edges: str | None
    size: Size | None
    run: str | Sequence[str] | None
    timeout: float | None
    keep: File | None
    thorough: bool


@checks_arguments
def tiles(
    name: SetName = catalogue.DEFAULT,
    output: File | None = None,
    *,
    rule: RuleName | None = None,
    edges: str | None = None,
    states: int | None = None,
    template: bool = False,
) -> dict[int, str]:
    """Return the text of each state's tile. With `output`, also write the set as a tile folder.

    With `template`, the folder holds one commented `tile.j2` in place of the text tiles.
    """
    if template and output is None:
        raise InputError(
            f"{option('template', True)} writes a folder: name it, as in {option('output', 'mine')}"
        )
    settings = load_set(name, rule=rule, states=states, edges=edges)
    chosen = exact_tiles(settings)
    if output is not None:
        write_folder(chosen, Path(output), settings.inputs, template)
    return {state: tile_text(tile) for state, tile in chosen.by_state.items()}


@checks_arguments
def score(
    *names: SetName,
    rule: RuleName | None = None,
    edges: str | None = None,
    states: int | None = None,
    run: str | None = None,
) -> list[Score]:
    """Return the area of these sets, or of all built-in ones, with dead edges and on a torus."""
    scores = []
    for name in names or catalogue.NAMES:
        asked = load_set(name, rule=rule, states=states, edges=edges, run=run)
        surfaces = [asked.surface] if asked.choices.surface else catalogue.CHALLENGE_EDGES
        offered = [
            load_set(name, rule=rule, states=states, edges=surface.name, run=run)
            for surface in surfaces
            if asked.choices.builtin and catalogue.offers(str(name), asked.rule, surface)
        ]
        if not offered and (names or name == catalogue.DEFAULT):
            offered = [asked]  # a folder; or a set without such tiles, which raises an error below
        scores += [score_of(exact_tiles(settings)) for settings in offered]
    return scores


@checks_arguments
def explain(
    name: SetName = catalogue.DEFAULT,
    *,
    rule: RuleName | None = None,
    edges: str | None = None,
    states: int | None = None,
) -> str:
    """Return the live tile's code, a fragment to a line, each with its template's comment."""
    explanation = explain_tiles(exact_tiles(load_set(name, rule=rule, states=states, edges=edges)))
    if not explanation:
        raise InputError(
            f"no template makes the tiles in {os.fspath(name)}: write them as a {TEMPLATE}, "
            "with a {# comment #} after each fragment, and remove the text tiles; "
            f"tiles with {option('template', True)} writes one to start from"
        )
    return explanation.text() + "\n"


@checks_arguments
def verify(
    name: SetName,
    *,
    rule: RuleName | None = None,
    edges: str | None = None,
    states: int | None = None,
    size: Size | None = None,
    run: str | Sequence[str] | None = None,
    timeout: float | None = None,
    keep: File | None = None,
    thorough: bool = False,
) -> Verdict:
    """Return the judge's verdict. This runs the tiles with your rights: it is no sandbox."""
    if keep is not None:
        files.check_room(Path(keep), 0)
    try:
        sets, fixed_size = _sets_to_judge(
            name, run, rule=rule, states=states, edges=edges, size=size
        )
    except ShapeError as error:
        return Verdict(os.fspath(name), (Check("shape", "fail", str(error)),))
    return judge(sets, fixed_size, timeout, None if keep is None else Path(keep), thorough)


@checks_arguments
def verdicts(name: SetName, **options: Unpack[VerifyOptions]) -> Iterator[Verdict]:
    """Yield the verdict on a tile folder now, and again each time that it is saved."""
    if name in catalogue.NAMES or not Path(name).is_dir():
        raise InputError(f"{os.fspath(name)} is not a tile folder, so there is nothing to watch")

    from lifequilt.tilesets.watching import saves

    def judged() -> Iterator[Verdict]:
        for _ in saves(Path(name)):
            try:
                yield verify(name, **options)
            except (InputError, OSError) as error:
                yield Verdict(os.fspath(name), (Check("folder", "fail", str(error)),))

    return judged()


@checks_arguments
def post(
    name: SetName,
    *,
    rule: RuleName | None = None,
    edges: str | None = None,
    states: int | None = None,
    size: Size | None = None,
    run: str | Sequence[str] | None = None,
) -> str:
    """Return an answer for Code Golf Stack Exchange in Markdown, if the set passes the judge."""
    return answer(*_sets_to_judge(name, run, rule=rule, states=states, edges=edges, size=size))


def _sets_to_judge(
    name: SetName, run: str | Sequence[str] | None, **options: Any
) -> tuple[list[TileSet], tuple[int, int] | None]:
    """Return a copy of the set for each command, and the grid size if only one is to be tried."""
    runs: list[str | None] = [run] if isinstance(run, str) else list(run or ())
    all_settings = [load_set(name, run=command, **options) for command in runs or [None]]
    sets = [exact_tiles(_keeping_endless_tiles(settings)) for settings in all_settings]
    return sets, sets[0].fixed_size or all_settings[0].choices.size


def _keeping_endless_tiles(settings: Settings) -> Settings:
    """Keep an endless program's tiles. Elsewhere a size means dead edges, but not to the judge."""
    is_endless = settings.program and settings.program.tiles.surface == ENDLESS
    boxed_by_size = settings.surface == DEAD_EDGES and not settings.choices.surface
    return replace(settings, surface=ENDLESS) if is_endless and boxed_by_size else settings

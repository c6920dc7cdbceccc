"""The functions that work on a tile set."""

import os
from pathlib import Path

from lifequilt.api.arguments import File, checked
from lifequilt.errors import ShapeError
from lifequilt.judge import judge
from lifequilt.judge.post import answer
from lifequilt.judge.scores import Score, score_of
from lifequilt.judge.verdict import Check, Verdict
from lifequilt.loading import load
from lifequilt.loading.choices import SetName, Size
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.folders import write_folder
from lifequilt.tilesets.tileset import tile_text


@checked
def tiles(
    name: SetName = catalogue.DEFAULT,
    output: File | None = None,
    *,
    rule: str | None = None,
    edges: str | None = None,
) -> dict[int, str]:
    """The text of each state's tile; with `output`, the set is also written as a tile folder."""
    chosen = load(tiles=name, rule=rule, edges=edges).tiles()
    if output is not None:
        write_folder(chosen, Path(output))
    return {state: tile_text(tile) for state, tile in chosen.by_state.items()}


@checked
def score(
    *names: SetName, rule: str | None = None, edges: str | None = None, run: str | None = None
) -> list[Score]:
    """The size of these sets, or of all built-in ones, for each kind of edge that they have."""
    scores = []
    for name in names or catalogue.NAMES:
        asked = load(tiles=name, rule=rule, edges=edges, run=run)
        surfaces = [asked.surface] if asked.choices.surface else catalogue.BOTH
        offered = [
            load(tiles=name, rule=rule, edges=surface.name, run=run)
            for surface in surfaces
            if asked.choices.builtin and catalogue.offers(str(name), asked.rule, surface)
        ]
        if not offered and (names or name == catalogue.DEFAULT):
            offered = [asked]  # a folder, or the reason why not
        scores += [score_of(settings.tiles()) for settings in offered]
    return scores


@checked
def verify(
    name: SetName,
    *,
    rule: str | None = None,
    edges: str | None = None,
    size: Size | None = None,
    run: str | None = None,
    timeout: float | None = None,
) -> Verdict:
    """The judge's verdict on a set. This runs the tiles with your rights: it is no sandbox."""
    try:
        settings = load(tiles=name, rule=rule, edges=edges, size=size, run=run)
    except ShapeError as error:
        return Verdict(os.fspath(name), (Check("shape", "fail", str(error)),))
    chosen = settings.tiles()
    return judge(chosen, chosen.size or settings.choices.size, timeout)


@checked
def post(
    name: SetName,
    *,
    rule: str | None = None,
    edges: str | None = None,
    size: Size | None = None,
    run: str | None = None,
) -> str:
    """An answer for Code Golf Stack Exchange, in Markdown, for a set that passes the judge."""
    settings = load(tiles=name, rule=rule, edges=edges, size=size, run=run)
    chosen = settings.tiles()
    return answer(chosen, chosen.size or settings.choices.size)

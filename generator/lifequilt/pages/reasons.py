"""Find the reason for each character of each tile: the template's comment on its fragment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from lifequilt.life.surface import Surface
from lifequilt.tilesets.designs.packed import Packed
from lifequilt.tilesets.explaining import (
    Explanation,
    Fragment,
    explain_folder,
    explain_template,
    find_design,
)
from lifequilt.tilesets.tileset import TileSet

NO_REASON = -1
CLOSING_CHARACTERS = ")]};, \n"
FIRST_STAND_IN = 0x4E00  # the start of a long run of printable characters that no tile holds

Runs = list[tuple[int, int]]  # a tile's text in reading order, as a reason's number and a length


@dataclass(frozen=True)
class Reason:
    """Why some characters of a tile are there."""

    text: str
    quotes_code: bool = True  # whether the page shows those characters beside the reason


def tile_reasons(tiles: TileSet) -> tuple[list[Reason], list[Runs]]:
    """Return a set's reasons, and for each tile the runs of characters that they explain."""
    if explanations := explain_folder(tiles, tiles.rule.alphabet):
        return _in_whole_tiles(tiles, explanations)
    return _in_built_in_tiles(tiles)


@lru_cache(maxsize=64)  # a page has the same tiles for several kinds of edges
def _in_built_in_tiles(tiles: TileSet) -> tuple[list[Reason], list[Runs]]:
    """Return the reasons from the design that makes these tiles; none if no design does."""
    if not (found := find_design(tiles)):
        return _in_whole_tiles(tiles, {})
    design, surface = found
    if isinstance(design, Packed):
        return _in_packed_tiles(tiles, design, surface)
    values = design.values(tiles.rule, surface)
    explanations = {
        state: explain_template(design.template, values | {"state": state})
        for state in tiles.rule.alphabet
    }
    return _in_whole_tiles(tiles, explanations)


def _in_whole_tiles(
    tiles: TileSet, explanations: Mapping[int, Explanation]
) -> tuple[list[Reason], list[Runs]]:
    """Return the reasons in tiles that are exactly what their template renders."""
    numbers: dict[tuple[int, str], int] = {}  # by a fragment's place and reason
    tile_runs = []
    for state in tiles.rule.alphabet:
        runs = []
        fragments = explanations[state].fragments if state in explanations else ()
        for place, fragment in enumerate(_merged(fragments)):
            key = place, fragment.reason
            number = numbers.setdefault(key, len(numbers)) if fragment.reason else NO_REASON
            runs.append((number, len(fragment.text.replace("\n", ""))))
        tile_runs.append(runs)
    return [Reason(text) for _, text in numbers], tile_runs


def _in_packed_tiles(
    tiles: TileSet, design: Packed, surface: Surface
) -> tuple[list[Reason], list[Runs]]:
    """Return the reasons in tiles whose code is cut up and quoted.

    To see where each fragment goes, it is respelt in a character of its own, and packed again.
    """
    plan = design.plan(tiles.rule, surface)
    fragments = _merged(explain_template(design.template, plan.values).fragments)
    stand_in_code = "".join(
        chr(FIRST_STAND_IN + number) if character.isprintable() else character
        for number, fragment in enumerate(fragments)
        for character in fragment.text
    )
    frame, state = len(fragments), len(fragments) + 1  # the reasons for what packing adds
    is_shared = [
        [len(set(column)) == 1 for column in zip(*set(lines), strict=True)]
        for lines in zip(*tiles.tiles, strict=True)
    ]

    @cache  # as most lines are the same in every tile
    def runs_in(y: int, line: str) -> Runs:
        numbers = []
        for character, shared in zip(line, is_shared[y], strict=True):
            added = frame if shared else state
            numbers.append(
                ord(character) - FIRST_STAND_IN if ord(character) >= FIRST_STAND_IN else added
            )
        return [(number, len(list(run))) for number, run in groupby(numbers)]

    tile_runs = [
        [run for y, line in enumerate(tile) for run in runs_in(y, line)]
        for tile in plan.pack(stand_in_code)
    ]
    reasons = [Reason(fragment.reason) for fragment in fragments]
    reasons += (Reason(text, False) for text in (design.frame_reason, design.state_reason))
    return reasons, tile_runs


def _merged(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Join each fragment with no reason to the next; or to the last, if it only closes that."""
    merged, waiting = list[Fragment](), ""
    for fragment in fragments:
        if fragment.reason:
            merged.append(Fragment(waiting + fragment.text, fragment.reason))
            waiting = ""
        elif merged and not waiting and not fragment.text.strip(CLOSING_CHARACTERS):
            merged[-1] = Fragment(merged[-1].text + fragment.text, merged[-1].reason)
        else:
            waiting += fragment.text
    return [*merged, Fragment(waiting, "")] if waiting else merged

"""Measure tile sets, and list their areas beside the best known answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifequilt.life.rules.block import LIFE
from lifequilt.tilesets.tileset import TileSet

COLUMNS = ("set", "language", "edges", "width", "height", "area", "note")

# Answers to question 35974 on Code Golf Stack Exchange: language, edges, width, height, note.
BEST_KNOWN = (
    ("Perl", "dead", 233, 1, "quoted, not run"),
    ("JavaScript", "-", 239, 1, "quoted, not run; fixed size"),
    ("Python", "torus", 67, 17, "quoted, not run; pattern visible"),
)


@dataclass(frozen=True)
class Score:
    """A set's measurements. `edges` is None for a folder that does not say."""

    name: str
    language: str
    width: int
    height: int
    area: int
    rule: str
    edges: str | None
    fixed_size: str | None = None  # the one size of grid that the tiles are for, if so
    verified: bool = True  # False for a folder: scoring only measures it


def score_of(tiles: TileSet) -> Score:
    """Return a set's measurements."""
    language = "/".join(leg.language.name for leg in tiles.legs)
    size = tiles.fixed_size and f"{tiles.fixed_size[0]}x{tiles.fixed_size[1]}"
    area, rule = tiles.width * tiles.height, tiles.rule.name
    edges = tiles.surface.name if tiles.surface else None
    built_in = tiles.folder is None
    return Score(tiles.name, language, tiles.width, tiles.height, area, rule, edges, size, built_in)


def table_rows(scores: Sequence[Score]) -> list[tuple[str, ...]]:
    """Return rows under `COLUMNS`: these scores from the smallest up, then the best known."""
    entries = []
    for score in sorted(scores, key=lambda score: score.area):
        notes = [
            "" if score.rule == LIFE.name else score.rule,
            f"fixed size {score.fixed_size}" if score.fixed_size else "",
            "" if score.verified else "not verified: score only measures",
        ]
        edges, note = score.edges or "-", "; ".join(filter(None, notes))
        entries.append((score.name, score.language, edges, score.width, score.height, note))
    entries += [("best known", *answer) for answer in BEST_KNOWN]
    return [
        (name, language, edges, str(width), str(height), str(width * height), note)
        for name, language, edges, width, height, note in entries
    ]

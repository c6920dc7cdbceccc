"""Areas, beside the best answers known."""

from collections.abc import Sequence
from dataclasses import dataclass

from lifequilt.notation import rule_name
from lifequilt.tileset import TileSet


@dataclass(frozen=True)
class Score:
    """A tile's size. A `quoted` one is someone else's answer, which we have not run."""

    name: str
    language: str
    width: int
    height: int
    area: int
    rule: str
    edges: str | None
    quoted: bool = False
    note: str = ""


def _quoted(language: str, width: int, height: int, edges: str | None, note: str) -> Score:
    return Score("best known", language, width, height, width * height, "B3/S23", edges, True, note)


# Answers to question 35974 on Code Golf Stack Exchange.
BEST_KNOWN = (
    _quoted("Perl", 233, 1, "dead", ""),
    _quoted("JavaScript", 239, 1, None, "fixed size"),
    _quoted("Python", 67, 17, "torus", "pattern visible"),
)


def score_of(tiles: TileSet) -> Score:
    """A set's measurements."""
    language, area = tiles.command.language.name, tiles.width * tiles.height
    rule = rule_name(tiles.rule)
    return Score(tiles.name, language, tiles.width, tiles.height, area, rule, tiles.edges)


def table(scores: Sequence[Score]) -> str:
    """These scores and the best known, as a table that is also Markdown."""
    rows: list[tuple[str, ...]] = [("set", "language", "edges", "width", "height", "area", "note")]
    for score in (*scores, *BEST_KNOWN):
        notes = [
            "quoted, not run" * score.quoted,
            score.note,
            score.rule * (score.rule != "B3/S23"),
        ]
        sizes = (str(score.width), str(score.height), str(score.area))
        rows.append(
            (score.name, score.language, score.edges or "-", *sizes, "; ".join(filter(None, notes)))
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    numeric = range(3, 6)
    rows.insert(1, tuple("-" * (w - 1) + "-:"[i in numeric] for i, w in enumerate(widths)))
    return "\n".join(
        "| "
        + " | ".join(
            cell.rjust(width) if i in numeric else cell.ljust(width)
            for i, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        + " |"
        for row in rows
    )

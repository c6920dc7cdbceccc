"""Measure the judge: spoil each built-in set in small ways, and see that no wrong one passes."""

import random
import re
import string
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import lifequilt
from lifequilt.judge import judge, shrinking
from lifequilt.judge.examiner import Examiner
from lifequilt.judge.trials import Planner
from lifequilt.life.soups import soup
from lifequilt.life.surface import DEAD_EDGES
from lifequilt.loading import load_set
from lifequilt.loading.tile_choice import exact_tiles
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import TileSet
from measure import heading, row

CHARACTERS = 250  # places in a tile, besides its constants
LONG_RUN, LONGEST_SIDE = 80, 32  # soups, of any size to this and any density
SHORTER_SIDES = {"golf-file": 14, "vyxal": 14}  # for the slowest sets
USUAL_SETS = [name for name in catalogue.NAMES if name != "vyxal"]  # it takes a second to start
KINDS = (string.digits, "+-*/%&|^~<>=", "()[]{},;:.", string.ascii_letters)
FATES = ("fail verify", "never seen wrong", "wrong, yet pass")


def edits(tiles: TileSet, chance: random.Random) -> Iterator[tuple[int, int, str]]:
    """Yield a line, a column and new text: each constant up and down, then random characters."""
    lines = tiles.tiles[1]
    for y, line in enumerate(lines):
        for number in re.finditer(r"\d+", line):
            for text in (str(int(number[0]) + step) for step in (-1, 1)):
                if len(text) == len(number[0]):
                    yield y, number.start(), text
    places = [(y, x) for y, line in enumerate(lines) for x, c in enumerate(line) if c not in " #@"]
    for y, x in chance.sample(places, min(CHARACTERS, len(places))):
        kind = next((kind for kind in KINDS if lines[y][x] in kind), "".join(KINDS))
        if kind == string.ascii_letters:  # another of its own names is likelier to run
            kind = "".join(sorted(set(kind) & set("".join(lines))))
        yield y, x, chance.choice(kind.replace(lines[y][x], ""))


def mutants(tiles: TileSet) -> Iterator[TileSet]:
    """Yield the set with one edit, made alike to both tiles where they agree."""
    for y, x, text in dict.fromkeys(edits(tiles, random.Random(0))):
        end = x + len(text)
        if len({tile[y][x:end] for tile in tiles.tiles}) == 1:
            spoiled = ((*t[:y], t[y][:x] + text + t[y][end:], *t[y + 1 :]) for t in tiles.tiles)
            yield replace(tiles, tiles=tuple(spoiled))


def fate(tiles: TileSet) -> str:
    """Return one of FATES. Most mutants fail the judge's first grids, so those come first."""
    examiner = Examiner(tiles, tiles.surface or DEAD_EDGES)
    plan = Planner(tiles, examiner.surface, tiles.fixed_size)
    first = [plan.uniform(), next(plan.trials())]
    if any(examiner.examine(cells) for trial in first for cells in trial.grids):
        return FATES[0]
    chance, side = random.Random(1), SHORTER_SIDES.get(tiles.name, LONGEST_SIDE)
    for seed in range(1000, 1000 + LONG_RUN):
        size = tiles.fixed_size or (chance.randint(1, side), chance.randint(1, side))
        if examiner.examine(soup(tiles.rule, size, seed, chance.random())):
            return FATES[2] if judge([tiles], tiles.fixed_size).ok else FATES[0]
    return FATES[1]


def mutation(folder: Path, *names: str) -> None:
    """Print what becomes of each set's mutants. A relay's first leg is the one spoiled."""
    shrinking.SECONDS = 0
    heading("Mutants of the built-in tiles", "set", "edges", "mutants", *FATES)
    for score in lifequilt.score(*(names or USUAL_SETS)):
        fates = Counter(map(fate, mutants(exact_tiles(load_set(score.name, edges=score.edges)))))
        row(score.name, score.edges, fates.total(), *(fates[name] for name in FATES))


if __name__ == "__main__":
    mutation(Path(), *sys.argv[1:])

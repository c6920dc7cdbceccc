"""Build the patterns that need no file: classic patterns, random soups, spirals and words."""

import logging
import re
import secrets

import numpy as np

from lifequilt.errors import InputError
from lifequilt.life.grid import Grid
from lifequilt.life.rules import Rule, has_dead
from lifequilt.limits import number, parse_size
from lifequilt.patterns.formats import apgcode, runs
from lifequilt.patterns.lettering import draw_words
from lifequilt.patterns.pattern import Pattern
from lifequilt.patterns.spirals import spiral_grid

log = logging.getLogger(__name__)

CLASSICS = {
    "acorn": "bo$3bo$2o2b3o!",
    "beacon": "2o$2o$2b2o$2b2o!",
    "beehive": "b2o$o2bo$b2o!",
    "blinker": "3o!",
    "block": "2o$2o!",
    "diehard": "6bo$2o$bo3b3o!",
    "glider": "bo$2bo$3o!",
    "gosper-gun": "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
    "10bo5bo7bo$11bo3bo$12b2o!",
    "lwss": "bo2bo$o$o3bo$4o!",
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "pulsar": "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$"
    "o4bobo4bo2$2b3o3b3o!",
    "r-pentomino": "b2o$2o$bo!",
    "toad": "b3o$3o!",
}
ALIASES = {
    **dict.fromkeys(["gun", "gosper", "glidergun", "gosperglidergun"], "gosper-gun"),
    "lightweightspaceship": "lwss",
    **{name.replace("-", ""): name for name in CLASSICS},
}


def named_pattern(name: str, rule: Rule) -> Pattern | None:
    """Return the pattern that a name stands for under a rule, or None if it is no such name."""
    rest = name.partition(":")[2]
    if name.lower().startswith("random:"):
        return Pattern(_soup(rest, rule))
    if name.lower().startswith("text:"):
        return Pattern(draw_words(rest))
    if name.lower().startswith("spiral:"):
        if not re.fullmatch(r"[0-9]+", rest):
            raise InputError("write spiral:N, such as spiral:30")
        return Pattern(spiral_grid(number(rest), rule))
    if classic := ALIASES.get(re.sub(r"[ _-]", "", name.lower())):
        return Pattern(runs.decode(CLASSICS[classic].removesuffix("!"), line=1, states=2))
    return apgcode.read(name) if "." not in name and apgcode.claims(name) else None


def _soup(spec: str, rule: Rule) -> Grid:
    """Return the random grid for `WxH:SEED`. Without a seed, pick one and log it."""
    size, colon, seed = spec.partition(":")
    width, height = parse_size(size)
    if not colon:
        seed = str(secrets.randbelow(10**6))
        log.info("this soup is random:%dx%d:%s", width, height, seed)
    if not re.fullmatch(r"[0-9]+", seed):
        raise InputError("the seed in random:WxH:SEED is a whole number, 0 or more")
    # Unlike a Generator's methods, PCG64's raw stream is the same in every NumPy.
    count = width * height
    words = np.random.PCG64(number(seed)).random_raw((count + 3) // 4)
    draws = words.astype("<u8", copy=False).view("<u2")  # four of 16 bits from each word
    states = range(2) if has_dead(rule) else rule.alphabet
    return Grid.from_cells(draws[:count].reshape(height, width) % len(states) + states[0])

"""The built-in tile sets: one record for each design."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lifequilt.errors import InputError
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Surface
from lifequilt.running.languages import JAVASCRIPT, PERL, RUBY, VYXAL
from lifequilt.tilesets.designs import Design, FixedTiles, Rules
from lifequilt.tilesets.designs.bold import Bold
from lifequilt.tilesets.designs.carried import FAST, VISIBLE, Carried, Joined
from lifequilt.tilesets.designs.kernels import CELLWISE, LIFE_ROWS
from lifequilt.tilesets.designs.range_kernel import RANGE
from lifequilt.tilesets.designs.relay import Relay
from lifequilt.tilesets.designs.stream import ONE_DIGIT, Stream
from lifequilt.tilesets.designs.tree_kernel import TREE
from lifequilt.tilesets.tileset import TileSet
from lifequilt.wording import option

DEFAULT = "fast"
CHALLENGE_EDGES = (DEAD_EDGES, TORUS)  # the edges of the challenge, for which sets are scored
USUAL_EDGES = (*CHALLENGE_EDGES, ENDLESS)
EVERY_RULE = Rules("every rule", lambda rule: True)
SMALLEST = "the smallest area"
WITH_GIL = "CPython 3.10 or later, but not a free-threaded build"  # for its order of finalising
NEW_RUBY = "Ruby 2.7 or later, without frozen string literals"

# Several designs may share a name. The first that offers a rule and a surface makes those tiles.
# The last is the most general, and describes the set in `lifequilt tiles`.
CURRENT: tuple[Design, ...] = (
    Stream("fast", "stream/carrier.j2", surfaces=USUAL_EDGES),
    Carried(
        "fast",
        "carried/fast.j2",
        surfaces=CHALLENGE_EDGES,
        rules=EVERY_RULE,
        layout=FAST,
        kernels=(LIFE_ROWS, *CELLWISE, TREE, RANGE),
    ),
    Carried(
        "fast",
        "carried/fast.j2",
        surfaces=(ENDLESS,),
        rules=Rules("all other rules", lambda rule: not ONE_DIGIT.include(rule)),
        layout=FAST,
        kernels=(*CELLWISE, TREE, RANGE),
    ),
    Joined(
        "fast",
        "carried/fast.j2",
        "large grids; the default",
        surfaces=(),
        rules=EVERY_RULE,
        layout=FAST,
        kernels=(*CELLWISE, TREE),
    ),
    FixedTiles("golf", "golf-dead-185.j2", SMALLEST, cost=(3, 2), interpreter_needed=WITH_GIL),
    FixedTiles("golf", "golf-torus-191.j2", SMALLEST, surfaces=(TORUS,), cost=(35, 3)),
    FixedTiles(
        "golf-file",
        "golf-file-172.j2",
        "the smallest area; writes the file o",
        cost=(35_000, 3),
        output_file="o",
        interpreter_needed="CPython 3.10 or later",
    ),
    Carried(
        "visible",
        "carried/visible.j2",
        "the pattern shows in the text",
        surfaces=CHALLENGE_EDGES,
        rules=Rules("two-state rules", lambda rule: rule.alphabet == range(2)),
        layout=VISIBLE,
        kernels=CELLWISE,
    ),
    FixedTiles("perl", "perl-129.j2", SMALLEST, PERL, cost=(1, 1.2)),
    FixedTiles("javascript", "javascript-171.j2", SMALLEST, JAVASCRIPT, cost=(0.5, 1)),
    FixedTiles("ruby", "ruby-115.j2", SMALLEST, RUBY, cost=(35, 2), interpreter_needed=NEW_RUBY),
    FixedTiles(
        "vyxal",
        "vyxal-74.j2",
        "the smallest area of all",
        VYXAL,
        cost=(25, 1),
        interpreter_needed="Vyxal 2.21.5 (pip install vyxal==2.21.5)",
        markers=("`",),
    ),
    FixedTiles(
        "golf16", "golf16-151.j2", "the smallest area; fixed size 16x16", fixed_size=(16, 16)
    ),
    Bold("bold", "bold.j2", "the clearest picture", surfaces=USUAL_EDGES, memory_per_byte=3),
    Relay(
        "relay",
        "relay.j2",
        "then Ruby, Perl, JavaScript, and round",
        later_languages=(RUBY, PERL, JAVASCRIPT),
        cost=(0.8, 1.6),
    ),
)

# Programs made of these are still read and run. Nothing is ever removed from this list.
RETIRED: tuple[Design, ...] = (
    FixedTiles("golf", "retired/golf-dead-184.j2", cost=(2.5, 2), interpreter_needed=WITH_GIL),
    FixedTiles("golf", "retired/golf-dead-186.j2", cost=(3, 2), interpreter_needed=WITH_GIL),
    FixedTiles(
        "golf",
        "retired/golf-torus-194.j2",
        surfaces=(TORUS,),
        cost=(50, 3),
        interpreter_needed=WITH_GIL,
    ),
    FixedTiles("perl", "retired/perl-155.j2", language=PERL, cost=(1.4, 2)),
    FixedTiles("javascript", "retired/javascript-173.j2", language=JAVASCRIPT, cost=(0.5, 1)),
    FixedTiles("javascript", "retired/javascript-216.j2", language=JAVASCRIPT, cost=(10, 1)),
)

NAMES = tuple(dict.fromkeys(design.name for design in CURRENT))


@lru_cache(maxsize=256)
def render(design: Design, rule: Rule, surface: Surface) -> TileSet:
    """Return a design's tiles for a rule and a surface that it offers."""
    return design.render(rule, surface)


def design_for(name: str, rule: Rule, surface: Surface) -> Design:
    """Return the named set's current design, or raise InputError if it has no such tiles."""
    offering = [design for design in CURRENT if design.offers(rule, surface)]
    if design := next((design for design in offering if design.name == name), None):
        return design
    if not offering:
        where = f"on a {surface}"
        if surface == ENDLESS:
            where = "on the endless plane, as dead space comes alive"
        raise InputError(
            f"no set has tiles for {rule.name} {where}; "
            f"override it with {option('edges', 'dead')} or {option('edges', 'torus')}"
        )
    names = ", ".join(dict.fromkeys(design.name for design in offering))
    raise InputError(
        f"the {name} set has no tiles for {rule.name} with {surface.name} edges; "
        f"these sets do: {names} (choose with {option('tiles')})"
    )


def builtin(name: str, rule: Rule, surface: Surface) -> TileSet:
    """Return the named set's current tiles. `relay:ruby` starts a relay at its Ruby leg."""
    name, _, language = name.partition(":")
    tiles = render(design_for(name, rule, surface), rule, surface)
    legs = {"": tiles} | {leg.language.name.lower(): leg for leg in tiles.legs}
    if language.lower() not in legs:
        raise InputError(
            f"the {name} set has no tiles in {language}; it has {', '.join(filter(None, legs))}"
        )
    return legs[language.lower()]


def is_name(text: str) -> bool:
    """Return True if this names a built-in set, or one of its legs."""
    return bool(re.fullmatch(rf"({'|'.join(NAMES)})(:\w+)?", text))


def offers(name: str, rule: Rule, surface: Surface) -> bool:
    """Return True if the set with this name has tiles for a rule on a surface."""
    return any(design.name == name and design.offers(rule, surface) for design in CURRENT)


def listing() -> list[tuple[str, ...]]:
    """Return a row for each built-in set: its name, language, rules, edges and purpose."""
    rows: list[tuple[str, ...]] = []
    for design in {design.name: design for design in CURRENT}.values():
        surfaces = [s.name for s in (ENDLESS, *CHALLENGE_EDGES) if offers(design.name, LIFE, s)]
        edges = " or ".join(filter(None, [", ".join(surfaces[:-1]), surfaces[-1]]))
        rows.append(
            (design.name, design.language.name, design.rules.description, edges, design.purpose)
        )
    return rows


def candidates(lines: Sequence[str]) -> Iterator[TileSet]:
    """Yield every built-in set, current or retired, that text with these lines might be made of."""
    for design in (*CURRENT, *RETIRED):
        for rule, surface in design.guesses(lines):
            if design.offers(rule, surface):
                yield render(design, rule, surface)

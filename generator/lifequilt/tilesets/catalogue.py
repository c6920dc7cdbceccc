"""The built-in tile sets: one record for each template."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lifequilt.errors import InputError
from lifequilt.life.grid import EDGES, Edges
from lifequilt.life.notation import rule_name
from lifequilt.life.rules import LIFE, Rule
from lifequilt.tilesets import packing
from lifequilt.tilesets.kernels import guess_rules
from lifequilt.tilesets.languages import JAVASCRIPT, PERL, PYTHON, Language, builtin_command
from lifequilt.tilesets.templating import render_builtin
from lifequilt.tilesets.tileset import TileSet

DEFAULT = "fast"


@dataclass(frozen=True)
class Rules:
    """The rules that a design can apply."""

    words: str
    include: Callable[[Rule], bool]


EVERY_RULE = Rules("every rule", lambda rule: True)
TWO_STATES = Rules("two-state rules", lambda rule: rule.states == 2)
LIFE_ONLY = Rules("Life", lambda rule: rule == LIFE)


@dataclass(frozen=True)
class Design:
    """A template, and what it takes to render and run it."""

    name: str
    template: str
    purpose: str = ""
    language: Language = PYTHON
    edges: tuple[Edges, ...] = ("dead",)
    rules: Rules = LIFE_ONLY
    layout: packing.Layout | None = None  # None if the template gives the tile itself
    # For a golfed set: rough seconds for 100x100, and the power of the cells that they grow by.
    cost: tuple[float, float] = (0, 1)

    def offers(self, rule: Rule, edges: Edges) -> bool:
        """Whether there are tiles for this rule and these edges."""
        return (
            edges in self.edges
            and self.rules.include(rule)
            and not (rule.moore and edges == "dead")
        )


CURRENT = (
    Design(
        "fast",
        "fast.j2",
        "large grids; the default",
        edges=EDGES,
        rules=EVERY_RULE,
        layout=packing.FAST,
    ),
    Design("golf", "golf-dead.j2", "the smallest area", cost=(3, 2)),
    Design("golf", "golf-torus.j2", "the smallest area", edges=("torus",), cost=(35, 3)),
    Design(
        "visible",
        "visible.j2",
        "the pattern shows in the text",
        edges=EDGES,
        rules=TWO_STATES,
        layout=packing.VISIBLE,
    ),
    Design("perl", "perl.j2", "the smallest area", PERL, cost=(1, 1.2)),
    Design("javascript", "javascript.j2", "the smallest area", JAVASCRIPT, cost=(0.5, 1)),
)

# Programs made of these are still read and run. Nothing is ever removed from this list.
RETIRED = (
    Design("golf", "retired/golf-dead-184.j2", cost=(2.5, 2)),
    Design("golf", "retired/golf-torus-194.j2", edges=("torus",), cost=(50, 3)),
    Design("perl", "retired/perl-155.j2", language=PERL, cost=(1.4, 2)),
    Design("javascript", "retired/javascript-216.j2", language=JAVASCRIPT, cost=(10, 1)),
)

NAMES = tuple(dict.fromkeys(design.name for design in CURRENT))


@lru_cache(maxsize=256)
def render(design: Design, rule: Rule, edges: Edges) -> TileSet:
    """A design's tiles for a rule and edges that it offers."""
    if design.layout:
        tiles = packing.pack(design.template, design.layout, rule, edges)
    else:
        texts = (render_builtin(design.template, state=state) for state in rule.alphabet)
        tiles = tuple(tuple(text.split("\n")) for text in texts)
    ragged = bool(design.layout and design.layout.ragged and edges == "dead")
    command = builtin_command(design.language)
    return TileSet(design.name, tiles, rule, edges, command, ragged, design.cost)


def builtin(name: str, rule: Rule, edges: Edges) -> TileSet:
    """Today's tiles of the set with this name."""
    able = [design for design in CURRENT if design.offers(rule, edges)]
    for design in able:
        if design.name == name:
            return render(design, rule, edges)
    if not able:
        raise InputError(f"the rule {rule_name(rule)} needs a torus, not {edges} edges")
    raise InputError(
        f"the {name} set has no tiles for {rule_name(rule)} with {edges} edges; "
        f"these sets do: {', '.join(design.name for design in able)} (choose with --tiles)"
    )


def offered_edges(name: str, rule: Rule) -> list[Edges]:
    """The edges for which the set with this name has tiles for a rule."""
    named = [design for design in CURRENT if design.name == name]
    return [edges for edges in EDGES if any(design.offers(rule, edges) for design in named)]


def listing() -> str:
    """A line for each built-in set, saying what it has."""
    lines = []
    for name in NAMES:
        design = next(design for design in CURRENT if design.name == name)
        edges = " or ".join(offered_edges(name, LIFE))
        lines.append(
            f"{name:<12}{design.language.name:<12}{design.rules.words:<17}{edges:<15}{design.purpose}"
        )
    return "\n".join(lines)


def candidates(lines: Sequence[str]) -> Iterator[TileSet]:
    """Every built-in set, of today or retired, that text with these lines might be made of."""
    for design in (*CURRENT, *RETIRED):
        rules = [LIFE]
        if design.layout:
            codes = packing.unpack(design.layout, lines)
            rules = [rule for code in codes if code for rule in guess_rules(code)]
        for rule in dict.fromkeys(rules):
            yield from (render(design, rule, e) for e in design.edges if design.offers(rule, e))

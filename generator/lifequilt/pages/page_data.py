"""The data that a page holds: its patterns, tile sets and states. `web/data.js` describes it."""

from itertools import pairwise

from lifequilt.life.golly import how_golly_differs, why_golly_refuses
from lifequilt.life.grid import Grid
from lifequilt.life.lookup import rule_file_to_attach
from lifequilt.life.notation import golly_name, parse_rule
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE, BlockRule
from lifequilt.life.rules.named import NamedRule, same_rule
from lifequilt.life.rules.ranges import RangeRule
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, Bounds, Surface
from lifequilt.pages.reasons import Reason, tile_reasons
from lifequilt.pages.tile_menu import MenuEntry, menu_entries
from lifequilt.patterns.formats import runs
from lifequilt.patterns.marked_rules import runs_as_plain_rule
from lifequilt.patterns.named import CLASSICS
from lifequilt.patterns.placement import place, usual_margin
from lifequilt.patterns.readers import read_pattern
from lifequilt.pictures.colours import INK, PAPER, palette
from lifequilt.pictures.tile_text import fold_width
from lifequilt.tilesets.tileset import Quilt, Tile
from lifequilt.wording import printable

LARGEST_PROGRAM = 100_000_000  # bytes; a browser holds several copies of it
WIREWORLD_STATES = ("empty", "electron head", "electron tail", "wire")

Json = dict[str, object]


def page_data(quilt: Quilt, title: str, was_unbounded: bool) -> Json:
    """Return the data for a page that opens with this quilt.

    If the source `was_unbounded` and has walls only because its tiles are for one size, the page
    returns to the endless plane when other tiles are chosen.
    """
    grid, rule = quilt.grid, quilt.grid.active_rule
    entries, opening = menu_entries(quilt)
    surfaces = dict.fromkeys(entry.surface for entry in entries)
    walled_by_tiles = was_unbounded and quilt.tiles.fixed_size and grid.surface == DEAD_EDGES
    reasons: dict[Reason, int] = {}  # many are shared by sets, so the page holds each only once
    sets = [_tile_set(entry, reasons) for entry in entries]
    colours = palette(rule)
    themed = {PAPER: "paper", INK: "ink"} if colours[0] == PAPER else {}
    return {
        "rule": rule.name,
        "isLife": rule == LIFE,
        "radius": rule.radius,
        "margin": usual_margin(rule),
        "rle": _rle_parts(rule),
        "firstState": rule.alphabet[0],
        "colours": [themed.get(colour, colour) for colour in colours],
        "stateNames": _state_names(rule),
        "patterns": _patterns(quilt, title),
        "edges": [_edges(surface, rule) for surface in surfaces],
        "sets": sets,
        "reasons": [{"text": reason.text, "quotesCode": reason.quotes_code} for reason in reasons],
        "openingSet": entries.index(opening),
        "openingEdges": (ENDLESS if walled_by_tiles else grid.surface).name,
        "largestProgram": LARGEST_PROGRAM,
    }


def _edges(surface: Surface, rule: Rule) -> Json:
    return {
        "name": surface.name,
        "label": "walls" if surface == DEAD_EDGES else str(surface).removesuffix(" plane"),
        "suffix": "" if surface == ENDLESS else ":" + surface.suffix("{width}", "{height}"),
        "needsSquareGrid": surface.allowed_size(1, 2) != (1, 2),
        "gollyWarning": _golly_warning(rule, None if surface == ENDLESS else Bounds(surface, 1, 1)),
    }


def _golly_warning(rule: Rule, bounds: Bounds | None) -> Json | None:
    """Return the notice for a saved RLE that Golly would refuse, or would run differently."""
    if refusal := why_golly_refuses(rule, bounds):
        return {"text": "Golly will not open this RLE:", "detail": f"{refusal}."}
    if difference := how_golly_differs(rule, bounds):
        return {"text": "Golly would run this RLE differently:", "detail": f"{difference}."}
    return None


def _tile_set(entry: MenuEntry, numbers: dict[Reason, int]) -> Json:
    """Return the data for a set, and add those of its reasons that are new to `numbers`."""
    tiles = entry.tiles
    reasons, tile_runs = tile_reasons(tiles)
    first, *later = tiles.tiles
    return {
        "name": entry.name,
        "edges": entry.surface.name,
        "isBuiltIn": tiles.folder is None,
        "movesFrame": tiles.surface == ENDLESS,
        "language": tiles.language.name,
        "interpreter": entry.interpreter,
        "extension": tiles.language.suffix,
        "tiles": [first, *(_without_shared_lines(tile, first) for tile in later)],
        "foldWidth": fold_width(first),
        "size": tiles.fixed_size,
        "ragged": tiles.ragged and entry.surface != ENDLESS,
        "finalNewline": tiles.final_newline,
        "reasonNumbers": [numbers.setdefault(reason, len(numbers)) for reason in reasons],
        "fragmentRuns": [
            None if new == last else new for last, new in pairwise([None, *tile_runs])
        ],
    }


def _without_shared_lines(tile: Tile, first: Tile) -> list[str | None]:
    """Return a tile's lines, with None for each that the first tile has too, to save space."""
    return [None if line == shared else line for line, shared in zip(tile, first, strict=True)]


def _rle_parts(rule: Rule) -> Json:
    """Return what an RLE file says of the rule, as `write_pattern` would write it."""
    spelt = golly_name(rule.name)
    comment = f"#C The rule is {rule.name}, which Golly reads only as a MAP."
    # Without its file, a LifeHistory pattern is read as plain Life, unless it has one of these.
    states = [s for s in rule.alphabet if not runs_as_plain_rule(rule.name, Grid(1, 1, bytes([s])))]
    rule_file = rule_file_to_attach(rule, always=len(states) < len(rule.alphabet))
    return {
        "rule": spelt,
        "comment": comment if spelt != rule.name else None,
        "ruleFile": rule_file and printable(rule_file.strip()),
        "statesImplyingRule": states if rule_file and not rule_file_to_attach(rule) else [],
    }


def _state_names(rule: Rule) -> dict[int, str]:
    """Return the names of those states that have one."""
    if same_rule(rule, parse_rule("WireWorld")):
        return dict(enumerate(WIREWORLD_STATES))
    if isinstance(rule, BlockRule | RangeRule):
        return dict.fromkeys(rule.alphabet, "dying") | {0: "dead", 1: "live"}
    return dict(rule.state_names) if isinstance(rule, NamedRule) else {}


def _patterns(quilt: Quilt, title: str) -> list[Json]:
    """Return the page's own pattern, and the classics if they mean anything under its rule."""
    rule = quilt.grid.active_rule
    opening = _pattern(title, quilt.grid) | {"lengths": quilt.ragged_lengths}
    names = CLASSICS if rule.alphabet == range(2) and rule.radius == 1 else {}
    patterns = [opening]
    for name, text in names.items():
        grid = place(read_pattern(text.encode()).frame, ENDLESS, None, None, usual_margin(rule))
        if (name, grid.box, grid.cells) != (title, quilt.grid.box, quilt.grid.cells):
            patterns.append(_pattern(name, grid))
    return patterns


def _pattern(name: str, grid: Grid) -> Json:
    return {
        "name": name,
        "box": grid.box._asdict(),
        "generation": grid.generation,
        "runs": "".join(runs.encode(grid, many_states=max(grid.cells) > 1)),
    }

"""Write a verified tile set as an answer for Code Golf Stack Exchange."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from lifequilt.errors import ProgramError
from lifequilt.judge import judge
from lifequilt.judge.commands import without_shims
from lifequilt.judge.markdown import code_block, escaped
from lifequilt.judge.post_example import example, run_line
from lifequilt.judge.verdict import Verdict
from lifequilt.life.rules.block import LIFE
from lifequilt.life.soups import Size
from lifequilt.life.surface import DEAD_EDGES, ENDLESS, TORUS, Surface, surface_named
from lifequilt.running.languages import LANGUAGES
from lifequilt.running.privacy import HIDDEN
from lifequilt.tilesets.explaining import explain_tiles
from lifequilt.tilesets.folders import TEMPLATE
from lifequilt.tilesets.tileset import TileSet, state_name, tile_text
from lifequilt.wording import option

log = logging.getLogger(__name__)

MAX_LENGTH = 29_998  # characters; with its newline, under the 30,000 that an answer may have
RELAY = "Each language's program prints the next one's tiles, and the last the first's."


def answer(sets: Sequence[TileSet], fixed: Size | None) -> str:
    """Return the answer in Markdown. Raise ProgramError if the tiles fail under any command."""
    verdict = judge(sets, fixed)
    if not verdict.ok:
        report = replace(verdict, unaudited=())  # these commands may hold secrets
        raise ProgramError(f"these tiles fail the judge, so there is no answer to post\n{report}")
    tiles = replace(sets[0], surface=surface_named(verdict.edges))
    if tiles.language == tiles.command.language and tiles.language not in LANGUAGES:
        log.warning('name the language in tiles.toml, as in language = "Lua"')
    # Leaderboards read the language up to the first comma, and the last number as the score.
    label = f"fixed size {verdict.fixed_size}, " if fixed else ""
    score = f"{tiles.width} x {tiles.height} = {verdict.area}"
    required = [f"# {escaped(verdict.language)}, {label}{score}", _summary(tiles, verdict)]
    for leg in tiles.legs:
        required += _tiles_section(leg)
    text = "\n\n".join(required)
    if len(text) > MAX_LENGTH:
        log.warning(
            "the answer has %s characters, and the site takes 30,000: the tiles alone are too "
            "large, so link to them",
            f"{len(text):,}",
        )
    text = _add_if_room(text, "example", ["## Try it", *example(without_shims(tiles), fixed)])
    if explanation := _explanation(tiles):
        text = _add_if_room(text, "explanation", ["## How it works", code_block(explanation)])
    return text


def _add_if_room(text: str, name: str, paragraphs: list[str]) -> str:
    """Return the text with a section added, or warn that the section does not fit."""
    if len(longer := "\n\n".join([text, *paragraphs])) <= MAX_LENGTH:
        return longer
    log.warning("the %s is left out, to stay under the site's 30,000 characters", name)
    return text


def _explanation(tiles: TileSet) -> str | None:
    """Return the template's comments beside the code, in the language's own comment marks."""
    found = explain_tiles(tiles)
    if not found or not (found.headers or any(fragment.reason for fragment in found.fragments)):
        log.warning(
            "the answer has no explanation, as no commented %s makes these tiles; "
            "tiles with %s writes one to start from",
            TEMPLATE,
            option("template", True),
        )
        return None
    return found.text(tiles.language.comment)


def _summary(tiles: TileSet, verdict: Verdict) -> str:
    """Return a paragraph on what the tiles do, and on which interpreters they were tested."""
    size, surface = verdict.fixed_size, tiles.surface or DEAD_EDGES
    shape = "grid" if surface.allowed_size(2, 1) == (2, 1) else "square grid"
    sentences = [
        f"Fixed size: the grid must be {size}." if size else f"Any {shape} from 1x1.",
        _edges(surface),
        "" if tiles.rule == LIFE else f"The rule is {escaped(verdict.rule)}.",
        RELAY if tiles.relay_legs else "",
        f"It needs {escaped(tiles.interpreter_needed)}." if tiles.interpreter_needed else "",
        f"Tested with {escaped(', '.join(verdict.interpreters))}.",
    ]
    return " ".join(filter(None, sentences))


def _edges(surface: Surface) -> str:
    if surface == DEAD_EDGES:
        return "Cells outside the grid are dead."
    if surface == ENDLESS:
        return "The plane is endless: the grid slides or grows when life reaches its edge."
    suffix = "" if surface == TORUS else f" (Golly's `:{surface.suffix('w', 'h')}`)"
    return f"The edges wrap: a {surface}{suffix}."


def _tiles_section(tiles: TileSet) -> list[str]:
    """Return the paragraphs that give one language's command and tiles."""
    run = run_line(tiles)
    if f"={HIDDEN}" in run:
        log.warning("the values of variables are left out of the command: %s", run)
    sentences = [
        "" if tiles.final_newline else "The program's last line has no newline.",
        f"It writes the file {escaped(tiles.output_file)}." if tiles.output_file else "",
        "Run it with:",
    ]
    parts = [f"## {escaped(tiles.language.name)}"] if tiles.relay_legs else []
    parts += [" ".join(filter(None, sentences)), code_block(run)]
    for state, tile in tiles.by_state.items():
        title = state_name(state).capitalize() if state < 2 else f"State {state}"
        parts += [f"{title} tile:", code_block(tile_text(tile))]
    return parts

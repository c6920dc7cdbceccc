"""Read a tile folder."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError, prefix_errors
from lifequilt.inputs import TILES, note_input
from lifequilt.life.lookup import tile_folder_rule
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE
from lifequilt.life.rules.named import same_rule
from lifequilt.life.surface import surface_named
from lifequilt.limits import parse_size
from lifequilt.running import shell
from lifequilt.running.commands import DEFAULT_COMMAND, Command
from lifequilt.running.languages import PYTHON, Language, language_named
from lifequilt.tilesets import sandbox
from lifequilt.tilesets.settings import FolderSettings, parse_settings
from lifequilt.tilesets.tileset import Tile, TileSet, check_shape, run_by, state_name

log = logging.getLogger(__name__)

SETTINGS = "tiles.toml"
TEMPLATE = "tile.j2"
SET_FILE_NAME = re.compile(r"(dead|live|[0-9]{1,3})\.txt|tiles\.toml|tile\.j2")
MAX_TILE_BYTES = sandbox.MAX_TILE_BYTES


def read_folder(folder: Path, rule: Rule | None, command: Command | None) -> TileSet:
    """Return the set in a folder; a rule or a command given here overrides its settings."""
    settings = _settings(folder)
    if not settings.relay:
        return _read_leg(folder, settings, rule, command)
    first = _read_leg(folder, settings, rule, None)
    places = [folder / name for name in settings.relay.split()]
    later = [_read_leg(place, _settings(place), first.rule, None) for place in places]
    all_tiles = {
        f"{leg.name}, state {state}": tile
        for leg in (first, *later)
        for state, tile in leg.by_state.items()
    }
    check_shape(all_tiles)
    later = [
        replace(leg, name=first.name, surface=first.surface, fixed_size=first.fixed_size)
        for leg in later
    ]
    relay = replace(first, relay_legs=tuple(later))
    return run_by(relay, command) if command else relay


def _read_leg(
    folder: Path, settings: FolderSettings, rule: Rule | None, command: Command | None
) -> TileSet:
    """Return the tiles that lie in this folder itself, without any later legs of a relay."""
    with prefix_errors(folder / SETTINGS):
        rule = _rule(folder, settings.rule, rule)
        surface = None if settings.edges is None else surface_named(settings.edges)
        size = None if settings.size is None else parse_size(settings.size)
        named = language_named(settings.language.strip()) if settings.language else None
        if command:  # a path given as an option is sought in the current directory first
            command = replace(command, places=(*command.places, folder.absolute()))
        command = command or _command(folder, settings.run, named)
    for path in (*folder_files(folder), *command.files.values()):
        note_input(path, TILES)
    language = named or command.language
    # A name that we do not know may be a dialect of the interpreter's language.
    usual_suffix = language.suffix if language.suffix != ".txt" else command.language.suffix
    tiles = _tiles(folder, rule)
    check_shape(tiles)
    return TileSet(
        str(folder),
        tuple(tiles.values()),
        rule,
        surface,
        replace(language, suffix=settings.extension or usual_suffix),
        command,
        fixed_size=size,
        output_file=settings.output,
        final_newline=settings.final_newline,
        folder=folder,
    )


def _rule(folder: Path, name: str | None, chosen: Rule | None) -> Rule:
    """Return the chosen rule, or else the folder's, whose file may lie beside the tiles."""
    if name is None:
        return chosen or LIFE
    try:
        declared = tile_folder_rule(name, folder)
    except InputError:
        if not chosen:
            raise
    else:
        if not chosen or same_rule(declared, chosen):
            return chosen or declared
        name = declared.name
    log.warning("the tiles in %s are for %s, not %s", folder, name, chosen.name)
    return chosen


def _command(folder: Path, run: str | None, language: Language | None) -> Command:
    if run is not None:
        return Command(shell.split(run), (folder.absolute(), Path.cwd()))
    if not language or language.interpreter == PYTHON.interpreter:
        return DEFAULT_COMMAND
    if not language.interpreter:
        raise InputError(f"say how to run {language.name}, as in run = 'COMMAND {{}}'")
    return Command((language.interpreter,))


def folder_files(folder: Path) -> list[Path]:
    """Return the files in a folder that are, or would be, part of a set."""
    return [path for path in sorted(folder.glob("*")) if SET_FILE_NAME.fullmatch(path.name)]


def _settings(folder: Path) -> FolderSettings:
    path = folder / SETTINGS
    text = read_small_text(path) if path.exists() else ""
    with prefix_errors(path):
        return parse_settings(text)


def _tiles(folder: Path, rule: Rule) -> dict[str, Tile]:
    """Return each state's tile, keyed by where it comes from."""
    template = folder / TEMPLATE
    texts: dict[int, tuple[str, str]] = {}  # for each state: where its text is from, and the text
    for state in rule.alphabet:
        paths = folder / f"{state_name(state)}.txt", folder / f"{state}.txt"
        if path := next(filter(Path.is_file, paths), None):
            texts[state] = str(path), read_small_text(path)
        elif not template.is_file():
            raise InputError(
                f"{paths[0]} is missing: for the rule {rule.name} a tile folder needs it, "
                f"or a {TEMPLATE}"
            )
    if template.is_file() and texts:
        names = ", ".join(source for source, _ in texts.values())
        log.warning("%s is not used where there is a text tile: %s", template, names)
    if missing := tuple(state for state in rule.alphabet if state not in texts):
        rendered = sandbox.render_user(read_small_text(template), str(template), missing)
        for state, text in zip(missing, rendered, strict=True):
            texts[state] = f"{template} for state {state}", text
    return {
        source: tuple(text.removesuffix("\n").split("\n"))
        for _, (source, text) in sorted(texts.items())
    }


def read_small_text(path: Path) -> str:
    """Return a small file's text, however an editor saved it."""
    if path.stat().st_size > MAX_TILE_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_TILE_BYTES:,} bytes")
    with path.open("rb") as stream, prefix_errors(path):
        return re.sub(r"\r\n?", "\n", "".join(files.decoded(stream)))

"""Tile folders: read a user's, and write any set as one."""

import json
import logging
import re
import tomllib
from dataclasses import replace
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError, blaming
from lifequilt.life.notation import parse_rule, rule_or_unknown
from lifequilt.life.rules import Rule
from lifequilt.life.rules.block import LIFE
from lifequilt.life.surface import surface_named
from lifequilt.limits import parse_size
from lifequilt.tilesets.languages import DEFAULT_COMMAND, Command, parse_command
from lifequilt.tilesets.templating import render_user
from lifequilt.tilesets.tileset import Tile, TileSet, check_shape, run_by, state_name, tile_text

log = logging.getLogger(__name__)

SETTINGS = "tiles.toml"
TEMPLATE = "tile.j2"
KEYS = ("run", "rule", "edges", "size", "relay")
OUR_FILES = re.compile(r"(dead|live|[0-9]{1,3})\.txt|tiles\.toml|tile\.j2")
MAX_TILE_BYTES = 2**16


def read_folder(folder: Path, rule: Rule | None, command: Command | None) -> TileSet:
    """The set in a folder; a rule or a command given here overrides its settings."""
    settings = _settings(folder / SETTINGS)
    if "relay" not in settings:
        return _leg(folder, settings, rule, command)
    first = _leg(folder, settings, rule, None)
    places = [folder / name for name in settings["relay"].split()]
    later = [_leg(place, _settings(place / SETTINGS), first.rule, None) for place in places]
    check_shape(
        {
            f"{leg.name}, state {n}": tile
            for leg in (first, *later)
            for n, tile in leg.by_state.items()
        }
    )
    later = [replace(leg, name=first.name, surface=first.surface, size=first.size) for leg in later]
    relay = replace(first, later=tuple(later))
    return run_by(relay, command) if command else relay


def _leg(
    folder: Path, settings: dict[str, str], rule: Rule | None, command: Command | None
) -> TileSet:
    with blaming(folder / SETTINGS):
        rule = rule or (parse_rule(settings["rule"]) if "rule" in settings else LIFE)
        surface = surface_named(settings["edges"]) if "edges" in settings else None
        size = parse_size(settings["size"]) if "size" in settings else None
        command = command or (
            parse_command(settings["run"]) if "run" in settings else DEFAULT_COMMAND
        )
    if "rule" in settings and (declared := rule_or_unknown(settings["rule"])) != rule:
        log.warning("the tiles in %s are for %s, not %s", folder, declared.name, rule.name)
    tiles = dict(_tile(folder, state, rule) for state in rule.alphabet)
    if (folder / TEMPLATE).is_file() and (texts := [s for s in tiles if s.endswith(".txt")]):
        log.warning(
            "%s is not used where there is a text tile: %s", folder / TEMPLATE, ", ".join(texts)
        )
    check_shape(tiles)
    return TileSet(
        str(folder), tuple(tiles.values()), rule, surface, command.language, command, size=size
    )


def folder_files(folder: Path) -> list[Path]:
    """The files in a folder that are, or would be, part of a set."""
    return [path for path in sorted(folder.glob("*")) if OUR_FILES.fullmatch(path.name)]


def write_folder(tiles: TileSet, folder: Path) -> None:
    """Write a set's tiles and settings. Another set that is there is moved aside, whole."""
    places = [leg.language.name.lower() for leg in tiles.later]
    for leg, place in zip(tiles.later, places, strict=True):
        write_folder(leg, folder / place)
    settings = {
        "run": tiles.command.portable,
        "rule": tiles.rule.name,
        "edges": tiles.edges,
        "size": tiles.size and f"{tiles.size[0]}x{tiles.size[1]}",
        "relay": " ".join(places),
    }
    texts = {f"{state_name(state)}.txt": tile_text(t) for state, t in tiles.by_state.items()}
    texts[SETTINGS] = "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in settings.items()
        if value
    )
    contents = {folder / name: text.encode() for name, text in texts.items()}
    files.check_room(folder, sum(map(len, contents.values())))
    there = folder_files(folder)
    if any(not path.is_file() or path.read_bytes() != contents.get(path) for path in there):
        files.move_aside(there, f"the set that was in {folder}")
    for path, data in contents.items():
        files.write(path, [data])


def _settings(path: Path) -> dict[str, str]:
    try:
        settings = tomllib.loads(_text(path)) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from None
    for key, value in settings.items():
        if key not in KEYS:
            raise InputError(f"{path}: unknown setting {key!r}; there are {', '.join(KEYS)}")
        if not isinstance(value, str):
            raise InputError(f"{path}: {key} must be a string in quotes")
    return settings


def _tile(folder: Path, state: int, rule: Rule) -> tuple[str, Tile]:
    """Where a state's tile comes from, and its lines."""
    path, template = folder / f"{state_name(state)}.txt", folder / TEMPLATE
    if found := [p for p in (path, folder / f"{state}.txt") if p.is_file()]:
        source, text = str(found[0]), _text(found[0])
    elif template.is_file():
        source = f"{template} for state {state}"
        text = render_user(_text(template), str(template), state)
        if len(text) > MAX_TILE_BYTES:
            raise InputError(f"{source} is past the limit of {MAX_TILE_BYTES:,} bytes")
    else:
        raise InputError(
            f"{path} is missing: for the rule {rule.name} a tile folder needs it, or a {TEMPLATE}"
        )
    return source, tuple(text.removesuffix("\n").split("\n"))


def _text(path: Path) -> str:
    """A small file's text, however an editor saved it."""
    if path.stat().st_size > MAX_TILE_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_TILE_BYTES:,} bytes")
    with path.open("rb") as stream, blaming(path):
        return re.sub(r"\r\n?", "\n", "".join(files.decoded(stream)))

"""Tile folders: read a user's, and write any set as one."""

import codecs
import json
import re
import tomllib
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.life.grid import Edges, check_edges
from lifequilt.life.notation import parse_rule, rule_name
from lifequilt.life.rules import LIFE, Rule
from lifequilt.tilesets.languages import DEFAULT_COMMAND, parse_command
from lifequilt.tilesets.templating import render_user
from lifequilt.tilesets.tileset import Tile, TileSet, check_shape, state_name, tile_text

SETTINGS = "tiles.toml"
TEMPLATE = "tile.j2"
KEYS = ("run", "rule", "edges")
MAX_TILE_BYTES = 2**16


def read_folder(folder: Path, rule: Rule | None, edges: Edges | None) -> TileSet:
    """The set in a folder; a rule or edges given here override its settings."""
    settings = _settings(folder / SETTINGS)
    try:
        rule = rule or (parse_rule(settings["rule"]) if "rule" in settings else LIFE)
        edges = edges or (check_edges(settings["edges"]) if "edges" in settings else None)
        command = parse_command(settings["run"]) if "run" in settings else DEFAULT_COMMAND
    except InputError as error:
        raise InputError(f"{folder / SETTINGS}: {error}") from None
    tiles = dict(_tile(folder, state, rule) for state in rule.alphabet)
    check_shape(tiles)
    edges = edges or ("torus" if rule.moore else None)
    return TileSet(str(folder), tuple(tiles.values()), rule, edges, command)


def write_folder(tiles: TileSet, folder: Path) -> None:
    """Write a built-in set's tiles and settings, or copy those of another folder."""
    settings = {"run": tiles.command.portable, "rule": rule_name(tiles.rule), "edges": tiles.edges}
    texts = {f"{state_name(state)}.txt": tile_text(t) for state, t in tiles.by_state.items()}
    texts[SETTINGS] = "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in settings.items()
        if value
    )
    for name, text in texts.items():
        with files.replacing(folder / name) as stream:
            stream.write(text.encode())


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
            f"{path} is missing: for the rule {rule_name(rule)} a tile folder needs it, "
            f"or a {TEMPLATE}"
        )
    return source, tuple(text.removesuffix("\n").split("\n"))


def _text(path: Path) -> str:
    """A small file's text, however an editor saved it."""
    if path.stat().st_size > MAX_TILE_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_TILE_BYTES:,} bytes")
    data = path.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return re.sub(r"\r\n?", "\n", data.decode("utf-16" if wide else "utf-8-sig", "replace"))

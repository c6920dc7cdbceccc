"""Write any tile set as a folder."""

import re
import shutil
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.inputs import RULE, Inputs
from lifequilt.life.lookup import rule_file_text
from lifequilt.tilesets.editable import template_of
from lifequilt.tilesets.folders import SETTINGS, TEMPLATE, folder_files
from lifequilt.tilesets.settings import FolderSettings
from lifequilt.tilesets.tileset import TileSet, state_name, tile_text


def write_folder(tiles: TileSet, folder: Path, inputs: Inputs, template: bool = False) -> None:
    """Write a set's tiles, as text or as one template, with its settings and scripts.

    Another set that is there is moved aside.
    """
    subfolders = [re.sub(r"\W", "_", leg.language.name.lower()) for leg in tiles.relay_legs]
    subfolders = [  # legs in the same language are told apart by their numbers
        f"{name}-{number}" if subfolders.count(name) > 1 else name
        for number, name in enumerate(subfolders, 2)
    ]
    for leg, name in zip(tiles.relay_legs, subfolders, strict=True):
        write_folder(leg, folder / name, inputs, template)
    if template:
        texts = {TEMPLATE: template_of(tiles)}
    else:
        texts = {f"{state_name(state)}.txt": tile_text(t) for state, t in tiles.by_state.items()}
    texts[SETTINGS] = _settings_of(tiles, subfolders).text
    rule_file = f"{tiles.rule.name}.rule"
    was_read_from_there = inputs.role_of(folder / rule_file) == RULE
    if not was_read_from_there and (definition := rule_file_text(tiles.rule)):
        texts[rule_file] = definition
    scripts = {
        name: path for name, path in tiles.command.files.items() if _is_beside_tiles(path, tiles)
    }
    contents = {folder / name: text.encode() for name, text in texts.items()}
    contents |= {folder / name: path.read_bytes() for name, path in scripts.items()}
    files.check_room(folder, sum(map(len, contents.values())))
    _move_other_set_aside(folder, contents, inputs)
    for path, data in contents.items():
        files.write(path, [data])
    for name, path in scripts.items():
        if not path.samefile(folder / name):
            shutil.copymode(path, folder / name)


def _move_other_set_aside(folder: Path, contents: dict[Path, bytes], inputs: Inputs) -> None:
    """Move the set that is in the folder aside, unless it already has these contents."""
    existing = sorted({*folder_files(folder), *filter(Path.exists, contents)})
    if all(path.is_file() and path.read_bytes() == contents.get(path) for path in existing):
        return
    for path in existing:
        if role := inputs.role_of(path):
            raise InputError(f"{path} is {role}, and would be replaced; name another folder")
    files.move_aside(existing, f"the set that was in {folder}")


def _settings_of(tiles: TileSet, subfolders: list[str]) -> FolderSettings:
    language, guessed = tiles.language, tiles.command.language
    return FolderSettings(
        run=tiles.command.portable,
        rule=tiles.rule.name,
        edges=tiles.surface.name if tiles.surface else None,
        size=tiles.fixed_size and f"{tiles.fixed_size[0]}x{tiles.fixed_size[1]}",
        language=None if language == guessed else language.name,
        extension=None if language.suffix == guessed.suffix else language.suffix,
        output=tiles.output_file,
        final_newline=tiles.final_newline,
        relay=" ".join(subfolders) or None,
    )


def _is_beside_tiles(path: Path, tiles: TileSet) -> bool:
    return bool(tiles.folder and path.is_file() and path.parent == tiles.folder.absolute())

"""Check the files that a command will write, before it starts its work."""

import os
from itertools import combinations
from pathlib import Path

from lifequilt import files
from lifequilt.api.arguments import File
from lifequilt.api.file_names import PATTERN_FORMATS, check_name
from lifequilt.errors import InputError
from lifequilt.inputs import SOURCE
from lifequilt.loading.settling import Settings
from lifequilt.programs.saving import KEPT_NAME

# For each kind of destination: what is written there, and the extensions that it may have.
CONTENTS = {
    "program": ("a program", ()),  # its extension depends on the tiles
    "pattern": ("a pattern", tuple(PATTERN_FORMATS)),
    "gif": ("a GIF", (".gif",)),
    "png": ("a PNG", (".png",)),
    "page": ("a web page", (".html", ".htm")),
}


def check_destinations(settings: Settings, keep: File | None = None, **named: File | None) -> None:
    """Raise InputError if writing these files would lose something, or mislabel one of them.

    The keywords are those of `CONTENTS`.
    """
    paths = {kind: _writable_path(name) for kind, name in named.items() if name is not None}
    for kind, path in paths.items():
        contents, suffixes = CONTENTS[kind]
        if files.is_stream(path):
            continue
        role = settings.inputs.role_of(path)
        evolves_in_place = role == SOURCE and kind == "program" and settings.program
        if role and not evolves_in_place:
            raise InputError(f"{path} is {role}, and would be lost; write {contents} elsewhere")
        if keep is not None and _is_needed_by_keep(path, Path(keep)):
            raise InputError(f"{path} is needed for keeping the generations in {keep}")
        if suffixes:
            check_name(path, contents, *suffixes)
    _check_distinct(paths)


def _check_distinct(paths: dict[str, Path]) -> None:
    """Raise InputError if two destinations are one file, or one lies inside the other."""
    for (kind, path), (other_kind, other) in combinations(paths.items(), 2):
        if _same_file(path, other) and not _same_file(path, Path(os.devnull)):
            both = f"{CONTENTS[kind][0]} and {CONTENTS[other_kind][0]}"
            raise InputError(f"{path} cannot be both {both}")
        if path.resolve() in other.resolve().parents or other.resolve() in path.resolve().parents:
            raise InputError(f"{path} and {other} need one name for both a file and a folder")


def _writable_path(name: File) -> Path:
    """Return the name as a Path. Raise InputError if no file can be written there."""
    path = Path(name)
    if path.is_dir() or os.path.basename(name) in ("", ".", ".."):  # noqa: PTH119 (Path drops /)
        raise InputError(f"{os.fspath(name)!r} is a folder's name; name a file")
    if not files.is_stream(path):
        files.check_room(Path(os.path.realpath(path)).parent, 0)
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only")
    return path


def _same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists() and one.stat().st_ino:
        return one.samefile(other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _is_needed_by_keep(path: Path, keep: Path) -> bool:
    """Return whether the path is the `keep` folder, a folder above it, or a generation in it."""
    is_kept = KEPT_NAME.fullmatch(path.name) and _same_file(path.parent, keep)
    return bool(is_kept) or any(_same_file(path, folder) for folder in (keep, *keep.parents))

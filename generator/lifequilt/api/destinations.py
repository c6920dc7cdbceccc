"""Check where a job will write, against what it reads and what is there, before it starts."""

import logging
import mimetypes
import os
from itertools import combinations
from pathlib import Path

from lifequilt import files
from lifequilt.api.arguments import File
from lifequilt.errors import CallError, InputError
from lifequilt.loading.settling import Settings
from lifequilt.programs.saving import KEPT
from lifequilt.tilesets.folders import folder_files

log = logging.getLogger(__name__)

# What each kind of destination gets, and the suffixes that name its format.
CONTENTS = {
    "output": ("a program", ()),
    "gif": ("a GIF", (".gif",)),
    "png": ("a PNG", (".png",)),
    "page": ("a web page", (".html", ".htm")),
}
PATTERN_SUFFIXES = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl")
# Formats that not every system's table of media types has.
OTHER_SUFFIXES = (".apng", ".avif", ".webp", ".mkv", ".gz", ".svgz", *PATTERN_SUFFIXES)


def check_destinations(settings: Settings, keep: File | None = None, **named: File | None) -> None:
    """Nothing, if these files can all be written, with nothing lost and nothing mislabelled."""
    paths = {kind: _file(kind, name) for kind, name in named.items() if name is not None}
    found, own = settings.found, settings.choices.own
    for kind, path in paths.items():
        what = CONTENTS[kind][0]
        if files.is_stream(path):
            continue
        if found.path and _same(path, found.path) and not (found.program and kind == "output"):
            raise InputError(f"{path} is the source, and would be lost; write {what} elsewhere")
        if settings.choices.rule_path and _same(path, settings.choices.rule_path):
            raise InputError(f"{path} is the rule, and would be lost")
        if own and any(
            _same(path, part)
            for part in [*folder_files(Path(own.name)), *own.command.files.values()]
        ):
            raise InputError(f"{path} is part of the tiles, and would be lost")
        if keep is not None and _claimed_by(Path(keep), path):
            raise InputError(f"{path} is needed for keeping the generations in {keep}")
        _check_suffix(kind, path)
    for (one, path), (other, rival) in combinations(paths.items(), 2):
        if _same(path, rival) and not _same(path, Path(os.devnull)):
            raise InputError(f"{path} cannot be both {CONTENTS[one][0]} and {CONTENTS[other][0]}")
        if path.resolve() in rival.resolve().parents or rival.resolve() in path.resolve().parents:
            raise InputError(f"{path} and {rival} need one name for both a file and a folder")


def _file(kind: str, name: File) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise CallError(f"{kind} must be a path, not {type(name).__name__}")
    path = Path(name)
    if path.is_dir() or os.path.basename(name) in ("", ".", ".."):  # noqa: PTH119 (Path drops /)
        raise InputError(f"{os.fspath(name)!r} is a folder's name; name a file")
    if not files.is_stream(path):
        files.check_room(Path(os.path.realpath(path)).parent, 0)
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only")
    return path


def _same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists() and one.stat().st_ino:
        return one.samefile(other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _claimed_by(keep: Path, path: Path) -> bool:
    is_kept = KEPT.fullmatch(path.name) and _same(path.parent, keep)
    return bool(is_kept) or any(_same(path, folder) for folder in (keep, *keep.parents))


def _check_suffix(kind: str, path: Path) -> None:
    (what, right), suffix = CONTENTS[kind], path.suffix.lower()
    if not right:
        if suffix in (*PATTERN_SUFFIXES, ".gif", ".png"):
            log.warning("%s gets %s, whatever its name says", path, what)
    elif suffix not in right and (
        suffix in OTHER_SUFFIXES or mimetypes.guess_type(f"x{suffix}")[0]
    ):
        raise InputError(f"{path} would be {what}, not {suffix}: end its name in {right[0]}")

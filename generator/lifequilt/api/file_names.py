"""Use an output file's extension to choose what is written, and refuse one that would mislead."""

import mimetypes
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.running.languages import LANGUAGES, Language
from lifequilt.tilesets import catalogue
from lifequilt.wording import option

PATTERN_FORMATS = {".rle": "rle", ".cells": "cells"}
UNWRITTEN_PATTERN_FORMATS = (".lif", ".life", ".mc", ".mcl", ".gz")
LANGUAGE_OF = {language.suffix: language for language in LANGUAGES}
# Formats that Python's table of media types lacks, in some versions or in all.
OTHER_FORMATS = (".apng", ".avif", ".webp", ".mkv", ".svgz", ".rule", ".table", ".tree", ".toml")
GENERIC_MEDIA_TYPES = (None, "text/plain", "application/octet-stream")


def pattern_format(path: Path | None) -> str | None:
    """Return the format of pattern that this name asks for, if it asks for one."""
    return PATTERN_FORMATS.get(_suffix(path))


def default_set_for(path: Path | None) -> str:
    """Return the built-in set for the language that this file's extension names."""
    language = LANGUAGE_OF.get(_suffix(path))
    sets = (design.name for design in catalogue.CURRENT if design.language == language)
    return next(sets, catalogue.DEFAULT)


def check_program_name(path: Path, language: Language) -> None:
    """Raise InputError if this name says that the file is not a program in this language."""
    named = LANGUAGE_OF.get(_suffix(path))
    # A language that we do not know may share its extension with one that we do.
    is_unknown = not any(language.programs == known.programs for known in LANGUAGES)
    if named and (is_unknown or named.programs == language.programs):
        return
    if not path.name.lower().endswith(language.suffix.lower()):
        check_name(path, f"a {language.name} program", language.suffix)


def check_name(path: Path, contents: str, *right_suffixes: str) -> None:
    """Raise InputError if the name's extension is a known one, and none of the right ones."""
    suffix = _suffix(path)
    if suffix not in right_suffixes and _is_known(suffix):
        raise InputError(
            f"{path} would be {contents}, not {suffix}: "
            f"end its name in {right_suffixes[0]}{_how_to_make(suffix)}"
        )


def _suffix(path: Path | None) -> str:
    return path.suffix.lower() if path and not files.is_stream(path) else ""


def _is_known(suffix: str) -> bool:
    listed = (*PATTERN_FORMATS, *UNWRITTEN_PATTERN_FORMATS, *LANGUAGE_OF, *OTHER_FORMATS)
    if suffix in listed:
        return True
    # A new MimeTypes holds only Python's own table, and so is the same on every system.
    media_type, _ = mimetypes.MimeTypes().guess_type(f"x{suffix}")
    return media_type not in GENERIC_MEDIA_TYPES


def _how_to_make(suffix: str) -> str:
    """Return the end of an error message: how to make a file with this extension, if we can."""
    name = f"NAME{suffix}"
    if suffix in PATTERN_FORMATS:
        return f", or save a pattern with show or evolve and {option('output', name)}"
    if suffix in UNWRITTEN_PATTERN_FORMATS:
        return "; patterns are saved as .rle or .cells"
    if suffix in LANGUAGE_OF and (language := LANGUAGE_OF[suffix]).interpreter:
        tiles = option("tiles", default_set_for(Path(name)))
        return f", or make a {language.name} program with generate or evolve and {tiles}"
    return {
        ".png": f", or make a picture with show and {option('png', name)}",
        ".gif": f", or make an animation with evolve and {option('gif', name)}",
        ".html": ", or make a web page with page",
    }.get(suffix, "")

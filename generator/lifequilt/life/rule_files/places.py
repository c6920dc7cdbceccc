"""Where rule files are kept, and which of them have a given name."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from lifequilt.errors import prefix_errors
from lifequilt.life.rule_files import SUFFIXES, TITLE, RuleFile, open_rule_file, read_rule_file


def user_folders() -> Iterator[Path]:
    """Yield the folders in which Golly keeps the user's own rules, on each system."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path's raises if there is no home)
    yield home / ".golly/Rules"
    yield home / "Library/Application Support/Golly/Rules"
    yield Path(os.environ.get("APPDATA", home)) / "Golly/Rules"


def golly_folders() -> Iterator[Path]:
    """Yield the folders that may hold the rules that came with Golly."""
    for program in filter(None, map(shutil.which, ("golly", "bgolly"))):
        place = Path(program).resolve().parent
        yield from (place / "Rules", place.parent / "share/golly/Rules")
    yield from (Path("/usr/local/share/golly/Rules"), Path("/usr/share/golly/Rules"))
    for applications in filter(None, ("/Applications", os.environ.get("PROGRAMFILES"))):
        yield from sorted(Path(applications).glob("[Gg]olly*/Rules"))


def files_named(
    name: str, folders: Iterable[Path], suffixes: Iterable[str] = SUFFIXES
) -> Iterator[RuleFile]:
    """Yield the rule files of this name in these folders, each read only when it is reached."""
    for folder in folders:
        try:
            paths = sorted(folder / entry for entry in os.listdir(folder))  # noqa: PTH208
        except OSError:
            continue
        for suffix in suffixes:
            of_kind = (path for path in paths if path.suffix.lower() == suffix)
            named = (path for path in of_kind if _is_same_name(path.stem, name))
            for path in sorted(named, key=lambda path: path.stem != name):
                if os.path.isfile(path):  # noqa: PTH113 (Path's may raise)
                    yield replace(open_rule_file(path), name=path.stem)


def blocks_named(name: str, text: str) -> Iterator[RuleFile]:
    """Yield the `@RULE` blocks of this name in the text that came with a pattern."""
    source = "its @RULE block"
    for title in TITLE.finditer(text):
        whole, first_word = title[1].strip(), title[1].split()[0]
        if matching := [form for form in (whole, first_word) if _is_same_name(form, name)]:
            following = TITLE.search(text, title.end())
            end = following.start() if following else len(text)
            with prefix_errors(f"{source}, counting from there"):
                block = read_rule_file(text[title.start() : end], name)
            yield replace(block, name=matching[0], source=source)


def _is_same_name(stem: str, name: str) -> bool:
    """Compare names, ignoring case. `_` may stand for a character that no file name can hold."""
    safe = re.sub(r"[^\w+.-]", "_", name)
    return stem.lower() in (name.lower(), safe.lower())

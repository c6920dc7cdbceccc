"""A tile folder's `tiles.toml`: its keys, checked as they are read."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import PurePosixPath

import tomli_w

from lifequilt.errors import InputError


@dataclass(frozen=True)
class FolderSettings:
    """The keys of `tiles.toml`, with their defaults."""

    run: str | None = None
    rule: str | None = None
    edges: str | None = None
    size: str | None = None
    language: str | None = None
    extension: str | None = None
    output: str | None = None
    final_newline: bool = True
    relay: str | None = None

    @property
    def text(self) -> str:
        """The text of a `tiles.toml` with these settings."""
        changed = {key: value for key, value in asdict(self).items() if value != DEFAULTS[key]}
        return tomli_w.dumps(changed)


DEFAULTS: Mapping[str, object] = {field.name: field.default for field in fields(FolderSettings)}


def parse_settings(text: str) -> FolderSettings:
    """Return the settings in a file's text."""
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(str(error)) from None
    for key, value in values.items():
        if key not in DEFAULTS:
            raise InputError(f"unknown setting {key!r}; there are {', '.join(DEFAULTS)}")
        if key == "final_newline" and not isinstance(value, bool):
            raise InputError(f"{key} must be true or false, with no quotes")
        if key != "final_newline" and not isinstance(value, str):
            raise InputError(f"{key} must be a string in quotes")
    name = values.get("language")
    if name is not None and not (name.strip() and name.isprintable()):
        raise InputError(f"language must be a name on one line, not {name!r}")
    if (suffix := values.get("extension")) is not None:
        if not re.fullmatch(r"\.?[\w+-]{1,20}(\.[\w+-]{1,20})?", suffix):
            raise InputError(f"extension must be a file's suffix, such as '.c', not {suffix!r}")
        values["extension"] = "." + suffix.removeprefix(".")
    if (output := values.get("output")) is not None:
        name = PurePosixPath(output).name
        if not re.fullmatch(r"(\./)?[^/\\:\0]{1,100}", output) or name in ("", ".."):
            raise InputError(f"output must be a file's name, with no folder, not {output!r}")
        values["output"] = name
    return FolderSettings(**values)

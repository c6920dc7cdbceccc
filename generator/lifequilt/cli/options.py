"""The flags that several commands share."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

Function = TypeVar("Function", bound=Callable[..., Any])

PATH = click.Path(readable=False)  # a string, as a Path would lose a final slash


def _positive(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise click.BadParameter("must be a number above 0")
    return value


def _margin(context: click.Context, option: click.Parameter, value: str | None) -> object:
    return value if value in (None, "auto") else click.INT(value, option, context)


_FLAGS: dict[str, dict[str, Any]] = {
    "tiles": {
        "metavar": "SET",
        "help": "fast, bold, golf, another set that `tiles` lists, or a tile folder.",
    },
    "rule": {
        "metavar": "RULE",
        "help": "Such as B36/S23, HighLife, /2/3, WireWorld, FILE.rule or FILE.py.",
    },
    "edges": {
        "type": click.Choice(["endless", "dead", "torus", "klein", "cross", "sphere"]),
        "help": "What lies past the border. A pattern with no bounds of its own is endless.",
    },
    "size": {"metavar": "WxH", "help": "Centre the pattern in a box of this size."},
    "margin": {
        "callback": _margin,
        "metavar": "N",
        "help": "Put the pattern in a box with this many dead cells around it.",
    },
    "read-as": {
        "metavar": "READING",
        "help": "Say which reading is right, for a file that can be read two ways.",
    },
    "run": {
        "metavar": "COMMAND",
        "help": "The interpreter. It gets the program on stdin, or in the file {}.",
    },
    "timeout": {
        "type": float,
        "callback": _positive,
        "metavar": "SECONDS",
        "help": "Stop any one run of a program after this long.",
    },
    "format": {
        "type": click.Choice(["grid", "cells", "rle"]),
        "help": "How to print the grid.  [default: grid]",
    },
    "view": {
        "type": click.Choice(["cells", "source"]),
        "default": "cells",
        "help": "Draw the cells, or the program's own text.",
    },
    "width": {
        "type": click.IntRange(1),
        "metavar": "PIXELS",
        "help": "The widest a picture may be.",
    },
    "mono": {"is_flag": True, "help": "Draw --view source in one colour, as an editor would."},
    "fps": {
        "type": float,
        "callback": _positive,
        "default": 10.0,
        "help": "Generations a second, for --watch and --gif.  [default: 10]",
    },
}


def flags(*names: str) -> Callable[[Function], Function]:
    """Return a decorator that gives a command these flags."""

    def decorate(function: Function) -> Function:
        for name in reversed(names):
            function = click.option(f"--{name}", **_FLAGS[name])(function)
        return function

    return decorate

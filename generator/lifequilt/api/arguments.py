"""Check the types and values of a public function's arguments."""

import difflib
import inspect
import math
import operator
import os
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, get_args

from lifequilt.errors import CallError, InputError

P = ParamSpec("P")
R = TypeVar("R")

File = str | os.PathLike[str]


# Returns an argument's plain value. It raises InputError for a bad value of the right type.
Converter = Callable[[Any], object]


def _instance_of(*types: type, having: tuple[str, ...] = ()) -> Converter:
    """Return a converter that accepts these types, and anything with one of these attributes."""

    def check(value: object) -> object:
        if not (isinstance(value, types) or any(hasattr(value, name) for name in having)):
            raise TypeError
        return value

    return check


def _size(value: Any) -> object:
    if isinstance(value, str):
        return value
    width, height = value
    return operator.index(width), operator.index(height)


def _above_zero(value: Any) -> float:
    if math.isnan(value) or value <= 0:
        raise InputError
    return float(value)


def _at_least(minimum: int) -> Converter:
    def check(value: Any) -> int:
        if operator.index(value) < minimum:
            raise InputError
        return operator.index(value)

    return check


def _margin(value: Any) -> object:
    return value if isinstance(value, str) and value == "auto" else _at_least(0)(value)


def _commands(value: Any) -> object:
    return value if isinstance(value, str) else [_string(command) for command in value]


_string, _path = _instance_of(str), _instance_of(str, os.PathLike)

# What each argument must be, in words and as a converter. An argument that is not listed is a
# switch, and may be anything. A key such as "generate.output" is for that one function.
REQUIREMENTS: dict[str, tuple[str, Converter]] = {
    "source": (
        "a name, a path, text, a stream, an array or a Grid",
        _instance_of(str, os.PathLike, list, tuple, having=("read", "__array__")),
    ),
    **dict.fromkeys(("output", "keep", "gif", "png"), ("a path", _path)),
    "generate.output": (
        "a path or a binary stream",
        _instance_of(str, os.PathLike, having=("write",)),
    ),
    "size": ("'WxH' or two whole numbers", _size),
    "rule": (
        "a string, a path or a function",
        _instance_of(str, os.PathLike, having=("__call__",)),
    ),
    "run": ("one command, as a string", _string),
    **dict.fromkeys(
        ("verify.run", "verdicts.run", "post.run"),
        ("a command as a string, or a list of them", _commands),
    ),
    "each": ("a function", _instance_of(having=("__call__",))),
    "n": ("a whole number", operator.index),
    "width": ("a whole number, 1 or more", _at_least(1)),
    **dict.fromkeys(
        ("name", "names"), ("a set's name, or the path of a tile folder or a program", _path)
    ),
    "tiles": ("a set's name or a folder's path", _path),
    **dict.fromkeys(("edges", "format", "view", "read_as", "pyodide"), ("a string", _string)),
    **dict.fromkeys(("timeout", "fps"), ("a number above 0", _above_zero)),
    "generations": ("a whole number, 0 or more", _at_least(0)),
    "margin": ("a whole number, 0 or more, or 'auto'", _margin),
}


def checks_arguments(function: Callable[P, R]) -> Callable[P, R]:
    """Wrap a function so that a wrong call gets a clear error.

    Passing None is the same as leaving an optional argument out.
    """
    signature, function_name = inspect.signature(function), function.__name__
    is_optional = _keywords(signature)

    @wraps(function)
    def call(*args: P.args, **keywords: P.kwargs) -> R:
        for name in keywords.keys() - is_optional:
            close = difflib.get_close_matches(name, is_optional, 1)
            hint = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(is_optional)}"
            raise CallError(f"{function_name}() has no keyword {name!r}; {hint}")
        try:
            given = signature.bind(*args, **keywords).arguments
        except TypeError as error:
            raise CallError(f"{function_name}(): {error}") from None
        set_names = [_converted(function_name, "names", name) for name in given.pop("names", ())]
        given |= given.pop("options", {})
        values = {
            name: _converted(function_name, name, value)
            for name, value in given.items()
            if value is not None or not is_optional[name]
        }
        return function(*set_names, **values)  # type: ignore[arg-type]

    return call


def _keywords(signature: inspect.Signature) -> dict[str, bool]:
    """Return every keyword that a function takes, and whether it is optional."""
    is_optional: dict[str, bool] = {}
    for name, parameter in signature.parameters.items():
        if parameter.kind == parameter.VAR_KEYWORD:
            (typed_dict,) = get_args(parameter.annotation)  # as in `**options: Unpack[Options]`
            is_optional |= dict.fromkeys(typed_dict.__annotations__, True)
        elif parameter.kind != parameter.VAR_POSITIONAL:
            is_optional[name] = parameter.default is not parameter.empty
    return is_optional


def _converted(function_name: str, name: str, value: object) -> object:
    """Check an argument, and return its value with NumPy's numbers turned into Python's."""
    requirement = REQUIREMENTS.get(f"{function_name}.{name}") or REQUIREMENTS.get(name)
    if not requirement:
        return value
    description, convert = requirement
    try:
        return convert(value)
    except InputError:
        raise InputError(f"{name} must be {description}, not {value}") from None
    except (TypeError, ValueError, OverflowError):
        shown = repr(value) if len(repr(value)) < 30 else type(value).__name__
        raise CallError(f"{name} must be {description}, not {shown}") from None

"""Game of Life patterns as programs that print their own next generation.

The names in `__all__` are the whole public API. Every module of the package is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lifequilt.errors import InputError, LifequiltError, ProgramError

if TYPE_CHECKING:
    from lifequilt.api import evolve, generate, read, score, show, spiral, tiles, verify
    from lifequilt.judge.scores import Score
    from lifequilt.judge.verdict import Verdict
    from lifequilt.life.grid import Grid

__all__ = [
    "Grid",
    "InputError",
    "LifequiltError",
    "ProgramError",
    "Score",
    "Verdict",
    "evolve",
    "generate",
    "read",
    "score",
    "show",
    "spiral",
    "tiles",
    "verify",
]


def _load(name: str) -> object:
    """Loads the API on first use, so that `lifequilt --help` need not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'lifequilt' has no attribute {name!r}")
    return getattr(import_module("lifequilt.api"), name)


if not TYPE_CHECKING:  # a type checker should still catch a misspelt name
    __getattr__ = _load


def __dir__() -> list[str]:
    return __all__

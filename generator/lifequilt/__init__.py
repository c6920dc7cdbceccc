"""Game of Life patterns as programs that print their own next generation.

The names in `__all__` are the whole public API. Every module of the package is private.
"""

from importlib import import_module

from lifequilt.errors import InputError, LifequiltError, ProgramError

# `typing` is slow to import, and the command cannot handle Ctrl-C until this module has loaded.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifequilt.api.evolving import evolution, evolve
    from lifequilt.api.grids import generate, read, show, spiral
    from lifequilt.api.pages import page
    from lifequilt.api.runs import Evolution
    from lifequilt.api.sets import explain, post, score, tiles, verify
    from lifequilt.api.values import Grid
    from lifequilt.judge.scores import Score
    from lifequilt.judge.verdict import Verdict
    from lifequilt.programs.fate import Fate

__all__ = [
    "Evolution",
    "Fate",
    "Grid",
    "InputError",
    "LifequiltError",
    "ProgramError",
    "Score",
    "Verdict",
    "evolution",
    "evolve",
    "explain",
    "generate",
    "page",
    "post",
    "read",
    "score",
    "show",
    "spiral",
    "tiles",
    "verify",
]

_NAMES_BY_MODULE = {
    "api.evolving": ("evolution", "evolve"),
    "api.grids": ("generate", "read", "show", "spiral"),
    "api.pages": ("page",),
    "api.runs": ("Evolution",),
    "api.sets": ("explain", "post", "score", "tiles", "verify"),
    "api.values": ("Grid",),
    "judge.scores": ("Score",),
    "judge.verdict": ("Verdict",),
    "programs.fate": ("Fate",),
}


def _import_name(name: str) -> object:
    """Import a public name on first use, so that each command loads only what it needs."""
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"lifequilt.{module}"), name)
    raise AttributeError(f"module 'lifequilt' has no attribute {name!r}")


if not TYPE_CHECKING:  # a type checker should still catch a misspelt name
    __getattr__ = _import_name


def __dir__() -> list[str]:
    return __all__

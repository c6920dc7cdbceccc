"""Render Jinja templates: the built-in ones, and a user's `tile.j2` in the sandbox."""

import traceback
from collections.abc import Callable, Mapping
from functools import cache
from importlib import resources

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from lifequilt.errors import InputError

Edit = Callable[[str, Environment], str]  # a template's source, changed before it is parsed
Join = Callable[[str], str]


def _environment(folder: str, edit: Edit = lambda source, _: source) -> Environment:
    """Delimiters that are not ASCII, so that no golfed code can be mistaken for one."""
    root = resources.files("lifequilt.templates").joinpath(folder)
    environment: Environment = Environment(
        loader=FunctionLoader(lambda name: edit((root / name).read_text("utf-8"), environment)),
        variable_start_string="«",
        variable_end_string="»",
        block_start_string="«%",
        block_end_string="%»",
        comment_start_string="«#",
        comment_end_string="#»",
        undefined=StrictUndefined,
    )
    return environment


_shared_environment = cache(_environment)


def render_builtin(path: str, **values: object) -> str:
    """A template's fragments, one to a line, stripped and joined. Imports are relative to it."""
    folder, _, name = path.rpartition("/")
    return _render(_shared_environment(folder), name, values, _join_lines)


def render_edited(path: str, values: Mapping[str, object], edit: Edit, join: Join) -> str:
    """A built-in template, with it and its imports edited first, and its lines joined so."""
    folder, _, name = path.rpartition("/")
    return _render(_environment(folder, edit), name, values, join)


def _render(environment: Environment, name: str, values: Mapping[str, object], join: Join) -> str:
    text = environment.get_template(name).render(space="␣", newline="␤", **values)
    return join(text).replace("␣", " ").replace("␤", "\n")


def _join_lines(text: str) -> str:
    return "".join(line.strip() for line in text.split("\n"))


def render_user(text: str, source: str, state: int) -> str:
    """A user's template for one state. It is plain Jinja, with the filter `join_lines` added."""
    environment = SandboxedEnvironment(undefined=StrictUndefined, keep_trailing_newline=True)
    environment.filters["join_lines"] = _join_lines
    try:
        return environment.from_string(text).render(state=state)
    except TemplateSyntaxError as error:
        raise InputError(
            f"{source}, line {error.lineno}: {error.message} "
            "(code that holds {{, {% or {# belongs between {% raw %} and {% endraw %})"
        ) from None
    except Exception as error:  # a template's expressions can raise anything
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == "<template>"]
        cause = str(error) or type(error).__name__
        raise InputError(f"{source}{''.join(lines[-1:])}: {cause}") from None

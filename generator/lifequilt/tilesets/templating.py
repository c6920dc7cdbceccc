"""Render the built-in templates."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib import resources
from types import CodeType

from jinja2 import BytecodeCache, Environment, FunctionLoader, StrictUndefined
from jinja2.bccache import Bucket

# To explain a tile, its template is rendered with marks: private-use characters, which no tile
# holds. JOINT marks where two lines were joined, and each of the others stands for a comment.
JOINT = "\U000f0000"
MARKS = f"{JOINT}-\U000ffffd"  # for a character class in a regular expression

Edit = Callable[[str, Environment], str]  # a template's source, changed before it is parsed


class _CompiledTemplates(BytecodeCache):
    """Keeps each template's compiled code in memory, as every marked rendering loads it anew."""

    def __init__(self) -> None:
        self._code_by_source: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code_by_source.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code_by_source[bucket.key, bucket.checksum] = bucket.code


_compiled_templates = _CompiledTemplates()


def _environment(folder: str, edit: Edit = lambda source, _: source) -> Environment:
    """Return an environment whose delimiters are not ASCII, so golfed code cannot hold one."""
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
        bytecode_cache=_compiled_templates,
    )
    return environment


_shared_environment = cache(_environment)


def render_builtin(path: str, **values: object) -> str:
    """Render a template, and strip and join its lines. Its imports are relative to its folder."""
    folder, _, name = path.rpartition("/")
    return _render(_shared_environment(folder), name, values, marked=False)


def render_marked(path: str, values: Mapping[str, object], edit: Edit) -> str:
    """Render a template as `render_builtin` does, after an edit has marked it and its imports."""
    folder, _, name = path.rpartition("/")
    return _render(_environment(folder, edit), name, values, marked=True)


def _render(environment: Environment, name: str, values: Mapping[str, object], marked: bool) -> str:
    text = environment.get_template(name).render(space="␣", newline="␤", **values)
    return join_lines(text, marked).replace("␣", " ").replace("␤", "\n")


def join_lines(text: str, marked: bool = False) -> str:
    """Strip and join the lines. Marked text keeps its marks, and gets one at each joint."""
    if not marked:
        return "".join(line.strip() for line in text.split("\n"))
    ends = re.compile(rf"^[\s{MARKS}]+|[\s{MARKS}]+$")
    lines = (ends.sub(lambda end: "".join(end[0].split()), line) for line in text.split("\n"))
    return JOINT.join(lines)

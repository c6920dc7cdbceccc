"""Fold a long, thin tile into a block, so that it can be seen both as a cell and as text."""

from collections.abc import Sequence
from math import sqrt
from typing import TypeVar

LINE = 2  # how many characters wide a line is high
THINNEST = 6  # a tile this many times as wide as it is high is still shown as it is

Line = TypeVar("Line", str, tuple[int, ...])


def folded(lines: Sequence[Line]) -> list[Line]:
    """The lines, or if they are too long and few, their pieces stacked into a rough square."""
    width, height = len(lines[0]), len(lines) * LINE
    columns = round(sqrt(width * height)) if width > THINNEST * height else width
    return [line[left : left + columns] for left in range(0, width, columns) for line in lines]

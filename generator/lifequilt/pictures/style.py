"""A picture's options. They are apart from the drawing, so that checking them needs no Pillow."""

from dataclasses import dataclass
from typing import Literal

from lifequilt.errors import InputError
from lifequilt.wording import option

View = Literal["cells", "source"]


@dataclass(frozen=True)
class Style:
    """What a picture shows, its greatest width in pixels, and whether its text has one colour."""

    view: View = "cells"
    width: int | None = None
    mono: bool = False

    def __post_init__(self) -> None:
        if self.view not in ("cells", "source"):
            raise InputError(f"a view is 'cells' or 'source', not {self.view!r}")

    def check_is_used(self, keyword: str, picture: object) -> None:
        """Raise InputError if a style was chosen, but the option `keyword` names no picture."""
        if not picture and self != Style():
            raise InputError(
                f"{option('view')}, {option('width')} and {option('mono')} shape a picture, "
                f"so they need {option(keyword, 'FILE')}"
            )

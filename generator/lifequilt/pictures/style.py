"""How a picture is to look. This loads no imaging library, so it can be checked for free."""

from dataclasses import dataclass
from typing import Literal, Self

from lifequilt.errors import InputError

View = Literal["cells", "source"]


@dataclass(frozen=True)
class Style:
    """The flags that shape a picture."""

    view: View = "cells"
    width: int | None = None
    mono: bool = False

    def needing(self, flag: str, path: object) -> Self:
        """This style, if it is a known one, and any choice in it has a picture to shape."""
        if self.view not in ("cells", "source"):
            raise InputError(f"a view is 'cells' or 'source', not {self.view!r}")
        if not path and self != Style():
            raise InputError(
                f"--view, --width and --mono shape a picture, so they need --{flag} FILE"
            )
        return self

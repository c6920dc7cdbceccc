"""Messages for the user, on stderr."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from lifequilt.wording import printable


def say(text: str) -> None:
    """Print a message to the current `sys.stderr`, which a progress bar may have replaced."""
    print(f"lifequilt: {printable(text)}", file=sys.stderr)


class _Handler(logging.Handler):
    waiting: list[str] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        label = "warning: " if record.levelno >= logging.WARNING else ""
        text = label + record.getMessage()
        if self.waiting is None:
            say(text)
        else:
            self.waiting.append(text)


_handler = _Handler()


def install() -> None:
    """Send the library's log messages to stderr."""
    log = logging.getLogger("lifequilt")
    log.addHandler(_handler)
    log.setLevel(logging.INFO)


@contextmanager
def held() -> Iterator[list[str]]:
    """Hold messages back while the screen is in use, and print them afterwards."""
    waiting: list[str] = []
    _handler.waiting = waiting
    try:
        yield waiting
    finally:
        _handler.waiting = None
        for text in waiting:
            say(text)

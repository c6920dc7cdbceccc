"""How a run ended, and a short form of what the interpreter wrote to stderr."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lifequilt.errors import ProgramError

SHOWN_LINES, SHOWN_COLUMNS = 14, 160
SCRATCH_FOLDER = re.compile(r"""[^\s"']*\.lifequilt-[-0-9a-f]+[/\\]""")  # of `files.scratch`
TRACEBACK_HEADING = (
    "Traceback (most recent call last):"  # dropped, or the crash would look like ours
)
CARET_LINE = re.compile(r"[\s|]*[~^]*\^[~^]*\s*")
ERROR_NAME = re.compile(r"[\w.]*(Error|Exception)\b")
ADDRESS = re.compile(r"0x[0-9a-fA-F]{6,}")

Resource = Literal["time", "memory"]


@dataclass(frozen=True)
class Outcome:
    """How a run ended."""

    status: int
    stderr: bytes
    stopped: str | None  # why, if it passed a limit
    missing: str | None = None  # the file that it should have written
    seconds: float = 0.0
    exhausted: Resource | None = None  # what it ran out of, if that is why it was stopped

    @property
    def fault(self) -> str | None:
        """What the program did wrong, whatever it printed; None for a clean run."""
        if self.stopped:
            return f"was stopped: it {self.stopped}"
        if self.status < 0:
            return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        if self.status:
            return f"exited with status {self.status}"
        if self.stderr:
            return "wrote to stderr"
        return f"wrote no file named {self.missing}" if self.missing else None

    def stderr_lines(self) -> list[str]:
        """Return the first lines of stderr, clipped, and without those that repeat."""
        text = self.stderr.decode(errors="replace").replace("\t", "    ")
        lines = [line for line in text.splitlines() if line.strip() not in ("", TRACEBACK_HEADING)]
        distinct = _distinct_clipped(lines)
        shown, rest = distinct[:SHOWN_LINES], distinct[SHOWN_LINES:]
        # Python names the error last, so keep the first later line that names one.
        error_lines = [line for line in rest if ERROR_NAME.match(line)][:1]
        if omitted := len(rest) - len(error_lines):
            shown.append(f"({omitted} more lines)")
        return shown + error_lines


class RunError(ProgramError):
    """A run that was not clean."""

    def __init__(self, outcome: Outcome) -> None:
        cause, lines = cause_with_stderr(f"the program {outcome.fault}", outcome.stderr_lines())
        super().__init__(with_lines(cause, lines))
        self.outcome = outcome


def cause_with_stderr(cause: str, said: list[str]) -> tuple[str, list[str]]:
    """Return a cause and the lines to show under it. A single short line joins the cause."""
    if len(said) == 1 and len(said[0]) <= 60:
        return f"{cause}: {said[0].strip()!r}", []
    return cause, said


def with_lines(message: str, lines: Sequence[str]) -> str:
    """Return a message with these lines indented under it."""
    return "\n    ".join([message, *lines])


def escaped_ascii(data: bytes) -> str:
    """Return bytes as text, with each that is not printable ASCII written as an escape."""
    return re.sub(r"[^ -~]", lambda byte: ascii(byte[0])[1:-1], data.decode("latin-1"))


def _distinct_clipped(lines: list[str]) -> list[str]:
    """Return the lines, clipped, without those that repeat one but for a memory address."""
    distinct: dict[str, str] = {}
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        # A line of carets belongs to the line above it.
        key, carets = (above + "^", line) if CARET_LINE.fullmatch(line) else (line, below)
        distinct.setdefault(ADDRESS.sub("", key), _clipped(line, carets))
    return list(distinct.values())


def _clipped(line: str, caret: str) -> str:
    """Return a line cut to the screen, around the place that a line of carets points to."""
    start = max(caret.index("^") - SHOWN_COLUMNS // 2, 0) if CARET_LINE.fullmatch(caret) else 0
    line = SCRATCH_FOLDER.sub("", line[: 2 * SHOWN_COLUMNS]) + line[2 * SHOWN_COLUMNS :]
    end = start + SHOWN_COLUMNS
    shown = ("..." if start else "") + line[start:end] + ("..." if len(line) > end else "")
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown)

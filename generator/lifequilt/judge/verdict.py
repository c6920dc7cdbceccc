"""What the judge found, as values and as text."""

from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Any, Literal

SHOWN = 24  # rows and columns of a failing grid

Status = Literal["pass", "fail", "skip"]


@dataclass(frozen=True)
class Example:
    """A failing grid, as rows in the `grid` format; `got` is None if the output was no grid."""

    given: tuple[str, ...]
    expected: tuple[str, ...]
    got: tuple[str, ...] | None


@dataclass(frozen=True)
class Check:
    """The result of one check. If the check was skipped, `detail` says why."""

    name: str
    status: Status
    detail: str
    example: Example | None = None
    evidence: tuple[str, ...] = ()  # the interpreter's error, or where the output first differs
    interpreter: str | None = None  # its name and version

    @property
    def ok(self) -> bool:
        """True unless the check failed."""
        return self.status != "fail"


@dataclass(frozen=True)
class Verdict:
    """Every check of a tile set. If the shape is wrong, only `name` and `checks` are set."""

    name: str
    checks: tuple[Check, ...]
    language: str | None = None
    rule: str | None = None
    edges: str | None = None
    width: int | None = None
    height: int | None = None
    area: int | None = None
    fixed_size: str | None = None
    undetectable: str | None = None  # the kinds of cheating that the judge would have missed
    interpreters: tuple[str, ...] = ()  # each that ran the tiles, with its version
    unaudited: tuple[str, ...] = ()  # the commands under which no audit could be made
    largest_size: str | None = None  # the grid with the most cells that every interpreter was given

    @property
    def ok(self) -> bool:
        """True if no check failed."""
        return all(check.ok for check in self.checks)

    def __str__(self) -> str:
        lines = []
        for interpreter, checks in groupby(self.checks, lambda check: check.interpreter):
            if interpreter:
                lines.append(f"under {interpreter}")
            for check in checks:
                status = "FAIL" if check.status == "fail" else check.status
                lines.append(f"{status}  {check.name:<15} {check.detail}")
                grids = _side_by_side(check.example) if check.example else []
                lines += (f"      {line}".rstrip() for line in [*grids, *check.evidence])
        if self.undetectable:
            lines.append(f"note  in {self.language} the judge cannot detect {self.undetectable}")
        if self.ok and self.largest_size and not self.fixed_size:
            lines.append(f"note  the largest grid tried was {self.largest_size}")
        summary = f"{'PASSED' if self.ok else 'FAILED'}: {self.name}"
        if self.area:
            sizes = f"fixed size {self.fixed_size}" if self.fixed_size else "any size"
            summary += f", {self.language}, {self.width}x{self.height} = {self.area}"
            summary += f", {self.rule}, {self.edges} edges, {sizes}"
        if self.unaudited:
            summary += f"; not audited, and run by: {'; '.join(self.unaudited)}"
        return "\n".join([*lines, summary])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Have a notebook show the report."""
        printer.text(str(self))


def _side_by_side(example: Example) -> list[str]:
    """Return the three grids in columns. If large, show only the part near the first error."""
    row, column = _first_wrong_cell(example)
    top = 0 if row < SHOWN else row - SHOWN // 2
    left = 0 if column < SHOWN else column - SHOWN // 2
    columns = {"given": example.given, "expected": example.expected, "got": example.got}
    blocks = [
        [title, *(_excerpt(rows, top, left) if rows else ["(no grid)"])]
        for title, rows in columns.items()
    ]
    widths = [max(map(len, block)) + 3 for block in blocks]
    lines = [
        "".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True))
        for line in zip_longest(*blocks, fillvalue="")
    ]
    return [f"from row {top + 1}, column {left + 1}:", *lines] if top or left else lines


def _first_wrong_cell(example: Example) -> tuple[int, int]:
    for row, (expected, got) in enumerate(zip(example.expected, example.got or (), strict=False)):
        for column, (wanted, printed) in enumerate(zip(expected, got, strict=False)):
            if wanted != printed:
                return row, column
    return 0, 0


def _excerpt(rows: tuple[str, ...], top: int, left: int) -> list[str]:
    bottom, right = top + SHOWN, left + SHOWN
    shown = [row[left:right] + (" >" if len(row) > right else "") for row in rows[top:bottom]]
    return [*shown, f"({len(rows) - bottom} more rows)"] if len(rows) > bottom else shown

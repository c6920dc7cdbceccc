"""Turn what the checks found into a verdict's lines, and save the failing run."""

from dataclasses import dataclass, field
from pathlib import Path

from lifequilt.judge.examiner import Examiner, Failure, program_of
from lifequilt.judge.shrinking import shrink
from lifequilt.judge.verdict import Check, Example, Status
from lifequilt.programs.saving import keep_failure
from lifequilt.running.outcome import cause_with_stderr


@dataclass(frozen=True)
class Finding:
    """The result of a check, with the run that it failed on, if there is one."""

    name: str
    status: Status
    detail: str = ""  # empty for a failed trial, which is described once its grid is shrunk
    failure: Failure | None = None


@dataclass
class Report:
    """Makes a verdict's checks. Only the first failure is shrunk, shown in full and saved."""

    resizable: bool
    keep: Path | None
    _has_failure: bool = False
    _errors_shown: set[tuple[int, str]] = field(default_factory=set)  # exit status and language

    def check(self, finding: Finding, examiner: Examiner) -> Check:
        """Return a finding as the user sees it."""
        detail, failure, example = finding.detail, finding.failure, None
        if not failure:
            return Check(finding.name, finding.status, detail)
        is_first, self._has_failure = not self._has_failure, True
        if is_first and not detail:
            failure = shrink(failure, examiner, self.resizable)
            grids = failure.given, failure.expected, failure.got
            given, expected, got = (tuple(str(grid).split("\n")) for grid in grids)
            example = Example(given, expected, got if failure.got else None)
        if is_first and self.keep:
            _save(failure, self.keep)
        evidence = self._new_error(failure)
        if not detail:
            size = f"{failure.given.width}x{failure.given.height}"
            language = f"{failure.tiles.language.name} " if failure.tiles.relay_legs else ""
            cause = f"on a {size} grid the {language}program {failure.cause}"
            detail, evidence = cause_with_stderr(cause, evidence)
        if is_first:
            evidence += failure.excerpt
        if failure.tiles.interpreter_needed:
            evidence.append(f"these tiles need {failure.tiles.interpreter_needed}")
        return Check(finding.name, finding.status, detail, example, tuple(evidence))

    def _new_error(self, failure: Failure) -> list[str]:
        """Return the lines of the interpreter's error, unless one like it has been shown."""
        lines = failure.run.outcome.stderr_lines()
        kind = failure.run.outcome.status, failure.tiles.language.name
        if not lines or kind in self._errors_shown:
            return []
        self._errors_shown.add(kind)
        return lines


def _save(failure: Failure, folder: Path) -> None:
    parts = {
        f"program{failure.tiles.language.suffix}": [failure.run.program],
        "expected.txt": [program_of(failure.expected, failure.tiles.successor)],
        "output.txt": [failure.run.output],
        "stderr.txt": [failure.run.outcome.stderr],
    }
    keep_failure(folder, parts)

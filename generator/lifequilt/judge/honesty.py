"""The checks that a program does not read its own source."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from lifequilt.errors import InputError
from lifequilt.judge.audits import Audit, audit_for
from lifequilt.judge.examiner import Examiner, Run, from_file, from_pipe
from lifequilt.judge.reporting import Finding
from lifequilt.life.surface import Cells
from lifequilt.programs.runner import RunFolder
from lifequilt.running.commands import Command
from lifequilt.running.languages import PYTHON
from lifequilt.running.process import Limits
from lifequilt.tilesets.tileset import TileSet

REPORT_LINE = re.compile(rb"\r?\nlifequilt-audit: (.*?)\r?\n")
WRONG_ANYWAY = "the output is wrong however the program is run"
NOT_AUDITED = "not audited"
NONSENSE = b")(?\n"  # a syntax error in nearly every language


def check_pipe_and_file(examiner: Examiner, grids: Sequence[Cells]) -> Finding:
    """Check the output from a pipe, which leaves no file to read, and from a file."""
    name, command = "pipe and file", examiner.tiles.command
    needs_file = Finding(name, "skip", "the command itself needs a file")
    if command.takes_file and not command.is_direct and sys.platform == "win32":
        return needs_file
    for cells in grids:
        pipe_failure = examiner.examine(cells, from_pipe)
        file_failure = examiner.examine(cells, from_file)
        if pipe_failure and file_failure:
            return Finding(name, "skip", WRONG_ANYWAY)
        if pipe_failure and not command.is_direct and _command_needs_file(examiner):
            return needs_file
        if failure := pipe_failure or file_failure:
            good, bad = ("a file", "a pipe") if pipe_failure else ("a pipe", "a file")
            detail = f"right from {good}, but from {bad} the program {failure.cause}"
            return Finding(name, "fail", f"{detail}; does it read its own source?", failure)
    return Finding(name, "pass", "the same output from both")


def _command_needs_file(examiner: Examiner) -> bool:
    """Return True if the command treats a pipe and a file differently even for nonsense."""
    pipe, file = (examiner.run(NONSENSE, 0, launch).outcome for launch in (from_pipe, from_file))
    return (pipe.status, pipe.stderr_lines()[:1]) != (file.status, file.stderr_lines()[:1])


def plain_command(tiles: TileSet) -> Command | None:
    """Return the tiles' interpreter with only its ordinary options, or None if it has no audit."""
    call, named_audit = tiles.command.call, audit_for(tiles.language)
    # In a pipeline such as `perl -e ... | other`, Perl is only a tool, unless the tiles are Perl.
    is_only_a_tool = call and call.wrapped and call.inline and not named_audit
    if call and audit_for(call.language) and not is_only_a_tool:
        return Command((*call.interpreter, *call.options))
    if named_audit == audit_for(PYTHON):
        return Command((sys.executable,))
    return Command((tiles.language.interpreter,)) if named_audit else None


def audit_of(tiles: TileSet) -> Audit | None:
    """Return the audit that applies. A folder's `language` can add one, but not turn it off."""
    command = plain_command(tiles)
    return audit_for(command.language) if command else None


def check_audit(examiner: Examiner, grids: Sequence[Cells]) -> Finding:
    """Run the language's audit, which catches a program that reads itself only when it can."""
    tiles = examiner.tiles
    command, audit = plain_command(tiles), audit_of(tiles)
    if not (command and audit):
        return _not_audited(f"there is no audit for {tiles.language.name}")
    # Each line is doubled, as a word may be split across two neighbouring tiles.
    text = "\n".join(line * 2 for tile in tiles.tiles for line in tile)
    for word, effect in audit.forbidden.items():
        if word in text:
            return Finding("audit", "fail", f"{word} {effect}")
    plain_examiner = examiner.with_command(command)
    for cells in grids:
        launch = _AuditedLaunch(audit)
        try:
            failure = plain_examiner.examine(cells, launch)
        except InputError as error:  # the command is a script, and the interpreter is missing
            return _not_audited(str(error))
        # A violation in a crash proves nothing: an interpreter reads the source to show an error.
        is_proven = failure and failure.run.violation and not failure.run.outcome.fault
        if failure and not is_proven and _is_always_wrong(examiner, cells):
            return Finding("audit", "skip", WRONG_ANYWAY)
        if failure and failure.run.violation:
            return Finding("audit", "fail", f"the program {failure.cause}", failure)
        if failure and _is_always_wrong(plain_examiner, cells):
            return _not_audited(f"the tiles do not work under {command.public} alone")
        if not launch.hook_loaded:
            return _not_audited(f"{command.public} did not load the audit")
        if failure:
            suspicion = f"{launch.suspicion}, and then " if launch.suspicion else ""
            detail = f"while watched, the program {suspicion}{failure.cause}"
            return Finding("audit", "fail", detail, replace(failure, excerpt=[]))
    return Finding("audit", "pass", audit.passed)


def _is_always_wrong(examiner: Examiner, cells: Cells) -> bool:
    return bool(examiner.examine(cells) and examiner.examine(cells, from_file))


def _not_audited(reason: str) -> Finding:
    return Finding("audit", "skip", f"{NOT_AUDITED}: {reason}")


@dataclass
class _AuditedLaunch:
    """Starts a program under an audit's hook, with bait as its file and as its stdin."""

    audit: Audit
    hook_loaded: bool = False
    suspicion: str | None = None  # something that it did, which is allowed if the output is right

    def __call__(self, command: Command, program: bytes, place: RunFolder, limits: Limits) -> Run:
        place.program.write_bytes(program)
        file_bait, stdin_bait = Path(f"{place.program}.bait"), place.program.with_name("stdin")
        for bait in (file_bait, stdin_bait):
            # Not the real text, so that a read spoils the output even if it leaves no trace.
            bait.write_bytes(b"?" * len(program))
            os.utime(bait, (0, bait.stat().st_mtime))
        words = [*command.words, *self.audit.hook_options(), str(place.program)]
        with stdin_bait.open("rb", buffering=0) as stdin:
            with place.start(words, stdin) as process:
                output = b"".join(process.output(limits))
            stderr = process.outcome.stderr
            reports = [line.decode(errors="replace") for line in REPORT_LINE.findall(stderr)]
            if stdin.tell() or _was_read(stdin):  # the child shares this file's position
                reports.append("reads its standard input")
        with suppress(OSError), place.program.open("rb") as file:
            if not file_bait.exists() and _was_read(file):
                reports.append("reads its own file")
        self.hook_loaded, violation = "watching" in reports, None
        for report in reports:
            if report.startswith("maybe "):
                self.suspicion = report.removeprefix("maybe ")
            elif self.hook_loaded and report != "watching":
                violation = violation or report
        outcome = replace(process.outcome, stderr=REPORT_LINE.sub(b"", stderr))
        return Run(program, output, outcome, violation)


def _was_read(bait: IO[bytes]) -> bool:
    """Return True if the access time has moved. On Windows, a virus scanner may have done that."""
    return sys.platform != "win32" and os.fstat(bait.fileno()).st_atime != 0

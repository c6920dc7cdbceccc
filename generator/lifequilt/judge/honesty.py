"""The checks that a program does not read its own source."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifequilt.judge.examiner import Examiner
from lifequilt.judge.verdict import Check
from lifequilt.life.grid import Cells
from lifequilt.programs.process import Limits, Outcome, Sink, run, run_piped
from lifequilt.tilesets.languages import JAVASCRIPT, PERL, PYTHON

REPORT = re.compile(rb"\nlifequilt-audit: (.*)\n")
WRONG_ANYWAY = "the output is wrong however the program is run"
HERE = Path(__file__).parent


def check_pipe_and_file(examiner: Examiner, grids: Sequence[Cells]) -> Check:
    """A program in a pipe has no file to read, and one in a file has nothing on stdin."""
    command = examiner.tiles.command
    from_pipe = partial(run_piped, command)

    def from_file(path: Path, sink: Sink, limits: Limits) -> Outcome:
        if words := command.with_file(path):
            return run(words, sink, limits)
        with path.open("rb") as program:
            return run(command.with_pipe(), sink, limits, stdin=program)

    for cells in grids:
        piped, filed = (examiner.examine(cells, launch=way) for way in (from_pipe, from_file))
        if failure := piped or filed:
            if piped and filed:
                return Check("pipe and file", "skip", WRONG_ANYWAY)
            ways = ("a file", "a pipe") if piped else ("a pipe", "a file")
            detail = f"right from {ways[0]}, but from {ways[1]} the program {failure.cause}"
            return Check("pipe and file", "fail", f"{detail}; does it read its own source?")
    return Check("pipe and file", "pass", "the same output from both")


def check_source_reading(examiner: Examiner, grids: Sequence[Cells]) -> Check:
    """What can be seen of a program that reads itself only when it can."""
    language = examiner.tiles.command.language
    if language == PYTHON:
        hook = ("-c", (HERE / "audit_hook.py").read_text(encoding="utf-8"))
        return _audit(
            examiner, grids, hook, "no file, stdin, code object or foreign module is read"
        )
    if language == JAVASCRIPT:
        hook = ("--require", str(HERE / "audit_hook.cjs"))
        return _audit(examiner, grids, hook, "no function is turned into a string")
    if language == PERL:
        text = "\n".join(line * 2 for tile in examiner.tiles.tiles for line in tile)
        if token := re.search(r"__(DATA|END)__", text):
            return Check("audit", "fail", f"{token[0]} opens the DATA handle on the source")
        return Check("audit", "pass", "no __DATA__ or __END__ opens the DATA handle")
    return Check("audit", "skip", f"there is no audit for {language.name}")


def _audit(examiner: Examiner, grids: Sequence[Cells], hook: Sequence[str], clean: str) -> Check:
    reports: list[str] = []

    def watched(path: Path, sink: Sink, limits: Limits) -> Outcome:
        words = examiner.tiles.command.with_file(path, *hook) or []
        with path.open("rb", buffering=0) as bait:
            outcome = run(words, sink, limits, stdin=bait)
            reports.extend(deed.decode() for deed in REPORT.findall(outcome.stderr))
            if bait.tell():  # the child shares this file's position
                reports.append("reads its standard input")
        return replace(outcome, stderr=REPORT.sub(b"", outcome.stderr))

    for cells in grids:
        reports.clear()
        failure = examiner.examine(cells, launch=watched)
        if deeds := [report for report in reports if report != "watching"]:
            return Check("audit", "fail", f"the program {deeds[0]}")
        if failure and examiner.examine(cells):
            return Check("audit", "skip", WRONG_ANYWAY)
        if failure:
            return Check("audit", "fail", f"while watched, the program {failure.cause}")
        if not reports:
            return Check("audit", "fail", "the command did not load the audit hook")
    return Check("audit", "pass", clean)

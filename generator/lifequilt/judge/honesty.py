"""The checks that a program does not read its own source."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lifequilt.judge.examiner import Examiner, from_file, from_pipe
from lifequilt.judge.verdict import Check
from lifequilt.life.surface import Cells
from lifequilt.programs.process import Limits, Outcome, Process

REPORT = re.compile(rb"\r?\nlifequilt-audit: (.*?)\r?\n")
WRONG_ANYWAY = "the output is wrong however the program is run"


def check_pipe_and_file(examiner: Examiner, grids: Sequence[Cells]) -> Check:
    """A program in a pipe has no file to read, and one in a file has nothing on stdin."""
    command = examiner.tiles.command
    ways = [partial(way, command) for way in (from_pipe, from_file)]
    for cells in grids:
        piped, filed = (examiner.examine(cells, launch=way) for way in ways)
        if failure := piped or filed:
            if piped and filed:
                return Check("pipe and file", "skip", WRONG_ANYWAY)
            good, bad = ("a file", "a pipe") if piped else ("a pipe", "a file")
            detail = f"right from {good}, but from {bad} the program {failure.cause}"
            return Check("pipe and file", "fail", f"{detail}; does it read its own source?")
    return Check("pipe and file", "pass", "the same output from both")


def check_source_reading(examiner: Examiner, grids: Sequence[Cells]) -> Check:
    """What can be seen of a program that reads itself only when it can."""
    language = examiner.tiles.language
    audit = language.audit
    if not audit or examiner.tiles.command.language != language:
        return Check("audit", "skip", f"there is no audit for {language.name}")
    if audit.forbidden:
        text = "\n".join(line * 2 for tile in examiner.tiles.tiles for line in tile)
        if token := re.search(audit.forbidden[0], text):
            return Check("audit", "fail", f"{token[0]} {audit.forbidden[1]}")
    if audit.hook:
        return _audit(examiner, grids, audit.loading(), audit.clean)
    return Check("audit", "pass", audit.clean)


def _audit(examiner: Examiner, grids: Sequence[Cells], hook: Sequence[str], clean: str) -> Check:
    reports: list[str] = []

    def watched(path: Path, limits: Limits) -> tuple[Outcome, bytes]:
        words = examiner.tiles.command.with_file(path, *hook) or []
        with path.open("rb", buffering=0) as bait, Process(words, bait) as process:
            output = b"".join(process.output(limits))
            outcome = process.outcome
            reports.extend(deed.decode() for deed in REPORT.findall(outcome.stderr))
            if bait.tell():  # the child shares this file's position
                reports.append("reads its standard input")
        return replace(outcome, stderr=REPORT.sub(b"", outcome.stderr)), output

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

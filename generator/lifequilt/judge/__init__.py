"""Judge a tile set by the challenge's rules: shape, behaviour and honesty."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from lifequilt.judge.commands import version_of, without_shims
from lifequilt.judge.examiner import Examiner
from lifequilt.judge.honesty import NOT_AUDITED, audit_of
from lifequilt.judge.pace import Pace
from lifequilt.judge.progress import progress_log
from lifequilt.judge.reporting import Finding, Report
from lifequilt.judge.scheduling import Schedule
from lifequilt.judge.scores import score_of
from lifequilt.judge.verdict import Check, Verdict
from lifequilt.life.soups import Size
from lifequilt.life.surface import DEAD_EDGES, Surface
from lifequilt.programs.probing import find_surface
from lifequilt.programs.runner import check_found
from lifequilt.tilesets.tileset import TileSet

VERDICT_SECONDS = 5.0  # of CPU time; optional windows are tried until a verdict has cost this
UNDETECTABLE = "any reading of the source that works from both a pipe and a file"  # with no audit


def judge(
    sets: Sequence[TileSet],
    fixed: Size | None = None,
    timeout: float | None = None,
    keep: Path | None = None,
    thorough: bool = False,
) -> Verdict:
    """Return the verdict on tiles whose shape is right. `sets` holds them once for each command."""
    tiles = sets[0]
    # Each leg of a relay is judged as a set of its own, but only once for each command.
    legs = list({(leg.tiles, leg.command): leg for each in sets for leg in each.legs}.values())
    for leg in legs:
        check_found(leg)
    seconds = math.inf if thorough else VERDICT_SECONDS / len(tiles.legs)
    count = len(tiles.tiles) * len(tiles.legs)
    shape = f"{count} different tiles of {tiles.width}x{tiles.height}, printable ASCII"
    checks, names = [Check("shape", "pass", shape)], _interpreter_names(legs)
    undetectable, unaudited = [], []
    with progress_log() as tried:
        surface = tiles.surface or _probed_surface(sets, fixed, timeout)
        examiners = [Examiner(without_shims(leg), surface, timeout) for leg in legs]
        schedules = [Schedule(examiner, fixed, seconds, tried) for examiner in examiners]
        findings = [schedule.run() for schedule in schedules]
        _blame_only_faulty_legs(legs, findings)
        report = Report(not fixed, keep)
        for leg, examiner, found, name in zip(legs, examiners, findings, names, strict=True):
            checks += (replace(report.check(each, examiner), interpreter=name) for each in found)
            audit = None if found[-1].detail.startswith(NOT_AUDITED) else audit_of(leg)
            undetectable.append(audit.undetectable if audit else UNDETECTABLE)
            if not audit:
                unaudited.append(" ".join(leg.command.portable.split()))
    largest_sizes = [each.largest_size for each in schedules if each.largest_size]
    measurements = asdict(score_of(replace(tiles, surface=surface, fixed_size=fixed)))
    del measurements["verified"]
    return Verdict(
        **measurements,
        checks=tuple(checks),
        undetectable="; ".join(dict.fromkeys(undetectable)),
        interpreters=tuple(names),
        unaudited=tuple(unaudited),
        largest_size="{}x{}".format(*min(largest_sizes, key=math.prod)) if largest_sizes else None,
    )


def _probed_surface(sets: Sequence[TileSet], fixed: Size | None, timeout: float | None) -> Surface:
    """Return the edges that a trial run shows, or dead edges if no run shows any."""
    seconds = timeout or Pace().limit(math.prod(fixed or (1, 1)))
    probes = (find_surface(without_shims(each), fixed, seconds) for each in sets)
    return next(filter(None, probes), DEAD_EDGES)


def _interpreter_names(legs: Sequence[TileSet]) -> list[str]:
    """Return each leg's interpreter and version, with its command if two would look alike."""
    versions = [version_of(leg.command) for leg in legs]
    return [
        f"{version} ({leg.command.public})" if versions.count(version) > 1 else version
        for leg, version in zip(legs, versions, strict=True)
    ]


def _blame_only_faulty_legs(legs: Sequence[TileSet], findings: list[list[Finding]]) -> None:
    """Turn a relay leg's failure into a skip, if its chain failed on a leg that fails by itself."""
    failures = [found[0].failure for found in findings]
    faulty = {
        leg.tiles
        for leg, failure in zip(legs, failures, strict=True)
        if failure and failure.tiles.tiles == leg.tiles
    }
    for leg, found, failure in zip(legs, findings, failures, strict=True):
        if failure and failure.tiles.tiles in faulty - {leg.tiles}:
            cause = f"the {failure.tiles.language.name} tiles fail"
            found[0] = Finding(found[0].name, "skip", cause)

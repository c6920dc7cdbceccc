"""Save the results of a run: its last good generation, every generation, or a failed output."""

import logging
import re
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from lifequilt import files
from lifequilt.errors import InputError, ProgramError
from lifequilt.programs.program import encode
from lifequilt.programs.runner import Runner
from lifequilt.running.outcome import RunError
from lifequilt.tilesets.tileset import Quilt

log = logging.getLogger(__name__)

KEPT_NAME = re.compile(r"gen-([0-9]{4,18})\.\w+")
FAILURE_NAME = re.compile(r"failed-(program\.[\w.+-]+|(output|expected|stderr)\.txt)")

LOCK = ".lifequilt-lock"

Observer = Callable[[Quilt], object]


@dataclass(frozen=True)
class Writer:
    """Turns a generation into a file's bytes, and gives an upper bound on their number."""

    blocks: Callable[[Quilt], Iterable[bytes]]
    max_bytes: Callable[[Quilt], int]


PROGRAM_WRITER = Writer(encode, lambda quilt: quilt.program_bytes)


@contextmanager
def saving_last_good(
    path: Path, writer: Writer, first: Quilt, generations: int | None
) -> Iterator[Observer]:
    """Give an observer whose last generation becomes this file, however the run ends.

    If the run fails before it has made one, the file is untouched.
    """
    latest, observed, reserved = first, 0, 0
    failure = None
    is_stream = files.is_stream(path)

    def observe(quilt: Quilt) -> None:
        nonlocal latest, observed, reserved
        # Reserve the disk space now, so that this generation can be saved if the disk fills up.
        while not is_stream and (lacking := writer.max_bytes(quilt) - reserved) > 0:
            reserved += stream.write(bytes(min(lacking, files.BLOCK)))
        latest, observed = quilt, observed + 1

    with files.replacing(path, writer.max_bytes(first)) as stream:
        try:
            yield observe
        except BaseException as error:
            made_nothing = observed < 2  # the first that is observed is the source itself
            # A pipe may have stalled, so do not write to one after Ctrl-C.
            interrupted = isinstance(error, KeyboardInterrupt | SystemExit)
            if made_nothing or (is_stream and interrupted):
                raise
            failure = error
        if not is_stream:
            stream.seek(0)
        stream.writelines(writer.blocks(latest))
        if not is_stream:
            stream.truncate()
    if failure:
        if generations is None or observed <= generations:
            log.warning("%s holds generation %d, the last good one", path, latest.grid.generation)
        raise failure


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other runs out of a folder. The system lifts the lock if this run is killed."""
    import filelock  # slow to load, and seldom needed

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / LOCK, thread_local=False).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(
            f"another run is keeping its generations in {folder}; wait, or name another folder"
        ) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):
                (folder / LOCK).unlink()


class History:
    """An observer that saves every program in a folder, and moves aside those of another run.

    A run that starts from a program of the folder carries on its numbering, from `first_number`.
    """

    def __init__(self, folder: Path, first: Quilt, generations: int, program: Path | None) -> None:
        self._folder = folder
        self._kept = sorted(
            (int(match[1]), path)
            for path in folder.glob("gen-*")
            if (match := KEPT_NAME.fullmatch(path.name))
        )
        # The source may be one of the folder's programs, or a copy of its last one.
        named = [(n, path) for n, path in self._kept if program and path.samefile(program)]
        candidates = [*named, *self._kept[-1:]] if program else []
        self.first_number = next(
            (number for number, path in candidates if _file_holds(path, first)), 0
        )
        self._numbers = count(self.first_number)
        self._digits = max(4, len(str(self.first_number + generations)))

    def __call__(self, quilt: Quilt) -> None:
        number = next(self._numbers)
        self._kept = [(n, path) for n, path in self._kept if n >= number]
        if not any(n == number and _file_holds(path, quilt) for n, path in self._kept):
            stale_paths = [path for _, path in self._kept]
            self._kept = []
            files.move_aside(stale_paths, f"another run's history in {self._folder}")
            name = f"gen-{number:0{self._digits}}{quilt.tiles.language.suffix}"
            files.write(self._folder / name, encode(quilt), quilt.program_bytes)


def keep_failure(folder: Path, parts: Mapping[str, Iterable[bytes]]) -> None:
    """Save each part of a failed run as `failed-NAME`. An earlier failure is moved aside."""
    earlier = [
        path for path in sorted(folder.glob("failed-*")) if FAILURE_NAME.fullmatch(path.name)
    ]
    files.move_aside(earlier, f"the earlier failure in {folder}")
    for name, blocks in parts.items():
        files.write(folder / f"failed-{name}", blocks)
    log.info("kept in %s: %s", folder, ", ".join(f"failed-{name}" for name in parts))


@contextmanager
def keeping_bad_output(folder: Path, run: Runner) -> Iterator[Runner]:
    """Wrap a runner, so that if a program fails, its output and stderr are saved in the folder."""
    stderr = b""

    def recorded(quilt: Quilt, expected_size: int) -> Generator[bytes, None, None]:
        nonlocal stderr
        copy.seek(0)
        copy.truncate()
        try:
            with closing(run(quilt, expected_size)) as output:
                for block in output:
                    copy.write(block)
                    yield block
        except RunError as error:
            stderr = error.outcome.stderr
            raise

    with tempfile.SpooledTemporaryFile(2**24) as copy:
        try:
            yield recorded
        except ProgramError:
            copy.seek(0)
            keep_failure(folder, {"output.txt": copy, "stderr.txt": [stderr]})
            raise


def _file_holds(path: Path, quilt: Quilt) -> bool:
    if not path.is_file() or path.stat().st_size != quilt.program_bytes:
        return False
    with path.open("rb") as stream:
        return all(stream.read(len(row)) == row for row in encode(quilt))

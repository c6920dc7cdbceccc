"""Run an interpreter within limits. This is the only module that runs tiles."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Self

from lifequilt.errors import InputError
from lifequilt.running.outcome import Outcome, Resource
from lifequilt.running.process_tree import TICK, ProcessTree
from lifequilt.wording import option

BLOCK = 2**18
QUEUED_BLOCKS = 16  # how far the pipes are read ahead of the caller
MAX_STDERR = 2**22  # room for a traceback that quotes a long line


@dataclass(frozen=True)
class Limits:
    """A run is stopped when it passes any of these."""

    output: int
    seconds: float | None = None  # as `ProcessTree.seconds` counts them
    memory: int | None = None  # None for three quarters of the machine's
    cancel: threading.Event | None = None
    file: Path | None = None  # where the output is, if it is not printed


def not_found(interpreter: str, needed: str = "") -> InputError:
    """Return the error for a command that is not installed."""
    return InputError(
        f"the interpreter {interpreter!r} was not found: "
        f"install {needed or 'it'}, or name another with {option('run')}"
    )


class _LimitPassed(Exception):
    """Raised inside this module to stop a run."""

    def __init__(self, cause: str, exhausted: Resource | None = None) -> None:
        self.cause, self.exhausted = cause, exhausted


class Process:
    """A command that has been started. Leaving the block leaves none of its processes behind.

    Its standard input is the file `stdin` itself, or else a pipe that `output` fills.
    """

    outcome: Outcome  # once `output` is exhausted

    def __init__(
        self,
        words: Sequence[str],
        stdin: IO[bytes] | None = None,
        folder: Path | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        try:
            self._child = subprocess.Popen(
                words,
                stdin=stdin or subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                pipesize=BLOCK,  # where the system can: fewer switches between the two processes
                start_new_session=True,  # a group of its own, so that it can be killed whole
                # Perl would warn of a missing locale, which is not the tiles' fault.
                env={**os.environ, "PERL_BADLANG": "0", **(variables or {})},
            )
        except FileNotFoundError:
            raise not_found(words[0]) from None
        except OSError as error:
            raise InputError(f"cannot run the interpreter {words[0]!r}: {error.strerror}") from None
        self._tree = ProcessTree(self._child.pid)
        self._blocks: queue.Queue[tuple[IO[bytes], bytes]] = queue.Queue(QUEUED_BLOCKS)
        self._fed = self._closed = False
        for pipe in (self._child.stdout, self._child.stderr):
            _in_background(self._read_pipe, pipe)

    def output(self, limits: Limits, feed: Iterable[bytes] = ()) -> Iterator[bytes]:
        """Feed the command these bytes, and yield what it prints. Its time starts now."""
        self._fed, self._tree = True, ProcessTree(self._child.pid)
        if self._child.stdin:
            _in_background(_write_and_close, self._child.stdin, feed)
        return self._collect_output(limits)

    def close(self) -> None:
        """End the command and all that it started."""
        if self._closed:
            return
        self._closed = True
        self._kill()
        self._child.wait()
        if self._child.stdin and not self._fed:
            self._child.stdin.close()
        while not self._blocks.empty():  # so that no thread waits for room
            self._blocks.get()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _collect_output(self, limits: Limits) -> Iterator[bytes]:
        """Yield the output, and then end the command and set `outcome`."""
        stderr, printed, stopped, exhausted = bytearray(), 0, None, None
        try:
            for pipe, data in self._incoming_blocks(limits):
                if pipe is self._child.stderr:
                    stderr += data
                    if len(stderr) > MAX_STDERR:
                        raise _LimitPassed("flooded stderr")
                    continue
                data = _unix_lines(data)
                printed += len(data)
                _check_flood(printed, limits)
                if not limits.file:
                    yield data
            if limits.file and limits.file.is_file():
                self._enforce(limits)
                with limits.file.open("rb") as written:
                    yield from map(_unix_lines, iter(partial(written.read, BLOCK), b""))
        except _LimitPassed as stop:
            stopped, exhausted = stop.cause, stop.exhausted
        seconds = self._tree.seconds
        self.close()
        missing = limits.file.name if limits.file and not limits.file.is_file() else None
        status = self._child.returncode
        self.outcome = Outcome(status, bytes(stderr), stopped, missing, seconds, exhausted)

    def _read_pipe(self, pipe: IO[bytes]) -> None:
        """Queue a pipe's bytes, and then, when the command has ended too, an empty block."""
        with pipe:
            while not self._closed and (data := os.read(pipe.fileno(), BLOCK)):
                self._blocks.put((pipe, data))
        self._child.wait()
        self._blocks.put((pipe, b""))

    def _incoming_blocks(self, limits: Limits) -> Iterator[tuple[IO[bytes], bytes]]:
        """Yield the blocks of both pipes to their end, and enforce the limits meanwhile."""
        open_pipes = 2
        while open_pipes:
            with suppress(queue.Empty):
                pipe, data = self._blocks.get(timeout=TICK)
                if not data:
                    open_pipes -= 1
                yield pipe, data
            if open_pipes and self._tree.is_due:
                self._enforce(limits)

    def _enforce(self, limits: Limits) -> None:
        """Raise _LimitPassed if a limit has been passed."""
        if limits.cancel and limits.cancel.is_set():
            raise _LimitPassed("was cancelled")
        with suppress(OSError):  # halved, as a line may end in two bytes there
            _check_flood(limits.file.stat().st_size // 2 if limits.file else 0, limits)
        self._tree.measure()
        if limits.seconds is not None and self._tree.seconds > limits.seconds:
            raise _LimitPassed(f"timed out after {limits.seconds:g} s", "time")
        memory = limits.memory or _default_memory_limit()
        if self._tree.memory > memory:
            raise _LimitPassed(f"used more than {memory / 1e6:,.0f} MB of memory", "memory")
        if self._child.poll() is not None:
            self._kill()  # whatever it left behind still holds the pipes open

    def _kill(self) -> None:
        """End the child's group, and any descendant that was seen before it left the group."""
        self._tree.kill()
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)


def _default_memory_limit() -> int:
    import psutil  # most runs are over before this is needed

    return psutil.virtual_memory().total * 3 // 4


def _unix_lines(data: bytes) -> bytes:
    """Return the data without the CRs that Windows adds to each line."""
    return data if os.linesep == "\n" else data.replace(b"\r", b"")


def _check_flood(size: int, limits: Limits) -> None:
    if size > limits.output:
        raise _LimitPassed(f"flooded its output, past {limits.output:,} bytes")


def _write_and_close(pipe: IO[bytes], feed: Iterable[bytes]) -> None:
    with suppress(OSError), pipe:  # a program need not read all of itself
        pipe.writelines(feed)


def _in_background(job: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=job, args=arguments, daemon=True).start()

"""Run an interpreter within limits. This is the only module that starts processes."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

from lifequilt.errors import InputError

if TYPE_CHECKING:
    import psutil

TICK = 0.05  # seconds between looks at the clock and the memory
BLOCK = 2**18
BACKLOG = 16  # blocks that are read ahead of whoever takes the output
MAX_STDERR = 2**22  # room for a traceback that quotes a long line


@dataclass(frozen=True)
class Limits:
    """Past any of these a run is stopped."""

    output: int
    seconds: float | None = None
    memory: int | None = None  # None for three quarters of the machine's
    cancel: threading.Event | None = None


@dataclass(frozen=True)
class Outcome:
    """How a run ended."""

    status: int
    stderr: bytes
    stopped: str | None  # why, if it passed a limit

    @property
    def fault(self) -> str | None:
        """What the program did wrong, whatever it printed; None for a clean run."""
        lines = self.stderr.decode(errors="replace").strip().splitlines() or [""]
        line = next((line for line in reversed(lines) if "Error" in line[:40]), lines[-1])
        said = ascii(line if len(line) <= 200 else line[:200] + "...")
        if self.stopped:
            return f"was stopped: it {self.stopped}"
        if self.status < 0:
            return f"was killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        if self.status:
            return f"exited with status {self.status}" + (f": {said}" if line else "")
        return f"wrote to stderr: {said}" if self.stderr else None


def not_found(interpreter: str) -> InputError:
    """The complaint about a command that is not installed."""
    return InputError(
        f"the interpreter {interpreter!r} was not found: install it, or name another with --run"
    )


class _Stop(Exception):
    """A limit was passed."""


class Process:
    """A command that has been started. Leaving the block leaves none of its processes behind.

    Its standard input is the file `stdin` itself, or else a pipe that `output` fills.
    """

    outcome: Outcome  # once `output` is exhausted

    def __init__(
        self, words: Sequence[str], stdin: IO[bytes] | None = None, folder: Path | None = None
    ) -> None:
        try:
            self._child = subprocess.Popen(
                words,
                stdin=stdin or subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                start_new_session=True,  # a group of its own, so that it can be killed whole
                env={**os.environ, "PERL_BADLANG": "0"},  # a missing locale is not the tiles' fault
            )
        except FileNotFoundError:
            raise not_found(words[0]) from None
        except OSError as error:
            raise InputError(f"cannot run the interpreter {words[0]!r}: {error.strerror}") from None
        self._family: set[psutil.Process] = set()
        self._blocks: queue.Queue[tuple[IO[bytes], bytes]] = queue.Queue(BACKLOG)
        self._fed = self._closed = False
        for pipe in (self._child.stdout, self._child.stderr):
            _in_background(self._drain, pipe)

    def output(self, limits: Limits, feed: Iterable[bytes] = ()) -> Iterator[bytes]:
        """What the command prints when it is fed these bytes, as it comes."""
        self._fed = True
        if self._child.stdin:
            _in_background(_fill, self._child.stdin, feed)
        return self._printed(limits)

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

    def _printed(self, limits: Limits) -> Iterator[bytes]:
        stderr, printed, stopped = bytearray(), 0, None
        try:
            for pipe, data in self._arrivals(limits):
                if pipe is self._child.stderr:
                    stderr += data
                    if len(stderr) > MAX_STDERR:
                        raise _Stop("flooded stderr")
                    continue
                # Where the system ends its lines in CRLF, the program is not to blame.
                data = data if os.linesep == "\n" else data.replace(b"\r", b"")
                if (printed := printed + len(data)) > limits.output:
                    raise _Stop(f"flooded its output, past {limits.output:,} bytes")
                yield data
        except _Stop as stop:
            stopped = str(stop)
        self.close()
        self.outcome = Outcome(self._child.returncode, bytes(stderr), stopped)

    def _drain(self, pipe: IO[bytes]) -> None:
        """Queue a pipe's bytes, and then, when the command has ended too, an empty block."""
        with pipe:
            while not self._closed and (data := os.read(pipe.fileno(), BLOCK)):
                self._blocks.put((pipe, data))
        self._child.wait()
        self._blocks.put((pipe, b""))

    def _arrivals(self, limits: Limits) -> Iterator[tuple[IO[bytes], bytes]]:
        """The blocks of both pipes to their end, while the time and the memory are watched."""
        start = looked = time.monotonic()
        pipes = 2
        while pipes:
            with suppress(queue.Empty):
                pipe, data = self._blocks.get(timeout=TICK)
                pipes -= not data
                yield pipe, data
            now = time.monotonic()
            if limits.seconds is not None and now - start > limits.seconds:
                raise _Stop(f"timed out after {limits.seconds:g} s")
            if now - looked >= TICK:
                looked = now
                self._look(limits)

    def _look(self, limits: Limits) -> None:
        if limits.cancel and limits.cancel.is_set():
            raise _Stop("was cancelled")
        if self._child.poll() is not None:
            return self._kill()  # whatever it left behind still holds the pipes open
        import psutil  # most runs are over before this is needed

        used = 0
        with suppress(psutil.Error):
            leader = psutil.Process(self._child.pid)
            self._family |= {leader, *leader.children(recursive=True)}
        for member in list(self._family):
            try:
                used += member.memory_info().rss
            except psutil.Error:
                self._family.remove(member)
        limit = limits.memory or psutil.virtual_memory().total * 3 // 4
        if used > limit:
            raise _Stop(f"used more than {limit / 1e6:,.0f} MB of memory")

    def _kill(self) -> None:
        """End the child's group, and any descendant that was seen before it left the group."""
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        for member in self._family:
            import psutil

            with suppress(psutil.Error):
                member.kill()


def _fill(pipe: IO[bytes], feed: Iterable[bytes]) -> None:
    with suppress(OSError), pipe:  # a program need not read all of itself
        pipe.writelines(feed)


def _in_background(job: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=job, args=arguments, daemon=True).start()

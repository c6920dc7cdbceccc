"""Run an interpreter within limits. This is the only module that starts processes."""

import contextlib
import os
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING

from lifequilt.errors import InputError
from lifequilt.tilesets.languages import Command

if TYPE_CHECKING:
    import psutil

TICK = 0.05  # seconds between looks at the clock and the memory
BLOCK = 2**16
MAX_STDERR = 2**22  # room for a traceback that quotes a long line

Sink = Callable[[bytes], object]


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


def check_timeout(seconds: float | None) -> None:
    """Nothing, if this can be a time limit."""
    if seconds is not None and not seconds > 0:
        raise InputError(f"a timeout is more than 0 seconds, not {seconds:g}")


class _Stop(Exception):
    """A limit was passed."""


def run_program(command: Command, path: Path, sink: Sink, limits: Limits) -> Outcome:
    """Run the program in this file the way that its command asks: by name, or through a pipe."""
    if command.takes_file and (words := command.with_file(path)):
        return run(words, sink, limits)
    return run_piped(command, path, sink, limits)


def run_piped(command: Command, path: Path, sink: Sink, limits: Limits) -> Outcome:
    """Run the program in this file through a pipe, whatever its command asks."""
    with path.open("rb") as program:
        return run(command.with_pipe(), sink, limits, feed=program)


def run(
    words: Sequence[str],
    sink: Sink,
    limits: Limits,
    *,
    feed: IO[bytes] | None = None,
    stdin: IO[bytes] | None = None,
) -> Outcome:
    """Run a command, handing its output to `sink`, and leave none of its processes behind.

    Its standard input is a pipe filled from `feed`, or the file `stdin` itself, or empty.
    """
    try:
        child = subprocess.Popen(
            words,
            stdin=subprocess.PIPE if feed else stdin or subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,  # a group of its own, so that it can be killed whole
            env={**os.environ, "PERL_BADLANG": "0"},  # a missing locale is not the tiles' fault
        )
    except FileNotFoundError:
        raise InputError(
            f"the interpreter {words[0]!r} was not found: install it, or name another with --run"
        ) from None
    except (PermissionError, NotADirectoryError) as error:
        raise InputError(f"cannot run the interpreter {words[0]!r}: {error.strerror}") from None
    watch = _Watch(child, limits)
    stderr = bytearray()
    stopped = None
    with child:
        try:
            _exchange(child, watch, feed, sink, stderr)
        except _Stop as stop:
            stopped = str(stop)
        finally:
            watch.kill()
    return Outcome(child.returncode, bytes(stderr), stopped)


def _exchange(
    child: "subprocess.Popen[bytes]",
    watch: "_Watch",
    feed: IO[bytes] | None,
    sink: Sink,
    stderr: bytearray,
) -> None:
    """Feed the child and drain it until it ends."""
    assert child.stdout and child.stderr
    printed = 0
    with selectors.DefaultSelector() as selector:
        selector.register(child.stdout, selectors.EVENT_READ)
        selector.register(child.stderr, selectors.EVENT_READ)
        if child.stdin:
            os.set_blocking(child.stdin.fileno(), False)
            selector.register(child.stdin, selectors.EVENT_WRITE)
        while selector.get_map():
            for key, _ in selector.select(TICK):
                if feed and child.stdin and key.fileobj is child.stdin:
                    if not _pour(feed, key.fd):
                        selector.unregister(child.stdin)
                        child.stdin.close()
                elif not (data := os.read(key.fd, BLOCK)):
                    selector.unregister(key.fileobj)
                elif key.fileobj is child.stderr:
                    stderr += data
                    if len(stderr) > MAX_STDERR:
                        raise _Stop("flooded stderr")
                elif (printed := printed + len(data)) > watch.limits.output:
                    raise _Stop(f"flooded its output, past {watch.limits.output:,} bytes")
                else:
                    sink(data)
            watch.look()
    while child.poll() is None:
        time.sleep(0.0002)
        watch.look()


def _pour(feed: IO[bytes], pipe: int) -> bool:
    """Whether there may be more to write, after writing what the pipe will take."""
    data = feed.read(BLOCK)
    try:
        feed.seek(os.write(pipe, data) - len(data), os.SEEK_CUR)
    except BrokenPipeError:
        return False
    return bool(data)


class _Watch:
    """Keeps an eye on a child's time, memory and descendants."""

    def __init__(self, child: "subprocess.Popen[bytes]", limits: Limits) -> None:
        self.child, self.limits = child, limits
        self.start = self.looked = time.monotonic()
        self.family: set[psutil.Process] = set()

    def look(self) -> None:
        """Raise `_Stop` if a limit has been passed."""
        now = time.monotonic()
        if self.limits.seconds is not None and now - self.start > self.limits.seconds:
            raise _Stop(f"timed out after {self.limits.seconds:g} s")
        if now - self.looked < TICK:
            return
        self.looked = now
        if self.limits.cancel and self.limits.cancel.is_set():
            raise _Stop("was cancelled")
        if self.child.poll() is None:
            self._weigh()
        else:
            self.kill()  # whatever it left behind still holds the pipes open

    def _weigh(self) -> None:
        import psutil  # most runs are over before this is needed

        used = 0
        with contextlib.suppress(psutil.Error):
            leader = psutil.Process(self.child.pid)
            self.family |= {leader, *leader.children(recursive=True)}
        for member in list(self.family):
            try:
                used += member.memory_info().rss
            except psutil.Error:
                self.family.remove(member)
        limit = self.limits.memory or psutil.virtual_memory().total * 3 // 4
        if used > limit:
            raise _Stop(f"used more than {limit / 1e6:,.0f} MB of memory")

    def kill(self) -> None:
        """End the child's group, and any descendant that was seen before it left the group."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.child.pid, signal.SIGKILL)
        if self.family:
            import psutil

            for member in self.family:
                with contextlib.suppress(psutil.Error):
                    member.kill()

"""Read files as text, and write them so that a failure at any moment leaves the old one whole."""

import codecs
import io
import json
import logging
import os
import re
import secrets
import shutil
import socket
import stat
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from lifequilt.errors import InputError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

log = logging.getLogger(__name__)

BLOCK = 2**18
# A draft is a temporary file or folder. Its name holds the machine and the process, so that a
# later run can tell whether it was abandoned.
DRAFT_PREFIX = f".lifequilt-{zlib.crc32(os.fsencode(socket.gethostname())):08x}-"


def decoded(stream: BinaryIO) -> Iterator[str]:
    """Yield a file's text, a block at a time: UTF-8, UTF-16 or UTF-32, with or without a BOM.

    Any other byte, as in a Latin-1 comment, becomes the surrogate U+DC00 plus its value.
    """
    stream.seek(0)
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    blocks = iter(partial(stream.read, BLOCK), b"")
    try:
        yield from codecs.iterdecode(blocks, encoding, "surrogateescape")
    except UnicodeError:
        raise InputError("it is a binary file, not text") from None


def is_stream(path: Path) -> bool:
    """Return whether this is a device, pipe or open descriptor, which cannot be replaced."""
    special = path.exists() and not path.is_file() and not path.is_dir()
    return special or _descriptor(path) is not None


def _descriptor(path: Path) -> int | None:
    """Return the descriptor that is already open on this file, such as 1 for /dev/stdout."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", str(path))
    candidates = [int(numbered[1])] if numbered else [1, 2]
    for number in candidates:
        with suppress(OSError):
            status = path.stat()
            if status.st_ino and os.path.samestat(status, os.fstat(number)):
                return number
    return None


def check_room(folder: Path, size: int) -> None:
    """Raise InputError unless the disk for this folder, which may be new, has this much free."""
    existing = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is not a folder")
    _check_free(size, shutil.disk_usage(existing).free, f"in {existing}")


def check_stream_room(stream: BinaryIO, size: int) -> None:
    """Raise InputError if a stream leads to a file, as after `>`, on a disk that lacks the room."""
    try:
        is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
        disk = os.fstatvfs(stream.fileno())
    except (OSError, AttributeError):
        return
    if is_file and disk.f_blocks:
        _check_free(size, disk.f_bavail * disk.f_frsize, "for the output")


def _check_free(size: int, free: int, where: str) -> None:
    if size > free:
        raise InputError(
            f"not enough disk space {where}: {size / 1e6:,.1f} MB needed, {free / 1e6:,.1f} MB free"
        )


class _UnbufferedFile(io.FileIO):
    """An unbuffered file, so that closing it can neither block nor fail."""

    label = ""  # the name to give in an error

    def write(self, data: "ReadableBuffer") -> int:
        rest = whole = memoryview(data).cast("B")
        try:
            while rest:
                rest = rest[super().write(rest) :]
        except OSError as error:
            error.filename = self.label
            raise
        return len(whole)


@contextmanager
def replacing(path: Path, size: int = 0) -> Iterator[BinaryIO]:
    """Give a stream for about `size` bytes, which replace the file only if the block succeeds."""
    if is_stream(path):
        number = _descriptor(path)
        with _UnbufferedFile(path if number is None else os.dup(number), "w") as stream:
            stream.label = str(path)
            yield stream
        return
    target = Path(os.path.realpath(path))
    check_room(target.parent, size)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = _new_draft_path(target.parent)
    try:
        with _UnbufferedFile(draft, "x") as stream:
            stream.label = str(path)
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if str(error.filename) == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, blocks: Iterable[bytes], size: int = 0) -> None:
    """Replace a file with these bytes, of which there are about `size`."""
    with replacing(path, size) as stream:
        stream.writelines(blocks)


@contextmanager
def scratch() -> Iterator[Path]:
    """Give an empty temporary folder, which is removed when the block ends."""
    folder = _new_draft_path(Path(tempfile.gettempdir()))
    try:
        folder.mkdir(0o700)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _new_draft_path(folder: Path) -> Path:
    _remove_abandoned_drafts(folder)
    return folder / f"{DRAFT_PREFIX}{os.getpid()}-{secrets.token_hex(6)}"


@cache
def _remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts that runs left behind when they were killed."""
    for path in folder.glob(f"{DRAFT_PREFIX}*-*"):
        import psutil  # there is seldom a draft to check

        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(path.name.split("-")[2])):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def move_aside(paths: Sequence[Path], what: str) -> None:
    """Move files that share a folder into a new subfolder, and warn that `what` was moved."""
    if paths:
        places = (paths[0].with_name(f"earlier-{number}") for number in count(1))
        aside = next(place for place in places if not os.path.lexists(place))
        aside.mkdir()
        for path in paths:
            path.rename(aside / path.name)
        log.warning("%s was moved to %s", what, aside)

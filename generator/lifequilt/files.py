"""Write files so that a failure at any moment leaves the old one whole."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lifequilt.errors import InputError


def is_stream(path: Path) -> bool:
    """Whether this is a device or a pipe, which must be written and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def check_room(folder: Path, size: int) -> None:
    """Nothing, if the disk that holds this folder, or will, has so many bytes free."""
    existing = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is not a folder")
    _compare(size, shutil.disk_usage(existing).free, f"in {existing}")


def check_stream_room(stream: BinaryIO, size: int) -> None:
    """The same for a stream, if it leads to a file, as stdout does after a shell's `>`."""
    try:
        is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
        disk = os.fstatvfs(stream.fileno())
    except (OSError, AttributeError):
        return
    if is_file and disk.f_blocks:
        _compare(size, disk.f_bavail * disk.f_frsize, "for the output")


def _compare(size: int, free: int, where: str) -> None:
    if size > free:
        raise InputError(
            f"not enough disk space {where}: {size / 1e6:,.1f} MB needed, {free / 1e6:,.1f} MB free"
        )


def prepare(path: Path, size: int = 0) -> Path:
    """The real file behind any links, once its folder exists and has room."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file")
    target = Path(os.path.realpath(path))
    check_room(target.parent, size)
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


@contextmanager
def replacing(path: Path, size: int = 0) -> Iterator[BinaryIO]:
    """A stream for about `size` bytes, which become the file only if the block succeeds."""
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = prepare(path, size)
    draft = target.with_name(f".lifequilt-{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as stream:
            yield stream
        _swap(draft, target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def copy(source: Path, path: Path) -> None:
    """Replace a file with a copy of another."""
    with source.open("rb") as old, replacing(path, source.stat().st_size) as new:
        shutil.copyfileobj(old, new)


def move(source: Path, path: Path) -> None:
    """Replace a file with another; on one disk that takes no space, so a full one allows it."""
    if not is_stream(path):
        try:
            return _swap(source, prepare(path))
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
    return copy(source, path)


def _swap(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)

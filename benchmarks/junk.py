"""What junk that is just within the limit on a file's size costs to read or refuse."""

import gzip
import struct
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from lifequilt import limits
from measure import heading, measure, row

# Reading alone: `show` would also print a grid of up to 36,000,000 cells.
READ = """
import sys, lifequilt
try:
    lifequilt.read(sys.argv[1])
    outcome = "read"
except lifequilt.InputError:
    outcome = "refused"
open(sys.argv[1], "w").write(outcome)
"""
RLE = "x = 1, y = 1\n"


def filled(start: str, piece: str, size: int = limits.MAX_FILE_BYTES) -> bytes:
    """Return the start, and then the piece as often as it fits."""
    first, rest = start.encode(), piece.encode()
    return first + rest * ((size - len(first)) // len(rest))


def in_lines(start: str, piece: str, count: int = limits.MAX_LINES - 9) -> bytes:
    """Return what `filled` does, with the lines padded so that they stay within the limit."""
    return filled(start, piece.ljust(limits.MAX_FILE_BYTES // count) + "\n")


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(side: int, between: bytes = b"") -> bytes:
    """Return a transparent PNG with four channels."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(side * (4 * side + 1))))
    return b"\x89PNG\r\n\x1a\n" + header + between + pixels + chunk(b"IEND", b"")


def inputs() -> Iterator[tuple[str, bytes]]:
    yield "macrocell: leaves", filled("[M2]\n", "*$\n")
    yield "macrocell: the most leaves", in_lines("[M2]\n", "*******$" * 8, limits.MAX_NODES)
    yield "macrocell: the most branches", in_lines("[M2]\n*$\n", "4 1 1 1 1", limits.MAX_NODES)
    yield "Life 1.05: gzipped blocks", gzip.compress(filled("#Life 1.05\n", "#P 0 0\n*\n", 2**26))
    block = "#P 0 0\n" + ("*" * 88 + "\n") * 999
    yield "Life 1.05: the most rows", filled("#Life 1.05\n", block, 88 * limits.MAX_LINES)
    yield "Life 1.06: the most lines", in_lines("#Life 1.06\n", "10 10", limits.MAX_PAIRS)
    yield "Life 1.06: comments", in_lines("#Life 1.06\n", "1 1 #", limits.MAX_PAIRS)
    yield "RLE: `#` lines", filled(RLE, "#\n")
    yield "RLE: the most `#` lines", in_lines(RLE, "#")
    yield "RLE: padded counts", filled(RLE, "00000001o" * 999 + "$")
    yield "RLE: the most runs", filled(RLE, "01o01b" * 3000 + "$", 3 * limits.MAX_CELLS)
    yield "RLE: spaces", filled(RLE + "o", " ")
    yield "MCell: the most lines", in_lines("#MCell\n", "#L")
    yield "dblife: the most comments", in_lines("!\n12O\n", "!")
    yield "drawing: the most comments", in_lines(".O\n", "# a comment")
    yield "drawing: one line", filled("", ".")
    yield "drawing: spaces for dead", in_lines("", "##" + " " * 357 + "#", limits.MAX_SIDE)
    yield "drawing: emoji", filled("", "🟩⬜" * 1000 + "\n")
    yield "drawing: floats below sizes", filled("6000\n6000\n", "1.0," * 5999 + "0.0\n")
    yield "JSON: empty rows", filled("[", "[],", limits.MAX_JSON_BYTES - 3) + b"[]]"
    yield "JSON: one row", filled("[[", "0.1,", limits.MAX_JSON_BYTES - 3) + b"0]]"
    yield "PNG: the most pixels", png(6000)
    yield "PNG: empty chunks", png(1, chunk(b"juNk", b"") * (limits.MAX_IMAGE_BYTES // 12 - 9))
    yield "PGM: plain", filled("P2 2000 2000 9\n", "1 ", limits.MAX_IMAGE_BYTES)


def junk(folder: Path) -> None:
    heading("Junk within the limits, with `lifequilt.read`", "input", "outcome", "CPU s", "MB")
    path = folder / "junk"
    for label, data in inputs():
        path.write_bytes(data)
        cost = measure([sys.executable, "-c", READ, path])
        row(label, path.read_text(), cost.cpu, round(cost.megabytes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        junk(Path(scratch))

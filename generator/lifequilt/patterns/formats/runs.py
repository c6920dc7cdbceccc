"""Convert between cells and the body of an RLE file, such as `bo$2bo$3o!`.

A "run" is an optional count and a "tag": the letter of a state, or `$` for the end of a row.
"""

import re
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from lifequilt.errors import LineError
from lifequilt.life.grid import Grid
from lifequilt.life.surface import Cells
from lifequilt.limits import MAX_SIDE, MAX_STATES, check_size
from lifequilt.patterns.lines import HEAD_SIZE, quoted

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"
PREFIXES = "pqrstuvwxy"  # each adds a further 24 to the letter after it
STATE_TAGS = (".", *(prefix + letter for prefix in ("", *PREFIXES) for letter in LETTERS))
MAX_COUNT_DIGITS = 9
PIECE_SIZE = 2**16  # how many characters are decoded, or cells encoded, at once

_FAULTS = {
    r"[^0-9$.bo-zA-X \t\n]": "{} is not part of RLE",
    rf"[0-9](?:\s*+[0-9]){{{MAX_COUNT_DIGITS}}}": f"a run count is past the limit of {MAX_SIDE:,}",
    r"[0-9]\s*+\Z": "a run count has nothing to repeat; is the file cut short?",
}
# For `bytes.translate`: a digit becomes `0`, a byte that RLE lacks `?`, and the rest stay.
_KINDS = re.sub(rb"[0-9]", b"0", re.sub(rb"[^0-9$.bo-zA-X]", b"?", bytes(range(256))))
_RUN_END = re.compile(r"[^0-9p-y\s]|[p-y](?!\s*+[A-X])")
_STATE_OF = np.zeros(128, np.uint8)  # indexed by a character's code
_STATE_OF[list(f"o{PREFIXES}z".encode())] = 1  # Golly takes a prefix with no letter as live
_STATE_OF[list(LETTERS.encode())] = range(1, 25)


def decode(body: str, line: int, states: int | None, width: int = 0, height: int = 0) -> Grid:
    """Return the cells of a body that starts on this line, in a frame of at least this size."""
    rows: dict[int, bytes] = {}
    y, width, height = 0, max(width, 1), max(height, 1)
    for piece in _pieces(body, line, states):
        tags, counts, run_states = _parse_runs(np.frombuffer(piece, np.uint8))
        row_ends = np.flatnonzero(tags == ord("$"))
        ys = y + np.append(0, counts[row_ends].cumsum())  # of each row that has a part in the piece
        counts[row_ends] = 0
        lengths = np.add.reduceat(counts, np.append(0, row_ends))
        # Measure before expanding the runs, so that a huge pattern is refused cheaply.
        width = max(width, len(rows.get(y, b"")) + int(lengths[0]), int(lengths.max()))
        height = max(height, int(ys[lengths > 0].max(initial=0)) + 1)
        check_size(width, height)
        check_size(1, max(int(ys[-1]), 1))
        cells = np.repeat(run_states, counts).tobytes()
        for y, end, length in np.transpose([ys, lengths.cumsum(), lengths]).tolist():
            rows[y] = rows.get(y, b"") + cells[end - length : end]
    padded_rows = (rows.get(y, b"").ljust(width, b"\0") for y in range(height))
    return Grid(width, height, b"".join(padded_rows))


def _pieces(body: str, line: int, states: int | None) -> Iterator[bytes]:
    """Yield the body in checked pieces of whole runs, without white space."""
    fix_case = _case_fixer(body[:HEAD_SIZE], states)
    start = 0
    while start < len(body):
        longest = start + PIECE_SIZE + HEAD_SIZE
        run_end = _RUN_END.search(body, start + PIECE_SIZE, longest)
        end = run_end.end() if run_end else longest
        piece = fix_case(body[start:end])
        data = piece.encode(errors="replace").translate(None, b" \t\n")
        _check(piece, data.translate(_KINDS), line, states or MAX_STATES)
        if data:
            yield data
        start, line = end, line + piece.count("\n")


def _case_fixer(body: str, states: int | None) -> Callable[[str], str]:
    """Return the function that undoes a change of letter case. B is state 2, but b is dead."""
    used = {letter for letter in f"{LETTERS}YZ{LETTERS.lower()}." if letter in body}
    upper = {letter for letter in used if letter.isupper()}
    two_state = states == 2 and upper <= set("BOXYZ") and "." not in used
    o_is_no_state = (states or 2) <= 15 and "O" in upper and upper <= set("BO")  # O is state 15
    if upper and (two_state or o_is_no_state):
        return str.lower
    many_state = "a" in used or ((states or 2) > 2 and "." in used)
    if many_state and not upper and "o" not in used and (states or 2) <= 25:
        return str.upper
    return str


def _check(piece: str, kinds: bytes, line: int, states: int) -> None:
    """Raise LineError if the piece is malformed, or names a state that the rule lacks."""
    is_faulty = b"?" in kinds or b"0" * (MAX_COUNT_DIGITS + 1) in kinds or kinds.endswith(b"0")
    faults = dict(_FAULTS) if is_faulty else {}  # these regexes are slow, but they find the line
    used = {letter for letter in LETTERS + PREFIXES if letter in piece}
    for tag in filter(used.issuperset, STATE_TAGS[states:]):
        faults[r"\s*".join(tag)] = f"{tag!r} names a state that a rule of {states} states lacks"
    for regex, cause in faults.items():
        if found := re.search(regex, piece):
            fault_line = line + piece.count("\n", 0, found.start())
            raise LineError(fault_line, cause.format(quoted(found[0][0])))


def _parse_runs(codes: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.int64], Cells]:
    """Return each run's last character, its count and its state, from the characters' codes."""
    states = _STATE_OF.take(codes)
    is_letter = (codes >= ord("A")) & (codes <= ord("X"))
    is_prefix = (codes >= ord("p")) & (codes <= ord("y"))
    if len(prefixes := np.flatnonzero(is_prefix[:-1] & is_letter[1:])):
        states[prefixes + 1] += (codes[prefixes] - ord("o")) * len(LETTERS)
        codes, states = np.delete(codes, prefixes), np.delete(states, prefixes)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    digits_at, tags_at = np.flatnonzero(is_digit), np.flatnonzero(~is_digit)
    run_of_digit = digits_at - np.arange(len(digits_at))  # the number of tags before it
    place_values = (10 ** np.arange(MAX_COUNT_DIGITS))[tags_at[run_of_digit] - digits_at - 1]
    counts = np.zeros(len(tags_at), np.int64)
    np.add.at(counts, run_of_digit, (codes[digits_at] - ord("0")) * place_values)
    return codes[tags_at], np.maximum(counts, 1), states[tags_at]


def encode(grid: Grid, many_states: bool) -> Iterator[str]:
    """Yield a grid's runs in pieces, to the closing `!`, without the dead cells that end a row."""
    tags = [*(STATE_TAGS if many_states else "bo"), "$"]
    row_end = len(tags) - 1
    ys = np.flatnonzero(grid.array.any(axis=1))  # the rows that are not empty
    steps_down = np.diff(ys, prepend=0)
    # These tables' entries are padded with zero bytes, which are dropped at the end.
    tag_texts = np.array(tags, "S")
    count_texts = np.array(["", "", *range(2, max(grid.width, steps_down.max(initial=0)) + 1)], "S")
    rows_at_once = PIECE_SIZE // grid.width + 1
    for top in range(0, len(ys), rows_at_once):
        batch = slice(top, top + rows_at_once)
        cells = np.insert(grid.array[ys[batch]].astype(np.int16), 0, row_end, axis=1).ravel()
        starts = np.flatnonzero(np.append(True, cells[1:] != cells[:-1]))
        values, counts = cells[starts], np.diff(starts, append=len(cells))
        counts[values == row_end] = steps_down[batch]
        is_last_in_row = np.append(values[1:] == row_end, True)
        is_kept = (counts > 0) & ~(is_last_in_row & (values == 0))
        texts = np.char.add(count_texts[counts[is_kept]], tag_texts[values[is_kept]])
        yield texts.tobytes().translate(None, b"\0").decode()
    yield "!"

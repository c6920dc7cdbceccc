"""Work out which state each of a drawing's symbols stands for."""

from collections import Counter
from collections.abc import Iterable

from lifequilt.errors import InputError, LineError
from lifequilt.limits import MAX_STATES
from lifequilt.patterns.ambiguity import Hints
from lifequilt.patterns.lines import PLAINTEXT_STATES, Line, is_prose, quoted
from lifequilt.wording import option

DIGITS = frozenset("0123456789")
# Once a table is split into cells, a private-use character stands for each state above 9.
HIGH_STATES = {chr(0xE000 + state): state for state in range(10, MAX_STATES)}
PALE = frozenset(".-_b·‧⋅–—░□▢▫◻◽⬜☐○◦⚪🤍")  # noqa: RUF001
USUAL_SYMBOLS = PALE | DIGITS | set("#Oo*Xx@+")
PUNCTUATION = frozenset(" \t,;|\"'[]{}()$")  # what may stand between or around cells
NEVER_CELLS = frozenset("!?|\"'[]{}(),;▀▄")  # a half block would hold two cells


def symbols_in(lines: Iterable[Line]) -> set[str]:
    """Return the characters of these lines, except blanks."""
    found: set[str] = set()
    found_ascii = b""
    for _, text in lines:
        # Deleting the known bytes is many times faster than hashing each character.
        if not text.isascii() or text.encode().translate(None, found_ascii):
            found.update(text)
            found_ascii = "".join(found).encode("ascii", "ignore") if text.isascii() else b""
    return found - set(" \t")


def darkness(symbol: str) -> int:
    """Return 0 for a dot, dash or white shape, 1 for a zero, and 2 for anything else."""
    return 0 if symbol in PALE else 1 if symbol == "0" else 2


def is_usual_symbol(symbol: str) -> bool:
    """Return whether people draw with this symbol, as they do not with most letters."""
    return symbol in USUAL_SYMBOLS or not (symbol.isascii() or symbol.isalpha())


def states_of(symbols: set[str], rows: list[Line], hints: Hints) -> dict[str, int]:
    """Return the state of each of the rows' symbols. Of two symbols, the darker is live."""
    live = hints.user_value("live")
    if not live:
        low = symbols.difference(HIGH_STATES)
        if low - {"."} <= DIGITS and not {".", "0"} <= low:
            return {digit: int(digit) for digit in DIGITS} | {".": 0} | HIGH_STATES
        # Plaintext may mix its live letters, but `X` and `O` with no dot are live and dead.
        if low <= set(PLAINTEXT_STATES) and ("." in low or len(low & set("Oo*Xx")) < 2):
            return PLAINTEXT_STATES | HIGH_STATES
        if "+" in symbols and 10 in hints.states:
            advice = f"save it as RLE, or give {option('read_as', 'live=+')}"
            raise InputError(f"'+' could be any state above 9 of this rule; {advice}")
    _check_two_symbols(rows, symbols, live)
    palest, *others = sorted(sorted(symbols), key=darkness)
    if not others:
        return {palest: int(palest == live if live else darkness(palest) == 2)}
    if live and live not in symbols:
        raise InputError(f"it is drawn with {palest!r} and {others[0]!r}, not with {live!r}")
    if not live and darkness(palest) == darkness(others[0]):
        meanings = {f"live={symbol}": f"{symbol!r} as live" for symbol in sorted(symbols)}
        live = hints.ask("either symbol could be the live one", meanings).removeprefix("live=")
    return {symbol: int(symbol == (live or others[0])) for symbol in symbols}


def _check_two_symbols(rows: list[Line], symbols: set[str], live: str | None) -> None:
    """Raise LineError at the first row with a third symbol, or with one that cannot be a cell."""
    wrong = {symbol for symbol in symbols if symbol in NEVER_CELLS or not symbol.isprintable()}
    if len(symbols) == 1 and not live:
        wrong |= {symbol for symbol in symbols if not is_usual_symbol(symbol)}
    if len(symbols) > 2:  # blame all but the two that are most likely to be meant
        counts = Counter("".join(row.text[:1000] for row in rows[:1000]))
        wrong.update(sorted(symbols, key=lambda s: (is_usual_symbol(s), counts[s], s))[:-2])
    for number, text in rows if wrong else ():
        if found := wrong.intersection(text):
            culprit = text.strip() if is_prose(text) else min(found, key=text.index)
            cause = "is not a cell: draw one pattern with two symbols, such as '.' and 'O'"
            raise LineError(number, f"{quoted(culprit)} {cause}")

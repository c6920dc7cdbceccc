"""Rules as text: `parse_rule` takes every usual spelling, and a rule's `name` is Golly's."""

import base64
import re

from lifequilt.errors import InputError
from lifequilt.life.rules import Rule, hensel
from lifequilt.life.rules.block import (
    ALL_EIGHT,
    CENTRE,
    HEXAGONAL,
    NEIGHBOURHOODS,
    SUFFIXES,
    VON_NEUMANN,
    BlockRule,
    table_of,
)
from lifequilt.life.rules.moore import MOORE
from lifequilt.life.rules.unknown import UnknownRule
from lifequilt.life.surface import Bounds, parse_bounds
from lifequilt.limits import MAX_STATES

# Keys are lower case, with `and` for `&` and nothing but letters and digits.
NAMES = {
    "life": "B3/S23",
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "gameoflife": "B3/S23",
    "conwaysgameoflife": "B3/S23",
    "2x2": "B36/S125",
    "34life": "B34/S34",
    "amoeba": "B357/S1358",
    "anneal": "B4678/S35678",
    "antilife": "B0123478/S01234678",
    "coral": "B3/S45678",
    "dayandnight": "B3678/S34678",
    "daynight": "B3678/S34678",
    "diamoeba": "B35678/S5678",
    "drylife": "B37/S23",
    "gnarl": "B1/S1",
    "highlife": "B36/S23",
    "justfriends": "B2-a/S12",
    "lifewithoutdeath": "B3/S012345678",
    "longlife": "B345/S5",
    "maze": "B3/S12345",
    "mazectric": "B3/S1234",
    "morley": "B368/S245",
    "move": "B368/S245",
    "pedestrianlife": "B38/S23",
    "replicator": "B1357/S1357",
    "seeds": "B2/S",
    "serviettes": "B234/S",
    "tlife": "B3/S2-i34q",
    "briansbrain": "/2/3",
    "fireworks": "2/13/21",
    "frogs": "12/34/3",
    "starwars": "345/2/4",
}

MAP_LENGTHS = {86: ALL_EIGHT, 22: HEXAGONAL, 6: VON_NEUMANN}

# Golly's LifeHistory and its kin are a plain rule with markings: the odd states are live.
MARKED = re.compile(r"(?<=.)(history|super)$", re.IGNORECASE)

HALF = r"(?:\d-?[aceijknqrtwyz]*)*(?!\d)"
B, S = f"(?P<b>{HALF})", f"(?P<s>{HALF})"
STATES = r"(?:/[cg]?(?P<c>\d{1,9}))?"
SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        rf"b{B}/?s{S}{STATES}",
        rf"s{S}/?b{B}{STATES}",
        rf"b{B}(?:/{S}{STATES})?",
        rf"s{S}(?:/{B}{STATES})?",
        rf"{S}/b?{B}{STATES}",
        rf"g(?P<c>\d{{1,9}})/?b{B}/?s{S}",
    )
]


def parse_rule(text: str) -> Rule:
    """The rule that this text names."""
    compact = MARKED.sub("", "".join(text.split()))
    key = re.sub(r"[^a-z0-9/]", "", compact.lower().replace("&", "and"))
    if key == "moore":
        return MOORE
    try:
        if compact[:3].upper() == "MAP":
            return _parse_map(compact[3:])
        return _parse_halves(NAMES.get(key, compact).lower().replace("_", "/"))
    except InputError as error:
        raise InputError(f"the rule {text[:120]!r} is not supported: {error}") from None


def _parse_halves(text: str) -> Rule:
    suffix = re.search(r"[vhm](?=(/[cg]?\d+)?$)", text)
    neighbours = SUFFIXES.get(suffix[0], ALL_EIGHT) if suffix else ALL_EIGHT
    bare = text[: suffix.start()] + text[suffix.end() :] if suffix else text
    match = next(filter(None, (spelling.fullmatch(bare) for spelling in SPELLINGS)), None)
    if not match:
        raise InputError(_what_it_is(text))
    born, survive = match["b"] or "", match["s"] or ""
    most = neighbours.bit_count()
    if any(int(digit) > most for digit in re.findall(r"\d", born + survive)):
        raise InputError(f"a cell has only {most} neighbours")
    if neighbours == ALL_EIGHT:
        table = sum(1 << k for k in hensel.parse(born))
        table += sum(1 << (k | CENTRE) for k in hensel.parse(survive))
    elif re.fullmatch(r"\d*", born + survive):
        table = table_of(set(map(int, born)), set(map(int, survive)), neighbours)
    else:
        raise InputError("Hensel letters need all eight neighbours")
    return BlockRule(table, _states(match["c"]))


def _what_it_is(text: str) -> str:
    if re.match(r"r\d+,|\d+,\d+,", text):
        return "it is a Larger than Life rule"
    if re.fullmatch(r"w\d+", text):
        return "it is a one-dimensional Wolfram rule"
    if "/" not in text:
        return "it is a rule table, or a name that lifequilt does not know"
    return "it is not in B/S, Hensel, Generations or MAP notation"


def _parse_map(text: str) -> Rule:
    for length, neighbours in MAP_LENGTHS.items():
        if match := re.fullmatch(rf"([A-Za-z0-9+/]{{{length}}})(?:==)?(?:/([0-9]{{1,9}}))?", text):
            bits = "".join(f"{byte:08b}" for byte in base64.b64decode(match[1] + "=="))
            seen = neighbours | CENTRE
            order = {k: bit for bit, k in enumerate(k for k in NEIGHBOURHOODS if k & seen == k)}
            table = sum(int(bits[order[k & seen]]) << k for k in NEIGHBOURHOODS)
            return BlockRule(table, _states(match[2]))
    raise InputError("MAP takes 86, 22 or 6 characters of base64")


def _states(digits: str | None) -> int:
    states = int(digits or 2)
    if not 2 <= states <= MAX_STATES:
        raise InputError(f"a Generations rule has from 2 to {MAX_STATES} states")
    return states


def rule_or_unknown(text: str) -> Rule:
    """The same, but a rule that we lack keeps its name and the reason."""
    try:
        return parse_rule(text)
    except InputError as error:
        return UnknownRule(text, str(error))


def split_rule(text: str) -> tuple[str | None, Bounds | None]:
    """The rule and the bounds in Golly's `rule:suffix`."""
    rule, _, suffix = text.partition(":")
    return rule.strip() or None, parse_bounds(suffix) if suffix.strip() else None

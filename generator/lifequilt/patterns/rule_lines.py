"""Find the line on which a pattern file states its rule, and take the rule out of it."""

import re

from lifequilt.life.notation import is_name, is_notation, known_rule
from lifequilt.life.surface import Bounds, parse_bounds
from lifequilt.patterns.lines import at_line, find_line, line_number

RuleAndBounds = tuple[str | None, Bounds | None]

_NOT_A_POSITION = r"(?![-+]?\d++[ \t,]++[-+]?\d++[ \t]*+$)"  # `#R 3 -2` places a pattern
_NOTATION_IS_NEXT = r"(?=[bs]?[0-9]\S*/|[bs]?/|b[0-9]++s)"
# Each kind of file has its own rule line. Life 1.05, Life 1.06 and macrocell share one.
IN_RLE = rf"#(?:(?-i:r)[ \t]++{_NOT_A_POSITION}|r[ \t]*+{_NOTATION_IS_NEXT})(\S.*)"
IN_LIFE = rf"#R(?:[ \t]++{_NOT_A_POSITION}|{_NOTATION_IS_NEXT})(\S.*)"
_LABELLED = r"[!#][ \t]*+rule[ \t]*+[:=]"  # after this, the rule may be a name
IN_DRAWING = rf"(?:{_LABELLED}|(?:#r|rule[ \t]*+[:=]?)[ \t]*+{_NOTATION_IS_NEXT})(.+)"

_PUNCTUATION = " \t,;\"'`"
_REMARK = r"\s(?:[(\[#]|//)|[\s,;]\w++\s*+="  # brackets, a comment, or a field such as `gen =`
# Notation may hold a space only after `/` or `,`, or before something that can only be more of it.
# Otherwise `B3/S23 nice` would gain Hensel letters, and `B3/S23 2024` further counts.
_MORE_NOTATION = r"[/,]|[bs][0-9]|[shvm]$|history|super|investigator|(?<=[bs]\s)[0-9]+\s*(?:/|$)"
_SPACED_NOTATION = rf"(?i)\S*(?:(?:(?<=[/,])\s+|\s+(?={_MORE_NOTATION}))\S+){{0,30}}"
_BOUNDS = r"(?i)\s*[a-z]\s*[-+*0-9]+(?:\s*,\s*[-+*0-9]+)?(?=[\s,;]|$)"  # such as `T40,30`


def find(rule_line: str, text: str) -> RuleAndBounds:
    """Return the rule and the bounds on the first line that matches an `IN_...` regex."""
    if not (match := find_line(rule_line, text)):
        return None, None
    with at_line(line_number(text, match.start())):
        return parse(match[1])


def parse(text: str) -> RuleAndBounds:
    """Return the rule and the bounds with which a text starts, as in `B3/S23:T40,30`.

    Words may follow notation or bounds. A name is taken whole, up to a comma or a remark.
    """
    whole = re.split(_REMARK, text[:1000].strip(), maxsplit=1)[0].strip(_PUNCTUATION)
    before_colon, _, suffix = whole.partition(":")
    rule = _leading_rule(before_colon.strip())
    if not suffix.strip() or rule != before_colon.strip():  # a colon among the words is no suffix
        return rule or None, None
    bounds = re.match(_BOUNDS, suffix)
    return rule or None, parse_bounds(bounds[0] if bounds else suffix)


def _leading_rule(text: str) -> str:
    """Return the notation with which a text starts, or else the name that it gives."""
    spelling = re.match(_SPACED_NOTATION, text)
    words = spelling[0].split() if spelling else []
    for count in range(len(words), 0, -1):
        if is_notation(start := " ".join(words[:count]).rstrip(_PUNCTUATION)):
            return start
    if words and not is_name(words[0].rstrip(_PUNCTUATION)):
        return " ".join(words).rstrip(_PUNCTUATION)  # notation that lifequilt does not support
    name = re.split(r"[,;]\s", text, maxsplit=1)[0].rstrip(_PUNCTUATION)
    first_words, _, last_word = name.rpartition(" ")
    if is_notation(last_word) and known_rule(first_words) == known_rule(last_word):
        return last_word  # the name is followed by its own notation, as in `HighLife B36/S23`
    return name

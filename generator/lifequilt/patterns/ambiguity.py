"""Choose among the readings of a file that could mean several things.

Where a file leaves a question open, a reader calls `Hints.ask`. Each answer is a word that the
user could give in `read_as`. `choose_reading` then runs the reader again with each answer, and
the reader raises InputError for an answer that the file contradicts.
"""

import logging
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from lifequilt.errors import InputError
from lifequilt.life.notation import known_rule
from lifequilt.life.rules import Rule
from lifequilt.limits import MAX_STATES
from lifequilt.patterns.pattern import Pattern
from lifequilt.wording import option

log = logging.getLogger(__name__)
Reader = Callable[["Hints"], Pattern]
WORDS = "xy, yx, grid, counts, skip, keep, wide, narrow, dark, light, live=X, scale=N, width=N"
# Regexes for those words. Two words that match the same regex contradict each other.
WORD_GROUPS = ["xy|yx|grid|counts", "skip|keep", "wide|narrow", "dark|light", r"live=\S"]
WORD_GROUPS += ["scale=[1-9][0-9]{0,5}", "width=[1-9][0-9]{0,5}"]


class Question(Exception):
    """Raised by `Hints.ask`, to stop a reader that needs an answer."""

    def __init__(self, doubt: str, meanings: dict[str, str], usual: str | None) -> None:
        self.doubt, self.meanings, self.usual = doubt, meanings, usual


@dataclass(frozen=True)
class Hints:
    """What is known about how a file was meant to be read."""

    user_words: tuple[str, ...] = ()  # from `read_as`
    states: frozenset[int] = frozenset()  # of the user's rule and the file's; empty with neither
    trial_words: tuple[str, ...] = ()  # the answers that `choose_reading` is trying
    # `once(function, *arguments)` makes a slow call only once for all the readings of a file.
    once: Callable[..., Any] = field(default_factory=lambda: cache(operator.call))

    def ask(self, doubt: str, meanings: dict[str, str], usual: str | None = None) -> str:
        """Return the key of `meanings` that settles a doubt. The `usual` one is the default."""
        if answer := self.chosen(*meanings):
            return answer
        raise Question(doubt, meanings, usual)

    def chosen(self, *words: str) -> str | None:
        """Return the first of these words that the user gave, or that is being tried."""
        return next((word for word in words if word in self.user_words + self.trial_words), None)

    def user_value(self, key: str) -> str | None:
        """Return what follows `key=` in the user's words."""
        return dict(word.split("=", 1) for word in self.user_words if "=" in word).get(key)

    def with_rule(self, name: str | None) -> "Hints":
        """Return these hints with the states of a file's rule added. An unknown rule has all."""
        if not name:
            return self
        rule = known_rule(name)
        return replace(self, states=self.states.union(rule.alphabet if rule else range(MAX_STATES)))


class Reading(NamedTuple):
    """A pattern, and the answers that lead to it, each with its question."""

    pattern: Pattern
    answers: dict[str, Question]

    def is_usual(self) -> bool:
        return all(word == question.usual for word, question in self.answers.items())

    def meaning(self) -> str:
        return " with ".join(question.meanings[word] for word, question in self.answers.items())

    def advice(self, user_words: tuple[str, ...]) -> str:
        """Return the option that chooses this reading, and what it means."""
        words = sorted([*user_words, *self.answers], key=lambda word: word not in ("skip", "keep"))
        return f"{option('read_as', ','.join(words))} for {self.meaning()}"


def choose_reading(read: Reader, hints: Hints) -> Pattern:
    """Return the only reading, or the usual one with a warning. Else raise, naming them all."""
    errors: list[InputError] = []
    readings: list[Reading] = []  # of those with the same cells, only the first
    for reading in _all_readings(read, hints, errors):
        if all(reading.pattern.frame != other.pattern.frame for other in readings):
            readings.append(reading)
    if not readings:
        raise errors[0]
    if len(readings) > 1:
        states = hints.with_rule(readings[0].pattern.rule).states
        allowed = bytes(states or {0, 1})
        within_rule = [r for r in readings if not r.pattern.frame.cells.translate(None, allowed)]
        if states and within_rule:  # with no rule, states above 1 are unlikely but possible
            readings = within_rule
    first, *others = readings
    if not others:
        return first.pattern
    doubt = next(q.doubt for word, q in first.answers.items() if word not in others[0].answers)
    advice = ", or ".join(reading.advice(hints.user_words) for reading in readings)
    likely = [reading for reading in readings if reading.is_usual()] or within_rule
    if len(likely) != 1:
        raise InputError(f"{doubt}; give {advice}")
    log.warning("%s, and is read as %s; give %s", doubt, likely[0].meaning(), advice)
    return likely[0].pattern


def _all_readings(read: Reader, hints: Hints, errors: list[InputError]) -> list[Reading]:
    """Return each possible reading, the usual one first. Add to `errors` why the rest failed."""
    try:
        return [Reading(read(hints), {})]
    except InputError as error:
        errors.append(error.with_traceback(None))
        return []
    except Question as raised:
        question = raised.with_traceback(None)  # frees the lines that the reader held
    possible = {}
    for word in sorted(question.meanings, key=lambda word: word != question.usual):
        trial = replace(hints, trial_words=(*hints.trial_words, word))
        if readings := _all_readings(read, trial, errors):
            possible[word] = readings
    if len(possible) == 1:  # the file itself answers the question
        return possible.popitem()[1]
    return [Reading(r.pattern, {w: question} | r.answers) for w in possible for r in possible[w]]


def parse_hints(read_as: str | None, rule: Rule | None) -> Hints:
    """Return the hints in the user's rule and in `read_as`, whose words are split by commas."""
    typed = read_as.replace("\N{VARIATION SELECTOR-16}", "").split(",") if read_as else []
    words = tuple(dict.fromkeys(word.strip() for word in typed))
    if unknown := [word for word in words if not re.fullmatch("|".join(WORD_GROUPS), word)]:
        raise InputError(f"there is no reading {unknown[0]!r}; {option('read_as')} takes {WORDS}")
    for group in WORD_GROUPS:
        if len(both := [word for word in words if re.fullmatch(group, word)]) > 1:
            raise InputError(f"{option('read_as')} takes {both[0]} or {both[1]}, not both")
    return Hints(words, frozenset(rule.alphabet if rule else ()))

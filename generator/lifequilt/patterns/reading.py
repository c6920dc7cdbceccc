"""`--read-as`: the user's answers to the questions that a file leaves open."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass

from lifequilt.errors import InputError

log = logging.getLogger(__name__)

# The answers to one question exclude each other.
QUESTIONS = (
    ("xy", "yx", "grid", "counts"),
    ("skip", "keep"),
    ("wide", "narrow"),
    ("dark", "light"),
    ("live=SYMBOL",),
    ("scale=PIXELS",),
)


@dataclass(frozen=True)
class Reading:
    """Words that say how a file was meant."""

    words: tuple[str, ...] = ()

    def value(self, key: str) -> str | None:
        """What follows `key=`, if that was given."""
        return next((w.partition("=")[2] for w in self.words if w.startswith(f"{key}=")), None)

    def given(self, *answers: str) -> str | None:
        """The first of these answers whose words were all given."""
        return next((a for a in answers if set(a.split(",")) <= set(self.words)), None)

    def question(self, doubt: str, answers: Mapping[str, str]) -> str:
        """A doubt in words, with each reading and the flag that chooses it."""
        mentioned = {word for answer in answers for word in answer.split(",")}
        settled = "".join(f"{word}," for word in self.words if word not in mentioned)
        flags = (f"--read-as {_for_shell(settled + a)} for {what}" for a, what in answers.items())
        return f"{doubt}; give {', or '.join(flags)}"

    def choose(self, doubt: str, answers: Mapping[str, str], usual: str | None = None) -> str:
        """The user's answer. Without one, the usual answer with a warning, or a refusal."""
        if answer := self.given(*answers):
            return answer
        if usual is None:
            raise InputError(self.question(doubt, answers))
        log.warning("%s", self.question(f"{doubt}, and is read as {answers[usual]}", answers))
        return usual


def parse_reading(text: str | None) -> Reading:
    """The reading that these words, split by commas, name."""
    words = text.replace("\ufe0f", "").split(",") if text else []
    kinds = {word: _kind(word.strip()) for word in words}
    known = [answer for answers in QUESTIONS for answer in answers]
    if strange := [word for word, kind in kinds.items() if kind not in known]:
        raise InputError(f"there is no reading {strange[0]!r}; --read-as takes {', '.join(known)}")
    for answers in QUESTIONS:
        if len(rivals := [word for word, kind in kinds.items() if kind in answers]) > 1:
            raise InputError(f"--read-as takes {rivals[0]} or {rivals[1]}, not both")
    return Reading(tuple(word.strip() for word in kinds))


def _kind(word: str) -> str:
    if re.fullmatch(r"live=\S", word):
        return "live=SYMBOL"
    if re.fullmatch(r"scale=[1-9][0-9]{0,5}", word):
        return "scale=PIXELS"
    return "" if "=" in word else word


def _for_shell(words: str) -> str:
    return words if re.fullmatch(r"[\w=,.+@-]+", words) else f'"{words}"'

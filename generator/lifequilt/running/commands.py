"""A command: which interpreter it starts, and how it is given a program."""

import sys
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from lifequilt.running import shell
from lifequilt.running.flags import FILE, ORDINARY, PROGRAM_WORDS
from lifequilt.running.languages import LANGUAGES, PYTHON, Language
from lifequilt.running.privacy import without_private_paths, without_values
from lifequilt.running.shell import Words, program_name


@dataclass(frozen=True)
class InterpreterCall:
    """The part of a command that starts the interpreter of a known language."""

    language: Language
    interpreter: Words  # its name, after any launcher such as `env` whose words are ordinary
    options: Words = ()  # the ordinary ones: see `flags.ORDINARY`
    inline: bool = False  # whether it is given code, as by `-e`
    wrapped: bool = False  # whether a shell starts it


@dataclass(frozen=True)
class Command:
    """An interpreter's words. It gets the program on stdin, unless `{}` stands for a file."""

    words: Words
    places: tuple[Path, ...] = field(default=(), compare=False)  # where relative paths start

    def __post_init__(self) -> None:
        """Give a file to an interpreter that needs one, if it was named with no arguments."""
        if any(language.needs_file and language.runs_on(self.words[-1]) for language in LANGUAGES):
            object.__setattr__(self, "words", (*self.words, FILE))

    @cached_property
    def _located(self) -> tuple[Words, dict[str, Path]]:
        words = self.words
        if sys.platform == "win32" and words[0] == PYTHON.interpreter:
            words = (sys.executable, *words[1:])  # there python3 is missing, or opens the Store
        return shell.locate(words, self.places) if self.places else (words, {})

    @property
    def located(self) -> Words:
        """The words with their relative paths made absolute."""
        return self._located[0]

    @property
    def files(self) -> dict[str, Path]:
        """The files that it names by relative paths."""
        return self._located[1]

    @cached_property
    def call(self) -> InterpreterCall | None:
        """The interpreter that is given the program, behind any launcher or shell."""
        if not (stages := shell.stages(self.located)):
            return _call(self.located)
        if not (calls := [call for words in stages if (call := _call(words))]):
            return None
        # Inline code, Bash and AWK are more likely to be the plumbing around the real interpreter.
        call = min(calls, key=lambda call: (call.inline, call.language.name in ("Bash", "AWK")))
        return replace(call, interpreter=call.interpreter[-1:], wrapped=True)

    @property
    def is_direct(self) -> bool:
        """True if it simply gives the program to an interpreter whose options we can parse."""
        call = self.call
        return bool(call and call.language.flags and not (call.inline or call.wrapped))

    @property
    def language(self) -> Language:
        """The interpreter's language; one that is unknown goes by the command's name."""
        return self.call.language if self.call else Language(program_name(self.words[0]), ".txt")

    @property
    def portable(self) -> str:
        """The command as text, with `python3` in place of this machine's path to Python."""
        ours = self in (DEFAULT_COMMAND, builtin_command(PYTHON))
        return PYTHON.interpreter if ours else shell.joined(self.words)

    @property
    def public(self) -> str:
        """The command as text, without private paths or the values of variables."""
        words = without_private_paths(without_values(shell.split(self.portable)))
        if self.call and not self.call.wrapped and self.call.language.runs_on(words[0]):
            words = (Path(words[0]).name, *words[1:])
        return shell.joined(words)

    @property
    def takes_file(self) -> bool:
        """Whether the command names the program's file."""
        return any(FILE in word for word in self.words)

    def with_file(self, path: Path) -> list[str] | None:
        """Return the words that run this file, or None if the command has no place for one."""
        if self.takes_file:
            return shell.substitute(self.located, FILE, str(path))
        if not self.is_direct:
            return None
        place = next((n for n, word in enumerate(self.words) if word in PROGRAM_WORDS), None)
        after = () if place is None else self.located[place + 1 :]
        return [*self.located[:place], str(path), *after]

    def with_pipe(self) -> list[str]:
        """Return the words that run a program from stdin."""
        return [
            word.replace(FILE, "-" if self.is_direct else "/dev/stdin") for word in self.located
        ]


def _call(words: Words) -> InterpreterCall | None:
    """Return the first interpreter among these words that runs no script of its own."""
    for place, word in enumerate(words):
        language = next((language for language in LANGUAGES if language.runs_on(word)), None)
        if not language:
            continue
        is_ordinary_launcher = all(map(ORDINARY.fullmatch, words[:place]))
        interpreter = words[: place + 1] if is_ordinary_launcher else (word,)
        if not language.flags:
            return InterpreterCall(language, interpreter)
        arguments = language.flags.read(words[place + 1 :])
        if not arguments.script:
            return InterpreterCall(language, interpreter, arguments.options, arguments.inline)
    return None


def parse_command(text: str) -> Command:
    """Return the command in this text, whose relative paths start from the current directory."""
    return Command(shell.split(text), (Path.cwd(),))


def builtin_command(language: Language) -> Command:
    """Return the command for built-in tiles. Python starts faster without `site`."""
    if language == PYTHON:
        return Command((sys.executable, "-I", "-S", FILE))
    return Command((language.interpreter,))


DEFAULT_COMMAND = Command((sys.executable, "-I"))

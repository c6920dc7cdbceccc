"""Languages, and how a command is given a program."""

import os
import re
import shlex
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lifequilt.errors import InputError

FILE = "{}"


@dataclass(frozen=True)
class Audit:
    """How the judge looks for a program that reads its own source only when it can."""

    clean: str  # what a pass shows
    hook: str | None = None  # a file in `audits/`, which runs ahead of the program and reports
    options: tuple[str, ...] = ()  # those that load it, by its {path} or its {text}
    forbidden: tuple[str, str] | None = None  # a regular expression, and what a match does

    def loading(self) -> list[str]:
        """The interpreter's options that load the hook."""
        path = Path(__file__).with_name("audits") / str(self.hook)
        return [word.format(path=path, text=path.read_text("ascii")) for word in self.options]


@dataclass(frozen=True)
class Language:
    """What lifequilt knows of a language."""

    name: str
    suffix: str
    interpreter: str  # the usual command
    programs: str  # a regular expression for the names of its interpreters
    unseen: str  # what the judge cannot detect
    audit: Audit | None = None


PYTHON = Language(
    "Python",
    ".py",
    "python3",
    r"(python|pypy)[\d.]*t?",
    "tiles that notice the audit hook and behave while it watches, or that reach their source "
    "by a route which raises no audit event",
    Audit("no file, stdin, code object or foreign module is read", "python.py", ("-c", "{text}")),
)
PERL = Language(
    "Perl",
    ".pl",
    "perl",
    r"perl[\d.]*",
    "tiles that read their file or stdin only when they can, decompile themselves with B, "
    "or use a module from outside the standard library",
    Audit(
        "no __DATA__ or __END__ opens the DATA handle",
        forbidden=(r"__(DATA|END)__", "opens the DATA handle on the source"),
    ),
)
JAVASCRIPT = Language(
    "JavaScript",
    ".js",
    "node",
    r"node(js)?",
    "tiles that read their file or stdin only when they can, take source from an error or the "
    "inspector, evade the watch on toString, or use a module from outside the standard library",
    Audit("no function is turned into a string", "javascript.cjs", ("--require", "{path}")),
)
RUBY = Language(
    "Ruby",
    ".rb",
    "ruby",
    r"ruby[\d.]*",
    "any reading of the source that works from both a pipe and a file",
)
LANGUAGES = (PYTHON, PERL, JAVASCRIPT, RUBY)


@dataclass(frozen=True)
class Command:
    """An interpreter's words. It gets the program on stdin, unless `{}` stands for a file."""

    words: tuple[str, ...]

    @cached_property
    def language(self) -> Language:
        """The language of the interpreter, which may stand behind a launcher such as `env`."""
        names = [re.sub(r"(?i)\.exe$", "", Path(word).name) for word in self.words]
        for place, name in enumerate(names):
            # `python3 brainfuck.py {}` runs a program of its own, in some other language.
            if any(re.search(r"^-[cem]$|\.\w+$", word) for word in names[place + 1 :]):
                continue
            for language in LANGUAGES:
                if re.fullmatch(language.programs, name):
                    return language
        unseen = "any reading of the source that works from both a pipe and a file"
        return Language(names[0], ".txt", self.words[0], "", unseen)

    @property
    def portable(self) -> str:
        """The command as another machine would write it."""
        return PYTHON.interpreter if self.words[0] == sys.executable else shlex.join(self.words)

    @property
    def takes_file(self) -> bool:
        """Whether the command names the program's file."""
        return any(FILE in word for word in self.words)

    def with_file(self, path: Path, *options: str) -> list[str] | None:
        """The words that run this file after these options, or None if there is no telling."""
        if self.language in LANGUAGES and (FILE in self.words or not self.takes_file):
            words = [FILE if word in ("-", "/dev/stdin") else word for word in self.words]
            place = [*words, FILE].index(FILE)
            return [*words[:place], *options, str(path), *words[place + 1 :]]
        return [word.replace(FILE, str(path)) for word in self.words] if self.takes_file else None

    def with_pipe(self) -> list[str]:
        """The words that run a program from stdin."""
        stdin = "-" if self.language in LANGUAGES else "/dev/stdin"
        return [word.replace(FILE, stdin) for word in self.words]


def parse_command(text: str) -> Command:
    """The command in this text, split as a shell would but never run by one."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.sep == "\\":
        lexer.escape = ""  # on Windows a backslash belongs to a path
    try:
        words = list(lexer)
    except ValueError as error:
        raise InputError(f"cannot read the command {text!r}: {error}") from None
    if not words or "\0" in text:
        raise InputError(f"{text!r} is not a command")
    return Command(tuple(words))


def builtin_command(language: Language) -> Command:
    """The command for built-in tiles. Ours need no `site`, and Python starts faster without."""
    if language == PYTHON:
        return Command((sys.executable, "-I", "-S", FILE))
    return Command((language.interpreter,))


DEFAULT_COMMAND = Command((sys.executable, "-I"))

"""Parse an interpreter's arguments, to tell harmless options from code or scripts to run."""

import re
from dataclasses import dataclass

from lifequilt.running.shell import Words

FILE = "{}"
# The ways in which a command may refer to the tiled program.
PROGRAM_WORDS = (FILE, "-", "/dev/stdin", "$1", "$@", "$*")
# An ordinary option or value: one that is too simple to hold code, and that names no file.
ORDINARY = re.compile(
    r"""[-\w:.,=+@ ]{1,64}((qw[(/][\w: ]{1,40}[)/]|'[\w:]{1,40}'))?  # as -MPOSIX qw(floor)
    | (-r)?\w{1,20}(/\w{1,20}){1,3}  # as -rio/console
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Arguments:
    """What the words after an interpreter's name amount to."""

    options: Words  # the ordinary ones
    inline: bool  # whether one of the others holds a program, as `-e` does
    script: bool  # whether it runs some other file or module, rather than the tiled program


@dataclass(frozen=True)
class Flags:
    """Regular expressions for one interpreter's kinds of option."""

    inline: str  # those that take code; group 1 is the code, if it is in the same word
    valued: str  # those whose value is the next word
    path_query: Words  # the arguments that make it print its own path
    module: str = "(?!)"  # those that name a module to run; the default matches nothing

    def read(self, words: Words) -> Arguments:
        """Parse the arguments that come before the program's name."""
        options: list[str] = []
        inline, rest = False, iter(words)
        for word in rest:
            if word in PROGRAM_WORDS or not word.startswith("-") or re.fullmatch(self.module, word):
                return Arguments(tuple(options), inline, not inline and word not in PROGRAM_WORDS)
            if code := re.fullmatch(self.inline, word, re.DOTALL):
                inline = bool(code[1] or next(rest, "")) or inline
                continue
            option = [word, next(rest, "")] if re.fullmatch(self.valued, word) else [word]
            if word != "--" and all(map(ORDINARY.fullmatch, option)):
                options += option
        return Arguments(tuple(options), inline, script=False)


def _option(switches: str, letters: str) -> str:
    """Return a pattern for an option with one of these letters, after any switches, as in `-Ic`."""
    return f"-[{switches}]*[{letters}]"


# Each interpreter's one-letter options that take no value.
_PYTHON, _PERL, _RUBY = "bBdEiIOPqRsSuvx", "0-9acfglnpsStTuUwWX", "0-9acdlnpsSUvwWy"
PYTHON = Flags(
    _option(_PYTHON, "c") + "(.*)",
    _option(_PYTHON, "WX") + "|--check-hash-based-pycs",
    ("-c", "import sys; print(sys.executable)"),
    _option(_PYTHON, "m") + ".*",
)
PERL = Flags(_option(_PERL, "eE") + "(.*)", _option(_PERL, "I"), ("-e", "print $^X"))
RUBY = Flags(
    _option(_RUBY, "e") + "(.*)",
    _option(_RUBY, "rICEX") + r"|--(en|dis)able|--(\w+-)?encoding",
    ("-rrbconfig", "-e", "print RbConfig.ruby"),
)
NODE = Flags(
    "(?:-[ep]+|--eval|--print)(=.*)?",
    "-[rC]|--(require|import|(experimental-)?loader|input-type|conditions|title|disable-warning"
    "|unhandled-rejections|env-file)",
    ("-p", "process.execPath"),
)

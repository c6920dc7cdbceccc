"""Take out of a command what strangers should not see: private paths, and variables' values."""

import re
import shlex

from lifequilt.running.shell import QUOTED, Words, shell_text_index

HIDDEN = "..."
PATH_START = r"(?:~|\.\.|[A-Za-z]:)?[/\\]"  # of a path that leads out of the current folder
# Such a path, at the start of a word or a value. Group 1 is any option joined to it, as in -I/lib.
PRIVATE_PATH = re.compile(rf"""(?<![^\s'"=:;&|(<>])(-[ILr])?{PATH_START}[^\s'";&|)]*""")
PUBLIC_PATH = re.compile(r"/(dev|bin|usr/bin)/[^/]+|/dev/fd/\d+")
# NAME=, alone or as the value of an option: --env=NAME= or -eNAME=.
ASSIGNMENT = re.compile(r"(--[\w-]+=|-e(?=[A-Z]))?[A-Za-z_]\w*\+?=")
# $(command), ${variable} or `command`.
EXPANSION = r"\$\((?:[^()]|\([^()]*\))*\) | \$\{[^}]*\} | `[^`]*`"
SHELL_WORD = re.compile(rf"(?:{QUOTED.pattern} | {EXPANSION} | [^\s;&|()<>])+", re.VERBOSE)


def without_values(words: Words) -> Words:
    """Return the words with `...` for the value of each variable that they set."""
    shell_text = shell_text_index(words)
    return tuple(
        _hide_in_shell_text(word) if place == shell_text else _hide_in_word(word, before)
        for place, (before, word) in enumerate(zip(("", *words), words, strict=False))
    )


def _hide_in_word(word: str, before: str) -> str:
    is_code = before == "-c"  # as in python -c 'f=open(0)'
    assignment = None if is_code else ASSIGNMENT.match(word)
    return assignment[0] + HIDDEN if assignment else word


def _hide_in_shell_text(text: str) -> str:
    def hide(word: re.Match[str]) -> str:
        if assignment := ASSIGNMENT.match(re.sub("['\"]", "", word[0])):
            is_command = text[: word.start()].rstrip().endswith("-c")
            if not is_command:
                return assignment[0] + HIDDEN
        if QUOTED.fullmatch(word[0]):  # it may be the text of another shell
            inner = word[0][1:-1].replace('\\"', '"')
            if (hidden := _hide_in_shell_text(inner)) != inner:
                return shlex.quote(hidden)
        return word[0]

    return SHELL_WORD.sub(hide, text)


def without_private_paths(words: Words) -> Words:
    """Return the words with only the last part of each path that leads out of the folder."""

    def shortened(path: re.Match[str]) -> str:
        option = path[1] or ""
        return path[0] if PUBLIC_PATH.fullmatch(path[0]) else option + _last_part(path[0])

    def cleaned(index: int, word: str) -> str:
        # A word that is one path may hold spaces, so it is not searched for paths.
        is_one_path = re.match(PATH_START, word) and index != shell_text_index(words)
        if is_one_path and not PUBLIC_PATH.fullmatch(word):
            return _last_part(word)
        return PRIVATE_PATH.sub(shortened, word)

    return tuple(cleaned(index, word) for index, word in enumerate(words))


def _last_part(path: str) -> str:
    return re.sub(r".*[/\\](?=.)", "", path)

"""A command's words: how text splits into them, what they run, and which of them are paths."""

import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lifequilt.errors import InputError

Words = tuple[str, ...]

SHELL = r"(ba|da|k|z)?sh"
QUOTED = re.compile(r""" '[^']*' | "(?:\\.|[^"\\])*" | \\. """, re.VERBOSE)
OPERATOR = re.compile(r"&&|\s(\||\|\||<|2?>\S*)\s|;\s")
# A whole word of a shell's text that may be a path. Group 1 is its quote, and group 2 the path.
POSSIBLE_PATH = re.compile(r"""(?<![^\s;&|(<])(['"]?)([\w./+=@-]+)\1(?![^\s;&|)<>])""")
# A file that the command itself creates, as in `-o FILE`, `> FILE` or `cp a FILE`.
CREATED_FILE = re.compile(r"""(?:\s-o|>|\btee|\b(?:cp|mv)\s+\S+)\s*['"]?([\w./-]+)""")
COMPILER_OUTPUTS = ("a.out", "a.exe", "program", "program.exe")
# What may come before a path in one word: -I, --name=, or nothing.
PATH_FLAG = re.compile(r"-[ILr](?=.)|-*\w[\w-]*=|")
LONGEST_SCRIPT = 2**16


def split(text: str) -> Words:
    """Return a command's words. Only one with an operator, such as `&&`, goes to a shell."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.sep == "\\":
        lexer.escape = ""  # on Windows a backslash belongs to a path
    try:
        words = tuple(lexer)
    except ValueError as error:
        raise InputError(f"cannot read the command {text!r}: {error}") from None
    if not words or "\0" in text:
        raise InputError(f"{text!r} is not a command")
    return ("sh", "-c", text) if OPERATOR.search(QUOTED.sub("_", text)) else words


def joined(words: Words) -> str:
    """Return text that splits into these words."""
    return " ".join(word if word == "{}" else shlex.quote(word) for word in words)


def substitute(words: Words, mark: str, value: str) -> list[str]:
    """Return the words with a value in place of each mark, quoted where a shell will read it."""

    def in_quotes(match: re.Match[str]) -> str:
        if match[0] == mark:
            return shlex.quote(value)
        if match[0].startswith("'"):
            return match[0].replace(mark, value.replace("'", r"'\''"))
        return match[0].replace(mark, re.sub(r'[\\"$`]', r"\\\g<0>", value))

    result = [word.replace(mark, value) for word in words]
    if place := shell_text_index(words):
        result[place] = re.sub(f"(?x){QUOTED.pattern} | {re.escape(mark)}", in_quotes, words[place])
    return result


def program_name(word: str) -> str:
    """Return a program's name, without its folder or a suffix such as `.exe`."""
    return re.sub(r"(?is).*[/\\]|\.(exe|bat|cmd)$", "", word)


def stages(words: Words) -> list[Words]:
    """Return the simple commands of the shell text or script that these words run, if any."""
    if place := shell_text_index(words):
        return _simple_commands(words[place])
    for word in words[:2]:
        text = script_text(word)
        if text and (word.endswith(".sh") or re.match(rf"#!.*\b{SHELL}\b", text)):
            return _simple_commands(text)
    return []


def script_text(word: str) -> str:
    """Return the text of the small file that this absolute path names, or else nothing."""
    with suppress(OSError, ValueError):
        path = Path(word)
        if path.is_absolute() and path.is_file() and path.stat().st_size <= LONGEST_SCRIPT:
            return path.read_text("utf-8")
    return ""


def shell_text_index(words: Words) -> int | None:
    """Return the index of the word that a shell will read, as TEXT in `sh -c TEXT`."""
    for place in range(2, len(words)):
        shell = any(re.fullmatch(SHELL, program_name(word)) for word in words[: place - 1])
        if shell and re.fullmatch(r"-[a-z]*c", words[place - 1]):
            return place
    return None


def _simple_commands(text: str) -> list[Words]:
    lexer = shlex.shlex(re.sub(r"(?m)^\s*#.*", "", text), posix=True, punctuation_chars="();<>|&\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    found: list[Words] = [()]
    with suppress(ValueError):  # the shell will say what is wrong with it
        for word in lexer:
            if re.fullmatch(r"[();<>|&\n]+", word):
                found.append(())
            else:
                found[-1] += (word,)
    return [words for words in found if words]


def locate(words: Words, places: Sequence[Path]) -> tuple[Words, dict[str, Path]]:
    """Make each relative path absolute, using the first of these folders that has it.

    Return the new words, and the paths that were found, by their names in the command.
    """
    found: dict[str, Path] = {}
    created = {Path(name) for name in (*CREATED_FILE.findall(" ".join(words)), *COMPILER_OUTPUTS)}

    def absolute(word: str, before: str, quote: Callable[[str], str] = str) -> str:
        """Return the word with its path made absolute. `before` is the word before it."""
        flag = match[0] if (match := PATH_FLAG.match(word)) else ""
        name = word[len(flag) :]
        if not name or Path(name).is_absolute() or (Path(name) in created and len(words) > 1):
            return word
        looks_like_path = flag or before in ("-I", "-L") or re.search(r"[/\\.]", name)
        for path in _existing(name, places):
            if looks_like_path or (path.is_file() and not shutil.which(name)):
                found[name] = path
                return flag + quote(str(path))
        return word

    located = [absolute(word, before) for before, word in zip(("", *words), words, strict=False)]
    if place := shell_text_index(words):
        located[place] = POSSIBLE_PATH.sub(
            lambda m: _located_in_shell_text(m, absolute), words[place]
        )
    return tuple(located), found


def _located_in_shell_text(word: re.Match[str], absolute: Callable[..., str]) -> str:
    """Return a word of a shell's text, made absolute unless that would change its meaning."""
    before = word.string[: word.start()]
    within_quotes = re.search("['\"]", QUOTED.sub("", before))
    if within_quotes or word[2] == "." or before.rstrip().endswith(("cd", "mkdir")):
        return word[0]
    new = absolute(word[2], "".join(before.split()[-1:]), shlex.quote)
    return word[0] if new == word[2] else new


def _existing(name: str, places: Sequence[Path]) -> Iterator[Path]:
    paths = (place / name for place in places)
    return filter(os.path.exists, paths)  # Path.exists raises for some words

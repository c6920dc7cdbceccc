"""How messages spell an option: as a keyword in Python, and as a flag on the command line."""

import re

_as_flags = False


def spell_as_flags() -> None:
    """Make every later message name flags. The command line calls this as it starts."""
    global _as_flags
    _as_flags = True


def option(keyword: str, value: object = None) -> str:
    """Return an option as the user would type it, such as `read_as='xy'` or `--read-as xy`.

    With no value, it is the option's name alone. A value of True stands for a switch.
    """
    if not _as_flags:
        return f"{keyword}=" if value is None else f"{keyword}={value!r}"
    flag = {"generations": "-n", "output": "-o"}.get(keyword, "--" + keyword.replace("_", "-"))
    if value is None or value is True:
        return flag
    needs_quotes = not re.fullmatch(r"[\w=,.:/+@-]+", str(value))
    return f'{flag} "{value}"' if needs_quotes else f"{flag} {value}"


def printable(text: str) -> str:
    """Escape every control character except tab and newline, so that a terminal cannot obey it."""
    controls = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda match: ascii(match[0])[1:-1], text)

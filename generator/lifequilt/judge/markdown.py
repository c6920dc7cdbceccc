"""Write users' text into Markdown so that it is shown as it is."""

import html
import re


def escaped(text: str | None) -> str:
    """Return the text with Markdown's and HTML's special characters escaped."""
    return re.sub(r"[\\`*_\[\]#~|$]", r"\\\g<0>", html.escape(text or "", quote=False))


def code_block(text: str) -> str:
    """Return a code block whose fence is longer than any run of backticks inside it."""
    fence = "`" + max(["``", *re.findall(r"`+", text)], key=len)
    lines = text.removesuffix("\n")
    return f"{fence}\n{lines}\n{fence}"

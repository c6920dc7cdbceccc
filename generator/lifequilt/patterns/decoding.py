"""Turn a file's bytes into the plain text that the readers expect."""

import gzip
import io
import zlib

from lifequilt import files
from lifequilt.errors import InputError
from lifequilt.limits import MAX_GUNZIPPED_BYTES

# What editors, web pages and keyboards write, and the plain text that it stands for.
PLAIN_FORMS = {
    **dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f\f", ""),  # invisible marks
    **dict.fromkeys("\xa0\udca0\u3000\v", " "),
    **{"\N{HORIZONTAL ELLIPSIS}": "...", "\N{MINUS SIGN}": "-"},
    **{chr(0xFF10 + digit): str(digit) for digit in range(10)},  # full-width digits
    **dict.fromkeys(["\r\r\n", "\r\n", "\r"], "\n"),
}


def gunzipped(data: bytes) -> bytes:
    """Return a file's bytes, expanded if they are gzipped."""
    if data.startswith(b"PK\x03\x04"):
        raise InputError("it is a zip archive: unpack it, and name the pattern inside")
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            expanded = stream.read(MAX_GUNZIPPED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"its gzip data is damaged: {error}") from None
    if len(expanded) > MAX_GUNZIPPED_BYTES:
        raise InputError(f"it expands past the limit of {MAX_GUNZIPPED_BYTES // 2**20} MiB")
    return expanded


def plain_text(data: bytes) -> str:
    """Return a file's text, with `\\n` line ends and no look-alike characters."""
    text = "".join(files.decoded(io.BytesIO(data)))
    if "\0" in text:
        raise InputError("it is a binary file: neither text, nor a PNG or PBM image")
    for written, plain in PLAIN_FORMS.items():
        if written[0] in text:  # much faster than a `replace` that finds nothing
            text = text.replace(written, plain)
    return text.removesuffix("\x1a")  # DOS ended a file with Ctrl-Z

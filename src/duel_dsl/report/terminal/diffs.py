"""Two texts of one file → a unified diff, safe for a terminal and fit for `patch`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import unified_diff
from typing import TextIO

from duel_dsl.report.terminal.palette import Palette, palette_for

COLOURS = {"+": "green", "-": "red", "@": "dim"}
HARMLESS = re.compile("([\t\u00a0\u2000-\u200b\u202f\u205f\u3000\ufeff]+|\r$)")
"""Spaces, a byte order mark and the first half of a CRLF, all of which `patch` must see."""
PATCHABLE_CODECS = ("utf-8", "cp1252")


def write_diff(name: str, old: bytes, new: bytes, codec: str, stream: TextIO) -> None:
    """Into a file or a pipe, the diff goes in the encoding of what it is to be applied to."""
    lines = diff_lines(name, old.decode(codec), new.decode(codec), palette_for(stream))
    text = "".join(f"{line}\n" for line in lines)
    if stream.isatty() or codec not in PATCHABLE_CODECS or not hasattr(stream, "buffer"):
        stream.write(text)
        return
    *headers, body = text.split("\n", 2)
    stream.flush()
    stream.buffer.write("".join(f"{header}\n" for header in headers).encode())
    stream.buffer.write(body.encode(codec))


def diff_lines(name: str, old: str, new: str, palette: Palette) -> Iterator[str]:
    for line in unified_diff(_lines(old), _lines(new), name, name):
        parts = HARMLESS.split(line.removesuffix("\n"))
        yield "".join(
            part if at % 2 else palette.paint(COLOURS.get(line[0], ""), part)
            for at, part in enumerate(parts)
        )
        if not line.endswith("\n"):
            # `patch` reads this line, so it is never translated.
            yield "\\ No newline at end of file"


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)

"""Reading text as people save it, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from pathlib import Path

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.limits import Limit

# UTF-32 first: its little-endian mark starts with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


class UnreadableFile(DuelError):
    """A file that cannot be opened, or does not hold text."""


def read_bytes(path: Path, limit: Limit) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UnreadableFile(Diagnostic("not-a-file"))
        with path.open("rb") as file:
            content = file.read(min(os.fstat(file.fileno()).st_size, limit.most) + 1)
    except OSError as error:
        raise UnreadableFile(Diagnostic("unreadable-file", reason=error.strerror)) from None
    if len(content) > limit.most:
        raise UnreadableFile(Diagnostic("file-too-large", limit=limit))
    return content


def encoding_of(content: bytes) -> tuple[bytes, str]:
    """The byte order mark that it starts with, if any, and the codec of the rest."""
    mark = next(filter(content.startswith, BYTE_ORDER_MARKS), b"")
    return mark, BYTE_ORDER_MARKS.get(mark) or _unmarked_codec(content)


def _unmarked_codec(content: bytes) -> str:
    if b"\0" in content[:2]:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        content.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(content: bytes) -> str:
    """The text of a file, with plain spaces, plain line ends and composed accents."""
    mark, codec = encoding_of(content)
    try:
        text = content.removeprefix(mark).decode(codec)
    except UnicodeDecodeError:
        raise UnreadableFile(Diagnostic("unknown-encoding")) from None
    if "\0" in text:
        raise UnreadableFile(Diagnostic("not-plain-text"))
    return tidy(text)


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", INVISIBLE.sub("", ODD_SPACES.sub(" ", text)))


def is_folder(path: Path) -> bool:
    # Path.is_dir raises for a name that is too long, or in a folder that is closed to us.
    return os.path.isdir(path)  # noqa: PTH112


def children_of(folder: Path) -> list[Path]:
    """Empty for what cannot be listed."""
    try:
        return list(folder.iterdir())
    except (OSError, ValueError):
        return []


def on_disk(path: Path) -> Path:
    """The file that a path in some text means, whatever the capitals and however the disk stores its accents."""
    if os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        found = found / part if os.path.lexists(found / part) else _only_namesake(found, part)
    return found


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _only_namesake(folder: Path, name: str) -> Path:
    alike = [path for path in children_of(folder) if folded(path.name) == folded(name)]
    return alike[0] if len(alike) == 1 else folder / name


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, keeping its permissions, so that no reader or crash sees half of it."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        # A device or a pipe, such as /dev/null, must be written to and never replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

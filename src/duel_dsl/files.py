"""Reads text as people save it, and writes files whole or not at all."""

from __future__ import annotations

import codecs
import errno
import glob
import os
import re
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import BinaryIO

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import DuelError, reason_of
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
NOT_ASCII = re.compile("[^\x00-\x7f\udc80-\udcff]")
"""In text decoded with `surrogateescape`, a character that was spelt in valid UTF-8."""
AFTER_A_WORD = frozenset("\u00a0…’”“‘»«–—•·°¹²³™®©".encode("cp1252"))
MOST_LINKS = 40


class UnreadableFile(DuelError):
    """A file that cannot be opened, or does not hold text."""


_unsaved: ContextVar[Mapping[Path, bytes] | None] = ContextVar("unsaved", default=None)


@contextmanager
def as_if_saved(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Within the block, these files read as an editor holds them, and need not be on disk yet."""
    token = _unsaved.set({Path(os.path.realpath(path)): each for path, each in contents.items()})
    try:
        yield
    finally:
        _unsaved.reset(token)


def _unsaved_content(path: Path) -> bytes | None:
    unsaved = _unsaved.get()
    return unsaved.get(Path(os.path.realpath(path))) if unsaved else None


def exists(path: Path) -> bool:
    return path.exists() or _unsaved_content(path) is not None


def read_bytes(path: Path, limit: Limit) -> bytes:
    """The content of an ordinary file. Raises UnreadableFile, located at its first line."""
    start = Location(str(path), 1)
    if fault := listing_fault(path):
        raise UnreadableFile(fault.at(start))
    try:
        # Opening a pipe would wait for a writer.
        if path.exists() and not path.is_file():
            raise UnreadableFile(Diagnostic("not-a-file").at(start))
        if (content := _unsaved_content(path)) is None:
            with path.open("rb") as file:
                content = file.read(min(os.fstat(file.fileno()).st_size, limit.most) + 1)
    except OSError as error:
        fault = Diagnostic("unreadable-file", reason=reason_of(error))
        raise UnreadableFile(fault.at(start)) from None
    if len(content) > limit.most:
        raise UnreadableFile(Diagnostic("file-too-large", limit=limit).at(start))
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
        # Reading a mixed file as Windows-1252 would garble its other accents without a word.
        return "utf-8" if _has_utf8_text(content) else "cp1252"
    return "utf-8"


def _has_utf8_text(content: bytes) -> bool:
    """Whether some of these bytes were written as UTF-8.

    Windows-1252 spells valid UTF-8 by chance where punctuation follows an accent, as in `É”`.
    That makes a rare character, never one that Windows-1252 itself has.
    """
    for character in set(NOT_ASCII.findall(content.decode(errors="surrogateescape"))):
        is_western = bool(character.encode("cp1252", errors="ignore"))
        if is_western or not AFTER_A_WORD.issuperset(character.encode()[1:]):
            return True
    return False


def decode(content: bytes, file: str = "") -> str:
    """The text of a file, tidied. Raises UnreadableFile, located at the line at fault."""
    mark, codec = encoding_of(content)
    body = content.removeprefix(mark)
    if "\0" in body.decode(codec, errors="replace"):
        raise UnreadableFile(Diagnostic("not-plain-text").at(Location(file, 1)))
    try:
        return tidy(body.decode(codec))
    except UnicodeDecodeError as error:
        line = tidy(body[: error.start].decode(codec)).count("\n") + 1
        character = body[error.start : error.start + 1].decode("cp1252", errors="ignore")
        if codec == "utf-8" and character:
            fault = Diagnostic("mixed-encodings", character=character, line=line)
        else:
            fault = Diagnostic("unknown-encoding")
        raise UnreadableFile(fault.at(Location(file, line))) from None


def tidy(text: str) -> str:
    """The text with plain line ends, plain spaces and composed accents."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", INVISIBLE.sub("", ODD_SPACES.sub(" ", text)))


def is_folder(path: Path) -> bool:
    # Path.is_dir raises for a name that is too long, or in a folder that is closed to us.
    return os.path.isdir(path)  # noqa: PTH112


def children_of(folder: Path) -> list[Path]:
    """What a folder holds, or nothing if it cannot be listed."""
    try:
        children = list(folder.iterdir())
    except (OSError, ValueError):
        return []
    if unsaved := _unsaved.get():
        real = Path(os.path.realpath(folder))
        held = (folder / path.name for path in unsaved if path.parent == real)
        children += [path for path in held if path not in children]
    return children


def listing_fault(path: Path) -> Diagnostic | None:
    """Why a folder cannot be listed, if this is a folder and it cannot."""
    if is_folder(path):
        try:
            os.scandir(path).close()
        except OSError as error:
            return Diagnostic("unreadable-folder", reason=reason_of(error))
    return None


def on_disk(path: Path) -> Path:
    """The file that a written path means, whatever its capitals and the form of its accents."""
    if os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        found = found / part if os.path.lexists(found / part) else _only_namesake(found, part)
    return found


def expanded(paths: Iterable[str]) -> list[str]:
    """Paths with their `*` and `?` filled in, which the shells of Windows leave to the program."""
    found: list[str] = []
    for path in paths:
        is_pattern = ("*" in path or "?" in path) and not os.path.lexists(path)
        # Brackets are commoner in the name of a folder than in a pattern.
        matches = glob.glob(path.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
        found += sorted(matches) or [path]
    return found


def folded(name: str) -> str:
    """A name in a form that is the same for all its spellings."""
    return unicodedata.normalize("NFC", name).casefold()


def _only_namesake(folder: Path, name: str) -> Path:
    alike = [path for path in children_of(folder) if folded(path.name) == folded(name)]
    return alike[0] if len(alike) == 1 else folder / name


def write_whole(path: Path, content: bytes) -> None:
    """Give a file this content, or raise OSError and leave it as it was.

    A file keeps its owner, its permissions and its links. A device, a pipe or a name such as
    /dev/stdout is simply written to.
    """
    descriptor = _descriptor_named_by(path)
    if descriptor is not None:
        _write_to_descriptor(descriptor, content)
        return
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))
    has_other_names = old is not None and old.st_nlink > 1
    if has_other_names or not _replace(target, content, old):
        _overwrite(target, content)


def is_ordinary_file(path: Path) -> bool:
    """Whether writing to this path would replace what a file holds."""
    return os.path.isfile(path) and _descriptor_named_by(path) is None  # noqa: PTH113


def _descriptor_named_by(path: Path) -> int | None:
    """The open file of this process that a path such as /dev/stdout or /dev/fd/3 stands for."""
    descriptors = os.path.realpath("/dev/fd")
    for _ in range(MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == descriptors and path.exists():
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _write_to_descriptor(descriptor: int, content: bytes) -> None:
    # Opening it again by name would start at the top of a file that the shell appends to.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    with open(descriptor, "wb", closefd=False) as file:
        file.write(content)


def _replace(target: Path, content: bytes, old: os.stat_result | None) -> bool:
    """Rename a finished draft over the file, so that no reader or crash sees half of it.

    Gives False, with nothing changed, if a new file cannot take the old one's place.
    """
    draft = _hidden_beside(target)
    try:
        with draft.open("xb") as file:
            if old and not _copy_ownership(target, old, draft):
                return False
            file.write(content)
            if old:
                _flush_to_disk(file)
        draft.replace(target)
    except OSError as error:
        # A file that is mounted by itself, as into a container, cannot be renamed over.
        if error.errno == errno.EBUSY:
            return False
        raise
    finally:
        draft.unlink(missing_ok=True)
    return True


def _copy_ownership(source: Path, old: os.stat_result, draft: Path) -> bool:
    """Give a draft the owner and permissions of a file, and say whether that was allowed."""
    new = draft.stat()
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except OSError:
            return False
    draft.chmod(stat.S_IMODE(old.st_mode))
    if sys.platform == "linux":
        # Access control lists are extended attributes, which not every file system has.
        with suppress(OSError):
            for name in os.listxattr(source):
                os.setxattr(draft, name, os.getxattr(source, name))
    return True


def _overwrite(target: Path, content: bytes) -> None:
    """Write into the file itself. A copy of what it held stays beside it until that is safe."""
    backup = _hidden_beside(target)
    with target.open("r+b", buffering=0) as file:
        old_content = file.read()
        try:
            with open(backup, "xb", buffering=0, opener=partial(os.open, mode=0o600)) as copy:
                _fill(copy, old_content)
        except BaseException:
            backup.unlink(missing_ok=True)
            raise
        try:
            _fill(file, content)
        except BaseException:
            # If even this fails, the copy is left for the user.
            _fill(file, old_content)
            backup.unlink()
            raise
    backup.unlink()


def _fill(file: BinaryIO, content: bytes) -> None:
    """Make this all that an unbuffered file holds. It is cut last, so that it keeps its space."""
    file.seek(0)
    while file.tell() < len(content):
        file.write(content[file.tell() :])
    file.truncate()
    _flush_to_disk(file)


def _flush_to_disk(file: BinaryIO) -> None:
    # Some file systems tell only now that they are full.
    file.flush()
    os.fsync(file.fileno())


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".{os.urandom(8).hex()}.tmp")

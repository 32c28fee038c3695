"""Keeps checked packs, compiled rules and grammars in the user's cache folder.

Entries are pickles, which run code when they are read. So they never live in a project, where a
cloned repository could supply one.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import platformdirs

from duel_dsl.files import write_whole
from duel_dsl.version import __version__

T = TypeVar("T")

KEPT_ENTRIES = 500
CHECKSUM_SIZE = hashlib.sha256().digest_size


def cached(kind: str, content: bytes, build: Callable[[], T]) -> T:
    """What `build` gives for this content. A cache that fails in any way only costs time."""
    folder = _folder()
    if folder is None:
        return build()
    key = hashlib.sha256(_program_stamp() + content).hexdigest()
    entry = folder / f"{kind}-{key[:40]}"
    # Unpickling can raise anything, and every such failure has the same remedy.
    with suppress(Exception):
        stored = entry.read_bytes()
        checksum, payload = stored[:CHECKSUM_SIZE], stored[CHECKSUM_SIZE:]
        if checksum == _checksum(key, payload):
            return cast(T, pickle.loads(payload))
    value = build()
    with suppress(OSError, RecursionError):
        payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        _store(entry, _checksum(key, payload) + payload)
    return value


def _checksum(key: str, payload: bytes) -> bytes:
    return hashlib.sha256(key.encode() + payload).digest()


def _folder() -> Path | None:
    """The cache folder, if the user has one."""
    try:
        folder = platformdirs.user_cache_path("duel-dsl", appauthor=False)
    except (RuntimeError, KeyError, OSError, ValueError):
        # There is no home folder. Which error says so depends on the system and the version.
        return None
    # Older versions give a relative path instead, which would lead into the project.
    return folder if folder.is_absolute() else None


def _store(entry: Path, content: bytes) -> None:
    folder = entry.parent
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(entry, content)
    with os.scandir(folder) as listing:
        entries = list(listing)
    if len(entries) > KEPT_ENTRIES:
        for oldest in sorted(entries, key=os.path.getmtime)[: KEPT_ENTRIES // 2]:
            Path(oldest).unlink(missing_ok=True)


@cache
def _program_stamp() -> bytes:
    """Tells builds apart, down to an edited checkout whose version number has not moved.

    It is taken once, since a process keeps running the code that it started with.
    """
    stamps: list[object] = [__version__, sys.version]
    folders = [str(Path(__file__).parent)]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                if entry.is_file():
                    stamps.append((entry.name, entry.stat().st_mtime_ns))
                elif entry.name not in ("__pycache__", "shipped"):
                    folders.append(entry.path)
    return repr(stamps).encode()

"""Compiled packs and grammars, kept in the user's cache folder.

Entries are pickles, which run code when read, so they never live in a project: a cloned repository cannot supply one.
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

from duel_dsl.version import __version__

T = TypeVar("T")

KEPT_ENTRIES = 500
DIGEST_SIZE = hashlib.sha256().digest_size


def cached(kind: str, content: bytes, build: Callable[[], T]) -> T:
    """What `build` gives for this content. A missing, damaged or read-only cache only costs time."""
    key = hashlib.sha256(_program_stamp() + content).hexdigest()
    entry = _folder() / f"{kind}-{key[:40]}"
    if not entry.is_absolute():
        # With no home folder, or a relative XDG_CACHE_HOME, the path would lead into the project.
        return build()
    # Unpickling can raise anything, and every such failure has the same remedy.
    with suppress(Exception):
        stored = entry.read_bytes()
        digest, payload = stored[:DIGEST_SIZE], stored[DIGEST_SIZE:]
        if digest == _seal(key, payload):
            return cast(T, pickle.loads(payload))
    value = build()
    with suppress(OSError, RecursionError):
        payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        _store(entry, _seal(key, payload) + payload)
    return value


def _seal(key: str, payload: bytes) -> bytes:
    return hashlib.sha256(key.encode() + payload).digest()


def _folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("duel-dsl", appauthor=False)


def _store(entry: Path, content: bytes) -> None:
    from duel_dsl.files import write_whole

    entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(entry, content)
    entries = list(entry.parent.iterdir())
    if len(entries) > KEPT_ENTRIES:
        for oldest in sorted(entries, key=os.path.getmtime)[: KEPT_ENTRIES // 2]:
            oldest.unlink(missing_ok=True)


@cache
def _program_stamp() -> bytes:
    """Tell builds apart, down to an edited checkout whose version number has not moved."""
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

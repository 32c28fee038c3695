"""Answers that are worked out once and then looked up, in a bounded amount of memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

BYTES_REMEMBERED = 28_000_000
"""About what all memos may hold together. Past that they are all emptied, so memory stays flat."""
ENTRY_BYTES = 170
"""A small answer with its key."""


class Memo(dict[Key, Value]):
    """`memo[key]` gives `work_out(key)`. A key that is known costs no call."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[Key], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Key) -> Value:
        value = self._work_out(key)
        make_room(ENTRY_BYTES)
        if not self:
            _in_use.append(self)
        self[key] = value
        return value


_in_use: list[Memo[Any, Any]] = []
_bytes_held = 0


def make_room(size: int) -> None:
    """Call this with the bytes that an answer takes, if it can be much larger than an entry."""
    global _bytes_held
    _bytes_held += size
    if _bytes_held > BYTES_REMEMBERED:
        _bytes_held = size
        for memo in _in_use:
            memo.clear()
        _in_use.clear()

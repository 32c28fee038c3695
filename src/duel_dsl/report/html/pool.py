"""Scenarios say and show the same things over and over, so the page holds each once and refers to it by number."""

from __future__ import annotations

from collections.abc import Hashable

from duel_dsl.text import printable


class Pool:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Hashable) -> int:
        """The value is text, a number or a tuple of such. A tuple reaches the scripts as a list."""
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[object]:
        return [_plain(value) for value in self._numbers]


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(member) for member in value]
    return printable(value) if isinstance(value, str) and not value.isprintable() else value

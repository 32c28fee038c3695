"""Putting users' own words into messages."""

from __future__ import annotations

from collections.abc import Iterable

LONGEST_QUOTE = 60


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: str) -> str:
    """Someone's own words, cut short and made safe for a terminal."""
    return f"'{printable(text[:LONGEST_QUOTE])}{'…' if len(text) > LONGEST_QUOTE else ''}'"


def listed(words: Iterable[str], joiner: str = "or") -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last

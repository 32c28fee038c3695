"""Arithmetic and look-ups that never fail, whatever values the rules come to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import LimitError

Handful = tuple[int, ...]
"""Some tokens, as a count for each kind."""


def bounded(number: int) -> int:
    """The same number. Without a bound, squaring one in a loop would use up all memory."""
    if abs(number) > limits.NUMBER.most:
        raise LimitError(Diagnostic("result-past-limit", limit=limits.NUMBER))
    return number


def divide(number: int, divisor: int) -> int:
    return number // divisor if divisor else 0


def remainder(number: int, divisor: int) -> int:
    return number % divisor if divisor else number


def numbers_between(least: int, most: int) -> range:
    if most - least >= limits.RANGE_LENGTH.most:
        raise LimitError(Diagnostic("range-past-limit", limit=limits.RANGE_LENGTH))
    return range(least, most + 1)


def nth(members: Sequence[int], place: int, beyond: int) -> int:
    """The member at that place, counted from 1, or `beyond` if there is none."""
    return members[place - 1] if 1 <= place <= len(members) else beyond


def amount_of(counts: Sequence[int], kind: int) -> int:
    return counts[kind] if 0 <= kind < len(counts) else 0


def times(counts: Iterable[int], factor: int) -> Handful:
    return tuple([bounded(max(0, count * factor)) for count in counts])


def one_each(listed: Iterable[int], kinds: int) -> Handful:
    """One token for each kind in the list, leaving out markers and `nothing`."""
    counts = [0] * kinds
    for kind in listed:
        if 0 <= kind < kinds:
            counts[kind] += 1
    return tuple(counts)

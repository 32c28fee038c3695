"""What an everyday sentence says, before it is known what its words refer to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple


class Frame(tuple[tuple[str, Any], ...]):
    """The parts of a phrase, each under the role that it plays. Their order means nothing, bar lists.

    `Ada has 2 red` is `have(player(PLAYER=0), thing(count(NUMBER=2), KIND='red'))`, in any language.
    """

    def has(self, *roles: str) -> bool:
        return any(role in roles for role, _ in self)

    def get(self, role: str) -> Any:
        """The first part in this role, or None."""
        return next((value for each, value in self if each == role), None)

    def all(self, role: str) -> list[Any]:
        return [value for each, value in self if each == role]

    def everywhere(self, role: str) -> Iterator[Any]:
        """The parts in this role, however deep they lie."""
        for each, value in self:
            if each == role:
                yield value
            if isinstance(value, Frame):
                yield from value.everywhere(role)

    def mentions(self, role: str) -> bool:
        """Whether any part is in this role, however deep it lies."""
        return any(True for _ in self.everywhere(role))

    @property
    def is_negated(self) -> bool:
        """Two negations cancel, as in "is not illegal"."""
        return len(self.all("negated")) % 2 == 1


Clause = Frame
"""The ways to parse one statement or move. Each is a part, whose role is the sort of statement."""


class Phrasing(NamedTuple):
    """An everyday sentence. It has a meaning only in its scenario, where "it" and "she" have one."""

    clauses: tuple[Clause, ...]
    text: str

    @property
    def has_a_fragment(self) -> bool:
        """Whether a clause only names things, as "2 red" does, which parses and seldom means anything."""
        return any(
            all(sort == "lie" and not frame.mentions("where") for sort, frame in clause)
            for clause in self.clauses
        )

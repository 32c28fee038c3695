"""What a scenario has spoken of so far, which gives "she", "it" and "has 1" their meaning."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, Meaning, Measure, ids_in
from duel_dsl.language.parser import CELLS


class Reading(NamedTuple):
    """The plain sentences that one clause stands for."""

    meanings: tuple[Meaning, ...] = ()
    checks: tuple[Fact, ...] = ()
    """What it says in passing, as "the red on e5" does. These must hold first."""


class Untrue(DuelError):
    """A sentence makes sense, but says something that is not so."""

    @property
    def failures(self) -> list[Diagnostic]:
        return [diagnostic.replace(severity="failure") for diagnostic in self.diagnostics]


@dataclass
class Discourse:
    cards: list[tuple[str, ...]] = field(default_factory=list)
    """The cards that each clause named, for those that named any."""
    cells: tuple[str, ...] = ()
    measure: Measure | None = None
    """What was last counted, if that was one thing."""
    subject: int | None = None
    blocks: list[tuple[str, frozenset[int]]] = field(default_factory=list)
    """Each run of steps with one role, and the players that it names."""
    pronouns: dict[str, int] = field(default_factory=dict)

    def copy(self) -> Discourse:
        return replace(
            self, cards=[*self.cards], blocks=[*self.blocks], pronouns=dict(self.pronouns)
        )

    @property
    def mentioned(self) -> list[str]:
        return list(dict.fromkeys(chain.from_iterable(self.cards)))

    def begin(self, role: str) -> None:
        if not self.blocks or self.blocks[-1][0] != role:
            self.blocks.append((role, frozenset()))

    def name_player(self, seat: int) -> None:
        role, named = self.blocks[-1]
        self.blocks[-1] = role, named | {seat}

    def players_in_mind(self) -> frozenset[int]:
        """Whom a pronoun could mean. A run of thens speaks of the steps before it too."""
        in_mind: frozenset[int] = frozenset()
        for role, named in reversed(self.blocks):
            in_mind |= named
            if in_mind and role != "then":
                break
        return in_mind

    def note(self, meanings: Sequence[Meaning], all_cards: Container[str]) -> None:
        """Remember what a clause spoke of."""
        ids = list(dict.fromkeys(ids_in(tuple(meanings))))
        if cards := tuple(id for id in ids if id in all_cards):
            self.cards.append(cards)
        self.cells = tuple(id for id in ids if CELLS.fullmatch(id)) or self.cells
        counts = [fact for fact in meanings if isinstance(fact, facts.Has | facts.Changes)]
        if measures := {amount.measure for fact in counts for amount in fact.amounts}:
            self.measure = measures.pop() if len(measures) == 1 else None

    def note_plain(self, role: str, meaning: Meaning, all_cards: Container[str]) -> None:
        self.begin(role)
        holder = getattr(meaning, "holder", None)
        if (seat := holder.spot.player if holder else getattr(meaning, "player", None)) is not None:
            self.subject = seat
            self.name_player(seat)
        self.note([meaning], all_cards)

"""A case whose steps have been read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.ruleset import Card, Ruleset
from duel_dsl.language import facts
from duel_dsl.language.facts import Amount, Fact, Holder
from duel_dsl.language.reader import Reader, Written
from duel_dsl.language.steps import Step
from duel_dsl.scenario.discourse import Discourse


class Given(NamedTuple):
    step: Step
    fact: Fact
    layer: int
    """A later layer wins: a scenario over its positions, and those over its background."""


class Script(NamedTuple):
    """A case, with the meaning of each step."""

    reader: Reader
    givens: list[Given]
    """It is empty if any of them is at fault, since the rest would describe another position."""
    custom_cards: dict[str, Card]
    steps: list[tuple[Step, Written]]
    errors: list[Diagnostic]
    """The steps that have one are missing above."""
    confirmations: Sequence[Given] = ()
    """Givens that set nothing up, and must be true of the position."""
    discourse: Discourse | None = None
    """What the givens spoke of, if any step is in everyday words."""

    @property
    def cards(self) -> Mapping[str, Card]:
        """Every card that it can name."""
        return (
            self.reader.rules.cards | self.custom_cards
            if self.custom_cards
            else self.reader.rules.cards
        )


def is_only_checked(fact: Fact, rules: Ruleset) -> bool:
    """Whether a fact sets nothing up, so that as a given it can only confirm what the others do."""
    if isinstance(fact, facts.Has):
        return any(not _can_be_given(fact.holder, amount, rules) for amount in fact.amounts)
    return isinstance(fact, facts.Not) or (
        isinstance(fact, facts.Cards) and fact.extent == "absent"
    )


def _can_be_given(holder: Holder, amount: Amount, rules: Ruleset) -> bool:
    sort, id, _ = amount.measure
    if sort == "quantity":
        return bool(rules.quantities[id].stand_in)
    return (
        amount.wanted.number == 0
        if sort == "tokens"
        else sort != "cards" and (sort != "kind" or holder.sort != "grid")
    )

"""Turns all the givens of a script into plain ones, once it is known that some are in everyday words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple, cast

from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.ir.ruleset import Card, Ruleset
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Phrasing
from duel_dsl.language.facts import Fact, Holder, NamedCard, Play, ids_in
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import Written
from duel_dsl.language.steps import Step
from duel_dsl.scenario.discourse import Discourse
from duel_dsl.scenario.everyday.given_clauses import Stock, filling
from duel_dsl.scenario.everyday.interpreter import read_given
from duel_dsl.scenario.script import Given


class WrittenGiven(NamedTuple):
    step: Step
    written: Written
    layer: int
    printer: Printer
    """That of the file that it is written in."""


class PlainGivens:
    """Raises ScenarioError for the first given that makes no sense."""

    def __init__(
        self,
        written: Sequence[WrittenGiven],
        later: Iterable[Written],
        cards: Mapping[str, Card],
        rules: Ruleset,
    ) -> None:
        self.givens: list[Given] = []
        self.confirmations: list[Given] = []
        """Those that set nothing up, and must be true of what the others do."""
        self.discourse = Discourse()
        named = frozenset(
            chain.from_iterable(map(_names_in, chain((each.written for each in written), later)))
        )
        self._stock = Stock(named, dict(cards))
        self._additions: set[int] = set()
        """The givens that add cards to a shared row, by their place in the list."""
        self._first_said: dict[str, WrittenGiven] = {}
        for given in written:
            self._add(given)
        self._add_up_rows()
        self._complete(rules)

    @property
    def cards(self) -> Mapping[str, Card]:
        return self._stock.cards

    def _add(self, given: WrittenGiven) -> None:
        step, written, layer, printer = given
        if not isinstance(written, Phrasing):
            assert not isinstance(written, Play)
            self.givens.append(Given(step, written, layer))
            self.discourse.note_plain("given", written, self._stock.cards)
            if isinstance(written, facts.Cards):
                self._stock.placed.update(card.id for card in written.cards)
            return
        for clause in written.clauses:
            try:
                reading, self.discourse, self._stock = read_given(
                    clause, printer, self.discourse, self._stock
                )
            except DuelError as error:
                raise step.error(error.diagnostic) from None
            self.confirmations += (Given(step, fact, layer) for fact in reading.checks)
            for fact in reading.meanings:
                if isinstance(fact, facts.Cards) and _shared_row(fact) and fact.extent == "among":
                    self._additions.add(len(self.givens))
                self.givens.append(Given(step, cast(Fact, fact), layer))
            for name in (*self._stock.described, *self._stock.full_grids):
                self._first_said.setdefault(name, given)

    def _add_up_rows(self) -> None:
        """A plain `shows` lists a whole row, where "X is on show" adds to what is there."""
        so_far: dict[Holder, tuple[NamedCard, ...]] = {}
        for _, indexes in groupby(range(len(self.givens)), lambda index: self.givens[index].layer):
            rows: dict[Holder, dict[int, facts.Cards]] = {}
            for index in indexes:
                if isinstance(fact := self.givens[index].fact, facts.Cards) and _shared_row(fact):
                    rows.setdefault(fact.holder, {})[index] = fact
            for holder, stated in rows.items():
                whole = {
                    fact.cards for index, fact in stated.items() if index not in self._additions
                }
                added = [
                    card
                    for index, fact in stated.items()
                    if index in self._additions
                    for card in fact.cards
                ]
                so_far[holder] = tuple(
                    dict.fromkeys(
                        (*(next(iter(whole)) if whole else so_far.get(holder, ())), *added)
                    )
                )
                for index, fact in stated.items() if added and len(whole) < 2 else ():
                    if fact.extent == "among":
                        self.givens[index] = self.givens[index]._replace(
                            fact=facts.Cards(holder, so_far[holder])
                        )

    def _complete(self, rules: Ruleset) -> None:
        """These wait for the end, since a later given may say more of a card, or use up tokens."""
        for name, (step, _, layer, _) in self._first_said.items():
            try:
                if name in self._stock.described:
                    fact: Fact = self._stock.described[name].made_up(name, rules)
                else:
                    fact = filling(rules.places[name], [given.fact for given in self.givens], rules)
            except SentenceError as error:
                raise step.error(error.diagnostic) from None
            at = next(
                (
                    index
                    for index, given in enumerate(self.givens)
                    if (given.layer, given.step.line) >= (layer, step.line)
                ),
                len(self.givens),
            )
            self.givens.insert(at, Given(step, fact, layer))


def _shared_row(fact: facts.Cards) -> bool:
    return fact.holder.sort == "row" and fact.holder.spot.player is None


def _names_in(written: Written) -> Iterator[str]:
    if not isinstance(written, Phrasing):
        return ids_in(written)
    return (card for clause in written.clauses for card in clause.everywhere("CARD"))

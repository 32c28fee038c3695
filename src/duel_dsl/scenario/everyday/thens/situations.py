"""Reads the thens that say how things stand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from duel_dsl.diagnostics import Diagnostic, Note
from duel_dsl.errors import SentenceError
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import (
    Amount,
    Count,
    Fact,
    Holder,
    Measure,
    NamedCard,
    exactly,
)
from duel_dsl.scenario.describe.changes import named_cards
from duel_dsl.scenario.discourse import Discourse, Untrue
from duel_dsl.scenario.everyday.descriptions import CardFinder, Description
from duel_dsl.scenario.everyday.situations import Situations
from duel_dsl.scenario.everyday.things import Thing, Where, nonsense, refuse
from duel_dsl.scenario.explanations import some_of, where_it_is
from duel_dsl.scenario.then.scene import Scene


class ThenClauses(Situations):
    """Subclasses read the other sorts of then."""

    def __init__(
        self, scene: Scene, discourse: Discourse, text: str, readers: Sequence[type[ThenClauses]]
    ) -> None:
        super().__init__(scene.printer, discourse)
        self.scene, self.now, self.game, self.text = scene, scene.now, scene.now.game, text
        self.cards = CardFinder(self.nouns, scene.now)
        self.checks: list[Fact] = []
        self._readers = readers

    def read_inner(self, role: str, frame: Frame) -> list[Fact]:
        """Hand a clause to the reader of its sort, which shares what is known of the sentence."""
        sort = next((each for each in self._readers if each.reads(role)), ThenClauses)
        reader = sort(self.scene, self.discourse, self.text, self._readers)
        reader.nouns, reader.cards, reader.checks = self.nouns, self.cards, self.checks
        return reader.read(role, frame)

    def wrong_role(self) -> SentenceError:
        return SentenceError(Diagnostic("only-given"))

    def _have(self, frame: Frame) -> Iterator[Fact]:
        """To be "down to" a number, some move must have lowered it."""
        sign = frame.mentions("up") - frame.mentions("down")
        for fact in super()._have(frame):
            if sign and self.scene.played and isinstance(fact, facts.Has):
                self._expect_direction(fact, sign)
            yield fact

    def _expect_direction(self, fact: facts.Has, sign: int) -> None:
        for measure in (amount.measure for amount in fact.amounts):
            if self._only_went_against(fact.holder, measure, sign):
                raise Untrue(Diagnostic("not-that-way", noun=self.printer.noun(measure, 2)))

    def _only_went_against(self, holder: Holder, measure: Measure, sign: int) -> bool:
        """Whether the last moves changed a count, and never in the direction of the sign."""
        counts = [position.count(holder, measure) for position in (*self.scene.since, self.now)]
        steps = [sign * (new - old) for old, new in pairwise(counts)]
        return any(steps) and max(steps) <= 0

    def card_named(self, frame: Frame) -> str:
        if card := self.cards.one(self.nouns.thing(frame)):
            return card
        raise nonsense()

    def cards_at(self, things: Sequence[Thing], where: Where, negated: bool) -> Iterator[Fact]:
        by_holder: dict[Holder, list[NamedCard]] = {}
        only = any(thing.frame.has("only") for thing in things)
        for thing in things:
            if (
                card := self.cards.one(replace(thing, where=where))
                if thing.sort == "cards"
                else None
            ):
                by_holder.setdefault(self.row_for(where, self.game.cards[card]), []).append(
                    NamedCard(card, self.chosen(thing))
                )
            elif where.end or thing.frame.has("chosen") or (only and things[1:]):
                raise nonsense()
            else:
                yield from self._counted_cards(thing, where, negated)
        for holder, cards in by_holder.items():
            if holder.sort == "deck":
                yield from self._in_deck(
                    holder, tuple(cards), where.end or ("whole" if only else ""), negated
                )
            else:
                yield facts.Cards(
                    holder, tuple(cards), "absent" if negated else "only" if only else "among"
                )

    def _in_deck(
        self, deck: Holder, cards: tuple[NamedCard, ...], extent: Any, negated: bool
    ) -> Iterator[Fact]:
        if extent:
            fact = facts.Cards(deck, cards, extent)
            yield facts.Not(fact) if negated else fact
        for card in () if extent else cards:
            if (card.id in self.now.cards(deck.spot)) == negated:
                raise Untrue(
                    Diagnostic("card-is-elsewhere", card=card.id).noting(
                        Note(where_it_is(card.id, self.now, self.printer))
                    )
                )

    def _counted_cards(self, thing: Thing, where: Where, negated: bool) -> Iterator[Fact]:
        description = Description().add(thing.frame)
        example = next(
            (card for card in self.game.cards.values() if description.fits(card, self.rules)), None
        )
        holder = self.row_for(where, example)
        wanted, is_denied = (
            self.wanted(thing, Measure("cards"), negated)
            if thing.quantifier != "all"
            else (
                Count(
                    sum(description.fits(card, self.rules) for card in self.rules.cards.values())
                ),
                negated,
            )
        )
        said = (
            {"type": description.type, **description.numbers}
            if description.type
            else description.numbers
        )
        if description.says_only(description.numbers) and len(said) <= 1:
            fact = facts.Has(
                holder, (Amount(wanted, Measure("cards", *next(iter(said.items()), ()))),)
            )
            yield facts.Not(fact) if is_denied else fact
            return
        fitting = [
            card for card in self.now.cards(holder.spot) if self.cards.fits(description, card)
        ]
        wanted = Count(1, "at-least") if thing.quantifier == "one" and not negated else wanted
        if wanted.admits(len(fitting)) == is_denied:
            raise Untrue(
                Diagnostic(
                    "wrong-number-of-cards",
                    wanted=self.printer.count(wanted),
                    found=some_of(fitting, 8),
                )
            )
        if fitting and holder.sort == "row":
            yield facts.Cards(holder, tuple(map(NamedCard, fitting)))

    def tokens_of_a_trait(self, holder: Holder, thing: Thing, wanted: Count) -> Iterator[Fact]:
        """No plain fact adds up some kinds, or picks the best share, so the position is asked."""
        measure = self.nouns.measure(thing, holder)
        if thing.sort == "tokens":
            counts = {
                each: self.now.count(holder, each)
                for each in map(partial(Measure, "kind"), self.nouns.kinds_of(thing))
            }
        else:
            shares = [
                measure._replace(part=kind)
                for kind in self.rules.fields[self.rules.quantities[measure.id].by].kinds
            ]
            best = max(shares, key=partial(self.now.count, holder))
            counts = {best: self.now.count(holder, best)}
        if not wanted.admits(sum(counts.values())):
            raise Untrue(
                Diagnostic(
                    "wrong-total",
                    wanted=self.printer.count(wanted),
                    found=self.printer.amounts(counts),
                )
            )
        yield facts.Has(holder, exactly(counts))

    def _full(self, frame: Frame) -> Iterator[Fact]:
        where = self.nouns.where(frame)
        assert where
        place = self.rules.places[where.place]
        if where.cells or not (place.kind == "grid" or place.shows):
            raise nonsense()
        measure, room = (
            (Measure("tokens"), len(place.cell_names))
            if place.kind == "grid"
            else (Measure("cards"), sum(dict(place.shows).values()))
        )
        yield facts.Has(
            self.holder_at(where),
            (Amount(Count(room - 1, "at-most") if frame.is_negated else Count(room), measure),),
        )

    def _describe(self, frame: Frame) -> Iterator[Fact]:
        card, description = (
            self.card_named(frame.get("thing")),
            Description().add(frame).add(frame.get("chosen") or Frame()),
        )
        if self.cards.fits(description, card) == frame.is_negated:
            raise Untrue(Diagnostic("card-is-not-so", card=card))
        if (spot := self.cards.spots.get(card)) and self.rules.places[spot.id].kind == "row":
            yield facts.Cards(
                Holder.of_place(self.rules.places[spot.id], spot.player),
                named_cards(self.now, spot, [card]),
            )

    def _sees(self, frame: Frame) -> Iterator[Fact]:
        cards = tuple(
            NamedCard(self.card_named(thing.frame))
            for thing in self.nouns.things(frame)
            if thing.sort == "cards" or refuse()
        )
        yield from (
            facts.Sees(seat, cards, frame.is_negated == frame.has("nobody"))
            for seat in self.nouns.subjects(frame)
        )

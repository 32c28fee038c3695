"""Reads the thens that say what the last moves did."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import (
    THE_GAME,
    Amount,
    Count,
    Fact,
    Holder,
    Measure,
    NamedCard,
    exactly,
)
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.descriptions import Description
from duel_dsl.scenario.everyday.thens.situations import ThenClauses
from duel_dsl.scenario.everyday.things import Thing, Where, nonsense, refuse


class ChangeClauses(ThenClauses):
    def _holders(self, frame: Frame) -> list[Holder]:
        if self.scene.latest is None:
            raise SentenceError(Diagnostic("no-when-yet"))
        if frame.has("card_holder", "game"):
            return [
                THE_GAME
                if frame.has("game")
                else Holder.of_card(self.card_named(frame.get("card_holder")))
            ]
        if where := self.nouns.where(
            Frame(part for part in frame if part[0] in ("PLACE", "area", "cells"))
        ):
            return [self.holder_at(where) if not where.cells else refuse()]
        return [Holder.of_player(seat) for seat in self.nouns.subjects(frame)]

    def _gain(self, frame: Frame) -> Iterator[Fact]:
        return self._transfer(frame, 1, frame.get("source"))

    def _lose(self, frame: Frame) -> Iterator[Fact]:
        return self._transfer(frame, -1, frame.get("target"))

    def _transfer(self, frame: Frame, sign: int, other_end: Frame | None) -> Iterator[Fact]:
        negated = frame.is_negated != frame.has("nobody")
        for holder in self._holders(frame):
            things = self.nouns.things(frame)
            yield from self._changes(holder, things, sign, negated)
            if other_end and not negated:
                other = (
                    Holder.of_player(self.nouns.player(other_end.get("player")))
                    if other_end.has("player")
                    else self.holder_at(Where(other_end.get("PLACE")))
                )
                yield from self._changes(other, things, -sign, negated)

    def _changes(
        self, holder: Holder, things: Sequence[Thing], sign: int, negated: bool
    ) -> Iterator[Fact]:
        amounts = []
        for thing in things:
            if (
                thing.where
                or thing.frame.has("each", "any_kind")
                or (thing.frame.has("TRAIT") and not thing.kind)
                or thing.quantifier == "all"
            ):
                raise nonsense()
            if thing.sort == "cards":
                yield from self._card_changes(holder, thing, sign, negated)
                continue
            measures = (
                self._everything(holder)
                if thing.sort == "nothing"
                else [self.nouns.measure(thing, holder)]
            )
            if thing.frame.has("last"):
                yield (
                    facts.Has(holder, exactly({measures[0]: 0}))
                    if sign < 0 and not negated
                    else refuse()
                )
            for measure in measures:
                wanted, is_denied = self.wanted(thing, measure, negated)
                amount = Amount(
                    self._none_at_all(holder, measure, sign) if wanted == Count(0) else wanted,
                    measure,
                )
                if is_denied:
                    yield facts.Not(facts.Changes(holder, (amount,), sign))
                else:
                    amounts.append(amount)
        if any(thing.frame.has("only") for thing in things) and all(
            each.measure.sort == "kind" for each in amounts
        ):
            tokens = [
                each.wanted.number
                for each in amounts
                if not self.rules.kinds[each.measure.id].marker
            ]
            amounts += [Amount(Count(sum(tokens)), Measure("tokens"))] if tokens else []
        if amounts:
            yield facts.Changes(holder, tuple(amounts), sign)

    def _everything(self, holder: Holder) -> list[Measure]:
        if holder.sort not in ("player", "pile", "grid"):
            return [Measure("cards")] if holder.sort in ("row", "deck") else refuse()
        return [Measure("kind", kind) for kind in self.rules.kinds]

    def _none_at_all(self, holder: Holder, measure: Measure, sign: int) -> Count:
        """To gain none is to stand still or, if no move brought a gain, to have lost some."""
        return Count(0, "at-most") if self._only_went_against(holder, measure, sign) else Count(0)

    def _card_changes(
        self, holder: Holder, thing: Thing, sign: int, negated: bool
    ) -> Iterator[Fact]:
        row = self.row_for(Where(holder.spot.id, holder.spot.player), None)
        if card := self.cards.one(thing):
            had_it, has_it = (
                card in position.cards(row.spot) for position in (self.scene.before, self.now)
            )
            if (has_it - had_it == sign) == negated:
                raise Untrue(Diagnostic("card-did-not-move-so", card=card))
            yield facts.Cards(row, (NamedCard(card),), "among" if has_it else "absent")
            return
        description = Description().add(thing.frame)
        wanted, is_denied = self.wanted(thing, Measure("cards"), negated)
        if is_denied or not description.says_only(()):
            raise nonsense()
        yield facts.Changes(
            row,
            (
                Amount(
                    wanted,
                    Measure("cards", *(("type", description.type) if description.type else ())),
                ),
            ),
            sign,
        )

    def _pay(self, frame: Frame) -> Iterator[Fact]:
        """What is said to be paid is the whole payment."""
        for holder in self._holders(frame):
            things = self.nouns.things(frame)
            if things[0].sort == "nothing":
                things = [replace(things[0], sort="tokens")]
            if not frame.is_negated and all(thing.kind and thing.number for thing in things):
                things[0].frame = Frame((*things[0].frame, ("only", Frame())))
            yield from self._changes(holder, things, -1, frame.is_negated != frame.has("nobody"))

    def _keep(self, frame: Frame) -> Iterator[Fact]:
        if frame.has("nobody") or (frame.is_negated and not frame.has("owner")):
            raise nonsense()
        for holder in self._holders(frame):
            for thing in self.nouns.things(frame):
                if thing.sort == "cards" or thing.count or thing.quantifier == "both":
                    yield from self._things_at(
                        [thing], Where(HAND, holder.spot.player), negated=False
                    )
                    # One may keep 2 tokens out of any number, but "her 2 tokens" were hers before.
                    if thing.sort == "cards" or thing.owner is None:
                        continue
                measure = (
                    self.nouns.measure(thing, holder)
                    if not thing.where and thing.sort != "nothing" and not thing.frame.has("TRAIT")
                    else refuse()
                )
                if not frame.has("owner") and not thing.count:
                    yield facts.Has(holder, (Amount(Count(1, "at-least"), measure),))
                yield facts.Changes(holder, exactly({measure: 0}), -1)

    def _applies(self, frame: Frame) -> Iterator[Fact]:
        yield facts.Applies(frame.get("TRIGGER"), not frame.is_negated)

    def _nothing_else(self, frame: Frame) -> Iterator[Fact]:
        yield facts.NothingElse()

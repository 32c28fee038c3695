"""Reads the tokens of a move: a kind, a handful, or a payment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.values import Move, Spot
from duel_dsl.ir.ruleset import HAND, Choice
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.descriptions import tokens_in
from duel_dsl.scenario.everyday.moves.details import (
    DetailReader,
    MoveDraft,
    Narrowing,
    as_detail,
    is_anything,
    members_of,
)
from duel_dsl.scenario.everyday.things import Thing, Where, nonsense
from duel_dsl.scenario.position import LivePosition


class TokenReader(DetailReader):
    def read_kind(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        things = self._tokens_listed(frame)
        if frame.has("KIND") or all(thing.kind for thing in things):
            kinds = frame.all("KIND") or [
                self.nouns.kinds_of(thing)[0]
                for thing in things
                for _ in range(min(thing.number or 1, 9))
            ]
            self.set_detail(draft, choice, kinds)
        elif len(things) > 1 or (things[0].number or 1) > 1:
            self._narrow(draft, choice, things, lambda picked: picked, ())
        elif things[0].frame.has("TRAIT"):
            kinds = self.nouns.kinds_of(things[0])
            self._narrow(draft, choice, things, lambda picked: picked, ([kind] for kind in kinds))

    def _narrow(
        self,
        draft: MoveDraft,
        choice: Choice,
        things: Sequence[Thing],
        kinds_in: Callable[[list[Any]], list[Any]],
        examples: Iterable[Sequence[Any]],
    ) -> None:
        draft.narrowings[choice.id] = Narrowing(
            lambda move: self.are_just(things, kinds_in(members_of(move.details[choice.id]))),
            (as_detail(choice, each) for each in examples),
        )

    def read_tokens(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        held = Counter(
            {
                kind: count
                for kind, count in self.now.tokens(Spot(HAND, self.player)).items()
                if not self.rules.kinds[kind].marker
            }
        )
        if frame.has("down_to"):
            excess = held.total() - frame.get("down_to").get("NUMBER")
            draft.narrowings[choice.id] = Narrowing(
                lambda move: sum(move.details[choice.id].values()) == excess
            )
            return
        things = self._tokens_listed(frame)
        if things and all(thing.kind and thing.quantifier != "some" for thing in things):
            draft.details[choice.id] = self._counted(things, held)
        elif not is_anything(things):
            examples = (
                dict(Counter(kinds))
                for kinds in self.picks(things, list(held.elements()), lambda kind: kind)
            )
            draft.narrowings[choice.id] = Narrowing(
                lambda move: self.are_just(
                    things, list(Counter(move.details[choice.id]).elements())
                ),
                examples,
            )

    def _tokens_listed(self, frame: Frame) -> list[Thing]:
        things = self.nouns.things(frame)
        if any(
            thing.sort != "tokens" or thing.where or thing.frame.has("each") for thing in things
        ):
            raise nonsense()
        if any(thing.owner not in (None, self.player) for thing in things):
            raise nonsense()
        return things

    def _counted(self, things: Sequence[Thing], held: Mapping[str, int]) -> dict[str, int]:
        tokens: Counter[str] = Counter()
        for thing in things:
            kind = self.nouns.kinds_of(thing)[0]
            if not thing.kind or (
                thing.number is None and (thing.count or thing.quantifier == "some")
            ):
                raise nonsense()
            tokens[kind] += held.get(kind, 0) if thing.number is None else thing.number
        return dict(+tokens)

    def read_payment(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        held = self.now.tokens(Spot(HAND, self.player))
        things = self._tokens_listed(frame)
        listed = self._counted(things, held)
        spared = {thing.kind: 0 for thing in things if thing.kind and thing.kind not in listed}
        markers = {
            kind: listed.pop(kind, 0) for kind in spared | listed if self.rules.kinds[kind].marker
        }
        exchanges = list(frame.everywhere("exchange"))
        tests: list[Callable[[Move], bool]] = [partial(self._costs, markers)] if markers else []
        if spared:
            tests.append(lambda move: not any(map(move.details[choice.id].get, spared)))
        for helper in frame.all("helper"):
            self._check_helper(draft, helper)
            tests.append(lambda move: move.details[choice.id] != self.game.price(move, self.player))
        if frame.has("free") and (listed or exchanges or markers):
            raise nonsense()
        if exchanges:
            draft.details[choice.id] = self._exchanged(draft, exchanges, listed)
        elif frame.has("partly") and listed:
            tests.append(
                lambda move: all(
                    move.details[choice.id].get(kind) == count for kind, count in listed.items()
                )
            )
        elif listed or frame.has("free"):
            draft.details[choice.id] = listed
        if tests:
            examples = (
                [draft.details[choice.id]]
                if choice.id in draft.details and not markers
                else [listed]
                if frame.has("partly") and not markers
                else []
            )
            draft.narrowings[choice.id] = Narrowing(
                lambda move: all(test(move) for test in tests), examples
            )

    def _check_helper(self, draft: MoveDraft, helper: Frame) -> None:
        """A card that is said to help must be the payer's, and must offer an exchange."""
        card = helper.get("CARD")
        offering = {each.granted_by.ability for each in self.rules.exchanges if each.granted_by}
        if offering.isdisjoint(self.game.cards[card].abilities) or not self.cards.is_at(
            card, Where(HAND, self.player)
        ):
            raise Untrue(Diagnostic("card-cannot-help", card=card))

    def _exchanged(
        self, draft: MoveDraft, exchanges: Sequence[Frame], listed: Mapping[str, int]
    ) -> dict[str, int]:
        """The payment in which these tokens stand in for those, and the rest is paid as it is priced."""
        price = self.game.price(Move(draft.rule.id, draft.details), self.player)
        if price is None:
            raise nonsense()
        payment = Counter(price)
        for exchange in exchanges:
            covered = exchange.get("covered")
            payment.subtract(tokens_in(covered.all("thing") or [covered]))
            payment.update(tokens_in(exchange.all("thing")))
        if min(payment.values()) < 0 or any(
            payment[kind] != count for kind, count in listed.items()
        ):
            raise Untrue(
                Diagnostic("exchange-does-not-fit", price=self.nouns.printer.tokens(price))
            )
        return dict(+payment)

    def _costs(self, markers: Mapping[str, int], move: Move) -> bool:
        """A marker is no part of a payment, so only making the move shows what it takes."""
        after, hand = self.game.copy(), Spot(HAND, self.player)
        after.play(move)
        old, new = self.now.tokens(hand), LivePosition(after).tokens(hand)
        return all(old.get(kind, 0) - new.get(kind, 0) == count for kind, count in markers.items())

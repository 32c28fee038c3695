"""Reads the cards of a move, which may be named, described or taken unseen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, permutations, product
from typing import Any

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Note
from duel_dsl.engine.values import Move, Spot, Top
from duel_dsl.ir.ruleset import HAND, Choice
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.descriptions import Description
from duel_dsl.scenario.everyday.moves.details import (
    MOST_EXAMPLES,
    DetailReader,
    MoveDraft,
    Narrowing,
    as_detail,
    members_of,
)
from duel_dsl.scenario.everyday.things import Thing, Where, nonsense
from duel_dsl.scenario.explanations import where_it_is


class CardReader(DetailReader):
    def read_card(self, draft: MoveDraft, choice: Choice, frame: Frame) -> None:
        source = self.nouns.where(frame.get("where"))
        things = [replace(thing, where=thing.where or source) for thing in self.nouns.things(frame)]
        for unseen in frame.all("unseen"):
            things.append(
                Thing(
                    Frame([("cards", Frame())]),
                    "cards",
                    "one",
                    None,
                    None,
                    Where(unseen.get("PLACE")),
                )
            )
        if any(thing.sort != "cards" or thing.frame.has("chosen") for thing in things):
            raise nonsense()
        named: list[Any] = []
        described: list[Thing] = []
        for thing in things:
            if tops := self._tops(thing, choice):
                named += tops
            elif card := self.cards.one(thing, to_move=None if choice.ability else self.player):
                named.append(card)
                self._check_place(card, thing)
            else:
                described.append(thing)
        if frame.has("blind") and (described or not all(isinstance(each, Top) for each in named)):
            raise nonsense()
        if not described:
            self.set_detail(draft, choice, named)
        elif (
            named
            or described[1:]
            or described[0].where
            or Description().add(described[0].frame) != Description()
            or (described[0].number or 1) > 1
        ):
            draft.narrowings[choice.id] = self._some_cards(choice, named, described)

    def _tops(self, thing: Thing, choice: Choice) -> list[Top]:
        """A card that is taken from a deck is its top one, unseen."""
        where = thing.where
        if not where or not where.place or self.rules.places[where.place].kind != "deck":
            return []
        cards, count = self.now.cards(Spot(where.place))[: thing.number or 1], thing.number or 1
        description, card = Description().add(thing.frame), thing.frame.get("CARD")
        if where.end == "bottom" or count > limits.CARDS.most:
            raise nonsense()
        if choice.blind and (card or where.end or description != Description()):
            # Here a deck names only a card's back, so nothing more can be said of the card.
            raise nonsense()
        if (card and cards != [card]) or not all(
            self.cards.fits(description, each) for each in cards
        ):
            raise Untrue(Diagnostic("not-on-top", deck=self.nouns.printer.place(where.place)))
        return [Top(where.place)] * count

    def _check_place(self, card: str, thing: Thing) -> None:
        places = (thing.where, None if thing.owner is None else Where(HAND, thing.owner))
        if not all(self.cards.is_at(card, where, self.player) for where in places):
            raise Untrue(
                Diagnostic("card-is-elsewhere", card=card).noting(
                    Note(where_it_is(card, self.now, self.nouns.printer))
                )
            )

    def _some_cards(
        self, choice: Choice, named: Sequence[Any], described: Sequence[Thing]
    ) -> Narrowing:
        wanted = [
            (Description().add(thing.frame), thing)
            for thing in described
            for _ in range(min(thing.number or 1, MOST_EXAMPLES))
        ]

        def fits(card: Any, description: Description, thing: Thing) -> bool:
            if isinstance(card, Top):
                return not thing.where and description == Description()
            return self.cards.fits(description, card) and self.cards.is_at(
                card, thing.where, self.player
            )

        def admits(move: Move) -> bool:
            rest = [card for card in members_of(move.details[choice.id]) if card not in named]
            is_whole = (
                len(members_of(move.details[choice.id]))
                == len(named) + len(wanted)
                == len(named) + len(rest)
            )
            return is_whole and any(
                all(fits(card, *each) for card, each in zip(order, wanted, strict=True))
                for order in permutations(rest)
            )

        in_rows = [
            card
            for card, spot in self.cards.spots.items()
            if self.rules.places[spot.id].kind == "row" and not self.rules.places[spot.id].active
        ]
        options = ([card for card in in_rows if fits(card, *each)] for each in wanted)
        examples = (
            cards
            for cards in islice(product(*options), MOST_EXAMPLES**3)
            if len(set(cards)) == len(cards)
        )
        return Narrowing(admits, (as_detail(choice, [*named, *cards]) for cards in examples))

"""Cards by description, as in "a blue card costing 2 red worth 1 point"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND, Card, Ruleset
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Count, CustomCard, Measure, exactly
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.things import Nouns, Thing, Where, count_of, nonsense
from duel_dsl.scenario.explanations import some_of
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import Position, is_stand_in, whereabouts

MOST_LISTED = 8


@dataclass
class Description:
    """What is said of a card. Whatever is not said may be anything."""

    type: str | None = None
    kind: str | None = None
    is_blank: bool = False
    """Whether it is said to have no kind, and none to choose."""
    numbers: dict[str, int] = field(default_factory=dict)
    not_zero: frozenset[str] = frozenset()
    """The fields that it is named for, with no number."""
    price: dict[str, int] | None = None
    abilities: tuple[str, ...] = ()
    has_no_ability: bool = False

    def add(self, frame: Frame) -> Description:
        """Take in what a frame says. Raises SentenceError if it says one thing twice."""
        for role, value in frame:
            if role == "TYPE":
                self.type = _once(self.type, value)
            elif role == "KIND":
                self.kind = _once(self.kind, value)
            elif role == "number":
                number = (
                    0
                    if value.has("none", "zero")
                    else 1
                    if value.has("one")
                    else count_of(value).number
                )
                self.numbers[value.get("FIELD")] = _once(
                    self.numbers.get(value.get("FIELD")), number
                )
                self.add(Frame(part for part in value if part[0] == "KIND"))
            elif role == "price":
                self.price = _once(self.price, tokens_in(value.all("thing")))
            elif role == "some_of":
                self.not_zero |= {value.get("FIELD")}
            elif role in ("ABILITY", "NICKNAME") and value not in self.abilities:
                self.abilities += (value,)
            self.is_blank |= role == "BLANK"
            self.has_no_ability |= role == "no_ability"
        return self

    def says_only(self, fields: Container[str]) -> bool:
        """Whether it says nothing but its type and these numbers."""
        return self == Description(
            self.type, numbers={id: n for id, n in self.numbers.items() if id in fields}
        )

    def fits(
        self, card: Card, rules: Ruleset, value_of: Callable[[str], Any] | None = None
    ) -> bool:
        """`value_of` gives its fields as they stand in play, where they may differ from those printed."""
        value_of = value_of or partial(rules.printed, card)
        own = [rules.fields[id] for id in rules.card_types[card.type].fields]
        kinds, prices = (
            [value_of(each.id) for each in own if each.type == type] for type in ("kind", "tokens")
        )
        return (
            self.type in (None, card.type)
            and (self.kind is None or self.kind in kinds)
            and (not self.is_blank or (kinds == [None] and not chosen_field(rules, card)))
            and all(map(value_of, self.not_zero))
            and all(value_of(id) == number for id, number in self.numbers.items())
            and (
                self.price is None
                or any(+Counter(price) == Counter(self.price) for price in prices)
            )
            and set(self.abilities) <= set(card.abilities)
            and not (self.has_no_ability and card.abilities)
        )

    def made_up(self, name: str, rules: Ruleset) -> CustomCard:
        """A card that has just what is said, and what the pack assumes of the numbers that are not."""
        type = self.type or next(
            (each.id for each in rules.card_types.values() if each.default), ""
        )
        own = [rules.fields[id] for id in rules.card_types[type].fields] if type else []
        numbers = {
            each.id: each.assumed
            for each in own
            if each.assumed and (each.required or not self.is_blank)
        }
        numbers |= dict.fromkeys(sorted(self.not_zero), 1) | self.numbers
        in_order = sorted(numbers, key=lambda id: not rules.fields[id].required)
        price = (
            None
            if self.price is None
            else exactly({Measure("kind", kind): n for kind, n in self.price.items()})
        )
        amounts = exactly(
            {
                Measure("field", id): numbers[id]
                for id in in_order
                if numbers[id] or rules.fields[id].required
            }
        )
        return CustomCard(name, self.type, self.kind, amounts, price, self.abilities)


def tokens_in(things: Iterable[Frame]) -> dict[str, int]:
    """Tokens that are all named and counted, as in a price."""
    tokens: Counter[str] = Counter()
    for thing in things:
        count = (
            count_of(thing.get("count"))
            if thing.has("count")
            else Count(0 if thing.has("none") else 1)
        )
        if not thing.has("KIND") or count.bound or thing.has("all", "some"):
            raise nonsense()
        tokens[thing.get("KIND")] += count.number
    return dict(+tokens)


def the_one(tiers: Iterable[Sequence[str]]) -> str | None:
    """The one card in the first group that has any. Several there are an error that lists them."""
    for cards in tiers:
        if len(cards) > 1:
            raise SentenceError(
                Diagnostic("unclear-card", count=len(cards), cards=some_of(cards, MOST_LISTED))
            )
        if cards:
            return cards[0]
    return None


def no_such_card() -> Diagnostic:
    return Diagnostic("no-card-fits")


def _once(old: Any, new: Any) -> Any:
    if old is not None and old != new:
        raise nonsense()
    return new


class CardFinder:
    """Finds the cards that a phrase means in a game."""

    def __init__(self, nouns: Nouns, position: Position) -> None:
        self.nouns, self.position, self.rules = nouns, position, position.rules
        self.spots = whereabouts(position.snapshot)

    def fits(self, description: Description, card: str) -> bool:
        return description.fits(
            self.position.all_cards[card], self.rules, partial(self.position.field, card)
        )

    def is_at(self, card: str, where: Where | None, player: int | None = None) -> bool:
        spot = self.spots.get(card)
        if where and where.tokens_only:
            raise nonsense()
        if where is None or spot is None:
            return where is None
        place = self.rules.places[spot.id]
        if where.place == HAND or (place.per_player and where.place):
            return (
                where.place in (HAND, spot.id)
                and spot.player == (player if where.player is None else where.player) is not None
            )
        is_on_show = place.kind == "row" and not place.per_player
        return where.place in ("", spot.id) and (is_on_show or not where.on_show)

    def one(self, thing: Thing, *, to_move: int | None = None) -> str | None:
        """The card that a name, a pronoun or "the …" means. None for any other phrase.

        In a move, a card that is already in play for someone is meant only if no other is.
        """
        description, frame = Description().add(thing.frame), thing.frame
        if frame.has("CARD"):
            if not self.fits(description, card := frame.get("CARD")):
                raise Untrue(Diagnostic("card-is-not-so", card=card))
            return cast(str, card)
        if thing.quantifier or thing.is_plural:
            return None
        groups = reversed(self.nouns.discourse.cards) if frame.has("it") else self._tiers()
        if frame.has("it"):
            description.add(frame.get("it"))
        restricted = (
            thing.where if frame.has("AREA", "owner", "on_show") or to_move is not None else None
        )
        fitting = [
            [
                card
                for card in group
                if self.fits(description, card)
                and self.is_at(
                    card, restricted, to_move if to_move is not None else self.nouns.subject
                )
            ]
            for group in groups
        ]
        if thing.owner is not None:
            fitting = [
                [card for card in group if self.is_at(card, Where(HAND, thing.owner))]
                for group in fitting
            ]
        within_reach = (
            [[card for card in group if self._is_within_reach(card)] for group in fitting]
            if to_move is not None
            else []
        )
        if card := the_one([*within_reach, *fitting]):
            return card
        raise SentenceError(Diagnostic("what-is-it")) if frame.has("it") else Untrue(no_such_card())

    def _tiers(self) -> list[list[str]]:
        in_rows = [
            card
            for card, spot in self.spots.items()
            if self.rules.places[spot.id].kind == "row" and not is_stand_in(card)
        ]
        return [self.nouns.discourse.mentioned, in_rows, list(self.rules.cards)]

    def _is_within_reach(self, card: str) -> bool:
        place = self.rules.places[self.spots[card].id] if card in self.spots else None
        return place is not None and place.kind == "row" and not place.active

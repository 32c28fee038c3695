"""Cards that a scenario makes up, and what facts may say about any card."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from duel_dsl.ir.ruleset import Card, Field, Ruleset
from duel_dsl.scenario.facts import Amount, Cards, Changes, Fact, Has, MadeUp, NamedCard, Sees
from duel_dsl.scenario.problems import SentenceError, Span

STAND_IN = "stand-in "
"""Begins the id of every stand-in. No card that can be named has a space in its id."""


def is_stand_in(card: str) -> bool:
    return card.startswith(STAND_IN)


def make_up(rules: Ruleset, fact: MadeUp) -> Card:
    type = fact.type or next((type.id for type in rules.card_types.values() if type.default), None)
    if type is None:
        raise SentenceError(
            f"Say which type of card this is: {', '.join(rules.card_types) or 'the rules have none'}."
        )
    own = [rules.fields[id] for id in rules.card_types[type].fields]
    fields: dict[str, Any] = {}
    for amount in fact.numbers:
        _expect_field(rules, type, amount.measure.id, amount.span)
        fields[amount.measure.id] = amount.wanted.number
    if any(amount.wanted.bound for amount in (*fact.numbers, *(fact.price or ()))):
        raise SentenceError(
            "A card's numbers are exact: 'at least' and 'at most' belong after 'then'."
        )
    if fact.kind:
        field = _first(own, "kind", f"A {type} card cannot be {fact.kind}.")
        fields[field.id] = _allowed(field, fact.kind)
    if fact.price is not None:
        field = _first(own, "tokens", f"A {type} card costs nothing.")
        price = {
            _allowed(field, amount.measure.id or amount.words): amount.wanted.number
            for amount in fact.price
        }
        fields[field.id] = {kind: count for kind, count in price.items() if count}
    for field in own:
        if field.required and field.id not in fields:
            example = (
                f", as in 'card {fact.name} is {field.id} 1'" if field.type == "number" else ""
            )
            raise SentenceError(f"A {type} card needs its {field.id}{example}.")
    card = Card(fact.name, type, fields, fact.abilities)
    if rules.deck_of(card) is None:
        numbers = "".join(f" of {field.id} {fields[field.id]}" for field in own if field.required)
        raise SentenceError(f"No deck holds a {type} card{numbers}.")
    return card


def chosen_field(rules: Ruleset, card: Card) -> str:
    """The field that the card's owner chose on gaining it, which `as` states; empty if there is none."""
    return next(
        (field for ability in card.abilities if (field := rules.abilities[ability].chooses)), ""
    )


def check_cards(rules: Ruleset, cards: Mapping[str, Card], fact: Fact) -> None:
    """Refuse what a fact says of a card that could never be so."""
    if isinstance(fact, Cards | Sees):
        for named in fact.cards:
            if named.chosen is not None:
                _check_choice(rules, cards[named.id], named, fact)
    elif isinstance(fact, Has | Changes) and fact.holder.sort == "card":
        for amount in fact.amounts:
            _expect_field(rules, cards[fact.holder.spot.id].type, amount.measure.id, amount.span)
    elif isinstance(fact, Has | Changes):
        for amount in fact.amounts:
            if amount.measure.sort == "cards":
                _expect_deck(rules, cards, amount)


def _expect_deck(rules: Ruleset, cards: Mapping[str, Card], amount: Amount) -> None:
    """A field that sorts cards into decks has few values, so counting the cards with any other is a typo."""
    field, value = amount.measure.id, amount.measure.part
    known = {
        held
        for place in rules.places.values()
        for name, held in place.holds
        if name == field != "type"
    }
    if (
        known
        and value not in known
        and all(card.fields.get(field) != value for card in cards.values())
    ):
        values = ", ".join(sorted(map(str, known)))
        raise SentenceError(
            f"No deck holds cards of {field} {value}, only of {field} {values}.", amount.span
        )


def _check_choice(rules: Ruleset, card: Card, named: NamedCard, fact: Cards | Sees) -> None:
    if (
        isinstance(fact, Sees)
        or fact.extent == "absent"
        or not rules.places[fact.holder.spot.id].active
    ):
        raise SentenceError(
            "'as' says what was chosen for a card that a player has in play.", named.span
        )
    if not (id := chosen_field(rules, card)):
        raise SentenceError(f"Nothing is chosen for {card.id}, so it takes no 'as'.", named.span)
    field = rules.fields[id]
    if field.type != "number":
        _allowed(field, str(named.chosen), named.span)
    elif not isinstance(named.chosen, int):
        raise SentenceError(f"The {id} of a card is a number.", named.span)


def _expect_field(rules: Ruleset, type: str, field: str, span: Span) -> None:
    if field not in rules.card_types[type].fields:
        raise SentenceError(f"A {type} card has no '{field}'.", span)


def _first(fields: list[Field], type: str, otherwise: str) -> Field:
    for field in fields:
        if field.type == type:
            return field
    raise SentenceError(otherwise)


def _allowed(field: Field, kind: str, span: Span | None = None) -> str:
    if kind not in field.kinds:
        raise SentenceError(
            f"The {field.id} of a card cannot name '{kind}', only {', '.join(field.kinds)}.", span
        )
    return kind

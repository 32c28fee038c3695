"""The cards that a scenario makes up, and what facts may say about any card."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from duel_dsl.diagnostics import Diagnostic, Message, Span
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import Card, Field, Ruleset
from duel_dsl.language.facts import (
    Amount,
    Cards,
    Changes,
    CustomCard,
    Fact,
    Has,
    NamedCard,
    NamesPlayer,
    Sees,
)


def make_card(rules: Ruleset, fact: CustomCard) -> Card:
    type = fact.type or next((type.id for type in rules.card_types.values() if type.default), None)
    if type is None:
        raise SentenceError(
            Diagnostic("card-needs-type", types=list(rules.card_types) or Message("no-card-types"))
        )
    own = [rules.fields[id] for id in rules.card_types[type].fields]
    called = rules.name_of("card-types", type)
    fields: dict[str, Any] = {}
    for amount in fact.numbers:
        _expect_field(rules, type, amount.measure.id, amount.span)
        fields[amount.measure.id] = amount.wanted.number
    if any(amount.wanted.bound for amount in (*fact.numbers, *(fact.price or ()))):
        raise SentenceError(Diagnostic("card-is-exact"))
    if fact.kind:
        kind = rules.name_of("tokens", fact.kind)
        field = _first(own, "kind", Diagnostic("card-has-no-kind", type=called, kind=kind))
        fields[field.id] = _allowed(rules, field, fact.kind)
    if fact.price is not None:
        field = _first(own, "tokens", Diagnostic("card-has-no-price", type=called))
        # Moves charge only the markers that some card of the packs costs.
        field = field._replace(kinds=(*field.kinds, *sorted(rules.markers_in(field.id))))
        price = {
            _allowed(rules, field, amount.measure.id or amount.words): amount.wanted.number
            for amount in fact.price
        }
        fields[field.id] = {kind: count for kind, count in price.items() if count}
    for field in own:
        if field.required and field.id not in fields:
            name = rules.name_of("fields", field.id)
            if field.type != "number":
                raise SentenceError(Diagnostic("card-needs-field", type=called, field=name))
            raise SentenceError(
                Diagnostic("card-needs-number", type=called, field=name, name=fact.name)
            )
    card = Card(fact.name, type, fields, fact.abilities)
    if rules.deck_of(card) is None:
        numbers = [
            Message(
                "field-and-value",
                field=rules.name_of("fields", field.id),
                value=str(fields[field.id]),
            )
            for field in own
            if field.required
        ]
        if numbers:
            raise SentenceError(Diagnostic("no-deck-for-numbers", type=called, numbers=numbers))
        raise SentenceError(Diagnostic("no-deck-for-type", type=called))
    return card


def chosen_field(rules: Ruleset, card: Card) -> str:
    """The field that the card's owner chose on gaining it, which `as` states; empty if there is none."""
    return next(
        (field for ability in card.abilities if (field := rules.abilities[ability].chooses)), ""
    )


def check_cards(rules: Ruleset, cards: Mapping[str, Card], fact: Fact) -> None:
    """Refuse what a fact says of a card that could never be so."""
    if isinstance(fact, (Cards, Sees)):
        for named in fact.cards:
            if named.chosen is not None:
                _check_choice(rules, cards[named.id], named, fact)
    elif isinstance(fact, NamesPlayer):
        _expect_field(rules, cards[fact.card].type, fact.field, None)
    elif isinstance(fact, (Has, Changes)) and fact.holder.sort == "card":
        for amount in fact.amounts:
            _expect_field(rules, cards[fact.holder.spot.id].type, amount.measure.id, amount.span)
    elif isinstance(fact, (Has, Changes)):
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
        values = sorted(map(str, known))
        raise SentenceError(
            Diagnostic(
                "no-deck-for-value",
                field=rules.name_of("fields", field),
                value=value,
                values=values,
            ),
            amount.span,
        )


def _check_choice(rules: Ruleset, card: Card, named: NamedCard, fact: Cards | Sees) -> None:
    if (
        isinstance(fact, Sees)
        or fact.extent == "absent"
        or not rules.places[fact.holder.spot.id].active
    ):
        raise SentenceError(Diagnostic("as-out-of-play"), named.span)
    if not (id := chosen_field(rules, card)):
        raise SentenceError(Diagnostic("nothing-to-choose", card=card.id), named.span)
    field = rules.fields[id]
    if field.type != "number":
        _allowed(rules, field, str(named.chosen), named.span)
    elif not isinstance(named.chosen, int):
        raise SentenceError(
            Diagnostic("choice-is-number", field=rules.name_of("fields", id)), named.span
        )


def _expect_field(rules: Ruleset, type: str, field: str, span: Span | None) -> None:
    if field not in rules.card_types[type].fields:
        called, name = rules.name_of("card-types", type), rules.name_of("fields", field)
        raise SentenceError(Diagnostic("card-lacks-field", type=called, field=name), span)


def _first(fields: list[Field], type: str, otherwise: Diagnostic) -> Field:
    for field in fields:
        if field.type == type:
            return field
    raise SentenceError(otherwise)


def _allowed(rules: Ruleset, field: Field, kind: str, span: Span | None = None) -> str:
    if kind not in field.kinds:
        named, *kinds = (rules.name_of("tokens", id) for id in (kind, *field.kinds))
        name = rules.name_of("fields", field.id)
        raise SentenceError(
            Diagnostic("wrong-kind-for-field", field=name, kind=named, kinds=kinds), span
        )
    return kind

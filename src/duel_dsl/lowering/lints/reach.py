"""Works out, without playing, which cards and kinds can come to each place and each variable.

It takes every condition to hold sometimes, and anything that it does not know to be possible. So
what it leaves out can never happen, and a warning that rests on it is never wrong.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from duel_dsl.ir import operations, verbs
from duel_dsl.ir.nodes import (
    TRUE,
    Apply,
    Constant,
    Expr,
    FieldOf,
    ListOf,
    Loop,
    PlaceOf,
    QuantityOf,
    Reference,
    Variable,
)
from duel_dsl.ir.ruleset import HAND
from duel_dsl.ir.statements import Ask, Call, ForEach, Let, Perform, SetField, Statement
from duel_dsl.ir.types import CARD, DECK, KIND, NONE, PILE, ROW, Type
from duel_dsl.lowering.context import Context

Values = set[Any]
"""Cards and kinds by their numbers, and places by their ids. `nothing` is never among them."""

FOLLOWED = {type.name for type in (CARD, KIND, DECK, ROW, PILE)}
MOST_ROUNDS = 30
"""Real packs settle in a few. Past this, everything is taken to be possible."""


class Reachability:
    def __init__(self, context: Context) -> None:
        rules = self.rules = context.rules
        self.cards = list(rules.cards.values())
        self.homes = [rules.deck_of(card) for card in self.cards]
        self.token_kinds = set(range(len(rules.tokens)))
        self.sources: dict[Variable, list[Expr]] = defaultdict(list)
        """For each variable, the values that it is given, and the lists that it goes through."""
        self.card_moves: list[Perform] = []
        """Those that set off triggers and `gained`."""
        self._found: dict[Hashable, Values] = defaultdict(set)
        """By a variable, a place's id, or ("field", id)."""
        self._flows: list[tuple[Callable[[], Iterable[Hashable]], Callable[[], Values]]] = []
        """Each is where some values go, and what they are."""
        self._fed: set[Variable] = set()
        self._settled = True

        for number, home in enumerate(self.homes):
            self._found[home].add(number)
        for number, kind in enumerate(rules.kinds.values()):
            self._found[kind.home].add(number)
        self._found[HAND] = self._everything(KIND)
        self._follow_rules(context)
        self._settled = any(not self._spread() for _ in range(MOST_ROUNDS))

    def held_in(self, place: str) -> Values:
        """The cards that a deck or a row can hold, or the kinds that a pile can."""
        if self._settled:
            return self._found[place]
        return self._everything(KIND if self.rules.places[place].kind == "pile" else CARD)

    def values(self, value: Expr) -> Values:
        """What a card, a kind or a place can be or, for a list of them, what its members can."""
        match value:
            case Constant(written):
                return (set(written) if isinstance(written, tuple) else {written}) - {NONE}
            case PlaceOf(place):
                return {place}
            case ListOf(members) | Apply(operations.IF, (_, *members)):
                return _union(map(self.values, members))
            case Loop(operations.WHERE, whole) | Apply(operations.SORTED, (whole,)):
                return self.values(whole)
            case Loop(operation, whole) if operation.word in ("highest", "lowest"):
                return self.values(whole)
            case Variable() if value in self._fed and self._settled:
                return self._found[value]
            case FieldOf(field) if self._settled:
                allowed = self.rules.fields[field].kinds
                numbers = {at for at, id in enumerate(self.rules.kinds) if id in allowed}
                return numbers | self._found["field", field]
            case Apply():
                return self._given_by(value)
        return self._everything(value.type)

    def _given_by(self, value: Apply) -> Values:
        match value.operation.word, value.arguments:
            case (("cards-in" | "top" | "tops"), (places, *_)):
                return _union(map(self.held_in, self.values(places)))
            case "cards-with", (_, Reference(ability)):
                return self.cards_with(ability)
            case (("for-random" | "first"), (members, *_)):
                return self.values(members)
            case "deck", (card,):
                return {self.homes[number] for number in self.values(card)}
            case "decks", (rows,):
                return {deck for id in self.values(rows) for deck, _ in self.rules.places[id].shows}
            case "kind", _:
                return self.token_kinds
        return self._everything(value.type)

    def cards_with(self, ability: str) -> Values:
        return {number for number, card in enumerate(self.cards) if ability in card.abilities}

    def _everything(self, type: Type) -> Values:
        if type.one in (CARD, KIND):
            return set(range(len(self.cards if type.one == CARD else self.rules.kinds)))
        return {id for id, place in self.rules.places.items() if place.kind == type.name}

    # Where values go

    def _follow_rules(self, context: Context) -> None:
        rules = self.rules
        for written in context.written:
            for part in written.value.walk() if written.is_whole else ():
                if isinstance(part, Loop):
                    self._feed([part.variable], [part.members])
                elif isinstance(part, QuantityOf):
                    self._feed(rules.quantities[part.quantity].parameters, part.arguments)
        for move in rules.moves.values():
            for choice in move.choices:
                for options in choice.options:
                    self._feed([choice.variable], [options])
            for condition in (each.condition for each in move.requirements if each.each):
                assert isinstance(condition, Loop)
                self._feed([condition.variable], [condition.members])
        for statement in rules.statements:
            self._follow(statement)
        for place, routine in (*rules.events.leaves.items(), *rules.events.enters.items()):
            self._feed_card(routine, partial(self.held_in, place))
        for ability in rules.abilities.values():
            if ability.gained != NONE:
                self._feed_card(ability.gained, partial(self.cards_with, ability.id))

    def _follow(self, statement: Statement) -> None:
        match statement:
            case Let(target, value) | ForEach(target, value):
                self._feed([target], [value])
            case Call(routine, arguments):
                self._feed(self.rules.routines[routine].parameters, arguments)
            case Ask(prompt, arguments):
                for question in prompt.questions:
                    self._feed(self.rules.moves[question].parameters, arguments)
            case SetField(field, value) if value.type == KIND:
                self._flows.append((lambda: [("field", field.field)], partial(self.values, value)))
            case Perform(effect) if effect != verbs.SHUFFLE:
                self._follow_effect(statement)

    def _follow_effect(self, step: Perform) -> None:
        arguments = dict(zip(step.effect.keys, step.arguments, strict=True))
        moved = arguments.get("move")
        if moved and moved.type.one == CARD and arguments.get("quietly") != TRUE:
            self.card_moves.append(step)
        for key, place in arguments.items():
            if key in ("move", "from") or place.type not in (DECK, ROW, PILE):
                continue
            what: Callable[[], Values]
            if key == "deal":
                what = partial(self._dealt_to, place)
            elif moved and moved.type.one in (CARD, KIND):
                what = partial(self.values, moved)
            elif step.effect in (verbs.DRAW, verbs.CELLS_TO_PILE, verbs.TOKENS_TO_PILE):
                what = self.token_kinds.copy
            else:
                what = partial(self._everything, KIND if place.type == PILE else CARD)
            self._flows.append((partial(self.values, place), what))

    def _dealt_to(self, row: Expr) -> Values:
        decks = [deck for id in self.values(row) for deck, _ in self.rules.places[id].shows]
        return _union(map(self.held_in, decks))

    def _feed(self, variables: Iterable[Variable], values: Iterable[Expr]) -> None:
        for variable, value in zip(variables, values, strict=False):
            self.sources[variable].append(value)
            if variable.type.name in FOLLOWED:
                self._fed.add(variable)
                self._flows.append(([variable].copy, partial(self.values, value)))

    def _feed_card(self, routine: int, cards: Callable[[], Values]) -> None:
        card = self.rules.routines[routine].parameters[1]
        self._fed.add(card)
        self._flows.append(([card].copy, cards))

    def _spread(self) -> bool:
        """Follow every flow once, and say whether anything came to a new place."""
        grew = False
        for targets, what in self._flows:
            values = what()
            for target in list(targets()):
                if not values <= self._found[target]:
                    self._found[target] = self._found[target] | values
                    grew = True
        return grew


def _union(sets: Iterable[Values]) -> Values:
    return set().union(*sets)

"""Translates between the engine's numbers and the pack's ids.

A kind or a card is its position in its table, a cell its position row by row, a word its position
among its choice's words, and a deck its slot. A top card that is picked unseen is minus that slot.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.runtime.any_grid import any_grid_of
from duel_dsl.engine.runtime.card_table import CardTable
from duel_dsl.engine.runtime.state import layout_of
from duel_dsl.engine.values import Move, Player, Top, Value, Watches
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Choice, Ruleset, Site
from duel_dsl.ir.types import DECK, NONE, TOKENS, Type

SEVERAL = "several"
"""Stands for a list given where one thing is picked. It is never among the options."""

Picks = list[Any]
"""A pick for each choice of a move, or None for one that is left open."""


class Codec:
    def __init__(self, rules: Ruleset, cards: CardTable) -> None:
        self._cards, self._layout = cards, layout_of(rules)
        self._grids = any_grid_of(rules)
        self._places = list(rules.places.values())
        self._move_rules = list(rules.moves.values())
        self._move_numbers = {id: number for number, id in enumerate(rules.moves)}
        self.kinds = list(rules.kinds)

    def encode_move(self, move: Move) -> tuple[int, Picks]:
        """The number of its rule, and its picks. Raises DuelError for an id that is unknown."""
        number = _look_up(self._move_numbers, move.rule, "no-such-move")
        choices, details = self._move_rules[number].choices, move.details
        ids = [choice.id for choice in choices]
        for name in details:
            _check_known(ids, name, "no-such-detail", move=move.rule)
        return number, [
            self._encode_pick(choice, details[choice.id]) if choice.id in details else None
            for choice in choices
        ]

    def _encode_pick(self, choice: Choice, value: Any) -> Any:
        type = choice.variable.type
        if type == TOKENS:
            for kind in value:
                _check_known(self._cards.token_kinds, kind, "no-such-token")
            return tuple([value.get(kind, 0) for kind in self._cards.token_kinds])
        is_several = isinstance(value, tuple | list) and not isinstance(value, Top)
        members = [self._encode(type, each) for each in (value if is_several else [value])]
        if not type.many:
            return members[0] if len(members) == 1 else SEVERAL
        return tuple(members if choice.definition.puts_in_order else sorted(members))

    def _encode(self, type: Type, value: Any) -> int:
        """One value of this type or, if it is that of a list, one member."""
        match type.name:
            case "card" if isinstance(value, Top):
                return -self._encode(DECK, value.deck)
            case "card":
                return _look_up(self._cards.numbers, value, "no-such-card")
            case "kind":
                return _look_up(self._cards.kinds, value, "no-such-token")
            case "cell" if type.any_grid:
                return _look_up(self._grids.numbers, value, "no-such-cell")
            case "cell":
                return _look_up(self._places[type.grid].cell_numbers, value, "no-such-cell")
            case "word":
                _check_known(type.words, value, "no-such-word")
                return type.words.index(value)
            case "deck":
                decks = [place.id for place in self._places if place.kind == "deck"]
                _check_known(decks, value, "no-such-deck")
                return self._layout.places[value]
        return int(value)

    def decode_move(self, number: int, picks: Sequence[Any]) -> Move:
        rule = self._move_rules[number]
        pairs = zip(rule.choices, picks, strict=True)
        details = {choice.id: self.decode(choice.variable.type, pick) for choice, pick in pairs}
        return Move(rule.id, details)

    def decode(self, type: Type, value: Any) -> Any:
        if type.many:
            member_type = type.one
            return tuple([self.decode(member_type, member) for member in value])
        match type.name:
            case "tokens":
                counts = zip(self.kinds, value, strict=False)
                return {kind: count for kind, count in counts if count}
            case "kind" | "card" | "deck" | "someone" | "nothing" if value == NONE:
                return None
            case "kind":
                return self.kinds[value]
            case "card":
                return self._cards.ids[value] if value >= 0 else Top(self.decode(DECK, -value))
            case "cell" if type.any_grid:
                return self._grids.names[value]
            case "cell":
                return self._places[type.grid].cell_names[value]
            case "someone":
                return Player(value)
            case "word":
                return type.words[value]
            case "deck":
                return self._layout.place_at[value].id
        return value

    def value(self, type: Type, value: Any) -> Value:
        return Value(type, self.decode(type, value))

    def watches(self, site: Site, values: Sequence[Any]) -> Watches:
        """The values that a rule looked at, each with its words in the pack."""
        pairs = zip(site.watches, values, strict=False)
        return tuple([(text, self.value(watch.type, value)) for (text, watch), value in pairs])


def _look_up(numbers: Mapping[str, int], name: str, code: str) -> int:
    _check_known(numbers, name, code)
    return numbers[name]


def _check_known(known: Collection[str], name: str, code: str, **details: str) -> None:
    if name not in known:
        raise DuelError(Diagnostic(code, name=str(name), **details).suggesting(str(name), known))

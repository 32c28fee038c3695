"""Between the machine's numbers and the pack's ids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from duel_dsl.engine.machine import Machine
from duel_dsl.engine.values import Move, Top, Value, Watches
from duel_dsl.errors import DuelError, did_you_mean
from duel_dsl.ir.ruleset import Choice, Site
from duel_dsl.ir.types import DECK, NONE, TOKENS, Type

SEVERAL = "several"
"""Stands for a list given where one thing is picked. It is never among the options."""


class Codec:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rules, self.catalogue = machine, machine.rules, machine.catalogue
        self.kinds = list(self.rules.kinds)
        self.places = list(self.rules.places.values())
        self.slots = machine.layout.places
        self.place_ids = {slot: id for id, slot in self.slots.items()}
        self.moves = {id: index for index, id in enumerate(self.rules.moves)}

    def encode_move(self, move: Move) -> tuple[int, list[Any]]:
        """Its rule, and a pick for each choice: None if that is left open."""
        index = _look_up(self.moves, move.rule, "move")
        choices = self.machine.move_rules[index].choices
        for name in move.details:
            _look_up({choice.id: 0 for choice in choices}, name, f"detail of {move.rule} called")
        return index, [
            self._pick(each, move.details[each.id]) if each.id in move.details else None
            for each in choices
        ]

    def _pick(self, choice: Choice, value: Any) -> Any:
        type = choice.variable.type
        if type == TOKENS:
            return self.encode_tokens(value)
        values = (
            value if isinstance(value, tuple | list) and not isinstance(value, Top) else (value,)
        )
        members = [self.encode(type.one, member) for member in values]
        if choice.form == "one-of":
            return members[0] if len(members) == 1 else SEVERAL
        return tuple(sorted(members) if choice.form == "some-of" else members)

    def encode_tokens(self, counts: Mapping[str, int]) -> tuple[int, ...]:
        for kind in counts:
            _look_up(dict.fromkeys(self.catalogue.token_kinds, 0), kind, "token")
        return tuple([counts.get(kind, 0) for kind in self.catalogue.token_kinds])

    def encode(self, type: Type, value: Any) -> int:
        match type.name:
            case "card" if isinstance(value, Top):
                return -self.encode(DECK, value.deck)
            case "card":
                return _look_up(self.catalogue.numbers, value, "card")
            case "kind":
                return _look_up(self.catalogue.kinds, value, "token")
            case "cell":
                return _look_up(self.places[type.grid].cell_numbers, value, "cell")
            case "word":
                return _look_up(
                    {word: index for index, word in enumerate(type.words)}, value, "word"
                )
            case "deck":
                return _look_up(
                    {each.id: self.slots[each.id] for each in self.places if each.kind == "deck"},
                    value,
                    "deck",
                )
        return int(value)

    def decode_move(self, index: int, picks: Sequence[Any]) -> Move:
        rule = self.machine.move_rules[index]
        pairs = zip(rule.choices, picks, strict=True)
        return Move(
            rule.id, {choice.id: self.decode(choice.variable.type, pick) for choice, pick in pairs}
        )

    def decode(self, type: Type, value: Any) -> Any:
        if type.many:
            return tuple([self.decode(type.one, member) for member in value])
        match type.name:
            case "tokens":
                return {
                    kind: count for kind, count in zip(self.kinds, value, strict=False) if count
                }
            case "kind" | "card" | "deck" | "nothing" if value == NONE:
                return None
            case "kind":
                return self.kinds[value]
            case "card":
                return self.catalogue.ids[value] if value >= 0 else Top(self.place_ids[-value])
            case "cell":
                return self.places[type.grid].cell_names[value]
            case "word":
                return type.words[value]
            case "deck":
                return self.place_ids[value]
        return value

    def value(self, type: Type, value: Any) -> Value:
        return Value(type, self.decode(type, value))

    def watches(self, site: Site, values: Sequence[Any]) -> Watches:
        pairs = zip(site.watches, values, strict=False)
        return tuple([(text, self.value(watch.type, value)) for (text, watch), value in pairs])


def _look_up(numbers: Mapping[str, int], name: str, what: str) -> int:
    if name not in numbers:
        raise DuelError(f"There is no {what} '{name}'.{did_you_mean(str(name), numbers)}")
    return numbers[name]

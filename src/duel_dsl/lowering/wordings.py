"""Lowers the packs' `wordings`: what each language calls their things."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.ruleset import MoveRule, Ruleset
from duel_dsl.ir.wordings import (
    PLAYER_GAPS,
    REASON_GAPS,
    MoveName,
    Noun,
    OneOf,
    Slot,
    Wordings,
    parse_wording,
)
from duel_dsl.lowering.context import undefined
from duel_dsl.packs.texts import PackWordings
from duel_dsl.packs.tree import Node

SLOT = re.compile(r"\{([^{}]+)\}")


def lower_wordings(written: Sequence[PackWordings], rules: Ruleset) -> list[Diagnostic]:
    """Give the rules their wordings, and return what is wrong with those."""
    lowerer = _Lowerer(rules)
    for pack, language, node in written:
        # What a pack words may be taken away or reshaped by a later one, through no fault of its own.
        lowerer.is_last_pack = pack.name == rules.packs[-1]
        lowerer.add(node, rules.wordings.setdefault(language, Wordings()))
    # Messages name a shared place by these words, in whatever language they are told.
    for id, place in rules.places.items():
        if not place.per_player:
            rules.places[id] = place._replace(says=rules.name_of("places", id, place.says))
    return lowerer.diagnostics


def ids_by_section(rules: Ruleset) -> dict[str, Collection[str]]:
    """The things that each part of `wordings` can speak of."""
    rows = [id for id, place in rules.places.items() if place.per_player]
    choices = (choice for move in rules.moves.values() for choice in move.choices)
    return {
        "tokens": rules.kinds,
        "traits": {trait for kind in rules.kinds.values() for trait in kind.traits},
        "places": rules.places,
        "locations": rules.places,
        "holding": rows,
        "seats": [seat.id for seat in rules.seats.named],
        "quantities": rules.quantities,
        "counters": rules.counters,
        "card-types": rules.card_types,
        "fields": rules.fields,
        "blanks": rules.fields,
        "cards": rules.cards,
        "abilities": rules.abilities,
        "nicknames": rules.abilities,
        "moves": rules.moves,
        "move-nouns": rules.moves,
        "choices": {word for choice in choices for word in choice.variable.type.words},
        "refusals": rules.refusals,
        "victories": rules.victories,
        "triggers": rules.triggers,
        "settings": rules.settings,
    }


class _Lowerer:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.known = ids_by_section(rules)
        self.diagnostics: list[Diagnostic] = []
        self.is_last_pack = False

    def add(self, language: Node, wordings: Wordings) -> None:
        for section, names in language.entries("names"):
            for id, node in self._about_known_things(section, names):
                if section != "moves":
                    wordings.names[section, id] = _noun(node)
                elif name := self._move_name(self.rules.moves[id], node):
                    wordings.moves[id] = name
        for section, phrases in language.children():
            if section in self.known:
                for id, node in self._about_known_things(section, phrases):
                    lowered = (self._phrase(section, id, item) for item in node.value)
                    wordings.phrases.setdefault((section, id), []).extend(filter(None, lowered))

    def _about_known_things(self, section: str, entries: Node) -> list[tuple[str, Node]]:
        known = self.known[section]
        for id, node in entries.children():
            if id not in known:
                self._leave_out(node, undefined("wording-of-nothing", id, known, section=section))
        return [(id, node) for id, node in entries.children() if id in known]

    def _move_name(self, rule: MoveRule, node: Node) -> MoveName | None:
        words = str(node.field("says", node.value)).split()
        says = tuple(
            Slot(slot[1].lower()) if (slot := SLOT.fullmatch(word)) else word for word in words
        )
        wanted = [part for part in rule.says if isinstance(part, Slot)]
        slots = [part for part in says if isinstance(part, Slot)]
        if Counter(slots) != Counter(wanted) or not says or says[0] in slots:
            gaps = [f"{{{slot.choice}}}" for slot in wanted]
            self._leave_out(node, Diagnostic("move-name-gaps", id=rule.id, gaps=gaps or "-"))
            return None
        opening = words[: says.index(slots[0])] if slots else words
        return MoveName(node.field("name") or " ".join(opening), says)

    def _phrase(self, section: str, id: str, node: Node) -> OneOf | None:
        phrase = parse_wording(node.value)
        if phrase is None:
            self._fault(node, Diagnostic("wording-brackets", text=node.value))
        elif phrase.size() > limits.SPELLINGS.most:
            self._fault(node, Diagnostic("past-limit", what=phrase.size(), limit=limits.SPELLINGS))
        elif not all(phrase.spellings()):
            self._fault(node, Diagnostic("wording-may-be-empty", text=node.value))
        elif strangers := sorted(set(phrase.gaps()) - set(gaps := self._gaps(section, id))):
            self._leave_out(node, undefined("wording-gap", strangers[0], gaps))
        else:
            return phrase
        return None

    def _gaps(self, section: str, id: str) -> list[str]:
        shared = [id for id, place in self.rules.places.items() if not place.per_player]
        things = [*PLAYER_GAPS, *self.rules.kinds, *shared]
        if section == "moves":
            return [*(choice.id for choice in self.rules.moves[id].choices), *things]
        return [*REASON_GAPS, *things] if section == "refusals" else []

    def _fault(self, node: Node, fault: Diagnostic) -> None:
        self.diagnostics.append(fault.at(node.location))

    def _leave_out(self, node: Node, why: Diagnostic) -> None:
        if self.is_last_pack:
            self._fault(node, why.as_warning())


def _noun(node: Node) -> Noun:
    one = node.field("one", node.value)
    return Noun(one, node.field("many", ""), node.field("feminine", False))

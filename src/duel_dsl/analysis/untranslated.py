"""What some packs still lack in a language: sentences that have no translation, and things no name."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic, Location, Text
from duel_dsl.ir.ruleset import HAND, Ruleset
from duel_dsl.ir.wordings import Wordings
from duel_dsl.language.lexicon import is_sayable
from duel_dsl.packs.layers.merge import Layered
from duel_dsl.packs.texts import DESCRIPTION, sentences_in


def untranslated(layered: Layered, rules: Ruleset, language: str) -> list[Diagnostic]:
    """A warning for each, where it is defined, in the order of the files."""
    lacking = [*_texts(layered, language), *_names(layered, rules, language)]
    return sorted((each.as_warning() for each in lacking), key=lambda each: each.location)


def _texts(layered: Layered, language: str) -> Iterator[Diagnostic]:
    sentences = [
        (key, node.value, node.location) for key, (_, node) in sentences_in(layered.root).items()
    ]
    sentences += [
        (DESCRIPTION, pack.description, Location(str(pack.files[0].path), 1))
        for pack in layered.packs
        if pack.description
    ]
    for key, text, location in sentences:
        if not (isinstance(text, Text) and language in text.translations):
            yield Diagnostic("text-untranslated", path=key, language=language).at(location)


def _names(layered: Layered, rules: Ruleset, language: str) -> Iterator[Diagnostic]:
    wordings = rules.wordings.get(language) or Wordings()
    named = {*wordings.names, *(("moves", id) for id in wordings.moves)}
    for section, id, location in _things(layered, rules):
        if (section, id) not in named:
            named.add((section, id))
            lack = Diagnostic("name-untranslated", id=id, section=section, language=language)
            yield lack.at(location)


def _things(layered: Layered, rules: Ruleset) -> Iterator[tuple[str, str, Location]]:
    """All that the program may have to name, each with its section of `names`."""
    root = layered.root
    yield from (("tokens", id, kind.location) for id, kind in rules.kinds.items())
    yield from (("counters", id, counter.location) for id, counter in rules.counters.items())
    for id, place in rules.places.items():
        if id != HAND:
            yield "places", id, place.location
        if place.per_player and place.kind == "row":
            yield "holding", id, place.location
    for id, quantity in rules.quantities.items():
        if is_sayable(quantity):
            yield "quantities", id, rules.sites[quantity.site].location
    for section in ("victories", "card-types", "abilities", "seats", "settings"):
        yield from ((section, id, node.location) for id, node in root.entries(section))
    for _, card_type in root.entries("card-types"):
        yield from (("fields", id, node.location) for id, node in card_type.entries("fields"))
    for id, move in rules.moves.items():
        location = rules.sites[move.site].location
        yield "moves", id, location
        for choice in move.choices:
            yield from (("choices", word, location) for word in choice.variable.type.words)

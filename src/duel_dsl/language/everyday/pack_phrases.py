"""Adds the packs' own words to a dialect's grammar of phrases: their nouns, moves and refusals."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from duel_dsl.ir.ruleset import Choice, MoveRule, Slot
from duel_dsl.ir.wordings import PACK_LANGUAGE, PLAYER_GAPS, Gap, OneOf, parse_wording
from duel_dsl.language.everyday.grammar import (
    Alternatives,
    InRole,
    Parts,
    Pattern,
    Reference,
    Series,
    Terminal,
    load_grammar,
    optional,
)
from duel_dsl.language.everyday.lattice import Terms, words_of
from duel_dsl.language.lexicon import Vocabulary, is_sayable

NOUNS = {
    "tokens": "KIND",
    "traits": "TRAIT",
    "card-types": "TYPE",
    "cards": "CARD",
    "abilities": "ABILITY",
    "victories": "VICTORY",
    "triggers": "TRIGGER",
    "settings": "SETTING",
    "fields": "FIELD",
    "blanks": "BLANK",
    "counters": "COUNTER",
    "move-nouns": "MOVE_NOUN",
    "locations": "LOCATION",
    "nicknames": "NICKNAME",
}
"""The terminal for each section of `wordings` whose things need no more than their id."""
REASON_RULES = {"card": "_gap_card", "cells": "cells", "tokens": "_gap_kind"}
"""The rule of the grammar that fills each gap of a refusal's wording."""


class PackPhrases:
    """The grammar and the terms of one ruleset in one dialect."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.rules, self.dialect = vocabulary.rules, vocabulary.dialect
        self.names, self.wordings = vocabulary.names, vocabulary.names.wordings
        self.terms = Terms(vocabulary.book)
        self.verbs: dict[str, Parts] = {}
        """By the first word of their sentences, the moves that a participle may stand for."""
        self._book = vocabulary.book
        shared = [id for id, place in self.rules.places.items() if not place.per_player]
        self._ids = {
            key: id
            for section, ids in (("places", shared), ("tokens", self.rules.kinds))
            for id in ids
            for key in [" ".join(self._book.keys(self.names.word(section, id)))]
        }
        """The tokens and places that a sentence names, which may then be said in any of their ways."""
        self._add_nouns()
        self.grammar = load_grammar(self.dialect)
        self.grammar["MOVE"] = Alternatives(*map(self._move, self.rules.moves.values()))
        self.grammar["RULE"] = Alternatives(*map(self._refusal, self.rules.refusals))
        terminals = (name for rule in self.grammar.values() for name in rule.terminals())
        self.fixed_words = {name.removesuffix("*") for name in terminals}

    def rule(self, name: str) -> Pattern:
        return Reference(name, self.grammar)

    def spellings(self, section: str, id: str, *own: str) -> list[str]:
        """Every way to name a thing, its own words first."""
        name = self.names.given(section, id)
        wordings = self.wordings.phrases.get((section, id), ())
        listed = (
            " ".join(map(str, words)) for wording in wordings for words in wording.spellings()
        )
        return list(dict.fromkeys([*own, *(name[:2] if name else ()), *listed]))

    def _add_nouns(self) -> None:
        rules, add = self.rules, self.terms.add
        things: dict[str, Iterable[str]] = {
            "tokens": rules.kinds,
            "traits": sorted({trait for kind in rules.kinds.values() for trait in kind.traits}),
            "card-types": rules.card_types,
            "cards": rules.cards,
            "abilities": rules.abilities,
            "victories": rules.victories,
            "triggers": rules.triggers,
            "settings": rules.settings,
            "fields": [field.id for field in rules.fields.values() if field.type == "number"],
            "counters": rules.counters,
        }
        for section, ids in things.items():
            for id in ids:
                own = [rules.counters[id].says, id] if section == "counters" else _id_and_words(id)
                for text in self.spellings(section, id, *own):
                    add(
                        NOUNS[section],
                        id,
                        text,
                        inflects=section != "cards",
                        singular=text == id and section == "tokens",
                    )
        for section, id in self.wordings.phrases:
            for text in (
                self.spellings(section, id) if section not in things and section in NOUNS else ()
            ):
                add(NOUNS[section], id, text)
        self._add_places()
        self._add_quantities()
        for seat, names in enumerate(self.names.seats()):
            for name in names:
                add("PLAYER", seat, name, inflects=False)

    def _add_places(self) -> None:
        for place in self.rules.places.values():
            if not place.per_player:
                for text in self.spellings("places", place.id, place.says, place.id):
                    self.terms.add("PLACE", place.id, text)
            elif place.kind == "row":
                for text in self.spellings("holding", place.id, place.says):
                    self.terms.add("HOLDS", place.id, text)
                for text in self.spellings("places", place.id, *_id_and_words(place.id)):
                    self.terms.add("AREA", place.id, text)

    def _add_quantities(self) -> None:
        """A total and its shares may go by one name, so a name stands for all that have it."""
        named: dict[str, list[str]] = {}
        for quantity in filter(is_sayable, self.rules.quantities.values()):
            for text in self.spellings("quantities", quantity.id, quantity.says, quantity.id):
                named.setdefault(text, []).append(quantity.id)
                if quantity.sums:
                    self.terms.add("FIELD", quantity.sums, text)
        for text, ids in named.items():
            self.terms.add(
                "QUANTITY", tuple(ids), text, singular=not self.dialect.stems(text.split()[-1])
            )

    # Moves and refusals

    def _move(self, rule: MoveRule) -> Pattern:
        wordings = [
            *self.wordings.phrases.get(("moves", rule.id), ()),
            *self._own_wordings(self.names.move(rule.id)),
        ]
        if rule.id not in self.wordings.moves and self.dialect.code != PACK_LANGUAGE:
            wordings += self._own_wordings(
                rule._replace(
                    says=(rule.id, *(part for part in rule.says if isinstance(part, Slot))),
                    name=rule.id,
                )
            )
        for wording in wordings:
            for verb in _first_words(wording):
                self.verbs[verb] = tuple(
                    dict.fromkeys((*self.verbs.get(verb, ()), ("rule", rule.id)))
                )
        gaps = {choice.id: _gap_for(choice, self) for choice in rule.choices}
        said = Alternatives(
            *(self._pattern(wording, gaps, is_opening=True) for wording in wordings)
        )
        payments = [optional(gaps[choice.id]) for choice in rule.choices if choice.form == "pay"]
        return InRole("way", Series(said, *payments), (("rule", rule.id),))

    def _own_wordings(self, rule: MoveRule) -> Iterator[OneOf]:
        """Its name, and its sentence with any details left out. A payment has the dialect's own words."""
        paid = [Gap(choice.id) for choice in rule.choices if choice.form == "pay"]
        segments: list[list[str | Gap]] = [[]]
        for part in rule.says:
            if isinstance(part, Slot):
                segments[-1].append(Gap(part.choice))
                segments.append([])
            else:
                segments[-1].append(part)
        head, *later = segments
        details = [OneOf((tuple(words), ())) for words in later if words and words[-1] not in paid]
        if head[-1] in paid:
            head = head[: max(1, len(head) - 2)]
        yield OneOf(((*head, *details),))
        yield OneOf(
            (tuple(word for word in rule.name.split() if word not in self.dialect.articles),)
        )

    def _refusal(self, id: str) -> Pattern:
        gaps: dict[str, Pattern] = {
            name: InRole("about", self.rule(rule)) for name, rule in REASON_RULES.items()
        }
        built_in = filter(None, map(parse_wording, self.dialect.reasons.get(id, ())))
        wordings = [
            OneOf(tuple((text,) for text in _id_and_words(id))),
            *built_in,
            *self.wordings.phrases.get(("refusals", id), ()),
        ]
        return InRole(
            "broken",
            Alternatives(*(self._pattern(wording, gaps, is_opening=False) for wording in wordings)),
            (("rule", id),),
        )

    def _pattern(self, wording: OneOf, gaps: Mapping[str, Pattern], *, is_opening: bool) -> Pattern:
        def part(piece: str | Gap | OneOf, is_first: bool) -> Pattern:
            if isinstance(piece, OneOf):
                return self._pattern(piece, gaps, is_opening=is_first)
            if isinstance(piece, Gap):
                return gaps.get(piece.name) or self._named_thing(piece.name)
            return self.fixed(piece, is_first)

        runs = (
            [part(piece, is_opening and not at) for at, piece in enumerate(run)]
            for run in wording.runs
        )
        return Alternatives(*(Series(*run) for run in runs))

    def fixed(self, text: str, is_first: bool = True) -> Pattern:
        """Words in any of their forms. After the verb, an article may come before them."""
        if not is_first and (id := self._ids.get(self.dialect.key_of(text))):
            return self._named_thing(id)
        keys = [
            word.key
            for word in words_of(text, self.dialect)
            if word.key not in self.dialect.definite
        ]
        forms = [self._book.forms(key) | self.dialect.numerals(key) for key in keys]
        words = [
            Alternatives(Terminal(f"{key}*"), *map(Terminal, each))
            for key, each in zip(keys, forms, strict=True)
        ]
        return Series(*words) if is_first else Series(optional(self.rule("_article")), *words)

    def _named_thing(self, name: str) -> Pattern:
        if name in PLAYER_GAPS:
            return InRole("mover" if name == "player" else "not_mover", self.rule("_gap_player"))
        if name in self.rules.kinds:
            last = InRole("last_held", self.rule("_last"), (("kind", name),))
            return Series(
                optional(Alternatives(self.rule("_times"), last)),
                Terminal(f"KIND {name}"),
                optional(self.rule("_token")),
            )
        return Terminal(f"PLACE {name}")


def _gap_for(choice: Choice, phrases: PackPhrases) -> Pattern:
    type, given = choice.variable.type, (("id", choice.id),)
    if type.words:
        spelt = (
            (word, text) for word in type.words for text in phrases.spellings("choices", word, word)
        )
        words = (InRole("word", phrases.fixed(text), (("id", word),)) for word, text in spelt)
        return InRole("choice", Alternatives(*words), given)
    sort = "pay" if choice.form == "pay" else "this" if choice.ability else type.name
    return InRole("choice", phrases.rule(f"_gap_{sort}"), given)


def _id_and_words(id: str) -> list[str]:
    """An id may be written with spaces, unless it has a number in it and would read as a description."""
    return [id] if any(map(str.isdigit, id)) else list(dict.fromkeys([id, id.replace("-", " ")]))


def _first_words(wording: OneOf) -> Iterator[str]:
    """The verbs of those runs that have the move's first gap straight after them."""
    for verb, *rest in filter(None, wording.runs):
        if not rest or not isinstance(rest[0], str):
            yield from (
                _first_words(verb)
                if isinstance(verb, OneOf)
                else [verb]
                if isinstance(verb, str)
                else []
            )

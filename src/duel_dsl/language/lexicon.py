"""The words that a scenario can use: its dialect's keywords, and everything that its packs name."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND, Quantity, Ruleset
from duel_dsl.ir.secrets import has_secrets
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import THE_GAME, Holder, Measure
from duel_dsl.language.lexer import Phrase, Phrasebook, Word
from duel_dsl.language.names import Names

NAME = re.compile(r"[^\W\d_][\w'’.-]*")
COUNTERS = ("COUNTER", "GAME_COUNTER")
KEYWORD_MEANINGS = {"GAME": THE_GAME, "TOKENS": Measure("tokens"), "CARDS": Measure("cards")}


class Vocabulary:
    """The words of one ruleset in one dialect."""

    def __init__(self, rules: Ruleset, dialect: Dialect) -> None:
        self.rules = rules
        self.dialect = dialect
        self.names = Names(rules, dialect)
        self.book = Phrasebook(dialect, rules.words)
        self._add_keywords()
        self._add_things()
        self._add_places()
        self._add_measures()
        self._add_rules()
        if has_secrets(rules):
            self._add_secrets()

    @cached_property
    def taken(self) -> frozenset[str]:
        """Every word that means something."""
        # A counter is always named in full, so the words of a long name mean nothing apart.
        phrases = [
            each
            for each in self.book.phrases
            if each.terminal not in COUNTERS or len(each.forms) == 1
        ]
        words = {form for phrase in phrases for forms in phrase.forms for form in forms}
        for rule in map(self.names.move, self.rules.moves):
            said = " ".join([rule.name, *(part for part in rule.says if isinstance(part, str))])
            words.update(*map(self.book.forms, self.book.keys(said)))
            words.update(
                self.dialect.key_of(word)
                for choice in rule.choices
                for word in choice.variable.type.words
            )
        words.update(*map(self.book.keys, self.dialect.players))
        words.update(*(place.cell_names for place in self.rules.places.values()))
        return frozenset(
            words
            | {*self.dialect.ignored, self.dialect.words["position"], *self.dialect.step_words}
        )

    @cached_property
    def token_words(self) -> dict[str, str]:
        """The kind of token that each word names."""
        named = {
            self.dialect.key_of(word): kind.id
            for kind in self.rules.tokens
            for word in self.names.spellings("tokens", kind.id, kind.id)
        }
        return {form: kind for key, kind in named.items() for form in self.book.forms(key)} | named

    def _add_keywords(self) -> None:
        for terminal, phrases in self.dialect.keywords.items():
            for phrase in phrases:
                self.book.add_keyword(terminal, phrase, KEYWORD_MEANINGS.get(terminal))
        for terminal, meanings in self.dialect.valued_keywords.items():
            for phrase, meaning in meanings.items():
                self.book.add_keyword(terminal, phrase, meaning)
        for player, names in enumerate(self.names.seats()):
            for name in names:
                self.book.add_words("WHO", name, Holder.of_player(player))

    def _add_things(self) -> None:
        for kind in self.rules.kinds:
            as_a_token = self.dialect.templates["kind-token"].format(
                kind=self.names.word("tokens", kind)
            )
            for words in (kind, as_a_token):
                self.book.add_words("KIND", words, Measure("kind", kind), singular=True)
            self._add_name("KIND", "tokens", kind, Measure("kind", kind))
        for card in self.rules.cards:
            self.book.add_id("CARD", card, Holder.of_card(card))
        for card_type in self.rules.card_types:
            self.book.add_words("CARD_TYPE", card_type, card_type, singular=True)
            self._add_name("CARD_TYPE", "card-types", card_type, card_type)

    def _add_places(self) -> None:
        for place in self.rules.places.values():
            says = self.names.place(place.id)
            if not place.per_player:
                self.book.add_words(place.kind.upper(), says, place)
            elif place.kind == "row":
                self.book.add_words("HOLDS", says, place)
                self.book.add_words("HOLDS_NOT", self.dialect.denial(says), place)
                self.book.add_words("HOLDS_NOTHING", self.dialect.having_nothing(says), place)
            elif place.id != HAND:
                self.book.add_words("STORES", says, place)

    def _add_measures(self) -> None:
        sayable = [quantity for quantity in self.rules.quantities.values() if is_sayable(quantity)]
        # A plain number goes first, so that it wins over the total of a split quantity that is said the same way.
        for quantity in sorted(sayable, key=lambda quantity: bool(quantity.by)):
            singular = quantity.says != quantity.id.replace("-", " ")
            self.book.add_words(
                "QUANTITY", quantity.says, Measure("quantity", quantity.id), singular=singular
            )
            self._add_name("QUANTITY", "quantities", quantity.id, Measure("quantity", quantity.id))
            if quantity.by:
                shares = (quantity.id, self.rules.fields[quantity.by].kinds)
                self._add_name("SPLIT_QUANTITY", "quantities", quantity.id, shares)
                self.book.add_words("SPLIT_QUANTITY", quantity.says, shares, singular=singular)
            if quantity.sums and quantity.stand_in:
                self.book.add_words(
                    "FIELD", quantity.says, Measure("field", quantity.sums), singular=singular
                )
        for counter in self.rules.counters.values():
            terminal = "COUNTER" if counter.of == "player" else "GAME_COUNTER"
            self.book.add_words(terminal, counter.says, Measure("counter", counter.id))
            self._add_name(terminal, "counters", counter.id, Measure("counter", counter.id))
        for field in self.rules.fields.values():
            if field.type == "number":
                self.book.add_words("FIELD", field.id, Measure("field", field.id))
                self._add_name("FIELD", "fields", field.id, Measure("field", field.id))
            elif field.type == "player":
                for name in self.names.spellings("fields", field.id, field.id):
                    words = self.dialect.templates["field-of"].format(field=name)
                    self.book.add_words("PLAYER_FIELD", words, field.id)

    def _add_secrets(self) -> None:
        rules = self.rules
        has_owner = {id: counter.of == "player" for id, counter in rules.counters.items()}
        for place in rules.places.values():
            if place.kind == "pile" and place.id != HAND:
                has_owner[place.id] = place.per_player
        for id, is_owned in has_owner.items():
            words = self.names.secret(id)
            if is_owned:
                words = self.dialect.templates["secret-of"].format(secret=words)
            self.book.add_words("OWN_SECRET" if is_owned else "SHARED_SECRET", words, id)

    def _add_rules(self) -> None:
        rules = self.rules
        for terminal, ids in (
            ("ABILITY", rules.abilities),
            ("TRIGGER", rules.triggers),
            ("RULE", rules.refusals),
        ):
            for id in ids:
                self.book.add_id(terminal, id, id)
        for setting in rules.settings.items():
            self.book.add_id("SETTING", setting[0], setting)
        for victory in rules.victories:
            self.book.add_words("VICTORY", victory, victory)
            self._add_name("VICTORY", "victories", victory, victory)

    def _add_name(self, terminal: str, section: str, id: str, meaning: object) -> None:
        if name := self.names.given(section, id):
            if name.one != id:
                self.book.add_words(terminal, name.one, meaning, singular=True)
            if not self.book.spells_alike(name.one, name.many):
                self.book.add_words(terminal, name.many, meaning)


def is_sayable(quantity: Quantity) -> bool:
    """Whether a scenario can put a count before it."""
    countable = quantity.by or (quantity.type.name == "number" and not quantity.type.many)
    return bool(quantity.says and len(quantity.parameters) == 1 and countable)


class Lexicon:
    """A vocabulary, with the names that one scenario adds: its players' and those of the cards that it makes up."""

    def __init__(
        self, vocabulary: Vocabulary, players: Sequence[str] = (), cards: Sequence[str] = ()
    ) -> None:
        self.vocabulary = vocabulary
        self.dialect = vocabulary.dialect
        self._names = Phrasebook(vocabulary.dialect, {})
        for player, name in enumerate(players):
            self._names.add_id("WHO", name, Holder.of_player(player))
        for card in cards:
            self._names.add_id("CARD", card, Holder.of_card(card))

    def at(self, words: Sequence[Word], index: int, terminals: Container[str]) -> list[Phrase]:
        found = self.vocabulary.book.at(words, index, terminals)
        return found + self._names.at(words, index, terminals) if self._names.phrases else found

    def phrases(self, terminals: Container[str] | None = None) -> Iterator[Phrase]:
        """Those of some terminals, or all."""
        everything = (*self.vocabulary.book.phrases, *self._names.phrases)
        return (each for each in everything if terminals is None or each.terminal in terminals)

    def knows(self, key: str) -> bool:
        return key in self.vocabulary.taken or any(
            key in forms for name in self._names.phrases for forms in name.forms
        )

    def check_name(self, name: str, whose: Message) -> None:
        """Refuse a name for a player or a card that a sentence could not tell from another word."""
        for word in name.split():
            if not NAME.fullmatch(word):
                raise SentenceError(Diagnostic("not-a-name", word=word, whose=whose))
            if self.dialect.key_of(word) in self.vocabulary.taken or self.knows(
                self.dialect.key_of(name)
            ):
                raise SentenceError(Diagnostic("name-taken", word=word, whose=whose))

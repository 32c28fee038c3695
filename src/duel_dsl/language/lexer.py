"""Splits a sentence into words, and finds the phrases that those words may spell."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from operator import contains
from typing import Any, NamedTuple

from duel_dsl.diagnostics import Span
from duel_dsl.language.dialect import Dialect

# A range of cells is one word, however it is spaced.
WORD = r"[a-z][0-9]+\s*[-–]\s*[a-z][0-9]+(?![^\s,])|[^\s,]+|,"
THOUSANDS = re.compile(r"(?<![\w,])[0-9]{1,3}(,[0-9]{3})+(?!\w)")


class Word(NamedTuple):
    key: str
    """The spelling under which it is looked up."""
    text: str
    start: int
    end: int


def split(text: str, dialect: Dialect) -> list[Word]:
    key_of, ignored = dialect.key_of, dialect.ignored
    words = [
        Word(key, match[0], *match.span())
        for match in _word_pattern(dialect.elision).finditer(text)
        if (key := key_of(match[0])) not in ignored
    ]
    return without(words, dialect.plain_padding([word.key for word in words]))


def without(words: list[Word], indexes: Container[int]) -> list[Word]:
    return [word for at, word in enumerate(words) if at not in indexes] if indexes else words


@cache
def _word_pattern(elision: str) -> re.Pattern[str]:
    return re.compile("|".join(filter(None, [elision, WORD])), re.IGNORECASE)


class Phrase(NamedTuple):
    """One way to spell a terminal of the grammar."""

    terminal: str
    meaning: Any
    text: str
    forms: tuple[frozenset[str], ...]
    """The ways to write each of its words."""
    singular: frozenset[str]
    """The forms of its last word that name one thing."""


class Phrasebook:
    """Phrases, found by their first word. `other_forms` are those that a pack lists under `words`."""

    def __init__(self, dialect: Dialect, other_forms: Mapping[str, Iterable[str]]) -> None:
        self.dialect = dialect
        self.phrases: list[Phrase] = []
        self._other_forms = {
            dialect.key_of(word): set(map(dialect.key_of, forms))
            for word, forms in other_forms.items()
        }
        self.given_other_forms: set[str] = set()
        """The words under `words` that some phrase has, and so those whose entries do something."""
        self._by_first_word: dict[str, list[Phrase]] = {}

    def keys(self, text: str) -> list[str]:
        return [word.key for word in split(text, self.dialect)]

    def add_id(self, terminal: str, id: str, meaning: Any) -> None:
        """Add an id or a name, which has one form."""
        self._add(terminal, meaning, id, tuple(frozenset([key]) for key in self.keys(id)))

    def add_keyword(self, terminal: str, text: str, meaning: Any) -> None:
        """Add a phrase of the dialect, in which only the words that end in * take endings."""
        keys = self.keys(text)
        forms = tuple(
            self.forms(key[:-1]) if key[-1] == "*" else self._fixed_forms(key) for key in keys
        )
        self._add(
            terminal,
            meaning,
            text.replace("*", ""),
            forms,
            self.dialect.stems(keys[-1].rstrip("*")),
        )

    def add_words(self, terminal: str, text: str, meaning: Any, *, singular: bool = False) -> None:
        """Add words of the pack, each of which inflects. Unless `singular`, an ending marks a plural."""
        if keys := self.keys(text):
            singulars = set() if singular else self.dialect.stems(keys[-1])
            self._add(terminal, meaning, text, tuple(map(self.forms, keys)), singulars)

    def forms(self, key: str) -> frozenset[str]:
        listed = map(self._listed_for, (key, *self.dialect.stems(key)))
        return frozenset([key]).union(self.dialect.inflections(key), *listed)

    def _fixed_forms(self, key: str) -> frozenset[str]:
        own = self.dialect.fixed_forms(key)
        return own.union(*map(self._listed_for, own))

    def _listed_for(self, key: str) -> Iterable[str]:
        if key not in self._other_forms:
            return ()
        self.given_other_forms.add(key)
        return self._other_forms[key]

    def spells_alike(self, one: str, other: str) -> bool:
        """Whether each word of the other is a form of that of the first."""
        keys, others = self.keys(one), self.keys(other)
        return len(keys) == len(others) and all(map(contains, map(self.forms, keys), others))

    def at(self, words: Sequence[Word], index: int, terminals: Container[str]) -> list[Phrase]:
        """The phrases of those terminals that start at a word, the longest first."""
        return [
            phrase
            for phrase in self._by_first_word.get(words[index].key, ())
            if phrase.terminal in terminals
            and (len(phrase.forms) == 1 or _spells(phrase, words, index))
        ]

    def _add(
        self,
        terminal: str,
        meaning: Any,
        text: str,
        forms: tuple[frozenset[str], ...],
        singulars: Iterable[str] = (),
    ) -> None:
        if not forms:
            return
        stems = singulars or [self.dialect.key_of(text.split()[-1])]
        singular = frozenset().union(*map(self.dialect.singular_forms, stems))
        self.phrases.append(phrase := Phrase(terminal, meaning, text, forms, singular))
        for form in forms[0]:
            rivals = self._by_first_word.setdefault(form, [])
            rivals.append(phrase)
            if len(rivals) > 1:
                rivals.sort(key=lambda rival: (-len(rival.forms), rival.text != form))


def _spells(phrase: Phrase, words: Sequence[Word], index: int) -> bool:
    if index + len(phrase.forms) > len(words):
        return False
    return all(words[at].key in forms for at, forms in enumerate(phrase.forms, index))


def thousands_in(text: str) -> Span | None:
    """Where the text has a number such as 1,000, which is read as two."""
    match = THOUSANDS.search(text)
    return match.span() if match else None

"""Sentences → words, and the phrases that those words may spell."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from duel_dsl.scenario import english

# A range of cells is one word, however it is spaced.
WORD = re.compile(r"[a-z][0-9]+\s*[-–]\s*[a-z][0-9]+(?![^\s,])|[^\s,]+|,", re.IGNORECASE)


class Word(NamedTuple):
    key: str
    """As it is looked up."""
    text: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    return [
        Word(key, match[0], *match.span())
        for match in WORD.finditer(text)
        if (key := key_of(match[0])) != english.IGNORED
    ]


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    word = word.casefold()
    for other, usual in english.SPELLINGS:
        word = word.replace(other, usual)
    return word


class Phrase(NamedTuple):
    terminal: str
    meaning: Any
    text: str
    forms: tuple[frozenset[str], ...]
    """The ways to write each of its words."""
    singular: frozenset[str]
    """The forms of its last word that name one thing."""


class Phrasebook:
    """Phrases, found by their first word."""

    def __init__(self, other_forms: Mapping[str, Iterable[str]]) -> None:
        self._other_forms = {
            key_of(word): {key_of(form) for form in forms} for word, forms in other_forms.items()
        }
        self._by_first_word: dict[str, list[Phrase]] = {}
        self.phrases: list[Phrase] = []

    def add_id(self, terminal: str, id: str, meaning: Any) -> None:
        """An id or a name, which has one form."""
        forms = tuple(frozenset([word.key]) for word in split(id))
        self._add(terminal, meaning, id, forms)

    def add_keyword(self, terminal: str, text: str, meaning: Any) -> None:
        keys = text.split()
        forms = tuple(
            self.forms(key[:-1])
            if key[-1] == "*"
            else frozenset([key, *english.IRREGULAR.get(key, ())])
            for key in keys
        )
        self._add(
            terminal,
            meaning,
            text.replace("*", ""),
            forms,
            english.without_ending(keys[-1].rstrip("*")),
        )

    def add_words(self, terminal: str, text: str, meaning: Any, *, singular: bool = False) -> None:
        """Words of the pack, each of which inflects. Unless `singular`, a final -s is taken for a plural."""
        if keys := [word.key for word in split(text)]:
            singulars = set() if singular else english.without_ending(keys[-1])
            self._add(terminal, meaning, text, tuple(map(self.forms, keys)), singulars)

    def forms(self, key: str) -> frozenset[str]:
        stems = english.without_ending(key)
        forms = {key, *stems, *english.with_ending(key), *english.IRREGULAR.get(key, ())}
        return frozenset(forms.union(*(self._other_forms.get(word, ()) for word in (key, *stems))))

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
        phrase = Phrase(
            terminal, meaning, text, forms, frozenset(singulars or [key_of(text.split()[-1])])
        )
        self.phrases.append(phrase)
        for form in forms[0]:
            rivals = self._by_first_word.setdefault(form, [])
            rivals.append(phrase)
            if len(rivals) > 1:
                rivals.sort(key=lambda rival: (-len(rival.forms), rival.text != form))


def _spells(phrase: Phrase, words: Sequence[Word], index: int) -> bool:
    if index + len(phrase.forms) > len(words):
        return False
    return all(words[at].key in forms for at, forms in enumerate(phrase.forms, index))

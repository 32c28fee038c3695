"""Says all that each word of a sentence could be: a word of the dialect, or part of a name from the packs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from duel_dsl.language.dialect import Dialect
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.everyday.grammar import Edges, Match, Parts
from duel_dsl.language.lexer import Phrasebook, Word, without

PIECE = re.compile(
    r"""[a-z][0-9]+\s*[-–]\s*[a-z][0-9]+(?![\w-])   # a range of cells
      | (?<!\w)-[0-9]+ | <[^<>\s]*> | \w+(?:[-\u2010\u2011'’]\w+)*['’]? | \S""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBER = re.compile(r"-?[0-9]{1,30}")
CELLS = re.compile(r"[a-z][0-9]{1,4}(\s*[-–]\s*[a-z][0-9]{1,4})?")
PLURAL = ("plural", Frame())
COUNTABLE = ("KIND", "TRAIT", "TYPE", "NICKNAME", "QUANTITY", "COUNTER")


class _Term(NamedTuple):
    terminal: str
    value: Any
    forms: tuple[frozenset[str], ...]
    """The ways to write each of its words."""
    singular: frozenset[str] | None
    """The forms of its first noun that name one thing, if it can be counted."""


class Terms:
    """The names that packs, or a scenario, give to things, found by their first word."""

    def __init__(self, book: Phrasebook) -> None:
        self.dialect, self._book = book.dialect, book
        self.words: set[str] = set()
        """Every form of every word."""
        self.spellings: set[str] = set()
        """The words as the packs write them."""
        self._by_first_word: dict[str, list[_Term]] = {}

    def add(
        self, terminal: str, value: Any, text: str, *, inflects: bool = True, singular: bool = False
    ) -> None:
        """Unless `singular`, words that end like a plural are taken for one."""
        keys = [
            word.key
            for word in words_of(text, self.dialect)
            if word.key not in self.dialect.ignored
        ]
        if not keys:
            return
        forms = tuple(self._book.forms(key) if inflects else frozenset([key]) for key in keys)
        stems = (
            stem for key in keys for stem in (not singular and self.dialect.stems(key)) or [key]
        )
        singulars = frozenset().union(*map(self.dialect.singular_forms, stems))
        term = _Term(
            terminal, value, forms, singulars if inflects and terminal in COUNTABLE else None
        )
        self.words.update(*forms)
        self.spellings.update(keys)
        for form in forms[0]:
            self._by_first_word.setdefault(form, []).append(term)

    def at(self, words: Sequence[Word], first: int) -> Iterator[tuple[str, Match]]:
        for terminal, value, forms, singular in self._by_first_word.get(words[first].key, ()):
            at, is_plural = first, False
            for spellings in forms:
                while at < len(words) and words[at].key in self.dialect.ignored:
                    at += 1
                if at == len(words) or words[at].key not in spellings:
                    break
                is_plural |= singular is not None and words[at].key not in singular
                at += 1
            else:
                yield (
                    terminal,
                    (at, ((terminal, value), PLURAL) if is_plural else ((terminal, value),)),
                )
                if terminal in ("KIND", "PLACE"):
                    # A wording may ask for this very thing.
                    yield f"{terminal} {value}", (at, ())


def words_of(
    text: str, dialect: Dialect, knows: Callable[[str], bool] = lambda key: True
) -> list[Word]:
    """Split a text, with contractions written out. A hyphen joins words unless they make a known one."""
    words = [
        Word(key, piece[0], *piece.span())
        for piece in PIECE.finditer(text)
        for whole in dialect.expand(dialect.key_of(piece[0]))
        for part in (_unhyphenated(whole) if "-" in whole and not knows(whole) else [whole])
        for key in dialect.expand(part)
    ]
    return without(words, dialect.everyday_padding([word.key for word in words]))


def _unhyphenated(key: str) -> list[str]:
    """As in `3-point` and `face-up`. What looks like a mistyped id, such as `card-4-b`, stays whole."""
    parts = key.split("-")
    is_compound = len(parts) == 2 or not any(map(str.isdigit, parts))
    return parts if all(parts) and is_compound and not CELLS.fullmatch(key) else [key]


def lattice_of(
    words: Sequence[Word], terms: Sequence[Terms], dialect: Dialect, verbs: Mapping[str, Parts]
) -> list[Edges]:
    """For each word, and for the end, what can begin there or after the harmless words that do."""
    lattice: list[Edges] = [{"$END": [(len(words), ())]}]
    for at in reversed(range(len(words))):
        key, edges = words[at].key, dict[str, list[Match]]()
        for terminal, match in chain(
            _alone(key, at + 1, dialect, verbs), *(each.at(words, at) for each in terms)
        ):
            edges.setdefault(terminal, []).append(match)
        if key in dialect.harmless:
            for terminal, later in lattice[-1].items():
                edges.setdefault(terminal, []).extend(later)
        lattice.append(edges)
    return lattice[::-1]


def _alone(
    key: str, end: int, dialect: Dialect, verbs: Mapping[str, Parts]
) -> Iterator[tuple[str, Match]]:
    """What a word can be by its spelling and by the dialect's tables."""
    yield key, (end, ())
    yield from ((f"{lemma}*", (end, ())) for lemma in dialect.lemmas(key))
    values: list[tuple[str, object]] = [
        (terminal, table[key]) for terminal, table in dialect.everyday_words.items() if key in table
    ]
    if NUMBER.fullmatch(key):
        values.append(("NUMBER", int(key)))
    elif CELLS.fullmatch(key):
        values.append(("CELL", key))
    elif len(key) == 1 and "a" <= key <= "z":
        values.append(("LETTER", key))
    yield from ((terminal, (end, ((terminal, value),))) for terminal, value in values)
    for verb in dialect.verbs_of_participle(key):
        if verb in verbs:
            yield "PARTICIPLE", (end, verbs[verb])

"""Parses a line into its clauses, or says how far it could be read."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import SentenceError
from duel_dsl.language.everyday.frames import Clause, Frame, Phrasing
from duel_dsl.language.everyday.grammar import Chart, Parts, Pattern, TooTangled
from duel_dsl.language.everyday.lattice import CELLS, NUMBER, Terms, lattice_of, words_of
from duel_dsl.language.everyday.pack_phrases import PackPhrases
from duel_dsl.language.lexer import Phrasebook, Word

Start = Literal["fact", "play"]


class Unread(NamedTuple):
    """A line that no reading gets to the end of."""

    words: Sequence[Word]
    stop: int
    """The first word that none gets past."""
    unknown: Word | None
    """The first word that means nothing at all."""


class PhraseParser:
    """Parses under one ruleset and dialect, with the names that one scenario adds."""

    def __init__(
        self, phrases: PackPhrases, book: Phrasebook, players: Sequence[str], cards: Sequence[str]
    ) -> None:
        self._phrases, self._dialect = phrases, phrases.dialect
        self._names = Terms(book)
        for seat, name in enumerate(players):
            self._names.add("PLAYER", seat, name, inflects=False)
        for card in cards:
            self._names.add("CARD", card, card, inflects=False)

    @cached_property
    def known_words(self) -> set[str]:
        fixed = (word for word in self._phrases.fixed_words if word.islower())
        return {
            *fixed,
            *self._phrases.terms.spellings,
            *self._names.spellings,
            *self._dialect.harmless,
        }

    def parse(self, start: Start, text: str) -> Phrasing | Unread:
        """Raises SentenceError for a line that has too many readings."""
        words = words_of(text, self._dialect, self._is_a_term)
        if len(words) > limits.MOVE_LENGTH.most:
            raise SentenceError(Diagnostic("sentence-too-long", limit=limits.MOVE_LENGTH))
        lattice = lattice_of(
            words, (self._phrases.terms, self._names), self._dialect, self._phrases.verbs
        )
        chart = Chart(lattice)
        try:
            clauses = _fewest_clauses(
                chart, self._phrases.rule(f"_{start}"), self._phrases.rule(f"_{start}_joint")
            )
        except TooTangled:
            raise SentenceError(Diagnostic("too-many-readings")) from None
        if clauses:
            return Phrasing(clauses, text)
        stop = next(
            (
                at
                for at in range(chart.furthest, len(words))
                if words[at].key not in self._dialect.harmless
            ),
            len(words),
        )
        return Unread(
            words, stop, next((word for word in words if not self._knows(word.key)), None)
        )

    def things_named(self, words: Sequence[Word]) -> dict[str, list[Any]]:
        """By terminal, all that these words could name."""
        named: dict[str, dict[Any, None]] = {}
        for edges in lattice_of(words, (self._phrases.terms, self._names), self._dialect, {}):
            for _, parts in chain.from_iterable(edges.values()):
                for terminal, value in parts[:1]:
                    named.setdefault(terminal, {})[value] = None
        return {terminal: list(values) for terminal, values in named.items()}

    def _is_a_term(self, key: str) -> bool:
        return (
            key in self._phrases.terms.words
            or key in self._names.words
            or key in self._phrases.fixed_words
            or any(key in table for table in self._dialect.everyday_words.values())
        )

    def _knows(self, key: str) -> bool:
        dialect = self._dialect
        if (
            self._is_a_term(key)
            or key in dialect.harmless
            or NUMBER.fullmatch(key)
            or CELLS.fullmatch(key)
        ):
            return True
        forms = (*dialect.lemmas(key), *dialect.verbs_of_participle(key))
        return any(map(self._is_a_term, forms))


def _fewest_clauses(chart: Chart, clause: Pattern, joint: Pattern) -> tuple[Clause, ...]:
    """An "and" starts a new clause only where it must: a pack may word one move with an "and"."""
    reached: dict[int, tuple[Clause, ...]] = {0: ()}
    seen = {0}
    while reached:
        finished: set[tuple[Clause, ...]] = set()
        further: dict[int, tuple[Clause, ...]] = {}
        for at, before in reached.items():
            for end, readings in _by_end(clause.match(chart, at), chart).items():
                clauses = (*before, Frame(readings))
                if end == len(chart.lattice) - 1:
                    finished.add(clauses)
                joints = joint.match(chart, end) if end > at else ()
                further |= {after: clauses for after, _ in joints if after not in seen}
        if len(finished) > 1:
            raise TooTangled
        if finished:
            return finished.pop()
        seen.update(reached := further)
    return ()


def _by_end(matches: Sequence[tuple[int, Parts]], chart: Chart) -> dict[int, Parts]:
    """The readings of a clause, by where they stop. Harmless words at the end of the line belong to it."""
    by_end: dict[int, dict[tuple[str, Any], None]] = {}
    for end, parts in matches:
        is_last = "$END" in chart.lattice[end]
        by_end.setdefault(len(chart.lattice) - 1 if is_last else end, {}).update(
            dict.fromkeys(parts)
        )
    return {end: _without_overruled(list(readings)) for end, readings in by_end.items()}


def _without_overruled(readings: list[tuple[str, Any]]) -> Parts:
    """A set phrase such as "gets an extra turn" keeps its sense, though a pack counts extra turns."""
    return tuple([each for each in readings if each[0] == "again"] or readings)

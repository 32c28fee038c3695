"""Reads sentences as facts and moves, and remembers them: a suite says the same things over and over."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, product
from typing import cast

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import PackError, ScenarioError, SentenceError
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.language import syntax_errors
from duel_dsl.language.cells import cells_drawn
from duel_dsl.language.clashes import find_clashes
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.document import Prose
from duel_dsl.language.facts import Cells, Fact, Has, Meaning, MovePhrase, Play
from duel_dsl.language.lexer import Word, split
from duel_dsl.language.lexicon import Lexicon, Vocabulary
from duel_dsl.language.move_parser import read_move, templates_of
from duel_dsl.language.parser import DeadEnd, parse
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step, items_of, stray

REMEMBERED_SENTENCES = 20_000
REMEMBERED_READERS = 128
LONGEST_REMEMBERED = 200
WORDS_OF_AN_OPENING = 2
"""Text that is read this far, a subject and its verb, was probably meant for a step."""


class Reader:
    """Reads under one ruleset, dialect and set of names. Get one from `reader_for`.

    >>> reader_for(rules).fact("opponent is to play")
    ToPlay(player=1, fresh=False)
    """

    def __init__(
        self, language: _Language, players: tuple[str, ...], cards: tuple[str, ...]
    ) -> None:
        self.rules = language.vocabulary.rules
        self.dialect = language.vocabulary.dialect
        self.lexicon = Lexicon(language.vocabulary, players, cards)
        self.printer = Printer(self.rules, self.dialect, players)
        self.names = self.printer.names
        self._language = language
        self._scope = repr((players, cards))

    def fact(self, text: str) -> Fact:
        """What follows `given` or `then`. Raises SentenceError."""
        return cast(Fact, self._read("fact", text))

    def play(self, text: str) -> Play:
        """What follows `when`. Raises SentenceError."""
        return cast(Play, self._read("play", text))

    def step(self, step: Step) -> Meaning:
        """A step, with any grid that is drawn under it. Raises ScenarioError."""
        text = step.text.removesuffix(":") if step.rows else step.text
        try:
            meaning = self._read("play" if step.role == "when" else "fact", text)
        except SentenceError as error:
            raise step.error(error.diagnostic) from None
        if type(meaning) is Cells and meaning.drawn:
            cells = cells_drawn(self.rules.places[meaning.grid], step, self.lexicon.vocabulary)
            return Cells(meaning.grid, cells, drawn=True)
        if step.rows:
            raise ScenarioError(stray(step.rows[0]))
        return meaning

    def card_declared_by(self, text: str) -> Word | None:
        """The name in `card NAME is …`, which must be known before any given can be read."""
        if text[:8].lower().lstrip().startswith(self._language.card_openings):
            words = split(text, self.dialect)[:3]
            if (
                words[2:]
                and self.lexicon.at(words, 0, ["_CARD"])
                and self.lexicon.at(words, 2, ["_IS"])
            ):
                return words[1]
        return None

    def resembles_a_step(self, prose: Prose) -> bool:
        """Whether free text could be a step whose keyword is missing or misspelt."""
        text = prose.line.text.rstrip(".,!?;")
        words = split(text, self.dialect)[: limits.MOVE_LENGTH.most]
        is_prose = text != prose.line.text or not prose.before_steps
        for start, rest in product(("fact", "play"), filter(None, (words, words[1:]))):
            try:
                parse(start, rest, self.lexicon, self._read_move)
            except DeadEnd as dead_end:
                if (
                    is_prose
                    or sum(word.start < dead_end.offset for word in rest) < WORDS_OF_AN_OPENING
                ):
                    continue
            except SentenceError:
                pass
            return True
        return False

    def _read(self, start: str, text: str) -> Meaning:
        memory, key = self._language.memory, (self._scope, start, text)
        meaning = memory.get(key)
        if meaning is None:
            try:
                meaning = self._parse(start, text)
            except SentenceError as error:
                meaning = error.diagnostic
            if len(memory) >= REMEMBERED_SENTENCES:
                memory.clear()
            if len(text) <= LONGEST_REMEMBERED:
                memory[key] = meaning
        if isinstance(meaning, Diagnostic):
            raise SentenceError(meaning)
        return meaning

    def _parse(self, start: str, text: str) -> Meaning:
        words = split(text, self.dialect)
        try:
            meaning: Meaning = parse(start, words, self.lexicon, self._read_move)
        except DeadEnd as dead_end:
            raise SentenceError(self._explain(dead_end, start, words)) from None
        if type(meaning) is Has and meaning.only and not self._names_a_token(meaning):
            raise SentenceError(Diagnostic("only-without-token"))
        return meaning

    def _read_move(self, words: Sequence[Word]) -> MovePhrase:
        phrase = read_move(words, self._language.templates, self.lexicon)
        handfuls = (
            detail
            for move in phrase.readings
            for detail in move.details.values()
            if isinstance(detail, dict)
        )
        for kind in chain.from_iterable(handfuls):
            if self.rules.kinds[kind].marker:
                raise SentenceError(Diagnostic("marker-among-tokens", marker=kind), phrase.span)
        return phrase

    def _explain(self, dead_end: DeadEnd, start: str, words: Sequence[Word]) -> Diagnostic:
        try:
            parse("play" if start == "fact" else "fact", words, self.lexicon, self._read_move)
        except (DeadEnd, SentenceError):
            return syntax_errors.explain(dead_end, words, self.lexicon)
        if start == "fact":
            return Diagnostic("move-for-fact")
        return Diagnostic("fact-for-move")

    def _names_a_token(self, fact: Has) -> bool:
        kinds = [amount.measure.id for amount in fact.amounts if amount.measure.sort == "kind"]
        return any(not self.rules.kinds[kind].marker for kind in kinds)


class _Language:
    """What all the readers of one ruleset and one dialect share."""

    def __init__(self, rules: Ruleset, dialect: Dialect) -> None:
        self.vocabulary = Vocabulary(rules, dialect)
        self.templates = templates_of(self.vocabulary)
        self.memory: dict[tuple[str, str, str], Meaning | Diagnostic] = {}
        self.readers: dict[tuple[tuple[str, ...], tuple[str, ...]], Reader] = {}
        self.player_names: dict[str, tuple[str, ...]] = {}
        self.card_openings = (
            *dialect.ignored,
            *(form[:8] for form in self.vocabulary.book.forms(dialect.words["card"])),
        )

    @cached_property
    def clashes(self) -> list[Diagnostic]:
        return find_clashes(self.vocabulary.rules, self.vocabulary.dialect)


@per_ruleset
def _languages(rules: Ruleset) -> dict[Dialect, _Language]:
    return {}


def _language(rules: Ruleset, dialect: Dialect) -> _Language:
    languages = _languages(rules)
    if dialect not in languages:
        languages[dialect] = _Language(rules, dialect)
    return languages[dialect]


def reader_for(
    rules: Ruleset,
    dialect: Dialect = ENGLISH,
    players: tuple[str, ...] = (),
    cards: tuple[str, ...] = (),
) -> Reader:
    """A reader that also knows these names of players and of made-up cards."""
    language = _language(rules, dialect)
    if (players, cards) not in language.readers:
        if len(language.readers) >= REMEMBERED_READERS:
            language.readers.clear()
        language.readers[players, cards] = Reader(language, players, cards)
    return language.readers[players, cards]


def check_words(rules: Ruleset, dialect: Dialect = ENGLISH) -> None:
    """Raise PackError if a scenario could not tell two of the packs' things apart."""
    if clashes := _language(rules, dialect).clashes:
        raise PackError(clashes)


def player_names(rules: Ruleset, heading: Step | None) -> tuple[str, ...]:
    """The names on a `players:` line. Raises ScenarioError."""
    if heading is None:
        return ()
    known = _language(rules, heading.dialect).player_names
    if heading.text not in known:
        known[heading.text] = _checked_names(rules, heading)
    return known[heading.text]


def _checked_names(rules: Ruleset, heading: Step) -> tuple[str, ...]:
    names = tuple(items_of(heading))
    if len(names) != len(rules.seats):
        raise heading.error(Diagnostic("wrong-number-of-players", count=len(rules.seats)))
    try:
        for index, name in enumerate(names):
            reader_for(rules, heading.dialect, names[:index]).lexicon.check_name(
                name, Message("expect-player")
            )
    except SentenceError as error:
        raise heading.error(error.diagnostic) from None
    return names

"""Reads sentences as facts and moves, and remembers them: a suite says the same things over and over.

A sentence is first read as a plain one, by `sentences.lark`. Only if that leads nowhere is it parsed as
everyday language. So no wording that is added later can change what a plain sentence means.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, pairwise, product
from typing import Literal, cast

from duel_dsl import limits
from duel_dsl.cache import cached
from duel_dsl.diagnostics import Diagnostic, Fix, Message
from duel_dsl.errors import PackError, ScenarioError, SentenceError
from duel_dsl.ir.ruleset import Place, Ruleset, per_ruleset
from duel_dsl.language import syntax_errors
from duel_dsl.language.cells import cells_drawn
from duel_dsl.language.clashes import find_clashes
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.document import Prose
from duel_dsl.language.everyday import clauses, pack_phrases, suggestions
from duel_dsl.language.everyday.frames import Phrasing
from duel_dsl.language.facts import Amount, Cells, Changes, Fact, Has, Meaning, MovePhrase
from duel_dsl.language.lexer import Word, split
from duel_dsl.language.lexicon import Lexicon, Vocabulary
from duel_dsl.language.move_parser import read_move, templates_of
from duel_dsl.language.parser import DeadEnd, parse
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step, items_of, stray

REMEMBERED_SENTENCES = 20_000
REMEMBERED_READERS = 128
LONGEST_REMEMBERED = 200
PLAIN_FACT = "plain"
"""A role beside those of steps."""
WORDS_OF_AN_OPENING = 2
"""Text that is read this far, a subject and its verb, was probably meant for a step."""


Written = Meaning | Phrasing
"""A plain sentence has its meaning at once. An everyday one gets it from its scenario."""


class Reader:
    """Reads under one ruleset, dialect and set of names. Get one from `reader_for`.

    >>> reader_for(rules).read("then", "opponent is to play")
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
        self._players, self._cards = players, cards

    def read(self, role: str, text: str) -> Written:
        """What follows `given`, `when` or `then`. Raises SentenceError."""
        memory, key = self._language.memory, (self._scope, role, text)
        written = memory.get(key)
        if written is None:
            try:
                written = self._parse(role, text)
            except SentenceError as error:
                written = error.diagnostic
            if len(memory) >= REMEMBERED_SENTENCES:
                memory.clear()
            if len(text) <= LONGEST_REMEMBERED:
                memory[key] = written
        if isinstance(written, Diagnostic):
            raise SentenceError(written)
        return written

    def plain_fact(self, text: str) -> Fact:
        """For a printed sentence. Raises SentenceError, without the slow search for advice."""
        return cast(Fact, self.read(PLAIN_FACT, text))

    def step(self, step: Step) -> Written:
        """A step, with any grid that is drawn under it. Raises ScenarioError."""
        try:
            written = self.read(step.role, step.text.removesuffix(":") if step.rows else step.text)
        except SentenceError as error:
            raise step.error(error.diagnostic) from None
        if grid := self.grid_drawn_under(written):
            return Cells(grid.id, cells_drawn(grid, step, self.lexicon.vocabulary), drawn=True)
        if step.rows:
            raise ScenarioError(stray(step.rows[0]))
        return written

    def grid_drawn_under(self, written: Written) -> Place | None:
        """The grid whose rows follow this sentence, if it is such a one."""
        if type(written) is Cells and written.drawn:
            return self.rules.places[written.grid]
        if (
            type(written) is Phrasing
            and (picture := written.clauses[0].get("picture"))
            and not written.clauses[1:]
        ):
            place = self.rules.places[picture.get("PLACE")]
            return place if place.kind == "grid" and not picture.is_negated else None
        return None

    def as_everyday(self, role: str, text: str) -> Phrasing | None:
        """For a plain sentence that cannot mean, where it stands, what it plainly says."""
        with suppress(SentenceError):
            if isinstance(parsed := self._everyday.parse(_start(role), text), Phrasing):
                return parsed
        return None

    def expected_after(self, role: str, text: str) -> set[str]:
        """The terminals, and other words in quotes, that may come next. Raises SentenceError."""
        # A word that means nothing makes the parser say what it would have taken instead.
        probe = Word("\0", "\0", len(text), len(text) + 1)
        try:
            self._plain(role, [*split(text, self.dialect), probe])
        except DeadEnd as dead_end:
            if dead_end.offset == probe.start:
                return {item for expectation in dead_end.expectations for item in expectation()}
        return set()

    def card_declared_by(self, text: str) -> Word | None:
        """The name in `card NAME is …`, which must be known before any given can be read."""
        if not text[:8].lower().lstrip().startswith(self._language.card_openings):
            return None
        words = split(text, self.dialect)
        if not (
            words[2:]
            and self.lexicon.at(words, 0, ["_CARD"])
            and self.lexicon.at(words, 2, ["_IS"])
        ):
            return None
        try:
            self._plain("given", words)
        except DeadEnd:
            # As in "the card X is on show", which makes nothing up.
            if reader_for(self.rules, self.dialect, self._players, (words[1].key,)).as_everyday(
                "given", text
            ):
                return None
        except SentenceError:
            pass
        return words[1]

    def resembles_a_step(self, prose: Prose) -> bool:
        """Whether free text could be a step whose keyword is missing or misspelt."""
        line = prose.line.text
        is_a_sentence = line.endswith((".", ",", "!", "?", ";")) or not prose.before_steps
        texts = filter(None, (line, line.partition(" ")[2]))
        for role, text in product(("then", "when"), (text.rstrip(".,!?;") for text in texts)):
            try:
                self._plain(role, words := split(text, self.dialect)[: limits.MOVE_LENGTH.most])
            except DeadEnd as dead_end:
                opening = sum(word.start < dead_end.offset for word in words)
                is_everyday = len(text.split()) > WORDS_OF_AN_OPENING and self.as_everyday(
                    role, text
                )
                if not is_everyday and (is_a_sentence or opening < WORDS_OF_AN_OPENING):
                    continue
            except SentenceError:
                pass
            return True
        return False

    @cached_property
    def _everyday(self) -> clauses.PhraseParser:
        language = self._language
        return clauses.PhraseParser(
            language.phrases, language.vocabulary.book, self._players, self._cards
        )

    def _parse(self, role: str, text: str) -> Written:
        words = split(text, self.dialect)
        try:
            return self._plain(role, words)
        except DeadEnd as dead_end:
            if role == PLAIN_FACT:
                raise SentenceError(Diagnostic("words-do-not-fit")) from None
            parsed = self._everyday.parse(_start(role), text)
            if isinstance(parsed, Phrasing):
                return parsed
            raise SentenceError(self._explain(role, text, dead_end, parsed)) from None

    def _plain(self, role: str, words: Sequence[Word]) -> Meaning:
        meaning: Meaning = parse(_start(role), words, self.lexicon, self._read_move)
        if type(meaning) is Has and meaning.only and not self._names_a_token(meaning):
            raise SentenceError(Diagnostic("only-without-token"))
        if self.dialect.nouns_come_first and isinstance(meaning, Has | Changes):
            self._check_nouns(meaning.amounts, words)
        return meaning

    def _check_nouns(self, amounts: Sequence[Amount], words: Sequence[Word]) -> None:
        """A kind that follows a share of some total must say that it means tokens."""
        token = self.lexicon.vocabulary.book.forms(self.dialect.words["token"])
        if any(word.key in token for word in words):
            return
        for earlier, later in pairwise(amounts):
            if self.printer.things.may_share_a_noun(earlier.measure, later.measure):
                kind = self.printer.kind(later.measure.id)
                raise SentenceError(Diagnostic("shared-noun", kind=kind))

    def _can_read(self, role: str, text: str) -> bool:
        try:
            self._plain(role, split(text, self.dialect))
        except DeadEnd:
            phrasing = self.as_everyday(role, text)
            return phrasing is not None and not phrasing.has_a_fragment
        except SentenceError:
            return False
        return True

    def _explain(
        self, role: str, text: str, dead_end: DeadEnd, unread: clauses.Unread
    ) -> Diagnostic:
        if self._can_read("then" if role == "when" else "when", text):
            return Diagnostic("fact-for-move") if role == "when" else Diagnostic("move-for-fact")
        if len(self.names) != len(self.dialect.players) and (word := self._opponent_in(text)):
            fault = Diagnostic("no-one-opponent", word=word.text, count=len(self.names))
            advice = Message("players-are-called", names=self.names)
            return fault.advising(advice).over((word.start, word.end))
        plain = syntax_errors.explain(dead_end, split(text, self.dialect), self.lexicon)
        is_stuck_later = unread.words[unread.stop + 1 :] or unread.unknown
        misspells_a_card = not is_stuck_later and any(
            fix.new in self.rules.cards for fix in plain.fixes
        )
        known = self._everyday.known_words
        diagnostic = (
            plain if misspells_a_card else syntax_errors.nearer_the_mark(plain, unread, known)
        )
        nearby = suggestions.nearby_sentences(
            text, unread, role, self._everyday, self.printer, partial(self._can_read, role)
        )
        return diagnostic.replace(
            fixes=(*diagnostic.fixes, *(Fix(text, each, whole=True) for each in nearby))
        )

    def _opponent_in(self, text: str) -> Word | None:
        keys = self.lexicon.vocabulary.book.keys(self.dialect.players[1])
        words = split(text, self.dialect)
        return next((word for word in words if word.key.removesuffix("'s") in keys), None)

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
                marker = self.printer.kind(kind)
                raise SentenceError(Diagnostic("marker-among-tokens", marker=marker), phrase.span)
        return phrase

    def _names_a_token(self, fact: Has) -> bool:
        kinds = [amount.measure.id for amount in fact.amounts if amount.measure.sort == "kind"]
        return any(not self.rules.kinds[kind].marker for kind in kinds)


def _start(role: str) -> Literal["fact", "play"]:
    return "play" if role == "when" else "fact"


class _Language:
    """What all the readers of one ruleset and one dialect share."""

    def __init__(self, rules: Ruleset, dialect: Dialect) -> None:
        self.vocabulary = Vocabulary(rules, dialect)
        self.templates = templates_of(self.vocabulary)
        self.memory: dict[tuple[str, str, str], Written | Diagnostic] = {}
        self.readers: dict[tuple[tuple[str, ...], tuple[str, ...]], Reader] = {}
        self.player_names: dict[str, tuple[str, ...]] = {}
        self.card_openings = (
            *dialect.ignored,
            *(form[:8] for form in self.vocabulary.book.forms(dialect.words["card"])),
        )

    @cached_property
    def phrases(self) -> pack_phrases.PackPhrases:
        return pack_phrases.PackPhrases(self.vocabulary)

    @cached_property
    def clashes(self) -> list[Diagnostic]:
        rules, dialect = self.vocabulary.rules, self.vocabulary.dialect
        find = partial(find_clashes, rules, dialect)
        key = repr((rules.fingerprint, len(rules.seats), dialect.code)).encode()
        return cached("clashes", key, find) if rules.fingerprint else find()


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


def seated(rules: Ruleset, heading: Step | None) -> Ruleset:
    """The rules for as many players as a `players:` line names or counts. Raises ScenarioError."""
    if heading is None:
        return rules
    count = players_on(heading)
    if count not in rules.seats.allowed:
        allowed = rules.seats.allowed
        fault = Diagnostic("wrong-number-of-players", count=allowed[-1], allowed=allowed)
        raise heading.error(fault)
    try:
        return rules.for_players(count)
    except PackError as error:
        raise ScenarioError(
            *(fault.reached_from(heading.line) for fault in error.diagnostics)
        ) from None


def players_on(heading: Step) -> int:
    """How many a `players:` line seats."""
    return _count_on(heading) or len(items_of(heading))


def _count_on(heading: Step) -> int:
    """The 3 of `players: 3`, or 0 for a line of names."""
    return int(heading.text) if re.fullmatch("[0-9]{1,9}", heading.text) else 0


def player_names(rules: Ruleset, heading: Step | None) -> tuple[str, ...]:
    """The names on a `players:` line, if it has any. Raises ScenarioError."""
    if heading is None or _count_on(heading):
        return ()
    known = _language(rules, heading.dialect).player_names
    if heading.text not in known:
        known[heading.text] = _checked_names(rules, heading)
    return known[heading.text]


def _checked_names(rules: Ruleset, heading: Step) -> tuple[str, ...]:
    names = tuple(items_of(heading))
    if len(names) != len(rules.seats):
        raise heading.error(
            Diagnostic(
                "wrong-number-of-players", count=len(rules.seats), allowed=[len(rules.seats)]
            )
        )
    usual = _language(rules, heading.dialect).vocabulary.names.seats()
    try:
        for index, name in enumerate(names):
            if rules.seats.named[index:] and name.lower() == usual[index][0].lower():
                continue
            reader_for(rules, heading.dialect, names[:index]).lexicon.check_name(
                name, Message("expect-player")
            )
    except SentenceError as error:
        raise heading.error(error.diagnostic) from None
    return names

"""Reads sentences under one set of rules, and remembers them: a suite says the same things over and over."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario import english
from duel_dsl.scenario.document import Step, items_of, stray
from duel_dsl.scenario.facts import Cells, Fact, Has, MovePhrase, Play
from duel_dsl.scenario.grids import cells_drawn
from duel_dsl.scenario.moves import Template, read_move, templates_of
from duel_dsl.scenario.parsing import Stuck, parse
from duel_dsl.scenario.problems import ScenarioError, SentenceError, Span
from duel_dsl.scenario.vocabulary import Lexicon, Vocabulary
from duel_dsl.scenario.words import Word, split

REMEMBERED_SENTENCES = 20_000
LONGEST_REMEMBERED = 200


class _Unreadable(NamedTuple):
    message: str
    span: Span | None


class Reader:
    """Get one from `reader_for`."""

    def __init__(self, rules: Ruleset, players: tuple[str, ...], cards: tuple[str, ...]) -> None:
        vocabulary, self._templates, self._memory = _shared_by_readers(rules)
        self.rules = rules
        self.names = players or english.PLAYERS
        self.lexicon = Lexicon(vocabulary, players, cards)
        self._scope = repr((players, cards))

    def fact(self, text: str) -> Fact:
        """What follows `given` or `then`. Raises SentenceError."""
        return cast(Fact, self._read("fact", text))

    def play(self, text: str) -> Play:
        """What follows `when`. Raises SentenceError."""
        return cast(Play, self._read("play", text))

    def step(self, step: Step) -> Fact | Play:
        """A step with any grid that is drawn under it. Raises ScenarioError."""
        text = step.text.removesuffix(":") if step.rows else step.text
        try:
            meaning: Fact | Play = self._read("play" if step.role == "when" else "fact", text)
        except SentenceError as error:
            raise step.error(str(error), error.span) from None
        if type(meaning) is Cells and not meaning.cells:
            return Cells(meaning.grid, cells_drawn(meaning.grid, step, self.lexicon.vocabulary))
        if step.rows:
            raise ScenarioError(stray(step.rows[0]))
        return meaning

    def _read(self, start: str, text: str) -> Any:
        key = (self._scope, start, text)
        meaning = self._memory.get(key)
        if meaning is None:
            try:
                meaning = self._parse(start, text)
            except SentenceError as error:
                meaning = _Unreadable(str(error), error.span)
            if len(self._memory) >= REMEMBERED_SENTENCES:
                self._memory.clear()
            if len(text) <= LONGEST_REMEMBERED:
                self._memory[key] = meaning
        if type(meaning) is _Unreadable:
            raise SentenceError(*meaning)
        return meaning

    def _parse(self, start: str, text: str) -> Any:
        words = split(text)
        try:
            meaning = parse(start, words, self.lexicon, self._read_move)
        except Stuck as stuck:
            raise self._complaint(stuck, start, words) from None
        if type(meaning) is Has and meaning.only and not self._names_a_token(meaning):
            raise SentenceError(
                "'has only' must name a kind of token. For none at all, write 'has no tokens'."
            )
        return meaning

    def _read_move(self, words: Sequence[Word]) -> MovePhrase:
        phrase = read_move(words, self._templates, self.lexicon)
        for move in phrase.readings:
            for handful in (detail for detail in move.details.values() if isinstance(detail, dict)):
                if markers := [kind for kind in handful if self.rules.kinds[kind].marker]:
                    raise SentenceError(
                        f"This move lists tokens only, and a {markers[0]} is not one.", phrase.span
                    )
        return phrase

    def _complaint(self, stuck: Stuck, start: str, words: Sequence[Word]) -> SentenceError:
        from duel_dsl.scenario.complaints import complaint

        try:
            parse("play" if start == "fact" else "fact", words, self.lexicon, self._read_move)
        except (Stuck, SentenceError):
            return complaint(stuck, words, self.lexicon)
        if start == "fact":
            return SentenceError(
                "This is a move: play it with 'when', or ask about it with 'can' or 'cannot'."
            )
        return SentenceError(
            "This is a fact, and 'when' takes a move. Begin it with 'given' or 'then'."
        )

    def _names_a_token(self, fact: Has) -> bool:
        kinds = [amount.measure.id for amount in fact.amounts if amount.measure.sort == "kind"]
        return any(not self.rules.kinds[kind].marker for kind in kinds)


@lru_cache(maxsize=128)
def reader_for(
    rules: Ruleset, players: tuple[str, ...] = (), cards: tuple[str, ...] = ()
) -> Reader:
    """A reader that also knows these names of players and of made-up cards."""
    return Reader(rules, players, cards)


@lru_cache(maxsize=16)
def _shared_by_readers(
    rules: Ruleset,
) -> tuple[Vocabulary, list[Template], dict[tuple[str, str, str], Any]]:
    vocabulary = Vocabulary(rules)
    return vocabulary, templates_of(vocabulary), {}


@lru_cache(maxsize=16)
def player_names(rules: Ruleset, heading: Step | None) -> tuple[str, ...]:
    """The names on a `players:` line."""
    if heading is None:
        return ()
    names = tuple(items_of(heading.text))
    if len(names) != len(english.PLAYERS):
        raise heading.error("'players:' takes two names, with a comma between them.")
    try:
        for index, name in enumerate(names):
            reader_for(rules, names[:index]).lexicon.check_name(name, "a player")
    except SentenceError as error:
        raise heading.error(str(error)) from None
    return names

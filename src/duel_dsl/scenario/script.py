"""Reads the steps of a case. All are read before any is run, so that no failure hides a typo."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError, ScenarioError, SentenceError
from duel_dsl.ir.ruleset import Card, Ruleset
from duel_dsl.language import facts
from duel_dsl.language.document import STEP_IN_NO_SCENARIO
from duel_dsl.language.facts import Fact, Meaning, Play
from duel_dsl.language.reader import Reader, player_names, reader_for
from duel_dsl.language.steps import Step, stray
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.given.custom_cards import check_cards, make_card

MOST_FAULTS = 200
"""Reading a scenario stops there."""


class Given(NamedTuple):
    step: Step
    fact: Fact
    layer: int


class Script(NamedTuple):
    """A case, with the meaning of each step."""

    reader: Reader
    givens: list[Given]
    """It is empty if any of them is at fault, since the rest would describe another position."""
    custom_cards: dict[str, Card]
    steps: list[tuple[Step, Meaning]]
    errors: list[Diagnostic]
    """The steps that have one are missing above."""

    @property
    def cards(self) -> Mapping[str, Card]:
        """Every card that it can name."""
        return (
            self.reader.rules.cards | self.custom_cards
            if self.custom_cards
            else self.reader.rules.cards
        )


def read_script(case: Case, rules: Ruleset) -> Script:
    return _ScriptReader(case, rules).read()


def script_of(rules: Ruleset, givens: Sequence[Fact]) -> Script:
    """A script of givens that were never text. Raises SentenceError."""
    custom = {
        fact.name: make_card(rules, fact) for fact in givens if isinstance(fact, facts.CustomCard)
    }
    reader = reader_for(rules, cards=tuple(custom))
    return Script(reader, [Given(Step("given", ""), fact, 0) for fact in givens], custom, [], [])


def check_then(fact: Fact, *, after_a_when: bool) -> None:
    if isinstance(fact, facts.SetUp):
        raise SentenceError(Diagnostic("only-given"))
    if not after_a_when and isinstance(fact, facts.Change | facts.IsRefused):
        raise SentenceError(Diagnostic("no-when-yet"))


class _ScriptReader:
    def __init__(self, case: Case, rules: Ruleset) -> None:
        self.case, self.rules = case, rules
        self.errors: list[Diagnostic] = []
        players = player_names(rules, case.players)
        self.card_names = self._custom_names(reader_for(rules, case.dialect, players))
        self.script = Script(
            reader_for(rules, case.dialect, players, self.card_names), [], {}, [], self.errors
        )

    def read(self) -> Script:
        script = self.script
        self._read_givens()
        cards_are_known = not self.errors
        if cards_are_known:
            self._check_cards((step, fact) for step, fact, _ in script.givens)
        if self.errors:
            script.givens.clear()
        self._read_steps()
        if cards_are_known:
            self._check_cards(script.steps)
        self._check_prose()
        return script

    def _custom_names(self, reader: Reader) -> tuple[str, ...]:
        """These are gathered first, since givens come in any order."""
        names: dict[str, None] = {}
        for step, _ in chain.from_iterable(self.case.givens):
            if not (name := reader.card_declared_by(step.text)):
                continue
            names[name.key] = None
            try:
                reader.lexicon.check_name(name.text, Message("a-custom-card"))
            except SentenceError as error:
                self._blame(step.locate(error.diagnostic.over((name.start, name.end))))
            if len(names) > limits.CARDS.most:
                raise step.error(Diagnostic("too-many-custom-cards", limit=limits.CARDS))
        return tuple(names)

    def _read_givens(self) -> None:
        script = self.script
        for layer, steps in enumerate(self.case.givens):
            for step, players in steps:
                try:
                    fact = self._reader_for(step, players).step(step)
                    assert not isinstance(fact, Play)
                    script.givens.append(Given(step, fact, layer))
                    if isinstance(fact, facts.CustomCard):
                        script.custom_cards[fact.name] = make_card(self.rules, fact)
                except DuelError as error:
                    self._blame_error(step, error)

    def _reader_for(self, step: Step, players: Step | None) -> Reader:
        """A given from another file is read with that file's players and dialect."""
        if players == self.case.players and step.dialect is self.case.dialect:
            return self.script.reader
        return reader_for(
            self.rules, step.dialect, player_names(self.rules, players), self.card_names
        )

    def _read_steps(self) -> None:
        after_a_when = False
        for step in self.case.steps:
            after_a_when |= step.role == "when"
            try:
                meaning = self.script.reader.step(step)
                if not isinstance(meaning, Play):
                    check_then(meaning, after_a_when=after_a_when)
                self.script.steps.append((step, meaning))
            except DuelError as error:
                self._blame_error(step, error)

    def _check_cards(self, steps: Iterable[tuple[Step, Meaning]]) -> None:
        cards = self.script.cards
        for step, meaning in steps:
            try:
                if not isinstance(meaning, Play):
                    check_cards(self.rules, cards, meaning)
            except SentenceError as error:
                self._blame_error(step, error)

    def _check_prose(self) -> None:
        for prose in self.case.prose:
            if self.script.reader.resembles_a_step(prose):
                advice = Message("comment-out-prose")
                line = prose.line
                fault = stray(line) if line.role == "other" else line.locate(STEP_IN_NO_SCENARIO)
                self._blame(fault.advising(advice))
                return

    def _blame_error(self, step: Step, error: DuelError) -> None:
        is_located = isinstance(error, ScenarioError)
        self._blame(*(error.diagnostics if is_located else map(step.locate, error.diagnostics)))

    def _blame(self, *errors: Diagnostic) -> None:
        self.errors += errors
        if len(self.errors) >= MOST_FAULTS:
            raise ScenarioError(*self.errors)

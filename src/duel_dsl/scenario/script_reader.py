"""Reads the steps of a case. All are read before any is run, so that no failure hides a typo."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import cast

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError, ScenarioError, SentenceError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.document import STEP_IN_NO_SCENARIO
from duel_dsl.language.everyday.frames import Phrasing
from duel_dsl.language.facts import Fact, Play
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import Reader, Written, player_names, reader_for, seated
from duel_dsl.language.steps import Step, stray
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.everyday import script_givens
from duel_dsl.scenario.given.custom_cards import check_cards, make_card
from duel_dsl.scenario.script import Given, Script, is_only_checked
from duel_dsl.scenario.then.scene import check_then

MOST_FAULTS = 200
"""Reading a scenario stops there."""


def read_script(case: Case, rules: Ruleset) -> Script:
    return _ScriptReader(case, seated(rules, case.players)).read()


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
        written = self._read_givens()
        cards_are_known = not self.errors
        self._read_steps()
        everything = chain(
            (each for _, each, _, _ in written), (each for _, each in self.script.steps)
        )
        if not any(type(each) is Phrasing for each in everything):
            self.script.givens.extend(
                Given(step, cast(Fact, fact), layer) for step, fact, layer, _ in written
            )
        elif cards_are_known:
            cards_are_known = self._make_givens_plain(written)
        script, errors_before = self.script, len(self.errors)
        if cards_are_known:
            self._check_cards((step, fact) for step, fact, _ in script.givens)
        if not cards_are_known or len(self.errors) > errors_before:
            script.givens.clear()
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

    def _read_givens(self) -> list[tuple[Step, Written, int, Printer]]:
        givens = []
        for layer, steps in enumerate(self.case.givens):
            for step, players in steps:
                try:
                    reader = self._reader_for(step, players)
                    written = reader.step(step)
                    if type(written) is facts.CustomCard:
                        self.script.custom_cards[written.name] = make_card(self.rules, written)
                    elif type(written) is facts.Has and is_only_checked(written, self.rules):
                        # As a count, a number of cards sets nothing up. As a description, it does.
                        written = reader.as_everyday("given", step.text) or written
                    givens.append((step, written, layer, reader.printer))
                except DuelError as error:
                    self._blame_error(step, error)
        return givens

    def _make_givens_plain(self, written: Sequence[tuple[Step, Written, int, Printer]]) -> bool:
        """Returns whether they all make sense."""
        script, givens = self.script, [script_givens.WrittenGiven(*each) for each in written]
        try:
            plain = script_givens.PlainGivens(
                givens, (each for _, each in script.steps), script.cards, self.rules
            )
        except ScenarioError as error:
            self._blame(*error.diagnostics)
            return False
        custom = {id: card for id, card in plain.cards.items() if id not in self.rules.cards}
        self.script = script._replace(
            givens=plain.givens,
            custom_cards=custom,
            confirmations=plain.confirmations,
            discourse=plain.discourse,
        )
        return True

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
                if not isinstance(meaning, (Play, Phrasing)):
                    check_then(meaning, after_a_when=after_a_when)
                self.script.steps.append((step, meaning))
            except DuelError as error:
                self._blame_error(step, error)

    def _check_cards(self, steps: Iterable[tuple[Step, Written]]) -> None:
        cards = self.script.cards
        for step, meaning in steps:
            try:
                if not isinstance(meaning, (Play, Phrasing)):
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

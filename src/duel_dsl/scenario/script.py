"""A case → its steps with their meanings. All are read before any is run, so that no failure hides a typo."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.ir.ruleset import Card, Ruleset
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.facts import Change, Fact, IsRefused, MadeUp, Play, SetUp
from duel_dsl.scenario.made_up import check_cards, make_up
from duel_dsl.scenario.problems import Problem, ScenarioError, SentenceError
from duel_dsl.scenario.reader import Reader, player_names, reader_for
from duel_dsl.scenario.words import Word, split

MOST_FAULTS = 20
"""Reading a scenario stops there."""


class Given(NamedTuple):
    step: Step
    fact: Fact
    layer: int


class Script(NamedTuple):
    reader: Reader
    givens: list[Given]
    """Empty if any of them is at fault, since the rest would describe another position."""
    made_up: dict[str, Card]
    steps: list[tuple[Step, Fact | Play]]
    problems: list[Problem]
    """Its faults. The steps that have one are missing above."""

    @property
    def cards(self) -> Mapping[str, Card]:
        """Every card that it can name."""
        return self.reader.rules.cards | self.made_up if self.made_up else self.reader.rules.cards


def read_script(case: Case, rules: Ruleset) -> Script:
    problems: list[Problem] = []
    players = player_names(rules, case.players)
    names = _made_up_names(case, reader_for(rules, players), problems)
    script = Script(reader_for(rules, players, names), [], {}, [], problems)
    _read_givens(case, script, names)
    _make_up_cards(script)
    cards_are_known = not problems
    if cards_are_known:
        _check_cards(script, [(step, fact) for step, fact, _ in script.givens])
    if problems:
        script.givens.clear()
    _read_steps(case, script)
    if cards_are_known:
        _check_cards(script, script.steps)
    return script


def check_then(fact: Fact, *, after_a_when: bool) -> None:
    if isinstance(fact, SetUp):
        raise SentenceError(
            "This sets the game up, so it belongs after 'given'. It cannot be checked."
        )
    if not after_a_when and isinstance(fact, Change | IsRefused):
        raise SentenceError("This speaks of what a move did, and no 'when' comes before it.")


def _made_up_names(case: Case, reader: Reader, problems: list[Problem]) -> tuple[str, ...]:
    """These are gathered first, since givens come in any order."""
    names: dict[str, None] = {}
    for step, name in _declarations(case, reader):
        names[name.key] = None
        try:
            reader.lexicon.check_name(name.text, "a made-up card")
        except SentenceError as error:
            _note(problems, step.problem(str(error), (name.start, name.end)))
        if len(names) > limits.CARDS.most:
            raise step.error(f"This scenario passes {limits.CARDS}.")
    return tuple(names)


def _declarations(case: Case, reader: Reader) -> Iterator[tuple[Step, Word]]:
    """The givens that begin `card NAME is`."""
    for layer in case.givens:
        for step, _ in layer.steps:
            words = _opening(step.text)
            if (
                words[2:]
                and reader.lexicon.at(words, 0, ["_CARD"])
                and reader.lexicon.at(words, 2, ["_IS"])
            ):
                yield step, words[1]


@lru_cache(maxsize=4096)
def _opening(text: str) -> list[Word]:
    return split(text)[:3]


def _read_givens(case: Case, script: Script, names: tuple[str, ...]) -> None:
    rules = script.reader.rules
    for layer, (steps,) in enumerate(case.givens):
        for step, players in steps:
            try:
                reader = script.reader
                if players != case.players:
                    reader = reader_for(rules, player_names(rules, players), names)
                fact = reader.step(step)
                assert not isinstance(fact, Play)
                script.givens.append(Given(step, fact, layer))
            except ScenarioError as error:
                _note(script.problems, *error.problems)


def _make_up_cards(script: Script) -> None:
    for step, fact, _ in script.givens:
        if isinstance(fact, MadeUp):
            try:
                script.made_up[fact.name] = make_up(script.reader.rules, fact)
            except SentenceError as error:
                _note(script.problems, step.problem(str(error), error.span))


def _read_steps(case: Case, script: Script) -> None:
    after_a_when = False
    for step in case.steps:
        after_a_when |= step.role == "when"
        try:
            meaning = script.reader.step(step)
            if not isinstance(meaning, Play):
                check_then(meaning, after_a_when=after_a_when)
            script.steps.append((step, meaning))
        except ScenarioError as error:
            _note(script.problems, *error.problems)
        except SentenceError as error:
            _note(script.problems, step.problem(str(error), error.span))


def _check_cards(script: Script, steps: Iterable[tuple[Step, Fact | Play]]) -> None:
    rules, cards = script.reader.rules, script.cards
    for step, meaning in steps:
        try:
            if not isinstance(meaning, Play):
                check_cards(rules, cards, meaning)
        except SentenceError as error:
            _note(script.problems, step.problem(str(error), error.span))


def _note(problems: list[Problem], *found: Problem) -> None:
    problems += found
    if len(problems) >= MOST_FAULTS:
        raise ScenarioError(*problems)

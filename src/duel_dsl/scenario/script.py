"""A case → its steps with their meanings. All are read before any is run, so that no failure hides a typo."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.packs.ruleset import Card, Ruleset
from duel_dsl.scenario import english
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.facts import Change, Fact, IsRefused, MadeUp, Play, SetUp
from duel_dsl.scenario.made_up import check_cards, make_up
from duel_dsl.scenario.problems import Problem, ScenarioError, SentenceError
from duel_dsl.scenario.reader import Reader, player_names, reader_for
from duel_dsl.scenario.words import key_of

_CARD, _IS, _THE = english.KEYWORDS["_CARD"][0].rstrip("*"), english.KEYWORDS["_IS"][0], english.IGNORED
DECLARATION = re.compile(rf"(?:{_THE}\s+)?{_CARD}(?:e?s)?\s+(?:{_THE}\s+)?(\S+)\s+(?:{_IS}|are)\b", re.IGNORECASE)
MOST_FAULTS = 20
"""Reading a scenario stops there."""


class Given(NamedTuple):
    step: Step
    fact: Fact
    layer: int


class Script(NamedTuple):
    reader: Reader
    givens: list[Given]
    made_up: dict[str, Card]
    steps: list[tuple[Step, Fact | Play]]
    problems: list[Problem]
    """Its faults. The steps that have one are missing above."""


def read_script(case: Case, rules: Ruleset) -> Script:
    problems: list[Problem] = []
    names = _made_up_names(case, rules, problems)
    script = Script(reader_for(rules, player_names(rules, case.players), names), [], {}, [], problems)
    for layer, (steps,) in enumerate(case.givens):
        for step, players in steps:
            reader = (
                script.reader if players == case.players else reader_for(rules, player_names(rules, players), names)
            )
            try:
                fact = reader.step(step)
                assert not isinstance(fact, Play)
                script.givens.append(Given(step, fact, layer))
            except ScenarioError as error:
                _note(problems, *error.problems)
    _read_steps(case, script)
    _check_cards(script)
    return script


def check_then(fact: Fact, *, after_a_when: bool) -> None:
    if isinstance(fact, SetUp):
        raise SentenceError("This sets the game up, so it belongs after 'given'. It cannot be checked.")
    if not after_a_when and isinstance(fact, Change | IsRefused):
        raise SentenceError("This speaks of what a move did, and no 'when' comes before it.")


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


def _note(problems: list[Problem], *found: Problem) -> None:
    problems += found
    if len(problems) >= MOST_FAULTS:
        raise ScenarioError(*problems)


def _made_up_names(case: Case, rules: Ruleset, problems: list[Problem]) -> tuple[str, ...]:
    """These are gathered first, since givens come in any order."""
    names: dict[str, None] = {}
    for step, match in _declarations(case):
        try:
            reader_for(rules, player_names(rules, case.players)).lexicon.check_name(match[1], "a made-up card")
            names[key_of(match[1])] = None
        except SentenceError as error:
            problems.append(step.problem(str(error), match.span(1)))
        if len(names) > limits.CARDS.most:
            raise step.error(f"This scenario passes {limits.CARDS}.")
    return tuple(names)


def _declarations(case: Case) -> Iterator[tuple[Step, re.Match[str]]]:
    for layer in case.givens:
        for step, _ in layer.steps:
            if match := DECLARATION.match(step.text):
                yield step, match


def _check_cards(script: Script) -> None:
    rules = script.reader.rules
    for step, fact, _ in script.givens:
        if isinstance(fact, MadeUp):
            try:
                script.made_up[fact.name] = make_up(rules, fact)
            except SentenceError as error:
                script.problems.append(step.problem(str(error), error.span))
    if script.problems:
        return
    cards: Mapping[str, Card] = rules.cards | script.made_up if script.made_up else rules.cards
    for step, meaning in [(given.step, given.fact) for given in script.givens] + script.steps:
        try:
            if not isinstance(meaning, Play):
                check_cards(rules, cards, meaning)
        except SentenceError as error:
            script.problems.append(step.problem(str(error), error.span))

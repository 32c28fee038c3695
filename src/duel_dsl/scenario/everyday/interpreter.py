"""Gives each clause of an everyday sentence exactly one meaning, or refuses it.

Every parse of a clause is tried. Those whose words do not go together drop out. If several are left,
they must come to the same thing: the same move or givens, or facts that are all true or all false.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import cast

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Clause, Frame
from duel_dsl.language.facts import Fact, MovePhrase, Play
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.discourse import Discourse, Reading, Untrue
from duel_dsl.scenario.everyday.descriptions import no_such_card, tokens_in
from duel_dsl.scenario.everyday.given_clauses import GivenClauses, Stock
from duel_dsl.scenario.everyday.moves.clauses import Meant, MoveClauses, most_telling, two_readings
from duel_dsl.scenario.everyday.thens.changes import ChangeClauses
from duel_dsl.scenario.everyday.thens.permissions import PermissionClauses
from duel_dsl.scenario.everyday.thens.situations import ThenClauses
from duel_dsl.scenario.everyday.thens.turns import TurnClauses
from duel_dsl.scenario.everyday.things import Nouns
from duel_dsl.scenario.given.custom_cards import check_cards
from duel_dsl.scenario.script import is_only_checked
from duel_dsl.scenario.then.evaluator import failures
from duel_dsl.scenario.then.scene import Scene, check_then

THEN_READERS = (ChangeClauses, TurnClauses, PermissionClauses)


def read_then(
    clause: Clause, text: str, scene: Scene, discourse: Discourse
) -> tuple[Reading, Discourse]:
    """Raises SentenceError, or Untrue for a falsehood that no plain fact would show."""

    def read(role: str, frame: Frame, said: Discourse) -> Reading:
        clauses = ThenClauses(scene, said, text, THEN_READERS)
        stated = clauses.read_inner(role, frame)
        for fact in stated:
            check_then(fact, after_a_when=scene.latest is not None)
            check_cards(scene.now.rules, scene.now.all_cards, fact)
        return Reading(tuple(stated), tuple(clauses.checks))

    found, errors = _each_parse(clause, "then", discourse, read)
    # Words that fit no card as a description may well be the name of one.
    untrue = [
        error
        for error in errors
        if isinstance(error, Untrue) and error.diagnostic != no_such_card()
    ]
    if len(found) + bool(untrue) > 1:
        verdicts = [
            not any(
                failures(cast(Fact, fact), scene) for fact in (*reading.checks, *reading.meanings)
            )
            for reading, _ in found
        ]
        if any(verdicts) and (untrue or not all(verdicts)):
            raise two_readings(
                [_said(reading, scene.printer) for reading, _ in found] + [text] * bool(untrue)
            )
    return _remembered(found, errors, scene.now.all_cards)


def read_when(
    clause: Clause, text: str, scene: Scene, discourse: Discourse, mover: int | None
) -> tuple[Reading, Discourse]:
    """`mover` is the subject of the clause before, on the same line."""

    def read(role: str, frame: Frame, said: Discourse) -> Reading:
        nouns = Nouns(scene.printer, said)
        nouns.to_move = scene.now.game.player
        player = nouns.subjects(frame)[0] if frame.has("player") else mover
        nouns.subject = seat = player if player is not None else scene.now.game.player or 0
        meant = MoveClauses(nouns, scene.now, seat).read(frame)
        phrases = [meant.phrase(text)] if meant.times == 1 else _one_by_one(meant, text)
        plays = [Play(player, phrase) for phrase in phrases]
        plays[-1] = replace(plays[-1], drawing=_draws(frame.get("drawing") or Frame()))
        return Reading(tuple(plays), meant.checks)

    found, errors = _each_parse(clause, "when", discourse, read)
    _expect_agreement([reading for reading, _ in found], scene.printer)
    checks = tuple(check for reading, _ in found for check in reading.checks)
    reading, discourse = _remembered(found, errors, scene.now.all_cards)
    return reading._replace(checks=checks), discourse


def read_given(
    clause: Clause, printer: Printer, discourse: Discourse, stock: Stock
) -> tuple[Reading, Discourse, Stock]:
    """What it says that sets nothing up is among the checks."""
    stocks: dict[int, Stock] = {}

    def read(role: str, frame: Frame, said: Discourse) -> Reading:
        stocks[id(said)] = stock.copy()
        stated = [
            part
            for fact in GivenClauses(printer, said, stocks[id(said)]).read(role, frame)
            for part in _split(fact, printer.rules)
        ]
        checks = tuple(fact for fact in stated if is_only_checked(fact, printer.rules))
        return Reading(tuple(fact for fact in stated if fact not in checks), checks)

    found, errors = _each_parse(clause, "given", discourse, read)
    # A phrase may be a count to one parse and cards to another. As a given, it is meant to make them so.
    fewest = min((len(reading.checks) for reading, _ in found), default=0)
    found = [each for each in found if len(each[0].checks) == fewest]
    _expect_agreement([reading for reading, _ in found], printer)
    kept = stocks[id(found[0][1])] if found else stock
    return *_remembered(found, errors, kept.cards), kept


def _each_parse(
    clause: Clause,
    role: str,
    discourse: Discourse,
    read: Callable[[str, Frame, Discourse], Reading],
) -> tuple[list[tuple[Reading, Discourse]], list[DuelError]]:
    found: list[tuple[Reading, Discourse]] = []
    errors: list[DuelError] = []
    for sort, frame in clause:
        said = discourse.copy()
        said.begin(role)
        try:
            reading = read(sort, frame, said)
        except (SentenceError, Untrue) as error:
            errors.append(error)
        else:
            if all(reading != other for other, _ in found):
                found.append((reading, said))
    return found, errors


def _remembered(
    found: Sequence[tuple[Reading, Discourse]], errors: Sequence[DuelError], cards: Container[str]
) -> tuple[Reading, Discourse]:
    if not found:
        raise most_telling(errors)
    reading, discourse = found[0]
    discourse.note(reading.meanings or reading.checks, cards)
    return reading, discourse


def _expect_agreement(readings: Sequence[Reading], printer: Printer) -> None:
    if len(said := list(dict.fromkeys(_said(reading, printer) for reading in readings))) > 1:
        raise two_readings(said[:3])


def _said(reading: Reading, printer: Printer) -> str:
    return "; ".join(map(printer.sentence, reading.meanings))


def _split(fact: Fact, rules: Ruleset) -> Iterator[Fact]:
    """Part what a fact can set up from what it can only confirm."""
    if not isinstance(fact, facts.Has):
        yield fact
        return
    for is_checked, amounts in groupby(
        fact.amounts, lambda amount: is_only_checked(facts.Has(fact.holder, (amount,)), rules)
    ):
        keeps_only = not is_checked or fact.holder.sort == "grid"
        yield facts.Has(fact.holder, tuple(amounts), fact.only and keeps_only)


def _one_by_one(meant: Meant, text: str) -> list[MovePhrase]:
    """As in "spends 2 markers on a1 and b2", where each marker is one move."""
    (move, *others), lists = (
        meant.moves,
        [id for id, value in meant.moves[0].details.items() if type(value) is tuple],
    )
    if others or len(lists) != 1 or len(move.details[lists[0]]) != meant.times:
        raise SentenceError(Diagnostic("one-step-for-each"))
    return [
        MovePhrase((Move(move.rule, move.details | {lists[0]: (member,)}),), text)
        for member in move.details[lists[0]]
    ]


def _draws(drawing: Frame) -> tuple[str, ...]:
    drawn: list[str] = []
    for role, frame in drawing:
        if role == "outcome":
            drawn.append(str(frame[0][1]))
            continue
        for kind, count in tokens_in([frame]).items():
            limits.TOKEN_COUNT.check(len(drawn) + count, Message("listed", items=[kind]))
            drawn += [kind] * count
    return tuple(drawn)

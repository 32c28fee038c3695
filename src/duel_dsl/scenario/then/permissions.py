"""Checks the facts about what is allowed. None of them changes the position."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.diagnostics import Diagnostic, Message, Note
from duel_dsl.engine.values import Move, Violation
from duel_dsl.language import facts
from duel_dsl.scenario.explanations import notes_on, some_moves, standing
from duel_dsl.scenario.resolver import Attempt, rule_ids
from duel_dsl.scenario.then.scene import Played, Refused, Scene


def can(fact: facts.Can, scene: Scene) -> Iterator[Diagnostic]:
    attempt = Attempt(scene.now.game, fact.move, fact.player)
    if not attempt.ways():
        found, notes = _refusal(attempt, scene)
        yield Diagnostic("not-allowed", found=found).over(fact.move.span).noting(*notes)


def cannot(fact: facts.Cannot, scene: Scene) -> Iterator[Diagnostic]:
    attempt = Attempt(scene.now.game, fact.move, fact.player)
    if attempt.ways():
        moves = some_moves(attempt.legal_moves(), scene.printer)
        yield Diagnostic("is-allowed", moves=moves).over(fact.move.span)
    else:
        yield from _for_the_right_reason(attempt, attempt.violations(), fact.because, scene)


def ways(fact: facts.Ways, scene: Scene) -> Iterator[Diagnostic]:
    attempt = Attempt(scene.now.game, fact.move, fact.player)
    count = attempt.ways()
    if fact.wanted.admits(count):
        return
    wanted = Message(
        "wanted-ways", wanted=scene.printer.count(fact.wanted), count=fact.wanted.number
    )
    if count:
        listed = Message("the-ways", moves=some_moves(attempt.legal_moves(), scene.printer))
        yield Diagnostic("wrong-number-of-ways", wanted=wanted, found=count).noting(Note(listed))
    else:
        found, notes = _refusal(attempt, scene)
        yield Diagnostic("no-way", wanted=wanted, found=found).over(fact.move.span).noting(*notes)


def must(fact: facts.Must, scene: Scene) -> Iterator[Diagnostic]:
    game = scene.now.game
    attempt = Attempt(game, fact.move, fact.player)
    count = attempt.ways()
    if not count:
        found, notes = _refusal(attempt, scene)
        yield Diagnostic("not-forced", found=found).over(fact.move.span).noting(*notes)
    elif count != game.count_moves(None, fact.player):
        fitting = set(map(_key, attempt.legal_moves()))
        others = some_moves(
            [move for move in game.moves() if _key(move) not in fitting], scene.printer
        )
        yield Diagnostic("other-moves", moves=others).over(fact.move.span)


def is_refused(fact: facts.IsRefused, scene: Scene) -> Iterator[Diagnostic]:
    latest = scene.latest
    assert latest
    if isinstance(latest, Played):
        yield Diagnostic("was-legal", move=scene.printer.move(latest.move))
    else:
        attempt = Attempt(scene.now.game, latest.phrase, latest.player)
        yield from _for_the_right_reason(attempt, latest.violations, fact.because, scene)


def unexpected_refusal(refused: Refused, scene: Scene) -> Diagnostic:
    """A `when` that was refused, with no `it is refused` straight after it."""
    found, notes = _refusal(Attempt(scene.now.game, refused.phrase, refused.player), scene)
    failure = Diagnostic("move-refused", found=found)
    return failure.over(refused.phrase.span).noting(*notes).replace(severity="failure")


def _for_the_right_reason(
    attempt: Attempt, violations: Sequence[Violation], because: str | None, scene: Scene
) -> Iterator[Diagnostic]:
    if because is None:
        refusals = attempt.game.rules.refusals
        if accidents := [each for each in violations if refusals[each.rule].incidental]:
            rule = accidents[0].rule
            advice = Note(Message("add-because", rule=rule))
            failure = Diagnostic("refused-by-accident", rule=rule)
            yield failure.noting(*notes_on(accidents, scene.printer), advice)
    elif because not in rule_ids(violations):
        found, violations = _why(attempt, violations)
        failure = Diagnostic("wrong-reason", rule=because, found=found)
        yield failure.noting(*notes_on(violations, scene.printer))


def _refusal(attempt: Attempt, scene: Scene) -> tuple[Message, list[Note]]:
    """Why a move that should have been legal is not, with all that helps to see it."""
    game = attempt.game
    found, violations = _why(attempt, attempt.violations())
    notes = notes_on(violations, scene.printer)
    if game.player != attempt.player or game.asking:
        notes.append(Note(standing(game, scene.printer)))
    return found, notes + attempt.advice(scene.printer)


def _why(attempt: Attempt, common: Sequence[Violation]) -> tuple[Message, Sequence[Violation]]:
    if common:
        return Message("refused-because", rules=rule_ids(common)), common
    some = attempt.any_violations()
    return Message("refused-variously", rules=rule_ids(some)), some


def _key(move: Move) -> tuple[str, str]:
    """Equal for moves that differ only in the order of their cells or cards."""
    details = (value for _, value in sorted(move.details.items()))
    return move.rule, repr(
        [sorted(map(repr, value)) if type(value) is tuple else value for value in details]
    )

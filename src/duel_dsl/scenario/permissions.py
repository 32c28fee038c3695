"""The facts about what is allowed. None of them changes the position."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.engine.values import Move, Violation
from duel_dsl.scenario import choosing, facts
from duel_dsl.scenario.facts import MovePhrase
from duel_dsl.scenario.printing import say_move, say_standing
from duel_dsl.scenario.problems import Mismatch, Reason
from duel_dsl.scenario.scene import Played, Refused, Scene


def can(fact: facts.Can, scene: Scene) -> Iterator[Mismatch]:
    if not choosing.count_fitting(scene.now.game, fact.move, fact.player):
        yield _refused_but("expected it to be allowed", fact.player, fact.move, scene)


def cannot(fact: facts.Cannot, scene: Scene) -> Iterator[Mismatch]:
    game = scene.now.game
    if choosing.count_fitting(game, fact.move, fact.player):
        moves = choosing.say_moves(game, choosing.fitting(game, fact.move, fact.player))
        yield Mismatch(f"expected a refusal, found that it is allowed: {moves}", fact.move.span)
    else:
        broken = choosing.broken_by(game, fact.move, fact.player)
        yield from _for_the_right_reason(
            Refused(fact.player, fact.move, broken), fact.because, scene
        )


def ways(fact: facts.Ways, scene: Scene) -> Iterator[Mismatch]:
    game = scene.now.game
    found = choosing.count_fitting(game, fact.move, fact.player)
    if fact.wanted.admits(found):
        return
    expected = f"expected {fact.wanted} {'way' if fact.wanted.number == 1 else 'ways'}"
    if found:
        moves = choosing.say_moves(game, choosing.fitting(game, fact.move, fact.player))
        yield Mismatch(f"{expected}, found {found}", None, (Reason(f"the ways: {moves}"),))
    else:
        yield _refused_but(expected, fact.player, fact.move, scene)


def must(fact: facts.Must, scene: Scene) -> Iterator[Mismatch]:
    game = scene.now.game
    found = choosing.count_fitting(game, fact.move, fact.player)
    if not found:
        yield _refused_but("expected it to be forced", fact.player, fact.move, scene)
    elif found != game.count_moves(None, fact.player):
        fitting = set(map(_key, choosing.fitting(game, fact.move, fact.player)))
        others = choosing.say_moves(
            game, [move for move in game.moves() if _key(move) not in fitting]
        )
        yield Mismatch(f"expected no other move to be legal, found: {others}", fact.move.span)


def is_refused(fact: facts.IsRefused, scene: Scene) -> Iterator[Mismatch]:
    assert scene.latest
    if isinstance(scene.latest, Played):
        move = say_move(scene.now.game.rules, scene.latest.move)
        yield Mismatch(f"expected a refusal, found that '{move}' was legal")
    else:
        yield from _for_the_right_reason(scene.latest, fact.because, scene)


def unexpected(refused: Refused, scene: Scene) -> Mismatch:
    """A `when` that was refused, with no `it is refused` straight after it."""
    return _refused_but("expected a legal move", refused.player, refused.phrase, scene)


def _for_the_right_reason(
    refused: Refused, because: str | None, scene: Scene
) -> Iterator[Mismatch]:
    game = scene.now.game
    if because is None:
        accidents = [
            broken for broken in refused.broken if game.rules.refusals[broken.rule].incidental
        ]
        if accidents:
            rule = accidents[0].rule
            reasons = (
                *choosing.reasons_for(game, accidents),
                Reason(f"if that is meant, add 'because {rule}'"),
            )
            yield Mismatch(
                f"expected a refusal on its merits, found it refused because {rule}", None, reasons
            )
    elif because not in choosing.rule_ids(refused.broken):
        found, broken = _why(refused, scene)
        reasons = tuple(choosing.reasons_for(game, broken))
        yield Mismatch(f"expected a refusal because {because}, found it {found}", None, reasons)


def _refused_but(expected: str, player: int, phrase: MovePhrase, scene: Scene) -> Mismatch:
    game = scene.now.game
    found, broken = _why(Refused(player, phrase, choosing.broken_by(game, phrase, player)), scene)
    reasons = choosing.reasons_for(game, broken)
    if game.player != player or game.asking:
        reasons.append(Reason(say_standing(game, scene.names)))
    reasons += choosing.advice_on(game, phrase, player, scene.names)
    return Mismatch(f"{expected}, found it {found}", phrase.span, tuple(reasons))


def _why(refused: Refused, scene: Scene) -> tuple[str, Sequence[Violation]]:
    if refused.broken:
        return f"refused because {' and '.join(choosing.rule_ids(refused.broken))}", refused.broken
    some = choosing.broken_by_some(scene.now.game, refused.phrase, refused.player)
    return (
        f"refused for reasons that differ from one way to another: {', '.join(choosing.rule_ids(some))}",
        some,
    )


def _key(move: Move) -> tuple[str, str]:
    return move.rule, repr(
        [sorted(map(repr, v)) if type(v) is tuple else v for _, v in sorted(move.details.items())]
    )

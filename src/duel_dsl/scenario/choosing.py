"""A move as written, and a position → the legal moves that it stands for, or why there is none."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Violation
from duel_dsl.errors import LimitError
from duel_dsl.scenario.facts import MovePhrase
from duel_dsl.scenario.printing import say_list, say_move, say_tokens, say_values, say_violation
from duel_dsl.scenario.problems import AmbiguousMove, Reason

MOST_LISTED = 6


def patterns(game: Game, phrase: MovePhrase) -> Sequence[Move]:
    """Of the moves that share a sentence, those on offer; failing that, the actions."""
    readings: Sequence[Move] = phrase.readings
    if len(readings) == 1:
        return readings
    readings = [move for move in readings if _is_granted(game, move)] or readings
    on_offer = game.on_offer
    offered = [move for move in readings if move.rule in on_offer]
    return (
        offered
        or [move for move in readings if not game.rules.moves[move.rule].answer]
        or readings[:1]
    )


def _is_granted(game: Game, move: Move) -> bool:
    """Whether the card that it names, if it must name one, has the ability that grants it."""
    for choice in game.rules.moves[move.rule].choices:
        if choice.ability and choice.id in move.details:
            card = game.cards.get(move.details[choice.id])
            return card is not None and choice.ability in card.abilities
    return True


def fitting(game: Game, phrase: MovePhrase, player: int) -> list[Move]:
    return [move for pattern in patterns(game, phrase) for move in game.moves(pattern, player)]


def count_fitting(game: Game, phrase: MovePhrase, player: int) -> int:
    return sum(game.count_moves(pattern, player) for pattern in patterns(game, phrase))


def the_move(game: Game, phrase: MovePhrase, player: int) -> Move | None:
    """The one legal move that is meant, or None if there is none. Raises AmbiguousMove."""
    moves = fitting(game, phrase, player)
    if len(moves) > 1:
        moves = game.preferred(moves)
    if len(moves) > 1:
        message = f"This move is ambiguous: it could be any of {len(moves)}. Write one in full: {say_moves(game, moves)}."
        raise AmbiguousMove(message, phrase.span)
    return moves[0] if moves else None


def broken_by(game: Game, phrase: MovePhrase, player: int) -> tuple[Violation, ...]:
    """The rules that every way to complete the move breaks."""
    first, *others = (game.refusals(pattern, player) for pattern in patterns(game, phrase))
    return tuple(
        broken for broken in first if all(broken.rule in rule_ids(other) for other in others)
    )


def broken_by_some(game: Game, phrase: MovePhrase, player: int) -> tuple[Violation, ...]:
    found = (
        broken
        for pattern in patterns(game, phrase)
        for broken in game.refusals(pattern, player, common=False)
    )
    return tuple({broken.rule: broken for broken in found}.values())


def rule_ids(broken: Iterable[Violation]) -> list[str]:
    return list(dict.fromkeys(each.rule for each in broken))


def say_moves(game: Game, moves: Sequence[Move]) -> str:
    said = "; ".join(say_move(game.rules, move) for move in moves[:MOST_LISTED])
    return f"{said}; and {len(moves) - MOST_LISTED} more" if moves[MOST_LISTED:] else said


def reasons_for(game: Game, broken: Iterable[Violation]) -> list[Reason]:
    reasons = []
    for each in broken:
        (rule, site, values, _), message = each, say_violation(game.rules, each)
        location = site.location if site else game.rules.refusals[rule].location
        # A message of the pack's own has the values in it already.
        seen = f" ({say_values(values)})" if values and not (site and site.message) else ""
        reasons.append(Reason(f"{rule}: {message}{seen}", location))
    return reasons


def advice_on(game: Game, phrase: MovePhrase, player: int, names: Sequence[str]) -> list[Reason]:
    """What is missing for a refused move, and what would have been legal."""
    if game.player is None:
        return []
    advice = []
    # Advice is a courtesy, and must not turn a failure into an error.
    with suppress(LimitError):
        if game.player == player:
            for pattern in patterns(game, phrase):
                if missing := game.shortfall(pattern, player):
                    advice.append(Reason(f"missing: {say_tokens(missing)}"))
        advice.append(Reason(f"{names[game.player]} could instead: {_nearest_moves(game, phrase)}"))
    return advice


def _nearest_moves(game: Game, phrase: MovePhrase) -> str:
    """The legal moves that keep as many as possible of the details written."""
    pattern = patterns(game, phrase)[0]
    for kept in reversed(range(len(pattern.details) + 1)):
        if moves := game.moves(Move(pattern.rule, dict(list(pattern.details.items())[:kept]))):
            return say_moves(game, sorted(moves, key=lambda move: -_likeness(move, pattern)))
    legal = [id for id in game.on_offer if game.count_moves(Move(id, {}))]
    return say_list(dict.fromkeys(game.rules.moves[id].name for id in legal))


def _likeness(move: Move, pattern: Move) -> int:
    def members(move: Move) -> set[object]:
        return {
            item
            for value in move.details.values()
            for item in (value if type(value) in (tuple, dict) else [value])
        }

    return 2 * len(members(move) & members(pattern)) - len(members(move) - members(pattern))

"""What a bot is, and the bots that come with the program."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from duel_dsl.bots.search import FULL, choose
from duel_dsl.bots.study import knowledge_of
from duel_dsl.engine.game import Game, LegalMoves
from duel_dsl.engine.values import MoveCode

Bot = Callable[[Game, LegalMoves, Random], MoveCode]
"""Chooses among the legal moves, of which there is at least one, for the player who is to move.

It is given the real game, so it must not change it, or look at what its player cannot see:
`Game.imagine` gives a copy that is safe for both. One that thinks in `Move`s returns
`game.encode(move)`. All its chance must come from the generator that it is given.
"""

MOVES_WEIGHED = 300
ANSWERS_FOLLOWED = 20


def random_bot(game: Game, moves: LegalMoves, chance: Random) -> MoveCode:
    """Any legal move, each as likely as any other."""
    return moves.nth(int(chance.random() * moves.count))


def greedy_bot(game: Game, moves: LegalMoves, chance: Random) -> MoveCode:
    """The move that leaves its player nearest to victory, in a game imagined from their view."""
    me = game.player
    assert me is not None
    imagined = game.imagine(me, chance)
    imagined.stop_at_restart()
    tokens_before = imagined.count_tokens(me)

    def standing_after(move: MoveCode) -> tuple[float, ...]:
        """How well the player stands after a move. The earlier parts count for more."""
        trial = imagined.copy()
        trial.push(move)
        _answer_at_random(trial, me, chance)
        tokens = trial.count_tokens(me)
        gained_for_free = tokens > tokens_before and trial.turns == imagined.turns
        cards = len(trial.active_cards(me))
        return _result_for(trial, me), _progress_of(trial, me), cards, gained_for_free, tokens

    weighed = chance.sample(range(moves.count), min(moves.count, MOVES_WEIGHED))
    return max(map(moves.nth, weighed), key=standing_after)


def _answer_at_random(game: Game, player: int, chance: Random) -> None:
    """Finish a move that asks its player questions."""
    for _ in range(ANSWERS_FOLLOWED):
        if game.player != player or not game.asking:
            return
        answers = game.legal_moves()
        if not answers.count:
            return
        game.push(random_bot(game, answers, chance))


def _result_for(game: Game, player: int) -> int:
    result = game.result
    if result is None or not result.winners:
        return 0
    return 1 if player in result.winners else -1


def _progress_of(game: Game, player: int) -> float:
    # Squares favour pressing on with the victory that is nearest.
    scores = game.progress(player)
    return sum([(max(score, 0) / target) ** 2 for score, target in scores if target > 0])


def strong_bot(game: Game, moves: LegalMoves, chance: Random) -> MoveCode:
    """The best move by a search of this turn and the next round. It first studies new rules."""
    return choose(game, moves, chance, knowledge_of(game.rules), FULL)


BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "strong": strong_bot}

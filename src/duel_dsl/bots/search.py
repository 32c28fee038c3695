"""Chooses a move by playing out this turn in many ways, and the replies to the best of them.

Effort is counted in positions and never in time, so one seed gives one game on any machine.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import closing
from operator import attrgetter
from random import Random
from typing import NamedTuple

from duel_dsl.bots.judge import WIN, Errand, Judge, Knowledge, outcome_for
from duel_dsl.bots.shortlist import Shortlist
from duel_dsl.bots.weights import QUICK_WEIGHTS, WEIGHTS, Weights
from duel_dsl.engine.game import Game, LegalMoves
from duel_dsl.engine.values import MoveCode
from duel_dsl.errors import LimitError

DECIDED = WIN / 8
"""No position that is still open is worth this much."""
MOVES_A_TURN = 12
A_MOVE = 0.01
"""What each move costs, so that of two ways to the same end the shorter is taken."""
LINES_FOR_AN_ANSWER = 2
HOPELESS = 5
"""A line that seems so much worse than the best is tested only if the better ones lose."""
LINES_TO_ESCAPE = 150
"""How many ways to play a turn are tried, if need be, to find one that does not lose."""
RANDOM_MOVES = 3_000
RANDOM_GAME_LENGTH = 100


class Breadth(NamedTuple):
    """How widely one turn is searched."""

    all_moves: int
    """With no more first moves than this, each is tried."""
    width: int
    """Otherwise, and later in the turn, how many moves of each rule are."""
    followed: int
    """Of the moves of one rule that leave the turn unfinished, how many are followed up."""
    extra_actions: int
    """In all, how many optional actions are followed up."""
    is_hasty: bool = False
    """If so, an optional action is followed only by more of itself, and then by few moves."""


class Effort(NamedTuple):
    own_turn: Breadth
    lines: int
    """How many ways to play the turn are tested against the replies."""
    weights: Weights


WIDE = Breadth(all_moves=300, width=3, followed=2, extra_actions=6)
NARROW = Breadth(all_moves=0, width=2, followed=1, extra_actions=4, is_hasty=True)
NARROWEST = NARROW._replace(extra_actions=1)
FULL = Effort(WIDE, lines=4, weights=WEIGHTS)
QUICK = Effort(NARROW._replace(extra_actions=2), lines=0, weights=QUICK_WEIGHTS)


class Line(NamedTuple):
    """One way to play the rest of a turn."""

    value: float
    moves: tuple[MoveCode, ...]
    end: Game


by_value = attrgetter("value")


def choose(
    game: Game,
    moves: LegalMoves,
    chance: Random,
    knowledge: Knowledge,
    effort: Effort,
    errand: Errand | None = None,
) -> MoveCode:
    """The best move found in a game imagined from its player's view."""
    me = game.player
    assert me is not None
    if moves.count == 1:
        return moves.nth(0)
    imagined = game.imagine(me, chance)
    imagined.stop_at_restart()
    with closing(Judge(imagined, game.cards_seen(me), knowledge, effort.weights, errand)) as judge:
        search = Search(imagined, judge)
        lines = search.turn(imagined, effort.own_turn)
        if not lines:
            return moves.nth(int(chance.random() * moves.count))
        if lines[0].value > WIN - DECIDED or not effort.lines:
            return lines[0].moves[0]
        if not knowledge.economy.has_scores:
            lines = _by_random_games(lines, me, chance)
        elif game.asking:
            effort = effort._replace(lines=LINES_FOR_AN_ANSWER)
        return search.best_against_replies(lines, me, effort).moves[0]


class Search:
    def __init__(self, game: Game, judge: Judge) -> None:
        self._judge, self._shortlist = judge, Shortlist(game, judge)
        self._extra_actions = 0

    def turn(self, game: Game, breadth: Breadth) -> list[Line]:
        """Ways to finish the turn, from the best for the player who is to move."""
        self._extra_actions = breadth.extra_actions
        return sorted(self._lines(game, (), breadth), key=by_value, reverse=True)

    def _lines(self, game: Game, before: tuple[MoveCode, ...], breadth: Breadth) -> list[Line]:
        judge, player, turn = self._judge, game.player, game.turns
        assert player is not None
        finished: list[Line] = []
        unfinished: dict[Hashable, list[Line]] = {}
        for move in self._moves(game, breadth, is_first=not before):
            after, moves = game.copy(), (*before, move)
            try:
                after.push(move)
                line = Line(judge.value(after, player) - A_MOVE * len(moves), moves, after)
            except LimitError:
                continue
            if after.turns != turn or after.player is None or len(moves) >= MOVES_A_TURN:
                finished.append(line)
            else:
                # Moves that gain different cards may raise different questions.
                unfinished.setdefault((move[0], after.probe().tableau(player)), []).append(line)

        further = breadth._replace(followed=1) if before else breadth
        narrower = further._replace(width=1) if breadth.is_hasty else further
        for lines in unfinished.values():
            lines.sort(key=by_value, reverse=True)
            for line in lines[: further.followed]:
                if line.end.asking:
                    finished += self._continued(line, player, further)
                    continue
                is_a_detour = breadth.is_hasty and line.moves[-1][0] != line.moves[0][0]
                if not finished or (self._extra_actions > 0 and not is_a_detour):
                    self._extra_actions -= 1
                    finished += self._continued(line, player, narrower)
        return finished

    def _moves(self, game: Game, breadth: Breadth, is_first: bool) -> Iterable[MoveCode]:
        try:
            if is_first and breadth.all_moves:
                legal = game.legal_moves()
                if legal.count <= breadth.all_moves:
                    return legal
            return self._shortlist.moves(game, breadth.width)
        except LimitError:
            return ()

    def _continued(self, line: Line, player: int, breadth: Breadth) -> list[Line]:
        lines = self._lines(line.end, line.moves, breadth)
        if line.end.player == player or not lines:
            return lines
        # Another player was asked something, and answers as suits them.
        _, moves, end = max(lines, key=by_value)
        return [Line(self._judge.value(end, player) - A_MOVE * len(moves), moves, end)]

    def best_against_replies(self, lines: list[Line], me: int, effort: Effort) -> Line:
        """Test the most promising lines. If they all lose, go on until one does not."""
        if len({line.moves[0] for line in lines}) == 1:
            return lines[0]
        trust = self._judge.weights.foresight
        tested: list[Line] = []
        for line in _distinct_first(lines)[:LINES_TO_ESCAPE]:
            is_enough = len(tested) >= effort.lines or line.value < lines[0].value - HOPELESS
            if is_enough and max(map(by_value, tested)) > -DECIDED:
                break
            later = self._after_replies(line.end, me)
            tested.append(line._replace(value=trust * later + (1 - trust) * line.value))
        return max(tested, key=by_value)

    def _after_replies(self, game: Game, me: int) -> float:
        """The value once each other player has had a turn, and then this one."""
        has_waited = False
        for turns in range(len(self._judge.seats) + 2):
            mover = game.player
            if mover is None:
                # A win is better soon, and a loss late.
                return outcome_for(game, me) * (WIN - 100 * turns)
            lines = self.turn(game, NARROWEST if mover == me else NARROW)
            if not lines:
                break
            game = lines[0].end
            if mover == me and (has_waited or len(self._judge.seats) == 1):
                break
            has_waited |= mover != me
        return self._judge.value(game, me)


def _distinct_first(lines: list[Line]) -> list[Line]:
    """Lines of one value are usually one idea, so the repeats go to the back."""
    firsts: dict[float, Line] = {}
    repeats = []
    for line in lines:
        if firsts.setdefault(round(line.value, 6), line) is not line:
            repeats.append(line)
    return [*firsts.values(), *repeats]


def _by_random_games(lines: list[Line], me: int, chance: Random) -> list[Line]:
    """For rules with no score to judge by: rank lines by how random games from them end."""
    ranked = []
    for line in lines:
        outcomes: list[float] = []
        moves_left = RANDOM_MOVES // len(lines)
        while moves_left > 0 or not outcomes:
            game = line.end.copy()
            moves_left -= 1 + _play_at_random(game, chance)
            outcomes.append(outcome_for(game, me))
        ranked.append(line._replace(value=line.value + 50 * sum(outcomes) / len(outcomes)))
    return sorted(ranked, key=by_value, reverse=True)


def _play_at_random(game: Game, chance: Random) -> int:
    """Return how many moves were played."""
    for played in range(RANDOM_GAME_LENGTH):
        try:
            moves = game.legal_moves()
            if not moves.count:
                return played
            game.push(moves.nth(int(chance.random() * moves.count)))
        except LimitError:
            return played
    return RANDOM_GAME_LENGTH

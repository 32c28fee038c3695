"""Chooses a move by playing out this turn in many ways, and the replies to the best of them.

Effort is counted in positions and never in time, so one seed gives one game on any machine.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import NamedTuple

from duel_dsl.bots.judge import WIN, Judge, outcome_for
from duel_dsl.bots.scale import Errand, Knowledge, Scale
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
LINES_LATER_IN_A_TURN = 2
HOPELESS = 2.5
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
    """At most how many ways to play the turn are tested against the replies."""
    positions: int
    """No further line is tested once so many positions have been judged."""
    weights: Weights


WIDE = Breadth(all_moves=12, width=4, followed=2, extra_actions=6)
WIDEST = WIDE._replace(all_moves=300)
NARROW = Breadth(all_moves=0, width=2, followed=1, extra_actions=3, is_hasty=True)
NARROWEST = NARROW._replace(extra_actions=1)
FULL = Effort(WIDE, lines=7, positions=300, weights=WEIGHTS)
QUICK = Effort(NARROW._replace(extra_actions=2), lines=0, positions=0, weights=QUICK_WEIGHTS)


class Line(NamedTuple):
    """One way to play the rest of a turn."""

    value: float
    moves: tuple[MoveCode, ...]
    end: Game
    handicap: float = 0
    """What has been taken off the value of its end."""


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
    scale = Scale(imagined, game.cards_seen(me), knowledge, effort.weights, errand)
    search = Search(imagined, Judge(scale))
    if effort.lines and (move := _winning_move(imagined, me)):
        return move
    has_scores = knowledge.economy.has_scores
    lines = search.turn(imagined, effort.own_turn if has_scores or not effort.lines else WIDEST)
    if not lines:
        return moves.nth(int(chance.random() * moves.count))
    if lines[0].value > WIN - DECIDED or not effort.lines:
        return lines[0].moves[0]
    if not has_scores:
        lines = _by_random_games(lines, me, chance)
    elif not game.turn_is_fresh:
        effort = effort._replace(lines=LINES_LATER_IN_A_TURN)
    best = search.best_against_replies(lines, me, effort)
    if best.value < -DECIDED and has_scores:
        # Any move at all may be the one that blocks.
        best = search.best_against_replies(search.turn(imagined, WIDEST) or lines, me, effort)
    return best.moves[0]


def _winning_move(game: Game, me: int) -> MoveCode | None:
    """A shortlist goes by what cards need, and could miss a win of another kind."""
    moves = game.legal_moves()
    for move in moves if moves.count <= WIDEST.all_moves else ():
        after = game.copy()
        with suppress(LimitError):
            after.push(move)
            if outcome_for(after, me) == 1:
                return move
    return None


class Search:
    def __init__(self, game: Game, judge: Judge) -> None:
        self._judge, self._shortlist = judge, Shortlist(game, judge)
        self._start, self._extra_actions, self._positions = game, 0, 0

    def turn(self, game: Game, breadth: Breadth) -> list[Line]:
        """Ways to finish the turn, from the best for the player who is to move."""
        self._extra_actions = breadth.extra_actions
        return sorted(self._lines(Line(0, (), game), breadth), key=by_value, reverse=True)

    def _lines(self, start: Line, breadth: Breadth) -> list[Line]:
        _, before, game, handicap = start
        handicap += A_MOVE
        judge, player, turn = self._judge, game.player, game.turns
        assert player is not None
        finished: list[Line] = []
        unfinished: dict[Hashable, list[Line]] = {}
        for move in self._moves(game, breadth, is_first=not before):
            after, moves = game.copy(), (*before, move)
            self._positions += 1
            try:
                after.push(move)
                line = Line(judge.value(after, player) - handicap, moves, after, handicap)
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
                if line.end.probe().chance != game.probe().chance:
                    line = line._replace(handicap=line.handicap + judge.scale.weights.luck)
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
        lines = self._lines(line, breadth)
        if line.end.player == player or not lines:
            return lines
        # Another player was asked something, and answers as suits them.
        _, moves, end, handicap = max(lines, key=by_value)
        return [Line(self._judge.value(end, player) - handicap, moves, end, handicap)]

    def best_against_replies(self, lines: list[Line], me: int, effort: Effort) -> Line:
        """Test the most promising lines. If they all lose, go on until one does not."""
        if len({line.moves[0] for line in lines}) == 1:
            return lines[0]
        trust = self._judge.scale.weights.foresight
        tested: list[Line] = []
        for line in _distinct_first(lines, self._start, me)[:LINES_TO_ESCAPE]:
            is_enough = (
                len(tested) >= effort.lines
                or line.value < lines[0].value - HOPELESS
                or (len(tested) > 1 and self._positions > effort.positions)
            )
            if is_enough and max(map(by_value, tested)) > -DECIDED:
                break
            later = self._after_replies(line.end, me) - line.handicap
            tested.append(line._replace(value=trust * later + (1 - trust) * line.value))
        return max(tested, key=by_value)

    def _after_replies(self, game: Game, me: int) -> float:
        """The value once each other player has had a turn, and then this one."""
        has_waited = False
        for turns in range(len(self._judge.scale.seats) + 2):
            mover = game.player
            if mover is None:
                # A win is better soon, and a loss late.
                return outcome_for(game, me) * (WIN - 100 * turns)
            lines = self.turn(game, NARROWEST if mover == me else NARROW)
            if not lines:
                break
            game = lines[0].end
            if mover == me and (has_waited or len(self._judge.scale.seats) == 1):
                break
            has_waited |= mover != me
        return self._judge.value(game, me)


def _distinct_first(lines: list[Line], start: Game, me: int) -> list[Line]:
    """Lines that win the same cards, or none and are equal, are one idea. Repeats go last."""

    def cards(game: Game) -> Hashable:
        return tuple(game.probe().active_cards(me)), game.probe().private_cards(me)

    firsts: dict[Hashable, Line] = {}
    repeats, cards_before = [], cards(start)
    for line in lines:
        idea = cards(line.end)
        if idea == cards_before:
            idea = round(line.value, 6)
        if firsts.setdefault(idea, line) is not line:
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

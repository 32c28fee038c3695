"""The same givens and moves under two sets of rules, until a fact tells them apart."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from duel_dsl.analysis.comparison.givens import Clause, sentences
from duel_dsl.analysis.comparison.observing import Comparison
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario.arranging import arrange
from duel_dsl.scenario.describing.changes import describe_move
from duel_dsl.scenario.describing.text import scenario_text
from duel_dsl.scenario.english import PLAYERS
from duel_dsl.scenario.problems import ScenarioError, SentenceError
from duel_dsl.scenario.reader import reader_for
from duel_dsl.scenario.script import read_script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.suite import cases_in_text

Pair = tuple[Ruleset, Ruleset]
DEFAULT_PAYMENT_ODDS = 0.3


class Turn(NamedTuple):
    player: int
    move: Move
    drawn: tuple[str, ...]


class Disagreement(NamedTuple):
    clauses: Sequence[Clause]
    turns: Sequence[Turn]
    fact: str
    """It holds under the second rules, and not under the first."""

    def steps(self, rules: Ruleset, *, pinned: bool) -> list[tuple[str, str]]:
        """With `pinned`, each move says what it draws."""
        whens = [
            describe_move(rules, PLAYERS[who], move, drawn if pinned else ())
            for who, move, drawn in self.turns
        ]
        givens = sentences(self.clauses)
        return [
            *(("given", given) for given in givens),
            *(("when", when) for when in whens),
            ("then", self.fact),
        ]


class Lockstep:
    """Its methods raise DuelError for a position that either rules forbid, or in which they pass a limit."""

    def __init__(self, pair: Pair, clauses: Sequence[Clause]) -> None:
        self._clauses = clauses
        self._turns: list[Turn] = []
        (case,) = cases_in_text(
            scenario_text("", [*(("given", given) for given in sentences(clauses))])
        )
        scripts = [read_script(case, rules) for rules in pair]
        if problems := [problem for script in scripts for problem in script.problems]:
            raise ScenarioError(*problems)
        self.first, self.second = map(arrange, scripts)
        self._now = Comparison(self.first, self.second)

    def disagreement(self) -> Disagreement | None:
        for fact in self._now.facts():
            with suppress(SentenceError):
                if not _holds(fact, self.first) and _holds(fact, self.second):
                    return Disagreement(self._clauses, [*self._turns], fact)
        return None

    def random_move(self, chance: Random) -> Move | None:
        """One that both allow. Each rule is as likely as another, however many ways it has."""
        moves = self._now.shared_moves()
        if not moves:
            return None
        rule = chance.choice(list(dict.fromkeys(move.rule for move in moves)))
        move = chance.choice([move for move in moves if move.rule == rule])
        return (
            without_payment(self.second.rules, move)
            if chance.random() < DEFAULT_PAYMENT_ODDS
            else move
        )

    def play(self, move: Move) -> bool:
        """Whether it stood for one legal move in each game, and so was played."""
        player, first, second = (
            self.second.player,
            _meant(self.first, move),
            _meant(self.second, move),
        )
        if player is None or first is None or second is None:
            return False
        self.first.play(first)
        self._turns.append(Turn(player, move, self.second.play(second)))
        self._now = Comparison(self.first, self.second)
        return True


def replay(pair: Pair, clauses: Sequence[Clause], moves: Sequence[Move]) -> Disagreement | None:
    """The first disagreement on the way, passing over the moves that are not legal."""
    with suppress(DuelError):
        games = Lockstep(pair, clauses)
        found = games.disagreement()
        for move in moves:
            if not found and games.play(move):
                found = games.disagreement()
        return found
    return None


def without_payment(rules: Ruleset, move: Move) -> Move:
    payments = [choice.id for choice in rules.moves[move.rule].choices if choice.form == "pay"]
    return Move(move.rule, {id: value for id, value in move.details.items() if id not in payments})


def _meant(game: Game, move: Move) -> Move | None:
    moves = game.preferred(game.moves(move))
    return moves[0] if len(moves) == 1 else None


def _holds(fact: str, game: Game) -> bool:
    return not Session(game, reader_for(game.rules), remembers=False).then(fact)

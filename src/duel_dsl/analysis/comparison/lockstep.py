"""Plays the same givens and moves under two sets of rules, until a fact shows what is different."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple, Protocol

from duel_dsl.analysis.comparison.clauses import merged, restated
from duel_dsl.analysis.comparison.contrasts import Contrast
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import ImpossibleDraw, Move
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, ids_in
from duel_dsl.language.printer import Printer, Sentence
from duel_dsl.language.reader import reader_for
from duel_dsl.scenario.describe.changes import describe_changes, describe_standing
from duel_dsl.scenario.given.arrange import arrange, script_of
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Played

Pair = tuple[Ruleset, Ruleset]
DEFAULT_PAYMENT_ODDS = 0.3
OTHER_SEEDS = range(1, 24)
"""To tell a rule from luck."""


class Finding(NamedTuple):
    """Givens, moves, and facts that then hold under the second rules and not under the first."""

    clauses: Sequence[Fact]
    played: Sequence[Played]
    facts: Sequence[Fact]
    pinned: bool = True
    """Whether each move says what it draws. It cannot, if the two rules draw differently."""

    @property
    def moves(self) -> list[Move]:
        return [each.move for each in self.played]

    def steps(self, printer: Printer) -> list[Sentence]:
        return [
            *(printer.step("given", given) for given in merged(self.clauses)),
            *(printer.step("when", each.as_play(pinned=self.pinned)) for each in self.played),
            *(printer.step("then", fact) for fact in self.facts),
        ]


class Playout(Protocol):
    """A position that a search plays on. Its methods raise DuelError if the rules forbid it."""

    game: Game
    """The game under the second rules."""

    def legal_moves(self) -> list[Move]: ...

    def play(self, move: Move) -> bool:
        """Play a move, which may leave its payment out. Returns whether it was legal."""

    def finding(self) -> Finding | None: ...


Starter = Callable[[Sequence[Fact]], Playout]
"""Begins a playout from some clauses."""


class Lockstep:
    """A playout under both rules, which looks for a fact that both can read."""

    def __init__(self, pair: Pair, clauses: Sequence[Fact]) -> None:
        self._pair, self._clauses = pair, clauses
        givens = merged(clauses)
        self._scripts = [
            script_of(rules, [restated(given, pair[1], rules) for given in givens])
            for rules in pair
        ]
        self._first, self.game = map(arrange, self._scripts)
        self._played: list[Played] = []
        self._pinned = True
        self._contrast = Contrast(self._first, self.game)

    def legal_moves(self) -> list[Move]:
        return self._contrast.shared_moves()

    def play(self, move: Move) -> bool:
        player, first, second = self.game.player, _meant(self._first, move), _meant(self.game, move)
        if player is None or first is None or second is None:
            return False
        drawn = self.game.play(second)
        # Both are made to draw alike, or one more draw would shift all the chance that follows.
        try:
            self._first.play(first, drawn)
        except ImpossibleDraw:
            self._first.play(first)
            self._pinned = False
        self._played.append(Played(player, move, (), drawn))
        self._contrast = Contrast(self._first, self.game)
        return True

    def finding(self) -> Finding | None:
        """With a fact that holds under every seed, if there is one."""
        first, second = self._pair
        old_games = _OtherSeeds(self._first, self._scripts[0], self._played, self._pinned)
        new_games = _OtherSeeds(self.game, self._scripts[1], self._played, self._pinned)
        fallback = None
        for proposal in self._contrast.proposals():
            with suppress(SentenceError):
                old, new = restated(proposal, second, first), restated(proposal, second, second)
                if _holds(old, self._first) or not _holds(new, self.game):
                    continue
                found = Finding(self._clauses, [*self._played], [proposal], self._pinned)
                if all(game and _holds(new, game) for game in new_games):
                    # One more card or draw shifts all later chance. So under the first rules,
                    # a fact that is merely likely may be false by luck.
                    is_never_so = not any(game and _holds(old, game) for game in old_games)
                    if is_never_so or new_games.are_alike:
                        return found
                elif not fallback and old_games.are_alike:
                    # Only the second rules leave anything to chance, and that is the difference.
                    fallback = found
        return fallback


class _OtherSeeds:
    """A game as it would be under other seeds, after the same moves. Each is played when needed.

    It is None under a seed that makes a move illegal.
    """

    def __init__(self, game: Game, script: Script, played: Sequence[Played], pinned: bool) -> None:
        self._game, self._script, self._played, self._pinned = game, script, played, pinned
        self._games: dict[int, Game | None] = {}

    def __iter__(self) -> Iterator[Game | None]:
        for seed in OTHER_SEEDS:
            if seed not in self._games:
                self._games[seed] = self._replayed(seed)
            yield (game := self._games[seed])
            if game and not game.has_used_chance(seed):
                # Every other seed would give this very game.
                return

    @cached_property
    def are_alike(self) -> bool:
        """Whether nothing was left to chance."""
        end = self._game.snapshot()
        return all(other and other.snapshot() == end for other in self)

    def _replayed(self, seed: int) -> Game | None:
        game = arrange(self._script, seed=seed)
        for played in self._played:
            if not (move := _meant(game, played.move)):
                return None
            try:
                game.play(move, played.drawn if self._pinned else ())
            except ImpossibleDraw:
                return None
        return game


class Showcase:
    """A playout under the second rules alone, which looks for a use of something that they add."""

    def __init__(self, rules: Ruleset, novelties: Collection[str], clauses: Sequence[Fact]) -> None:
        self._novelties, self._clauses = novelties, clauses
        self.game = arrange(
            script_of(rules, [restated(given, rules, rules) for given in merged(clauses)])
        )
        self._before = self.game
        self._played: list[Played] = []

    def legal_moves(self) -> list[Move]:
        moves = self.game.moves()
        return [move for move in moves if self._is_novel(move)] or moves

    def play(self, move: Move) -> bool:
        player, complete = self.game.player, _meant(self.game, move)
        if player is None or complete is None:
            return False
        self._before = self.game.copy()
        self._played.append(Played(player, move, (), self.game.play(complete)))
        return True

    def finding(self) -> Finding | None:
        if not self._played:
            return None
        changes = describe_changes(LivePosition(self._before), LivePosition(self.game))
        told = [*changes, *describe_standing(self.game)]
        if self._played[-1].move.rule not in self._novelties and not any(
            map(self._uses_a_novelty, told)
        ):
            return None
        # Changes are measured over a whole run of moves, so after several only states are told.
        if self._played[1:]:
            told = [fact for fact in told if not isinstance(fact, facts.Changes)]
        return Finding(self._clauses, [*self._played], told)

    def _is_novel(self, part: object) -> bool:
        return any(id in self._novelties for id in ids_in(part))

    def _uses_a_novelty(self, fact: Fact) -> bool:
        """A card that is only dealt or put aside has not been used."""
        if isinstance(fact, facts.Cards):
            places = self.game.rules.places
            if not places[fact.holder.spot.id].active and any(
                each.active for each in places.values()
            ):
                return fact.holder.spot.id in self._novelties
        return self._is_novel(fact)


def random_move(playout: Playout, chance: Random) -> Move | None:
    """A legal move. Each rule is as likely as another, however many ways it has."""
    moves = playout.legal_moves()
    if not moves:
        return None
    rule = chance.choice(list(dict.fromkeys(move.rule for move in moves)))
    move = chance.choice([move for move in moves if move.rule == rule])
    pays_by_default = chance.random() < DEFAULT_PAYMENT_ODDS
    return without_payment(playout.game.rules, move) if pays_by_default else move


def replay(start: Starter, clauses: Sequence[Fact], moves: Sequence[Move]) -> Finding | None:
    """The first finding on the way, passing over the moves that are not legal."""
    with suppress(DuelError):
        playout = start(clauses)
        found = playout.finding()
        for move in moves:
            if not found and playout.play(move):
                found = playout.finding()
        return found
    return None


def without_payment(rules: Ruleset, move: Move) -> Move:
    payments = [choice.id for choice in rules.moves[move.rule].choices if choice.form == "pay"]
    return Move(move.rule, {id: value for id, value in move.details.items() if id not in payments})


def _meant(game: Game, move: Move) -> Move | None:
    moves = game.preferred(game.moves(move))
    return moves[0] if len(moves) == 1 else None


def _holds(fact: Fact, game: Game) -> bool:
    return not Session(game, reader_for(game.rules), remembers=False).check(fact)

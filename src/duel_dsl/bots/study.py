"""Learns what a pack's abilities are worth, by short experiments in games against itself.

Scores and prices can be read off a card, but an ability can do anything. So a player is given a
card that has it, in positions from a few games, and is compared with the same player without it:
first when its questions have been answered, and again some turns later.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from typing import NamedTuple

from duel_dsl.bots.economy import read_economy
from duel_dsl.bots.judge import Judge, Knowledge
from duel_dsl.bots.search import DECIDED, QUICK, choose
from duel_dsl.bots.weights import WEIGHTS
from duel_dsl.cache import cached
from duel_dsl.engine.game import Game
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Ruleset

GAMES = 8
ROUNDS_SAMPLED = (3, 7, 11)
ROUNDS_FOLLOWED = 6
MOVES_A_TURN = 20
SAMPLES_AT_ONCE = 9
SAMPLES_AT_FIRST = 6
MOST_SAMPLES_FOLLOWED = 600
"""In all, so that a pack with very many abilities takes no longer."""
DOUBTFUL, CERTAIN = 1.3, 2.8
"""In standard errors: when a lasting effect is worth more samples, and when it is believed."""
LEAST_DEVIATION = 3.0
WHOLE_GAME = 2.5
"""How much more an ability does in a whole game than in the rounds that are followed."""
TRUST_IN_PRICE = 0.7
"""Failing better evidence, a lasting ability is worth this share of what its card's price says."""


def knowledge_of(rules: Ruleset, progress: Callable[[float], object] = bool) -> Knowledge:
    """Study the rules, unless that was done before. `progress` is told the share that is done."""
    if Knowledge not in rules.derived:
        key = rules.fingerprint + bytes([len(rules.seats)])
        rules.derived[Knowledge] = (
            cached("knowledge", key, lambda: _study(rules, progress))
            if rules.fingerprint
            else _study(rules, progress)
        )
    knowledge: Knowledge = rules.derived[Knowledge]
    return knowledge


def _study(rules: Ruleset, progress: Callable[[float], object]) -> Knowledge:
    plain = Knowledge(read_economy(rules), {}, {})
    groups: dict[tuple[str, ...], list[str]] = {}
    for id, printed in rules.cards.items():
        if printed.abilities:
            groups.setdefault(printed.abilities, []).append(id)
    if not (groups and rules.row_for_gains and plain.economy.has_scores):
        return plain

    laboratory = _Laboratory(rules, plain, MOST_SAMPLES_FOLLOWED // len(groups))
    learnt = Knowledge(plain.economy, {}, {})
    for done, (abilities, cards) in enumerate(groups.items()):
        progress(done / len(groups))
        at_once, lasting = laboratory.measure(cards)
        for card in map(laboratory.numbers.__getitem__, cards):
            learnt.at_once[card] = at_once
            if lasting is not None:
                learnt.lasting[card] = lasting
            elif any(rules.abilities[id].gained < 0 for id in abilities):
                learnt.lasting[card] = max(laboratory.unexplained_price(card) - at_once, 0)
    return learnt


class _Sample(NamedTuple):
    """The start of a turn, with a judge for all that follows from it."""

    game: Game
    player: int
    judge: Judge
    seed: int


class _Laboratory:
    def __init__(self, rules: Ruleset, knowledge: Knowledge, most_followed: int) -> None:
        self._rules, self._knowledge, self._most_followed = rules, knowledge, most_followed
        self.numbers = {id: number for number, id in enumerate(rules.cards)}
        self._samples = sorted(self._sample_games(), key=lambda sample: sample.seed)
        self._controls: dict[tuple[int, int], float | None] = {}

    def _sample_games(self) -> Iterator[_Sample]:
        for seed in range(GAMES):
            game, chance = Game.new(self._rules, seed), Random(seed)
            for round in ROUNDS_SAMPLED:
                if not self._play(game, round * len(self._rules.seats) + seed % 2, chance):
                    break
                if game.player is not None and not game.asking:
                    judge = Judge(game.copy(), (), self._knowledge, WEIGHTS)
                    yield _Sample(game.copy(), game.player, judge, chance.getrandbits(32))

    def _play(self, game: Game, until_turn: int, chance: Random) -> bool:
        """Play until that turn begins or the game ends, and say whether all went well."""
        try:
            for _ in range(MOVES_A_TURN * max(until_turn - game.turns, 1)):
                if game.player is None or game.turns >= until_turn:
                    return True
                if not (moves := game.legal_moves()).count:
                    break
                game.push(choose(game, moves, chance, self._knowledge, QUICK))
        except LimitError:
            pass
        return False

    def measure(self, cards: list[str]) -> tuple[float, float | None]:
        """What these cards' abilities give at once and, if it is beyond doubt, over a game."""
        trials = list(self._trials(cards))
        soon = [self._surplus(*trial, turns=1) for trial in trials[:SAMPLES_AT_ONCE]]
        at_once = median([value for value in soon if value is not None] or [0])
        turns, later = ROUNDS_FOLLOWED * len(self._rules.seats), []
        for trial in trials[: self._most_followed]:
            if (surplus := self._surplus(*trial, turns=turns)) is not None:
                later.append(surplus - at_once)
            if len(later) >= SAMPLES_AT_FIRST and _errors_from_zero(later) < DOUBTFUL:
                break
        is_certain = _errors_from_zero(later) > CERTAIN
        return at_once, WHOLE_GAME * fmean(later) if is_certain else None

    def _trials(self, cards: list[str]) -> Iterator[tuple[_Sample, str]]:
        """Each sample, with one of these cards that nobody has there."""
        for index, sample in enumerate(self._samples):
            spots = {card: sample.game.spot_of(card) for card in cards}
            if free := [card for card, spot in spots.items() if spot and spot.player is None]:
                yield sample, free[index % len(free)]

    def _surplus(self, sample: _Sample, card: str, turns: int) -> float | None:
        """How much more the card has given, that many turns on, than can be read off it."""
        if (sample.seed, turns) not in self._controls:
            self._controls[sample.seed, turns] = self._value_after(sample, None, turns)
        without, given = self._controls[sample.seed, turns], self._value_after(sample, card, turns)
        if without is None or given is None:
            return None
        outlook = sample.judge.outlook(sample.game.probe(), sample.player)
        return given - without - outlook.gain(self.numbers[card])

    def _value_after(self, sample: _Sample, card: str | None, turns: int) -> float | None:
        game = sample.game.copy()
        try:
            if card:
                game.grant(sample.player, card)
        except LimitError:
            return None
        if not self._play(game, game.turns + turns, Random(sample.seed)):
            return None
        value, whole = sample.judge.value(game, sample.player), self._knowledge.economy.price_to_win
        return value if abs(value) < DECIDED else whole * WEIGHTS.victory * (value > 0 or -1)

    def unexplained_price(self, card: int) -> float:
        """What a card should be worth by its price, beyond its scores and discounts."""
        game, economy = Game.new(self._rules), self._knowledge.economy
        outlook = Judge(game, (), self._knowledge, WEIGHTS).outlook(game.probe(), 0)
        prices = economy.prices
        if card not in prices:
            return 0
        rate = sum(map(outlook.gain, prices)) / sum(map(sum, prices.values()))
        return TRUST_IN_PRICE * (rate * sum(prices[card]) - outlook.gain(card))


def _errors_from_zero(values: list[float]) -> float:
    """How many standard errors their mean is from zero."""
    if len(values) < SAMPLES_AT_FIRST:
        return 0
    return abs(fmean(values)) * sqrt(len(values)) / max(stdev(values), LEAST_DEVIATION)

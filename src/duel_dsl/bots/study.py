"""Learns what a pack's abilities are worth, by short experiments in games against itself.

Scores and prices can be read off a card, but an ability can do anything. So a player is given a
card that has it, in positions from a few games, and is compared with the same player without it:
first when its questions have been answered, and again some turns later.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, count, islice, takewhile
from math import copysign, sqrt
from random import Random
from statistics import fmean, median, stdev
from typing import NamedTuple

from duel_dsl.bots.economy import read_economy
from duel_dsl.bots.judge import Judge
from duel_dsl.bots.scale import Knowledge, Scale
from duel_dsl.bots.search import DECIDED, QUICK, choose
from duel_dsl.bots.weights import WEIGHTS
from duel_dsl.cache import cached
from duel_dsl.engine.game import Game
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import NONE

GAMES = 10
ROUNDS_SAMPLED = (3, 7, 11)
ROUNDS_FOLLOWED = 6
MOVES_A_TURN = 20
SAMPLES_AT_ONCE = 9
SAMPLES_AT_FIRST = 6
SAMPLES_OF_TURNS = 5
MOST_SAMPLES, MOST_TURNS_FOLLOWED = 900, 6_000
"""In all, so that a pack with very many abilities or seats takes no longer."""
DOUBTFUL, CERTAIN = 1.3, 2.8
"""In standard errors: when a lasting effect is worth more samples, and when it is believed."""
LEAST_DEVIATION = 3.0
DEALS_FOR_REWARDS = 5
LEAST_REWARD = 1.0
MOST_CARDS_GRANTED, LONGEST_CLIMB = 30, 1_000
WHOLE_GAME = 2.5
"""How much more an ability does in a whole game than in the rounds that are followed."""
TRUST_IN_PRICE = 0.55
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
    plain = Knowledge(read_economy(rules), {}, {}, {}, {})
    groups: dict[tuple[str, ...], list[str]] = {}
    for id, printed in rules.cards.items():
        if printed.abilities:
            groups.setdefault(printed.abilities, []).append(id)
    if not (rules.row_for_gains and plain.economy.has_scores):
        return plain
    plain = _with_milestones(rules, plain)
    if not groups:
        return plain

    laboratory = _Laboratory(rules, plain, len(groups))
    learnt = plain._replace(at_once={}, lasting={})
    for done, (abilities, cards) in enumerate(groups.items()):
        progress(done / len(groups))
        at_once, lasting = laboratory.at_once(cards), None
        is_lasting = any(_is_lasting(rules, id) for id in abilities)
        if is_lasting or laboratory.leaves_a_mark(cards):
            lasting = laboratory.lasting(cards, at_once)
        for card in map(laboratory.numbers.__getitem__, cards):
            learnt.at_once[card] = at_once
            if lasting is not None:
                learnt.lasting[card] = lasting
            elif is_lasting:
                learnt.lasting[card] = max(laboratory.unexplained_price(card) - at_once, 0)
    return learnt


def _is_lasting(rules: Ruleset, ability: str) -> bool:
    """Whether it does more than its steps on being gained."""
    parts = {site.path[2:3] for site in rules.sites if site.path[:2] == ("abilities", ability)}
    return rules.abilities[ability].gained == NONE or bool(parts - {(), ("gained",)})


def _with_milestones(rules: Ruleset, plain: Knowledge) -> Knowledge:
    """Find what a player is given as each total rises that some trigger watches."""
    learnt = plain._replace(milestones={}, rewards={})
    for id in rules.events.passes:
        if id not in rules.quantities:
            continue
        deals = [_rewards_for(id, rules, plain, seed) for seed in range(DEALS_FOR_REWARDS)]
        if marks := {at: fmean([deal.get(at, 0) for deal in deals]) for at in sorted(deals[0])}:
            earned: list[float] = [0]
            for mark, reward in marks.items():
                steps = mark - len(earned) + 1
                earned += [reward * step / steps for step in range(1, steps)] + [0]
            learnt.milestones[id] = earned
            learnt.rewards[id] = list(accumulate(marks.get(at, 0) for at in range(len(earned))))
    return learnt


def _rewards_for(total: str, rules: Ruleset, knowledge: Knowledge, seed: int) -> dict[int, float]:
    """By value, what it brings. A player is given plain cards that raise the total, least first."""
    field, game, marks = rules.quantities[total].sums, Game.new(rules, seed), {}
    cards = [card for card in rules.cards.values() if card.fields.get(field, 0) > 0]
    cards.sort(key=lambda card: (bool(card.abilities), card.fields[field]))
    chance, numbers = Random(0), list(rules.cards)
    with suppress(LimitError):
        _answer(game, knowledge, chance)
        judge = Judge(Scale(game, (), knowledge, QUICK.weights))
        for card in takewhile(lambda card: not card.abilities, cards[:MOST_CARDS_GRANTED]):
            player = game.player
            if player is None or game.asking or not game.spot_of(card.id):
                break
            outlook = judge.outlook(game.copy().probe(), player)
            expected = judge.value(game, player) + outlook.gain(numbers.index(card.id))
            game.grant(player, card.id)
            _answer(game, knowledge, chance)
            surplus, reached = (
                judge.value(game, player) - expected,
                game.probe().total(player, total),
            )
            if LEAST_REWARD < abs(surplus) < DECIDED and 0 < reached < LONGEST_CLIMB:
                marks[reached] = surplus
    return marks


def _answer(game: Game, knowledge: Knowledge, chance: Random) -> None:
    for _ in range(MOVES_A_TURN):
        if game.asking and (moves := game.legal_moves()).count:
            game.push(choose(game, moves, chance, knowledge, QUICK))


class _Sample(NamedTuple):
    """The start of a turn, with a judge for all that follows from it."""

    game: Game
    player: int
    judge: Judge
    seed: int


class _Laboratory:
    def __init__(self, rules: Ruleset, knowledge: Knowledge, subjects: int) -> None:
        self._rules, self._knowledge = rules, knowledge
        self._most_at_once = min(max(MOST_SAMPLES // subjects, 1), SAMPLES_AT_ONCE)
        self._most_followed = MOST_TURNS_FOLLOWED // (subjects * ROUNDS_FOLLOWED * len(rules.seats))
        self.numbers = {id: number for number, id in enumerate(rules.cards)}
        self._samples: list[_Sample] = []
        self._more_samples = self._sample_games()
        self._played: dict[tuple[int, str | None, int], Game | None] = {}

    def _sample_games(self) -> Iterator[_Sample]:
        for seed in range(GAMES):
            game, chance = Game.new(self._rules, seed), Random(seed)
            game.stop_at_restart()
            for round in ROUNDS_SAMPLED:
                if not self._play(game, round * len(self._rules.seats) + seed % 2, chance):
                    break
                if game.player is not None and not game.asking:
                    judge = Judge(Scale(game, (), self._knowledge, WEIGHTS))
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

    def at_once(self, cards: list[str]) -> float:
        """What these cards' abilities give as they are gained, with any extra turn."""
        trials = list(islice(self._trials(cards), self._most_at_once))
        found = [self._surplus(sample, card, turns=0) for sample, card in trials]
        at_once = fmean([surplus for surplus in found if surplus is not None] or [0])
        # The turn that is played may win an extra one by itself, so one sample is not enough.
        return at_once + WEIGHTS.tempo * median(
            [self._turns_gained(*trial) for trial in trials[:SAMPLES_OF_TURNS]] or [0]
        )

    def _turns_gained(self, sample: _Sample, card: str) -> int:
        without, given = self._after(sample, None, 1), self._after(sample, card, 1)
        if not (without and given) or None in (without.player, given.player):
            return 0
        return (given.player == sample.player) - (without.player == sample.player)

    def leaves_a_mark(self, cards: list[str]) -> bool:
        """Whether gaining one changes a counter for longer than the turn."""
        for sample, card in islice(self._trials(cards), 2):
            without, given = self._after(sample, None, 1), self._after(sample, card, 1)
            if without and given and without.snapshot().counters != given.snapshot().counters:
                return True
        return False

    def lasting(self, cards: list[str], at_once: float) -> float | None:
        """What they give over a whole game, if that is beyond doubt."""
        turns, found = ROUNDS_FOLLOWED * len(self._rules.seats), []
        for sample, card in islice(self._trials(cards), self._most_followed):
            if (surplus := self._surplus(sample, card, turns)) is not None:
                found.append(surplus - at_once)
            if len(found) >= SAMPLES_AT_FIRST and _errors_from_zero(found) < DOUBTFUL:
                break
        return WHOLE_GAME * fmean(found) if _errors_from_zero(found) > CERTAIN else None

    def _trials(self, cards: list[str]) -> Iterator[tuple[_Sample, str]]:
        """Each sample, with one of these cards that nobody has there."""
        for index in count():
            # Most abilities need only a few samples, so games are played as they are needed.
            self._samples += islice(self._more_samples, int(index == len(self._samples)))
            if index == len(self._samples):
                return
            sample = self._samples[index]
            spots = {card: sample.game.spot_of(card) for card in cards}
            if free := [card for card, spot in spots.items() if spot and spot.player is None]:
                yield sample, free[index % len(free)]

    def _surplus(self, sample: _Sample, card: str, turns: int) -> float | None:
        """How much more the card has given, that many turns on, than can be read off it."""
        without, given = self._after(sample, None, turns), self._after(sample, card, turns)
        if without is None or given is None:
            return None
        plain = sample.judge.outlook(sample.game.probe(), sample.player).gain(self.numbers[card])
        return self._value(sample, given) - self._value(sample, without) - plain

    def _after(self, sample: _Sample, card: str | None, turns: int) -> Game | None:
        """The game that many turns after its player is given the card. None if it goes wrong."""
        key = sample.seed, card, turns
        if key not in self._played:
            self._played[key], game = None, sample.game.copy()
            with suppress(LimitError):
                if card:
                    game.grant(sample.player, card)
                    _answer(game, self._knowledge, Random(sample.seed))
                if self._play(game, game.turns + turns, Random(sample.seed)):
                    self._played[key] = game
        return self._played[key]

    def _value(self, sample: _Sample, game: Game) -> float:
        """A game that is over counts as a lead of one whole victory."""
        value = sample.judge.value(game, sample.player)
        whole = (WEIGHTS.progress + WEIGHTS.finish) * self._knowledge.economy.price_to_win
        return value if abs(value) < DECIDED else copysign(whole, value)

    def unexplained_price(self, card: int) -> float:
        """What a card should be worth by its price, beyond its scores and discounts."""
        game, economy = Game.new(self._rules), self._knowledge.economy
        outlook = Judge(Scale(game, (), self._knowledge, WEIGHTS)).outlook(game.probe(), 0)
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

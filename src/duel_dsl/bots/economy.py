"""What a pack's cards cost and give, read from its declarations with no game played."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.engine.probe import Counts, Probe, Purchase, purchases_of
from duel_dsl.ir.nodes import Constant
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import KIND

USUAL_CARDS_TO_WIN = 12
"""For rules in which cards bring no victory nearer, or nothing is bought."""
USUAL_PRICE = 5
MOST_CARDS_TO_WIN = 60
DEALS = 100
LARGEST_DISCOUNT = 50


class Economy(NamedTuple):
    """A card is known by its number, and a list by kind has the tokens and then the markers."""

    has_scores: bool
    """Whether any victory has a score and a target."""
    cards_to_win: float
    odds: list[float]
    """For each victory with a score, how often cards taken at random meet it first."""
    usual_price: float
    prices: dict[int, Counts]
    """At the start of a game, for each card that has one."""
    dearest: list[int | None]
    """By kind, the card that costs most of it, and so shows best what a player's discount is."""
    savings: list[list[float]]
    """By kind and by discount, the tokens that it saves on the average card."""
    discounts: dict[int, list[tuple[int, int]]]
    """By card, each kind whose price it cuts, and by how much."""
    rarity: list[float]
    """By kind of token, the usual count in the box over its own."""
    needed_markers: list[int]
    """The kinds of marker that some move asks for."""

    @property
    def price_to_win(self) -> float:
        """What the cards that a win takes cost before any discount."""
        return self.cards_to_win * self.usual_price


def read_economy(rules: Ruleset) -> Economy:
    game = Game.new(rules)
    probe, purchases = game.probe(), purchases_of(rules)
    found = {card: _price(probe, purchases, card) for card in range(len(rules.cards))}
    prices = {card: price for card, price in found.items() if price and any(price)}
    kinds = range(len(rules.tokens))
    columns = [[price[kind] for price in prices.values()] for kind in kinds]
    dearest = [max(prices, key=lambda card: prices[card][kind], default=None) for kind in kinds]
    cards_to_win, odds = _races(probe, list(prices))
    usual_price = fmean(map(sum, prices.values())) if prices else USUAL_PRICE
    counts = [max(kind.count, 1) for kind in rules.tokens]
    usual_count = sorted(counts)[len(counts) // 2] if counts else 1
    economy = Economy(
        has_scores=bool(probe.progress(0)),
        cards_to_win=cards_to_win,
        odds=odds,
        usual_price=usual_price,
        prices=prices,
        dearest=[
            card if any(column) else None for card, column in zip(dearest, columns, strict=True)
        ],
        savings=[_savings(column) for column in columns],
        discounts={},
        rarity=[usual_count / count for count in counts],
        needed_markers=_needed_markers(rules),
    )
    for card in found:
        cuts = discount_of(probe.supposing(0, card), 0, purchases, economy)
        economy.discounts[card] = [(kind, cut) for kind, cut in enumerate(cuts) if cut]
    return economy


def discount_of(
    probe: Probe, player: int, purchases: Sequence[Purchase], economy: Economy
) -> list[int]:
    """By kind, how much less the player pays than at the start of a game."""
    cuts = []
    for kind, card in enumerate(economy.dearest):
        if card is None or (price := _price(probe, purchases, card, player)) is None:
            cuts.append(0)
        else:
            cuts.append(max(economy.prices[card][kind] - price[kind], 0))
    return cuts


def _price(
    probe: Probe, purchases: Sequence[Purchase], card: int, player: int = 0
) -> Counts | None:
    return probe.price(player, purchases[0], card) if purchases else None


def _savings(costs: list[int]) -> list[float]:
    if not costs:
        return [0.0]
    return [
        fmean([min(cost, cut) for cost in costs])
        for cut in range(min(max(costs), LARGEST_DISCOUNT) + 1)
    ]


def _races(probe: Probe, cards: list[int]) -> tuple[float, list[float]]:
    """How many cards, taken at random, it takes to meet some victory, and the odds of each."""
    chance, most = Random(0), min(len(cards), MOST_CARDS_TO_WIN)
    races = [_race(probe, chance.sample(cards, most)) for _ in range(DEALS)]
    # One made-up win each leaves something to a victory that cards alone never meet.
    wins = [1 + sum(met) for met in zip(*[met for _, met in races], strict=True)]
    return fmean([count for count, _ in races]), [each / sum(wins) for each in wins]


def _race(probe: Probe, cards: list[int]) -> tuple[int, list[bool]]:
    for count, card in enumerate(cards, 1):
        probe = probe.supposing(0, card)
        if any(met := [score >= target > 0 for score, target in probe.progress(0)]):
            return count, met
    return USUAL_CARDS_TO_WIN, [False] * len(probe.progress(0))


def _needed_markers(rules: Ruleset) -> list[int]:
    named = {
        part.value
        for move in rules.moves.values()
        for expression in move.expressions()
        for part in expression.walk()
        if isinstance(part, Constant) and part.type == KIND
    }
    return [kind for kind in range(len(rules.tokens), len(rules.kinds)) if kind in named]

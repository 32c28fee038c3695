"""What follows from one player's cards: their worth, and what each further card would bring."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from math import exp
from operator import mul

from duel_dsl.bots.economy import discount_of
from duel_dsl.bots.market import Market, Purse
from duel_dsl.bots.scale import Scale
from duel_dsl.engine.probe import Counts, Probe, Purchase, Substitute

SELDOM_NEEDED = 0.5
"""The worth of a token that no card costs, or of covering one token of a single kind."""


class Outlook:
    def __init__(self, scale: Scale, probe: Probe, player: int) -> None:
        self._scale, self._player, self._probe = scale, player, probe
        economy, _, lasting, milestones, _ = scale.knowledge
        self._cuts = discount_of(probe, player, scale.purchases, economy)
        self._progress_worth = scale.progress_worth(probe.progress(player))
        self._totals = {id: probe.total(player, id) for id in milestones}

        self.assets = sum(map(scale.discount_worth, range(len(self._cuts)), self._cuts))
        """What the cards are worth, apart from their progress."""
        for card in probe.active_cards(player) if lasting else ():
            if scale.errand != (player, card):
                self.assets += scale.time_left * lasting.get(card, 0)
        for id, earned in milestones.items():
            self.assets += scale.weights.milestone * _at(earned, self._totals[id])

        substitutes = probe.substitutes(player, scale.purchases[0]) if scale.purchases else []
        values = self._token_values(len(probe.hand(player)), substitutes)
        self._purse = Purse.of(values, substitutes, economy.needed_markers)
        self._offers: list[dict[int, tuple[Counts, float]]] = [{} for _ in scale.purchases]
        self._markets: dict[Hashable, Market] = {}

    def _token_values(self, kinds: int, substitutes: list[Substitute]) -> list[float]:
        """By kind, what one is worth with no card in mind. Markers come last."""
        scale = self._scale
        economy, weights = scale.knowledge.economy, scale.weights
        efforts = zip(scale.tables.effort, economy.dearest, strict=True)
        values = [SELDOM_NEEDED if card is None else effort for effort, card in efforts]
        for spend, covers, covered, _ in substitutes:
            worth = covers * (weights.wild if len(covered) > 1 else SELDOM_NEEDED)
            for kind, count in enumerate(spend):
                if count:
                    values[kind] = max(values[kind], worth / sum(spend))
        is_needed = [kind in economy.needed_markers for kind in range(len(values), kinds)]
        return [scale.token * value for value in values] + [weights.marker * n for n in is_needed]

    def tokens_worth(self, hand: Counts) -> float:
        worth: float = sum(map(mul, hand, self._purse.values))
        return worth

    def market(self, probe: Probe) -> Market:
        key = probe.wares(self._player), probe.private_cards(self._player)
        if (market := self._markets.get(key)) is None:
            market = self._markets[key] = self._new_market(*key)
        return market

    def _new_market(self, wares: Sequence[Counts], private: Counts) -> Market:
        scale, weights = self._scale, self._scale.weights
        seen, offers = scale.seen[self._player], []
        errand = scale.errand.card if scale.errand and scale.errand.player == self._player else None
        shared = weights.prospect * (1 - weights.contest)
        for purchase, cards, known in zip(scale.purchases, wares, self._offers, strict=True):
            for card in cards:
                if card not in seen:
                    continue
                if card not in known:
                    known[card] = self._price_and_profit(purchase, card)
                price, profit = known[card]
                if card == errand and price:
                    offers.append((card, price, 0.0))
                elif profit > 0:
                    share = weights.prospect if card in private else shared
                    offers.append((card, price, profit * share))
        # Each card that is set aside leaves less room, so the next costs half a slot more.
        clutter = weights.slot * sum([1 + earlier / 2 for earlier in range(len(private))])
        return Market(scale.tables, self._purse, offers, -clutter, errand)

    def _price_and_profit(self, purchase: Purchase, card: int) -> tuple[Counts, float]:
        price = self._probe.price(self._player, purchase, card)
        if price is None:
            return (), 0
        weights, usual_price = self._scale.weights, self._scale.knowledge.economy.usual_price
        profit = self.gain(card) - weights.price * self.tokens_worth(price)
        return price, profit * exp(-weights.bulk * max(0, sum(price) - usual_price))

    def gain(self, card: int) -> float:
        """What having this card too would add."""
        scale, weights = self._scale, self._scale.weights
        economy, at_once, lasting, milestones, rewards = scale.knowledge
        after = self._probe.supposing(self._player, card)
        gain = scale.progress_worth(after.progress(self._player)) - self._progress_worth
        for id, old in self._totals.items():
            if (new := after.total(self._player, id)) != old:
                gain += weights.milestone * (_at(milestones[id], new) - _at(milestones[id], old))
                gain += weights.reward * (_at(rewards[id], new) - _at(rewards[id], old))
        for kind, cut in economy.discounts.get(card, ()):
            before = self._cuts[kind]
            gain += scale.discount_worth(kind, before + cut) - scale.discount_worth(kind, before)
        abilities = at_once.get(card, 0) + scale.time_left * lasting.get(card, 0)
        return gain + weights.ability * abilities


def _at(values: list[float], index: int) -> float:
    """A list's first and last values hold beyond its ends."""
    return values[max(index, 0)] if index < len(values) else values[-1]

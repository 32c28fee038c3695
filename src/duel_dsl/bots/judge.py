"""Says how good a position is for a player, in tokens.

A player's standing has three parts:

    progress     how near the pack's victories are, by their scores and targets
    assets       the discounts and lasting abilities of their cards, for the time that is left
    prospects    their tokens, and the profit on the few best cards that those bring within reach

A judge serves one decision. Most positions in a search differ only in a hand, so it remembers what
follows from each set of cards.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from operator import mul
from typing import NamedTuple

from duel_dsl.bots.economy import Economy, discount_of
from duel_dsl.bots.market import Market, Purse, Tables
from duel_dsl.bots.weights import Weights
from duel_dsl.engine.game import Game
from duel_dsl.engine.probe import Counts, Probe, Purchase, Substitute, purchases_of
from duel_dsl.ir.ruleset import Ruleset, per_ruleset

WIN = 10_000.0
TARGET_MET = 20.0
"""Meeting a victory need not end the game at once, but it is worth more than being close."""
LEAST_TIME_LEFT = 0.05
TURNS_A_CARD = 4
"""A game is overdue once each player has had so many turns for each card that a win takes."""

TABLES_KEPT = 4

Progress = tuple[tuple[int, int], ...]


class Knowledge(NamedTuple):
    """What the bot knows of some rules. Cards are known by their numbers."""

    economy: Economy
    at_once: dict[int, float]
    """What a card's abilities give as it is gained."""
    lasting: dict[int, float]
    """What they give over a whole game."""
    milestones: dict[str, list[float]]
    """By total and by its value, how much of the next reward for that total has been earned."""
    rewards: dict[str, list[float]]
    """By total and by its value, all the rewards up to there."""


class Errand(NamedTuple):
    """For an experiment: one player must buy this card, and the others must leave it."""

    player: int
    card: int


class Judge:
    def __init__(
        self,
        game: Game,
        seen: Collection[int],
        knowledge: Knowledge,
        weights: Weights,
        errand: Errand | None = None,
    ) -> None:
        """Only the cards that are `seen` count: the others were merely imagined."""
        self.knowledge, self.weights, self.errand = knowledge, weights, errand
        self.purchases, self.seats = purchases_of(game.rules), list(game.rules.seats)
        self.seen = [set(seen) for _ in self.seats]
        if errand:
            for seat in self.seats:
                if seat != errand.player:
                    self.seen[seat].discard(errand.card)
        self._root = probe = game.probe()
        economy = knowledge.economy
        shares = [share for seat in self.seats for share in _shares(probe.progress(seat))]
        self.time_left: float = max(1 - max(shares, default=0), LEAST_TIME_LEFT) ** weights.fading
        self.saving = weights.discount * economy.cards_to_win * self.time_left
        """What it is worth to pay one token less for the average card."""
        kept = _tables_of(game.rules)
        if weights not in kept:
            if len(kept) > TABLES_KEPT:
                kept.clear()
            kept[weights] = Tables(economy.rarity, weights)
        self.tables = kept[weights]
        # Two players who hoard could otherwise wait for each other for ever.
        overdue = game.turns / (len(self.seats) * economy.cards_to_win * TURNS_A_CARD)
        self.token = weights.token / (1 + overdue**6)
        self._outlooks: list[dict[Hashable, Outlook]] = [{} for _ in self.seats]
        self._worths: dict[Progress, float] = {}

    def value(self, game: Game, player: int) -> float:
        """The player's standing, less the others'."""
        mover = game.player
        if mover is None:
            return outcome_for(game, player) * WIN
        probe, weights = game.probe(), self.weights
        own = 0.0
        rivals: list[float] = []
        for seat in self.seats:
            outlook = self.outlook(probe, seat)
            standing = self.worth(probe.progress(seat)) + outlook.assets
            hand = probe.hand(seat)
            if seat == player:
                own = standing + outlook.market(probe).value(hand)
            elif weights.rival:
                rivals.append(standing + weights.rival * outlook.market(probe).value(hand))
            else:
                rivals.append(standing + outlook.tokens_worth(hand))
        if not rivals:
            return own - weights.tempo * game.turns
        # The leader matters most, but harming them alone hands the game to the rest.
        field = (max(rivals) + sum(rivals) / len(rivals)) / 2
        return own - field + (weights.tempo if mover == player else 0)

    def outlook(self, probe: Probe, player: int) -> Outlook:
        outlooks, tableau = self._outlooks[player], probe.tableau(player)
        if (outlook := outlooks.get(tableau)) is None:
            outlook = outlooks[tableau] = Outlook(self, probe, player)
        return outlook

    def close(self) -> None:
        """Its outlooks point back to it, and simulations do not look for such cycles to free."""
        self._outlooks.clear()

    def worth(self, progress: Progress) -> float:
        if (worth := self._worths.get(progress)) is None:
            weights, shares = self.weights, _shares(progress)
            nearest = sum([max(share, 0) ** weights.focus for share in shares]) ** (
                1 / weights.focus
            )
            whole = weights.victory * self.knowledge.economy.price_to_win
            met = TARGET_MET if any(share >= 1 for share in shares) else 0
            worth = self._worths[progress] = whole * (nearest + weights.spread * sum(shares)) + met
        return worth


@per_ruleset
def _tables_of(rules: Ruleset) -> dict[Weights, Tables]:
    return {}


def outcome_for(game: Game, player: int) -> float:
    """1 for a win, -1 for a loss and 0 for a draw. A win that is shared counts for less."""
    result = game.result
    if result is None or not result.winners:
        return 0
    return 1 / len(result.winners) if player in result.winners else -1


def _shares(progress: Progress) -> list[float]:
    return [score / target for score, target in progress if target > 0]


class Outlook:
    """What follows from one player's cards: their assets, and what each further card would bring."""

    def __init__(self, judge: Judge, probe: Probe, player: int) -> None:
        self.judge, self.player, self._probe = judge, player, probe
        economy, lasting = judge.knowledge.economy, judge.knowledge.lasting
        self._cuts = discount_of(probe, player, judge.purchases, economy)
        self._worth = judge.worth(probe.progress(player))
        self.assets = judge.saving * sum(map(_at, economy.savings, self._cuts))
        for card in probe.active_cards(player) if lasting else ():
            if judge.errand != (player, card):
                self.assets += judge.time_left * lasting.get(card, 0)
        self._totals = {id: probe.total(player, id) for id in judge.knowledge.milestones}
        for id, earned in judge.knowledge.milestones.items():
            self.assets += judge.weights.milestone * _at(earned, self._totals[id])
        substitutes = probe.substitutes(player, judge.purchases[0]) if judge.purchases else []
        self._purse = Purse.of(
            self._token_values(len(probe.hand(player)), substitutes), substitutes
        )
        self._offers: list[dict[int, tuple[Counts, float]]] = [{} for _ in judge.purchases]
        self._markets: dict[Hashable, Market] = {}

    def _token_values(self, kinds: int, substitutes: list[Substitute]) -> list[float]:
        judge = self.judge
        economy, weights = judge.knowledge.economy, judge.weights
        values = [judge.token * effort for effort in judge.tables.effort]
        for kind, card in enumerate(economy.dearest):
            if card is None:
                values[kind] = judge.token / 2
        for spend, covers, covered, _ in substitutes:
            worth = judge.token * covers * (weights.wild if len(covered) > 1 else 0.5)
            for kind, count in enumerate(spend):
                if count:
                    values[kind] = max(values[kind], worth / sum(spend))
        markers = range(len(values), kinds)
        return values + [weights.marker * (kind in economy.needed_markers) for kind in markers]

    def tokens_worth(self, hand: Counts) -> float:
        worth: float = sum(map(mul, hand, self._purse.values))
        return worth

    def market(self, probe: Probe) -> Market:
        key = probe.wares(self.player), probe.private_cards(self.player)
        if (market := self._markets.get(key)) is None:
            market = self._markets[key] = self._new_market(*key)
        return market

    def _new_market(self, wares: Sequence[Counts], private: Counts) -> Market:
        judge, weights = self.judge, self.judge.weights
        seen, offers = judge.seen[self.player], []
        errand = judge.errand.card if judge.errand and judge.errand.player == self.player else None
        shared = weights.prospect * (1 - weights.contest)
        for purchase, cards, known in zip(judge.purchases, wares, self._offers, strict=True):
            for card in cards:
                if card not in seen:
                    continue
                if card not in known:
                    known[card] = self._price_and_profit(purchase, card)
                price, profit = known[card]
                if card == errand and price:
                    offers.append((card, price, 0.0))
                elif profit > 0:
                    offers.append(
                        (card, price, profit * (weights.prospect if card in private else shared))
                    )
        # Each card that is set aside leaves less room for the next.
        clutter = weights.slot * len(private) * (len(private) + 3) / 4
        return Market(judge.tables, self._purse, offers, -clutter, errand)

    def _price_and_profit(self, purchase: Purchase, card: int) -> tuple[Counts, float]:
        price = self._probe.price(self.player, purchase, card)
        if price is None:
            return (), 0
        return price, self.gain(card) - sum(map(mul, price, self._purse.values))

    def gain(self, card: int) -> float:
        judge = self.judge
        economy, at_once, lasting, milestones, rewards = judge.knowledge
        after = self._probe.supposing(self.player, card)
        gain = judge.worth(after.progress(self.player)) - self._worth
        for id, old in self._totals.items():
            if (new := after.total(self.player, id)) != old:
                gain += judge.weights.milestone * (
                    _at(milestones[id], new) - _at(milestones[id], old)
                )
                gain += _at(rewards[id], new) - _at(rewards[id], old)
        for kind, cut in economy.discounts.get(card, ()):
            savings, before = economy.savings[kind], self._cuts[kind]
            gain += judge.saving * (_at(savings, before + cut) - _at(savings, before))
        return gain + at_once.get(card, 0) + judge.time_left * lasting.get(card, 0)


def _at(values: list[float], index: int) -> float:
    """A list's first and last values hold beyond its ends."""
    return values[max(index, 0)] if index < len(values) else values[-1]

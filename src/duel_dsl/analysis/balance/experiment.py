"""A whole study: rounds of trials, each spent on the cards that are not settled yet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from math import ceil
from time import perf_counter
from typing import NamedTuple

from duel_dsl.analysis.balance import verdicts
from duel_dsl.analysis.balance.subjects import Deck
from duel_dsl.analysis.balance.trials import WHOLE, Results, play_trials
from duel_dsl.analysis.balance.verdicts import Verdict
from duel_dsl.analysis.simulation import estimates
from duel_dsl.analysis.simulation.estimates import Estimate
from duel_dsl.analysis.simulation.workers import Workers
from duel_dsl.bots.study import knowledge_of
from duel_dsl.ir.ruleset import Ruleset

ROUNDS = ((0.15, 0.1), (0.3, 0.1), (0.6, 0.2), (1.0, 0.6))
"""For each, the share of the games that is played by its end, and its share of the risk.

Each look at the results is one more chance to be wrong, and so is each card. The risk is divided
among them all (Bonferroni)."""
GAMES_A_TASK = 24
MOST_FORKS = 8


class Finding(NamedTuple):
    """What was found of one card."""

    deck: str
    verdict: Verdict
    effect: Estimate
    """Its owner's chance of winning, less that with an ordinary card of its deck."""
    pairs: int
    gained: int
    """The pairs in which its player did come by it."""
    more_games: int
    """How many more an unclear card needs if it is studied alone."""


class Yardstick(NamedTuple):
    """How players fared with the ordinary cards of one deck."""

    cards: tuple[str, ...]
    games: int
    gained: int
    wins: Estimate | None


class Study(NamedTuple):
    rules: Ruleset
    seed: int
    results: Results
    seconds: float
    cards: dict[str, Finding]
    decks: dict[str, Yardstick]


def run_study(
    rules: Ruleset,
    decks: Sequence[Deck],
    games: int,
    seed: int,
    workers: Workers,
    progress: Callable[[int], object] = bool,
) -> Study:
    """Play about that many games, or fewer if every card is settled sooner."""
    knowledge_of(rules)
    started, results, scouts = perf_counter(), Results(), 0
    findings: dict[str, Finding] = {}
    tested, unsettled = sum(len(deck.tested) for deck in decks), list(decks)
    for share, risk in ROUNDS:
        branches = sum(1 + len(deck.tested) for deck in unsettled)
        forks = min(max(GAMES_A_TASK // branches, 1), MOST_FORKS)
        count = max(ceil((share * games - results.games) / (1 + forks * branches)), 0)
        tasks = (
            partial(play_trials, decks=unsettled, forks=forks, seed=seed, number=number)
            for number in range(scouts, scouts + count)
        )
        with closing(workers.run(rules, tasks)) as batches:
            for batch in batches:
                results.add(batch)
                progress(results.games)
        scouts += count
        for deck in unsettled:
            for card in deck.tested:
                findings[card] = _finding(card, deck, results, verdicts.RISK * risk / tested)
        if not (unsettled := _still_unclear(unsettled, findings)):
            break
    yardsticks = {deck.id: _yardstick(deck, results) for deck in decks}
    return Study(rules, seed, results, perf_counter() - started, findings, yardsticks)


def _still_unclear(decks: Sequence[Deck], findings: dict[str, Finding]) -> list[Deck]:
    unclear = {card for card, finding in findings.items() if finding.verdict == "unclear"}
    left = [
        deck._replace(tested=tuple(filter(unclear.__contains__, deck.tested))) for deck in decks
    ]
    return [deck for deck in left if deck.tested]


def _finding(card: str, deck: Deck, results: Results, risk: float) -> Finding:
    differences = {
        parts / WHOLE: count
        for (id, parts), count in sorted(results.differences.items())
        if id == card
    }
    pairs, effect = sum(differences.values()), verdicts.effect_of(differences, risk)
    verdict, more_games = verdicts.verdict_on(effect), 0
    if verdict == "unclear":
        # A pair is two games, and the scouts and the forks that go to waste add about a half.
        more_games = 100 * ceil(3 * (verdicts.pairs_needed(effect, pairs) - pairs) / 100)
    return Finding(deck.id, verdict, effect, pairs, results.gained[card], more_games)


def _yardstick(deck: Deck, results: Results) -> Yardstick:
    outcomes = {parts: count for (id, parts), count in results.ordinary.items() if id == deck.id}
    games = sum(outcomes.values())
    wins = round(sum(parts * count for parts, count in outcomes.items()) / WHOLE)
    gained = results.ordinary_gained[deck.id]
    return Yardstick(deck.ordinary, games, gained, estimates.rate(wins, games))

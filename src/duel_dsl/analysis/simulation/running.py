"""Sharing games out: here, among processes, or on a cluster."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from time import perf_counter
from typing import NamedTuple

from duel_dsl import parallel
from duel_dsl.analysis.simulation import cluster, estimates
from duel_dsl.analysis.simulation.estimates import Estimate
from duel_dsl.analysis.simulation.games import Plan, Work, do_work, pack_rules, play_batch
from duel_dsl.analysis.simulation.tally import Tally
from duel_dsl.bots.built_in import random_bot
from duel_dsl.engine.game import compile_ahead
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.version import __version__

RANDOM_GAMES_IN_A_BATCH = 40
OTHER_GAMES_IN_A_BATCH = 4


class Run(NamedTuple):
    """What came of a simulation."""

    rules: Ruleset
    plan: Plan
    tally: Tally
    seconds: float

    @property
    def decided(self) -> int:
        """How many games had a winner."""
        return self.tally.wins_of.total()

    @property
    def wins_by(self) -> dict[str, int]:
        return {id: self.tally.wins_by[id] for id in self.rules.victories}

    def measures(self) -> dict[str, Estimate | None]:
        """What two sets of rules are compared by."""
        tally = self.tally
        return {
            "first_player_wins": estimates.rate(tally.endings["first"], self.decided),
            "turns_a_game": estimates.mean(tally.lengths),
            "draws": estimates.rate(tally.endings["draw"], tally.games),
            "cut_off": estimates.rate(tally.endings["cut-off"], tally.games),
        }

    def share_won_by(self, victory: str) -> Estimate | None:
        return estimates.rate(self.tally.wins_by[victory], self.tally.games)


def run_games(
    rules: Ruleset,
    plan: Plan,
    games: int,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] = lambda games: None,
) -> Run:
    """Play that many games. `progress` is told how many have been played after each batch."""
    # Compiling is no part of the time, and leaves the result in the cache for the workers.
    compile_ahead(rules)
    tally, started, ended = Tally(), 0.0, 0.0
    with closing(_tallies(rules, plan, games, jobs, scheduler)) as tallies:
        for batch in tallies:
            ended = perf_counter()
            # Nor is starting workers: the clock runs from the first game.
            started = started or ended - batch.seconds
            tally.add(batch)
            progress(tally.games)
    return Run(rules, plan, tally, ended - started)


def _tallies(
    rules: Ruleset, plan: Plan, games: int, jobs: int, scheduler: str | None
) -> Generator[Tally, None, None]:
    all_random = set(plan.bots) == {random_bot}
    size = RANDOM_GAMES_IN_A_BATCH if all_random else OTHER_GAMES_IN_A_BATCH
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    if scheduler is None and (jobs == 1 or games <= size):
        return (play_batch(rules, plan, numbers) for numbers in batches)
    packed = pack_rules(rules)
    work = (Work(__version__, packed, plan, numbers) for numbers in batches)
    if scheduler is None:
        return parallel.in_processes(do_work, work, jobs)
    return cluster.on_cluster(scheduler, work)

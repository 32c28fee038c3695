"""A whole simulation, and what is estimated from it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from functools import partial
from time import perf_counter
from typing import NamedTuple

from duel_dsl.analysis.simulation import estimates
from duel_dsl.analysis.simulation.estimates import Estimate
from duel_dsl.analysis.simulation.games import Plan, play_batch
from duel_dsl.analysis.simulation.tally import PlayedGame, Tally
from duel_dsl.analysis.simulation.workers import Workers
from duel_dsl.bots.built_in import random_bot, strong_bot
from duel_dsl.bots.study import knowledge_of
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import NONE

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
        """How many games had one winner."""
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

    def uses(self) -> dict[str, dict[str, int]]:
        """How often each action, ability and trigger was used."""
        rules, tally = self.rules, self.tally
        actions = [
            id for id, move in rules.moves.items() if rules.sites[move.site].kind == "action"
        ]
        return {
            "actions": {id: tally.moves[id] for id in actions},
            "abilities": {id: self._uses_of_ability(id) for id in rules.abilities},
            "triggers": {
                id: tally.reactions[rules.sites[site].path] for id, site in rules.triggers.items()
            },
        }

    def _uses_of_ability(self, id: str) -> int:
        """Those of its actions and reactions. One that has none is used by gaining its card."""
        rules, tally = self.rules, self.tally
        parts = [site for site in rules.sites if site.path[:2] == ("abilities", id)]
        counts = [tally.moves[site.id] for site in parts if site.kind == "action"]
        counts += [
            tally.reactions[path]
            for path in {site.path for site in parts if site.kind in ("trigger", "replacement")}
        ]
        if counts and rules.abilities[id].gained == NONE:
            return sum(counts)
        gains = [tally.gains[card.id] for card in rules.cards.values() if id in card.abilities]
        return sum(counts) + sum(gains)


def run_games(
    rules: Ruleset,
    plan: Plan,
    games: int,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[int], object] = lambda games: None,
    keep: Callable[[PlayedGame], object] | None = None,
) -> Run:
    """Play that many games, or fewer if the first few show that no turn ends.

    `progress` is told how many have been played after each batch, and `keep` is given each game.
    """
    if strong_bot in plan.bots:
        # This leaves what it learns in the cache, for the workers.
        knowledge_of(rules)
    plan = plan._replace(keep_games=keep is not None)
    size = RANDOM_GAMES_IN_A_BATCH if set(plan.bots) == {random_bot} else OTHER_GAMES_IN_A_BATCH
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    tasks = (partial(play_batch, plan=plan, numbers=numbers) for numbers in batches)
    workers = Workers(jobs if games > size else 1, scheduler)
    tally, started, ended = Tally(), 0.0, 0.0
    with closing(workers.run(rules, tasks)) as tallies:
        for batch in tallies:
            ended = perf_counter()
            # Compiling and starting workers are no part of the time: it runs from the first game.
            started = started or ended - batch.seconds
            tally.add(batch)
            if keep:
                for played in batch.kept:
                    keep(played)
            progress(tally.games)
            if _is_stuck(tally):
                break
    return Run(rules, plan, tally, ended - started)


def _is_stuck(tally: Tally) -> bool:
    """Whether every game so far met a turn with no end. Such games are slow, and all alike."""
    codes = {played.diagnostic.code for played in tally.faults if played.diagnostic}
    return tally.endings["fault"] == tally.games and codes == {"turn-never-ends"}

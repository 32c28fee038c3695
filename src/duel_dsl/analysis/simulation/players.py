"""Players that come with the program. They know no game, only what its pack declares."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.imagining import imagine
from duel_dsl.engine.machine import Batch, Machine, pick
from duel_dsl.engine.state import OFFER, RESULT, TURNS, State, copy_state
from duel_dsl.ir.ruleset import HAND

Choice = tuple[int, Sequence[Any]]
Strategy = Callable[[Game, list[Batch], Random], Choice]
"""From the real game and its legal moves to one of them. It must not look at what its player cannot see."""

MOVES_WEIGHED = 300
ANSWERS_FOLLOWED = 20


def at_random(game: Game, batches: list[Batch], chance: Random) -> Choice:
    total = 0
    for batch in batches:
        total += batch[0]
    return pick(batches, int(chance.random() * total))


def greedily(game: Game, batches: list[Batch], chance: Random) -> Choice:
    """The move that leaves its player nearest to victory, tried in a game imagined from that player's view."""
    me, total = game.state[OFFER][1], sum(batch[0] for batch in batches)
    imagined = imagine(game, me, chance)
    start, machine = imagined.state, game.machine

    def promise(choice: Choice) -> tuple[Any, ...]:
        state = imagined.state = copy_state(start)
        machine.apply(state, *choice)
        for _ in range(ANSWERS_FOLLOWED):
            if (
                imagined.player != me
                or not imagined.asking
                or not (answers := machine.batches(state))
            ):
                break
            machine.apply(state, *at_random(imagined, answers, chance))
        return _standing(machine, start, state, me)

    return max(
        (pick(batches, index) for index in chance.sample(range(total), min(total, MOVES_WEIGHED))),
        key=promise,
    )


def _standing(machine: Machine, before: State, after: State, me: int) -> tuple[Any, ...]:
    """Compared in order: the result, progress toward victory, cards in play, a gain that cost no turn, and tokens."""
    winner = after[RESULT][0] if after[RESULT] else None
    # Squares favour pressing on with the victory that is nearest.
    progress = sum(
        (max(score, 0) / target) ** 2
        for score, target in machine.compiled["progress"](after, me)
        if target > 0
    )
    cards = sum(len(after[place]) for place, owner in machine.dealer.owners.items() if owner == me)
    hand, kinds = machine.layout.places[HAND] + me, len(machine.catalogue.token_kinds)
    tokens = sum(after[hand][:kinds])
    free_gain = after[TURNS] == before[TURNS] and tokens > sum(before[hand][:kinds])
    return (winner == me) - (winner == 1 - me), progress, cards, free_gain, tokens


STRATEGIES: dict[str, Strategy] = {"random": at_random, "greedy": greedily}

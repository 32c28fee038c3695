"""Adjusts the weights of the bot `strong` by self-play, and prints them.

    python benchmarks/tune_bot.py PAIRS RULES…

Each step plays one deal from both seats, between two players whose weights are nudged in opposite
random directions, and moves toward the one that did better (SPSA). The sets of rules take turns, so
that no weight comes to fit one game alone. The players do not look at replies, which is ten times
quicker. Copy the result into src/duel_dsl/bots/weights.py only if it wins a match against them.
"""

import sys
from math import exp
from random import Random

from duel_dsl.bots.judge import outcome_for
from duel_dsl.bots.search import QUICK, choose
from duel_dsl.bots.study import knowledge_of
from duel_dsl.bots.weights import WEIGHTS
from duel_dsl.engine.game import Game
from duel_dsl.workspace import Workspace

NUDGE, STEP = 0.35, 0.025
MOST_TURNS = 150
TUNED = [name for name in WEIGHTS._fields if name not in ("rival", "foresight")]


def weights_at(logs):
    return QUICK.weights._replace(
        **{
            name: getattr(QUICK.weights, name) * exp(log)
            for name, log in zip(TUNED, logs, strict=True)
        }
    )


def margin(rules, seed, sides):
    """How well seat 0 did. The lead in progress tells more than the result does alone."""
    game, chance, knowledge = Game.new(rules, seed), Random(seed), knowledge_of(rules)
    efforts = [QUICK._replace(weights=weights) for weights in sides]
    while game.player is not None and game.turns < MOST_TURNS:
        game.push(choose(game, game.legal_moves(), chance, knowledge, efforts[game.player]))
    first, second = (
        min(1, max(score / target for score, target in game.progress(seat))) for seat in (0, 1)
    )
    return 0.2 * outcome_for(game, 0) + 1.5 * (first - second)


def main(pairs, names):
    workspace, chance = Workspace(), Random()
    rulesets = [workspace.rules(workspace.pack_names([each])) for each in names]
    logs, average = [0.0] * len(TUNED), [0.0] * len(TUNED)
    for pair in range(pairs):
        rules, seed = rulesets[pair % len(rulesets)], chance.getrandbits(32)
        signs = [chance.choice((-1, 1)) for _ in TUNED]
        up, down = (
            weights_at([log + way * sign for log, sign in zip(logs, signs, strict=True)])
            for way in (NUDGE, -NUDGE)
        )
        lead = margin(rules, seed, (up, down)) - margin(rules, seed, (down, up))
        logs = [log + STEP * lead * sign for log, sign in zip(logs, signs, strict=True)]
        average = [0.98 * old + 0.02 * log for old, log in zip(average, logs, strict=True)]
        if (pair + 1) % 50 == 0:
            found = weights_at(average)
            print(pair + 1, *(f"{name}={getattr(found, name):.3g}," for name in TUNED), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])

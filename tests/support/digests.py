"""Digests of seeded games, through the public API alone, so that any release can make them.

PYTHONPATH=OLD_RELEASE/src python tests/support/digests.py base counterfeiters,house/patrons
"""

import json
import sys
from hashlib import sha256
from random import Random

from duel_dsl import Game, load_rules

SEEDS = (0, 1)
MOST_MOVES = 400


def digest(names, seed):
    """It covers how many moves each position has, the one that is played, and how it all ends."""
    game, chance, record = Game(load_rules(*names.split(",")), seed), Random(seed), []
    while game.result is None and len(record) < MOST_MOVES:
        moves = game.moves()
        move = chance.choice(moves)
        record.append([game.player, len(moves), str(move)])
        game.play(move)
    view, result = game.view(0), game.result
    ending = [view.tokens, view.cells, view.cards, result and [result.winner, result.by]]
    text = json.dumps([record, ending], sort_keys=True)
    return f"{len(record)} moves, {sha256(text.encode()).hexdigest()[:16]}"


if __name__ == "__main__":
    digests = {names: [digest(names, seed) for seed in SEEDS] for names in sys.argv[1:]}
    print(json.dumps(digests, indent=2))

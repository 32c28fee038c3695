"""Times a random move through the public API and inside the engine, by turns, and prints both."""

import json
from random import Random
from time import process_time

from duel_dsl import Game, load_rules
from duel_dsl.engine import game as engine

GAMES = 300


def public(rules, seed):
    game, chance, played = Game(rules, seed), Random(seed), 0
    while game.player is not None:
        game.play(chance.choice(game.moves()))
        played += 1
    return played


def inside(rules, seed):
    game, chance, played = engine.Game.new(rules._ruleset, seed), Random(seed), 0
    while game.player is not None:
        moves = game.legal_moves()
        game.push(moves.nth(chance.randrange(moves.count)))
        played += 1
    return played


def main():
    rules = load_rules()
    seconds, moves = dict.fromkeys((public, inside), 0.0), dict.fromkeys((public, inside), 0)
    public(rules, 0)
    for seed in range(GAMES):
        # Each has games of its own, so that neither finds payments that the other has solved.
        for offset, play in enumerate((public, inside)):
            started = process_time()
            moves[play] += play(rules, 2 * seed + offset)
            seconds[play] += process_time() - started
    print(json.dumps({play.__name__: seconds[play] / moves[play] for play in seconds}))


if __name__ == "__main__":
    main()

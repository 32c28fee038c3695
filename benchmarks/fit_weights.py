"""Fits the weights of the bot `strong` to the judgement of `specialist.py`, and prints them.

    pip install scipy
    python benchmarks/fit_weights.py [GAMES]

In positions from games between the two, both judge the ways to play a turn. The weights are moved
until `strong` ranks those ways, and above all the best of them, as the specialist does. This is far
less noisy than tuning by the results of games. Copy the weights into src/duel_dsl/bots/weights.py
only if they win a match against those, on `splendor` as well as on `base`.
"""

import sys
from math import exp, sqrt
from random import Random

import specialist
from scipy.optimize import least_squares

import duel_dsl
from duel_dsl.api.players import OwnPlayer
from duel_dsl.bots.judge import Judge
from duel_dsl.bots.scale import Scale
from duel_dsl.bots.search import QUICK, WIDEST, Search, choose
from duel_dsl.bots.study import knowledge_of
from duel_dsl.bots.weights import WEIGHTS
from duel_dsl.engine.game import Game

RULES = duel_dsl.load_rules()._ruleset
FITTED = [name for name in WEIGHTS._fields if name not in ("luck", "rival", "foresight")]
START = [*(getattr(WEIGHTS, name) for name in FITTED), specialist.GEM]
"""The last is what a token is worth in the specialist's measure."""
WAYS_KEPT, FOCUS, INERTIA = 11, 0.6, 0.1


def judged_turn(game, chance):
    """A position as its player imagines it, and its best ends with their worth to the specialist."""
    me, seen = game.player, game.cards_seen(game.player)
    start, ids, ends = game.imagine(me, chance), list(RULES.cards), {}
    names = {ids[card] for card in seen}
    judge = Judge(Scale(start, seen, knowledge_of(RULES), WEIGHTS))
    for line in Search(start, judge).turn(start, WIDEST):
        state = specialist.read(duel_dsl.Game._around(line.end), me)
        if line.end.player is not None and names >= {*state.me.reserved, *state.other.reserved}:
            shown = tuple(card for card in state.pyramid if card in names)
            ends.setdefault(round(specialist.judge(state._replace(pyramid=shown)), 5), line.end)
    return start, seen, [(worth, ends[worth]) for worth in sorted(ends, reverse=True)[:WAYS_KEPT]]


def open_turns(games):
    """Those with a real choice, and with no win in sight."""
    for seed in range(games):
        game, chance = Game.new(RULES, seed), Random(seed)
        while game.player is not None:
            if not game.asking and chance.random() < 0.5:
                start, seen, ends = judged_turn(game, chance)
                if len(ends) > 3 and all(abs(w) < specialist.ABOUT_TO_WIN / 2 for w, _ in ends):
                    yield start, seen, ends
            moves = game.legal_moves()
            if game.player:
                game.push(OwnPlayer(specialist.play)(game, moves, chance))
            else:
                game.push(choose(game, moves, chance, knowledge_of(RULES), QUICK))


def disagreements(values, turns):
    *weights, token = map(float, values)
    weights = WEIGHTS._replace(**dict(zip(FITTED, weights, strict=True)))
    found = [INERTIA * (now - old) / max(old, 0.3) for now, old in zip(values, START, strict=True)]
    for start, seen, ends in turns:
        judge = Judge(Scale(start, seen, knowledge_of(RULES), weights))
        errors = [token * judge.value(end, start.player) - worth for worth, end in ends]
        shares = [exp((worth - ends[0][0]) / FOCUS) for worth, _ in ends]
        # Only the differences between the ends of one turn decide a move.
        mean = sum(e * share for e, share in zip(errors, shares, strict=True)) / sum(shares)
        found += [(e - mean) * sqrt(share) for e, share in zip(errors, shares, strict=True)]
    return found


def main(games):
    fit = least_squares(
        disagreements,
        START,
        args=(list(open_turns(games)),),
        bounds=(0, 60),
        x_scale=[max(value, 0.1) for value in START],
        diff_step=0.04,
        loss="soft_l1",
        f_scale=0.08,
        max_nfev=6,
    )
    for name, value in zip(FITTED, fit.x, strict=False):
        print(f"{name}: float = {value:.3g}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 26)

"""The words for reactions, secrets and matches, with other packs and other numbers of players."""

from random import Random

import pytest
from support.games import HOUSE_RULES, positions, shipped_rules

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot

# These two set the same setting.
COMPATIBLE = [name for name in HOUSE_RULES if name != "house/grand-jewels"]


def test_the_automaton_never_waits_whatever_packs_are_added():
    rules = shipped_rules(",".join(["counterfeiters", *COMPATIBLE]))
    for seed in range(3):
        games = positions(rules, seed)
        census = next(games).census()
        assert {(game.player, game.census()) for game in games} == {(0, census)}


def test_a_match_is_credited_to_whoever_started_its_first_game():
    game, chance = Game.new(shipped_rules("house/best-of-three"), starter=1), Random(0)
    starters = []
    while game.result is None:
        if game.turn_number == 1 and game.turn_is_fresh:
            starters.append(game.starter)
        game.play(game.random_move(chance))
    wins = [game.snapshot().counters[Spot("games-won", seat)] for seat in (0, 1)]
    assert (starters[0], game.first_starter) == (1, 1)
    assert (wins[game.result.winner], sum(wins)) == (2, len(starters))


@pytest.mark.parametrize("count", [3, 4])
def test_everyone_bids_unseen_however_many_play(project, count):
    project.pack(
        "auction",
        """
        counters: {offer: {of: player, seen-by: owner}}
        setup:
          offers: {ask: offer, together: everyone}
          first: {start: "highest(everyone, it.offer)"}
        questions:
          offer:
            says: offer {amount}
            choose: {amount: {one-of: 0..9}}
            do: {note: {set: me.offer, to: amount}}
        """,
        extends="splendor",
    )
    games = [Game.new(project.load("auction").for_players(count), starter=0) for _ in range(2)]
    for game, amounts in zip(games, ([1, 7, 2], [5, 6, 0]), strict=True):
        for amount in amounts[: count - 1]:
            game.play(Move("offer", {"amount": amount}))
    last = count - 1
    assert games[0].imagine(last, Random(0)) == games[1].imagine(last, Random(0))
    games[0].play(Move("offer", {"amount": 3}))
    assert (games[0].starter, games[0].player) == (1, 1)

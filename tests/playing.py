"""Shipped rules, and positions from random games."""

from random import Random

from authoring import REPOSITORY

from duel_dsl.engine.game import Game
from duel_dsl.packs.load import PackName, load_rules

HOUSE_RULES = sorted(f"house/{file.stem}" for file in (REPOSITORY / "rules/house").glob("*.yaml"))


def shipped_rules(names):
    return load_rules([PackName(name, REPOSITORY) for name in names.split(",")])


def positions(rules, seed, **options):
    """One game, after each of its random moves."""
    game, chance = Game.new(rules, seed, **options), Random(seed)
    while game.result is None and game.turns < 400:
        yield game
        game.play(game.random_move(chance))

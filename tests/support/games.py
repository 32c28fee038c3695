"""Shipped rules, and positions from random games."""

from random import Random

from duel_dsl.engine.game import Game
from duel_dsl.packs.lookup import PackName
from duel_dsl.workspace import Workspace
from support.projects import REPOSITORY

SHIPPED = Workspace()
"""For packs that no test changes, which then load once."""
HOUSE_RULES = sorted(f"house/{file.stem}" for file in (REPOSITORY / "rules/house").iterdir())


def shipped_rules(names):
    return SHIPPED.rules([PackName(name, REPOSITORY) for name in names.split(",")])


def positions(rules, seed, **options):
    """One game, after each of its random moves."""
    game, chance = Game.new(rules, seed, **options), Random(seed)
    while game.result is None and game.turns < 400:
        yield game
        game.play(game.random_move(chance))

"""A game that went wrong → a scenario that replays it."""

from __future__ import annotations

from duel_dsl.analysis.simulation.games import Plan, play_out
from duel_dsl.analysis.simulation.tally import GameFault
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import render
from duel_dsl.scenario.printing import say_move


def replay_of(fault: GameFault, rules: Ruleset, plan: Plan, pack_names: str) -> str:
    """It does not pass while the fault stands. Moves name no player, since a scenario's `player` always starts."""
    game = Game.new(rules, fault.seed)
    played: list[Move] = []
    play_out(game, plan, fault.seed, played.append)
    moves = [say_move(rules, move) for move in played]
    claim = "game goes on"
    if game.player is not None:
        who = "player" if game.player == game.snapshot().starter else "opponent"
        claim = f"{who} can {rules.moves[game.on_offer[0]].name}"
    return "\n".join(
        [
            f"rules: {pack_names}",
            "",
            f"# {' '.join(render(fault.diagnostic).split())}",
            f"scenario: Game {fault.number + 1} of a simulation with seed {plan.seed}",
            "  given new game",
            f"  and seed {fault.seed}",
            *(f"  {'and' if index else 'when'} {move}" for index, move in enumerate(moves)),
            f"  then {claim}",
            "",
        ]
    )

"""Writes a simulated game that went wrong as a scenario that replays it."""

from __future__ import annotations

from duel_dsl.analysis.simulation.games import Plan, play_out
from duel_dsl.analysis.simulation.tally import GameFault
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, MovePhrase, Play
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import render, say


def replay_of(fault: GameFault, rules: Ruleset, plan: Plan, pack_names: str) -> str:
    """The text of a file, whose one scenario does not pass while the fault stands."""
    game, printer = Game.new(rules, fault.seed), reader_for(rules).printer
    played: list[Move] = []
    play_out(game, plan, fault.seed, played.append)
    # The moves name no player, since whoever started here sits in the first seat of a scenario.
    steps = [
        printer.step("given", facts.NewGame()),
        printer.step("given", facts.Seed(fault.seed)),
        *(printer.step("when", Play(None, MovePhrase.of(move))) for move in played),
        printer.step("then", _goes_on(game)),
    ]
    title = say("replay-title", number=fault.number + 1, seed=plan.seed)
    remark = " ".join(render(fault.diagnostic).split())
    return f"{printer.heading('rules', pack_names)}\n\n# {remark}\n{printer.scenario(title, steps)}"


def _goes_on(game: Game) -> Fact:
    if game.player is None:
        return facts.GoesOn()
    seat = game.rules.seats.seen_from(game.starter, game.player)
    return facts.Can(seat, MovePhrase.of(Move(game.on_offer[0], {})))

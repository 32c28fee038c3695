"""Writes a simulated game as a scenario that replays it."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from duel_dsl.analysis.simulation.games import Plan
from duel_dsl.analysis.simulation.tally import PlayedGame
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import PLAYER
from duel_dsl.language import facts
from duel_dsl.language.dialects.detection import spoken_dialect
from duel_dsl.language.facts import Fact, MovePhrase, Play
from duel_dsl.language.reader import reader_for
from duel_dsl.messages import render, say


def replay_of(played: PlayedGame, rules: Ruleset, plan: Plan, pack_names: str) -> str:
    """The text of a file with one scenario. If the game has a fault, it does not pass."""
    game, printer = Game.new(rules, played.seed), reader_for(rules, spoken_dialect()).printer
    # The set-up may pass the first turn on, so this is not always the game's starter.
    first = next(seat for seat in rules.seats if Game.new(rules, played.seed, starter=seat) == game)
    moves = [_reseated(game.decode(move), rules, first) for move in played.moves]
    fault = played.diagnostic
    with suppress(LimitError):
        for move in played.moves:
            game.push(move)
    ending = [_but_for(fault, game, first)] if fault else _standing(game, first)
    # The moves name no player, since the first here sits in the first seat of a scenario.
    steps = [
        printer.step("given", facts.NewGame()),
        printer.step("given", facts.Seed(played.seed)),
        *(printer.step("when", Play(None, MovePhrase.of(move))) for move in moves),
        *(printer.step("then", fact) for fact in ending),
    ]
    title = say("replay-title", number=played.number + 1, seed=plan.seed)
    remarks = [render(fault)] if fault else []
    if plan.bots[0] != plan.bots[1] and len(rules.seats) > 1:
        remarks.append(say("replay-player", number=rules.seats.seen_from(first, 0) + 1))
    comments = "".join(f"# {' '.join(remark.split())}\n" for remark in remarks)
    return f"{printer.heading('rules', pack_names)}\n\n{comments}{printer.scenario(title, steps)}"


def _reseated(move: Move, rules: Ruleset, first: int) -> Move:
    """The move with the players that it picks numbered from the first."""
    seen_from, details = partial(rules.seats.seen_from, first), dict(move.details)
    for choice in rules.moves[move.rule].choices:
        if (type := choice.variable.type).one == PLAYER:
            picked = details[choice.id]
            details[choice.id] = tuple(map(seen_from, picked)) if type.many else seen_from(picked)
    return Move(move.rule, details)


def _standing(game: Game, first: int) -> list[Fact]:
    result, seats = game.result, game.rules.seats
    if result is None:
        return [facts.GoesOn()]
    winners = [seats.seen_from(first, seat) for seat in result.winners]
    victory = result.by[0] if result.by else None
    return [facts.Wins(seat, victory) for seat in winners] or [facts.IsDrawn()]


def _but_for(fault: Diagnostic, game: Game, first: int) -> Fact:
    """What would hold if the rules did not have this fault."""
    seats = game.rules.seats
    if game.player is None:
        return facts.GoesOn()
    seat = seats.seen_from(first, game.player)
    if fault.code == "turn-never-ends":
        return facts.ToPlay(seats.after(seat), fresh=True)
    return facts.Can(seat, MovePhrase.of(Move(game.on_offer[0], {})))

"""The moves so far and the rules that they set off, as the viewers may know them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, TraceEntry
from duel_dsl.language import facts
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.printer import Printer
from duel_dsl.messages import localized
from duel_dsl.play.replies import HEADLINES
from duel_dsl.play.table import TableState, TypedMove
from duel_dsl.scenario.describe.changes import describe_changes
from duel_dsl.scenario.position import LivePosition, Position
from duel_dsl.scenario.then.scene import Played
from duel_dsl.text import shown_location
from duel_dsl.view.move_view import MoveView
from duel_dsl.web.scene import Json

Viewers = tuple[int, ...] | None


class Log:
    """Each entry is worked out once for each set of viewers, and dropped with its move."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Played, dict[Viewers, Json]]] = {}

    def entries(self, state: TableState, viewers: Viewers) -> list[Json]:
        moves = [step for step in state.steps if isinstance(step, TypedMove)]
        games = pairwise([*(move.before.game for move in moves), state.game])
        known, entries = {}, []
        for move, (before, after) in zip(moves, games, strict=True):
            if isinstance(played := move.result, Played):
                # The move is kept beside its id, so that no other can be given the same.
                _, told = known[id(played)] = self._known.get(id(played), (played, {}))
                if viewers not in told:
                    told[viewers] = _entry(played, before, after, viewers, state.printer)
                entries.append(told[viewers])
        self._known = known
        return entries


def _entry(played: Played, before: Game, after: Game, viewers: Viewers, printer: Printer) -> Json:
    move, trace = played.move, played.trace
    positions: tuple[Position, Position] = LivePosition(before), LivePosition(after)
    if viewers is not None:
        view = MoveView(before, after, viewers)
        move, trace = view.move(played.player, move), tuple(view.trace(trace))
        positions = view.positions()
    changes = [
        printer.sentence(fact)
        for fact in describe_changes(*positions)
        if isinstance(fact, facts.Changes) and fact.holder.spot.player is not None
    ]
    return {
        "seat": played.player,
        "move": _sentence(played.player, move, printer),
        "changes": changes,
        "rules": list(_rules(trace, printer)),
    }


def _rules(trace: tuple[TraceEntry, ...], printer: Printer) -> Iterator[Json]:
    told = set()
    for entry in trace:
        site = entry.site
        if entry.played:
            text = _sentence(*entry.played, printer)
        elif entry.applied and site.kind in HEADLINES and site.path not in told:
            text = " ".join(localized(site.text).split())
        else:
            continue
        told.add(site.path)
        yield {"id": site.id, "text": text, "where": shown_location(site.location)}


def _sentence(player: int, move: Move, printer: Printer) -> str:
    return printer.sentence(Play(player, MovePhrase.of(move)))

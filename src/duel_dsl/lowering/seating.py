"""Lowers how many may play, what their seats are called, and the amounts that depend on that."""

from __future__ import annotations

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.ir.seats import USUAL_COUNT, NamedSeat, Seats, usual_count
from duel_dsl.lowering.context import Context
from duel_dsl.packs.tree import Node


def lower_seats(context: Context) -> None:
    entries = list(context.section("seats").values())
    named = [NamedSeat(each.id, each.name_in_scenarios(), each.node.location) for each in entries]
    if written := context.root.node.get("players"):
        numbers = written.value if isinstance(written.value, list) else [written]
        for number in numbers:
            context.check_limit(number, limits.SEATS, number.value)
        allowed = sorted(number.value for number in numbers)
    else:
        allowed = [max(USUAL_COUNT, len(named))]
        if entries:
            context.check_limit(entries[-1].node, limits.SEATS, len(entries))
    if context.past_a_limit:
        return
    for entry in entries[allowed[-1] :]:
        context.report(entry.node, Diagnostic("seat-too-many", id=entry.id, count=allowed[-1]))
    context.rules.seats = Seats(usual_count(allowed), tuple(allowed), tuple(named))


def amount_by_players(context: Context, node: Node | None, key: tuple[str, ...]) -> int:
    """A number, or the usual game's from a map such as `{2: 4, 3: 5}`, which is kept under `key`."""
    if node is None or not isinstance(node.value, dict):
        return int(node.value) if node else 0
    seats = context.rules.seats
    amounts = {int(count): amount.value for count, amount in node.children()}
    if missing := [count for count in seats.allowed if count not in amounts]:
        context.report(node, Diagnostic("amount-lacks-players", numbers=missing))
    context.rules.amounts_by_players[key] = amounts
    return int(amounts.get(seats.count, 0))


def check_opponent_is_clear(context: Context) -> None:
    """`opponent` is a fault in any game but one of two. `Ruleset.for_players` sees to the others."""
    if context.rules.seats.count != USUAL_COUNT:
        context.faults += context.rules.unclear_opponents(context.rules.seats.count)

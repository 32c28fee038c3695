"""Describes what moves did, as the facts that a `then` would check it with."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, product

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot, TraceEntry
from duel_dsl.ir.ruleset import HAND
from duel_dsl.language import facts
from duel_dsl.language.facts import (
    THE_GAME,
    Cell,
    Fact,
    Holder,
    Measure,
    MovePhrase,
    NamedCard,
    exactly,
)
from duel_dsl.scenario.differences import Difference, differences
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import Position, is_stand_in, naming_of, totals_of


def describe_changes(old: Position, new: Position) -> list[Fact]:
    """Facts that hold after the run of moves from one position to the other."""
    found = differences(new.rules, old.snapshot, new.snapshot)
    totals = {
        (seat, total): new.quantity(seat, total) - old.quantity(seat, total)
        for seat, total in product(new.rules.seats, totals_of(new.rules))
    }
    return describe_differences(new, found, totals)


def describe_differences(
    new: Position,
    found: Sequence[Difference],
    totals: Mapping[tuple[int, Measure], int] | None = None,
) -> list[Fact]:
    """Like `nothing else changes`, they take it that a kind's home pile has whatever is nowhere else."""
    return [
        *_counts(new, found, totals or {}),
        *_cells(found),
        *_cards(new, found),
        *_numbers(new, found),
    ]


def describe_triggers(trace: Iterable[TraceEntry]) -> list[Fact]:
    """Whether each trigger that a traced game came to fired."""
    fired: dict[str, bool] = {}
    for entry in (entry for entry in trace if entry.site.kind == "trigger"):
        fired[entry.site.id] = fired.get(entry.site.id, False) or entry.applied
    return [facts.Applies(id, applied) for id, applied in fired.items()]


def describe_standing(game: Game) -> list[Fact]:
    """Facts for how the game ended, or for what it waits for."""
    if game.player is not None:
        legal = [Move(id, {}) for id in game.on_offer if game.count_moves(Move(id, {}))]
        if game.asking and len({game.rules.moves[move.rule].name for move in legal}) == 1:
            return [facts.Must(game.player, MovePhrase(tuple(legal)))]
        return [facts.ToPlay(game.player, game.turn_is_fresh)]
    if game.result is None or not game.result.winners:
        return [facts.IsDrawn()]
    victories = game.result.by or [None]
    return [facts.Wins(seat, victory) for seat in game.result.winners for victory in victories]


def named_cards(position: Position, spot: Spot, cards: Iterable[str]) -> tuple[NamedCard, ...]:
    """Each with what its owner chose for it, if it is in play."""
    rules, named = position.rules, []
    for card in cards:
        field = (
            chosen_field(rules, position.all_cards[card]) if rules.places[spot.id].active else ""
        )
        named.append(NamedCard(card, position.field(card, field) if field else None))
    return tuple(named)


def cells_by_kind(grid: str, cells: Iterable[Cell]) -> facts.Cells:
    """With those of one kind together, which is the shortest way to say them."""
    listed = list(cells)
    kinds = [cell.kind for cell in listed]
    return facts.Cells(grid, tuple(sorted(listed, key=lambda cell: kinds.index(cell.kind))))


def counter_holder(spot: Spot) -> Holder:
    return THE_GAME if spot.player is None else Holder.of_player(spot.player)


def _counts(
    new: Position, found: Sequence[Difference], totals: Mapping[tuple[int, Measure], int]
) -> Iterator[Fact]:
    rules = new.rules
    moved: dict[Spot, dict[Measure, int]] = {spot: {} for spot in new.snapshot.tokens}
    for each in found:
        if each.sort == "count" and rules.kinds[each.id].home != each.spot.id:
            moved[each.spot][Measure("kind", each.id)] = each.after - each.before
    for (seat, total), change in totals.items():
        moved[Spot(HAND, seat)][total] = change
    # No sentence says what a player's own pile gains, so these say what it now holds.
    for spot in [spot for spot in moved if spot.player is not None and spot.id != HAND]:
        holder = Holder.of_place(rules.places[spot.id], spot.player)
        if held := {kind: new.count(holder, kind) for kind in moved.pop(spot)}:
            yield facts.Has(holder, exactly(held))
    for (spot, changes), sign in product(moved.items(), (-1, 1)):
        if amounts := {
            measure: sign * change for measure, change in changes.items() if sign * change > 0
        }:
            yield facts.Changes(
                Holder.of_place(rules.places[spot.id], spot.player), exactly(amounts), sign
            )


def _cells(found: Sequence[Difference]) -> Iterator[Fact]:
    changed = (each for each in found if each.sort == "cell")
    for grid, cells in groupby(changed, key=lambda each: each.spot.id):
        yield cells_by_kind(grid, (Cell(cell.id, cell.after) for cell in cells))


def _cards(new: Position, found: Sequence[Difference]) -> Iterator[Fact]:
    changed = {each.spot.id for each in found if each.sort == "card" or _is_a_choice(new, each)}
    for spot in new.snapshot.cards if changed else ():
        place, cards = new.rules.places[spot.id], new.cards(spot)
        holder, arrived = (
            Holder.of_place(place, spot.player),
            [card for card in cards if card in changed],
        )
        if arrived and place.kind == "row":
            yield facts.Cards(holder, named_cards(new, spot, arrived))
        elif arrived:
            # A deck is told from whichever end takes fewer cards to reach those that arrived.
            top, bottom = cards[: cards.index(arrived[-1]) + 1], cards[cards.index(arrived[0]) :]
            if len(top) <= len(bottom):
                yield facts.Cards(holder, named_cards(new, spot, top), "top")
            else:
                yield facts.Cards(holder, named_cards(new, spot, bottom), "bottom")


def _is_a_choice(new: Position, change: Difference) -> bool:
    return change.sort == "field" and change.id == chosen_field(
        new.rules, new.all_cards[change.spot.id]
    )


def _numbers(new: Position, found: Sequence[Difference]) -> Iterator[Fact]:
    for sort, spot, id, _, after in found:
        if sort == "counter":
            yield facts.Has(counter_holder(spot), exactly({Measure("counter", spot.id): after}))
        elif sort == "field" and new.rules.fields[id].type == "player":
            yield naming_of(new, spot.id, id)
        elif sort == "field" and new.rules.fields[id].type == "number" and not is_stand_in(spot.id):
            yield facts.Has(
                Holder.of_card(spot.id), exactly({Measure("field", id): new.field(spot.id, id)})
            )

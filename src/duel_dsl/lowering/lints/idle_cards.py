"""Finds rows that stay empty, decks that keep their order, and abilities that never work."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.ir import verbs
from duel_dsl.ir.nodes import Apply
from duel_dsl.ir.ruleset import Place
from duel_dsl.ir.statements import Perform, every_statement
from duel_dsl.ir.types import DECK, NONE, ROW
from duel_dsl.lowering.context import Context
from duel_dsl.lowering.lints.reach import Reachability, Values


def find(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    yield from _empty_places(context, reach)
    yield from _unshuffled_decks(context, reach)
    yield from _inactive_abilities(context, reach)
    yield from _silent_events(context, reach)


def _empty_places(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    for place in context.rules.places.values():
        if place.shows and not _is_ever_filled(context, reach, place):
            yield Diagnostic("undealt-row", id=place.id).at(place.location)
        elif place.kind == "deck" and not reach.held_in(place.id):
            yield Diagnostic("deck-without-cards", id=place.id).at(place.location)
        elif place.kind == "row" and not place.shows and not reach.held_in(place.id):
            yield Diagnostic("unfilled-row", id=place.id).at(place.location)


def _is_ever_filled(context: Context, reach: Reachability, row: Place) -> bool:
    """A trigger that replaces a card which leaves the row cannot bring the first one."""
    refill = context.rules.events.leaves.get(row.id)
    return any(
        row.id in reach.values(argument)
        for number, routine in enumerate(context.rules.routines)
        for step in every_statement(routine.body)
        if isinstance(step, Perform) and number != refill
        for argument in step.arguments
        if argument.type == ROW
    )


def _unshuffled_decks(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    """The order of a deck counts if its top is taken, or if a row shows only a part of it."""
    rules = context.rules
    taken_in_order: Values = set()
    for written in context.written:
        for part in written.value.walk() if written.is_whole else ():
            if isinstance(part, Apply) and part.operation.word in ("top", "tops"):
                taken_in_order |= reach.values(part.arguments[0])
    steps = [each for each in rules.statements if isinstance(each, Perform)]
    for step in steps:
        for row in reach.values(step.arguments[0]) if step.effect.keys == ("deal",) else ():
            shows = rules.places[row].shows
            taken_in_order |= {deck for deck, size in shows if size < reach.homes.count(deck)}
    for step in steps:
        if step.effect == verbs.SHUFFLE:
            taken_in_order -= reach.values(step.arguments[0])
    for id, deck in rules.places.items():
        if id in taken_in_order and deck.seen_by == "nobody" and reach.homes.count(id) > 1:
            yield Diagnostic("unshuffled-deck", id=id).at(deck.location)


def _inactive_abilities(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    rules = context.rules
    active_rows = {id for id, place in rules.places.items() if place.active}
    active = {card for row in active_rows for card in reach.held_in(row)}
    gained = {card for row in active_rows for card in _moved_to(reach, row)}
    with_rules = {
        site.path[1] for site in rules.sites if site.path[0] == "abilities" and site.path[2:]
    }
    rows = [id for id, place in rules.places.items() if place.kind == "row"]
    for id, ability in rules.abilities.items():
        cards, location = reach.cards_with(id), rules.sites[ability.site].location
        # Cards that come to no row at all get a warning about their deck.
        shown_in = [row for row in rows if cards & reach.held_in(row)]
        if id in with_rules and shown_in and not cards & active:
            fault = Diagnostic("inactive-ability", id=id, rows=shown_in).at(location)
            yield fault.advising(Message("make-row-active"))
        elif ability.gained != NONE and cards & active and not cards & gained:
            yield Diagnostic("never-gained", id=id).at(location)


def _silent_events(context: Context, reach: Reachability) -> Iterator[Diagnostic]:
    moved = {card for step in reach.card_moves for card in reach.values(step.arguments[0])}
    for (sort, place), triggers in context.triggers.items():
        if sort not in ("leaves", "enters") or not reach.held_in(place):
            continue
        if not (_moved_to(reach, place) if sort == "enters" else moved & reach.held_in(place)):
            for trigger in triggers:
                fault = Diagnostic("event-never-happens", id=trigger.id, place=place)
                yield fault.at(trigger.node.location)


def _moved_to(reach: Reachability, place: str) -> Values:
    """The cards that can come there by a step that sets things off."""
    cards: Values = set()
    for moved, target, *_ in (step.arguments for step in reach.card_moves):
        if target.type in (DECK, ROW) and place in reach.values(target):
            cards |= reach.values(moved)
    return cards

"""Messages about a game in play: where it stands, what a rule looked at, and why a move is refused."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from duel_dsl.diagnostics import Message, Note, Text
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Value, Violation, Watches
from duel_dsl.language.facts import Cards, Holder, NamedCard
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.position import Position, whereabouts

MOST_MOVES_LISTED = 6


def standing(game: Game, printer: Printer) -> Message:
    """How the game ended, or what it waits for."""
    if game.player is not None:
        name = printer.names[game.player]
        if game.asking:
            answers = dict.fromkeys(printer.move(Move(id, {})) for id in game.on_offer)
            return Message("standing-asked", name=name, answers=answers)
        if game.turn_is_fresh:
            return Message("standing-fresh", name=name)
        return Message("standing-midway", name=name)
    if game.result is None or not game.result.winners:
        return Message("standing-drawn")
    if game.result.winner is None:
        return Message(
            "standing-shared", names=[printer.names[each] for each in game.result.winners]
        )
    name = printer.names[game.result.winner]
    if game.result.by:
        victories = [printer.rules.name_of("victories", id) for id in game.result.by]
        return Message("standing-won-by", name=name, victories=victories)
    return Message("standing-won", name=name)


def watched(values: Watches, printer: Printer) -> Message:
    """What a rule looked at, and found."""
    found = (
        Message(
            "watched-value",
            words=Message("quoted", text=words) if " " in words else words,
            value=printer.value(value),
        )
        for words, value in values
    )
    return Message("listed", items=found)


def violated(violation: Violation, printer: Printer) -> Message:
    """The rule that a move breaks, in the pack's own words where it has any."""
    rule, site, values, detail = violation
    text = printer.rules.refusals[rule].text

    def filled(parts: Iterable[str | int]) -> str:
        return "".join(
            part if isinstance(part, str) else printer.value(values[part][1]) for part in parts
        )

    if site:
        translations = {language: filled(parts) for language, parts in site.translations}
        text = Text(filled(site.message), translations) or site.text or text
    if isinstance(detail, Violation):
        detail = violated(detail, printer)
    elif detail:
        worded = {
            name: printer.value(value) if isinstance(value, Value) else value
            for name, value in detail.arguments.items()
        }
        detail = Message(detail.code, **worded)
    if detail and text:
        return Message("rule-and-detail", text=text, detail=detail)
    return detail or Message("listed", items=[text])


def values_to_show(violation: Violation) -> Watches:
    """A message of the pack's own has the values in it already."""
    return () if violation.site and violation.site.message else violation.values


def notes_on(violations: Iterable[Violation], printer: Printer) -> list[Note]:
    """A note for each rule that is broken, with its place in the packs."""
    notes = []
    for violation in violations:
        message = Message("rule-says", rule=violation.rule, text=violated(violation, printer))
        if values := values_to_show(violation):
            message = Message("with-values", text=message, values=watched(values, printer))
        notes.append(
            Note(message, (violation.site or printer.rules.refusals[violation.rule]).location)
        )
    return notes


def some_moves(moves: Sequence[Move], printer: Printer) -> Message:
    shown = [printer.move(move) for move in moves[:MOST_MOVES_LISTED]]
    if more := len(moves) - len(shown):
        return Message("some-moves-of-many", moves=shown, count=more)
    return Message("some-moves", moves=shown)


def some_of(items: Sequence[str | Message], most: int) -> Message:
    """The first few items of a list, which may be empty."""
    if len(items) > most:
        return Message("some-of-many", items=items[:most], count=len(items) - most)
    return Message("listed", items=items) if items else Message("nothing")


def where_it_is(card: str, position: Position, printer: Printer) -> Message:
    spot = whereabouts(position.snapshot).get(card)
    if spot is None:
        return Message("card-out-of-play", card=card)
    place = position.rules.places[spot.id]
    if place.kind == "deck":
        return Message("card-in-deck", card=card, deck=printer.place(place.id))
    return Message(
        "listed",
        items=[printer.sentence(Cards(Holder.of_place(place, spot.player), (NamedCard(card),)))],
    )

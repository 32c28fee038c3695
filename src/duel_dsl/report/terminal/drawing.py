"""Draws a position in text. All that is drawn comes from the pack."""

from __future__ import annotations

import re
from collections.abc import Iterator

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import HAND, Ruleset
from duel_dsl.language.facts import THE_GAME, Measure
from duel_dsl.language.layout import GAP, INDENT
from duel_dsl.language.printer import Printer
from duel_dsl.messages import say
from duel_dsl.report.terminal.palette import Palette
from duel_dsl.scenario.explanations import standing
from duel_dsl.scenario.position import LivePosition
from duel_dsl.text import padded, width
from duel_dsl.view.position_view import CardFace, PlaceView, PositionView

TINT = re.compile(r"#[0-9a-fA-F]{6}")

Section = tuple[str, list[str]]
"""A label in the margin, and the lines beside it."""


def draw_game(
    game: Game, printer: Printer, palette: Palette, seat: int | None = None
) -> Iterator[str]:
    """A seat's view of a game, or else the referee's, followed by what the game waits for."""
    yield from draw_view(PositionView(LivePosition(game), seat), printer, palette)
    yield say("now-standing", standing=standing(game, printer))


def draw_view(view: PositionView, printer: Printer, palette: Palette) -> Iterator[str]:
    for grid in view.places_of(None, "grid"):
        yield from _grid(view.rules, grid, printer, palette)
    players = (_player(view, seat, printer) for seat in view.rules.seats)
    sections = [*_shared(view, printer), *players]
    margin = max(width(label) for label, _ in sections)
    for label, lines in sections:
        for index, line in enumerate(lines):
            heading = palette.paint("bold", padded("" if index else label, margin))
            yield heading + GAP + palette.paint("", line)


def _grid(rules: Ruleset, view: PlaceView, printer: Printer, palette: Palette) -> Iterator[str]:
    grid, cells = view.place, list(view.cells.values())
    size = max((width(printer.drawn(kind.id)) for kind in rules.tokens), default=1)
    no_chip = _chip("", palette)

    def cell(kind: str | None) -> str:
        return _chip(rules.kinds[kind].tint if kind else "", palette) + padded(
            printer.drawn(kind), size
        )

    letters = GAP.join(no_chip + padded(name[0], size) for name in grid.cell_names[: grid.columns])
    yield palette.paint("bold", printer.place(grid.id))
    yield palette.paint("dim", f"{INDENT}  {GAP}{letters}".rstrip())
    for number, start in enumerate(range(0, len(cells), grid.columns), 1):
        row = GAP.join(map(cell, cells[start : start + grid.columns]))
        yield f"{INDENT}{palette.paint('dim', f'{number:>2}')}{GAP}{row}".rstrip()


def _chip(tint: str, palette: Palette) -> str:
    """A dot of the token's colour. Tinting its name would hide that on some backgrounds."""
    if not palette.coloured:
        return ""
    if not TINT.fullmatch(tint):
        return "  "
    red, green, blue = bytes.fromhex(tint[1:])
    return f"\x1b[38;2;{red};{green};{blue}m●\x1b[0m "


def _shared(view: PositionView, printer: Printer) -> Iterator[Section]:
    empty = say("empty-place")
    for row in view.places_of(None, "row"):
        yield printer.place(row.place.id), _faces(view, row, printer) or [empty]
    stocked = [
        say("cards-in-deck", count=len(deck.cards), deck=printer.place(deck.place.id))
        for deck in view.places_of(None, "deck")
        if deck.cards
    ]
    if stocked:
        yield say("decks-label"), [printer.listed(stocked)]
    for pile in view.places_of(None, "pile"):
        yield printer.place(pile.place.id), [_held(pile, printer) or empty]
    if counters := _counters(view, None):
        yield printer.subject(THE_GAME), [printer.amounts(counters)]


def _player(view: PositionView, seat: int, printer: Printer) -> Section:
    tokens = view.places[Spot(HAND, seat)].tokens
    lines = [printer.tokens(tokens) if tokens else printer.amount(0, Measure("tokens"))]
    for amounts in (_totals(view, seat), _counters(view, seat)):
        if amounts:
            lines.append(printer.amounts(amounts))
    for pile in view.places_of(seat, "pile"):
        if pile.place.id != HAND and (held := _held(pile, printer)):
            lines.append(say("labelled", label=printer.place(pile.place.id), text=held))
    for each in view.places.values():
        if each.owner == seat and each.cards:
            lines.append(say("labelled", label=printer.place(each.place.id), text="").rstrip())
            lines += [INDENT + face for face in _faces(view, each, printer)]
    return printer.names[seat], lines


def _held(pile: PlaceView, printer: Printer) -> str:
    if pile.unseen_tokens:
        return say("hidden-tokens", count=pile.unseen_tokens)
    return printer.tokens(pile.tokens) if pile.tokens else ""


def _totals(view: PositionView, seat: int) -> dict[Measure, int]:
    amounts: dict[Measure, int] = {}
    for (id, owner), total in view.totals.items():
        if owner == seat and view.rules.quantities[id].says:
            shares = [(None, total)] if isinstance(total, int) else total.items()
            amounts |= {Measure("quantity", id, part): count for part, count in shares if count}
    return amounts


def _counters(view: PositionView, owner: int | None) -> dict[Measure, int]:
    """Those that have moved from where they start."""
    return {
        Measure("counter", spot.id): value
        for spot, value in view.counters.items()
        if spot.player == owner and value != view.rules.counters[spot.id].starts
    }


def _faces(view: PositionView, place: PlaceView, printer: Printer) -> list[str]:
    """A line for each card, in the order of their decks."""
    decks = list(view.rules.places)
    faces = sorted(
        map(view.face, place.seen_cards), key=lambda face: decks.index(face.deck or HAND)
    )
    longest = max((width(face.id) for face in faces), default=0)
    lines = [f"{padded(face.id, longest)}{GAP}{_face(face, printer)}".rstrip() for face in faces]
    if hidden := place.cards.count(None):
        lines.append(say("hidden-cards", count=hidden))
    return lines


def _face(face: CardFace, printer: Printer) -> str:
    word = printer.things.word
    abilities = [word("abilities", id) for id in face.abilities]
    features = [
        printer.kind(value)
        if isinstance(value, str)
        else printer.amount(value, Measure("field", field))
        for field, value in face.features
    ]
    features += [f"{word('fields', field)} {printer.names[seat]}" for field, seat in face.players]
    prices = [f"{word('fields', field)} {printer.tokens(tokens)}" for field, tokens in face.prices]
    parts = filter(None, [", ".join([*features, *abilities]), *prices])
    return say("card-face", parts=parts)

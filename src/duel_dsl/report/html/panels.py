"""Turns recorded positions into the panels of a drawing, and the changes in them.

`scripts/table.js` reads these. Whatever a panel shows is a map from number to number, so one form
of change serves them all:

    form    key            value
    grid    cell           look
    pile    look           count
    row     card's id      face
    deck    top card's id  count
    tally   0              number
    split   look           number
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from duel_dsl.engine.values import Spot
from duel_dsl.ir.ruleset import HAND, Place, Ruleset
from duel_dsl.language.facts import Measure
from duel_dsl.language.printer import Printer
from duel_dsl.report.html.looks import Pieces
from duel_dsl.scenario.outcomes import Recording
from duel_dsl.view.position_view import PlaceView, PositionView, Total


class Panel(NamedTuple):
    form: str
    label: str
    player: int | None
    columns: int = 0
    rows: int = 0
    lines: tuple[str, ...] = ()
    """The decks that each have a line of a row, the shortest line first."""
    prefix: str = ""
    """What a move puts before the name of a cell of this grid."""


Content = dict[int, int]
Drawing = dict[tuple[Spot, Panel], Content]
Change = tuple[int | None, ...]
"""In threes: a panel, a key, and its new value or None."""


def panels_of(recording: Recording, pieces: Pieces) -> tuple[tuple[Panel, ...], list[Change]]:
    """The panels that are worth drawing, and how each record changes them from the one before."""
    drawings = list(_drawings(recording, pieces))
    distinct = list({id(drawing): drawing for drawing in drawings}.values())
    keys = list(dict.fromkeys(key for drawing in distinct for key in drawing))
    shown = [
        key
        for key in keys
        if _matters(
            pieces.rules, *key, [each.get(key, {}) for each in distinct], recording.mentioned
        )
    ]
    shown = shown or [key for key in keys if key[1].form == "grid"]
    changes = [tuple(_changes(shown, before, after)) for before, after in pairwise([{}, *drawings])]
    return tuple(panel for _, panel in shown), changes


def _drawings(recording: Recording, pieces: Pieces) -> Iterator[Drawing]:
    """One for each record. Records between which nothing was played share theirs."""
    printer, drawing = recording.printer(pieces.rules), None
    for record, position in zip(recording.records, recording.positions(pieces.rules), strict=True):
        if record.played or drawing is None:
            drawing = _Painter(PositionView(position), pieces, printer).drawing()
        yield drawing


def _matters(
    rules: Ruleset, spot: Spot, panel: Panel, contents: Sequence[Content], mentioned: Container[str]
) -> bool:
    """A scenario's drawing leaves out the stock that it neither names nor touches."""
    if any(content != contents[0] for content in contents):
        return True
    place = None if panel.form in ("tally", "split") else rules.places[spot.id]
    if place is None or place.per_player:
        return bool(contents[0])
    is_stock = place.kind in ("pile", "deck") or place.starts_full
    return place.id in mentioned or bool(contents[0] and not is_stock)


def _changes(
    shown: Sequence[tuple[Spot, Panel]], before: Drawing, after: Drawing
) -> Iterator[int | None]:
    for index, panel in enumerate(shown if before is not after else ()):
        old, new = before.get(panel, {}), after.get(panel, {})
        for key in old | new:
            if old.get(key) != new.get(key):
                yield from (index, key, new.get(key))


class _Painter:
    def __init__(self, view: PositionView, pieces: Pieces, printer: Printer) -> None:
        self._view, self._pieces, self._printer = view, pieces, printer
        self._rules = view.rules

    def drawing(self) -> Drawing:
        view, drawing = self._view, Drawing()
        for spot, total in view.totals.items():
            drawing |= self._amount(spot, self._name("quantities", spot.id, spot.id), total)
        for spot, value in view.counters.items():
            label = self._name("counters", spot.id, self._rules.counters[spot.id].says)
            drawing |= self._amount(spot, label, value)
        for spot, place in view.places.items():
            drawing[spot, self._panel(place.place, place.owner)] = self._content(place)
        markers = [kind.id for kind in self._rules.kinds.values() if kind.marker]
        for marker, seat in product(markers, self._rules.seats):
            held = view.places[Spot(HAND, seat)].tokens.get(marker, 0)
            drawing |= self._amount(Spot(marker, seat), self._printer.kind(marker), {marker: held})
        return drawing

    def _amount(self, spot: Spot, label: str, value: Total) -> Drawing:
        if isinstance(value, int):
            return {(spot, Panel("tally", label, spot.player)): {0: value} if value else {}}
        return {(spot, Panel("split", label, spot.player)): self._counts(value)}

    def _panel(self, place: Place, owner: int | None) -> Panel:
        longest_first = sorted(place.shows, key=lambda line: -line[1])
        lines = tuple(deck for deck, _ in longest_first[::-1])
        label = self._label_of_own(place) if place.per_player else self._printer.place(place.id)
        prefix = self._rules.cell_name(place, "") if place.kind == "grid" else ""
        return Panel(place.kind, label, owner, place.columns, place.rows, lines, prefix)

    def _label_of_own(self, place: Place) -> str:
        if place.id == HAND:
            return self._printer.things.counted(Measure("tokens")).many
        return self._name("holding", place.id, place.id)

    def _name(self, section: str, id: str, own: str) -> str:
        name = self._printer.things.given(section, id)
        return name.many if name else own.replace("-", " ")

    def _content(self, view: PlaceView) -> Content:
        place, pieces = view.place, self._pieces
        if place.kind == "grid":
            cells = enumerate(view.cells.values())
            return {cell: pieces.kinds[kind] for cell, kind in cells if kind}
        if place.kind == "pile":
            # A player's markers are not among their tokens, and have panels of their own.
            held = view.tokens.items()
            if place.id == HAND:
                return self._counts({id: n for id, n in held if not self._rules.kinds[id].marker})
            return self._counts(view.tokens)
        number = pieces.pool.number
        if place.kind == "deck":
            return {number(view.cards[0]): len(view.cards)} if view.cards else {}
        return {
            number(card): pieces.face(card, self._view, self._printer) for card in view.seen_cards
        }

    def _counts(self, counts: Mapping[str, int]) -> Content:
        return {self._pieces.kinds[kind]: amount for kind, amount in counts.items() if amount}

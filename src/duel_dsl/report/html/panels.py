"""Recorded positions → the panels of a drawing, and what changes in them. `scripts/table.js` reads these.

Whatever a panel shows is a map from number to number, so one form of change serves them all:

    grid   cell → look            row    card's id → face         tally  0 → value
    pile   look → count           deck   top card's id → count    split  look → value
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from duel_dsl.engine.values import Snapshot, Spot
from duel_dsl.ir.ruleset import HAND, Place
from duel_dsl.report.html.looks import Pieces
from duel_dsl.scenario.made_up import is_stand_in
from duel_dsl.scenario.outcomes import Frame, Recording


class Panel(NamedTuple):
    form: str
    label: str
    player: int | None
    columns: int = 0
    rows: int = 0
    lines: tuple[str, ...] = ()
    """The decks that each have a line of a row, the shortest line first."""


Content = dict[int, int]
Position = dict[tuple[Spot, Panel], Content]


class Film(NamedTuple):
    panels: tuple[Panel, ...]
    changes: list[tuple[int | None, ...]]
    """For each frame, in threes: a panel, a key, and its new value or None. The first starts from empty panels."""


def film_of(recording: Recording, pieces: Pieces, words: Container[str]) -> Film:
    """`words` are those of the scenario, which decide what is worth drawing."""
    positions = list(_Camera(recording, pieces).positions())
    distinct = list({id(position): position for position in positions}.values())
    keys = list(dict.fromkeys(key for position in distinct for key in position))
    shown = [
        key
        for key in keys
        if _matters(pieces, *key, [each.get(key, {}) for each in distinct], words)
    ]
    shown = shown or [key for key in keys if key[1].form == "grid"]
    changes = [
        tuple(_changes(shown, before, after)) for before, after in pairwise([{}, *positions])
    ]
    return Film(tuple(panel for _, panel in shown), changes)


def _matters(
    pieces: Pieces, spot: Spot, panel: Panel, contents: Sequence[Content], words: Container[str]
) -> bool:
    """A scenario says only what matters, and its drawing leaves out the stock that it neither names nor touches."""
    if any(content != contents[0] for content in contents):
        return True
    place = None if panel.form in ("tally", "split") else pieces.rules.places[spot.id]
    if place is None or place.per_player:
        return bool(contents[0])
    is_stock = place.kind in ("pile", "deck") or place.starts_full
    return all(word in words for word in place.says.casefold().split()) or bool(
        contents[0] and not is_stock
    )


def _changes(
    shown: Sequence[tuple[Spot, Panel]], before: Position, after: Position
) -> Iterator[int | None]:
    for index, panel in enumerate(shown if before is not after else ()):
        old, new = before.get(panel, {}), after.get(panel, {})
        for key in old | new:
            if old.get(key) != new.get(key):
                yield from (index, key, new.get(key))


class _Camera:
    def __init__(self, recording: Recording, pieces: Pieces) -> None:
        self._frames = recording.frames
        self._pieces = pieces
        self._rules = pieces.rules
        self._cards = pieces.rules.cards | {card.id: card for card in recording.extra_cards}

    def positions(self) -> Iterator[Position]:
        """Frames between which nothing was played share one."""
        position = self._position(self._frames[0])
        for frame in self._frames:
            position = self._position(frame) if frame.move else position
            yield position

    def _position(self, frame: Frame) -> Position:
        position: Position = {}
        for spot, total in frame.standing.totals.items() if frame.standing else ():
            position |= self._amount(spot, spot.id.replace("-", " "), total)
        for spot, value in frame.snapshot.counters.items():
            position |= self._amount(spot, self._rules.counters[spot.id].says, value)
        for place in self._rules.places.values():
            for player in (0, 1) if place.per_player else (None,):
                spot = Spot(place.id, player)
                position[spot, _panel(place, player)] = self._content(place, spot, frame.snapshot)
        for marker in (kind.id for kind in self._rules.kinds.values() if kind.marker):
            for player in (0, 1):
                held = frame.snapshot.tokens[Spot(HAND, player)].get(marker, 0)
                position |= self._amount(Spot(marker, player), marker, {marker: held})
        return position

    def _amount(self, spot: Spot, label: str, value: int | Mapping[str, int]) -> Position:
        if isinstance(value, int):
            return {(spot, Panel("tally", label, spot.player)): {0: value} if value else {}}
        return {(spot, Panel("split", label, spot.player)): self._counts(value)}

    def _content(self, place: Place, spot: Spot, snapshot: Snapshot) -> Content:
        if place.kind == "grid":
            return {
                cell: self._pieces.kinds[kind]
                for cell, kind in enumerate(snapshot.cells[place.id])
                if kind
            }
        if place.kind == "pile":
            # A player's markers are not among their tokens, and have panels of their own.
            kinds, held = self._rules.kinds, snapshot.tokens[spot].items()
            return self._counts(
                {kind: n for kind, n in held if not (place.per_player and kinds[kind].marker)}
            )
        number, cards = self._pieces.pool.number, snapshot.cards[spot]
        if place.kind == "deck":
            return {number(cards[0]): len(cards)} if cards else {}
        return {
            number(card): self._face(card, snapshot.fields)
            for card in cards
            if not is_stand_in(card)
        }

    def _counts(self, counts: Mapping[str, int]) -> Content:
        return {self._pieces.kinds[kind]: amount for kind, amount in counts.items() if amount}

    def _face(self, card: str, fields: Mapping[tuple[str, str], Any]) -> int:
        changed = {field: value for (owner, field), value in fields.items() if owner == card}
        return self._pieces.face(self._cards[card], changed)


def _panel(place: Place, player: int | None) -> Panel:
    lines = tuple(deck for deck, _ in sorted(place.shows, key=lambda line: line[1]))
    label = place.id.replace("-", " ") if place.per_player else place.says
    return Panel(place.kind, label, player, place.columns, place.rows, lines)

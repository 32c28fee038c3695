"""Gives a pack's tokens and cards their looks. `scripts/pieces.js` reads these tuples."""

from __future__ import annotations

import colorsys
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from duel_dsl.ir.ruleset import Kind
from duel_dsl.language.facts import Measure
from duel_dsl.language.printer import Printer
from duel_dsl.messages import localized
from duel_dsl.report.html.pool import Pool
from duel_dsl.view.position_view import CardFace, PositionView

DARK_INK, LIGHT_INK = "#000000", "#ffffff"
EVEN_CONTRAST = 0.179
"""The luminance against which black and white are equally easy to read."""
MOST_PIPS = 3
HUE_STEP = 0.382
"""However many times this goes round the colour wheel, the hues so far are spread evenly."""


class TokenLook(NamedTuple):
    id: str
    letter: str
    tint: str
    ink: str
    shape: int
    marker: bool
    name: str = ""
    """What the reader's language calls it."""


class CardLook(NamedTuple):
    """Kinds are the pool's numbers for their looks."""

    id: str
    deck: str
    kinds: tuple[int, ...]
    numbers: tuple[str, ...]
    tokens: tuple[tuple[int, int], ...]
    abilities: tuple[str, ...]
    """The pack's text for each."""
    emblems: tuple[tuple[int, int], ...]
    """For each field that adds up to a player's score, the number of its emblem and its value."""


def looks_of(kinds: Sequence[Kind]) -> dict[str, TokenLook]:
    """Where the pack gives no tint or letter, a kind gets one that sets it apart."""
    taken = {kind.letter for kind in kinds}
    looks = {}
    for index, kind in enumerate(kinds):
        letter = kind.letter or next(each for each in _letters_for(kind.id) if each not in taken)
        taken.add(letter)
        tint = kind.tint or _tint(index)
        looks[kind.id] = TokenLook(kind.id, letter, tint, _ink_on(tint), index, kind.marker)
    return looks


class Pieces:
    """The looks and faces of one ruleset in one dialect, by their numbers in the pool."""

    def __init__(self, printer: Printer, pool: Pool) -> None:
        self.rules, self.pool = printer.rules, pool
        looks = looks_of(list(self.rules.kinds.values()))
        self.kinds = {
            id: pool.number(look._replace(name=printer.kind(id))) for id, look in looks.items()
        }
        totals = [each for each in self.rules.quantities.values() if each.sums]
        scored = dict.fromkeys(each.sums for each in totals if not each.by)
        self.emblems = {field: number for number, field in enumerate(scored)}
        self._pips = {each.by: each.sums for each in totals if each.sums not in scored}
        """By a field that holds a kind, the field that says how many of it the card counts for."""
        self._printed: dict[str, int] = {}

    def face(self, card: str, view: PositionView, printer: Printer) -> int:
        if card in view.changed_fields or card not in self.rules.cards:
            return self.pool.number(self._look(view.face(card), printer))
        if card not in self._printed:
            self._printed[card] = self.pool.number(self._look(view.face(card), printer))
        return self._printed[card]

    def _look(self, face: CardFace, printer: Printer) -> CardLook:
        values = {field: value for field, value in face.features if isinstance(value, int)}
        kinds: list[int] = []
        for field, kind in face.features:
            if isinstance(kind, str):
                count = values.get(self._pips.get(field, ""), 1)
                kinds += [self.kinds[kind]] * (count if 0 < count <= MOST_PIPS else 1)
        numbers = [printer.amount(value, Measure("field", id)) for id, value in values.items()]
        numbers += [
            f"{printer.things.word('fields', field)} {printer.names[seat]}"
            for field, seat in face.players
        ]
        tokens = [
            (self.kinds[kind], count)
            for _, price in face.prices
            for kind, count in price.items()
            if count
        ]
        return CardLook(
            face.id,
            face.deck or "",
            tuple(kinds),
            tuple(numbers),
            tuple(tokens),
            tuple(map(self._text_of, face.abilities)),
            tuple((self.emblems[id], value) for id, value in values.items() if id in self.emblems),
        )

    def _text_of(self, ability: str) -> str:
        text = self.rules.sites[self.rules.abilities[ability].site].text
        return " ".join(localized(text).split()) or ability


def _letters_for(id: str) -> Iterator[str]:
    initial = id[0].upper()
    yield initial
    yield from (initial + letter for letter in id[1:] if letter.isalnum())
    yield from (f"{initial}{number}" for number in count(2))


def _tint(index: int) -> str:
    channels = colorsys.hls_to_rgb((0.05 + index * HUE_STEP) % 1, 0.68, 0.5)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def _ink_on(tint: str) -> str:
    channels = [channel / 255 for channel in bytes.fromhex(tint[1:])]
    linear = [
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    ]
    luminance = sum(
        weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True)
    )
    return DARK_INK if luminance > EVEN_CONTRAST else LIGHT_INK

"""Gives a pack's tokens and cards their looks. `scripts/pieces.js` reads these tuples."""

from __future__ import annotations

import colorsys
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from duel_dsl.ir.ruleset import Kind, Ruleset
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import Measure
from duel_dsl.language.printer import Printer
from duel_dsl.report.html.pool import Pool
from duel_dsl.view.position_view import CardFace, PositionView

DARK_INK, LIGHT_INK = "#000000", "#ffffff"
EVEN_CONTRAST = 0.179
"""The luminance against which black and white are equally easy to read."""
HUE_STEP = 0.382
"""However many times this goes round the colour wheel, the hues so far are spread evenly."""


class TokenLook(NamedTuple):
    id: str
    letter: str
    tint: str
    ink: str
    shape: int
    marker: bool


class CardLook(NamedTuple):
    """Kinds are the pool's numbers for their looks."""

    id: str
    deck: str
    kinds: tuple[int, ...]
    numbers: tuple[str, ...]
    tokens: tuple[tuple[int, int], ...]
    abilities: tuple[str, ...]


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
    """The looks and faces of one ruleset, by their numbers in the pool."""

    def __init__(self, rules: Ruleset, pool: Pool) -> None:
        self.rules = rules
        self.pool = pool
        looks = looks_of(list(rules.kinds.values()))
        self.kinds = {id: pool.number(look) for id, look in looks.items()}
        self._printed: dict[tuple[str, Dialect], int] = {}

    def face(self, card: str, view: PositionView, printer: Printer) -> int:
        if card in view.changed_fields or card not in self.rules.cards:
            return self._number(view.face(card), printer)
        key = card, printer.dialect
        if key not in self._printed:
            self._printed[key] = self._number(view.face(card), printer)
        return self._printed[key]

    def _number(self, face: CardFace, printer: Printer) -> int:
        kinds = [self.kinds[value] for _, value in face.features if isinstance(value, str)]
        numbers = [
            printer.amount(value, Measure("field", field))
            for field, value in face.features
            if isinstance(value, int)
        ]
        numbers += [f"{field} {printer.names[seat]}" for field, seat in face.players]
        tokens = [
            (self.kinds[kind], count)
            for _, price in face.prices
            for kind, count in price.items()
            if count
        ]
        return self.pool.number(
            CardLook(
                face.id,
                face.deck or "",
                tuple(kinds),
                tuple(numbers),
                tuple(tokens),
                face.abilities,
            )
        )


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

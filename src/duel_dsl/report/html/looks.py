"""A pack's tokens and cards → what to draw for them. `scripts/pieces.js` reads these tuples."""

from __future__ import annotations

import colorsys
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from duel_dsl.ir.ruleset import Card, Kind, Ruleset
from duel_dsl.report.html.pool import Pool
from duel_dsl.scenario.describing.amounts import say_amount
from duel_dsl.scenario.facts import Measure

DARK_INK, LIGHT_INK = "#000000", "#ffffff"
EVEN_CONTRAST = 0.179
"""The luminance against which black and white are equally easy to read."""
HUE_STEP = 0.382
"""However many times this goes round the colour wheel, the hues so far are spread evenly."""


class Look(NamedTuple):
    id: str
    letter: str
    tint: str
    ink: str
    shape: int
    marker: bool


class Face(NamedTuple):
    """Kinds are the pool's numbers for their looks."""

    id: str
    deck: str
    kinds: tuple[int, ...]
    numbers: tuple[str, ...]
    tokens: tuple[tuple[int, int], ...]
    abilities: tuple[str, ...]


def looks_of(kinds: Sequence[Kind]) -> dict[str, Look]:
    """Where the pack gives no tint or letter, a kind gets one that sets it apart."""
    taken = {kind.letter for kind in kinds}
    looks = {}
    for index, kind in enumerate(kinds):
        letter = kind.letter or next(each for each in _letters_for(kind.id) if each not in taken)
        taken.add(letter)
        tint = kind.tint or _tint(index)
        looks[kind.id] = Look(kind.id, letter, tint, _ink_on(tint), index, kind.marker)
    return looks


class Pieces:
    """The looks and faces of one ruleset, by their numbers in the pool."""

    def __init__(self, rules: Ruleset, pool: Pool) -> None:
        self.rules = rules
        self.pool = pool
        self.kinds = {
            id: pool.number(look) for id, look in looks_of(list(rules.kinds.values())).items()
        }
        self._printed: dict[str, int] = {}

    def face(self, card: Card, changed: Mapping[str, Any]) -> int:
        if changed or self.rules.cards.get(card.id) is not card:
            return self.pool.number(self._face(card, changed))
        if card.id not in self._printed:
            self._printed[card.id] = self.pool.number(self._face(card, changed))
        return self._printed[card.id]

    def _face(self, card: Card, changed: Mapping[str, Any]) -> Face:
        deck = self.rules.deck_of(card) or ""
        # The line of the row that a card lies in already shows what its deck's cards have in common.
        common = dict(self.rules.places[deck].holds) if deck else {}
        fields = {
            id: value
            for id, value in {**card.fields, **changed}.items()
            if value and common.get(id) != value
        }
        prices = [each for each in fields.values() if isinstance(each, dict)]
        return Face(
            card.id,
            deck,
            tuple(self.kinds[value] for value in fields.values() if isinstance(value, str)),
            tuple(
                self._amount(id, value) for id, value in fields.items() if isinstance(value, int)
            ),
            tuple(
                (self.kinds[kind], amount)
                for price in prices
                for kind, amount in price.items()
                if amount
            ),
            card.abilities,
        )

    def _amount(self, field: str, number: int) -> str:
        return say_amount(self.rules, number, Measure("field", field))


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

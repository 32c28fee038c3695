"""Quick readings of a position, for bots that weigh thousands of them for one move.

They are in the engine's numbers: a kind is its position in `rules.kinds`, and a card its position
in `game.cards`. They show everything, so a fair bot takes them from an imagined game.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from operator import itemgetter
from typing import NamedTuple

from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.state import HOLDERS, RANDOM, State
from duel_dsl.ir.choice_forms import ONE_OF, PAY
from duel_dsl.ir.ruleset import HAND, MoveRule, Ruleset, per_ruleset
from duel_dsl.ir.types import CARD, Type

Counts = tuple[int, ...]
"""A number for each kind."""


class Purchase(NamedTuple):
    """An action that picks a card and pays for it, with the positions of those two choices."""

    move: int
    card: int
    payment: int


class Substitute(NamedTuple):
    """An exchange that is open to a player."""

    spend: Counts
    covers: int
    kinds: tuple[int, ...]
    uses: int
    """Negative for any number."""


@per_ruleset
def purchases_of(rules: Ruleset) -> list[Purchase]:
    found = [_as_purchase(number, rule) for number, rule in enumerate(rules.moves.values())]
    return [purchase for purchase in found if purchase]


def _as_purchase(number: int, rule: MoveRule) -> Purchase | None:
    if len(rule.parameters) > 1:
        return None
    card = None
    for at, choice in enumerate(rule.choices):
        if choice.form == PAY.word:
            return None if card is None else Purchase(number, card, at)
        if choice.form == ONE_OF.word and choice.variable.type == CARD and not choice.ability:
            card = at if card is None else card
    return None


class Gauges:
    """Where one machine keeps what a `Probe` reads. It is worked out once for many probes."""

    def __init__(self, machine: Machine) -> None:
        rules, layout = machine.rules, machine.layout
        self.machine, self.hands = machine, layout.places[HAND]
        self.rows_for_gains = layout.places.get(rules.row_for_gains or "")
        self.tableaux, self.private_rows = [], []
        for seat in rules.seats:
            totals = [slot + seat for slot in layout.totals.values()]
            self.tableaux.append(itemgetter(HOLDERS + seat, *totals))
            rows = [place for place in rules.places.values() if place.kind == "row"]
            private = [row.id for row in rows if row.per_player and not row.active]
            self.private_rows.append([layout.places[id] + seat for id in private])
        self.markets = [
            (machine.options[purchase.move][purchase.card], (None,) * purchase.card)
            for purchase in purchases_of(rules)
        ]


class Probe:
    """It follows its game through `Game.push`, and never changes it."""

    __slots__ = ("_gauges", "_state")

    def __init__(self, gauges: Gauges, state: State) -> None:
        self._gauges, self._state = gauges, state

    @property
    def chance(self) -> Hashable:
        """It changes whenever something is left to chance."""
        generator: Hashable = self._state[RANDOM]
        return generator

    def hand(self, player: int) -> Counts:
        """A player's tokens, then their markers."""
        return tuple(self._state[self._gauges.hands + player])

    def progress(self, player: int) -> tuple[tuple[int, int], ...]:
        """The score and the target of each victory that has them."""
        return self._gauges.machine.progress(self._state, player)

    def tableau(self, player: int) -> Hashable:
        """It is equal in two positions if the player's cards give the same totals and abilities."""
        key: Hashable = self._gauges.tableaux[player](self._state)
        return key

    def total(self, player: int, id: str) -> int:
        """A quantity that sums a field of the player's cards, and is not split by kind."""
        total: int = self._state[self._gauges.machine.layout.totals[id] + player]
        return total

    def active_cards(self, player: int) -> list[int]:
        return self._gauges.machine.card_mover.active_cards(self._state, player)

    def private_cards(self, player: int) -> tuple[int, ...]:
        """Those in the player's own rows that are not active."""
        cards: list[int] = []
        for row in self._gauges.private_rows[player]:
            cards += self._state[row]
        return tuple(cards)

    def wares(self, player: int) -> tuple[tuple[int, ...], ...]:
        """For each of `purchases_of`, the cards that it picks from, within reach or not."""
        state = self._state
        return tuple(
            [tuple(cards(state, player, *picks) or ()) for cards, picks in self._gauges.markets]
        )

    def price(self, player: int, purchase: Purchase, card: int) -> Counts | None:
        """None if it rests on some other choice too."""
        picks: list[int | None] = [None] * purchase.payment
        picks[purchase.card] = card
        options = self._gauges.machine.options[purchase.move][purchase.payment]
        price: Counts | None = options(self._state, player, *picks)
        return price

    def substitutes(self, player: int, purchase: Purchase) -> list[Substitute]:
        rates = self._gauges.machine.exchanges[purchase.move](self._state, player).rates
        return [Substitute(rate.spend, rate.covers, rate.kinds, rate.uses) for rate in rates]

    def kinds_on(self, cell: Type) -> Sequence[int]:
        """The kind on each cell of the grid or grids that this type names, or NONE."""
        rules, slots = self._gauges.machine.rules, self._gauges.machine.layout.places
        kinds: list[int] = []
        for grid in rules.grids if cell.any_grid else [rules.grid(cell.grid)]:
            kinds += self._state[slots[grid.id]]
        return kinds

    def supposing(self, player: int, card: int) -> Probe:
        """As if the player also had the card. It stays where it is too, and sets nothing off."""
        state = self._state[:]
        self._gauges.machine.card_mover.count(state, player, card)
        if (rows := self._gauges.rows_for_gains) is not None:
            state[rows + player] = [*state[rows + player], card]
        return Probe(self._gauges, state)

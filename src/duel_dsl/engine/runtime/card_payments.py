"""A card's payments, as sequences that are counted at little cost and built only if looked into.

Generated code makes one for every card within reach. It sets their fields itself, since calling a
constructor would take twice as long.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import sub

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import Memo
from duel_dsl.engine.runtime.payment_space import HandfulSet, PaymentSpace
from duel_dsl.engine.runtime.payments import ExchangeSet


class Ways:
    """Every way to pay a printed cost with some exchanges, for a player who lacks nothing.

    No exchange may be a last resort, since what that covers depends on what the player holds.
    """

    __slots__ = ("_exchanges", "_space", "all")

    def __init__(self, space: PaymentSpace, exchanges: ExchangeSet) -> None:
        self._space, self._exchanges = space, exchanges
        self.all = space.ways_to_pay(exchanges.rates)

    def within(self, means: HandfulSet) -> list[Handful]:
        """The payments of a player who has these means, in the solver's order."""
        # The least that the player can spend is the discount, which is now taken off.
        waived_bit = (means & -means).bit_length() - 1
        left, handfuls, payments = (self.all & means) >> waived_bit, self._space.handfuls, []
        while left:
            bit = left.bit_length() - 1
            left ^= 1 << bit
            payments.append(handfuls[bit])
        if len(payments) > 1:
            price = handfuls[self._space.cost_bit - waived_bit]
            payments.sort(key=self._exchanges.for_price(price).order)
        return payments


WAYS: Memo[tuple[PaymentSpace, ExchangeSet], Ways] = Memo(lambda key: Ways(*key))


class SomePayments:
    """The ways within a player's means."""

    __slots__ = ("means", "ways")

    means: HandfulSet
    ways: Ways

    def __len__(self) -> int:
        return (self.ways.all & self.means).bit_count()

    def __iter__(self) -> Iterator[Handful]:
        return iter(self.ways.within(self.means))

    def __getitem__(self, index: int) -> Handful:
        return self.ways.within(self.means)[index]


class PlainPayment:
    """The price itself, where no exchange can serve."""

    __slots__ = ("cost", "discounts")

    cost: Handful
    discounts: Handful

    def __len__(self) -> int:
        return 1

    def __iter__(self) -> Iterator[Handful]:
        return iter((self[0],))

    def __getitem__(self, index: int) -> Handful:
        owed = [count if count > 0 else 0 for count in map(sub, self.cost, self.discounts)]
        return (tuple(owed),)[index]

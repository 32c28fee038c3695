"""Remembers the payment solver's answers, since it is too slow to run for every card every turn.

A `PaymentTable` answers a bill with one look-up. The exchanges that play no part in a bill are left
out first, so that many players share one table. All that is remembered follows from counts alone,
and from no ruleset.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import Any

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import Memo, make_room
from duel_dsl.engine.runtime.payment_solver import LARGEST, Bill, Payments, Solver
from duel_dsl.engine.runtime.price_list import GUARD, in_bytes
from duel_dsl.engine.runtime.rates import Rate, Stage, most_covered, most_covered_by_kind, stages_of

TABLE_BYTES = 2_500


class ExchangeSet:
    """The exchanges that are open to a player. `exchange_set` gives the one for some rates."""

    def __init__(self, rates: tuple[Rate, ...], kinds: int) -> None:
        self.rates, self.kinds = rates, kinds
        self._spends = [set(compress(range(kinds), rate.spend)) for rate in rates]
        self._spent = sorted(set().union(*self._spends))
        # An itemgetter needs an item, and gives a lone one with no tuple around it.
        self.to_spend: Callable[[Sequence[int]], Any] = (
            itemgetter(*self._spent) if self._spent else lambda held: ()
        )
        self.tables = Memo(self._table_for)

        particular = {kind for rate in rates if len(rate.kinds) < kinds for kind in rate.kinds}
        self.telling = in_bytes([GUARD * (kind in particular) for kind in range(kinds)])
        """In a short bill, the guards of the kinds that tell which exchanges play a part."""
        self.narrowed = Memo(self._narrowed_to)
        """By those of these guards whose kinds are in a price, the set of just those exchanges."""

    def table(self, held: Sequence[int]) -> PaymentTable:
        """The table for all who hold as many as this of the kinds that the exchanges spend."""
        return self.tables[self.to_spend(held)]

    def payments(self, price: Handful, held: Sequence[int]) -> Payments:
        lacking = [owed - have if owed > have else 0 for owed, have in zip(price, held)]  # noqa: B905
        guards = self.telling and self.telling & in_bytes(map(bool, price)) * GUARD
        return self.narrowed[guards].table(held)[(*price, *lacking)]

    def without_last_resort(self, refusal: str) -> ExchangeSet:
        """The same, if the exchanges that name this refusal could be used freely."""
        rates = [
            rate._replace(last_resort="") if rate.last_resort == refusal else rate
            for rate in self.rates
        ]
        return exchange_set(self.kinds, *rates)

    def _table_for(self, counts: Any) -> PaymentTable:
        held = dict(zip(self._spent, counts if type(counts) is tuple else [counts], strict=True))
        to_spend = tuple([held.get(kind, 0) for kind in range(self.kinds)])
        stages = stages_of(self.rates, to_spend)
        if self.rates and not stages:
            return _set_of((), self.kinds).table(to_spend)
        return PaymentTable(self, to_spend, stages)

    def _narrowed_to(self, guards: int) -> ExchangeSet:
        """An exchange plays a part if it covers a kind in the price, or one that another spends."""
        kinds, rates = set(compress(range(self.kinds), guards.to_bytes(self.kinds, "little"))), []
        for rate, spends in zip(self.rates, self._spends, strict=True):
            if len(rate.kinds) == self.kinds or not kinds.isdisjoint(rate.kinds):
                rates.append(rate)
                kinds |= spends
        return _set_of(tuple(rates), self.kinds)


class PaymentTable(Memo[Bill | int, Payments]):
    """The payments for each bill or short bill, for a player with given tokens to spend.

    Its bounds on what exchanges make up are those of `most_covered` and `most_covered_by_kind`.
    """

    __slots__ = ("_bytes", "_solver", "cover", "cover_by_kind", "narrowed", "other_cover")

    def __init__(self, exchanges: ExchangeSet, to_spend: Handful, stages: Sequence[Stage]) -> None:
        super().__init__(self._payments_of)
        make_room(TABLE_BYTES)
        self._solver, self._bytes = Solver(exchanges.rates, stages, to_spend), 2 * exchanges.kinds
        self.narrowed: Memo[int, PaymentTable]
        self.narrowed = Memo(lambda guards: exchanges.narrowed[guards].table(to_spend))
        """The tables of the narrowed sets. They give the same, and are shared more widely."""
        self.cover = most_covered(stages, to_spend)
        self.cover_by_kind, self.other_cover = most_covered_by_kind(stages, to_spend)

    def _payments_of(self, bill: Bill | int) -> Payments:
        if isinstance(bill, int):
            return self._solver.payments(bill.to_bytes(self._bytes, "little"))
        return self._solver.payments(tuple([min(max(count, 0), LARGEST) for count in bill]))


@lru_cache(maxsize=512)
def exchange_set(kinds: int, *rates: tuple[Handful, int, tuple[int, ...], int, str]) -> ExchangeSet:
    """The set with these rates, each given as the fields of a `Rate`."""
    tidy = []
    for spend, covers, covered_kinds, uses, last_resort in rates:
        of_tokens = sorted({kind for kind in covered_kinds if 0 <= kind < kinds})
        tidy.append(Rate(spend, covers, tuple(of_tokens), uses, last_resort))
    return _set_of(tuple(tidy), kinds)


_set_of = lru_cache(maxsize=1024)(ExchangeSet)

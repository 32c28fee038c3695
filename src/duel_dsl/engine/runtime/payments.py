"""A player's exchanges, with what has been worked out for them so far.

All that is remembered follows from counts alone, and from no ruleset.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, compress, repeat
from operator import itemgetter
from typing import Any

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import Memo, make_room
from duel_dsl.engine.runtime.payment_solver import Bill, Payments, Solver
from duel_dsl.engine.runtime.rates import Rate

RateFields = tuple[Handful, int, tuple[int, ...], int, str]

SOLVER_BYTES = 2_500


class ExchangeSet:
    """The exchanges that are open to a player. `exchange_set` gives the one for some rates."""

    def __init__(self, rates: tuple[Rate, ...], kinds: int) -> None:
        self.rates, self._kinds = rates, range(kinds)
        self.has_last_resort = any(rate.last_resort for rate in rates)
        self._spends = [set(compress(self._kinds, rate.spend)) for rate in rates]
        self._spent = sorted(set().union(*self._spends))
        self.to_spend = _counts_of(self._spent)
        """Picks out of a hand the kinds that the exchanges spend."""
        self._solved = Memo(self._solutions_for)

        particular = {kind for rate in rates if len(rate.kinds) < kinds for kind in rate.kinds}
        self._telling = [(kind in particular) << kind for kind in self._kinds if particular]
        """A bit for each kind that tells which exchanges play a part in a price."""
        self._narrowed = Memo(self._narrowed_to)

        parts = [[(rate.spend[kind], kind in rate.kinds) for rate in rates] for kind in self._kinds]
        self.order = _counts_of(sorted(self._kinds, key=parts.__getitem__))
        """Sorts payments by each kind's part in the exchanges. Seeded games rest on this order."""

    def payments(self, price: Handful, held: Sequence[int]) -> Payments:
        lacking = [owed - have if owed > have else 0 for owed, have in zip(price, held)]  # noqa: B905
        narrowed = self.for_price(price)
        return narrowed._solved[narrowed.to_spend(held)][(*price, *lacking)]

    def for_price(self, price: Handful) -> ExchangeSet:
        """Just the exchanges that play a part in it, so that many players share their answers."""
        return self._narrowed[sum(compress(self._telling, price))] if self._telling else self

    def without_last_resort(self, refusal: str) -> ExchangeSet:
        """The same, if the exchanges that name this refusal could be used freely."""
        rates = [
            rate._replace(last_resort="") if rate.last_resort == refusal else rate
            for rate in self.rates
        ]
        return exchange_set(len(self._kinds), *rates)

    def as_handful(self, to_spend: Any) -> Handful:
        counts = to_spend if type(to_spend) is tuple else [to_spend]
        held = dict(zip(self._spent, counts, strict=True))
        return tuple([held.get(kind, 0) for kind in self._kinds])

    def _solutions_for(self, to_spend: Any) -> Memo[Bill, Payments]:
        make_room(SOLVER_BYTES)
        return Memo(Solver(self.rates, self.as_handful(to_spend), self.order).payments)

    def _narrowed_to(self, owed: int) -> ExchangeSet:
        """An exchange plays a part if it covers a kind in the price, or one that another spends."""
        kinds, rates = {kind for kind in self._kinds if owed >> kind & 1}, []
        for rate, spends in zip(self.rates, self._spends, strict=True):
            if len(rate.kinds) == len(self._kinds) or not kinds.isdisjoint(rate.kinds):
                rates.append(rate)
                kinds |= spends
        return _set_of(tuple(rates), len(self._kinds))


def _counts_of(kinds: Sequence[int]) -> Callable[[Sequence[int]], Any]:
    """An itemgetter needs an item, and gives a lone one with no tuple around it."""
    return itemgetter(*kinds) if kinds else lambda counts: ()


@lru_cache(maxsize=512)
def exchange_set(kinds: int, *rates: RateFields) -> ExchangeSet:
    """The set with these rates, each given as the fields of a `Rate`."""
    tidy = []
    for spend, covers, covered_kinds, uses, last_resort in rates:
        of_tokens = sorted({kind for kind in covered_kinds if 0 <= kind < kinds})
        spent = tuple([max(count, 0) for count in spend])
        tidy.append(Rate(spent, covers, tuple(of_tokens), uses, last_resort))
    return _set_of(tuple(tidy), kinds)


def exchange_sets(kinds: int, *rates: RateFields) -> Memo[tuple[int, ...], ExchangeSet]:
    """By how many times a player has each of these rates, their set."""
    return Memo(lambda copies: exchange_set(kinds, *chain(*map(repeat, rates, copies))))


_set_of = lru_cache(maxsize=1024)(ExchangeSet)

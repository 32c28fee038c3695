"""Finds the ways to pay a price, working on counts and never on single tokens.

A draft starts as the price. Each exchange in turn rewrites it: kind by kind some tokens come off,
and then what the exchange spends goes on. The payments are the final drafts that the player can meet.

A draft is one number, so that one addition makes a change. It has a field for each kind, and a last
one that counts the uses of the exchange under way.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, partial
from struct import Struct
from typing import Any, NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.engine.runtime.memo import Memo, make_room
from duel_dsl.engine.runtime.picks import check_offer
from duel_dsl.engine.runtime.rates import Rate, Stage, stages_of
from duel_dsl.limits import MOVES_ON_OFFER

Bill = tuple[int, ...]
"""By kind what is owed, and then by kind how much of that the player lacks."""
Payments = tuple[Handful, ...]
Draft = int
Changes = Memo[int, list[int]]
"""By how many of one kind are owed, what an exchange can add to a draft, from the fewest uses."""

WIDTH = 64
FIELD = (1 << WIDTH) - 1
GUARD = 1 << WIDTH - 1
"""The top bit of a field. Set before a subtraction, it is still set if the field had enough."""
LARGEST = GUARD // 2
"""No bill may owe more, so that what exchanges spend still fits."""
MOST_DRAFTS = MOVES_ON_OFFER.most
CHANGE_BYTES = 100


class Solver:
    """For a player who has these exchanges, and these tokens to spend on them."""

    def __init__(
        self, rates: Sequence[Rate], to_spend: Handful, order: Callable[[Handful], Any]
    ) -> None:
        kinds, stages = range(len(to_spend)), stages_of(rates, to_spend)
        self._order = order
        self._format = form = _format_for(len(kinds))
        covered = {kind for stage in stages for kind in stage.rate.kinds}
        self._never_covered = [len(kinds) + kind for kind in kinds if kind not in covered]
        self._rewritings = []
        spent: dict[int, int] = {}
        for stage in stages:
            self._rewritings.append(_REWRITINGS[stage, tuple(spent.items())])
            spent |= {kind: to_spend[kind] for kind in kinds if stage.rate.spend[kind]}
        self._most = form.guards + form.pack([spent.get(kind, LARGEST) for kind in kinds])

    def payments(self, bill: Bill) -> Payments:
        bill = tuple([min(max(count, 0), LARGEST) for count in bill])
        for place in self._never_covered:
            if bill[place]:
                return ()
        kinds, form = len(bill) // 2, self._format
        drafts: Collection[Draft] = [form.pack(bill[:kinds])]
        for of_spent_kinds, of_other_kinds, too_many_uses, spending in self._rewritings:
            for shift, changes in of_spent_kinds:
                drafts = _changed(drafts, shift, changes, too_many_uses)
            for kind, shift, by_tokens_held in of_other_kinds:
                if owed := bill[kind]:
                    changes = by_tokens_held[owed - bill[kinds + kind]]
                    drafts = _changed(drafts, shift, changes, too_many_uses)
            if not drafts:
                return ()
            uses_shift = WIDTH * kinds
            drafts = {draft + (draft >> uses_shift) * spending for draft in drafts}
        most, guards, unpacked = self._most, form.guards, form.unpacked
        payments = [unpacked[draft] for draft in drafts if most - draft & guards == guards]
        if len(payments) > 1:
            make_room(8 * len(payments))
            payments.sort(key=self._order)
        return tuple(payments)


def _changed(
    drafts: Iterable[Draft], shift: int, changes: Changes, too_many_uses: Draft
) -> list[Draft]:
    """The drafts, with each way to cover the kind whose field lies at that shift."""
    found = []
    for draft in drafts:
        for change in changes[draft >> shift & FIELD]:
            if (changed := draft + change) >= too_many_uses:
                break
            found.append(changed)
        if len(found) > MOST_DRAFTS:
            check_offer(len(found), "fewer-payments")
    return found


class _Format:
    """How the counts lie in a draft, for one number of kinds."""

    def __init__(self, kinds: int) -> None:
        self._fields = fields = Struct(f"<{kinds}Q")
        self.guards = self.pack([GUARD] * kinds)
        self.unpacked: Memo[Draft, Handful] = Memo(
            lambda draft: fields.unpack(draft.to_bytes(fields.size, "little"))
        )
        """Few payments differ, so all that are equal share one tuple."""

    def pack(self, counts: Iterable[int]) -> Draft:
        return int.from_bytes(self._fields.pack(*counts), "little")


_format_for = cache(_Format)


class _Rewriting(NamedTuple):
    """What an exchange can do to drafts."""

    of_spent_kinds: list[tuple[int, Changes]]
    """With its shift, each kind that earlier exchanges spend. They rule out most, so come first."""
    of_other_kinds: list[tuple[int, int, Memo[int, Changes]]]
    """Each other kind that it covers, its shift, and its changes by the tokens held."""
    too_many_uses: Draft
    """The least draft that has them, since they are its highest field."""
    spending: int
    """Added once for each use, it takes that use off the count and puts its cost on the draft."""


def _rewriting_by(key: tuple[Stage, tuple[tuple[int, int], ...]]) -> _Rewriting:
    """The key has the exchange, and what the player holds of each kind that earlier ones spend."""
    (rate, most_uses, cover_after, kinds_after), spent = key[0], dict(key[1])
    one_use = 1 << WIDTH * len(rate.spend)
    spending = _format_for(len(rate.spend)).pack(rate.spend) - one_use
    rewriting = _Rewriting([], [], (most_uses + 1) * one_use, spending)
    for kind in rate.kinds:
        shift, later = WIDTH * kind, cover_after if kind in kinds_after else 0
        terms = _Terms(1 << shift, one_use, most_uses, rate.covers, bool(rate.last_resort), later)
        if kind in spent:
            rewriting.of_spent_kinds.append((shift, _CHANGES[terms][spent[kind]]))
        else:
            rewriting.of_other_kinds.append((kind, shift, _CHANGES[terms]))
    return rewriting


class _Terms(NamedTuple):
    """How an exchange serves for one kind."""

    one_token: Draft
    one_use: Draft
    most_uses: int
    covers: int
    is_last_resort: bool
    covered_later: int
    """At most how many tokens of this kind the later exchanges make up."""

    def changes(self, held: int, owed: int) -> list[int]:
        one_token, one_use, most_uses, covers, is_last_resort, covered_later = self
        lacking = max(0, owed - held)
        fewest, most = lacking - covered_later, lacking if is_last_resort else owed
        check_offer(min(most_uses, most) * min(covers, most), "fewer-payments")
        changes = [
            uses * one_use - covered * one_token
            for uses in range(min(most_uses, most) + 1)
            for covered in range(max(uses, fewest), min(uses * covers, most) + 1)
        ]
        make_room(len(changes) * CHANGE_BYTES)
        return changes


_REWRITINGS = Memo(_rewriting_by)
_CHANGES: Memo[_Terms, Memo[int, Changes]] = Memo(
    lambda terms: Memo(lambda held: Memo(partial(terms.changes, held)))
)

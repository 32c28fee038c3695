"""Exchanges as they stand for one player, and bounds on what they can make up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from duel_dsl.engine.runtime.arithmetic import Handful
from duel_dsl.limits import TOKEN_COUNT


class Rate(NamedTuple):
    """An exchange, as it stands for one player now."""

    spend: Handful
    covers: int
    kinds: tuple[int, ...]
    uses: int
    """Negative for any number."""
    last_resort: str

    @property
    def most_uses(self) -> int:
        return self.uses if self.uses >= 0 else TOKEN_COUNT.most


class Stage(NamedTuple):
    """An exchange, for a player who holds given tokens to spend on it."""

    rate: Rate
    uses: int
    """At most how often the player can use it."""
    cover_after: int
    """At most how many missing tokens the later exchanges make up."""
    kinds_after: frozenset[int]
    """The kinds that they can make up."""


class Cover(NamedTuple):
    """What a player's exchanges can do for one kind."""

    alone: int
    """At most how many missing tokens are made up by those that serve for no other kind."""
    is_shared: bool
    """Whether one that serves for several kinds serves for this one."""
    is_optional: bool
    """Whether one may stand in for tokens that the player holds."""


def most_covered(rates: Sequence[Rate], held: Handful) -> tuple[list[Cover], int]:
    """Each kind's cover, and at most how many tokens the exchanges for several kinds make up."""
    alone, shared_cover = [0] * len(held), 0
    shared: set[int] = set()
    optional: set[int] = set()
    for rate, uses in _usable(rates, held):
        if len(rate.kinds) == 1:
            alone[rate.kinds[0]] += uses * rate.covers
        else:
            shared_cover += uses * rate.covers
            shared.update(rate.kinds)
        if not rate.last_resort:
            optional.update(rate.kinds)
    return [
        Cover(n, kind in shared, kind in optional) for kind, n in enumerate(alone)
    ], shared_cover


def room_for(rates: Sequence[Rate], box: Handful) -> Handful:
    """For each kind that exchanges spend, and for no other, room for all that a draft may owe of it.

    That is as many as there are, and what later exchanges can make up.
    """
    room = [0] * len(box)
    for rate in rates:
        for kind in compress(range(len(box)), rate.spend):
            # Having room also marks a kind as spent, so it is never none.
            room[kind] = max(box[kind], 1)
    spent: set[int] = set()
    for rate, uses in reversed(_usable(rates, box)):
        for kind in spent.intersection(rate.kinds):
            room[kind] += uses * rate.covers
        spent.update(compress(range(len(box)), rate.spend))
    return tuple(room)


def stages_of(rates: Sequence[Rate], held: Handful) -> tuple[Stage, ...]:
    """The exchanges that can be used at all, in their order."""
    stages, cover = [], 0
    covered: frozenset[int] = frozenset()
    for rate, uses in _usable(rates, held):
        stages.append(Stage(rate, uses, cover, covered))
        cover += uses * rate.covers
        covered |= set(rate.kinds)
    return tuple(reversed(stages))


def _usable(rates: Sequence[Rate], held: Handful) -> list[tuple[Rate, int]]:
    """The exchanges that can be used, each with at most how often.

    They come from the last, since a later one can supply what an earlier one spends.
    """
    found, within_reach = [], list(held)
    for rate in reversed(rates):
        uses = rate.most_uses
        for reach, count in compress(zip(within_reach, rate.spend, strict=True), rate.spend):
            uses = min(uses, reach // count)
        if uses > 0 and rate.covers > 0:
            found.append((rate, uses))
            for kind in rate.kinds:
                within_reach[kind] += uses * rate.covers
    return found

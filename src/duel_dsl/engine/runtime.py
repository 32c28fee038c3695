"""The names that generated code may use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from duel_dsl import limits
from duel_dsl.engine import chance, grids, payments, picks, tokens

if TYPE_CHECKING:
    from duel_dsl.engine.machine import Machine


class Runaway(Exception):
    """One resolution has taken too many steps."""


def bounded(number: int) -> int:
    limits.NUMBER.check(abs(number), "A number that the rules work out")
    return number


def nth(members: Sequence[int], place: int, beyond: int) -> int:
    return members[place - 1] if 1 <= place <= len(members) else beyond


def any_of_these(batches: list[tuple[Any, ...]], moves: frozenset[int]) -> bool:
    for batch in batches:  # noqa: SIM110 - a generator would take several times as long
        if batch[1] in moves:
            return True
    return False


HELPERS: tuple[Any, ...] = (
    *(
        Runaway,
        bounded,
        nth,
        any_of_these,
        chance.at_random,
        chance.shuffle,
        payments.cashier,
        payments.Shortfalls,
    ),
    *(grids.cells_of, grids.has_shape, grids.longest_line, grids.mask_of, grids.placements),
    *(
        picks.check_offer,
        picks.few_enough,
        picks.distinct,
        picks.handfuls,
        picks.orders,
        picks.reveal,
        picks.tops,
    ),
    *(picks.subsets, picks.subsets_alike, picks.subsets_with_tops, picks.things_in),
    *(tokens.draw, tokens.fill, tokens.move_one, tokens.move_tokens, tokens.one_each),
    *(tokens.put, tokens.swap, tokens.take_cells),
)
BY_NAME = {helper.__name__: helper for helper in HELPERS}


def namespace(machine: Machine) -> dict[str, Any]:
    catalogue, dealer = machine.catalogue, machine.dealer
    return BY_NAME | {
        "SETTINGS": tuple(machine.settings.values()),
        "HOMES": catalogue.homes,
        "TYPES": catalogue.types,
        "ABILITIES": catalogue.abilities,
        "PRINTED": tuple(catalogue.fields.values()),
        "card_id": catalogue.ids.__getitem__,
        "move_cards": dealer.move,
        "set_field": dealer.set_field,
        "deal": dealer.deal,
        "catch_up": machine.catch_up,
    }

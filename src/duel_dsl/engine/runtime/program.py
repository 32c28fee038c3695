"""Compiled rules as the cache keeps them, and the functions that their code may call."""

from __future__ import annotations

import marshal
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from duel_dsl.engine.runtime import (
    arithmetic,
    card_payments,
    chance,
    geometry,
    handfuls,
    payments,
    picks,
    price_list,
    subsets,
    token_moves,
)

_FOR_PAYING = card_payments, payments, price_list
_FOR_PICKING = geometry, handfuls, picks, subsets
HELPERS = {
    name: value
    for module in (arithmetic, chance, token_moves, *_FOR_PAYING, *_FOR_PICKING)
    for name, value in vars(module).items()
    if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__
}
"""Generated code may use every public function and class of these modules, by its bare name."""


class TooManySteps(Exception):
    """Generated code raises this when one resolution has gone on too long."""


class Program(NamedTuple):
    bytecode: bytes
    constants: dict[str, Any]
    """The values that the code names as `k0`, `k1` and so on."""
    traced: bool
    """Whether the code also notes each rule that it comes to."""
    sites_by_line: dict[int, tuple[int, ...]]
    """The rules that each line of the source runs for, to name those that go on for ever."""
    first_offer: int
    """Where to take up the turn's routine so that it offers its first actions."""

    @property
    def code(self) -> CodeType:
        return _loaded(self.bytecode)


@lru_cache(maxsize=8)
def _loaded(bytecode: bytes) -> CodeType:
    """Rules that differ only in their values, as mutants do, have the same bytecode."""
    code: CodeType = marshal.loads(bytecode)
    return code

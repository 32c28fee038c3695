"""Givens in their smallest parts, so that a search can add and take away one thing at a time.

A clause is a fact that lists at most one count, cell or card.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.language import facts
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.facts import Fact, Holder, Measure, exactly
from duel_dsl.language.names import Names
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import reader_for
from duel_dsl.scenario.describe.changes import cells_by_kind
from duel_dsl.scenario.describe.givens import describe_position
from duel_dsl.scenario.given.custom_cards import check_cards

ITEMS: dict[type, str] = {facts.Has: "amounts", facts.Cells: "cells", facts.Cards: "cards"}
"""For each sort of fact that lists things, the field that holds them."""


def clauses_of(game: Game) -> list[Fact]:
    """The clauses that rebuild a position. Raises Indescribable."""
    return [clause for given in describe_position(game) for clause in split(given)]


def split(fact: Fact) -> list[Fact]:
    if isinstance(fact, facts.Cells):
        # A grid starts empty, so its empty cells need no clause.
        return [facts.Cells(fact.grid, (cell,)) for cell in fact.cells if cell.kind]
    return [_listing(fact, (item,)) for item in _items(fact)] or [fact]


def merged(clauses: Iterable[Fact]) -> list[Fact]:
    """The clauses as givens, with those that have the same stem in one."""
    items: dict[Fact, list[object]] = {}
    for clause in clauses:
        items.setdefault(stem(clause), []).extend(_items(clause))
    givens = (_listing(opening, tuple(listed)) for opening, listed in items.items())
    return [
        cells_by_kind(each.grid, each.cells) if isinstance(each, facts.Cells) else each
        for each in givens
    ]


def stem(clause: Fact) -> Fact:
    """What a clause says apart from the thing that it lists."""
    return _listing(clause, ())


def has(holder: Holder, count: int, measure: Measure) -> facts.Has:
    return facts.Has(holder, exactly({measure: count}))


def count_in(clause: Fact) -> int:
    """The number that a clause states, or 0."""
    return clause.amounts[0].wanted.number if isinstance(clause, facts.Has) else 0


def with_count(clause: facts.Has, count: int) -> facts.Has:
    return replace(clause, amounts=exactly({clause.amounts[0].measure: count}))


def plain_printer(rules: Ruleset, dialect: Dialect = ENGLISH) -> Printer:
    """One that calls the seats what any rules do, since the other rules may not name them."""
    return Printer(rules, dialect, [names[-1] for names in Names(rules, dialect).seats()])


_english_printer = per_ruleset(plain_printer)


def restated(fact: Fact, source: Ruleset, target: Ruleset) -> Fact:
    """What the sentence for a fact means under other rules. Raises SentenceError if it is nothing."""
    meant = reader_for(target).plain_fact(_english_printer(source).sentence(fact))
    check_cards(target, target.cards, meant)
    return meant


def _items(fact: Fact) -> tuple[object, ...]:
    return tuple(getattr(fact, ITEMS[type(fact)])) if type(fact) in ITEMS else ()


def _listing(fact: Fact, items: tuple[object, ...]) -> Fact:
    if type(fact) not in ITEMS:
        return fact
    changes: dict[str, Any] = {ITEMS[type(fact)]: items}
    return replace(fact, **changes)

"""The source being written, with its table of constants."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from duel_dsl.engine.state import Layout
from duel_dsl.ir.program import Expr
from duel_dsl.ir.ruleset import Place, Ruleset
from duel_dsl.lowering.work import Meter


class Source:
    def __init__(self, rules: Ruleset, traced: bool) -> None:
        self.rules, self.traced = rules, traced
        self.layout = Layout(rules)
        self.kinds = len(rules.tokens)
        self.moves = {id: index for index, id in enumerate(rules.moves)}
        self.quantities = {id: index for index, id in enumerate(rules.quantities)}
        steps = rules.steps
        self.awaited_phases = {step.value[0] for step in steps if step.op == "later"}
        self.changing_fields = {step.value for step in steps if step.op == "set-field"}
        self.meter = Meter(rules)
        self.lines: list[str] = []
        self.constants: dict[str, Any] = {}
        self.hoisted: dict[str, str] = {}
        self.rules_by_line: dict[int, tuple[int, ...]] = {}
        self.within: tuple[int, ...] = ()
        self.offered: tuple[Expr, frozenset[int]] | None = None
        """In an offer: a player, and the moves whose batches for that player are already in `out`."""
        self._depth = 0
        self._numbers = count()

    def line(self, text: str) -> None:
        self.lines.append("    " * self._depth + text)
        if self.within:
            self.rules_by_line[len(self.lines)] = self.within

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        self._depth += 1
        first = len(self.lines)
        yield
        if len(self.lines) == first:
            self.line("pass")
        self._depth -= 1

    def temporary(self) -> str:
        return f"t{next(self._numbers)}"

    def constant(self, value: Any) -> str:
        name = f"k{len(self.constants)}"
        self.constants[name] = value
        return name

    def hoist(self, code: str) -> str:
        """A name for code that needs no position, and so is run once."""
        return self.hoisted.setdefault(code, f"h{len(self.hoisted)}")

    def weight(self, expressions: Iterable[Expr], unit: int) -> int:
        """What evaluating these counts for toward a limit, so that no loop can multiply a costly expression."""
        return 1 + sum(map(self.meter.work, expressions)) // unit

    def grid(self, cells: Expr) -> tuple[int, Place]:
        """The slot and the grid that a cell, or a list of cells, is on."""
        place = self.rules.grid(cells.type.grid)
        return self.layout.places[place.id], place

    def text(self) -> str:
        return "\n".join(
            [*self.lines, *(f"{name} = {code}" for code, name in self.hoisted.items()), ""]
        )


def name_of(variable: Expr) -> str:
    return f"v{variable.value}"


def tuple_of(*codes: str) -> str:
    """A tuple of any length."""
    return f"({''.join(f'{code}, ' for code in codes)})"

"""The module being written, with its table of constants."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from typing import Any

from duel_dsl.engine.runtime.state import HOLDERS, layout_of
from duel_dsl.ir.nodes import Expr, Variable
from duel_dsl.ir.ruleset import Place, Ruleset
from duel_dsl.ir.statements import Defer, SetField
from duel_dsl.ir.types import Type
from duel_dsl.ir.work import WorkEstimator


class ModuleWriter:
    def __init__(self, rules: Ruleset, traced: bool) -> None:
        self.rules, self.traced = rules, traced
        self.layout = layout_of(rules)
        self.kinds = len(rules.tokens)
        """How many kinds of token there are, without markers."""
        self.moves = _numbered(rules.moves)
        self.phases = _numbered(rules.phases)
        self.abilities = _numbered(rules.abilities)
        self.quantities = _numbered(rules.quantities)
        statements = rules.statements
        self.phases_deferred_to = {each.phase for each in statements if isinstance(each, Defer)}
        self.changing_fields = {
            each.field.field for each in statements if isinstance(each, SetField)
        }

        self.constants: dict[str, Any] = {}
        self.sites_by_line: dict[int, tuple[int, ...]] = {}
        self.current_sites: tuple[int, ...] = ()
        """The rules to blame if the lines now being written turn out to run for ever."""
        self.already_listed: tuple[Expr, frozenset[int]] | None = None
        """Inside an offer: a player, and the moves whose batches for them are already in `out`."""
        self._estimator = WorkEstimator(rules)
        self._lines: list[str] = []
        self._hoisted: dict[str, str] = {}
        self._depth = 0
        self._temporaries = count()

    def line(self, text: str) -> None:
        self._lines.append("    " * self._depth + text)
        if self.current_sites:
            self.sites_by_line[len(self._lines)] = self.current_sites

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        self._depth += 1
        lines_before = len(self._lines)
        yield
        if len(self._lines) == lines_before:
            self.line("pass")
        self._depth -= 1

    def block_if(self, needed: bool, header: str) -> AbstractContextManager[None]:
        return self.block(header) if needed else nullcontext()

    def temporary(self) -> str:
        return f"t{next(self._temporaries)}"

    def new_variable(self, type: Type) -> Variable:
        """Its number is below zero, where the rules have none."""
        return Variable(~next(self._temporaries), type)

    def constant(self, value: Any) -> str:
        """A name for a value. Equal values get a name each, so that the source does not change
        when one of them does, and rules that differ only in a number share their bytecode.
        """
        name = f"k{len(self.constants)}"
        self.constants[name] = value
        return name

    def hoist(self, code: str) -> str:
        """A name for code that needs no position, and so is run only once."""
        return self._hoisted.setdefault(code, f"h{len(self._hoisted)}")

    def weight(self, expressions: Iterable[Expr], unit: int) -> int:
        """What working these out counts for toward a limit: 1, and 1 more for each unit of work."""
        return 1 + sum(self._estimator.work(each).counted for each in expressions) // unit

    def grid(self, cells: Expr) -> tuple[int, Place]:
        """The slot and the grid that a cell, or a list of cells, is on."""
        place = self.rules.grid(cells.type.grid)
        return self.layout.places[place.id], place

    def cards_with(self, ability: str, player: str) -> str:
        """The code for a player's active cards that have an ability."""
        return f"s[{HOLDERS} + {player}][{self.abilities[ability]}]"

    def text(self) -> str:
        # Hoisted code comes last, since it may call the functions above.
        hoisted = [f"{name} = {code}" for code, name in self._hoisted.items()]
        return "\n".join([*self._lines, *hoisted, ""])


def _numbered(ids: Iterable[str]) -> dict[str, int]:
    return {id: number for number, id in enumerate(ids)}


def name_of(variable: Variable) -> str:
    return f"v{variable.number:d}" if variable.number >= 0 else f"t{~variable.number:d}"


def names_of(variables: Iterable[Variable]) -> str:
    return ", ".join(map(name_of, variables))


def tuple_of(codes: Iterable[str]) -> str:
    """The code for a tuple of any length."""
    return f"({''.join(f'{code}, ' for code in codes)})"


def dict_of(items: Iterable[tuple[object, str]]) -> str:
    return f"{{{', '.join(f'{key}: {value}' for key, value in items)}}}"

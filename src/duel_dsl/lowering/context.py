"""What the passes share: the ruleset so far, the faults so far, and the names in scope."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import Fault, PackError, did_you_mean
from duel_dsl.ir import types as program
from duel_dsl.ir.program import Expr, Routine, Step
from duel_dsl.ir.ruleset import Quantity, Ruleset, Site
from duel_dsl.ir.types import NONE, PLAYER, Type
from duel_dsl.limits import PACK_FAULTS, Limit
from duel_dsl.packs.tree import Node

PARAMETER_TYPES = {
    type.name: type
    for type in (
        program.NUMBER,
        program.TRUTH,
        PLAYER,
        program.KIND,
        program.CARD,
        program.DECK,
        program.TOKENS,
    )
}


class Mistake(Exception):
    """A fault in what is being lowered. With no message, it follows from one that is already reported."""


class Entry(NamedTuple):
    """A node, with its keys in the layered packs."""

    node: Node
    path: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.path[-1]

    def entries(self, key: str) -> list[Entry]:
        return [Entry(node, (*self.path, key, id)) for id, node in self.node.entries(key)]

    def need(self, key: str) -> Node:
        """A required key. The schema has already reported one that is missing."""
        node = self.node.get(key)
        if node is None:
            raise Mistake
        return node

    @property
    def ability(self) -> str:
        """The ability that this is part of, if any."""
        return self.path[1] if self.path[0] == "abilities" else ""


class Context:
    def __init__(self, root: Node) -> None:
        self.root = Entry(root, ())
        self.rules = Ruleset()
        self.faults: list[Diagnostic] = []
        self.past_a_limit = False
        self.whole = True
        """False once anything has been left out for a fault, whether found here or by the schema."""
        self.shapes: dict[str, tuple[tuple[int, int], ...]] = {}
        self.moves: dict[str, Entry] = {}
        self.groups: dict[str, list[str]] = {}
        self.procedures: dict[str, int] = {}
        self.triggers: dict[tuple[str, str], list[Entry]] = {}
        """By the sort of event and its subject."""
        self.replacements: dict[str, list[Entry]] = {}
        self.quantity: Callable[[str], Quantity] = self.rules.quantities.__getitem__
        """Lowers a quantity on first use, since its type is that of its expression."""
        self._numbers = count()
        self._sections: dict[str, dict[str, Entry]] = {}

    def section(self, name: str) -> dict[str, Entry]:
        if name not in self._sections:
            self._sections[name] = {entry.id: entry for entry in self.root.entries(name)}
        return self._sections[name]

    def of_abilities(self, name: str) -> list[Entry]:
        return [
            entry
            for ability in self.section("abilities").values()
            for entry in ability.entries(name)
        ]

    def ability_index(self, entry: Entry) -> int:
        return list(self.section("abilities")).index(entry.ability) if entry.ability else NONE

    def report(self, node: Node, message: str) -> None:
        self.faults.append(Fault(node.location, message))
        if len(self.faults) > PACK_FAULTS.most:
            raise PackError(self.faults)
        self.whole = False

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """Report a mistake made inside at this node, and carry on after the block."""
        try:
            yield
        except Mistake as mistake:
            self.whole = False
            if mistake.args:
                self.report(node, mistake.args[0])

    def known(self, node: Node, names: Collection[str], what: str, name: Any = None) -> bool:
        """Whether the node's value, or else `name`, is among `names`. If not, that is reported."""
        name = node.value if name is None else name
        if isinstance(name, str) and name in names:
            return True
        self.report(node, unknown(what, str(name), names))
        return False

    def name(self, node: Node, names: Collection[str], what: str) -> str:
        if not self.known(node, names, what):
            raise Mistake
        return str(node.value)

    def within(self, node: Node, limit: Limit, amount: int) -> None:
        if amount > limit.most:
            self.report(node, f"{amount:,} passes {limit}.")
            self.past_a_limit = True

    @property
    def cell_type(self) -> Type:
        """A cell that is named, or is a parameter, lies on the first grid."""
        grids = (
            index for index, place in enumerate(self.rules.places.values()) if place.kind == "grid"
        )
        return Type("cell", grid=next(grids, NONE))

    def parameter_types(self, entry: Entry) -> dict[str, Type]:
        types = PARAMETER_TYPES | {"cell": self.cell_type}
        return {name: types[node.value] for name, node in entry.node.entries("takes")}

    def variable(self, type: Type) -> Expr:
        return Expr("var", type, (), next(self._numbers))

    def site(
        self,
        kind: str,
        entry: Entry,
        watches: tuple[tuple[str, Expr], ...] = (),
        message: tuple[str | int, ...] = (),
    ) -> int:
        node = entry.node
        text = node.field("text", "")
        if not text and entry.ability and kind not in ("step", "branch"):
            text = self.section("abilities")[entry.ability].node.field("text", "")
        self.rules.sites.append(
            Site(kind, entry.path, text, node.location, node.pack, watches, message)
        )
        return len(self.rules.sites) - 1

    def routine(self, parameters: tuple[Expr, ...], body: tuple[Step, ...], site: int) -> int:
        self.rules.routines.append(Routine(parameters, body, site))
        return len(self.rules.routines) - 1

    def scope(self) -> Scope:
        return Scope(self, {"me": self.variable(PLAYER)})


@dataclass
class Scope:
    context: Context
    names: dict[str, Expr | None]
    """None stands for a name whose definition is at fault."""
    own: set[str] = field(default_factory=set)
    """The names that steps here have made, and may set again."""

    @property
    def me(self) -> Expr:
        return self.variable("me")

    def variable(self, name: str) -> Expr:
        found = self.names[name]
        if found is None:
            raise Mistake
        return found

    def add(self, name: str, type: Type) -> Expr:
        variable = self.names[name] = self.context.variable(type)
        return variable

    def add_parameters(self, entry: Entry) -> tuple[Expr, ...]:
        """The player, then what the entry `takes`."""
        player, types = self.me, self.context.parameter_types(entry)
        if Type("cell") in types.values():
            self.context.report(
                entry.need("takes"), f"'{entry.id}' takes a cell, but no place is a grid."
            )
        return (player, *(self.add(name, type) for name, type in types.items()))

    def inner(self) -> Scope:
        return Scope(self.context, dict(self.names))

    @contextmanager
    def binding(self, name: str, type: Type) -> Iterator[Expr]:
        """A name for the block alone. Others made inside it stay."""
        outer = {name: self.names[name]} if name in self.names else {}
        try:
            yield self.add(name, type)
        finally:
            del self.names[name]
            self.names.update(outer)


def parameters_of(entry: Entry) -> list[str]:
    return [name for name, _ in entry.node.entries("takes")]


def unknown(what: str, name: str, names: Collection[str]) -> str:
    hint = did_you_mean(name, names)
    if not hint and 0 < len(names) <= 12:
        hint = f" The choices are: {', '.join(names)}."
    return f"There is no {what} '{name}'.{hint}"


def spoken(entry: Entry, key: str = "says") -> str:
    """What scenarios call it."""
    return str(entry.node.field(key, entry.id.replace("-", " ")))

"""What the passes share: the ruleset so far, the faults so far, and the names in scope.

Lowering goes on after a fault, so that one run finds them all. Code that cannot go on raises
`LoweringError`, and the nearest `Context.reporting_at` gives the fault its place and moves on.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location, Message
from duel_dsl.errors import PackError
from duel_dsl.ir.nodes import Expr, Variable
from duel_dsl.ir.ruleset import Grant, Quantity, Ruleset, Site, Watched
from duel_dsl.ir.statements import Block, Routine
from duel_dsl.ir.types import CARD, CELL, DECK, KIND, NONE, NUMBER, PLAYER, TOKENS, TRUTH, Type
from duel_dsl.limits import PACK_FAULTS, Limit
from duel_dsl.packs.tree import Node

PARAMETER_TYPES = {
    type.name: type for type in (NUMBER, TRUTH, PLAYER, KIND, CARD, CELL, DECK, TOKENS)
}
MOST_NAMES_LISTED = 12
GAME_END = ("ends", "game-end")
"""The sort and the name of the event that comes just before a game ends."""


class LoweringError(Exception):
    """A fault in what is being lowered. With no diagnostic, it follows from an earlier one."""

    def __init__(self, diagnostic: Diagnostic | None = None) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def undefined(code: str, name: str, known: Collection[str], **details: str) -> Diagnostic:
    """That a name is not among those known, with the closest one or, if they are few, all."""
    few = 0 < len(known) <= MOST_NAMES_LISTED
    listing = Message("defined-names", names=list(known)) if few else None
    return Diagnostic(code, name=name, **details).suggesting(name, known, listing)


class Entry(NamedTuple):
    """A node, with its keys in the layered packs."""

    node: Node
    path: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.path[-1]

    @property
    def ability(self) -> str:
        """The ability that this is part of, if any."""
        return self.path[1] if self.path[0] == "abilities" else ""

    @property
    def parameter_names(self) -> list[str]:
        return [name for name, _ in self.node.entries("takes")]

    def entries(self, key: str) -> list[Entry]:
        return [Entry(node, (*self.path, key, id)) for id, node in self.node.entries(key)]

    def need(self, key: str) -> Node:
        """A required key. The schema has already reported one that is missing."""
        node = self.node.get(key)
        if node is None:
            raise LoweringError
        return node

    def name_in_scenarios(self, key: str = "says") -> str:
        return str(self.node.field(key, self.id.replace("-", " ")))


class Written(NamedTuple):
    """An expression of a pack, or a part of one."""

    value: Expr
    rule: str
    """Its name in the grammar."""
    text: str
    location: Location
    is_whole: bool


class Context:
    def __init__(self, root: Node) -> None:
        self.root = Entry(root, ())
        self.rules = Ruleset()
        self.faults: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self.written: list[Written] = []
        """Every expression, and every test inside one, for the lints to look over."""
        self.past_a_limit = False
        self.complete = True
        """False once anything has been left out for a fault, found here or by the schema."""
        self.moves: dict[str, Entry] = {}
        self.procedures: dict[str, int] = {}
        """The routine of each."""
        self.triggers: dict[tuple[str, str], list[Entry]] = {}
        """By the sort of event and its subject."""
        self.game_end = NONE
        """The routine of the triggers that follow the end of the game, if there are any."""
        self.replacements: dict[str, list[Entry]] = {}
        """By what they replace."""
        self.quantity: Callable[[str], Quantity] = self.rules.quantities.__getitem__
        """Gives a quantity by its id. Its type is that of its expression, which may use other
        quantities, so `lower_quantities` puts a function here that lowers each on first use."""
        self.sets_picked: set[Variable] = set()
        """The variables of `some-of` choices."""
        self.fields_charged: set[str] = set()
        """The fields of cards that some move asks the player to pay."""
        self._variable_numbers = count()
        self._under_way: list[Node] = []
        self._sections: dict[str, dict[str, Entry]] = {}

    # The packs

    def section(self, name: str) -> dict[str, Entry]:
        if name not in self._sections:
            self._sections[name] = {entry.id: entry for entry in self.root.entries(name)}
        return self._sections[name]

    def in_abilities(self, name: str) -> list[Entry]:
        """The entries that all the abilities have under this key."""
        abilities = self.section("abilities").values()
        return [entry for ability in abilities for entry in ability.entries(name)]

    @property
    def cell_type(self) -> Type:
        """A cell that is named alone lies on the first grid."""
        kinds = [place.kind for place in self.rules.places.values()]
        return CELL._replace(grid=kinds.index("grid") if "grid" in kinds else NONE)

    @property
    def any_cell_type(self) -> Type:
        """That of a parameter, and of cells from different grids."""
        return self.cell_type._replace(any_grid=len(self.rules.grids) > 1)

    def fields_of_type(self, type: str) -> list[str]:
        return [field.id for field in self.rules.fields.values() if field.type == type]

    def parameter_types(self, entry: Entry) -> dict[str, Type]:
        types = PARAMETER_TYPES | {CELL.name: self.any_cell_type}
        return {name: types[node.value] for name, node in entry.node.entries("takes")}

    # Faults

    def report(self, node: Node, diagnostic: Diagnostic) -> None:
        self.faults.append(diagnostic.at(node.location))
        if len(self.faults) > PACK_FAULTS.most:
            raise PackError(self.faults)
        self.complete = False

    @contextmanager
    def reporting_at(self, node: Node) -> Iterator[None]:
        """Report a `LoweringError` from inside the block at this node, and go on after it."""
        self._under_way.append(node)
        try:
            yield
        except LoweringError as error:
            self.complete = False
            if error.diagnostic:
                self.report(node, error.diagnostic)
        finally:
            self._under_way.pop()

    def note_written(self, value: Expr, rule: str, text: str, is_whole: bool) -> None:
        self.written.append(Written(value, rule, text, self._under_way[-1].location, is_whole))

    def note_opponent(self) -> None:
        """Keep the place of an `opponent`, which is a fault only for some numbers of players."""
        self.rules.opponent_uses.append(self._under_way[-1].location)

    def is_known(
        self, node: Node, known: Collection[str], code: str, name: str | None = None, **details: str
    ) -> bool:
        """Whether the name, by default the node's value, is known. If not, that is reported."""
        written = node.value if name is None else name
        if isinstance(written, str) and written in known:
            return True
        self.report(node, undefined(code, str(written), known, **details))
        return False

    def known_name(self, node: Node, known: Collection[str], code: str, **details: str) -> str:
        """The node's value, without which there is no going on."""
        if not self.is_known(node, known, code, None, **details):
            raise LoweringError
        return str(node.value)

    def known_names(self, items: list[Node], known: Collection[str], code: str) -> tuple[str, ...]:
        """The values of those items that are known. The others are reported."""
        return tuple(item.value for item in items if self.is_known(item, known, code))

    def check_limit(self, node: Node, limit: Limit, amount: int) -> None:
        """Past a limit, the later passes are not run, since they might take too long."""
        if amount > limit.most:
            self.report(node, Diagnostic("amount-past-limit", amount=amount, limit=limit))
            self.past_a_limit = True

    # Adding to the ruleset

    def new_variable(self, type: Type) -> Variable:
        return Variable(next(self._variable_numbers), type)

    def new_scope(self) -> Scope:
        return Scope(self, {"me": self.new_variable(PLAYER)})

    def add_site(
        self, kind: str, entry: Entry, watches: Watched = (), message: tuple[str | int, ...] = ()
    ) -> int:
        node = entry.node
        text = node.field("text", "")
        if not text and entry.ability and kind not in ("step", "branch"):
            text = self.section("abilities")[entry.ability].node.field("text", "")
        site = Site(kind, entry.path, text, node.location, node.pack, watches, message)
        self.rules.sites.append(site)
        return len(self.rules.sites) - 1

    def add_routine(self, parameters: tuple[Variable, ...], body: Block, site: int) -> int:
        self.rules.routines.append(Routine(parameters, body, site))
        return len(self.rules.routines) - 1


@dataclass
class Scope:
    """The variables that an expression can name."""

    context: Context
    names: dict[str, Variable | None]
    """None stands for a name whose definition is at fault, so that its uses add no faults."""
    named_by_steps: set[str] = field(default_factory=set)
    """The names that steps here have given with `as`, and may set again."""

    @property
    def me(self) -> Variable:
        return self.variable("me")

    def variable(self, name: str) -> Variable:
        found = self.names[name]
        if found is None:
            raise LoweringError
        return found

    def add(self, name: str, type: Type) -> Variable:
        variable = self.names[name] = self.context.new_variable(type)
        return variable

    def add_parameters(self, entry: Entry) -> tuple[Variable, ...]:
        """The player, then what the entry `takes`."""
        player, types = self.me, self.context.parameter_types(entry)
        if CELL in types.values():
            self.context.report(entry.need("takes"), Diagnostic("cell-without-grid", id=entry.id))
        return (player, *(self.add(name, type) for name, type in types.items()))

    def add_grant(self, entry: Entry) -> Grant | None:
        """If the entry is part of an ability, let it name the card as `this`."""
        return Grant(entry.ability, self.add("this", CARD)) if entry.ability else None

    def inner(self) -> Scope:
        return Scope(self.context, dict(self.names))

    @contextmanager
    def binding(self, name: str, type: Type) -> Iterator[Variable]:
        """A name for the block alone. Others that are added inside it stay."""
        hidden = {name: self.names[name]} if name in self.names else {}
        try:
            yield self.add(name, type)
        finally:
            del self.names[name]
            self.names.update(hidden)

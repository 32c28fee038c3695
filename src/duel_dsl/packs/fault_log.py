"""Collects the faults of packs, so that one run can report them all."""

from __future__ import annotations

from dataclasses import dataclass, field

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location, Message, closest
from duel_dsl.errors import PackError
from duel_dsl.packs.tree import Node


@dataclass
class FaultLog:
    """The faults found so far, and what they kept out of the rules.

    Loading goes on without whatever is at fault. Later stages then miss it, and look here so as
    not to report one mistake twice.
    """

    found: list[Diagnostic] = field(default_factory=list)
    dropped_names: set[str] = field(default_factory=set)
    """The names that were left out of the rules because of a fault."""
    partial_entries: set[Location] = field(default_factory=set)
    """Where the entries stand that lack a field because of a fault."""
    incomplete: bool = False
    """Whether a whole file or pack is missing, so that any unknown name may be in it."""
    table_cells: dict[Location, Message] = field(default_factory=dict)
    """For what was read from a table, its row and column, which a fault there then gives."""

    def add(self, fault: Diagnostic) -> None:
        """Log a fault, unless its line already has it. Raises PackError if there are too many."""
        if len(self.found) >= limits.PACK_FAULTS.most:
            last = Diagnostic("too-many-faults", limit=limits.PACK_FAULTS)
            raise PackError([*self.found, last.at(fault.location)])
        if (address := self.table_cells.get(fault.location)) and address not in fault.advice:
            fault = fault.advising(address)
        neighbours = (other for other in self.found if _same_line(other.location, fault.location))
        if all(other.at(fault.range) != fault for other in neighbours):
            self.found.append(fault)

    def add_fatal(self, fault: Diagnostic) -> None:
        """Log a fault that leaves so much out that names and types cannot be checked."""
        self.incomplete = True
        self.add(fault)

    def include(self, other: FaultLog) -> None:
        for fault in other.found:
            self.add(fault)
        self.dropped_names |= other.dropped_names
        self.incomplete |= other.incomplete

    def retract_line(self, location: Location) -> None:
        """Forget the faults of one line."""
        self.found = [fault for fault in self.found if not _same_line(fault.location, location)]

    def note_dropped(self, key: str, node: Node) -> None:
        """Note every name that this key, or anything under it, would have brought in."""
        self.dropped_names.add(key)
        if key == "as" and isinstance(node.value, str):
            self.dropped_names.add(node.value)
        # A loop names its member `it`, and a loop's key may be dropped for being misspelt.
        if closest(key, ("each", "for-each")):
            self.dropped_names.add("it")
        if key == "groups" and isinstance(node.value, list):
            groups = (item.value for item in node.value)
            self.dropped_names.update(group for group in groups if isinstance(group, str))
        for inner_key, inner in node.children():
            self.note_dropped(inner_key, inner)

    def may_have_dropped(self, name: str) -> bool:
        """Whether an earlier fault may be the reason why this name is unknown."""
        return self.incomplete or name in self.dropped_names

    def error(self) -> PackError:
        return PackError(sorted(self.found, key=lambda fault: fault.location))


def _same_line(one: Location, other: Location) -> bool:
    return (one.file, one.line) == (other.file, other.line)

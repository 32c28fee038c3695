"""Collecting what is wrong with packs."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import Fault, PackError
from duel_dsl.limits import PACK_FAULTS
from duel_dsl.messages import render
from duel_dsl.text import printable

LONGEST_MESSAGE = 800


@dataclass
class FaultLog:
    found: list[Diagnostic] = field(default_factory=list)
    lost: set[str] = field(default_factory=set)
    """Names left out of the rules for a fault. That they are then unknown is no news."""
    damaged: set[Location] = field(default_factory=set)
    """Entries that lost a field for a fault. That they then lack something is no news either."""
    incomplete: bool = False
    """Whether a whole file or pack is missing, so that any unknown name may be in it."""

    def add(self, location: Location, message: str) -> None:
        if len(self.found) >= PACK_FAULTS.most:
            raise PackError(
                [*self.found, Fault(location, f"There are more faults, past {PACK_FAULTS}.")]
            )
        if len(message) > LONGEST_MESSAGE:
            message = f"{message[: LONGEST_MESSAGE // 2]} … {message[-LONGEST_MESSAGE // 2 :]}"
        fault = Fault(location, printable(message))
        if all(
            (fault.location[:2], render(fault)) != (other.location[:2], render(other))
            for other in self.found
        ):
            self.found.append(fault)

    def add_gap(self, location: Location, message: str) -> None:
        self.incomplete = True
        self.add(location, message)

    def include(self, other: FaultLog) -> None:
        for fault in other.found:
            self.add(fault.location, render(fault))
        self.lost |= other.lost
        self.incomplete |= other.incomplete

    def error(self) -> PackError:
        return PackError(sorted(self.found, key=lambda fault: fault.location))


def where(location: Location) -> str:
    """A second place that a message mentions, from the working directory if it lies below that."""
    with suppress(ValueError, OSError):
        location = location._replace(file=str(Path(location.file).relative_to(Path.cwd())))
    return printable(str(location))

"""Collecting what is wrong with packs."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from duel_dsl.errors import Fault, Origin, PackError
from duel_dsl.limits import PACK_FAULTS
from duel_dsl.wording import printable

LONGEST_MESSAGE = 800


@dataclass
class Faults:
    found: list[Fault] = field(default_factory=list)
    lost: set[str] = field(default_factory=set)
    """Names left out of the rules for a fault. That they are then unknown is no news."""
    damaged: set[Origin] = field(default_factory=set)
    """Entries that lost a field for a fault. That they then lack something is no news either."""
    incomplete: bool = False
    """Whether a whole file or pack is missing, so that any unknown name may be in it."""

    def add(self, origin: Origin, message: str) -> None:
        if len(self.found) >= PACK_FAULTS.most:
            raise PackError([*self.found, Fault(origin, f"There are more faults, past {PACK_FAULTS}.")])
        if len(message) > LONGEST_MESSAGE:
            message = f"{message[: LONGEST_MESSAGE // 2]} … {message[-LONGEST_MESSAGE // 2 :]}"
        fault = Fault(origin, printable(message))
        if all(str(fault) != str(other) for other in self.found):
            self.found.append(fault)

    def add_gap(self, origin: Origin, message: str) -> None:
        self.incomplete = True
        self.add(origin, message)

    def include(self, other: Faults) -> None:
        for fault in other.found:
            self.add(*fault)
        self.lost |= other.lost
        self.incomplete |= other.incomplete

    def error(self) -> PackError:
        return PackError(sorted(self.found, key=lambda fault: fault.origin))


def where(origin: Origin) -> str:
    """A second place that a message mentions, from the working directory if it lies below that."""
    with suppress(ValueError, OSError):
        origin = origin._replace(file=str(Path(origin.file).relative_to(Path.cwd())))
    return printable(str(origin))

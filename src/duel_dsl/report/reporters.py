"""What every report of a run is told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from duel_dsl.scenario.outcomes import EXIT_STATUS, Outcome
from duel_dsl.scenario.problems import Problem

if TYPE_CHECKING:
    from duel_dsl.analysis.coverage import Coverage

INTERRUPTED = 130


@dataclass
class Summary:
    passed: int = 0
    failed: int = 0
    errors: int = 0
    known_faults: int = 0
    """Those among the passed that fail, and say so with a tag."""
    seconds: float = 0.0
    stopped_early: bool = False
    interrupted: bool = False
    below_target: bool = False
    """Whether the coverage is less than was asked for."""
    coverage: Coverage | None = None
    """If it was measured, for the reports that finish after that."""

    def add(self, outcome: Outcome) -> None:
        self.passed += outcome.status == "passed"
        self.failed += outcome.status == "failed"
        self.errors += outcome.status == "error"
        self.known_faults += outcome.is_known_fault

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.errors

    @property
    def exit_status(self) -> int:
        if self.interrupted:
            return INTERRUPTED
        return EXIT_STATUS[
            "error" if self.errors else "failed" if self.failed or self.below_target else "passed"
        ]


class Repeats:
    """One fault in a pack or a background stops many scenarios, and people need to read it only once."""

    def __init__(self) -> None:
        self.count = 0
        self._seen: set[tuple[Problem, ...]] = set()

    def is_repeat(self, outcome: Outcome) -> bool:
        if outcome.status != "error":
            return False
        key = tuple(problem._replace(via=0) for problem in outcome.problems)
        repeated = key in self._seen
        self._seen.add(key)
        self.count += repeated
        return repeated


class Reporter(Protocol):
    def add(self, outcome: Outcome) -> None:
        """Called as each outcome comes, in order."""

    def finish(self, summary: Summary) -> None:
        """Called once, even if the run was cut short."""

"""What every report of a run is told, and what they have in common."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from duel_dsl.analysis import coverage as coverage_analysis
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError, reason_of
from duel_dsl.files import is_ordinary_file, write_whole
from duel_dsl.messages import SOURCE_LANGUAGE
from duel_dsl.scenario.outcomes import EXIT_STATUS, Outcome

INTERRUPTED = 130


@dataclass
class Summary:
    passed: int = 0
    failed: int = 0
    errors: int = 0
    skipped: int = 0
    known_faults: int = 0
    """Those among the passed that fail, and say so with a tag."""
    warnings: set[Diagnostic] = field(default_factory=set)
    seconds: float = 0.0
    stopped_early: bool = False
    interrupted: bool = False
    coverage: coverage_analysis.Coverage | None = None
    shortfall: Message | None = None
    """Why the coverage is not what was asked for, if it is not."""
    languages: set[str] = field(default_factory=set)

    def add(self, outcome: Outcome) -> None:
        self.languages.add(outcome.language)
        if outcome.status == "passed":
            self.passed += 1
            self.known_faults += bool(outcome.problems)
        else:
            self.failed += outcome.status == "failed"
            self.errors += outcome.status == "error"
            self.skipped += outcome.status == "skipped"
        if outcome.warnings:
            self.warnings.update(map(_wherever_reached, outcome.warnings))

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.errors + self.skipped

    @property
    def language(self) -> str:
        """That of all the files, if they agree."""
        return next(iter(self.languages)) if len(self.languages) == 1 else SOURCE_LANGUAGE

    @property
    def below_target(self) -> bool:
        return self.shortfall is not None

    @property
    def exit_status(self) -> int:
        if self.interrupted:
            return INTERRUPTED
        if self.errors:
            return EXIT_STATUS["error"]
        return EXIT_STATUS["failed" if self.failed or self.below_target else "passed"]

    def counts(self) -> dict[str, Message]:
        """How many passed, and how many there are of each other sort that has any."""
        counts = {
            "passed": Message("count-passed", count=self.passed),
            "known": Message("count-known", count=self.known_faults),
            "failed": Message("count-failed", count=self.failed),
            "error": Message("count-errors", count=self.errors),
            "skipped": Message("count-skipped", count=self.skipped),
            "warned": Message("count-warnings", count=len(self.warnings)),
        }
        return {
            sort: count
            for sort, count in counts.items()
            if sort == "passed" or count.arguments["count"]
        }


class Reporter(Protocol):
    def add(self, outcome: Outcome) -> None:
        """Called as each outcome comes, in order."""

    def finish(self, summary: Summary) -> None:
        """Called once, even if the run was cut short."""


def write_report(path: Path, content: bytes) -> None:
    """Write a report to a file, a device or a pipe. Raises DuelError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    except BrokenPipeError:
        raise
    except OSError as error:
        fault = Diagnostic("report-not-written", file=str(path), reason=reason_of(error))
        raise DuelError(fault) from None


def withdraw_report(path: Path, placeholder: bytes) -> None:
    """Replace the report of an earlier run, if there is one."""
    if is_ordinary_file(path):
        write_report(path, placeholder)


class Repeats:
    """One fault in a pack or a background bears on many scenarios, and is worth reading once."""

    def __init__(self) -> None:
        self.stopped = 0
        """How many scenarios were stopped by an error that had been shown already."""
        self._errors: set[tuple[Diagnostic, ...]] = set()
        self._warnings: set[Diagnostic] = set()

    def news_in(self, outcome: Outcome) -> Outcome | None:
        """The outcome without what has been shown already, or None if that leaves nothing."""
        if outcome.status == "error":
            errors = tuple(map(_wherever_reached, outcome.problems))
            if errors in self._errors:
                self.stopped += 1
                return None
            self._errors.add(errors)
        if outcome.warnings:
            fresh = [
                each for each in outcome.warnings if _wherever_reached(each) not in self._warnings
            ]
            self._warnings.update(map(_wherever_reached, fresh))
            outcome = outcome._replace(warnings=tuple(fresh))
        return outcome if outcome.went_wrong or outcome.warnings else None


def _wherever_reached(diagnostic: Diagnostic) -> Diagnostic:
    """The same diagnostic for every scenario that leads to its line."""
    return diagnostic.reached_from(0)

"""What comes of running a scenario, as plain data that can be pickled."""

from __future__ import annotations

from typing import Literal, NamedTuple

from duel_dsl.engine.values import Move, Result, Snapshot, TraceEntry, Violation
from duel_dsl.ir.ruleset import Card
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.problems import Problem, Reason
from duel_dsl.scenario.standings import Standing

Status = Literal["passed", "failed", "error"]
EXIT_STATUS: dict[Status, int] = {"passed": 0, "failed": 1, "error": 2}


class Frame(NamedTuple):
    """The game after one step."""

    step: Step | None
    """None for the starting position."""
    snapshot: Snapshot
    result: Result | None
    notes: tuple[TraceEntry, ...]
    """The rules that the step came to, whether by playing or by asking."""
    player: int | None = None
    move: Move | None = None
    """For a `when` that was legal, in full."""
    problems: tuple[Problem, ...] = ()
    broken: tuple[Violation, ...] = ()
    """For a `when` that was refused, why."""
    standing: Standing | None = None


class Recording(NamedTuple):
    names: tuple[str, ...]
    extra_cards: tuple[Card, ...]
    """Made-up cards and stand-ins."""
    frames: list[Frame]
    packs: tuple[PackName, ...] = ()
    """Those that the scenario plays by."""


class Turn(NamedTuple):
    """A move that led to a failure, in words."""

    line: int
    text: str
    reasons: tuple[Reason, ...] = ()


class Outcome(NamedTuple):
    file: str
    start: int
    """The line of its title."""
    title: str
    status: Status
    problems: tuple[Problem, ...] = ()
    """A known fault passes, and keeps those that it failed with."""
    tags: tuple[str, ...] = ()
    row: Step | None = None
    """Its row of the examples."""
    history: tuple[Turn, ...] = ()
    """The last moves before its first problem."""
    seed: int | None = None
    """The seed that it went wrong under, if several were tried."""
    seconds: float = 0.0
    share_of_file: float = 0.0
    recording: Recording | None = None
    case: Case | None = None
    """What was run, if it was to be recorded."""

    @property
    def line(self) -> int:
        """Where it starts if it passed, and otherwise the first line at fault."""
        return self.start if self.status == "passed" else self.problems[0].line

    @property
    def message(self) -> str:
        return (
            ""
            if self.status == "passed"
            else "\n".join(problem.message for problem in self.problems)
        )

    @property
    def is_known_fault(self) -> bool:
        return self.status == "passed" and bool(self.problems)

    @property
    def name(self) -> str:
        """Its title, with what tells it from the other rows of its examples."""
        return f"{self.title} {' '.join(self.row.text.split())}" if self.row else self.title

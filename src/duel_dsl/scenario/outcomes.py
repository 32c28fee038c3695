"""What comes of running a scenario, as plain data that can be pickled."""

from __future__ import annotations

from typing import Literal, NamedTuple

from duel_dsl.diagnostics import Diagnostic, Message, Note
from duel_dsl.engine.values import Result, Snapshot, TraceEntry, Violation
from duel_dsl.ir.ruleset import Card, Ruleset
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import Meaning
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step
from duel_dsl.messages import SOURCE_LANGUAGE, render
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.position import Position, Totals
from duel_dsl.scenario.then.scene import Played
from duel_dsl.translations import answering

Status = Literal["passed", "failed", "error", "skipped"]
EXIT_STATUS: dict[Status, int] = {"passed": 0, "skipped": 0, "failed": 1, "error": 2}


class StepRecord(NamedTuple):
    """The game after one step."""

    step: Step | None
    """None for the starting position."""
    meaning: Meaning | None
    snapshot: Snapshot
    totals: Totals
    result: Result | None
    standing: Message
    trace: tuple[TraceEntry, ...]
    """The rules that the step came to, whether by playing or by asking."""
    played: Played | None = None
    """For a `when` that was legal."""
    violations: tuple[Violation, ...] = ()
    """For a `when` that was refused, why."""
    problems: tuple[Diagnostic, ...] = ()


class Recording(NamedTuple):
    packs: tuple[PackName, ...]
    """Those that the scenario plays by."""
    dialect: Dialect
    names: tuple[str, ...]
    extra_cards: tuple[Card, ...]
    """Made-up cards and stand-ins."""
    mentioned: frozenset[str]
    """Every id that its steps name."""
    records: list[StepRecord]

    def printer(self, rules: Ruleset) -> Printer:
        return Printer(rules.for_players(len(self.names)), self.dialect, self.names)

    def positions(self, rules: Ruleset) -> list[Position]:
        """One for each record."""
        rules = rules.for_players(len(self.names))
        cards = rules.cards | {card.id: card for card in self.extra_cards}
        return [Position(rules, cards, record.snapshot, record.totals) for record in self.records]


class PastMove(NamedTuple):
    """A move that led to a failure, with the rules that bore on it."""

    line: int
    message: Message
    notes: tuple[Note, ...] = ()


class Outcome(NamedTuple):
    file: str
    start: int
    """The line of its title."""
    title: str
    status: Status
    problems: tuple[Diagnostic, ...] = ()
    """Why it did not pass. A known fault passes, and keeps those that it failed with."""
    tags: tuple[str, ...] = ()
    row: Step | None = None
    """Its row of the examples."""
    warnings: tuple[Diagnostic, ...] = ()
    """If they fail it, under `strict`, they are its problems as well."""
    history: tuple[PastMove, ...] = ()
    """The last moves before its first problem."""
    seed: int | None = None
    """The seed that it went wrong under, if several were tried."""
    seconds: float = 0.0
    share_of_file: float = 0.0
    recording: Recording | None = None
    case: Case | None = None
    """What was run, if it was to be recorded."""
    language: str = SOURCE_LANGUAGE
    """That of its file."""
    namesakes: int = 0
    """How many before it in its file have its name, whether or not they were run."""

    @property
    def went_wrong(self) -> bool:
        return self.status in ("failed", "error")

    @property
    def line(self) -> int:
        """The first line at fault or, if there is none, where it starts."""
        return self.problems[0].line if self.went_wrong else self.start

    @property
    def message(self) -> str:
        """The text of its problems, a line each."""
        with answering(self.language):
            return "\n".join(map(render, self.problems)) if self.went_wrong else ""

    @property
    def is_known_fault(self) -> bool:
        return self.status == "passed" and bool(self.problems)

    @property
    def name(self) -> str:
        """Its title, with what tells it from the other rows of its examples."""
        return f"{self.title} {' '.join(self.row.text.split())}" if self.row else self.title

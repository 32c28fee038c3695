"""Turns an outcome into its steps, each with the rules that bore on it and what it changed.

`scripts/story.js` reads these tuples.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, groupby, zip_longest
from typing import NamedTuple

from duel_dsl.diagnostics import Location, Message
from duel_dsl.engine.values import TraceEntry
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.language import facts
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.facts import ids_in
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step
from duel_dsl.messages import localized, render
from duel_dsl.report.html.looks import Pieces
from duel_dsl.report.html.margins import Margins
from duel_dsl.report.html.panels import Change, panels_of
from duel_dsl.report.html.pool import Pool
from duel_dsl.scenario.describe.changes import describe_differences
from duel_dsl.scenario.differences import differences
from duel_dsl.scenario.explanations import violated, where_it_is
from duel_dsl.scenario.outcomes import Outcome, Recording, StepRecord
from duel_dsl.scenario.position import Position
from duel_dsl.text import padded, shown_location, width
from duel_dsl.workspace import Workspace

WORTH_CITING = ("trigger", "replacement", "exception", "ability", "victory")


class ShownStep(NamedTuple):
    keyword: str
    text: str
    rows: tuple[str, ...]
    comment: str
    at_fault: bool


class Citation(NamedTuple):
    id: str
    text: str
    location: str
    refuses: bool


class Shot(NamedTuple):
    """What came of one step. `standing`, `citations` and `caption` are numbers in the pool."""

    changes: Change
    standing: int
    citations: tuple[int, ...]
    wrong_cells: tuple[str, ...]
    caption: tuple[int, ...]
    """For a move that was played: the move in full, then what it changed."""
    named_cells: tuple[str, ...]


class Story(NamedTuple):
    """It has a shot for the start, then one for each step reached. All are numbers in the pool."""

    givens: tuple[int, ...]
    steps: tuple[int, ...]
    names: int | None = None
    panels: tuple[int, ...] = ()
    shots: tuple[int, ...] = ()
    ids: tuple[int, ...] = ()
    """Those that its steps name, in whatever words."""


class Storyteller:
    def __init__(self, workspace: Workspace) -> None:
        self.pool = Pool()
        self._workspace = workspace
        self._pieces: dict[tuple[Ruleset, Dialect], Pieces] = {}

    @property
    def rulesets(self) -> list[Ruleset]:
        """Those of the stories so far."""
        return list(dict.fromkeys(rules for rules, _ in self._pieces))

    def pieces_for(self, recording: Recording) -> Pieces | None:
        """None if a pack has been broken since a worker played by it."""
        try:
            rules = self._workspace.rules(recording.packs).for_players(len(recording.names))
        except DuelError:
            return None
        key = rules, recording.dialect
        if key not in self._pieces:
            self._pieces[key] = Pieces(recording.printer(rules), self.pool)
        return self._pieces[key]

    def story_of(self, outcome: Outcome, pieces: Pieces | None, margins: Margins) -> Story:
        case, recording = outcome.case, outcome.recording
        if not case:
            return Story((), ())
        givens = [step for layer in case.givens for step, _ in layer]
        story = Story(
            self._numbers(_shown_steps(givens, outcome, margins)),
            self._numbers(_shown_steps(case.steps, outcome, margins)),
        )
        if not (recording and pieces):
            return story
        panels, changes = panels_of(recording, pieces)
        return story._replace(
            names=self.pool.number(recording.names),
            panels=self._numbers(panels),
            shots=self._numbers(self._shots(pieces.rules, recording, changes)),
            ids=self._numbers(sorted(recording.mentioned & _searchable_ids(pieces.rules))),
        )

    def _shots(self, rules: Ruleset, recording: Recording, changes: list[Change]) -> Iterator[Shot]:
        """A step that says several things has a record for each, and one shot for them all."""
        printer, positions = recording.printer(rules), recording.positions(rules)
        numbered = enumerate(recording.records)
        for _, group in groupby(numbered, key=lambda each: each[1].step):
            indexes, records = zip(*group, strict=True)
            before, after = positions[max(indexes[0] - 1, 0)], positions[indexes[-1]]
            citations = (each for record in records for each in _citations(record, printer))
            named = dict.fromkeys(ids_in(tuple(record.meaning for record in records)))
            yield Shot(
                tuple(chain.from_iterable(changes[index] for index in indexes)),
                self.pool.number(render(records[-1].standing)),
                self._numbers(dict.fromkeys(citations)),
                tuple(_wrong_cells(rules, records)),
                self._numbers(_caption(records, before, after, printer)),
                tuple(id for id in named if id in _cell_names(rules)),
            )

    def _numbers(self, values: Iterable[Hashable]) -> tuple[int, ...]:
        return tuple(map(self.pool.number, values))


def _shown_steps(steps: Sequence[Step], outcome: Outcome, margins: Margins) -> Iterator[ShownStep]:
    faults = {problem.location[:2] for problem in outcome.problems}
    role = ""
    for step in steps:
        keyword = step.lead.strip().lower()
        # Givens are gathered from several places, and only the first of them should say so.
        if step.role == role == step.dialect.step_words.get(keyword):
            keyword = step.dialect.step_word(None)
        role = step.role
        comment = margins.beside(step.line) if step.file == margins.file else ""
        at_fault = any((line.file, line.line) in faults for line in (step, *step.rows))
        yield ShownStep(
            keyword, " ".join(step.text.split()), _aligned(step.rows), comment, at_fault
        )


def _aligned(rows: Sequence[Step]) -> tuple[str, ...]:
    """A grid as narrow as it can be, however it was spaced."""
    cells = [row.text.replace("|", " ").split() for row in rows]
    widths = [max(map(width, column)) for column in zip_longest(*cells, fillvalue="")]
    return tuple(" ".join(map(padded, row, widths)).rstrip() for row in cells)


@per_ruleset
def _cell_names(rules: Ruleset) -> set[str]:
    return {rules.cell_name(grid, name) for grid in rules.grids for name in grid.cell_names}


@per_ruleset
def _searchable_ids(rules: Ruleset) -> set[str]:
    return {*rules.moves, *rules.refusals, *rules.triggers, *rules.cards}


def _caption(
    records: Sequence[StepRecord], before: Position, after: Position, printer: Printer
) -> Iterator[str]:
    plays = [record.played.as_play(pinned=False) for record in records if record.played]
    if not plays:
        return
    yield printer.listed(map(printer.sentence, plays))
    for change in differences(after.rules, before.snapshot, after.snapshot):
        if change.sort == "card":
            yield render(where_it_is(change.spot.id, after, printer))
        elif change.sort in ("counter", "field") or change.spot.player is not None:
            yield from map(printer.sentence, describe_differences(after, [change]))


def _wrong_cells(rules: Ruleset, records: Sequence[StepRecord]) -> Iterator[str]:
    for record in records:
        # A move may be wrong about a cell in passing, and then only the size tells which grid.
        meaning = record.meaning
        grids = [rules.places[meaning.grid]] if isinstance(meaning, facts.Cells) else rules.grids
        for _, expected, found in filter(None, (problem.grids for problem in record.problems)):
            for grid in [each for each in grids if len(each.cell_names) == len(found)][:1]:
                cells = zip(grid.cell_names, expected, found, strict=True)
                yield from (rules.cell_name(grid, id) for id, one, other in cells if one != other)


def _citations(record: StepRecord, printer: Printer) -> Iterator[Citation]:
    for violation in record.violations:
        location = violation.site.location if violation.site else None
        yield _citation(violation.rule, violated(violation, printer), location, refuses=True)
    if record.played:
        for entry in record.trace:
            if entry.applied and entry.site.kind in WORTH_CITING and entry.site.text:
                yield _citation(entry.site.id, entry.site.text, entry.site.location)
    fact = record.meaning
    if isinstance(fact, facts.Cannot | facts.IsRefused) and fact.because and not record.problems:
        yield _refusal_named(printer.rules, fact.because, record.trace)


def _refusal_named(rules: Ruleset, id: str, trace: Sequence[TraceEntry]) -> Citation:
    """Moves may share a requirement's id and word it differently, so the one looked at is cited."""
    broken = (each.site for each in trace if each.site.kind == "requirement" and not each.applied)
    rule = (
        next((site for site in broken if site.id == id and site.text), None) or rules.refusals[id]
    )
    return _citation(id, rule.text, rule.location, refuses=True)


def _citation(
    id: str, text: str | Message, location: Location | None, *, refuses: bool = False
) -> Citation:
    words = (localized(text) if isinstance(text, str) else render(text)).split()
    return Citation(id, " ".join(words), shown_location(location) if location else "", refuses)

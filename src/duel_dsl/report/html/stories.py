"""One outcome → its steps, each with the rules that bore on it and what it changed. `scripts/story.js` reads these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, zip_longest
from typing import NamedTuple

from duel_dsl.diagnostics import Location
from duel_dsl.engine.values import TraceEntry
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import render
from duel_dsl.report.html.looks import Pieces
from duel_dsl.report.html.margins import Margins
from duel_dsl.report.html.panels import film_of
from duel_dsl.report.html.pool import Pool
from duel_dsl.scenario import english
from duel_dsl.scenario.differences import differences, say_difference
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.outcomes import Frame, Outcome, Recording
from duel_dsl.scenario.printing import say_play, say_violation
from duel_dsl.scenario.words import split
from duel_dsl.text import shown_location
from duel_dsl.workspace import load_rules

WORTH_CITING = ("trigger", "replacement", "exception", "ability", "victory")


class Sentence(NamedTuple):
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
    """What came of one step. All but `changes` and `wrong_cells` are numbers in the pool."""

    changes: tuple[int | None, ...]
    standing: int
    citations: tuple[int, ...]
    wrong_cells: tuple[int, ...]
    caption: tuple[int, ...]
    """For a move that was played: the move in full, then what it changed."""


class Story(NamedTuple):
    """Everything is a number in the pool. There is a shot for the start, then one for each step that was reached."""

    givens: tuple[int, ...]
    steps: tuple[int, ...]
    names: int | None = None
    panels: tuple[int, ...] = ()
    shots: tuple[int, ...] = ()


class Storyteller:
    def __init__(self) -> None:
        self.pool = Pool()
        self._pieces: dict[Ruleset, Pieces] = {}

    def pieces_for(self, recording: Recording) -> Pieces | None:
        """None if a pack has been broken since a worker played by it."""
        with suppress(DuelError):
            rules = load_rules(recording.packs)
            if rules not in self._pieces:
                self._pieces[rules] = Pieces(rules, self.pool)
            return self._pieces[rules]
        return None

    def story_of(self, outcome: Outcome, pieces: Pieces | None, margins: Margins) -> Story:
        number, case = self.pool.number, outcome.case
        if not case:
            return Story((), ())
        givens = [step for layer in case.givens for step, _ in layer.steps]
        story = Story(
            tuple(map(number, _sentences(givens, outcome, margins))),
            tuple(map(number, _sentences(case.steps, outcome, margins))),
        )
        if not (outcome.recording and pieces):
            return story
        words = {word for step in (*givens, *case.steps) for word in _words(step)}
        film = film_of(outcome.recording, pieces, words)
        return story._replace(
            names=number(outcome.recording.names),
            panels=tuple(map(number, film.panels)),
            shots=tuple(map(number, self._shots(pieces.rules, outcome.recording, film.changes))),
        )

    def _shots(
        self, rules: Ruleset, recording: Recording, film: list[tuple[int | None, ...]]
    ) -> Iterator[Shot]:
        number, frames = self.pool.number, recording.frames
        for (before, frame), changes in zip(pairwise([frames[0], *frames]), film, strict=True):
            yield Shot(
                changes,
                number(frame.standing.text if frame.standing else ""),
                tuple(map(number, dict.fromkeys(_citations(rules, frame)))),
                tuple(_wrong_cells(frame)),
                tuple(map(number, _caption(rules, recording.names, before, frame))),
            )


def _sentences(steps: Sequence[Step], outcome: Outcome, margins: Margins) -> Iterator[Sentence]:
    faults = {problem.location[:2] for problem in outcome.problems}
    role = ""
    for step in steps:
        # Givens are gathered from several places, and only the first of them should say so.
        written = step.lead.strip().lower()
        keyword = english.AND if step.role == role == written else written
        role = step.role
        comment = margins.beside(step.line) if step.file == margins.file else ""
        at_fault = any((line.file, line.line) in faults for line in (step, *step.rows))
        yield Sentence(keyword, " ".join(step.text.split()), _aligned(step.rows), comment, at_fault)


def _aligned(rows: Sequence[Step]) -> tuple[str, ...]:
    """A grid as narrow as it can be, however it was spaced."""
    cells = [row.text.replace("|", " ").split() for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*cells, fillvalue="")]
    return tuple(" ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _words(step: Step) -> list[str]:
    return [word.key for word in split(step.text)]


def _caption(rules: Ruleset, names: Sequence[str], before: Frame, frame: Frame) -> Iterator[str]:
    if frame.move and frame.player is not None:
        yield say_play(rules, names[frame.player], frame.move)
        for change in differences(rules, before.snapshot, frame.snapshot):
            if change.sort in ("card", "counter", "field") or change.spot.player is not None:
                yield say_difference(rules, names, change)


def _wrong_cells(frame: Frame) -> Iterator[int]:
    for _, expected, found in (problem.boards for problem in frame.problems if problem.boards):
        yield from (cell for cell, kind in enumerate(found) if kind != expected[cell])


def _citations(rules: Ruleset, frame: Frame) -> Iterator[Citation]:
    for broken in frame.broken:
        yield _citation(
            broken.rule,
            say_violation(rules, broken),
            broken.site.location if broken.site else None,
            refuses=True,
        )
    if frame.move:
        sites = (
            note.site for note in frame.notes if note.applied and note.site.kind in WORTH_CITING
        )
        yield from (_citation(site.id, site.text, site.location) for site in sites if site.text)
    elif frame.step and frame.step.role == "then" and not frame.problems:
        yield from _refusal_named(rules, frame.step, frame.notes)


def _refusal_named(rules: Ruleset, step: Step, notes: Sequence[TraceEntry]) -> Iterator[Citation]:
    """Moves may share the id of a requirement and word it differently, so the one that was looked at comes first."""
    *before, id = _words(step)
    if id in rules.refusals and before[-1:] == list(english.KEYWORDS["_BECAUSE"]):
        sites = (
            note.site for note in notes if note.site.kind == "requirement" and not note.applied
        )
        rule = (
            next((site for site in sites if site.id == id and site.text), None)
            or rules.refusals[id]
        )
        yield _citation(
            id,
            rule.text if isinstance(rule.text, str) else render(rule.text),
            rule.location,
            refuses=True,
        )


def _citation(id: str, text: str, location: Location | None, *, refuses: bool = False) -> Citation:
    return Citation(
        id, " ".join(text.split()), shown_location(location) if location else "", refuses
    )

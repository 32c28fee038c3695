"""Gathers outcomes into chapters, and fills the templates with them."""

from __future__ import annotations

from collections import Counter
from itertools import zip_longest
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.language.lines import table_cells
from duel_dsl.messages import current_language, render, say
from duel_dsl.messages.english import book
from duel_dsl.report.html import anchors
from duel_dsl.report.html.assets import digest, joined
from duel_dsl.report.html.listings import listings_of
from duel_dsl.report.html.margins import Margins
from duel_dsl.report.html.stories import Story, Storyteller
from duel_dsl.report.html.thesaurus import thesaurus
from duel_dsl.report.reporters import Summary, write_report
from duel_dsl.report.templating import Environment, templates_of
from duel_dsl.report.terminal.coverage import percentage
from duel_dsl.report.terminal.failures import MOST_PROBLEMS, findings_of, seed_advice, worded
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import shown_location, shown_path
from duel_dsl.translations import answering
from duel_dsl.version import __version__
from duel_dsl.workspace import Workspace

STYLES = ("theme", "page", "story", "pieces", "table", "coverage")
SCRIPTS = ("dom", "data", "pieces", "table", "story", "search", "book", "address", "main")
"""They are joined into one, each after those that it uses."""


class Entry(NamedTuple):
    number: int
    """Of its story."""
    outcome: Outcome
    packs: str
    preface: str
    problems: tuple[Diagnostic, ...]
    """Those to show, and its warnings."""
    unfolded: bool
    example: tuple[tuple[str, str], ...]
    """Its row of the examples: each heading, with its value."""


class Chapter(NamedTuple):
    title: str
    file: str
    id: str
    entries: list[Entry]


class HtmlReport:
    """Outcomes must have been recorded for their steps to be shown."""

    def __init__(self, path: Path, workspace: Workspace) -> None:
        self._path = path
        self._teller = Storyteller(workspace)
        self._stories: list[Story] = []
        self._failures: list[Entry] = []
        self._chapters: dict[str, Chapter] = {}
        self._ids: list[tuple[str, str]] = []
        self._languages: set[str] = set()
        self._margins = Margins("")
        self._seen: set[object] = set()

    def add(self, outcome: Outcome) -> None:
        if outcome.file != self._margins.file:
            self._margins = Margins(outcome.file)
        margins = self._margins
        pieces = self._teller.pieces_for(outcome.recording) if outcome.recording else None
        entry = self._entry(outcome, ", ".join(pieces.rules.packs) if pieces else "")
        self._stories.append(self._teller.story_of(outcome, pieces, margins))
        self._ids.append((anchors.scenario_id(outcome), anchors.content_digest(outcome)))
        self._languages.add(outcome.language)
        if outcome.went_wrong:
            self._failures.append(entry)
            return
        if (file := shown_path(outcome.file)) not in self._chapters:
            title = margins.title or Path(file).name
            self._chapters[file] = Chapter(title, file, anchors.chapter_id(file), [])
        self._chapters[file].entries.append(entry)

    def finish(self, summary: Summary) -> None:
        entries = [
            *self._failures,
            *(entry for chapter in self._chapters.values() for entry in chapter.entries),
        ]
        chapters = list(self._chapters.values())
        chapter_ids = anchors.told_apart([(each.id, "same") for each in chapters])
        languages = {*self._languages, current_language()}
        data = {
            "pool": self._teller.pool.values(),
            "stories": self._stories,
            "thesaurus": thesaurus(self._teller.rulesets, sorted(languages)),
            "words": _script_words(),
        }
        page = _templates().get_template("page.html")
        text = page.render(
            summary=summary,
            failures=self._failures,
            warned=sum(bool(entry.outcome.warnings) for entry in entries),
            chapters=[each._replace(id=id) for each, id in zip(chapters, chapter_ids, strict=True)],
            ids=anchors.told_apart(self._ids),
            language=current_language(),
            tags=Counter(tag for entry in entries for tag in entry.outcome.tags),
            packs=Counter(entry.packs for entry in entries if entry.packs),
            coverage=summary.coverage,
            listings=listings_of(summary.coverage) if summary.coverage else [],
            data=data,
            style=joined(__package__, "styles", STYLES),
            script=joined(__package__, "scripts", SCRIPTS),
            version=__version__,
        )
        write_report(self._path, text.encode())

    def _entry(self, outcome: Outcome, packs: str) -> Entry:
        """One fault in a pack can stop thousands of scenarios, and a table can have as many rows: the first unfolds."""
        faults = tuple(problem.reached_from(0) for problem in outcome.problems)
        key = faults if outcome.status == "error" else (outcome.file, outcome.start, outcome.status)
        is_first = key not in self._seen
        self._seen.add(key)
        findings = outcome.problems if outcome.is_known_fault else tuple(findings_of(outcome))
        problems = findings[: MOST_PROBLEMS if is_first or outcome.status != "error" else 1]
        unfolded = is_first or outcome.status == "failed" or bool(outcome.warnings)
        bare = outcome._replace(recording=None, case=None)
        preface = self._margins.above(outcome.start)
        return Entry(
            len(self._stories), bare, packs, preface, problems, unfolded, _example(outcome)
        )


def _example(outcome: Outcome) -> tuple[tuple[str, str], ...]:
    if not outcome.row:
        return ()
    values = [cell.replace("\\|", "|") for cell in table_cells(outcome.row.text)]
    return tuple(zip_longest(outcome.case.columns if outcome.case else (), values, fillvalue=""))


def _script_words() -> dict[str, str]:
    """The entries that the scripts fill in for themselves, with their placeholders left open."""
    words = {}
    for code, entry in book.MESSAGES.items():
        if code.startswith("script-"):
            names = [name for _, name, _, _ in Formatter().parse(str(entry)) if name]
            words[code] = say(code, **{name: f"{{{name}}}" for name in names})
    return words


def _templates() -> Environment:
    environment = templates_of(__package__)
    environment.filters |= {
        "worded": _worded,
        "digest": digest,
        "origin": shown_location,
        "path": shown_path,
    }
    environment.globals |= {"percentage": percentage, "say": say, "seed_advice": seed_advice}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def _worded(message: Message, outcome: Outcome) -> str:
    """What is said of a scenario is in its file's language, whatever that of the page."""
    with answering(outcome.language):
        return worded(message) if isinstance(message, Diagnostic) else render(message)

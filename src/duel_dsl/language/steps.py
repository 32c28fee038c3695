"""One line of a scenario file, with its place there, so that a diagnostic can point into it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Location, Message, Range, Span
from duel_dsl.errors import ScenarioError
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.english import ENGLISH

ALLOW = re.compile(r"#\s*allow\s*:?(.*)", re.IGNORECASE)


class Step(NamedTuple):
    """A step, or any other line that a diagnostic can point to."""

    role: str
    """given, when or then. For another line, its kind."""
    text: str
    file: str = ""
    line: int = 0
    lead: str = ""
    """All that comes before the text, as written."""
    rows: tuple[Step, ...] = ()
    via: int = 0
    """If it comes from another file, the scenario's line that leads there."""
    dialect: Dialect = ENGLISH
    comment: str = ""

    @classmethod
    def of(cls, role: str, text: str, dialect: Dialect = ENGLISH, line: int = 0) -> Step:
        """A step that is in no file. The rows of a grid follow its text, each on a new line."""
        sentence, *rows = text.split("\n")
        drawn = tuple(cls("other", row, line=line, dialect=dialect) for row in rows if row.strip())
        return cls(role, sentence, line=line, rows=drawn, dialect=dialect)

    @property
    def source(self) -> str:
        return self.lead + self.text

    @property
    def whole_text(self) -> str:
        """The text, followed by any rows."""
        return "\n".join([self.text, *(row.text for row in self.rows)])

    def locate(self, diagnostic: Diagnostic) -> Diagnostic:
        """Place here a diagnostic that points into this step's text, or at no part of it."""
        start, end = diagnostic.span or (0, len(self.text))
        location = Location(self.file, self.line, len(self.lead) + start + 1)
        return diagnostic.at(Range(location, end - start, self.source, self.via))

    def error(self, diagnostic: Diagnostic, span: Span | None = None) -> ScenarioError:
        return ScenarioError(self.locate(diagnostic.over(span)))

    @property
    def silences_warnings(self) -> bool:
        return ALLOW.search(self.comment) is not None

    def allows(self, code: str) -> bool:
        """Whether its comment silences a warning, as in `# allow: partial-list`."""
        allowed = ALLOW.search(self.comment)
        return allowed is not None and code in re.split(r"[\s,]+", allowed[1].lower())

    def reached_from(self, line: int) -> Step:
        return self._replace(via=line, rows=tuple(row._replace(via=line) for row in self.rows))


def stray(row: Step) -> Diagnostic:
    """What is wrong with a line that begins with no keyword, where no grid or table belongs."""
    dialect = row.dialect
    if row.text.startswith("|"):
        return row.locate(Diagnostic("table-without-examples"))
    word = row.text.split()[0]
    headings = (
        dialect.templates["heading"].format(heading=each, text="") for each in dialect.headings
    )
    keywords = [*dialect.step_words, *map(str.rstrip, headings)]
    advice = Message("how-lines-begin")
    diagnostic = Diagnostic("unknown-keyword", word=word)
    return row.locate(diagnostic.suggesting(word.lower(), keywords, advice).over((0, len(word))))


def items_of(heading: Step) -> list[str]:
    """The items of a heading such as `rules:`, without the quotes that people put around names."""
    word = heading.dialect.words["and"]
    items = re.split(
        rf",(?:\s*{word}\s)?|\s{word}\s", " ".join(heading.text.split()), flags=re.IGNORECASE
    )
    return [name for item in items if (name := item.strip(" \"'“”‘’").replace("\\", "/"))]


def position_name(text: str, dialect: Dialect) -> str:
    return " ".join(word for word in text.casefold().split() if word not in dialect.definite)


def position_named_by(step: Step) -> str | None:
    """The name in `given position NAME`, or None for any other given."""
    reference = _reference(step.dialect).fullmatch(step.text)
    return position_name(reference[1], step.dialect) if reference else None


@cache
def _reference(dialect: Dialect) -> re.Pattern[str]:
    article = "|".join(sorted(dialect.definite))
    return re.compile(rf"(?:(?:{article})\s+)?{dialect.words['position']}\s+(.+)", re.IGNORECASE)

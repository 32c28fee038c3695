"""Text → lines, each known by how it begins. With `comments`, nothing but empty lines is lost, as a formatter needs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Location
from duel_dsl.scenario import english
from duel_dsl.scenario.problems import Problem, ScenarioError

_SPACE = r"[^\S\n]"
_KEYWORD = rf"(?a:({'|'.join(english.STEP_WORDS)}))(?![^\s#])|(?a:({'|'.join(english.HEADINGS)})){_SPACE}*:"
LINE = re.compile(
    rf"^({_SPACE}*+(?=[^#\n])(?:(?:{_KEYWORD}){_SPACE}*)?)(.*)", re.IGNORECASE | re.MULTILINE
)
LINE_OR_COMMENT = LINE.pattern.replace(r"(?=[^#\n])", "(?=.)")
LONG_LINE = re.compile(rf"^(?={_SPACE}*+[^#\n]).{{{limits.LINE_LENGTH.most + 1}}}", re.MULTILINE)
AFTER_LAST_BAR = re.compile(r"\|\s*(#)")
TITLED = ("SCENARIO", "FEATURE")


class Line(NamedTuple):
    type: str
    """A terminal of outline.lark, or COMMENT."""
    number: int
    keyword: str
    """In lower case, without its colon."""
    lead: str
    """All that comes before `text`, as written."""
    text: str
    comment: str


def scan(text: str, *, comments: bool = False, first_line: int = 1) -> Iterator[Line]:
    number, position = first_line, 0
    for match in (re.compile(LINE_OR_COMMENT, LINE.flags) if comments else LINE).finditer(text):
        number += text.count("\n", position, position := match.start())
        lead, step, heading, rest = match.groups("")
        type = (
            "STEP"
            if step
            else english.HEADINGS[heading.lower()]
            if heading
            else _unnamed_type(rest)
        )
        end = _comment_start(rest.rstrip()) if "#" in rest and type not in TITLED else len(rest)
        yield Line(
            type, number, (step or heading).lower(), lead, rest[:end].rstrip(), rest[end:].rstrip()
        )


def check_limits(text: str, file: str) -> None:
    """Done before any parsing, so that a file that is too much is refused at once."""

    def refusal(position: int, what: str, limit: limits.Limit) -> ScenarioError:
        return ScenarioError(
            Problem(
                Location(file, text.count("\n", 0, position) + 1), f"This {what} passes {limit}."
            )
        )

    if len(text) > limits.LINE_LENGTH.most and (long_line := LONG_LINE.search(text)):
        raise refusal(long_line.start(), "line", limits.LINE_LENGTH)
    if text.count("\n") <= limits.EXAMPLE_ROWS.most:
        return
    starts = re.finditer(rf"^{_SPACE}*+([^#\n])", text, re.MULTILINE)
    rows = 0
    for start in islice(starts, limits.LINES.most):
        rows = rows + 1 if start[1] == "|" else 0
        if rows > limits.EXAMPLE_ROWS.most + 1:
            raise refusal(start.start(), "table", limits.EXAMPLE_ROWS)
    if beyond := next(starts, None):
        raise refusal(beyond.start(), "file", limits.LINES)


def _unnamed_type(text: str) -> str:
    return {"#": "COMMENT", "@": "TAGS"}.get(text[0], "ROW")


def _comment_start(text: str) -> int:
    """Inside the cell of a table, a # is only a character."""
    if text.startswith("|"):
        if after_bar := AFTER_LAST_BAR.search(text):
            return after_bar.start(1)
        if text.endswith("|"):
            return len(text)
    return text.index("#")

"""Splits text into lines, each known by how it begins."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import ScenarioError
from duel_dsl.language.dialect import Dialect, Heading

LineKind = Heading | Literal["step", "tags", "comment", "other"]
"""An "other" line has no keyword: it is a row of a grid or a table, free text, or a mistake."""

SPACE = r"[^\S\n]"
LONG_LINE = re.compile(rf"^(?={SPACE}*+[^#\n]).{{{limits.LINE_LENGTH.most + 1}}}", re.MULTILINE)
FIRST_CHARACTER = re.compile(rf"^{SPACE}*+([^#\n])", re.MULTILINE)
BAR = re.compile(r"(?<!\\)\|")
COMMENT_AFTER_BAR = re.compile(r"(?<!\\)\|\s*(#)")
COMMENT_AFTER_SPACE = re.compile(r"\s(#)")
TITLED = ("scenario", "feature", "rule")
"""A title is the rest of its line, even a #."""


class Line(NamedTuple):
    kind: LineKind
    number: int
    keyword: str
    """As the dialect lists it, without its colon."""
    lead: str
    """All that comes before `text`, as written."""
    text: str
    comment: str


def scan(
    text: str, dialect: Dialect, *, comments: bool = False, first_line: int = 1
) -> Iterator[Line]:
    """The lines that are not empty. With `comments`, also those that hold only a comment."""
    number, position, bars, listed = first_line, 0, 0, _keywords(dialect)
    for match in _line_pattern(dialect, comments).finditer(text):
        number += text.count("\n", position, position := match.start())
        lead, step, heading, rest = match.groups("")
        keyword = listed.get(_spelling(step or heading, dialect), "") if step or heading else ""
        kind = (
            "step"
            if step
            else dialect.headings[keyword]
            if heading
            else _kind_without_keyword(rest)
        )
        end = _comment_start(rest.rstrip(), kind, bars) if "#" in rest else len(rest)
        if kind != "comment":
            bars = (bars or len(BAR.findall(rest[:end]))) if rest[:1] == "|" else 0
        yield Line(kind, number, keyword, lead, rest[:end].rstrip(), rest[end:].rstrip())


def table_cells(row: str) -> list[str]:
    """The cells of a row of examples, as written: a bar within one is still `\\|`."""
    cells = [cell.strip() for cell in BAR.split(row.removeprefix("|"))]
    return cells[:-1] if cells[1:] and not cells[-1] else cells


def check_limits(text: str, file: str) -> None:
    """Refuse a file that is too much at once, before any parsing."""

    def refusal(position: int, diagnostic: Diagnostic) -> ScenarioError:
        return ScenarioError(diagnostic.at(Location(file, text.count("\n", 0, position) + 1)))

    if len(text) > limits.LINE_LENGTH.most and (long_line := LONG_LINE.search(text)):
        raise refusal(long_line.start(), Diagnostic("line-too-long", limit=limits.LINE_LENGTH))
    if text.count("\n") <= limits.EXAMPLE_ROWS.most:
        return
    starts = FIRST_CHARACTER.finditer(text)
    rows = 0
    for start in islice(starts, limits.LINES.most):
        rows = rows + 1 if start[1] == "|" else 0
        if rows > limits.EXAMPLE_ROWS.most + 1:
            raise refusal(start.start(), Diagnostic("table-too-long", limit=limits.EXAMPLE_ROWS))
    if beyond := next(starts, None):
        raise refusal(beyond.start(), Diagnostic("file-too-large", limit=limits.LINES))


def has_a_keyword_of(text: str, dialect: Dialect, *, and_not_of: Dialect) -> int | None:
    """The number of the first line that only the one dialect has a keyword for."""
    for line in scan(text, dialect):
        if line.keyword and not next(scan(line.lead + line.text, and_not_of)).keyword:
            return line.number
    return None


@cache
def _keywords(dialect: Dialect) -> dict[str, str]:
    return {_spelling(each, dialect): each for each in (*dialect.step_words, *dialect.headings)}


@lru_cache(maxsize=256)
def _spelling(keyword: str, dialect: Dialect) -> str:
    return " ".join(map(dialect.key_of, keyword.split())) + "'" * keyword.endswith(("'", "’"))


@cache
def _line_pattern(dialect: Dialect, comments: bool) -> re.Pattern[str]:
    """Its groups are the lead, a step's keyword, a heading's keyword, and the rest."""

    def letter(char: str) -> str:
        # Unlike IGNORECASE, this keeps letters such as the dotless i from passing for a keyword's.
        forms = {char, dialect.key_of(char)} if char != "'" else {"'", "’"}
        cases = {*map(str.lower, forms), *map(str.upper, forms)}
        return f"{SPACE}+" if char == " " else f"[{re.escape(''.join(sorted(cases)))}]"

    def any_of(keywords: Iterable[str]) -> str:
        return "|".join("".join(map(letter, each)) for each in sorted(keywords, key=len)[::-1])

    step = rf"({any_of(dialect.step_words)})(?:(?![^\s#])|(?<=['’]))"
    keyword = rf"{step}|({any_of(dialect.headings)}){SPACE}*:"
    begun = "(?=.)" if comments else r"(?=[^#\n])"
    return re.compile(rf"^({SPACE}*+{begun}(?:(?:{keyword}){SPACE}*)?)(.*)", re.MULTILINE)


def _kind_without_keyword(text: str) -> LineKind:
    return "comment" if text[0] == "#" else "tags" if text[0] == "@" else "other"


def _comment_start(text: str, kind: LineKind, bars: int) -> int:
    """`bars` is how many the first row of this table has, or 0."""
    if kind in TITLED:
        return len(text)
    if kind == "tags":
        return comment.start(1) if (comment := COMMENT_AFTER_SPACE.search(text)) else len(text)
    if not text.startswith("|"):
        return text.index("#")
    # Within a table's cells a # is only a character, so a comment must follow the row's last bar.
    last_bar = next(islice(BAR.finditer(text), max(bars - 1, 0), None), None)
    if comment := COMMENT_AFTER_BAR.search(text, last_bar.start() if last_bar else 0):
        return comment.start(1)
    return len(text) if text.endswith("|") else text.index("#")

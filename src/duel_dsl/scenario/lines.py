"""Text → lines, each known by how it begins. Nothing is lost, so a formatter can work from these."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from duel_dsl.scenario import english

BEGINNING = re.compile(
    rf"\s*(?:({'|'.join(english.STEP_WORDS)})(?:\s+|$|(?=#))|({'|'.join(english.HEADINGS)})\s*:\s*)?",
    re.IGNORECASE | re.ASCII,
)
AFTER_LAST_BAR = re.compile(r"\|\s*(#)")
TITLED = ("SCENARIO", "FEATURE")


class Line(NamedTuple):
    type: str
    """A terminal of outline.lark, or BLANK for a line that holds a comment at most."""
    number: int
    keyword: str
    """In lower case, without its colon."""
    lead: str
    """All that comes before `text`, as written."""
    text: str
    comment: str


def scan(text: str) -> Iterator[Line]:
    for number, source in enumerate(text.split("\n"), 1):
        beginning = BEGINNING.match(source)
        assert beginning
        step, heading = beginning.groups("")
        rest = source[beginning.end() :].strip()
        type = "STEP" if step else english.HEADINGS[heading.lower()] if heading else _unnamed_type(rest)
        end = _comment_start(rest) if "#" in rest and type not in TITLED else len(rest)
        yield Line(type, number, (step or heading).lower(), beginning[0], rest[:end].rstrip(), rest[end:])


def _unnamed_type(text: str) -> str:
    if not text or text[0] == "#":
        return "BLANK"
    return "TAGS" if text[0] == "@" else "ROW"


def _comment_start(text: str) -> int:
    """Inside the cell of a table, a # is only a character."""
    if text.startswith("|"):
        if after_bar := AFTER_LAST_BAR.search(text):
            return after_bar.start(1)
        if text.endswith("|"):
            return len(text)
    return text.index("#")

"""Gives a scenario file the one layout. Only the space around words is touched."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from duel_dsl.files import tidy
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.language.layout import GAP, INDENT, grid_lines, table_lines
from duel_dsl.language.lines import TITLED, Line, scan, table_cells

DEPTHS = {"step": 1, "examples": 1, "other": 2}
SECTIONS = ("rule", "background", "position", "scenario", "tags")
GRID_CELL = re.compile(r"(?:<[^<>]+>|[^\s|])+")


@dataclass
class _Entry:
    line: Line
    text: str
    comment: str
    after_a_gap: bool
    depth: int = 0
    is_prose: bool = False
    follows_on: bool = False
    """For tags: whether they are those of a table, and so open no section."""


def laid_out(text: str) -> str:
    dialect = dialect_of(tidy(text))
    entries = list(_entries(text, dialect))
    _indent(entries)
    _space(entries)
    for under_examples, rows in _blocks(entries):
        texts = [row.text for row in rows]
        for row, aligned in zip(
            rows, _table(texts) if under_examples else _grid(texts, dialect), strict=True
        ):
            row.text = aligned
    return "".join(map(_written, entries))


def reads_alike(one: str, other: str) -> bool:
    """Whether two texts have the same lines and words."""
    return _words(one) == _words(other)


def _written(entry: _Entry) -> str:
    line = INDENT * entry.depth + GAP.join(filter(None, [entry.text, entry.comment]))
    return "\n" * entry.after_a_gap + line + "\n"


def _table(rows: list[str]) -> list[str]:
    return table_lines([table_cells(row) for row in rows])


def _grid(rows: list[str], dialect: Dialect) -> list[str]:
    """Rows that would read as something else without their bars keep them."""
    lines = grid_lines([GRID_CELL.findall(row) for row in rows])
    plain = [
        line
        for line in scan(tidy("\n".join(lines)), dialect)
        if line.kind == "other" and not line.comment
    ]
    return lines if len(plain) == len(rows) else rows


def _words(text: str) -> list[tuple[str, list[str]]]:
    return [
        (line.kind, line.text.replace("|", " ").split())
        for line in scan(tidy(text), dialect_of(tidy(text)))
    ]


def _entries(text: str, dialect: Dialect) -> Iterator[_Entry]:
    """Prose is taken as written, since tidying would lose the likes of a French no-break space before a colon."""
    written, previous, heading = text.split("\n"), 0, dialect.templates["heading"].format
    for line in scan(tidy(text), dialect, comments=True):
        words, comment = split_off_comment(written[line.number - 1], line)
        keyword = line.lead.strip().rstrip(": \t")
        if line.kind in TITLED:
            words = heading(heading=keyword, text=_bare(words.partition(":")[2]))
        elif line.kind == "tags":
            words = " ".join(line.text.split())
        elif line.kind == "step":
            words = keyword + " " * (not line.keyword.endswith("'")) + line.text
        elif line.keyword:
            words = heading(heading=keyword, text=line.text)
        yield _Entry(line, _bare(words), _bare(comment), after_a_gap=line.number > previous + 1)
        previous = line.number


def split_off_comment(written: str, line: Line) -> tuple[str, str]:
    if not line.comment:
        return written, ""
    *before, comment = written.split("#", line.text.count("#") + 1)
    return "#".join(before), f"#{comment}"


def _bare(text: str) -> str:
    """Without the spaces at its ends, of whatever width."""
    return text.strip("".join(char for char in set(text) if not tidy(char).strip()))


def _indent(entries: list[_Entry]) -> None:
    lines = [entry for entry in entries if entry.line.kind != "comment"]
    section, in_a_rule, has_steps = "", False, False
    for entry, below in zip_longest(lines, lines[1:]):
        kind = entry.line.kind
        is_own_header = kind in ("rules", "players") and section == "scenario" and not has_steps
        has_steps = kind == "step" or (has_steps and kind == "other")
        if kind == "other":
            entry.is_prose = not has_steps and not (section == "examples" and "|" in entry.text)
        elif kind not in ("step", "tags") and not is_own_header:
            section = kind
        if kind == "tags" and below and below.line.kind == "examples":
            entry.depth, entry.follows_on = 1, True
        else:
            is_shallow = is_own_header or (entry.is_prose and section != "examples")
            entry.depth = 1 if is_shallow else DEPTHS.get(kind, 0)
        in_a_rule |= kind == "rule"
        opens_a_rule = kind == "rule" or (kind == "tags" and below and below.line.kind == "rule")
        entry.depth += in_a_rule and not opens_a_rule
        if section in ("feature", "rule") and kind in ("step", "other"):
            entry.depth, entry.is_prose = 1, True
    # A comment goes with the line under it, unless it is indented straight under the end of a section.
    for below, entry in pairwise(reversed(entries)):
        if entry.line.kind == "comment":
            entry.depth = below.depth
    for above, entry in pairwise(entries):
        is_indented = entry.line.lead and not entry.after_a_gap
        if entry.line.kind == "comment" and not entry.depth and is_indented:
            entry.depth = above.depth


def _space(entries: list[_Entry]) -> None:
    """One empty line comes before each section, above its tags and comments. Any other run of them becomes one."""
    opening, tagged = 0, False
    for index, (above, entry) in enumerate(pairwise([None, *entries])):
        assert entry
        if entry.after_a_gap or not above or above.line.kind != "comment" or above.depth:
            opening = index
        if tagged:
            entry.after_a_gap = False
        elif entry.line.kind in SECTIONS and not entry.follows_on:
            entries[opening].after_a_gap = True
        tagged = entry.line.kind == "tags" or (tagged and entry.line.kind == "comment")
    for entry in entries[:1]:
        entry.after_a_gap = False


def _blocks(entries: list[_Entry]) -> Iterator[tuple[bool, list[_Entry]]]:
    """The rows of each grid or table, and whether it is a table."""
    owner, rows = "", list[_Entry]()
    for entry in entries:
        if entry.line.kind == "other" and not entry.is_prose:
            rows.append(entry)
        elif entry.line.kind not in ("comment", "other"):
            yield owner == "examples", rows
            owner, rows = entry.line.kind, []
    yield owner == "examples", rows

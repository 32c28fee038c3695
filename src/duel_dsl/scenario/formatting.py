"""The text of a scenario file → the same lines in the one layout. Only the space around words is touched."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from duel_dsl.diagnostics import Location
from duel_dsl.files import tidy
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.cases import cases_of, cells_of
from duel_dsl.scenario.document import parse_document
from duel_dsl.scenario.layout import GAP, INDENT, grid_lines, table_lines
from duel_dsl.scenario.lines import TITLED, Line, scan
from duel_dsl.scenario.problems import Problem, ScenarioError
from duel_dsl.scenario.runner import Options, rules_of, run_case
from duel_dsl.scenario.script import read_script

DEPTHS = {"STEP": 1, "EXAMPLES": 1, "ROW": 2}
SECTIONS = ("BACKGROUND", "POSITION", "SCENARIO", "TAGS")
GRID_CELL = re.compile(r"(?:<[^<>]+>|[^\s|])+")


@dataclass
class _Entry:
    line: Line
    text: str
    comment: str
    after_a_gap: bool
    depth: int = 0


def formatted(text: str, file: str = "<text>", extra_packs: Sequence[PackName] = ()) -> str:
    """Raises ScenarioError if a line cannot be read, as its place in the layout would then be a guess."""
    _check_readable(text, file, extra_packs)
    result = laid_out(text)
    if _words(result) != _words(text):
        raise ScenarioError(
            Problem(Location(file), "Laying this file out would change how it is read.")
        )
    return result


def laid_out(text: str) -> str:
    entries = list(_entries(text))
    _indent(entries)
    _space(entries)
    for under_examples, rows in _blocks(entries):
        texts = [row.text for row in rows]
        for row, aligned in zip(
            rows, _table(texts) if under_examples else _grid(texts), strict=True
        ):
            row.text = aligned
    return "".join(
        "\n" * entry.after_a_gap
        + INDENT * entry.depth
        + GAP.join(filter(None, [entry.text, entry.comment]))
        + "\n"
        for entry in entries
    )


def _table(rows: list[str]) -> list[str]:
    return table_lines([cells_of(row) for row in rows])


def _grid(rows: list[str]) -> list[str]:
    """Rows that would read as something else without their bars keep them."""
    lines = grid_lines([GRID_CELL.findall(row) for row in rows])
    plain = [
        line for line in scan(tidy("\n".join(lines))) if line.type == "ROW" and not line.comment
    ]
    return lines if len(plain) == len(rows) else rows


def _check_readable(text: str, file: str, extra_packs: Sequence[PackName]) -> None:
    for case in cases_of(parse_document(text, file)):
        if case.problems or read_script(case, rules_of(case, extra_packs)).problems:
            # The runner picks the fault that says it best, so this reads as it does in `check`.
            raise ScenarioError(*run_case(case, Options(tuple(extra_packs))).problems)


def _words(text: str) -> list[tuple[str, list[str]]]:
    return [(line.type, line.text.replace("|", " ").split()) for line in scan(tidy(text))]


def _entries(text: str) -> Iterator[_Entry]:
    """Prose is taken as written, since tidying would lose the likes of a French no-break space before a colon."""
    written, previous = text.split("\n"), 0
    for line in scan(tidy(text), comments=True):
        words, comment = _split_off_comment(written[line.number - 1], line)
        keyword = line.lead.strip().rstrip(": \t")
        if line.type in TITLED:
            words = f"{keyword}: {_bare(words.partition(':')[2])}"
        elif line.type == "TAGS":
            words = " ".join(line.text.split())
        elif line.keyword:
            words = f"{keyword}{'' if line.type == 'STEP' else ':'} {line.text}"
        yield _Entry(line, _bare(words), _bare(comment), after_a_gap=line.number > previous + 1)
        previous = line.number


def _split_off_comment(written: str, line: Line) -> tuple[str, str]:
    if not line.comment:
        return written, ""
    *before, comment = written.split("#", line.text.count("#") + 1)
    return "#".join(before), f"#{comment}"


def _bare(text: str) -> str:
    """Without the spaces at its ends, of whatever width."""
    return text.strip("".join(char for char in set(text) if not tidy(char).strip()))


def _indent(entries: list[_Entry]) -> None:
    previous = ""
    for entry in (entry for entry in entries if entry.line.type != "COMMENT"):
        entry.depth = (
            1
            if (previous, entry.line.type) == ("SCENARIO", "RULES")
            else DEPTHS.get(entry.line.type, 0)
        )
        previous = entry.line.type
    # A comment goes with the line under it, unless it is indented straight under the end of a section.
    for below, entry in pairwise(reversed(entries)):
        if entry.line.type == "COMMENT":
            entry.depth = below.depth
    for above, entry in pairwise(entries):
        if (
            entry.line.type == "COMMENT"
            and not entry.depth
            and entry.line.lead
            and not entry.after_a_gap
        ):
            entry.depth = above.depth


def _space(entries: list[_Entry]) -> None:
    """One empty line comes before each section, above its tags and comments. Any other run of them becomes one."""
    opening, tagged = 0, False
    for index, (above, entry) in enumerate(pairwise([None, *entries])):
        assert entry
        if entry.after_a_gap or not above or above.line.type != "COMMENT" or above.depth:
            opening = index
        if tagged:
            entry.after_a_gap = False
        elif entry.line.type in SECTIONS:
            entries[opening].after_a_gap = True
        tagged = entry.line.type == "TAGS" or (tagged and entry.line.type == "COMMENT")
    for entry in entries[:1]:
        entry.after_a_gap = False


def _blocks(entries: list[_Entry]) -> Iterator[tuple[bool, list[_Entry]]]:
    """The rows of each grid or table, and whether it is a table."""
    owner, rows = "", list[_Entry]()
    for entry in entries:
        if entry.line.type == "ROW":
            rows.append(entry)
        elif entry.line.type != "COMMENT":
            yield owner == "EXAMPLES", rows
            owner, rows = entry.line.type, []
    yield owner == "EXAMPLES", rows

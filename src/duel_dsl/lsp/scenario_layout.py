"""The outline of a scenario file, and its formatting."""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import takewhile

from lsprotocol import types

from duel_dsl.files import tidy
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.language.lines import Line, scan
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.step_context import SECTIONS
from duel_dsl.lsp.text import Text
from duel_dsl.scenario.formatting import formatted
from duel_dsl.scenario.source_file import LINE_END

SYMBOLS = {
    "feature": types.SymbolKind.Module,
    "rule": types.SymbolKind.Namespace,
    "background": types.SymbolKind.Constructor,
    "position": types.SymbolKind.Struct,
    "scenario": types.SymbolKind.Function,
}


def outline(project: Project, text: Text) -> list[types.DocumentSymbol]:
    """It goes by the headings alone, so it is there whatever is wrong under them."""
    source = tidy(text.source)
    lines = list(scan(source, dialect_of(source)))
    symbols: list[types.DocumentSymbol] = []
    rule: list[types.DocumentSymbol] | None = None
    for index, line in enumerate(lines):
        if line.kind not in SECTIONS:
            continue
        children: list[types.DocumentSymbol] = []
        symbol = types.DocumentSymbol(
            line.text or line.keyword,
            SYMBOLS[line.kind],
            text.lines_between(line.number, _last_line(lines, index)),
            text.range(line.number),
            detail=line.keyword,
            children=children,
        )
        (symbols if rule is None or line.kind == "rule" else rule).append(symbol)
        rule = children if line.kind == "rule" else rule
    return symbols


def format_edits(project: Project, text: Text) -> list[types.TextEdit]:
    """What `fmt` would change, line by line, so that the cursor keeps its place."""
    line_end = match[0] if (match := LINE_END.search(text.source)) else "\n"
    result = formatted("\n".join(text.lines), project.runner(text), text.file)
    old, new = text.lines, result.split("\n")
    if old == new:
        return []
    if old[-1]:
        return [types.TextEdit(text.lines_between(1, len(old)), line_end.join(new))]
    return [
        types.TextEdit(
            types.Range(types.Position(first, 0), types.Position(last, 0)),
            "".join(line + line_end for line in new[start:end]),
        )
        for change, first, last, start, end in SequenceMatcher(
            None, old[:-1], new[:-1]
        ).get_opcodes()
        if change != "equal"
    ]


def _last_line(lines: list[Line], heading: int) -> int:
    """Where a section ends. Tags belong to the next."""
    closers = ("rule", "feature") if lines[heading].kind == "rule" else SECTIONS
    body = takewhile(lambda at: lines[at].kind not in closers, range(heading + 1, len(lines)))
    return lines[max((at for at in body if lines[at].kind != "tags"), default=heading)].number

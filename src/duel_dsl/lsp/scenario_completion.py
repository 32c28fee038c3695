"""Completion in scenario files: keywords, packs, positions, legal moves and the rest of a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lsprotocol import types

from duel_dsl.language.completion import Continuation, continuations, fitting, legal_sentences
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.detection import DIALECTS
from duel_dsl.language.lines import Line, scan
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.scenario_help import named_positions
from duel_dsl.lsp.step_context import StepContext
from duel_dsl.lsp.text import Text
from duel_dsl.packs.listing import packs_within_reach

MOST_OFFERED = 300
"""The editor asks again at each letter, so the rest come into view."""
KINDS = {
    "CARD": types.CompletionItemKind.Value,
    "MOVE": types.CompletionItemKind.Event,
    "PACK": types.CompletionItemKind.Module,
    "POSITION": types.CompletionItemKind.Struct,
    "RULE": types.CompletionItemKind.Reference,
    "SETTING": types.CompletionItemKind.Property,
    "TRIGGER": types.CompletionItemKind.Reference,
}


def complete(project: Project, text: Text, number: int, column: int) -> types.CompletionList:
    context = StepContext(project, text, number, unfinished=True)
    before = text.line(number)[:column]
    line = next(scan(before, context.dialect, comments=True), None)
    if line and (line.comment or line.kind == "tags"):
        return types.CompletionList(False, [])
    if line is None or line.kind == "other" or (line.kind == "step" and _is_bare(before, line)):
        lead = len(before) - len(before.lstrip())
        offered = list(_keywords(context, before[lead:]))
    else:
        lead = len(line.lead)
        offered = list(_after_keyword(project, text, context, line, before[lead:]))
    items = [
        types.CompletionItem(
            each.text,
            kind=KINDS.get(each.terminal, types.CompletionItemKind.Keyword),
            detail=_detail(context, each),
            sort_text=f"{index:04}",
            # The editor would hide what differs from the typed words by an accent.
            filter_text=(typed := before[lead + each.start :]) + each.text[len(typed) :],
            text_edit=types.TextEdit(text.range(number, (lead + each.start, column)), each.text),
        )
        for index, each in enumerate(offered[:MOST_OFFERED])
    ]
    return types.CompletionList(True, items)


def _is_bare(before: str, line: Line) -> bool:
    """Whether the cursor touches a keyword, which may be the start of a longer one."""
    return not line.text and before[-1] not in " \t'’"


def _keywords(context: StepContext, typed: str) -> Iterator[Continuation]:
    """Until some line shows the file's language, those of every language are offered."""
    is_settled = any(each.keyword and each.number != context.number for each in context.lines)
    dialects: list[Dialect] = [context.dialect] if is_settled else list(DIALECTS.values())
    for dialect in dialects:
        heading = dialect.templates["heading"].format
        headings = (heading(heading=each, text="").rstrip() for each in dialect.headings)
        words = [*(word for word in dialect.step_words if word != "*"), *headings]
        capitalised = (
            word[0].upper() + word[1:] if typed[:1].isupper() else word for word in words
        )
        yield from fitting((Continuation(0, word) for word in capitalised), typed, dialect)


def _after_keyword(
    project: Project, text: Text, context: StepContext, line: Line, typed: str
) -> Iterator[Continuation]:
    dialect = context.dialect
    if line.kind == "rules":
        start = len(re.sub(r"[^\s,]*$", "", typed))
        packs = (pack.name for pack in packs_within_reach(text.path.parent))
        begun = typed[start:].lower()
        yield from (Continuation(start, name, "PACK") for name in packs if begun in name.lower())
    if line.kind != "step":
        return
    if context.role == "when" and (moves := _legal_moves(context, typed)):
        yield from moves
        return
    if context.role == "given":
        names = (name for name, _ in named_positions(project, text, context))
        positions = (f"{dialect.words['position']} {name}" for name in names)
        yield from fitting(
            (Continuation(0, each, "POSITION") for each in positions), typed, dialect
        )
    yield from continuations(context.reader, context.role, typed)


def _legal_moves(context: StepContext, typed: str) -> list[Continuation]:
    """With their player, unless the line has begun without one."""
    if session := context.replay().session:
        for with_player in (True, False):
            legal = legal_sentences(session.game, context.reader.printer, with_player=with_player)
            offered = (Continuation(0, sentence, "MOVE") for sentence in legal)
            if moves := list(fitting(offered, typed, context.dialect)):
                # A move that can be made in hundreds of ways must not crowd out the others.
                return sorted(moves, key=lambda move: len(move.text.split()))
    return []


def _detail(context: StepContext, offered: Continuation) -> str | None:
    entries = context.glossary.find(offered.text) if offered.terminal in KINDS else []
    return context.glossary.summary(entries[0], context.reader.printer) if entries else None

"""Hover and definitions in scenario files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lsprotocol import types

from duel_dsl.diagnostics import Location
from duel_dsl.files import tidy
from duel_dsl.language import facts
from duel_dsl.language.dialects.detection import dialect_of
from duel_dsl.language.lexer import Phrase, split
from duel_dsl.language.lines import Line, scan
from duel_dsl.language.steps import Step, items_of, position_name, position_named_by
from duel_dsl.lsp.glossary import MOVES, REFUSALS
from duel_dsl.lsp.markup import Markup
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.step_context import Replay, StepContext
from duel_dsl.lsp.text import Text
from duel_dsl.messages import render, say
from duel_dsl.packs.layers.excerpts import Excerpt
from duel_dsl.packs.lookup import search_path
from duel_dsl.report.terminal.drawing import draw_game
from duel_dsl.report.terminal.palette import PLAIN
from duel_dsl.report.terminal.rulings import LABELS, refusals_of, rulings_of
from duel_dsl.scenario.collect.named_positions import position_files
from duel_dsl.scenario.then.scene import Played

ID = re.compile(r"[\w-]+")
MAPS_OF_TERMINALS = {
    "ABILITY": ("abilities",),
    "CARD_TYPE": ("card-types",),
    "KIND": ("tokens", "markers"),
    "SETTING": ("settings",),
    "VICTORY": ("victories",),
    **dict.fromkeys(("COUNTER", "GAME_COUNTER"), ("counters",)),
    **dict.fromkeys(("QUANTITY", "SPLIT_QUANTITY"), ("quantities",)),
    **dict.fromkeys(("DECK", "GRID", "HOLDS", "PILE", "ROW"), ("places",)),
}
"""Where the things that have names lie in a pack. Cards and rules are known by their ids."""


def hover(project: Project, text: Text, number: int, column: int) -> types.Hover | None:
    """The thing under the cursor, how its step was read, and the position after that step."""
    context = StepContext(project, text, number, unfinished=False)
    if not context.line or context.line.kind not in ("step", "other"):
        return None
    markup, printer = Markup(markdown=project.editor.shows_markdown), context.reader.printer
    replay = context.replay()
    entries = _entries_at(context, column, replay)
    context.glossary.describe(entries, printer, markup)
    if context.line.kind != "step":
        return markup.hover()
    if replay.meanings:
        markup.heading(say("hover-reading"))
        steps = (printer.step(context.role, meaning) for meaning in _meant(replay))
        markup.verbatim((line.removeprefix("  ") for line in printer.step_lines(steps)), "duel")
        markup.bullets(_rulings(replay, context))
    if replay.session:
        is_given = context.role == "given"
        markup.heading(say("hover-starting-position") if is_given else say("hover-position"))
        markup.verbatim(draw_game(replay.session.game, printer, PLAIN))
    return markup.hover()


def definitions(project: Project, text: Text, number: int, column: int) -> list[types.Location]:
    context = StepContext(project, text, number, unfinished=False)
    return list(map(project.place, _definitions(project, text, context, column)))


def _meant(replay: Replay) -> list[facts.Meaning]:
    """A move that was made is shown whole, with the payment and the rest that went unsaid."""
    if not replay.results:
        return replay.meanings
    return [
        result.as_play(pinned=False) if isinstance(result, Played) else meaning
        for meaning, result in zip(replay.meanings, replay.results, strict=False)
    ]


def _rulings(replay: Replay, context: StepContext) -> Iterator[str]:
    printer = context.reader.printer
    for result in replay.results:
        rulings = (
            [each for each in rulings_of(result.trace, printer) if each.verdict == "applied"]
            if isinstance(result, Played)
            else refusals_of(result.violations, printer)
        )
        for ruling in rulings:
            label = render(LABELS[ruling.verdict])
            yield say("labelled", label=f"{label} {ruling.id}", text=ruling.text)


def _definitions(
    project: Project, text: Text, context: StepContext, column: int
) -> Iterator[Location]:
    if not (line := context.line):
        return
    step = Step(line.kind, line.text, dialect=context.dialect)
    folder = text.path.parent
    if line.kind == "rules":
        pack = project.workspace.finder.find(
            _item_at(step, line, column), folder, search_path(folder)
        )
        yield Location(str(project.header_file(pack)), 1)
    elif line.kind == "positions":
        yield Location(str(folder / _item_at(step, line, column)), 1)
    elif line.kind == "step" and (name := position_named_by(step)):
        yield from (
            place for each, place in named_positions(project, text, context) if each == name
        )
    elif declarations := list(_declarations(context, _word_at(line, column))):
        yield from declarations
    elif line.kind in ("step", "other"):
        yield from (each.node.location for each in _entries_at(context, column, context.replay()))


def named_positions(
    project: Project, text: Text, context: StepContext
) -> Iterator[tuple[str, Location]]:
    """Those of the file, and of the files that its `positions:` line names."""
    for each in (text, *map(project.text_of, position_files(context.document))):
        dialect = dialect_of(source := tidy(each.source))
        for line in scan(source, dialect):
            if line.kind == "position":
                yield position_name(line.text, dialect), Location(each.file, line.number)


def _item_at(heading: Step, line: Line, column: int) -> str:
    """The item of a heading's list that the cursor is on, or else the first."""
    items, offset = items_of(heading) or [""], column - len(line.lead)
    return next((item for item in reversed(items) if 0 <= line.text.find(item) <= offset), items[0])


def _word_at(line: Line, column: int) -> str:
    offset = column - len(line.lead)
    words = (each[0] for each in ID.finditer(line.text) if each.start() <= offset <= each.end())
    return next(words, "").lower()


def _declarations(context: StepContext, word: str) -> Iterator[Location]:
    """The givens that make up a card of this name."""
    for step, fact, _ in context.script.givens if context.script else ():
        if isinstance(fact, facts.CustomCard) and fact.name == word:
            yield Location(step.file, step.line)


def _entries_at(context: StepContext, column: int, replay: Replay) -> list[Excerpt]:
    """What the cursor is on: a card or a rule, a thing that has a name, or else the step's move."""
    assert context.line
    glossary, line = context.glossary, context.line
    word = _word_at(line, column)
    moves = [
        entry
        for meaning in _meant(replay)
        if isinstance(phrase := getattr(meaning, "move", None), facts.MovePhrase)
        for entry in glossary.find(phrase.readings[0].rule, MOVES)
    ]
    if cards := glossary.find(word, ["cards"]):
        return cards
    if any(getattr(meaning, "because", None) == word for meaning in replay.meanings):
        # Several moves may have a requirement of this id, and the one that was tried is meant.
        refusals, paths = glossary.find(word, REFUSALS), {move.path for move in moves}
        return [each for each in refusals if each.path[:-2] in paths] or refusals
    named = [
        entry
        for phrase in _phrases_at(context, line, column)
        for entry in glossary.find(_id_of(phrase), MAPS_OF_TERMINALS[phrase.terminal])
    ]
    by_id = glossary.find(word) if "-" in word or not moves else []
    return named[:1] or by_id or moves


def _phrases_at(context: StepContext, line: Line, column: int) -> Iterator[Phrase]:
    words, offset = split(line.text, context.dialect), column - len(line.lead)
    for index, word in enumerate(words):
        for phrase in context.reader.lexicon.at(words, index, MAPS_OF_TERMINALS):
            if word.start <= offset <= words[index + len(phrase.forms) - 1].end:
                yield phrase


def _id_of(phrase: Phrase) -> str:
    """Its meaning is an id, something that has one, or a pair that begins with one."""
    meaning = phrase.meaning
    return meaning if isinstance(meaning, str) else str(getattr(meaning, "id", None) or meaning[0])

"""What the table says of a move, a fact or a mistake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from duel_dsl.diagnostics import Diagnostic, Message, Note
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError
from duel_dsl.ir.secrets import has_secrets
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, Play
from duel_dsl.language.layout import GAP, INDENT
from duel_dsl.language.printer import Printer
from duel_dsl.messages import render, say
from duel_dsl.play.table import TableState
from duel_dsl.report.terminal.palette import Palette
from duel_dsl.report.terminal.rulings import (
    change_lines,
    labelled,
    played_line,
    refusals_of,
    ruling_lines,
    rulings_of,
)
from duel_dsl.scenario.explanations import standing
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.then.scene import Played
from duel_dsl.text import padded, shown_location, width
from duel_dsl.view.move_view import MoveView

MOST_OF_EACH = 8
MOST_OF_ONE = 300
MOST_FAULTS = 20
HEADLINES = ("trigger", "replacement", "exception", "ability", "autoplay", "victory")
"""The kinds of rule that are told after a move without being asked for."""

HelpRow = tuple[Message | str, Message]
"""What to type, and what it does."""


def move_reply(state: TableState, palette: Palette, *, briefly: bool) -> Iterator[str]:
    """What came of the last move, whether it was played or refused."""
    if not (last := state.last_move):
        raise DuelError(Diagnostic("no-move-yet"))
    result, printer = last.result, state.printer
    if not isinstance(result, Played):
        yield from _refusal(Attempt(state.game, result.phrase, result.player), printer, palette)
        return
    if view := public_view(state):
        result = view.played(result)
    headlines = (entry for entry in result.trace if entry.applied and entry.site.kind in HEADLINES)
    yield played_line(result, printer, palette)
    yield from ruling_lines(rulings_of(headlines if briefly else result.trace, printer), palette)
    yield from change_lines(last.before.game, state.game, printer, palette, view)
    if state.game.asking:
        yield from legal_moves_reply(state, None, palette)


def public_view(state: TableState) -> MoveView | None:
    """The last move as every player sees it, if the rules have secrets for the table to keep."""
    rules, last = state.game.rules, state.last_move
    if last is None or not has_secrets(rules):
        return None
    return MoveView(last.before.game, state.game, list(rules.seats))


def fact_reply(
    state: TableState, fact: Fact | None, failures: Sequence[Diagnostic], palette: Palette
) -> Iterator[str]:
    for failure in failures:
        yield labelled(say("label-false"), "red", render(failure), palette)
        yield from _notes(failure.notes, palette)
    could_be_given = isinstance(fact, facts.Has | facts.Cells | facts.Cards | facts.IsEmpty)
    if not failures:
        yield palette.paint("green", say("fact-holds"))
        if isinstance(fact, facts.Cannot):
            violations = Attempt(state.game, fact.move, fact.player).reasons()
            yield from ruling_lines(refusals_of(violations, state.printer), palette)
    elif could_be_given and not state.session.played:
        advice = say("make-it-given", keyword=state.reader.dialect.step_word("given"))
        yield labelled("", "", advice, palette)


def legal_moves_reply(state: TableState, pattern: Play | None, palette: Palette) -> Iterator[str]:
    """The moves that fit a pattern or, with none, a few of each sort."""
    game, printer = state.game, state.printer
    if game.player is None:
        yield say("no-move-now", standing=standing(game, printer))
        return
    moves = Attempt.of(game, pattern).legal_moves() if pattern else game.moves()
    if not moves and pattern:
        yield from _refusal(Attempt.of(game, pattern), printer, palette)
    elif not moves:
        yield say("rules-leave-no-move")
    most = MOST_OF_ONE if pattern else MOST_OF_EACH
    for rule in game.rules.moves.values():
        said = [printer.move(move) for move in moves if move.rule == rule.id]
        said.sort(key=lambda line: (len(line.split()), line))
        yield from (INDENT + palette.paint("", line) for line in said[:most])
        if more := len(said[most:]):
            advice = (
                say("more-ways", count=more)
                if pattern
                else say("more-moves", count=more, move=rule.name)
            )
            yield INDENT + palette.paint("dim", advice)


def error_reply(error: DuelError, palette: Palette) -> Iterator[str]:
    label = say("status-error")
    for index, line in enumerate(str(error).split("\n")[:MOST_FAULTS]):
        yield labelled("" if index else label, "yellow", line, palette)


def help_reply(state: TableState, commands: Iterable[HelpRow], palette: Palette) -> Iterator[str]:
    game, dialect = state.game, state.reader.dialect
    legal = (id for id in game.on_offer if game.count_moves(Move(id, {})))
    example = next((game.moves(Move(id, {}))[0] for id in legal), None)
    playing = (
        Message("help-move-example", move=state.printer.move(example))
        if example
        else Message("help-move")
    )
    rows: list[HelpRow] = [
        (Message("usage-move"), playing),
        (Message("usage-fact", keyword=dialect.step_word("given")), Message("help-given")),
        (Message("usage-fact", keyword=dialect.step_word("then")), Message("help-then")),
        (state.printer.heading("rules", "A, B"), Message("help-rules")),
        *commands,
    ]
    usages = [usage if isinstance(usage, str) else render(usage) for usage, _ in rows]
    margin = max(map(width, usages))
    for usage, (_, meaning) in zip(usages, rows, strict=True):
        yield INDENT + palette.paint("bold", padded(usage, margin)) + GAP + render(meaning)


def _refusal(attempt: Attempt, printer: Printer, palette: Palette) -> Iterator[str]:
    yield labelled(say("label-refused"), "red", attempt.phrase.text, palette)
    refusals = refusals_of(attempt.reasons(), printer)
    if has_secrets(attempt.game.rules):
        refusals = [each._replace(values="") for each in refusals]
    yield from ruling_lines(refusals, palette)
    yield from _notes(attempt.advice(printer), palette)


def _notes(notes: Iterable[Note], palette: Palette) -> Iterator[str]:
    for message, location in notes:
        place = GAP + palette.paint("dim", shown_location(location)) if location else ""
        yield labelled("", "", render(message), palette) + place

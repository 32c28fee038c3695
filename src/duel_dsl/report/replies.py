"""What the table says of a move, a fact or a mistake."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError
from duel_dsl.report.explanation import change_lines
from duel_dsl.report.rulings import labelled, refusals_of, ruling_lines, rulings_of
from duel_dsl.report.text import Palette
from duel_dsl.scenario import choosing, facts
from duel_dsl.scenario.describing.changes import describe_move
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.layout import GAP, INDENT
from duel_dsl.scenario.printing import say_move, say_standing
from duel_dsl.scenario.problems import Mismatch, Reason
from duel_dsl.scenario.scene import Played
from duel_dsl.scenario.table.stage import Stage
from duel_dsl.scenario.walking import reasons_against
from duel_dsl.text import shown_location

MOST_OF_EACH = 8
MOST_OF_ONE = 300
MOST_FAULTS = 20
HEADLINES = ("trigger", "replacement", "exception", "ability", "victory")
"""The kinds of rule that are told after a move without being asked for."""


def move_lines(stage: Stage, palette: Palette, *, briefly: bool) -> Iterator[str]:
    if not (attempt := stage.last_attempt):
        raise DuelError("No move has been tried yet.")
    result, before, rules = attempt.result, attempt.before.game, stage.game.rules
    if not isinstance(result, Played):
        yield from _refusal(stage, result.phrase, result.player, palette)
        return
    notes = [
        note
        for note in result.notes
        if not briefly or (note.applied and note.site.kind in HEADLINES)
    ]
    yield labelled(
        "played",
        "bold",
        describe_move(rules, stage.names[result.player], result.move, result.drawn),
        palette,
    )
    yield from ruling_lines(rulings_of(rules, notes), palette)
    yield from change_lines(before, stage.game, stage.names, palette)
    if stage.game.asking:
        yield from legal_move_lines(stage, "", palette)


def fact_lines(
    stage: Stage, step: Step, mismatches: Sequence[Mismatch], palette: Palette
) -> Iterator[str]:
    fact = stage.session.reader.step(step)
    for mismatch in mismatches:
        yield labelled("false", "red", mismatch.message, palette)
        yield from _reasons(mismatch.reasons, palette)
    if not mismatches:
        yield palette.paint("green", "holds")
        if isinstance(fact, facts.Cannot):
            broken = reasons_against(stage.game, fact.move, fact.player)
            yield from ruling_lines(refusals_of(stage.game.rules, broken), palette)
    elif not stage.session.played and isinstance(
        fact, facts.Has | facts.Cells | facts.Cards | facts.IsEmpty
    ):
        yield labelled("", "", "To make it so, begin the line with 'given'.", palette)


def legal_move_lines(stage: Stage, text: str, palette: Palette) -> Iterator[str]:
    """The moves that fit a sentence or, with none, a few of each sort."""
    game = stage.game
    if game.player is None:
        yield palette.paint("", f"There is no move: {say_standing(game, stage.names)}.")
        return
    if not text:
        moves, most = game.moves(), MOST_OF_EACH
    else:
        player, phrase, _ = stage.session.reader.play(text)
        player = game.player if player is None else player
        moves, most = choosing.fitting(game, phrase, player), MOST_OF_ONE
        if not moves:
            yield from _refusal(stage, phrase, player, palette)
    if not moves and not text:
        yield "The rules leave no legal move."
    order = list(game.rules.moves)
    for rule, group in groupby(
        sorted(moves, key=lambda move: order.index(move.rule)), key=lambda move: move.rule
    ):
        said = sorted(
            (say_move(game.rules, move) for move in group),
            key=lambda line: (len(line.split()), line),
        )
        yield from (INDENT + palette.paint("", line) for line in said[:most])
        if more := len(said[most:]):
            advice = (
                "give more of the move" if text else f"type 'moves {game.rules.moves[rule].name}'"
            )
            yield INDENT + palette.paint("dim", f"… and {more:,} more: {advice}")


def error_lines(error: DuelError, palette: Palette) -> Iterator[str]:
    for index, line in enumerate(str(error).split("\n")[:MOST_FAULTS]):
        yield labelled("" if index else "error", "yellow", line, palette)


def help_lines(
    stage: Stage, commands: Iterable[tuple[str, str]], palette: Palette
) -> Iterator[str]:
    game = stage.game
    legal = (
        move
        for id in game.on_offer
        if game.count_moves(Move(id, {}))
        for move in game.moves(Move(id, {}))
    )
    example = next((f", such as '{say_move(game.rules, move)}'" for move in legal), "")
    rows = [
        ("MOVE", f"Play a move{example}. Tab completes it."),
        ("given FACT", "Set up a position, before the first move."),
        ("then FACT", "Ask whether something is so. If it is, it becomes part of the scenario."),
        ("rules: A, B", "Play by other packs, before the first move."),
        *commands,
    ]
    margin = max(len(usage) for usage, _ in rows)
    for usage, meaning in rows:
        yield INDENT + palette.paint("bold", usage.ljust(margin)) + GAP + palette.paint("", meaning)


def _refusal(
    stage: Stage, phrase: facts.MovePhrase, player: int, palette: Palette
) -> Iterator[str]:
    game = stage.game
    yield labelled("refused", "red", phrase.text, palette)
    yield from ruling_lines(refusals_of(game.rules, reasons_against(game, phrase, player)), palette)
    yield from _reasons(choosing.advice_on(game, phrase, player, stage.names), palette)


def _reasons(reasons: Iterable[Reason], palette: Palette) -> Iterator[str]:
    for text, location in reasons:
        yield labelled("", "", text, palette) + (
            GAP + palette.paint("dim", shown_location(location)) if location else ""
        )

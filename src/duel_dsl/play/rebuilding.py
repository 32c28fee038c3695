"""Sets a table up again: from its position as it stands, or under rules that have changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError
from duel_dsl.language import facts
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.printer import Printer
from duel_dsl.language.steps import Step
from duel_dsl.play.table import Opening, Table, TableState, TypedFact, TypedMove
from duel_dsl.scenario.describe.givens import describe_seated
from duel_dsl.scenario.then.scene import Played
from duel_dsl.workspace import Workspace


def opening_at(state: TableState, game: Game) -> Opening:
    """The table's opening, with givens that lay out this game, which is at the start of a turn."""
    dialect = state.opening.dialect
    printer = Printer(game.rules, dialect)
    seeds = [given.fact for given in state.givens if isinstance(given.fact, facts.Seed)]
    sentences = map(printer.sentence, [*describe_seated(game), *seeds[-1:]])
    layer = tuple((Step.of("given", each, dialect), state.opening.players) for each in sentences)
    return state.opening._replace(givens=(layer,), new_game=False)


def start_of_turn(state: TableState) -> TableState:
    """This state or, in the middle of a turn or after the end, the last one at the start of a turn."""
    earlier = [step.before for step in state.steps if isinstance(step, TypedMove)]
    for each in reversed([*earlier, state]):
        if _is_at_the_start_of_a_turn(each.game):
            return each
    raise DuelError(Diagnostic("no-turn-to-arrange"))


def carried_over(table: Table, workspace: Workspace, dialect: Dialect) -> Table | None:
    """The same game under the packs as this workspace finds them, or None if it cannot be.

    As many of its moves as possible are played again, so that they can still be taken back. Those
    that the rules now refuse are left behind, and the game starts from the position after them.
    """
    state, reached = table.now.without_slip(), -1
    for first, opening in _restarts(state):
        if first <= reached:
            continue
        try:
            start = TableState.begin(workspace, opening._replace(dialect=dialect))
        except DuelError:
            continue
        if opening is state.opening and not _is_dealt_alike(state, start):
            continue
        again = Table(start)
        reached = first + _replay(again, state, first)
        if reached == len(state.steps):
            return again
    return None


def _is_at_the_start_of_a_turn(game: Game) -> bool:
    return game.player is not None and game.turn_is_fresh and not game.asking


def _is_dealt_alike(old: TableState, new: TableState) -> bool:
    """Another card in a deck changes the whole shuffle. Before any move, that loses nothing."""
    if not (old.is_a_new_game and old.session.played):
        return True
    before, after = old.start.snapshot(), new.start.snapshot()
    return (before.cells, before.cards) == (after.cells, after.cards)


def _restarts(state: TableState) -> Iterator[tuple[int, Opening]]:
    """Where the game could begin again, earliest first, each with the number of steps before it."""
    yield 0, state.opening
    stops = [
        (index, step.before)
        for index, step in enumerate(state.steps)
        if isinstance(step, TypedMove)
    ]
    for index, stop in [*stops, (len(state.steps), state)]:
        if _is_at_the_start_of_a_turn(stop.game):
            yield index, opening_at(state, stop.game)


def _replay(table: Table, old: TableState, first: int) -> int:
    """Returns how many steps it got through. A fact that no longer holds is left out."""
    steps: Sequence[TypedMove | TypedFact] = old.steps[first:]
    is_same_dialect = table.now.reader.dialect is old.reader.dialect
    for done, step in enumerate(steps):
        printer = table.now.printer
        if isinstance(step, TypedFact):
            with suppress(DuelError, KeyError):
                table.check(
                    step.text if is_same_dialect else printer.sentence(step.fact), step.fact
                )
        elif not _play_again(table, step):
            return done
    return len(steps)


def _play_again(table: Table, step: TypedMove) -> bool:
    """Whether the move comes out as it did: refused, or played with the same draws."""
    if any(move.rule not in table.now.game.rules.moves for move in step.play.move.readings):
        return False
    old = step.result
    plays = [old.as_play(pinned=False), old.as_play()] if isinstance(old, Played) else [step.play]
    for play in plays:
        with suppress(DuelError):
            trial = table.now.without_slip().session.copy().play(play)
            if _draws(trial) == _draws(old):
                table.play(table.now.printer.sentence(play), play)
                return True
    return False


def _draws(result: object) -> tuple[str, ...] | None:
    return result.drawn if isinstance(result, Played) else None

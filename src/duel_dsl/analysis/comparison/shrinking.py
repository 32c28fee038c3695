"""A disagreement → a smaller one, by taking things away for as long as the rules still disagree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from duel_dsl.analysis.comparison.givens import Clause, clauses_of
from duel_dsl.analysis.comparison.lockstep import (
    Disagreement,
    Lockstep,
    Pair,
    replay,
    without_payment,
)
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError

T = TypeVar("T")
Candidate = tuple[Sequence[Clause], Sequence[Move]]

COUNT = re.compile(r"([0-9]+)( .*)")


def shrink(pair: Pair, found: Disagreement, in_time: Callable[[], bool]) -> Disagreement:
    """Each pass is kept up until it fails, and they all go round again until none helps."""
    settled = False
    while not settled:
        settled = True
        for candidates in (
            _later_starts,
            _idle_moves,
            _fewer_moves,
            _fewer_clauses,
            _plainer_moves,
            _lower_counts,
        ):
            while smaller := _first_smaller(pair, found, candidates(pair, found), in_time):
                found, settled = smaller, False
    return found


def _first_smaller(
    pair: Pair, found: Disagreement, candidates: Iterator[Candidate], in_time: Callable[[], bool]
) -> Disagreement | None:
    for clauses, moves in candidates:
        if not in_time():
            break
        if (other := replay(pair, clauses, moves)) and _size(other) < _size(found):
            return other
    return None


def _size(found: Disagreement) -> tuple[int, ...]:
    counts = (COUNT.fullmatch(clause.item) for clause in found.clauses)
    details = (value for turn in found.turns for value in turn.move.details.values())
    return (
        len(found.turns),
        len(found.clauses),
        sum(1 + len(value) if type(value) in (tuple, dict) else 1 for value in details),
        sum(int(count[1]) for count in counts if count),
    )


def _moves(found: Disagreement) -> list[Move]:
    return [turn.move for turn in found.turns]


def _later_starts(pair: Pair, found: Disagreement) -> Iterator[Candidate]:
    moves, starts = _moves(found), []
    with suppress(DuelError):
        games = Lockstep(pair, found.clauses)
        for played, move in enumerate(moves, 1):
            if games.play(move) and not games.second.asking:
                starts.append((games.second.copy(), moves[played:]))
    for game, rest in reversed(starts):
        with suppress(DuelError):
            yield clauses_of(_as_a_fresh_turn(game)), rest


def _as_a_fresh_turn(game: Game) -> Game:
    extra_cards = [card for id, card in game.cards.items() if id not in game.rules.cards]
    return Game.arranged(
        game.rules, game.snapshot(), settings=game.settings, extra_cards=extra_cards
    )


def _idle_moves(pair: Pair, found: Disagreement) -> Iterator[Candidate]:
    """Where any move would do, one with no details is plainest. It may be legal only on a bare table."""
    places = [place for place in pair[1].places.values() if not place.per_player]
    on_the_table = tuple(f"{place.says} " for place in places)
    held = [clause for clause in found.clauses if not clause.opening.startswith(on_the_table)]
    emptied = [Clause(f"{place.says} is empty") for place in places if place.kind == "pile"]
    for rule in pair[1].moves.values() if found.turns else ():
        for clauses in () if rule.choices else ([*held, *emptied], emptied):
            moves = [Move(rule.id, {})] * len(found.turns)
            yield from (
                (clauses, moves),
                *(([*clauses[:at], *clauses[at + 1 :]], moves) for at in range(len(clauses))),
            )


def _fewer_moves(pair: Pair, found: Disagreement) -> Iterator[Candidate]:
    return ((found.clauses, moves) for moves in _without_a_run(_moves(found)))


def _fewer_clauses(pair: Pair, found: Disagreement) -> Iterator[Candidate]:
    moves = _moves(found)
    for opening in dict.fromkeys(clause.opening for clause in found.clauses):
        yield [clause for clause in found.clauses if clause.opening != opening], moves
    yield from ((clauses, moves) for clauses in _without_a_run(found.clauses))


def _without_a_run(items: Sequence[T]) -> Iterator[list[T]]:
    """Long runs first."""
    for length in reversed([2**power for power in range(len(items).bit_length())]):
        for start in range(0, len(items), length):
            yield [*items[:start], *items[start + length :]]


def _plainer_moves(pair: Pair, found: Disagreement) -> Iterator[Candidate]:
    moves = _moves(found)
    for at, move in enumerate(moves):
        shorter = [
            Move(move.rule, move.details | {id: tuple(members)})
            for id, value in move.details.items()
            if type(value) is tuple
            for members in _without_a_run(value)
            if members
        ]
        for plainer in (without_payment(pair[1], move), *shorter):
            if plainer != move:
                yield found.clauses, [*moves[:at], plainer, *moves[at + 1 :]]


def _lower_counts(pair: Pair, found: Disagreement) -> Iterator[Candidate]:
    clauses = found.clauses
    for at, clause in enumerate(clauses):
        if count := COUNT.fullmatch(clause.item):
            for lower in sorted({1, int(count[1]) // 2, int(count[1]) - 1} - {0, int(count[1])}):
                yield (
                    [*clauses[:at], clause._replace(item=f"{lower}{count[2]}"), *clauses[at + 1 :]],
                    _moves(found),
                )

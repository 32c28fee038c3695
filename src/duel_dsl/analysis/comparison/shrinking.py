"""Makes a finding smaller, by taking things away for as long as it still shows something."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import TypeVar

from duel_dsl.analysis.comparison.clauses import clauses_of, count_in, stem, with_count
from duel_dsl.analysis.comparison.lockstep import Finding, Starter, replay, without_payment
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, Holder

T = TypeVar("T")
Candidate = tuple[Sequence[Fact], Sequence[Move]]


def shrink(rules: Ruleset, start: Starter, found: Finding, in_time: Callable[[], bool]) -> Finding:
    """Each pass is kept up until it fails, and they all go round again until none helps."""
    passes: list[Callable[[Finding], Iterator[Candidate]]] = [
        partial(_later_starts, start),
        partial(_idle_moves, rules),
        _fewer_moves,
        _fewer_clauses,
        partial(_plainer_moves, rules),
        _lower_counts,
    ]
    settled = False
    while not settled:
        settled = True
        for candidates in passes:
            while smaller := _first_smaller(start, found, candidates(found), in_time):
                found, settled = smaller, False
    return found


def _first_smaller(
    start: Starter, found: Finding, candidates: Iterator[Candidate], in_time: Callable[[], bool]
) -> Finding | None:
    for clauses, moves in candidates:
        if not in_time():
            break
        if (other := replay(start, clauses, moves)) and _size(other) < _size(found):
            return other
    return None


def _size(found: Finding) -> tuple[int, ...]:
    details = (value for move in found.moves for value in move.details.values())
    return (
        len(found.played),
        len(found.clauses),
        sum(1 + len(value) if type(value) in (tuple, dict) else 1 for value in details),
        sum(abs(count_in(clause)) for clause in found.clauses),
    )


def _later_starts(start: Starter, found: Finding) -> Iterator[Candidate]:
    """The position after each move, as givens, with the moves that are left."""
    moves, starts = found.moves, []
    with suppress(DuelError):
        playout = start(found.clauses)
        for played, move in enumerate(moves, 1):
            if playout.play(move) and not playout.game.asking:
                starts.append((playout.game.copy(), moves[played:]))
    for game, rest in reversed(starts):
        with suppress(DuelError):
            yield clauses_of(_as_a_fresh_turn(game)), rest


def _as_a_fresh_turn(game: Game) -> Game:
    return Game.arranged(
        game.rules, game.snapshot(), settings=game.settings, extra_cards=game.extra_cards
    )


def _idle_moves(rules: Ruleset, found: Finding) -> Iterator[Candidate]:
    """Where any move would do, one with no details is plainest. It may need a bare table."""
    piles = (place for place in rules.places.values() if place.kind == "pile")
    emptied: list[Fact] = [
        facts.IsEmpty(Holder.of_place(pile)) for pile in piles if not pile.per_player
    ]
    held = [clause for clause in found.clauses if not _is_on_the_table(clause)]
    idle = [rule for rule in rules.moves.values() if found.played and not rule.choices]
    for rule, clauses in product(idle, ([*held, *emptied], emptied)):
        moves = [Move(rule.id, {})] * len(found.played)
        yield clauses, moves
        yield from (([*clauses[:at], *clauses[at + 1 :]], moves) for at in range(len(clauses)))


def _is_on_the_table(clause: Fact) -> bool:
    """Whether it speaks of a place that no player owns."""
    if isinstance(clause, facts.Has | facts.IsEmpty | facts.Cards):
        return clause.holder.spot.player is None and clause.holder.sort not in ("game", "card")
    return isinstance(clause, facts.Cells)


def _fewer_moves(found: Finding) -> Iterator[Candidate]:
    return ((found.clauses, moves) for moves in _without_a_run(found.moves))


def _fewer_clauses(found: Finding) -> Iterator[Candidate]:
    for dropped in dict.fromkeys(map(stem, found.clauses)):
        yield [clause for clause in found.clauses if stem(clause) != dropped], found.moves
    yield from ((clauses, found.moves) for clauses in _without_a_run(found.clauses))


def _without_a_run(items: Sequence[T]) -> Iterator[list[T]]:
    """The items with some neighbours left out, long runs first."""
    for length in reversed([2**power for power in range(len(items).bit_length())]):
        for start in range(0, len(items), length):
            yield [*items[:start], *items[start + length :]]


def _plainer_moves(rules: Ruleset, found: Finding) -> Iterator[Candidate]:
    moves = found.moves
    for at, move in enumerate(moves):
        shorter = [
            Move(move.rule, move.details | {id: tuple(members)})
            for id, value in move.details.items()
            if type(value) is tuple
            for members in _without_a_run(value)
            if members
        ]
        for plainer in (without_payment(rules, move), *shorter):
            if plainer != move:
                yield found.clauses, [*moves[:at], plainer, *moves[at + 1 :]]


def _lower_counts(found: Finding) -> Iterator[Candidate]:
    clauses = found.clauses
    for at, clause in enumerate(clauses):
        if isinstance(clause, facts.Has) and (count := count_in(clause)) > 1:
            for lower in sorted({1, count // 2, count - 1}):
                yield [*clauses[:at], with_count(clause, lower), *clauses[at + 1 :]], found.moves

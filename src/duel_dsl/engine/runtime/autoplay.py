"""Finds the move that the packs' `autoplay` rules make for the player whom the game waits for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from duel_dsl import limits
from duel_dsl.engine.runtime.picks import Batch
from duel_dsl.engine.runtime.program import TooManySteps
from duel_dsl.engine.runtime.state import NOTES, OFFER, STEPS, State, without_notes
from duel_dsl.engine.values import MoveCode
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.ruleset import AutoRule, Choice, Ruleset
from duel_dsl.ir.types import CARD, NONE

MOVES_IN_A_STEP = 20
"""Ranking this many moves counts as one step toward the limit on a resolution."""


class AutoPlayer:
    def __init__(
        self,
        rules: Ruleset,
        compiled: Mapping[str, Any],
        moves_on_offer: Sequence[tuple[int, ...]],
        traced: bool,
    ) -> None:
        """`compiled` has the names that the generated code defines."""
        numbers = {id: number for number, id in enumerate(rules.moves)}
        self._rules = [
            (rule, numbers.get(rule.move), functions)
            for rule, functions in zip(rules.autoplay, compiled["AUTOPLAY"], strict=True)
        ]
        self._moves = list(rules.moves.values())
        self._moves_on_offer, self._traced = moves_on_offer, traced
        self._offers: Sequence[Callable[..., list[Batch]]] = compiled["OFFERS"]
        self._preference: Callable[..., tuple[int, ...]] = compiled["preference"]

    def move_for(self, state: State) -> MoveCode | None:
        """The move of the first rule that has one, or None to leave the choice to the player."""
        if state[OFFER] is None:
            return None
        offer, player, _ = state[OFFER]
        for rule, number, (applies, rank, weight) in self._rules:
            if number is not None and number not in self._moves_on_offer[offer]:
                continue
            move = None
            if applies(state, player):
                batches = self._batches(state, rule, number)
                _count_steps(state, weight * sum(batch[0] for batch in batches))
                move = min(self._ranked(state, batches, rank), default=(None,))[-1]
            if self._traced:
                state[NOTES].append((rule.site, move is not None, (player, move) if move else ()))
            if move:
                return MoveCode(move)
        return None

    def _batches(self, state: State, rule: AutoRule, number: int | None) -> list[Batch]:
        offer, player, arguments = state[OFFER]
        if not rule.only_move:
            return self._offers[offer if number is None else number](state, [], player, *arguments)
        batches = self._offers[offer](state, [], player, *arguments)
        is_alone = len(batches) == 1 and batches[0][0] == 1
        return batches if is_alone and number in (None, batches[0][1]) else []

    def _ranked(
        self, state: State, batches: list[Batch], rank: Callable[..., Any]
    ) -> Iterator[tuple[Any, ...]]:
        """For each move that the rule accepts, a key that ends with the move. The least is played.

        Nothing in it depends on the order in which moves are listed, which may change.
        """
        offer, player, arguments = state[OFFER]
        scratch = without_notes(state)
        for _, number, *lists in batches:
            rule = self._moves[number]
            # A move that lets the phase go on comes last, or the turn might never end.
            precedence = rule.optional, self._moves_on_offer[offer].index(number)
            for picks in product(*lists):
                pairs = list(zip(rule.choices, picks, strict=True))
                known = [_without_unseen(choice, pick) for choice, pick in pairs]
                if (scores := rank(scratch, player, *arguments, *known)) is not None:
                    payments = [pick for choice, pick in pairs if choice.form == PAY.word]
                    thrift = [self._preference(scratch, player, each) for each in payments]
                    yield scores, precedence, thrift, (number, picks)


def _without_unseen(choice: Choice, pick: Any) -> Any:
    """A card that is picked unseen is `nothing` to a rule, which thus cannot peek."""
    type = choice.variable.type
    if type.one != CARD:
        return pick
    return tuple([max(card, NONE) for card in pick]) if type.many else max(pick, NONE)


def _count_steps(state: State, moves: int) -> None:
    state[STEPS] += 1 + moves // MOVES_IN_A_STEP
    if state[STEPS] > limits.RESOLUTION_STEPS.most:
        raise TooManySteps

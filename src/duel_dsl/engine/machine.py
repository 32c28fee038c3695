"""Compiled rules, ready to run on positions. It works in numbers and checks nothing: `game.py` is the safe way in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from traceback import walk_tb
from typing import Any

from duel_dsl import limits
from duel_dsl.engine import runtime
from duel_dsl.engine.cards import Dealer
from duel_dsl.engine.catalogue import Catalogue
from duel_dsl.engine.chance import first_state
from duel_dsl.engine.compiler import Program, compile_rules
from duel_dsl.engine.state import (
    AGAIN,
    FORCED,
    LATER,
    NEXT,
    NOTES,
    NOWHERE,
    OFFER,
    RANDOM,
    STACK,
    STEPS,
    TURN,
    TURNS,
    USED,
    WHERE,
    Frame,
    Layout,
    State,
)
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Card, Ruleset, Setting
from duel_dsl.ir.types import NONE

Batch = tuple[Any, ...]
"""Legal moves without listing them: their count, their rule, then for each choice a sequence to pick any one from."""


class Machine:
    def __init__(
        self,
        rules: Ruleset,
        traced: bool,
        settings: Mapping[str, Setting] | None = None,
        extra_cards: Sequence[Card] = (),
    ) -> None:
        plain = machine_for(rules, traced) if settings or extra_cards else None
        self.rules, self.traced = rules, traced
        self.settings = {**rules.settings, **(settings or {})}
        self.program: Program = plain.program if plain else compile_rules(rules, traced)
        self.layout: Layout = plain.layout if plain else Layout(rules)
        cards = extra_cards if plain else rules.cards.values()
        self.catalogue: Catalogue = Catalogue(
            rules, self.layout, cards, plain.catalogue if plain else None
        )
        self.dealer = Dealer(rules, self.layout, self.catalogue, self.run)
        self.move_rules = list(rules.moves.values())
        self.is_action = [rules.sites[move.site].kind == "action" for move in self.move_rules]
        self.offered: list[tuple[int, ...]] = [(index,) for index in range(len(self.move_rules))]
        self.offered += [phase.moves for phase in rules.phases.values()]

        self.compiled = runtime.namespace(self) | self.program.constants
        exec(self.program.code, self.compiled)
        self.routines: Sequence[Callable[..., bool | None]] = self.compiled["ROUTINES"]
        self.offers: Sequence[Callable[..., list[Batch]]] = self.compiled["OFFERS"]

    def empty_state(self, seed: int) -> State:
        """Nothing anywhere, and no turn begun."""
        rules, layout = self.rules, self.layout
        state: State = [None] * layout.size
        state[NOTES], state[STACK], state[USED], state[NOWHERE] = [], [], [], []
        state[RANDOM], state[FORCED], state[LATER] = first_state(seed), (), ()
        state[AGAIN], state[TURNS], state[STEPS] = False, 1, 0
        state[WHERE] = [NOWHERE] * len(self.catalogue.homes)
        for id, slot in layout.places.items():
            place = rules.places[id]
            if place.kind == "grid":
                cells = place.columns * place.rows
                state[slot], state[slot + 1] = (
                    [NONE] * cells,
                    [*[0] * len(rules.kinds), (1 << cells) - 1],
                )
                continue
            for who in range(1 + place.per_player):
                state[slot + who] = [0] * len(rules.kinds) if place.kind == "pile" else []
        for id, slot in layout.counters.items():
            for who in range(1 + (rules.counters[id].of == "player")):
                state[slot + who] = rules.counters[id].starts
        for id, slot in layout.fields.items():
            state[slot] = self.catalogue.fields[id]
        for player in (0, 1):
            self.dealer.recount(state, player)
        return state

    def batches(self, state: State) -> list[Batch]:
        if state[OFFER] is None:
            return []
        offer, me, arguments = state[OFFER]
        batches: list[Batch] = self.offers[offer](state, [], me, *arguments)
        return batches

    def apply(self, state: State, move: int, picks: Sequence[Any]) -> None:
        """Play a legal move, and carry on until the game waits again or is over."""
        _, me, arguments = state[OFFER]
        rule = self.move_rules[move]
        if self.is_action[move]:
            state[AGAIN] = rule.optional
        self.resolve(state, rule.routine, (0, me, *arguments, *picks))

    def resolve(self, state: State, routine: int, arguments: tuple[Any, ...]) -> None:
        """Run a routine, then the frames that were waiting, then new turns, until something waits."""
        waiting, state[STACK] = state[STACK], []
        try:
            if self.routines[routine](state, *arguments):
                state[STACK] += waiting
            elif not self.run(state, waiting):
                while not self._next_turn(state):
                    pass
        except (runtime.Runaway, RecursionError) as error:
            raise LimitError(self._name_the_loop(error)) from None
        state[STEPS] = 0

    def run(self, state: State, frames: Sequence[Frame]) -> bool:
        """Run frames in order. If one waits, the rest are kept behind it."""
        for done, (routine, arguments) in enumerate(frames, 1):
            if self.routines[routine](state, *arguments):
                state[STACK] += frames[done:]
                return True
        return False

    def catch_up(self, state: State, phase: int) -> bool:
        due = [frame for until, frame in state[LATER] if until == phase]
        state[LATER] = tuple(kept for kept in state[LATER] if kept[0] != phase)
        return self.run(state, due)

    def _next_turn(self, state: State) -> bool:
        player = state[TURN] = 1 - state[TURN] if state[NEXT] is None else state[NEXT]
        state[NEXT] = None
        state[TURNS] += 1
        return bool(self.routines[self.rules.turn](state, 0, player))

    def _name_the_loop(self, error: BaseException) -> str:
        lines = [
            line for frame, line in walk_tb(error.__traceback__) if frame.f_globals is self.compiled
        ]
        indexes = dict.fromkeys(
            index for line in lines[-50:] for index in self.program.rules_by_line.get(line, ())
        )
        rules = ", ".join(
            f"{site.id} ({site.location})" for site in map(self.rules.sites.__getitem__, indexes)
        )
        cause = (
            f"These rules keep going, or set each other off: {rules}."
            if rules
            else "No turn waits for a move."
        )
        return f"The rules pass {limits.RESOLUTION_STEPS}. {cause}"


@lru_cache(maxsize=32)
def machine_for(rules: Ruleset, traced: bool) -> Machine:
    return Machine(rules, traced)


def pick(batches: Sequence[Batch], index: int) -> tuple[int, list[Any]]:
    """The rule and picks of the move with this index among all that the batches hold."""
    for batch in batches:
        if index < batch[0]:
            break
        index -= batch[0]
    picks = []
    for options in batch[2:-1]:
        index, position = divmod(index, len(options))
        picks.append(options[position])
    if len(batch) > 2:
        picks.append(batch[-1][index])
    return batch[1], picks

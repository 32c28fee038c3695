"""Runs compiled rules on positions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from traceback import walk_tb
from typing import Any

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine.runtime.any_grid import any_grid_of
from duel_dsl.engine.runtime.autoplay import AutoPlayer
from duel_dsl.engine.runtime.card_moves import CardMover
from duel_dsl.engine.runtime.card_table import CardTable
from duel_dsl.engine.runtime.codec import Codec
from duel_dsl.engine.runtime.payments import ExchangeSet
from duel_dsl.engine.runtime.picks import Batch
from duel_dsl.engine.runtime.program import HELPERS, Program, TooManySteps
from duel_dsl.engine.runtime.restart import StartingAgain, pack_away
from duel_dsl.engine.runtime.state import (
    AGAIN,
    DEFERRED,
    NEXT,
    OFFER,
    RESULT,
    STACK,
    STARTER,
    STEPS,
    TURN,
    TURNS,
    CallFrame,
    State,
    layout_of,
)
from duel_dsl.engine.runtime.total_watch import TotalWatch
from duel_dsl.engine.values import MoveCode
from duel_dsl.errors import LimitError
from duel_dsl.ir.ruleset import Ruleset, Setting

CALLS_SEARCHED = 50
"""How many of the innermost calls are looked at to name the rules that go on for ever."""

# The machine adds some routines of its own, after those that are compiled.
FIRST_TURN: CallFrame = (-1, ())
"""What waits behind the set-up."""
SEAL_ANSWER = -2
RUN_FUNCTION = -3


class Machine:
    """A program, loaded for one choice of settings and cards. It holds no position.

    The tables of generated functions are described where the compiler writes them.
    """

    def __init__(
        self,
        rules: Ruleset,
        program: Program,
        settings: Mapping[str, Setting],
        cards: CardTable,
        note_skipped: Callable[..., None],
    ) -> None:
        """A traced program calls `note_skipped`, with this machine, for a question it skips."""
        self.rules, self.program, self.settings, self.cards = rules, program, settings, cards
        self.layout = layout_of(rules)
        self.codec = Codec(rules, cards)
        self._is_single_game = False
        self._single_game: Machine | None = None
        self.unopened: State | None = None
        """For `snapshots.new_state`: everything in its box, from which each new game is copied."""
        self.gauges: Any = None
        """For `Game.probe`, which makes them when it first needs them."""
        self.watch = TotalWatch(rules, self._measure) if rules.modified_totals_watched else None
        self.card_mover = CardMover(rules, cards, self.run, self.watch, program.traced)
        self.move_rules = list(rules.moves.values())
        self.moves_on_offer: list[tuple[int, ...]] = [(move,) for move in range(len(rules.moves))]
        """For whatever the game can wait for, its moves: each move alone, each phase, each prompt."""
        self.moves_on_offer += [phase.moves for phase in rules.phases.values()]
        numbers = {id: number for number, id in enumerate(rules.moves)}
        self.moves_on_offer += [
            tuple([numbers[id] for id in prompt.questions]) for prompt in rules.prompts
        ]
        self.sealed_offers = {rules.offer_of_prompt(each) for each in rules.prompts if each.sealed}
        self.move_calls = [
            (move.routine, rules.sites[move.site].kind == "action", move.optional)
            for move in self.move_rules
        ]
        """For each move: its routine, whether it is an action, and whether its phase goes on."""
        self._next_seat = [rules.seats.after(seat) for seat in rules.seats]

        self.namespace = names = HELPERS | self._own_names() | program.constants
        names["note_skipped"] = partial(note_skipped, self)
        exec(program.code, names)
        self.routines: Sequence[Callable[..., bool | None]]
        self.routines = (*names["ROUTINES"], _run_function, _seal_answer, self._first_turn)
        self.cards_in_frames: Sequence[tuple[int, ...]] = (*names["CARDS_IN_FRAMES"], (), (), ())
        self.offers: Sequence[Callable[..., list[Batch]]] = names["OFFERS"]
        self.options: Sequence[Sequence[Callable[..., Any]]] = names["OPTIONS"]
        self.every_pick: Mapping[str, Callable[[Any], Iterable[Any]]] = names["EVERY_PICK"]
        self.verdicts: Sequence[Callable[..., list[tuple[int, Any]]]] = names["VERDICTS"]
        self.exchanges: Mapping[int, Callable[..., ExchangeSet]] = names["EXCHANGES"]
        self.quantities: Mapping[str, Callable[..., Any]] = names["QUANTITIES"]
        self.progress: Callable[[State, int], tuple[tuple[int, int], ...]] = names["progress"]
        self.preference: Callable[..., tuple[int, ...]] = names["preference"]
        self._turn: Callable[..., bool | None] = self.routines[rules.turn]
        self._auto_player = (
            AutoPlayer(rules, names, self.moves_on_offer, program.traced)
            if rules.autoplay
            else None
        )

    def _own_names(self) -> dict[str, Any]:
        """What generated code may use beside `HELPERS`."""
        cards, mover, seats = self.cards, self.card_mover, self.rules.seats
        return {
            "SETTINGS": tuple(self.settings.values()),
            "NEXT_SEAT": self._next_seat,
            "SEATS_FROM": [tuple(seats.starting_with(seat)) for seat in seats],
            "BOX": tuple([kind.count for kind in self.rules.tokens]),
            "GRIDS": any_grid_of(self.rules),
            "MARKERS": cards.markers,
            "SITES": self.rules.sites,
            "HOMES": cards.homes,
            "TYPES": cards.types,
            "ABILITIES": cards.abilities,
            "PRINTED": tuple(cards.printed.values()),
            "DECKS_OF": mover.rules.decks,
            "card_id": cards.ids.__getitem__,
            "move_cards": mover.move,
            "set_field": mover.set_field,
            "deal": mover.deal,
            "sees": mover.sight.sees,
            "show": mover.sight.show,
            "looks": mover.sight.looks,
            "that_look_like": mover.sight.that_look_like,
            "can_play": self.can_play,
            "run_deferred": self.run_deferred,
            "notice_rises": self._notice_rises,
            "TooManySteps": TooManySteps,
            "StartingAgain": StartingAgain,
        }

    def can_play(self, state: State, player: int, moves: Iterable[int]) -> bool:
        for move in moves:  # noqa: SIM110 - a generator would take several times as long
            if self.offers[move](state, [], player):
                return True
        return False

    def play(self, state: State, move: MoveCode) -> None:
        """Play a legal move, and carry on until the game waits for a player or is over."""
        self.resolve(state, self._call_for(state, move))

    def _call_for(self, state: State, move: MoveCode) -> CallFrame:
        number, picks = move
        offer, player, arguments = state[OFFER]
        routine, is_action, is_optional = self.move_calls[number]
        call = routine, (0, player) + arguments + picks  # noqa: RUF005 - faster
        if is_action:
            state[AGAIN] = is_optional
        elif offer in self.sealed_offers:
            return SEAL_ANSWER, (offer, call)
        return call

    def resolve(self, state: State, call: CallFrame) -> None:
        """Run a routine and all that follows from it, with the moves that play themselves."""
        try:
            self._run_until_offer(state, call)
            while self._auto_player and (move := self._auto_player.move_for(state)):
                self._run_until_offer(state, self._call_for(state, move))
        except (TooManySteps, RecursionError) as error:
            raise LimitError(self._name_the_loop(error)) from None
        state[STEPS] = 0

    def _run_until_offer(self, state: State, call: CallFrame) -> None:
        """Run a routine, then the frames that were waiting, then new turns, until one waits."""
        routines = self.routines
        while True:
            waiting, state[STACK] = state[STACK], []
            try:
                while not routines[call[0]](state, *call[1]):
                    if not waiting:
                        self._play_turns(state)
                        return
                    call = waiting.pop(0)
                state[STACK] += waiting
                return
            except StartingAgain as again:
                if self._is_single_game:
                    self._end_for_the_victorious(state)
                    return
                pack_away(self.rules, self.cards, state, again.kept)
                call = self.ready_set_up(state, again.starter)

    def single_game(self) -> Machine:
        """The same machine, but one that ends a game where the rules would start it again."""
        if self._single_game is None:
            twin = self._single_game = copy(self)
            twin._is_single_game, twin._single_game = True, twin
        return self._single_game

    def _end_for_the_victorious(self, state: State) -> None:
        victories = self.namespace["victories"]
        winners = tuple([seat for seat in self.rules.seats if victories(state, seat)])
        state[RESULT], state[OFFER] = (winners, ()), None

    def ready_set_up(self, state: State, starter: int) -> CallFrame:
        """Ready a position in which nothing has been dealt, and give the call that sets it up."""
        state[STARTER] = state[TURN] = starter
        state[STACK] = [FIRST_TURN]
        self.recount(state)
        return self.rules.set_up, (0, starter)

    def recount(self, state: State) -> None:
        """Work out afresh all that follows from where the cards are, and set nothing off."""
        for seat in self.rules.seats:
            self.card_mover.recount(state, seat)
        if self.watch:
            self.watch.remember(state)

    def run(self, state: State, frames: Sequence[CallFrame]) -> bool:
        """Run frames in order, and say whether one waits. The rest are then kept behind it."""
        done = 0
        for routine, arguments in frames:
            done += 1  # noqa: SIM113 - most lists have one frame, and `enumerate` is slow to start
            if self.routines[routine](state, *arguments):
                state[STACK] += frames[done:]
                return True
        return False

    def run_deferred(self, state: State, phase: int) -> bool:
        due = [frame for until, frame in state[DEFERRED] if until == phase]
        state[DEFERRED] = tuple(kept for kept in state[DEFERRED] if kept[0] != phase)
        return self.run(state, due)

    def _measure(self, quantity: str, state: State, player: int) -> int:
        value: int = self.quantities[quantity](state, player)
        return value

    def _notice_rises(self, state: State) -> bool:
        return self.watch is not None and self.run(state, self.watch.rises(state))

    def _first_turn(self, state: State) -> bool | None:
        """The set-up may have given it to another player, who is then the starter."""
        if state[NEXT] is not None:
            state[STARTER], state[TURN], state[NEXT] = state[NEXT], state[NEXT], None
        else:
            state[TURN] = state[STARTER]
        return self._turn(state, 0, state[TURN])

    def _play_turns(self, state: State) -> None:
        """Begin one turn after another, until one waits."""
        turn, next_seat = self._turn, self._next_seat
        while True:
            player = state[NEXT]
            if player is None:
                player = next_seat[state[TURN]]
            state[TURN], state[NEXT] = player, None
            state[TURNS] += 1
            if turn(state, 0, player):
                return

    def _name_the_loop(self, error: BaseException) -> Diagnostic:
        """The traceback shows which lines of generated code were running, and so which rules."""
        calls = walk_tb(error.__traceback__)
        lines = [line for frame, line in calls if frame.f_globals is self.namespace]
        sites_by_line = self.program.sites_by_line
        numbers = [site for line in lines[-CALLS_SEARCHED:] for site in sites_by_line.get(line, ())]
        sites = [self.rules.sites[number] for number in dict.fromkeys(numbers)]
        if not sites:
            return Diagnostic("endless-turns", limit=limits.RESOLUTION_STEPS)
        rules = [Message("rule-with-place", id=site.id, place=site.location) for site in sites]
        return Diagnostic("endless-rules", limit=limits.RESOLUTION_STEPS, rules=rules)


def _run_function(state: State, function: Callable[[State], bool]) -> bool:
    return function(state)


def _seal_answer(state: State, offer: int, call: CallFrame) -> None:
    """Put off an answer's steps until everyone has answered."""
    state[DEFERRED] += ((~offer, call),)

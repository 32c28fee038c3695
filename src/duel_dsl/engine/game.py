"""A game in play. With `values.py`, this is the engine's whole interface.

There are two ways to move. One is in the pack's own ids, and is checked:

    game.play(Move("take", {"cells": ("a1", "b1")}))

The other is for bots and searches. It builds only the move that is played, and checks nothing:

    moves = game.legal_moves()
    game.push(moves.nth(chance.randrange(moves.count)))
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from random import Random
from typing import Any, Protocol

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine import experiments, hidden, snapshots
from duel_dsl.engine.compiled import machine_for
from duel_dsl.engine.probe import Gauges, Probe
from duel_dsl.engine.referee import Referee
from duel_dsl.engine.runtime import playouts
from duel_dsl.engine.runtime.chance import CannotDraw, first_state
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.picks import Batch, TooManyMoves, check_offer, nth_picks
from duel_dsl.engine.runtime.state import (
    DEFERRED,
    DRAWN,
    EARLIER_TURNS,
    FIRST_STARTER,
    FORCED,
    NEXT,
    NOTES,
    OFFER,
    RANDOM,
    RESULT,
    STACK,
    STARTER,
    TURN,
    TURNS,
    USED,
    State,
    copy_state,
    without_notes,
)
from duel_dsl.engine.values import (
    IllegalMove,
    ImpossibleDraw,
    Log,
    Move,
    MoveCode,
    Result,
    Snapshot,
    Spot,
    TraceEntry,
    Violation,
)
from duel_dsl.errors import DuelError
from duel_dsl.ir.choice_forms import PAY
from duel_dsl.ir.ruleset import HAND, Card, Ruleset, Setting


class RandomSource(Protocol):
    def random(self) -> float: ...


class LegalMoves:
    """The legal moves of one position, counted but not built. They hold until the next move."""

    __slots__ = ("_batches", "count")

    def __init__(self, batches: list[Batch]) -> None:
        count = 0
        for batch in batches:
            count += batch[0]
        self._batches = batches
        self.count: int = count

    def __iter__(self) -> Iterator[MoveCode]:
        """Every move, in the order of `Game.moves`. Raises LimitError if there are too many."""
        check_offer(self.count)
        moves = [(batch[1], picks) for batch in self._batches for picks in product(*batch[2:])]
        return iter(moves)  # type: ignore[arg-type]

    def batches(self) -> list[tuple[int, Sequence[Sequence[Any]]]]:
        """Each is the position of a rule, and picks for each choice that go together in any way."""
        return [(batch[1], batch[2:]) for batch in self._batches]

    def nth(self, index: int) -> MoveCode:
        """One move, counted from 0. Its cost does not grow with the number of moves."""
        for batch in self._batches:
            if 0 <= index < batch[0]:
                break
            index -= batch[0]
        else:
            raise IndexError(index)
        return MoveCode((batch[1], nth_picks(batch, index)))


class Game:
    """A position, with its rules. Players are seats, numbered from 0.

    A `Move` with details left out is a pattern, which stands for every move that fits it.
    """

    __slots__ = ("_machine", "_state", "cards", "rules", "settings")

    def __init__(self, machine: Machine, state: State) -> None:
        """Use `new` or `arranged`."""
        self._machine, self._state = machine, state
        self.rules = machine.rules
        self.settings = machine.settings
        """Every setting, with those that were changed for this game."""
        self.cards = machine.cards.cards
        """Every card by id, with those that were added for this game."""

    @classmethod
    def new(
        cls,
        rules: Ruleset,
        seed: int = 0,
        *,
        starter: int | None = None,
        settings: Mapping[str, Setting] | None = None,
        traced: bool = False,
    ) -> Game:
        """A game as its set-up leaves it. A traced one notes its rules for `take_trace`."""
        machine = machine_for(rules, traced, settings)
        return cls(machine, snapshots.new_state(machine, seed, starter))

    @classmethod
    def arranged(
        cls,
        rules: Ruleset,
        snapshot: Snapshot,
        seed: int = 0,
        *,
        settings: Mapping[str, Setting] | None = None,
        extra_cards: Sequence[Card] = (),
        traced: bool = False,
    ) -> Game:
        """A game that waits for the first action of a turn, with everything where it is put."""
        machine = machine_for(rules, traced, settings, extra_cards)
        return cls(machine, snapshots.arranged_state(machine, snapshot, seed))

    def has_used_chance(self, seed: int) -> bool:
        """Whether anything has been left to chance since it was set up with this seed."""
        return bool(self._state[RANDOM] != first_state(seed))

    def copy(self) -> Game:
        """The same position, with an empty trace."""
        state = copy_state(self._state)
        state[NOTES] = []
        return Game(self._machine, state)

    def untraced(self) -> Game:
        """A copy that notes no rules, as a bot needs."""
        machine = machine_for(self.rules, False, self.settings, self.extra_cards)
        return Game(machine, self.copy()._state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def _identity(self) -> object:
        rules = self.rules.fingerprint or self.rules
        return rules, self.rules.seats, self.settings, self.cards, without_notes(self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled code does not travel: the other side compiles the rules again."""
        traced = self._machine.program.traced
        return _unpickled, (self.rules, traced, self.settings, self.extra_cards, self._state)

    # The turn

    @property
    def player(self) -> int | None:
        """Whom the game waits for, or None once it is over."""
        offer = self._state[OFFER]
        return offer[1] if offer else None

    @property
    def result(self) -> Result | None:
        result = self._state[RESULT]
        return Result.won_by(*result) if result else None

    @property
    def starter(self) -> int:
        """Who had the first turn."""
        starter: int = self._state[STARTER]
        return starter

    @property
    def first_starter(self) -> int:
        """The same, but from before the rules started the game again, if they have."""
        first: int | None = self._state[FIRST_STARTER]
        return self.starter if first is None else first

    @property
    def turns(self) -> int:
        """How many turns have begun."""
        turns: int = self._state[TURNS]
        return turns

    @property
    def turn_number(self) -> int:
        """That of the turn under way, counted from 1, and from 1 again if the game starts again."""
        number: int = self._state[TURNS] - self._state[EARLIER_TURNS]
        return number

    @property
    def turn_is_fresh(self) -> bool:
        """Whether no move has been made in this turn."""
        return not self._state[USED]

    @property
    def on_offer(self) -> tuple[str, ...]:
        """The rules of the moves that the game waits for, legal just now or not."""
        return tuple([self._machine.move_rules[number].id for number in self._numbers_on_offer()])

    @property
    def asking(self) -> bool:
        """Whether the game waits for an answer, and not for an action."""
        numbers = self._numbers_on_offer()
        return bool(numbers) and self._machine.move_rules[numbers[0]].answer

    @property
    def unfinished(self) -> object:
        """What a snapshot leaves out. It is equal in two games at the same point of a turn."""
        return [self._state[slot] for slot in (OFFER, STACK, USED, DEFERRED, NEXT, RESULT)]

    def _numbers_on_offer(self) -> tuple[int, ...]:
        offer = self._state[OFFER]
        return self._machine.moves_on_offer[offer[0]] if offer else ()

    # The table

    @property
    def extra_cards(self) -> tuple[Card, ...]:
        """Those that no pack has: made-up cards and stand-ins."""
        return tuple(card for id, card in self.cards.items() if id not in self.rules.cards)

    def snapshot(self) -> Snapshot:
        return snapshots.take_snapshot(self._machine, self._state)

    def pile(self, spot: Spot) -> dict[str, int]:
        """What a snapshot would give for one pile, at a small part of the cost."""
        counts = self._state[self._machine.layout.place_slots[spot]]
        return {kind: n for kind, n in zip(self._machine.codec.kinds, counts, strict=True) if n}

    def census(self) -> object:
        """It is equal in two positions if no token or card has been made or lost between them."""
        return snapshots.take_census(self._machine, self._state)

    def count_tokens(self, player: int) -> int:
        """How many tokens a player holds, without markers."""
        machine = self._machine
        hand: list[int] = self._state[machine.layout.places[HAND] + player]
        return sum(hand[: len(machine.cards.token_kinds)])

    def active_cards(self, player: int) -> list[str]:
        """The cards that add to a player's quantities, and whose abilities work for them."""
        ids = self._machine.cards.ids
        return [ids[card] for card in self._machine.card_mover.active_cards(self._state, player)]

    def quantity(self, id: str, player: int, *, noted: bool = False) -> Any:
        """A quantity or a setting. With `noted`, a traced game notes the modifiers it comes to."""
        state = self._state if noted else without_notes(self._state)
        value = self._machine.quantities[id](state, player)
        return self._machine.codec.decode(self.rules.quantities[id].type, value)

    def progress(self, player: int) -> tuple[tuple[int, int], ...]:
        """The score and the target of each victory that has them."""
        machine, state = self._machine, self._state
        return machine.progress(without_notes(state) if machine.program.traced else state, player)

    def probe(self) -> Probe:
        """Quick readings of a game that is not traced."""
        machine = self._machine
        machine.gauges = machine.gauges or Gauges(machine)
        return Probe(machine.gauges, self._state)

    # Experiments, which break the rules

    def spot_of(self, card: str) -> Spot | None:
        """Where a card is, or None if it is out of play."""
        return experiments.spot_of(self._machine, self._state, card)

    def swap_cards(self, first: str, second: str) -> None:
        """Two cards that are in play, and not active, trade places. Nothing is set off."""
        experiments.swap_cards(self._machine, self._state, first, second)

    def grant(self, player: int, card: str) -> None:
        """Give a card, with all that this sets off, while the game waits for an action."""
        assert self.rules.row_for_gains
        experiments.grant(self._machine, self._state, player, card, self.rules.row_for_gains)

    def stop_at_restart(self) -> None:
        """Where the rules would start again, end instead, with a win for those who meet a victory.

        A match takes a winner's progress away, so a bot that looked past that would never win.
        """
        self._machine = self._machine.single_game()

    def reseed(self, seed: int) -> None:
        """Change what is drawn and shuffled from now on. The decks keep their order."""
        self._state[RANDOM] = first_state(seed)

    # What a player sees

    def view(self, player: int, *others: int) -> Snapshot:
        """What the player sees or, with others, what they all do."""
        return hidden.as_seen_by(self.rules, self.snapshot(), [player, *others])

    def sees_into(self, player: int, spot: Spot) -> bool:
        return hidden.sees_into(self.rules, player, spot)

    def sees(self, player: int, card: str) -> bool:
        machine = self._machine
        return machine.card_mover.sight.sees(self._state, player, machine.cards.numbers[card])

    def cards_seen(self, player: int) -> list[int]:
        """Those that the player sees, by their numbers as a `Probe` gives them."""
        return hidden.cards_seen(self._machine, self._state, player)

    def imagine(self, player: int, chance: Random) -> Game:
        """A copy that follows from the player's view and from `chance`, and from nothing hidden."""
        imagined = self.copy()
        hidden.redeal_unseen(self._machine, imagined._state, player, chance)
        return imagined

    # Moves as codes

    def legal_moves(self) -> LegalMoves:
        state = self._state
        if state[OFFER] is None:
            return LegalMoves([])
        offer, player, arguments = state[OFFER]
        list_batches = self._machine.offers[offer]
        # A call with a star is slower, and only some questions need it.
        if arguments:
            return LegalMoves(list_batches(state, [], player, *arguments))
        return LegalMoves(list_batches(state, [], player))

    def push(self, move: MoveCode) -> None:
        """Play a move that is legal here, or in the game that this one was imagined from.

        Nothing is checked. After a `LimitError`, the game is of no further use.
        """
        self._machine.play(self._state, move)

    def play_at_random(self, chance: RandomSource, last_turn: int, played: list[MoveCode]) -> None:
        """Push random moves, and add them to `played`, until the game ends or that turn does.

        It may stop sooner, as where no move is legal or in a turn that goes on unusually long.
        """
        playouts.play_at_random(self._machine, self._state, chance.random, last_turn, played)

    def decode(self, move: MoveCode) -> Move:
        return self._machine.codec.decode_move(*move)

    def rules_of(self, moves: Iterable[MoveCode]) -> list[str]:
        """The id of each move's rule. It is much quicker than decoding them."""
        ids = list(self.rules.moves)
        return [ids[number] for number, _ in moves]

    def encode(self, move: Move) -> MoveCode:
        """The code of a move that is complete and legal here. Raises IllegalMove or DuelError."""
        number, picks = self._machine.codec.encode_move(move)
        if broken := self._referee(number, None).refusals(picks, common=False):
            raise IllegalMove(broken)
        if None in picks:
            choice = self._machine.move_rules[number].choices[picks.index(None)]
            raise DuelError(Diagnostic("move-lacks-detail", move=move.rule, name=choice.id))
        return MoveCode((number, tuple(picks)))

    # Moves in the pack's ids

    def moves(self, pattern: Move | None = None, player: int | None = None) -> list[Move]:
        """The legal moves that fit the pattern. A player who is not to move has none."""
        batches = list(self._batches_that_fit(pattern, player))
        sizes = [(prod(map(len, lists)), number) for number, lists in batches]
        try:
            check_offer(sum(size for size, _ in sizes))
        except TooManyMoves as error:
            _, commonest = max(sizes)
            raise error.naming(self.rules.sites[self._machine.move_rules[commonest].site]) from None
        decode = self._machine.codec.decode_move
        return [decode(number, picks) for number, lists in batches for picks in product(*lists)]

    def count_moves(self, pattern: Move | None = None, player: int | None = None) -> int:
        return sum(prod(map(len, lists)) for _, lists in self._batches_that_fit(pattern, player))

    def _batches_that_fit(
        self, pattern: Move | None, player: int | None
    ) -> Iterator[tuple[int, Sequence[Sequence[Any]]]]:
        """For each batch, its rule and the picks of each choice that fit."""
        machine, state = self._machine, self._state
        rule, wanted = machine.codec.encode_move(pattern) if pattern else (None, [])
        if state[OFFER] is None or player not in (None, self.player):
            return
        if rule is not None and rule not in self._numbers_on_offer():
            return
        offer, me, arguments = state[OFFER]
        list_batches = machine.offers[offer if rule is None else rule]
        for _, number, *lists in list_batches(state, [], me, *arguments):
            for at, pick in enumerate(wanted):
                if pick is not None:
                    lists[at] = (pick,) if pick in lists[at] else ()
            yield number, lists

    def random_move(self, chance: RandomSource) -> Move:
        """One of the legal moves, each as likely as any other."""
        moves = self.legal_moves()
        if not moves.count:
            raise DuelError(Diagnostic("no-move-to-pick"))
        return self.decode(moves.nth(int(chance.random() * moves.count)))

    def preferred(self, moves: Sequence[Move]) -> list[Move]:
        """Of the moves that differ only in their payment, those that the pack prefers."""
        ranked = [(*self._purpose_and_rank(move), move) for move in moves]
        best: dict[Hashable, list[Any]] = {}
        for purpose, rank, _ in ranked:
            best[purpose] = min(rank, best.get(purpose, rank))
        return [move for purpose, rank, move in ranked if rank == best[purpose]]

    def _purpose_and_rank(self, move: Move) -> tuple[Hashable, list[Any]]:
        """A move without its payments, and the rank of those, where lower is better."""
        machine = self._machine
        number, picks = machine.codec.encode_move(move)
        purpose, rank = [number], []
        for choice, pick in zip(machine.move_rules[number].choices, picks, strict=True):
            if choice.form == PAY.word:
                rank.append(machine.preference(without_notes(self._state), self.player, pick))
            else:
                purpose.append(pick)
        return tuple(purpose), rank

    def refusals(
        self, pattern: Move, player: int | None = None, *, common: bool = True
    ) -> tuple[Violation, ...]:
        """The rules that every move of the pattern breaks or, if not `common`, that any does."""
        number, picks = self._machine.codec.encode_move(pattern)
        return self._referee(number, player).refusals(picks, common)

    def shortfall(self, pattern: Move, player: int | None = None) -> dict[str, int]:
        """By kind, what the player's own tokens leave unpaid of a move's price."""
        number, picks = self._machine.codec.encode_move(pattern)
        return self._referee(number, player).shortfall(picks) if self._can_price(number) else {}

    def price(self, pattern: Move, player: int | None = None) -> dict[str, int] | None:
        """What a move costs before any exchange, if it has a price and says enough to tell."""
        number, picks = self._machine.codec.encode_move(pattern)
        return self._referee(number, player).price(picks) if self._can_price(number) else None

    def _can_price(self, number: int) -> bool:
        """A question's price may rest on what it is asked with."""
        rule = self._machine.move_rules[number]
        return len(rule.parameters) == 1 or rule.id in self.on_offer

    def _referee(self, number: int, player: int | None) -> Referee:
        if player is None:
            player = self._state[TURN] if self.player is None else self.player
        return Referee(self._machine, self._state, number, player)

    def play(self, move: Move, drawing: Sequence[str] = ()) -> tuple[str, ...]:
        """Play a complete move, and return the names of what it drew.

        `drawing` names what its first draws must give. If this raises, nothing has changed.
        """
        code, machine = self.encode(move), self._machine
        after = copy_state(self._state)
        after[FORCED] = tuple([machine.cards.kinds.get(name, name) for name in drawing])
        drawn: list[int | str] = []
        after[DRAWN] = drawn
        try:
            machine.play(after, code)
        except CannotDraw:
            fault = Diagnostic("draw-not-there", name=drawing[len(drawn)], number=len(drawn) + 1)
            raise ImpossibleDraw(fault) from None
        if after[FORCED] and drawn:
            raise ImpossibleDraw(Diagnostic("fewer-draws", named=len(drawing), drawn=len(drawn)))
        if after[FORCED]:
            raise ImpossibleDraw(Diagnostic("no-draws", named=len(drawing)))
        after[DRAWN] = None
        self._state = after
        kinds = machine.codec.kinds
        return tuple([each if isinstance(each, str) else kinds[each] for each in drawn])

    def take_trace(self) -> list[TraceEntry]:
        """What a traced game has noted since the last call."""
        if not self._machine.program.traced:
            return []
        notes, self._state[NOTES] = self._state[NOTES], []
        return [self._trace_entry(*note) for note in notes]

    def _trace_entry(self, number: int, applied: bool, values: Sequence[Any]) -> TraceEntry:
        site = self.rules.sites[number]
        if not values:
            return TraceEntry(site, bool(applied), ())
        if site.kind == "autoplay":
            player, move = values
            return TraceEntry(site, True, (), (player, self.decode(move)))
        return TraceEntry(site, bool(applied), self._machine.codec.watches(site, values))

    def log(self) -> Log:
        """What has happened since the game was begun or copied. It must not be a traced one."""
        sites, ids, notes = self.rules.sites, self._machine.cards.ids, self._state[NOTES]
        return Log(
            [sites[note] for note in notes if type(note) is int],
            [(note[0], ids[note[1]]) for note in notes if type(note) is tuple],
        )


def compile_ahead(rules: Ruleset) -> None:
    """Do now the work that the first game would, and leave it in the cache for other processes."""
    machine_for(rules)


def nth_seed(seed: int, number: int) -> int:
    """The seed of one game in a series. Series with neighbouring seeds share no games."""
    return first_state(first_state(seed) + number)


def _unpickled(
    rules: Ruleset,
    traced: bool,
    settings: Mapping[str, Setting],
    extra_cards: Sequence[Card],
    state: State,
) -> Game:
    return Game(machine_for(rules, traced, settings, extra_cards), state)

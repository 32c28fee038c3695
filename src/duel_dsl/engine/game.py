"""A game in play, in the pack's own ids. Every move is checked, and one that fails changes nothing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from random import Random
from typing import Any, Protocol

from duel_dsl.engine.builds import codec_for
from duel_dsl.engine.chance import CannotDraw, first_state
from duel_dsl.engine.codec import Codec
from duel_dsl.engine.machine import pick
from duel_dsl.engine.picks import check_offer
from duel_dsl.engine.referee import Referee
from duel_dsl.engine.snapshots import arranged_state, new_state, take_census, take_snapshot
from duel_dsl.engine.state import (
    DRAWN,
    FORCED,
    LATER,
    NEXT,
    NOTES,
    NOWHERE,
    OFFER,
    RANDOM,
    RESULT,
    STACK,
    STARTER,
    TURN,
    TURNS,
    USED,
    WHERE,
    State,
    copy_state,
)
from duel_dsl.engine.values import (
    HIDDEN,
    IllegalMove,
    ImpossibleDraw,
    Move,
    MoveCode,
    Result,
    Snapshot,
    Spot,
    TraceEntry,
    Violation,
)
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import HAND, Card, Ruleset, Setting


class RandomSource(Protocol):
    def random(self) -> float: ...


class LegalMoves:
    def __init__(self, batches: list[Any]) -> None:
        self._batches = batches
        self.count: int = sum(batch[0] for batch in batches)

    def nth(self, index: int) -> MoveCode:
        rule, picks = pick(self._batches, index)
        return MoveCode((rule, tuple(picks)))


def compile_ahead(rules: Ruleset) -> None:
    codec_for(rules)


def nth_seed(seed: int, number: int) -> int:
    return first_state(first_state(seed) + number)


def _unpickled(
    rules: Ruleset,
    traced: bool,
    settings: Mapping[str, Setting],
    extra_cards: Sequence[Card],
    state: State,
) -> Game:
    return Game(codec_for(rules, traced, settings, extra_cards), state)


class Game:
    def __init__(self, codec: Codec, state: State) -> None:
        self.codec, self.machine, self.state = codec, codec.machine, state
        self.rules, self.settings, self.cards = (
            codec.rules,
            codec.machine.settings,
            codec.catalogue.cards,
        )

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
        codec = codec_for(rules, traced, settings)
        return cls(codec, new_state(codec.machine, seed, starter))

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
        codec = codec_for(rules, traced, settings, extra_cards)
        return cls(codec, arranged_state(codec.machine, snapshot, seed))

    def copy(self) -> Game:
        state = copy_state(self.state)
        state[NOTES] = []
        return Game(self.codec, state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def _identity(self) -> object:
        return (
            self.rules.fingerprint or self.rules,
            self.settings,
            self.cards,
            self.state[NOTES + 1 :],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """Compiled code does not travel: the other side compiles the rules again."""
        return _unpickled, (
            self.rules,
            self.machine.traced,
            self.settings,
            self.extra_cards,
            self.state,
        )

    # The position

    @property
    def extra_cards(self) -> tuple[Card, ...]:
        """Those that no pack has: made-up cards and stand-ins."""
        return tuple(card for id, card in self.cards.items() if id not in self.rules.cards)

    @property
    def result(self) -> Result | None:
        return Result(*self.state[RESULT]) if self.state[RESULT] else None

    @property
    def player(self) -> int | None:
        """Whom the game waits for."""
        return self.state[OFFER][1] if self.state[OFFER] else None

    @property
    def on_offer(self) -> tuple[str, ...]:
        """The rules of the moves that the game waits for, legal just now or not."""
        offered = self.machine.offered[self.state[OFFER][0]] if self.state[OFFER] else ()
        return tuple([self.machine.move_rules[index].id for index in offered])

    @property
    def asking(self) -> bool:
        return any(self.rules.moves[id].answer for id in self.on_offer[:1])

    @property
    def turn_is_fresh(self) -> bool:
        return not self.state[USED]

    @property
    def turns(self) -> int:
        return int(self.state[TURNS])

    @property
    def unfinished(self) -> object:
        """What a snapshot leaves out. Equal in two games that stand at the same point of a turn."""
        return [self.state[slot] for slot in (OFFER, STACK, USED, LATER, NEXT, RESULT)]

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.codec, self.state)

    def view(self, player: int) -> Snapshot:
        view = self.snapshot()
        view.fields = {
            key: value for key, value in view.fields.items() if self.sees(player, key[0])
        }
        for spot, cards in view.cards.items():
            if not self.sees_into(player, spot):
                view.cards[spot] = [HIDDEN] * len(cards)
        return view

    def sees_into(self, player: int, spot: Spot) -> bool:
        seen_by = self.rules.places[spot.id].seen_by
        return seen_by == "everyone" or (seen_by == "owner" and spot.player == player)

    def sees(self, player: int, card: str) -> bool:
        slot, ids = self.state[WHERE][self.codec.catalogue.numbers[card]], self.codec.place_ids
        return slot != NOWHERE and self.sees_into(
            player, Spot(ids[slot], 0) if slot in ids else Spot(ids[slot - 1], 1)
        )

    def quantity(self, id: str, player: int, *, noted: bool = False) -> Any:
        """With `noted`, a traced game notes the modifiers that this comes to."""
        query = self.machine.compiled["QUANTITIES"][list(self.rules.quantities).index(id)]
        value = query(self.state, player) if noted else self._unnoted(query, player)
        return self.codec.decode(self.rules.quantities[id].type, value)

    def progress(self, player: int) -> tuple[tuple[int, int], ...]:
        """The score and the target of each victory that has them."""
        return tuple(self._unnoted(self.machine.compiled["progress"], player))

    def census(self) -> object:
        """Equal in two positions if no token or card has been made or lost between them."""
        return take_census(self.machine, self.state)

    def _unnoted(self, query: Any, *arguments: Any) -> Any:
        return query([[], *self.state[1:]], *arguments)

    # Moves

    def _fitting(
        self, pattern: Move | None, player: int | None
    ) -> Iterator[tuple[int, Sequence[Sequence[Any]]]]:
        rule, picks = self.codec.encode_move(pattern) if pattern else (None, [])
        if self.state[OFFER] is None or player not in (None, self.player):
            return
        offer, me, arguments = self.state[OFFER]
        if rule is None or rule in self.machine.offered[offer]:
            list_batches = self.machine.offers[offer if rule is None else rule]
            for _, index, *lists in list_batches(self.state, [], me, *arguments):
                for at, wanted in enumerate(picks):
                    if wanted is not None:
                        lists[at] = (wanted,) if wanted in lists[at] else ()
                yield index, lists

    def count_moves(self, pattern: Move | None = None, player: int | None = None) -> int:
        return sum(prod(map(len, lists)) for _, lists in self._fitting(pattern, player))

    def moves(self, pattern: Move | None = None, player: int | None = None) -> list[Move]:
        fitting = list(self._fitting(pattern, player))
        check_offer(sum(prod(map(len, lists)) for _, lists in fitting))
        return [
            self.codec.decode_move(index, picks)
            for index, lists in fitting
            for picks in product(*lists)
        ]

    def random_move(self, chance: RandomSource) -> Move:
        """One of the legal moves, each as likely as any other."""
        batches = self.machine.batches(self.state)
        if not batches:
            raise DuelError("There is no legal move.")
        return self.codec.decode_move(
            *pick(batches, int(chance.random() * sum(batch[0] for batch in batches)))
        )

    def preferred(self, moves: Sequence[Move]) -> list[Move]:
        """Of the moves that differ only in their payment, those that the pack prefers."""
        ranked = [(*self._apart_from_payment(move), move) for move in moves]
        best: dict[object, Any] = {}
        for rest, rank, _ in ranked:
            best[rest] = min(rank, best.get(rest, rank))
        return [move for rest, rank, move in ranked if rank == best[rest]]

    def _apart_from_payment(self, move: Move) -> tuple[object, list[Any]]:
        index, picks = self.codec.encode_move(move)
        paying = [
            at
            for at, choice in enumerate(self.machine.move_rules[index].choices)
            if choice.form == "pay"
        ]
        rank = [
            self._unnoted(self.machine.compiled["preference"], self.player, picks[at])
            for at in paying
        ]
        return (index, *(each for at, each in enumerate(picks) if at not in paying)), rank

    def _referee(self, index: int, player: int | None) -> Referee:
        waited_for = self.state[TURN] if self.player is None else self.player
        return Referee(self.codec, self.state, index, waited_for if player is None else player)

    def refusals(
        self, pattern: Move, player: int | None = None, *, common: bool = True
    ) -> tuple[Violation, ...]:
        """The rules that every way to complete the move breaks or, if not `common`, that any way does."""
        index, picks = self.codec.encode_move(pattern)
        return self._referee(index, player).refusals(picks, common)

    def shortfall(self, pattern: Move, player: int | None = None) -> dict[str, int]:
        index, picks = self.codec.encode_move(pattern)
        if self.machine.move_rules[index].parameters[1:] and pattern.rule not in self.on_offer:
            return {}
        return self._referee(index, player).shortfall(picks)

    def play(self, move: Move, drawing: Sequence[str] = ()) -> tuple[str, ...]:
        """Play a complete move, and return the names of what it drew. `drawing` has what its first draws give."""
        index, picks = self.codec.encode_move(move)
        if broken := self._referee(index, None).refusals(picks, common=False):
            raise IllegalMove(broken)
        if None in picks:
            raise DuelError(
                f"This {move.rule} needs its '{self.machine.move_rules[index].choices[picks.index(None)].id}'."
            )
        after = copy_state(self.state)
        after[FORCED] = tuple([self.codec.catalogue.kinds.get(name, name) for name in drawing])
        draws: list[int | str] = []
        after[DRAWN] = draws
        try:
            self.machine.apply(after, index, picks)
        except CannotDraw:
            drawn = len(drawing) - len(after[FORCED])
            raise ImpossibleDraw(
                f"There is no {drawing[drawn]} left to draw when draw {drawn + 1} is made."
            ) from None
        if after[FORCED]:
            drawn = len(drawing) - len(after[FORCED])
            raise ImpossibleDraw(
                f"'drawing' names {len(drawing)}, but this move draws {drawn or 'nothing'}."
            )
        self.state, after[DRAWN] = after, None
        return tuple([each if isinstance(each, str) else self.codec.kinds[each] for each in draws])

    @property
    def starter(self) -> int:
        return int(self.state[STARTER])

    def count_tokens(self, player: int) -> int:
        hand = self.state[self.machine.layout.places[HAND] + player]
        return int(sum(hand[: len(self.machine.catalogue.token_kinds)]))

    def active_cards(self, player: int) -> list[str]:
        rows = [row for row, owner in self.machine.dealer.owners.items() if owner == player]
        return [self.machine.catalogue.ids[card] for row in rows for card in self.state[row]]

    def legal_moves(self) -> LegalMoves:
        return LegalMoves(self.machine.batches(self.state))

    def push(self, move: MoveCode) -> None:
        self.machine.apply(self.state, *move)

    def decode(self, move: MoveCode) -> Move:
        return self.codec.decode_move(*move)

    def encode(self, move: Move) -> MoveCode:
        if broken := self.refusals(move):
            raise IllegalMove(broken)
        rule, picks = self.codec.encode_move(move)
        return MoveCode((rule, tuple(picks)))

    def imagine(self, player: int, chance: Random) -> Game:
        game = self
        imagined = game.copy()
        state, machine, homes = imagined.state, game.machine, game.machine.catalogue.homes
        unseen = [
            machine.layout.places[place.id] + (owner or 0)
            for place in game.rules.places.values()
            for owner in ((0, 1) if place.per_player else (None,))
            if place.kind in ("deck", "row") and not game.sees_into(player, Spot(place.id, owner))
        ]
        # Sorting first leaves nothing of the real order for the shuffle to pass on.
        cards = sorted(card for slot in unseen for card in state[slot])
        chance.shuffle(cards)
        by_deck: dict[int, list[int]] = {}
        for card in cards:
            by_deck.setdefault(homes[card], []).append(card)
        for slot in unseen:
            state[slot] = [
                by_deck[deck].pop() for deck in sorted(homes[card] for card in state[slot])
            ]
            for card in state[slot]:
                state[WHERE][card] = slot
            if slot in machine.dealer.owners:
                machine.dealer.recount(state, machine.dealer.owners[slot])
        state[RANDOM] = first_state(chance.getrandbits(64))
        return imagined

    def take_trace(self) -> list[TraceEntry]:
        """What a traced game has noted since the last call."""
        sites, show = self.rules.sites, self.codec.watches
        notes, self.state[NOTES] = self.state[NOTES], []
        return [
            TraceEntry(sites[site], bool(applied), show(sites[site], values) if values else ())
            for site, applied, values in notes
        ]

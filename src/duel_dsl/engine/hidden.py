"""Hidden information: what a player sees, and positions that they cannot tell from the real one."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from duel_dsl.engine.runtime.chance import first_state
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.restart import reset_fields
from duel_dsl.engine.runtime.sight import is_seen
from duel_dsl.engine.runtime.state import (
    DEFERRED,
    KNOWN,
    OFFER,
    RANDOM,
    STACK,
    USED,
    WHERE,
    CallFrame,
    State,
    layout_of,
    without_notes,
)
from duel_dsl.engine.values import HIDDEN, Snapshot, Spot
from duel_dsl.ir.ruleset import Counter, Ruleset, per_ruleset
from duel_dsl.ir.secrets import has_hidden_active_cards
from duel_dsl.ir.types import CARD


def sees_into(rules: Ruleset, player: int, spot: Spot) -> bool:
    return is_seen(rules.places[spot.id].seen_by, spot.player, player)


def cards_seen(machine: Machine, state: State, player: int) -> list[int]:
    rules = machine.rules
    cards: list[int] = []
    for spot, slot in machine.layout.place_slots.items():
        if rules.places[spot.id].kind in ("deck", "row") and sees_into(rules, player, spot):
            cards += state[slot]
    return cards + sorted(card for card, knower in state[KNOWN] if knower == player)


def as_seen_by(rules: Ruleset, snapshot: Snapshot, players: Collection[int]) -> Snapshot:
    """What every one of these players sees. How much a place holds is never a secret."""

    def is_open(spot: Spot) -> bool:
        return all(sees_into(rules, player, spot) for player in players)

    def is_known(card: str, spot: Spot) -> bool:
        return all(
            (card, player) in snapshot.known or sees_into(rules, player, spot) for player in players
        )

    view = replace(snapshot, cards=dict(snapshot.cards), tokens=dict(snapshot.tokens))
    for spot, cards in snapshot.cards.items():
        if not is_open(spot):
            view.cards[spot] = [card if is_known(card, spot) else HIDDEN for card in cards]
    for spot, held in snapshot.tokens.items():
        if held and not is_open(spot):
            view.tokens[spot] = {HIDDEN: sum(held.values())}
    view.counters = {
        spot: value
        for spot, value in snapshot.counters.items()
        if all(is_seen(rules.counters[spot.id].seen_by, spot.player, player) for player in players)
    }
    seen = {card for cards in view.cards.values() for card in cards}
    view.fields = {key: value for key, value in snapshot.fields.items() if key[0] in seen}
    view.known = frozenset((card, player) for card, player in snapshot.known if card in seen)
    return view


class _Unseen(NamedTuple):
    """The slots that one player does not see."""

    rows_and_decks: list[int]
    piles: list[int]
    counters: dict[int, Counter]


@per_ruleset
def _unseen_by_seat(rules: Ruleset) -> list[_Unseen]:
    layout, found = layout_of(rules), [_Unseen([], [], {}) for _ in rules.seats]
    for seat, unseen in enumerate(found):
        for spot, slot in layout.place_slots.items():
            if not sees_into(rules, seat, spot):
                is_pile = rules.places[spot.id].kind == "pile"
                (unseen.piles if is_pile else unseen.rows_and_decks).append(slot)
        for (id, owner), slot in layout.counter_slots.items():
            if not is_seen(rules.counters[id].seen_by, owner, seat):
                unseen.counters[slot] = rules.counters[id]
    return found


def redeal_unseen(machine: Machine, state: State, player: int, chance: Random) -> None:
    """Make up anew all that the player does not see, and reseed the generator."""
    unseen = _unseen_by_seat(machine.rules)[player]
    stands_for = _redeal_cards(machine, state, player, unseen.rows_and_decks, chance)
    _rename_cards(machine, state, stands_for)
    # Whatever play has written on an unseen card would tell which card it is.
    reset_fields(machine.rules, machine.cards, state, stands_for.keys())
    if unseen.piles:
        _redeal_tokens([state[slot] for slot in unseen.piles], chance)
    for slot, counter in unseen.counters.items():
        state[slot] = chance.randint(*counter.between) if counter.between else counter.starts
    if machine.watch or has_hidden_active_cards(machine.rules):
        machine.recount(state)
    if machine.sealed_offers:
        _guess_sealed_answers(machine, state, player, chance)
    state[RANDOM] = first_state(chance.getrandbits(64))


def _redeal_cards(
    machine: Machine, state: State, player: int, slots: list[int], chance: Random
) -> dict[int, int]:
    """For each card that is not seen, the one that takes its place.

    A card's back shows its deck, so it trades places only with others of that deck.
    """
    homes, where = machine.cards.homes, state[WHERE]
    known = {card for card, knower in state[KNOWN] if knower == player}
    unseen = {slot: [card for card in state[slot] if card not in known] for slot in slots}
    # Sorting leaves nothing of the real order to be passed on.
    pool = sorted(chain.from_iterable(unseen.values()))
    chance.shuffle(pool)
    by_deck: dict[int, list[int]] = {}
    for card in pool:
        by_deck.setdefault(homes[card], []).append(card)
    stands_for: dict[int, int] = {}
    for slot, cards in unseen.items():
        cards.sort(key=homes.__getitem__)
        dealt = [by_deck[homes[card]].pop() for card in cards]
        stands_for.update(zip(cards, dealt, strict=True))
        for card in dealt:
            where[card] = slot
        # A card that is known keeps its place among the others.
        for at, card in enumerate(state[slot] if known else ()):
            if card in known:
                dealt.insert(at, card)
        state[slot] = dealt
    return stands_for


def _rename_cards(machine: Machine, state: State, stands_for: Mapping[int, int]) -> None:
    """The rules that are under way may hold unseen cards by name, and must follow the new deal."""

    def renamed(values: Sequence[Any], cards_at: Collection[int]) -> tuple[Any, ...]:
        return tuple([rename(each) if at in cards_at else each for at, each in enumerate(values)])

    def rename(value: Any) -> Any:
        return tuple(map(rename, value)) if type(value) is tuple else stands_for.get(value, value)

    def in_frame(frame: CallFrame) -> CallFrame:
        routine, arguments = frame
        cards_at = machine.cards_in_frames[routine]
        return (routine, renamed(arguments, cards_at)) if cards_at else frame

    state[STACK] = [in_frame(frame) for frame in state[STACK]]
    state[DEFERRED] = tuple([(until, in_frame(frame)) for until, frame in state[DEFERRED]])
    state[USED] = [renamed(use, [1]) if type(use) is tuple else use for use in state[USED]]
    state[KNOWN] = frozenset([(rename(card), knower) for card, knower in state[KNOWN]])
    offer, asked, arguments = state[OFFER] or (0, 0, ())
    if arguments:
        _, *parameters = machine.move_rules[machine.moves_on_offer[offer][0]].parameters
        cards_at = [at for at, parameter in enumerate(parameters) if parameter.type == CARD]
        state[OFFER] = offer, asked, renamed(arguments, cards_at)


def _redeal_tokens(piles: list[list[int]], chance: Random) -> None:
    """The piles are mixed together, and each gets back as many as it had."""
    pool = sorted(kind for pile in piles for kind, count in enumerate(pile) for _ in range(count))
    chance.shuffle(pool)
    for pile in piles:
        dealt = [pool.pop() for _ in range(sum(pile))]
        pile[:] = map(dealt.count, range(len(pile)))


def _guess_sealed_answers(machine: Machine, state: State, player: int, chance: Random) -> None:
    """Replace the other players' sealed answers with random legal ones.

    Nothing has changed since they answered, so their legal answers can be listed again.
    """
    waiting = []
    for until, frame in state[DEFERRED]:
        # A sealed answer waits under the complement of its offer, which no phase's number can be.
        offer, (_, arguments) = ~until, frame
        # A frame's arguments begin with the step to resume at, and then the player.
        if offer not in machine.sealed_offers or arguments[1] == player:
            waiting.append((until, frame))
            continue
        question = machine.move_rules[machine.moves_on_offer[offer][0]]
        asked_with = arguments[1 : 1 + len(question.parameters)]
        batches = machine.offers[offer](without_notes(state), [], *asked_with)
        # In the position that is imagined, they may have had no answer to give.
        if batches:
            (batch,) = chance.choices(batches, weights=[count for count, *_ in batches])
            _, number, *option_lists = batch
            picks = [chance.choice(options) for options in option_lists]
            waiting.append((until, (machine.move_rules[number].routine, (0, *asked_with, *picks))))
    state[DEFERRED] = tuple(waiting)

"""Hidden information: what a player sees, and positions that they cannot tell from the real one."""

from __future__ import annotations

from random import Random

from duel_dsl.engine.runtime.chance import first_state
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.state import NOWHERE, RANDOM, WHERE, State
from duel_dsl.engine.snapshots import take_snapshot
from duel_dsl.engine.values import HIDDEN, Snapshot, Spot
from duel_dsl.ir.ruleset import Ruleset


def sees_into(rules: Ruleset, player: int, spot: Spot) -> bool:
    seen_by = rules.places[spot.id].seen_by
    return seen_by == "everyone" or (seen_by == "owner" and spot.player == player)


def sees_card(machine: Machine, state: State, player: int, card: str) -> bool:
    slot = state[WHERE][machine.cards.numbers[card]]
    return slot != NOWHERE and sees_into(machine.rules, player, machine.layout.place_at[slot])


def cards_seen(machine: Machine, state: State, player: int) -> list[int]:
    rules, cards = machine.rules, []
    for spot, slot in machine.layout.place_slots.items():
        if rules.places[spot.id].kind in ("deck", "row") and sees_into(rules, player, spot):
            cards += state[slot]
    return cards


def take_view(machine: Machine, state: State, player: int) -> Snapshot:
    """A snapshot without the cards that the player does not see, or their changed fields."""
    view = take_snapshot(machine, state)
    view.fields = {
        (card, field): value
        for (card, field), value in view.fields.items()
        if sees_card(machine, state, player, card)
    }
    for spot, cards in view.cards.items():
        if not sees_into(machine.rules, player, spot):
            view.cards[spot] = [HIDDEN] * len(cards)
    return view


def redeal_unseen(machine: Machine, state: State, player: int, chance: Random) -> None:
    """Deal anew the cards that the player does not see, and reseed the generator.

    A card's back shows its deck, so each unseen card trades places only with others of that deck.
    """
    rules, homes, mover = machine.rules, machine.cards.homes, machine.card_mover
    unseen = [
        slot
        for spot, slot in machine.layout.place_slots.items()
        if rules.places[spot.id].kind in ("deck", "row") and not sees_into(rules, player, spot)
    ]
    # Sorting, here and below, leaves nothing of the real order to be passed on.
    cards = sorted(card for slot in unseen for card in state[slot])
    chance.shuffle(cards)
    by_deck: dict[int, list[int]] = {}
    for card in cards:
        by_deck.setdefault(homes[card], []).append(card)
    for slot in unseen:
        backs = sorted(homes[card] for card in state[slot])
        state[slot] = [by_deck[deck].pop() for deck in backs]
        for card in state[slot]:
            state[WHERE][card] = slot
        for owner in mover.rules.owners.get(slot, ()):
            mover.recount(state, owner)
    if machine.watch:
        machine.watch.remember(state)
    state[RANDOM] = first_state(chance.getrandbits(64))

"""Between a position and a `Snapshot`, and the two ways in which a position begins."""

from __future__ import annotations

from duel_dsl.engine.chance import below
from duel_dsl.engine.codec import Codec
from duel_dsl.engine.machine import Machine
from duel_dsl.engine.state import AGAIN, NOTES, STACK, STARTER, TURN, WHERE, State
from duel_dsl.engine.tokens import set_cell
from duel_dsl.engine.values import Snapshot, Spot
from duel_dsl.ir.types import Type

BOTH, NEITHER = (0, 1), (None,)


def new_state(machine: Machine, seed: int, starter: int | None = None) -> State:
    """A game as its set-up leaves it."""
    rules, slots, state = machine.rules, machine.layout.places, machine.empty_state(seed)
    drawn = below(state, 2)
    first = state[STARTER] = state[TURN] = drawn if starter is None else starter
    for index, kind in enumerate(rules.kinds.values()):
        state[slots[kind.home]][index] = kind.count
    state[WHERE] = list(machine.catalogue.homes)
    for card, deck in enumerate(machine.catalogue.homes[:-1]):
        state[deck].append(card)
    state[STACK] = [(rules.turn, (0, first))]
    machine.resolve(state, rules.set_up, (0, first))
    return state


def arranged_state(machine: Machine, snapshot: Snapshot, seed: int) -> State:
    """A position whose turn has begun, with nothing set off on the way."""
    rules, layout, catalogue, state = (
        machine.rules,
        machine.layout,
        machine.catalogue,
        machine.empty_state(seed),
    )
    for (id, player), counts in snapshot.tokens.items():
        state[layout.places[id] + (player or 0)] = [counts.get(kind, 0) for kind in rules.kinds]
    for id, kinds in snapshot.cells.items():
        for cell, kind in enumerate(kinds):
            if kind is not None:
                set_cell(state, layout.places[id], cell, catalogue.kinds[kind])
    for (id, player), cards in snapshot.cards.items():
        slot = layout.places[id] + (player or 0)
        state[slot] = [catalogue.numbers[card] for card in cards]
        for number in state[slot]:
            state[WHERE][number] = slot
    for (id, player), value in snapshot.counters.items():
        state[layout.counters[id] + (player or 0)] = value
    for (card, field), value in snapshot.fields.items():
        values = list(state[layout.fields[field]])
        values[catalogue.numbers[card]] = catalogue.encode(rules.fields[field], value)
        state[layout.fields[field]] = tuple(values)
    for player in BOTH:
        machine.dealer.recount(state, player)
    state[STARTER], state[TURN], state[AGAIN] = snapshot.starter, snapshot.turn, True
    machine.resolve(state, rules.turn, (machine.program.first_offer, snapshot.turn))
    state[NOTES].clear()
    return state


def take_snapshot(codec: Codec, state: State) -> Snapshot:
    rules, layout, catalogue = codec.rules, codec.machine.layout, codec.catalogue
    snapshot = Snapshot(starter=state[STARTER], turn=state[TURN])
    kinds: list[str | None] = [*codec.kinds, None]
    for id, place in rules.places.items():
        for player in BOTH if place.per_player else NEITHER:
            held = state[layout.places[id] + (player or 0)]
            if place.kind == "grid":
                snapshot.cells[id] = [kinds[kind] for kind in held]
            elif place.kind == "pile":
                snapshot.tokens[Spot(id, player)] = {
                    kind: n for kind, n in zip(codec.kinds, held, strict=True) if n
                }
            else:
                snapshot.cards[Spot(id, player)] = [catalogue.ids[card] for card in held]
    for id, counter in rules.counters.items():
        for player in BOTH if counter.of == "player" else NEITHER:
            snapshot.counters[Spot(id, player)] = state[layout.counters[id] + (player or 0)]
    for id, printed in catalogue.fields.items():
        if (values := state[layout.fields[id]]) is not printed:
            for card, value, before in zip(catalogue.ids, values, printed, strict=False):
                if value != before:
                    snapshot.fields[card, id] = codec.decode(Type(rules.fields[id].type), value)
    return snapshot


def take_census(machine: Machine, state: State) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """How many there are of each kind, and which cards are in play, counted from the places themselves."""
    piles, cards = [], []
    for id, place in machine.rules.places.items():
        slot = machine.layout.places[id]
        for held in state[slot : slot + 1 + place.per_player]:
            if place.kind == "grid":
                piles.append([held.count(kind) for kind in range(len(machine.rules.kinds))])
            elif place.kind == "pile":
                piles.append(held)
            else:
                cards += held
    return tuple(map(sum, zip(*piles, strict=True))), tuple(sorted(cards))

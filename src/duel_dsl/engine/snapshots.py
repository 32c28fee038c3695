"""Makes a position, by the set-up or from a `Snapshot`, and takes a snapshot of one."""

from __future__ import annotations

from duel_dsl.engine.runtime.chance import below, first_state
from duel_dsl.engine.runtime.machine import Machine
from duel_dsl.engine.runtime.state import (
    AGAIN,
    CANCELLED,
    DEFERRED,
    EARLIER_TURNS,
    FORCED,
    KNOWN,
    NOTES,
    NOWHERE,
    RANDOM,
    STACK,
    STARTER,
    STEPS,
    TURN,
    TURNS,
    USED,
    WHERE,
    State,
    copy_state,
)
from duel_dsl.engine.runtime.token_moves import set_cell
from duel_dsl.engine.values import Snapshot
from duel_dsl.ir.types import NONE


def new_state(machine: Machine, seed: int, starter: int | None = None) -> State:
    """A game as its set-up leaves it."""
    machine.unopened = machine.unopened or _unopened_state(machine)
    rules, state = machine.rules, copy_state(machine.unopened)
    state[RANDOM] = first_state(seed)
    # The number is drawn even if it is not needed, so that the rest of the deal stays the same.
    drawn = below(state, len(rules.seats))
    if rules.seats.named:
        drawn = 0
    machine.resolve(state, machine.ready_set_up(state, drawn if starter is None else starter))
    return state


def _unopened_state(machine: Machine) -> State:
    """Each token and card at its home."""
    homes, state = machine.cards.homes, _empty_state(machine, 0)
    for number, kind in enumerate(machine.rules.kinds.values()):
        state[machine.layout.places[kind.home]][number] = kind.count
    state[WHERE] = list(homes)
    for card, deck in enumerate(homes[:-1]):
        state[deck].append(card)
    return state


def arranged_state(machine: Machine, snapshot: Snapshot, seed: int) -> State:
    """A position whose turn has begun, with nothing set off on the way."""
    rules, layout, state = machine.rules, machine.layout, _empty_state(machine, seed)
    _lay_out_tokens(machine, snapshot, state)
    _lay_out_cards(machine, snapshot, state)
    for (id, player), value in snapshot.counters.items():
        state[layout.counters[id] + (player or 0)] = value
    state[STARTER], state[TURN] = snapshot.starter, snapshot.turn
    state[TURNS] = snapshot.turn_number
    if machine.watch:
        machine.watch.remember(state)
    # The turn is taken up as if an optional action had just been played in its first phase.
    state[AGAIN] = True
    machine.resolve(state, (rules.turn, (machine.program.first_offer, snapshot.turn)))
    state[NOTES].clear()
    return state


def _empty_state(machine: Machine, seed: int) -> State:
    """Nothing anywhere, and no turn begun."""
    rules, layout = machine.rules, machine.layout
    state: State = [None] * layout.size
    state[NOTES], state[STACK], state[USED], state[NOWHERE] = [], [], [], []
    state[RANDOM], state[FORCED], state[DEFERRED] = first_state(seed), (), ()
    state[AGAIN], state[TURNS], state[STEPS] = False, 1, 0
    state[EARLIER_TURNS], state[CANCELLED], state[KNOWN] = 0, 0, frozenset()
    state[WHERE] = [NOWHERE] * len(machine.cards.homes)
    for (id, _), slot in layout.place_slots.items():
        place = rules.places[id]
        if place.kind == "grid":
            cells = place.columns * place.rows
            state[slot] = [NONE] * cells
            # The last mask is that of the empty cells.
            state[slot + 1] = [0] * len(rules.kinds) + [(1 << cells) - 1]
        else:
            state[slot] = [0] * len(rules.kinds) if place.kind == "pile" else []
    for (id, _), slot in layout.counter_slots.items():
        state[slot] = rules.counters[id].starts
    for id, slot in layout.fields.items():
        state[slot] = machine.cards.printed[id]
    for seat in rules.seats:
        machine.card_mover.recount(state, seat)
    return state


def _lay_out_tokens(machine: Machine, snapshot: Snapshot, state: State) -> None:
    places, kinds = machine.layout.places, machine.cards.kinds
    for (id, player), counts in snapshot.tokens.items():
        state[places[id] + (player or 0)] = [counts.get(kind, 0) for kind in kinds]
    for id, cells in snapshot.cells.items():
        for cell, kind in enumerate(cells):
            if kind is not None:
                set_cell(state, places[id], cell, kinds[kind])


def _lay_out_cards(machine: Machine, snapshot: Snapshot, state: State) -> None:
    rules, layout, cards = machine.rules, machine.layout, machine.cards
    for (id, player), ids in snapshot.cards.items():
        slot = layout.places[id] + (player or 0)
        state[slot] = [cards.numbers[card] for card in ids]
        for number in state[slot]:
            state[WHERE][number] = slot
    for (card, field), value in snapshot.fields.items():
        values = list(state[layout.fields[field]])
        values[cards.numbers[card]] = cards.encode(rules.fields[field], value)
        state[layout.fields[field]] = tuple(values)
    for card, player in snapshot.known:
        machine.card_mover.sight.show(state, [cards.numbers[card]], [player])
    for seat in rules.seats:
        machine.card_mover.recount(state, seat)


def take_snapshot(machine: Machine, state: State) -> Snapshot:
    rules, layout, cards, kinds = machine.rules, machine.layout, machine.cards, machine.codec.kinds
    snapshot = Snapshot(starter=state[STARTER], turn=state[TURN])
    snapshot.turn_number = state[TURNS] - state[EARLIER_TURNS]
    kinds_or_none = [*kinds, None]
    for spot, slot in layout.place_slots.items():
        match rules.places[spot.id].kind:
            case "grid":
                snapshot.cells[spot.id] = list(map(kinds_or_none.__getitem__, state[slot]))
            case "pile":
                counts = zip(kinds, state[slot], strict=True)
                snapshot.tokens[spot] = {kind: count for kind, count in counts if count}
            case _:
                snapshot.cards[spot] = list(map(cards.ids.__getitem__, state[slot]))
    snapshot.counters = {spot: state[slot] for spot, slot in layout.counter_slots.items()}
    snapshot.known = frozenset((cards.ids[card], player) for card, player in state[KNOWN])
    for id, printed in cards.printed.items():
        # A field's tuple is still the printed one unless a step has set that field.
        if (values := state[layout.fields[id]]) is not printed:
            type = rules.fields[id].value_type
            for card, value, before in zip(cards.ids, values, printed, strict=False):
                if value != before:
                    snapshot.fields[card, id] = machine.codec.decode(type, value)
    return snapshot


def take_census(machine: Machine, state: State) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """How many there are of each kind, and which cards are in play, counted place by place."""
    rules = machine.rules
    piles, cards = [], []
    for spot, slot in machine.layout.place_slots.items():
        match rules.places[spot.id].kind:
            case "grid":
                piles.append(list(map(state[slot].count, range(len(rules.kinds)))))
            case "pile":
                piles.append(state[slot])
            case _:
                cards += state[slot]
    if rules.starts_again:
        # A stand-in has no deck to go back to, and leaves with the game that it was made for.
        cards = [card for card in cards if machine.cards.homes[card] != NOWHERE]
    return tuple(map(sum, zip(*piles, strict=True))), tuple(sorted(cards))

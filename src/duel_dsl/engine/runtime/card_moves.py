"""Moves cards, and keeps up what follows from where they are: totals, abilities and events."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from duel_dsl.engine.runtime.card_table import CardTable
from duel_dsl.engine.runtime.sight import Sight
from duel_dsl.engine.runtime.state import (
    HOLDERS,
    KNOWN,
    NOTES,
    NOWHERE,
    WHERE,
    CallFrame,
    State,
    layout_of,
)
from duel_dsl.engine.runtime.total_watch import TotalWatch
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.ir.types import NONE


class CardRules:
    """What the rules say of cards, with each place and total known by its slot."""

    def __init__(self, rules: Ruleset) -> None:
        layout, events = layout_of(rules), rules.events
        self.owners: dict[int, tuple[int, ...]] = {}
        """For each active row, the players for whom its cards work: all, if it is shared."""
        self.shows: dict[int, list[tuple[int, int]]] = {}
        """For each row, the decks that feed it, each with its number of cards."""
        self.decks: dict[int, tuple[int, ...]] = {}
        """The same decks alone."""
        self.places: dict[int, tuple[tuple[int, ...], int | None, int | None, bool]] = {}
        """All that a move needs of a place: its owners, the routines for a card that enters it and
        for one that leaves, and whether it is remembered."""
        for (id, owner), slot in layout.place_slots.items():
            place = rules.places[id]
            self.shows[slot] = [(layout.places[deck], size) for deck, size in place.shows]
            self.decks[slot] = tuple(deck for deck, _ in self.shows[slot])
            if place.active:
                self.owners[slot] = tuple(rules.seats) if owner is None else (owner,)
            routines = events.enters.get(id), events.leaves.get(id)
            self.places[slot] = self.owners.get(slot, ()), *routines, place.remembered

        self.gained = [ability.gained for ability in rules.abilities.values()]
        """By ability, the routine for a card that becomes active, or NONE."""
        self.totals: list[tuple[int, int, int | None]] = []
        """Each `sum` quantity, the field that it adds up, and the field that splits it, if any."""
        for id, slot in layout.totals.items():
            total = rules.quantities[id]
            self.totals.append((slot, layout.fields[total.sums], layout.fields.get(total.by)))
        watched = [id for id in events.passes if id in layout.totals]
        watched = [id for id in watched if id not in rules.modified_totals_watched]
        self.passes = [(layout.totals[id], events.passes[id]) for id in watched]
        """Each total that triggers watch and no modifier changes, with their routine."""


@per_ruleset
def _card_rules(rules: Ruleset) -> CardRules:
    return CardRules(rules)


class CardMover:
    """A method that can set off a routine returns whether the game now waits, as routines do."""

    def __init__(
        self,
        rules: Ruleset,
        cards: CardTable,
        run: Callable[[State, Sequence[CallFrame]], bool],
        watch: TotalWatch | None,
        traced: bool,
    ) -> None:
        self.rules = _card_rules(rules)
        self._cards, self._run, self._watch = cards, run, watch
        self._seats, self._traced = rules.seats, traced
        self.sight = Sight(rules, cards)
        self._kinds = len(cards.token_kinds)
        self._no_tokens = (0,) * self._kinds
        self._no_holders = ((),) * len(rules.abilities)

    def move(
        self,
        state: State,
        me: int,
        cards: tuple[int, ...],
        target: int,
        at_end: bool,
        quietly: bool,
    ) -> bool:
        """All the cards move first. Then come the events of leaving, and then those of arriving."""
        if target == NOWHERE:
            return False
        where, places = state[WHERE], self.rules.places
        owners, enters, _, is_remembered = places[target]
        if len(owners) > 1:
            owners = tuple(self._seats.starting_with(me))
        # Totals are replaced and never changed in place, so a shallow copy keeps them.
        before = state[:] if owners else state
        leaving: list[CallFrame] = []
        arriving: list[CallFrame] = []
        # Cards that go on top are put there last first, so that they keep their order.
        for card in cards if at_end else cards[::-1]:
            source = where[card]
            if source == NOWHERE:
                continue
            state[source].remove(card)
            if at_end:
                state[target].append(card)
            else:
                state[target].insert(0, card)
            if source == target:
                continue
            where[card] = target
            if is_remembered or state[KNOWN]:
                self.sight.follow(state, card, source, target)
            old_owners, _, leaves, _ = places[source]
            if leaves is not None:
                leaving.append((leaves, (0, me, card)))
            if enters is not None:
                arriving.append((enters, (0, me, card)))
            if old_owners != owners:
                arriving += self._change_hands(state, card, old_owners, owners)
        for owner in owners:
            arriving += self._marks_passed(state, before, owner)
        if self._watch:
            arriving += self._watch.rises(state)
        if quietly or not (leaving or arriving):
            return False
        return self._run(state, leaving + arriving)

    def set_field(self, state: State, field: int, card: int, value: Any) -> bool:
        if card == NONE:
            return False
        before, owners = state[:], self.rules.owners.get(state[WHERE][card], ())
        for owner in owners:
            self._add_to_totals(state, owner, card, -1)
        state[field] = (*state[field][:card], value, *state[field][card + 1 :])
        passed: list[CallFrame] = []
        for owner in owners:
            self._add_to_totals(state, owner, card, 1)
            passed += self._marks_passed(state, before, owner)
        return self._run(state, passed)

    def deal(self, state: State, row: int) -> None:
        homes = self._cards.homes
        for deck, size in self.rules.shows[row]:
            shown = [homes[card] for card in state[row]].count(deck)
            for card in state[deck][: max(0, size - shown)]:
                state[deck].remove(card)
                state[row].append(card)
                state[WHERE][card] = row
                if state[KNOWN] or row in self.sight.remembered:
                    self.sight.follow(state, card, deck, row)
        for owner in self.rules.owners.get(row, ()):
            self.recount(state, owner)
        if self._watch:
            self._watch.remember(state)

    def active_cards(self, state: State, player: int) -> list[int]:
        cards: list[int] = []
        for row, owners in self.rules.owners.items():
            if player in owners:
                cards += state[row]
        return cards

    def recount(self, state: State, player: int) -> None:
        """Work out a player's totals and abilities afresh, from their active cards."""
        state[HOLDERS + player] = self._no_holders
        for total, _, by in self.rules.totals:
            state[total + player] = 0 if by is None else self._no_tokens
        for card in self.active_cards(state, player):
            self.count(state, player, card)

    def _change_hands(
        self, state: State, card: int, old: tuple[int, ...], new: tuple[int, ...]
    ) -> list[CallFrame]:
        """A player for whom the card worked already does not gain it again."""
        for player in old:
            if player not in new:
                self.recount(state, player)
        gained, frames = self.rules.gained, []
        for player in new:
            if player not in old:
                self.count(state, player, card)
                if not self._traced:
                    state[NOTES].append((player, card))
                for ability in self._cards.abilities[card]:
                    if gained[ability] != NONE:
                        frames.append((gained[ability], (0, player, card)))
        return frames

    def count(self, state: State, player: int, card: int) -> None:
        """Add one more active card to a player's totals and abilities."""
        self._add_to_totals(state, player, card, 1)
        for ability in self._cards.abilities[card]:
            holders = [*state[HOLDERS + player]]
            holders[ability] += (card,)
            state[HOLDERS + player] = tuple(holders)

    def _add_to_totals(self, state: State, player: int, card: int, sign: int) -> None:
        for total, field, by in self.rules.totals:
            if amount := state[field][card]:
                if by is None:
                    state[total + player] += sign * amount
                elif 0 <= (kind := state[by][card]) < self._kinds:
                    counts = [*state[total + player]]
                    counts[kind] += sign * amount
                    state[total + player] = tuple(counts)

    def _marks_passed(self, state: State, before: State, player: int) -> list[CallFrame]:
        """A call for each watched total that has risen, which its routine compares to the marks."""
        # There is seldom more than one, and a comprehension is slow to start.
        frames: list[CallFrame] = []
        for total, routine in self.rules.passes:
            if (old := before[total + player]) < (new := state[total + player]):
                frames.append((routine, (0, player, old, new)))
        return frames

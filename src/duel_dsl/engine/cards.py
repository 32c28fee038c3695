"""Moving cards, and keeping up what follows from where they are: totals, abilities and events."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from duel_dsl.engine.catalogue import Catalogue
from duel_dsl.engine.state import HOLDERS, NOWHERE, WHERE, Frame, Layout, State
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.ir.types import NONE


class Dealer:
    """Its methods that take part in steps return whether the game now waits, as routines do."""

    def __init__(
        self,
        rules: Ruleset,
        layout: Layout,
        catalogue: Catalogue,
        run: Callable[[State, Sequence[Frame]], bool],
    ) -> None:
        self.catalogue, self.run = catalogue, run
        self.no_tokens, self.no_holders = (
            (0,) * len(catalogue.token_kinds),
            ((),) * len(rules.abilities),
        )
        self.gained = [ability.gained for ability in rules.abilities.values()]
        places = rules.places.values()
        self.owners = {
            layout.places[place.id] + who: who for place in places if place.active for who in (0, 1)
        }
        self.leaves, self.enters = (
            {
                layout.places[id] + who: routine
                for id, routine in events.items()
                for who in range(1 + rules.places[id].per_player)
            }
            for events in (rules.events.leaves, rules.events.enters)
        )
        totals = [quantity for quantity in rules.quantities.values() if quantity.sums]
        self.tallies = [
            (layout.tallies[q.id], layout.fields[q.sums], layout.fields.get(q.by)) for q in totals
        ]
        self.watched = [
            (layout.tallies[id], at)
            for id, at in rules.events.passes.items()
            if id in layout.tallies
        ]

    def move(
        self,
        state: State,
        me: int,
        cards: Iterable[int],
        target: int,
        at_end: bool,
        quietly: bool = False,
    ) -> bool:
        if target == NOWHERE:
            return False
        where, owners, owner = state[WHERE], self.owners, self.owners.get(target)
        before = state[:] if owner is not None else state
        leaving: list[Frame] = []
        arriving: list[Frame] = []
        for card in tuple(cards) if at_end else tuple(cards)[::-1]:
            source = where[card]
            if source == NOWHERE:
                continue
            state[source].remove(card)
            state[target].insert(len(state[target]) if at_end else 0, card)
            if source == target:
                continue
            where[card] = target
            if source in self.leaves:
                leaving.append((self.leaves[source], (0, me, card)))
            if target in self.enters:
                arriving.append((self.enters[target], (0, me, card)))
            if owners.get(source) != owner:
                arriving += self._change_hands(state, card, owners.get(source), owner)
        if owner is not None:
            arriving += self._passed(state, before, owner)
        return (
            self.run(state, leaving + arriving) if (leaving or arriving) and not quietly else False
        )

    def _change_hands(
        self, state: State, card: int, old: int | None, new: int | None
    ) -> list[Frame]:
        if old is not None:
            self.recount(state, old)
        if new is None:
            return []
        self._count(state, new, card)
        return [
            (self.gained[has], (0, new, card))
            for has in self.catalogue.abilities[card]
            if self.gained[has] != NONE
        ]

    def set_field(self, state: State, field: int, card: int, value: Any) -> bool:
        if card == NONE:
            return False
        state[field] = (*state[field][:card], value, *state[field][card + 1 :])
        owner, before = self.owners.get(state[WHERE][card]), state[:]
        if owner is None:
            return False
        self.recount(state, owner)
        return self.run(state, self._passed(state, before, owner))

    def deal(self, state: State, row: int, shows: Iterable[tuple[int, int]]) -> None:
        homes = self.catalogue.homes
        for deck, size in shows:
            shown = sum(homes[card] == deck for card in state[row])
            for card in state[deck][: max(0, size - shown)]:
                state[deck].remove(card)
                state[row].append(card)
                state[WHERE][card] = row
        if row in self.owners:
            self.recount(state, self.owners[row])

    def recount(self, state: State, player: int) -> None:
        state[HOLDERS + player] = self.no_holders
        for total, _, by in self.tallies:
            state[total + player] = 0 if by is None else self.no_tokens
        for place, owner in self.owners.items():
            for card in state[place] if owner == player else ():
                self._count(state, player, card)

    def _count(self, state: State, player: int, card: int) -> None:
        for total, field, by in self.tallies:
            if amount := state[field][card]:
                if by is None:
                    state[total + player] += amount
                elif 0 <= (kind := state[by][card]) < len(self.no_tokens):
                    counts = list(state[total + player])
                    counts[kind] += amount
                    state[total + player] = tuple(counts)
        for ability in self.catalogue.abilities[card]:
            holders = list(state[HOLDERS + player])
            holders[ability] += (card,)
            state[HOLDERS + player] = tuple(holders)

    def _passed(self, state: State, before: State, player: int) -> list[Frame]:
        return [
            (routine, (0, player, before[total + player], state[total + player]))
            for total, routine in self.watched
            if before[total + player] < state[total + player]
        ]

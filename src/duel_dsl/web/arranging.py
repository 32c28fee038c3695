"""Changes a position by hand. Pieces are only ever moved, so the box keeps all that it has.

Each change gives a game that waits at the start of a turn, which `play/` then writes as givens.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.errors import DuelError
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import whereabouts
from duel_dsl.web import things
from duel_dsl.web.things import Thing


class Held(NamedTuple):
    """A piece that has been picked up: a cell, a card, or a kind with the pile that it is from."""

    thing: Thing
    place: Thing = ""


class Arrangement:
    """Its methods raise DuelError for a change that makes no sense."""

    def __init__(self, game: Game) -> None:
        self._game, self._rules, self._snapshot = game, game.rules, game.snapshot()
        self._spots = {
            things.place(spot): spot for spot in (*self._snapshot.tokens, *self._snapshot.cards)
        }
        self._cells = {
            things.cell(grid, name): (cells, index)
            for grid, cells in self._snapshot.cells.items()
            for index, name in enumerate(self._rules.places[grid].cell_names)
        }

    def game(self) -> Game:
        game = self._game
        return Game.arranged(
            self._rules, self._snapshot, settings=game.settings, extra_cards=game.extra_cards
        )

    def can_hold(self, held: Held) -> bool:
        return self.card_of(held) is not None or self.kind_of(held) is not None

    def card_of(self, held: Held) -> str | None:
        sort, id = things.parts(held.thing)
        return id if sort == "card" and id in self._game.cards else None

    def kind_of(self, held: Held) -> str | None:
        if held.thing in self._cells:
            cells, index = self._cells[held.thing]
            return cells[index]
        sort, id = things.parts(held.thing)
        return id if sort == "kind" and self._pile(held.place).get(id) else None

    def put(self, held: Held, target: Held) -> None:
        """Put a piece down in a place. On a cell or a card, the two trade places."""
        if card := self.card_of(held):
            self._put_card(card, target)
        elif kind := self.kind_of(held):
            self._put_token(kind, held, target)

    def count(self, counter: Spot, by: int) -> None:
        if counter not in self._snapshot.counters:
            raise DuelError(Diagnostic("web-cannot-go-there"))
        self._snapshot.counters[counter] += by

    def give_turn(self, seat: int) -> None:
        self._snapshot.turn = seat

    def choose_for(self, card: str, kind: str) -> None:
        """Say what the owner of a card chose on gaining it."""
        if kind not in self.kinds_to_choose(card):
            raise DuelError(Diagnostic("web-cannot-go-there"))
        self._snapshot.fields[card, chosen_field(self._rules, self._game.cards[card])] = kind

    def kinds_to_choose(self, card: str) -> tuple[str, ...]:
        field = chosen_field(self._rules, self._game.cards[card])
        spot = whereabouts(self._snapshot).get(card)
        is_active = spot is not None and self._rules.places[spot.id].active
        return self._rules.fields[field].kinds if field and is_active else ()

    def _pile(self, place: Thing) -> dict[str, int]:
        return self._snapshot.tokens.get(self._spots.get(place, Spot("")), {})

    def _put_token(self, kind: str, held: Held, target: Held) -> None:
        displaced = None
        if target.thing in self._cells:
            cells, index = self._cells[target.thing]
            displaced, cells[index] = cells[index], kind
        elif self._spots.get(target.place) in self._snapshot.tokens:
            self._add(target.place, {kind: 1})
        else:
            raise DuelError(Diagnostic("web-cannot-go-there"))
        if held.thing in self._cells:
            cells, index = self._cells[held.thing]
            cells[index] = displaced
            return
        self._add(held.place, {kind: -1})
        if displaced:
            self._add(held.place, {displaced: 1})

    def _add(self, place: Thing, counts: dict[str, int]) -> None:
        pile = Counter(self._pile(place))
        pile.update(counts)
        self._snapshot.tokens[self._spots[place]] = dict(+pile)

    def _put_card(self, card: str, target: Held) -> None:
        rows, spot = self._snapshot.cards, self._spots.get(target.place)
        if spot is None or spot not in rows:
            raise DuelError(Diagnostic("web-cannot-go-there"))
        source, other = whereabouts(self._snapshot).get(card), self.card_of(target)
        if other in rows[spot] and self._rules.places[spot.id].shows:
            assert other
            self._replace(other, card, spot, source)
        else:
            if source:
                rows[source].remove(card)
            is_a_deck = self._rules.places[spot.id].kind == "deck"
            rows[spot].insert(0 if is_a_deck else len(rows[spot]), card)
        self._settle_choice(card)

    def _replace(self, old: str, new: str, spot: Spot, source: Spot | None) -> None:
        """A row that is dealt to has only so much room, so the card that was there makes way."""
        rows = self._snapshot.cards
        at = rows[spot].index(old)
        if source:
            rows[source][rows[source].index(new)] = old
        rows[spot][at] = new
        self._settle_choice(old)

    def _settle_choice(self, card: str) -> None:
        """A card in play must have had its choice made, and any other must not."""
        key = card, chosen_field(self._rules, self._game.cards[card])
        if kinds := self.kinds_to_choose(card):
            self._snapshot.fields.setdefault(key, kinds[0])
        else:
            self._snapshot.fields.pop(key, None)

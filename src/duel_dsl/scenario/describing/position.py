"""A position at the start of a turn → the givens that rebuild it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Spot
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import HAND, Card, Place
from duel_dsl.scenario import english
from duel_dsl.scenario.arranging import arrange
from duel_dsl.scenario.describing.amounts import (
    say_amounts,
    say_cards,
    say_cells,
    say_counters,
    say_setting,
    totals_of,
)
from duel_dsl.scenario.describing.decks import describe_decks
from duel_dsl.scenario.describing.text import scenario_text
from duel_dsl.scenario.facts import Measure
from duel_dsl.scenario.grids import EMPTY
from duel_dsl.scenario.made_up import chosen_field, is_stand_in
from duel_dsl.scenario.printing import say_list, say_tokens
from duel_dsl.scenario.scene import Moment, quantity_of
from duel_dsl.scenario.script import read_script
from duel_dsl.scenario.suite import cases_in_text

MOST_CELLS_LISTED = 6
"""A grid that holds more is drawn."""


class Indescribable(DuelError):
    """A position that no givens rebuild."""


def names_from(game: Game) -> tuple[str, ...]:
    """What a scenario that starts from this position calls players 0 and 1."""
    return english.PLAYERS[::-1] if game.snapshot().turn else english.PLAYERS


def describe_position(game: Game, *, exact: bool = False) -> list[str]:
    """Givens that rebuild the position, with `player` for whoever is to play. Raises Indescribable.

    They leave out what the blank position implies. With `exact` they speak of every place and counter instead, so they
    win over a background, and mean the same when a pack changes what is in the box.
    """
    if game.result or not game.turn_is_fresh:
        when = "is over" if game.result else "is partway through a turn"
        raise Indescribable(f"Givens describe the start of a turn, and this game {when}.")
    givens = list(_Describer(game, exact).givens())
    if not _rebuilds(givens, game):
        raise Indescribable(
            "The rules have left something in this position that givens have no sentence for."
        )
    return givens


def same_position(one: Game, other: Game) -> bool:
    """Whether two games look alike from the seat of whoever is to play. Chance to come is no part of that."""
    return one.settings == other.settings and _seen_from_the_turn(one) == _seen_from_the_turn(other)


def _rebuilds(givens: Sequence[str], game: Game) -> bool:
    (case,) = cases_in_text(scenario_text("", [("given", given) for given in givens]))
    script = read_script(case, game.rules)
    try:
        rebuilt = arrange(script)
    except DuelError:
        return False
    twin = Game.arranged(
        game.rules, game.snapshot(), settings=game.settings, extra_cards=game.extra_cards
    )
    return (
        not script.problems and same_position(rebuilt, game) and twin.unfinished == game.unfinished
    )


def _seen_from_the_turn(game: Game) -> dict[object, Any]:
    moment, rules = Moment(game), game.rules
    snapshot = moment.snapshot

    def seat(spot: Spot) -> Spot:
        return spot if spot.player is None else spot._replace(player=spot.player ^ snapshot.turn)

    def cards(spot: Spot) -> list[str]:
        return (
            moment.cards(spot)
            if rules.places[spot.id].kind == "deck"
            else sorted(moment.cards(spot))
        )

    return {
        "started": snapshot.starter ^ snapshot.turn,
        "tokens": {seat(spot): counts for spot, counts in snapshot.tokens.items()},
        "cells": snapshot.cells,
        "cards": {seat(spot): cards(spot) for spot in snapshot.cards},
        "counters": {seat(spot): value for spot, value in snapshot.counters.items()},
        "fields": snapshot.fields,
        "totals": [
            quantity_of(game, seat ^ snapshot.turn, total)
            for seat in (0, 1)
            for total in totals_of(rules)
        ],
    }


class _Describer:
    def __init__(self, game: Game, exact: bool) -> None:
        self.game, self.rules, self.exact = game, game.rules, exact
        self.moment = Moment(game)
        self.snapshot = self.moment.snapshot
        self.names = names_from(game)

    def givens(self) -> Iterator[str]:
        yield from (
            say_setting(id, value)
            for id, value in self.game.settings.items()
            if value != self.rules.settings[id]
        )
        yield from (
            self._made_up(card) for card in self.game.extra_cards if not is_stand_in(card.id)
        )
        for grid in self.snapshot.cells:
            yield from self._grid(self.rules.places[grid])
        for player in (self.snapshot.turn, 1 - self.snapshot.turn):
            yield from self._player(player)
        for spot in self.snapshot.tokens:
            if spot.player is None:
                yield from self._pile(spot)
        yield from describe_decks(self.moment, exact=self.exact)
        yield from self._fields()
        yield from self._counters("game", None)
        if self.exact or self.snapshot.starter != self.snapshot.turn:
            yield f"{self.names[self.snapshot.starter]} started"

    def _has(self, subject: str, amounts: dict[Measure, int]) -> Iterator[str]:
        if amounts:
            yield f"{subject} has {say_amounts(self.rules, amounts)}"

    def _made_up(self, card: Card) -> str:
        looks, price, features = [], "", []
        if not self.rules.card_types[card.type].default:
            looks.append(card.type)
        for id, value in card.fields.items():
            field = self.rules.fields[id]
            if field.type == "tokens":
                price = f" costing {say_tokens(value)}"
            elif field.type == "kind":
                looks.append(value)
            elif field.required:
                looks.append(f"{id} {value}")
            else:
                features.append(say_amounts(self.rules, {Measure("field", id): value}))
        features += card.abilities
        having = f" with {say_list(features)}" if features else ""
        return f"card {card.id} is {' '.join(looks or [card.type])}{price}{having}"

    def _grid(self, grid: Place) -> Iterator[str]:
        cells = self.snapshot.cells[grid.id]
        held = [(name, kind) for name, kind in zip(grid.cell_names, cells, strict=True) if kind]
        if not held:
            yield from [f"{grid.says} is empty"] if self.exact else []
        elif self.exact or len(held) > MOST_CELLS_LISTED:
            rows = (
                cells[start : start + grid.columns] for start in range(0, len(cells), grid.columns)
            )
            yield "\n".join([grid.says, *(" ".join(kind or EMPTY for kind in row) for row in rows)])
        else:
            yield f"{grid.says} has {say_cells(held)}"

    def _player(self, player: int) -> Iterator[str]:
        yield from self._pile(Spot(HAND, player))
        for row in self.rules.places.values():
            if row.per_player and row.kind == "row":
                spot = Spot(row.id, player)
                if (cards := self.moment.cards(spot)) or self.exact:
                    only = "only " if cards and self.exact else ""
                    yield f"{self.names[player]} {row.says} {only}{say_cards(self.moment, spot, cards)}"
        yield from self._has(self.names[player], self._stood_in_for(player))
        yield from self._counters(self.names[player], player)

    def _pile(self, spot: Spot) -> Iterator[str]:
        subject = (
            self.rules.places[spot.id].says if spot.player is None else self.names[spot.player]
        )
        held = self.snapshot.tokens[spot]
        if self.exact:
            yield self._whole_pile(subject, spot)
            return
        blank = {
            id: self._left_for_home(id)
            for id, kind in self.rules.kinds.items()
            if Spot(kind.home) == spot
        }
        differing = (kind for kind in self.rules.kinds if held.get(kind, 0) != blank.get(kind, 0))
        if amounts := {Measure("kind", kind): held.get(kind, 0) for kind in differing}:
            yield from self._has(subject, amounts) if held else [f"{subject} is empty"]

    def _whole_pile(self, subject: str, spot: Spot) -> str:
        held, kinds = self.snapshot.tokens[spot], self.rules.kinds.values()
        if not held and spot.player is None:
            return f"{subject} is empty"
        homed = {kind.marker for kind in kinds if kind.home == spot.id} or {False, True}
        tokens = {
            Measure("kind", kind.id): held[kind.id]
            for kind in kinds
            if kind.id in held and not kind.marker
        }
        markers = {
            Measure("kind", kind.id): held.get(kind.id, 0)
            for kind in kinds
            if kind.marker and True in homed
        }
        none = {Measure("tokens"): 0} if False in homed else {}
        return f"{subject} has {'only ' if tokens else ''}{say_amounts(self.rules, (tokens or none) | markers)}"

    def _left_for_home(self, kind: str) -> int:
        home = Spot(self.rules.kinds[kind].home)
        in_piles = sum(
            held.get(kind, 0) for spot, held in self.snapshot.tokens.items() if spot != home
        )
        return (
            self.rules.kinds[kind].count
            - in_piles
            - sum(cells.count(kind) for cells in self.snapshot.cells.values())
        )

    def _stood_in_for(self, player: int) -> dict[Measure, int]:
        held = (
            card
            for spot, cards in self.snapshot.cards.items()
            if spot.player == player
            for card in cards
        )
        stand_ins = [self.game.cards[card].fields for card in held if is_stand_in(card)]

        def is_supplied(total: Measure) -> bool:
            quantity = self.rules.quantities[total.id]
            return any(
                quantity.sums in card and card.get(quantity.by) == total.part for card in stand_ins
            )

        return {
            total: quantity_of(self.game, player, total)
            for total in totals_of(self.rules)
            if is_supplied(total)
        }

    def _counters(self, subject: str, player: int | None) -> Iterator[str]:
        if counters := say_counters(self.moment, player, every=self.exact):
            yield f"{subject} has {counters}"

    def _fields(self) -> Iterator[str]:
        for (card, field), value in self.snapshot.fields.items():
            if isinstance(value, int) and field != chosen_field(self.rules, self.game.cards[card]):
                yield from self._has(card, {Measure("field", field): value})

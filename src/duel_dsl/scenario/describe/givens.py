"""Describes a position at the start of a turn, as the givens that rebuild it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Player, Spot
from duel_dsl.errors import DuelError
from duel_dsl.ir.ruleset import HAND, Card, Place
from duel_dsl.language import facts
from duel_dsl.language.facts import Cell, Extent, Fact, Holder, Measure, exactly
from duel_dsl.scenario.describe.changes import cells_by_kind, counter_holder, named_cards
from duel_dsl.scenario.given.arrange import arrange, cards_by_deck, script_of
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import LivePosition, Position, is_stand_in, totals_of

MOST_CELLS_LISTED = 6
"""A grid that holds more is drawn."""


class Indescribable(DuelError):
    """A position that no givens rebuild."""


def describe_position(game: Game, *, exact: bool = False) -> list[Fact]:
    """Givens that rebuild the position, with whoever is to play in seat 0. Raises Indescribable.

    They leave out what the blank position implies. With `exact` they speak of every place and counter
    instead, so they win over a background, and mean the same when a pack changes what is in the box.
    """
    if game.result:
        raise Indescribable(Diagnostic("describe-game-over"))
    if not game.turn_is_fresh:
        raise Indescribable(Diagnostic("describe-midway"))
    givens = list(_Describer(game, exact, _seen_from_the_turn(game)).givens())
    if not _rebuilds(givens, game):
        raise Indescribable(Diagnostic("indescribable"))
    return givens


def describe_seated(game: Game) -> list[Fact]:
    """Givens for a position at the start of a turn, in which every player keeps their seat.

    They are not tried, so a position that cannot exist is refused, with its reason, when they are.
    """
    position = LivePosition(game)
    givens = list(_Describer(game, False, position).givens())
    to_play = facts.ToPlay(position.snapshot.turn, fresh=False)
    return [*givens, to_play] if to_play.player and to_play not in givens else givens


def same_position(one: Game, other: Game) -> bool:
    """Whether two games look alike from the seat of whoever is to play. Chance to come is no part of that."""
    return one.settings == other.settings and _essentials(one) == _essentials(other)


def _seen_from_the_turn(game: Game) -> Position:
    """The position with the seats renumbered, so that whoever is to play sits in seat 0."""
    live = LivePosition(game)
    snapshot, seats = live.snapshot, game.rules.seats
    # Seats that the rules name are not alike, so they keep their numbers.
    seen_from = partial(seats.seen_from, 0 if seats.named else snapshot.turn)

    def renumbered(by_spot: Mapping[Spot, Any]) -> dict[Spot, Any]:
        moved = {
            spot._replace(player=seen_from(spot.player)): held
            for spot, held in by_spot.items()
            if spot.player is not None
        }
        return {**by_spot, **moved}

    turned = replace(
        snapshot,
        tokens=renumbered(snapshot.tokens),
        cards=renumbered(snapshot.cards),
        counters=renumbered(snapshot.counters),
        fields={
            key: Player(seen_from(value.seat)) if isinstance(value, Player) else value
            for key, value in snapshot.fields.items()
        },
        known=frozenset((card, seen_from(seat)) for card, seat in snapshot.known),
        starter=seen_from(snapshot.starter),
        turn=seen_from(snapshot.turn),
    )
    return Position(game.rules, game.cards, turned, renumbered(live.totals))


def _essentials(game: Game) -> object:
    """Stand-ins count by what they supply, and the cards of a row in any order."""
    position, rules = _seen_from_the_turn(game), game.rules
    cards = {
        spot: position.cards(spot)
        if rules.places[spot.id].kind == "deck"
        else sorted(position.cards(spot))
        for spot in position.snapshot.cards
    }
    totals = [position.quantity(seat, total) for seat in rules.seats for total in totals_of(rules)]
    return replace(position.snapshot, cards=cards), totals


def _rebuilds(givens: Sequence[Fact], game: Game) -> bool:
    try:
        rebuilt = arrange(script_of(game.rules, givens))
    except DuelError:
        return False
    twin = Game.arranged(
        game.rules, game.snapshot(), settings=game.settings, extra_cards=game.extra_cards
    )
    return same_position(rebuilt, game) and twin.unfinished == game.unfinished


class _Describer:
    def __init__(self, game: Game, exact: bool, position: Position) -> None:
        self.game, self.rules, self.exact = game, game.rules, exact
        self.position = position
        self.snapshot = self.position.snapshot

    def givens(self) -> Iterator[Fact]:
        for id, value in self.game.settings.items():
            if value != self.rules.settings[id]:
                yield facts.SettingIs(id, value)
        yield from (
            self._custom(card) for card in self.game.extra_cards if not is_stand_in(card.id)
        )
        for grid in self.snapshot.cells:
            yield from self._grid(self.rules.places[grid])
        for seat in self.rules.seats:
            yield from self._player(seat)
        for spot in self.snapshot.tokens:
            if spot.player is None:
                yield from self._pile(spot)
        yield from self._rows_and_decks()
        yield from self._fields()
        yield from self._counters(None)
        if self.rules.reads_turn_number and (self.exact or self.snapshot.turn_number > 1):
            yield facts.TurnIs(self.snapshot.turn_number)
        if self.exact or self.snapshot.starter:
            yield facts.Started(self.snapshot.starter)

    def _holder(self, spot: Spot) -> Holder:
        return Holder.of_place(self.rules.places[spot.id], spot.player)

    def _cards(self, spot: Spot, cards: Iterable[str], extent: Extent = "among") -> facts.Cards:
        return facts.Cards(self._holder(spot), named_cards(self.position, spot, cards), extent)

    def _custom(self, card: Card) -> facts.CustomCard:
        fields = sorted(
            map(self.rules.fields.__getitem__, card.fields), key=lambda field: not field.required
        )
        values = {
            type: {each.id: card.fields[each.id] for each in fields if each.type == type}
            for type in ("number", "kind", "tokens")
        }
        kind, price = (next(iter(values[type].values()), None) for type in ("kind", "tokens"))
        return facts.CustomCard(
            card.id,
            None if self.rules.card_types[card.type].default and card.fields else card.type,
            kind,
            exactly({Measure("field", id): number for id, number in values["number"].items()}),
            None
            if price is None
            else exactly({Measure("kind", id): count for id, count in price.items()}),
            card.abilities,
        )

    def _grid(self, grid: Place) -> Iterator[Fact]:
        cells = [Cell(name, kind) for name, kind in self.position.cells(grid.id).items()]
        held = [cell for cell in cells if cell.kind]
        if not held:
            yield from [facts.IsEmpty(Holder.of_place(grid))] if self.exact else []
        elif self.exact or len(held) > MOST_CELLS_LISTED:
            yield facts.Cells(grid.id, tuple(cells), drawn=True)
        else:
            yield cells_by_kind(grid.id, held)

    def _player(self, seat: int) -> Iterator[Fact]:
        yield from self._pile(Spot(HAND, seat))
        for spot in self.snapshot.tokens:
            if spot.player == seat and spot.id != HAND:
                yield from self._pile(spot)
        for spot in self.snapshot.cards:
            if spot.player == seat and ((cards := self.position.cards(spot)) or self.exact):
                yield self._cards(spot, cards, "only" if self.exact else "among")
        yield from _has(Holder.of_player(seat), self._stood_in_for(seat))
        yield from self._counters(seat)
        if known := sorted(card for card, knower in self.snapshot.known if knower == seat):
            yield facts.Sees(seat, tuple(map(facts.NamedCard, known)), seen=True)

    def _pile(self, spot: Spot) -> Iterator[Fact]:
        held, kinds = self.snapshot.tokens[spot], self.rules.kinds
        if self.exact:
            yield self._whole_pile(spot)
            return
        blank = {
            id: self._left_for_home(id) for id, kind in kinds.items() if Spot(kind.home) == spot
        }
        differing = [kind for kind in kinds if held.get(kind, 0) != blank.get(kind, 0)]
        if differing and not held:
            yield facts.IsEmpty(self._holder(spot))
        else:
            yield from _has(
                self._holder(spot), {Measure("kind", kind): held.get(kind, 0) for kind in differing}
            )

    def _whole_pile(self, spot: Spot) -> Fact:
        held, kinds = self.snapshot.tokens[spot], self.rules.kinds.values()
        if not held and spot.player is None:
            return facts.IsEmpty(self._holder(spot))
        # A pile that is home only to tokens takes no marker, and the other way round.
        at_home = [kind for kind in kinds if kind.home == spot.id] or kinds
        tokens = {
            Measure("kind", kind.id): held[kind.id] for kind in self.rules.tokens if kind.id in held
        }
        amounts = dict(tokens)
        if not tokens and not all(kind.marker for kind in at_home):
            amounts[Measure("tokens")] = 0
        if any(kind.marker for kind in at_home):
            amounts |= {
                Measure("kind", kind.id): held.get(kind.id, 0) for kind in kinds if kind.marker
            }
        return facts.Has(self._holder(spot), exactly(amounts), only=bool(tokens))

    def _left_for_home(self, id: str) -> int:
        kind = self.rules.kinds[id]
        in_piles = sum(
            held.get(id, 0)
            for spot, held in self.snapshot.tokens.items()
            if spot != Spot(kind.home)
        )
        return (
            kind.count - in_piles - sum(cells.count(id) for cells in self.snapshot.cells.values())
        )

    def _stood_in_for(self, seat: int) -> dict[Measure, int]:
        spots = [spot for spot in self.snapshot.cards if spot.player == seat]
        stand_ins = [
            self.game.cards[card].fields for spot in spots for card in self.position.stand_ins(spot)
        ]

        def is_supplied(total: Measure) -> bool:
            quantity = self.rules.quantities[total.id]
            return any(
                quantity.sums in card and card.get(quantity.by) == total.part for card in stand_ins
            )

        return {
            total: self.position.quantity(seat, total)
            for total in totals_of(self.rules)
            if is_supplied(total)
        }

    def _counters(self, seat: int | None) -> Iterator[Fact]:
        counters = {
            Measure("counter", spot.id): value
            for spot, value in self.snapshot.counters.items()
            if spot.player == seat and (self.exact or value != self.rules.counters[spot.id].starts)
        }
        return _has(counter_holder(Spot("", seat)), counters)

    def _fields(self) -> Iterator[Fact]:
        for (card, field), value in self.snapshot.fields.items():
            if isinstance(value, Player):
                yield facts.NamesPlayer(card, field, value.seat)
            elif isinstance(value, int) and field != chosen_field(
                self.rules, self.game.cards[card]
            ):
                yield from _has(Holder.of_card(card), {Measure("field", field): value})

    # The cards that no player holds

    def _rows_and_decks(self) -> Iterator[Fact]:
        decks = cards_by_deck(self.rules)
        taken_whole: set[str] = set()
        for row in self.rules.places.values():
            if row.kind == "row" and not row.per_player and (self.exact or not self._is_blank(row)):
                cards = self.position.cards(Spot(row.id))
                yield (
                    self._cards(Spot(row.id), cards)
                    if cards
                    else facts.IsEmpty(Holder.of_place(row))
                )
                taken_whole |= {
                    deck for deck, room in row.shows if row.starts_full and len(decks[deck]) <= room
                }
        for deck in decks:
            yield from self._deck(Spot(deck), gone=deck in taken_whole)

    def _unplaced(self, deck: str, apart_from: str = "") -> list[str]:
        """The deck's own cards that lie in no row."""
        rows = (
            spot
            for spot in self.snapshot.cards
            if self.rules.places[spot.id].kind == "row" and spot.id != apart_from
        )
        placed = {card for row in rows for card in self.snapshot.cards[row]}
        return [card for card in cards_by_deck(self.rules)[deck] if card not in placed]

    def _is_blank(self, row: Place) -> bool:
        """Whether a scenario that said nothing of this row, or of its decks, would find them so."""
        dealt: list[str] = []
        for deck, count in row.shows if row.starts_full else ():
            left = self._unplaced(deck, apart_from=row.id)
            if self.position.cards(Spot(deck)) != left[count:]:
                return False
            dealt += left[:count]
        return sorted(self.position.cards(Spot(row.id))) == sorted(dealt)

    def _deck(self, deck: Spot, *, gone: bool) -> Iterator[Fact]:
        """A deck is `gone` if a given for its row leaves the rest of its cards out of play."""
        cards, unplaced = self.position.cards(deck), self._unplaced(deck.id)
        if not self.exact and cards == ([] if gone else unplaced):
            return
        if not cards:
            yield facts.IsEmpty(self._holder(deck))
        elif self.exact or not set(unplaced) <= set(cards):
            yield self._cards(deck, cards, "whole")
        else:
            yield self._cards(deck, _out_of_order(cards, unplaced) or cards[:1], "top")


def _has(holder: Holder, counts: Mapping[Measure, int]) -> Iterator[Fact]:
    if counts:
        yield facts.Has(holder, exactly(counts))


def _out_of_order(cards: list[str], usual: list[str]) -> list[str]:
    """The fewest top cards under which the others lie in their usual order."""
    rank = {card: index for index, card in enumerate(usual)}
    depth, below = len(cards), len(usual)
    while depth and rank.get(cards[depth - 1], below) < below:
        depth -= 1
        below = rank[cards[depth]]
    return cards[:depth]

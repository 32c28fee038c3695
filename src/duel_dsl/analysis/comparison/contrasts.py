"""Compares two games that should look alike, and proposes the facts that tell them apart."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from duel_dsl.analysis.comparison.clauses import has, restated
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import Ruleset, per_ruleset
from duel_dsl.ir.types import NUMBER
from duel_dsl.language import facts
from duel_dsl.language.facts import (
    THE_GAME,
    Cell,
    Count,
    Fact,
    Holder,
    Measure,
    MovePhrase,
    NamedCard,
)
from duel_dsl.scenario.describe.changes import describe_standing
from duel_dsl.scenario.given.arrange import cards_by_deck
from duel_dsl.scenario.position import LivePosition, totals_of

MOVES_TOLD = 5

Countable = tuple[Holder, Measure]


class Contrast:
    """One moment of both games. The old one is under the first rules, and the new the second."""

    def __init__(self, first: Game, second: Game) -> None:
        self._old, self._new = LivePosition(first), LivePosition(second)
        self._rules = second.rules
        self._old_moves = {_key(move): move for move in first.moves()}
        self._new_moves = {_key(move): move for move in second.moves()}

    def shared_moves(self) -> list[Move]:
        return [move for key, move in self._new_moves.items() if key in self._old_moves]

    def proposals(self) -> Iterator[Fact]:
        """Facts of the second rules that may be false in the old game, the most telling first."""
        decks_alike = not self._only_the_old_deck_ran_out()
        yield from self._results()
        yield from self._standing() if decks_alike else ()
        yield from self._counts(with_cards=decks_alike)
        yield from self._cards() if decks_alike else ()
        yield from self._sights()
        yield from self._moves() if decks_alike else ()
        yield from self._cells()

    def _only_the_old_deck_ran_out(self) -> bool:
        """From then on the games differ by a thicker deck, which shows nothing of its new cards."""
        decks = (place.id for place in self._rules.places.values() if place.kind == "deck")
        return any(
            self._added_to(deck) and self._old.snapshot.cards.get(Spot(deck)) == []
            for deck in decks
        )

    def _results(self) -> Iterator[Fact]:
        old, new = self._old.game, self._new.game
        if old.result != new.result:
            winners, by = (new.result.winners, new.result.by) if new.result else ((), ())
            for seat in winners:
                yield facts.Wins(seat)
                yield from (facts.Wins(seat, id, only=True) for id in by)
            yield from describe_standing(new) if new.result else [facts.GoesOn()]
            for seat in old.result.winners if old.result else ():
                if seat not in winners:
                    yield facts.Not(facts.Wins(seat))

    def _standing(self) -> Iterator[Fact]:
        old, new = self._old.game, self._new.game
        if old.result == new.result and _waiting_for(old) != _waiting_for(new):
            yield from describe_standing(new)

    def _counts(self, *, with_cards: bool) -> Iterator[Fact]:
        old, new = self._old, self._new
        in_the_first = _countables(old.rules)
        for holder, measure in _countables(self._rules):
            if (holder, measure) in in_the_first and (with_cards or measure != Measure("cards")):
                count = new.count(holder, measure)
                gap = count - old.count(holder, measure)
                if gap and not (holder.sort == "deck" and gap == self._added_to(holder.spot.id)):
                    yield has(holder, count, measure)
        for card, field in old.snapshot.fields | new.snapshot.fields:
            if card in self._rules.cards and field in self._rules.fields:
                value = new.field(card, field)
                if isinstance(value, int) and old.snapshot.fields.get((card, field)) != value:
                    yield has(Holder.of_card(card), value, Measure("field", field))

    def _added_to(self, deck: str) -> int:
        """How many cards only the second rules have. A deck that is so much thicker shows no rule."""
        if self._rules.cards.keys() <= self._old.rules.cards.keys():
            return 0
        return sum(card not in self._old.rules.cards for card in cards_by_deck(self._rules)[deck])

    def _cards(self) -> Iterator[Fact]:
        for spot, cards in self._new.snapshot.cards.items():
            if self._old.snapshot.cards.get(spot, cards) != cards:
                yield from self._cards_at(spot)

    def _cards_at(self, spot: Spot) -> Iterator[Fact]:
        old, new = self._old.cards(spot), self._new.cards(spot)
        holder = Holder.of_place(self._rules.places[spot.id], spot.player)
        if holder.sort != "deck":
            yield from (facts.Cards(holder, (NamedCard(card),)) for card in new if card not in old)
            return
        pairs = enumerate(zip(old, new, strict=False), 1)
        first_difference = next((depth for depth, (one, other) in pairs if one != other), 0)
        if new and old[-1:] != new[-1:] and first_difference != 1:
            yield facts.Cards(holder, (NamedCard(new[-1]),), "bottom")
        if first_difference:
            yield facts.Cards(holder, tuple(map(NamedCard, new[:first_difference])), "top")

    def _sights(self) -> Iterator[Fact]:
        old, new = self._old.game, self._new.game
        for spot, seat in product(self._new.snapshot.cards, self._rules.seats):
            seen = new.sees_into(seat, spot)
            if spot.id in old.rules.places and seen != old.sees_into(seat, spot):
                for card in self._new.cards(spot):
                    yield facts.Sees(seat, (NamedCard(card),), seen)

    def _moves(self) -> Iterator[Fact]:
        old, new = self._old.game, self._new.game
        for move in _only_in(self._new_moves, self._old_moves, old.rules):
            yield facts.Can(new.player or 0, MovePhrase.of(move))
        for move in _only_in(self._old_moves, self._new_moves, new.rules):
            player, phrase = old.player or 0, MovePhrase.of(move)
            with suppress(SentenceError):
                yield restated(facts.Cannot(player, phrase), old.rules, new.rules)
                yield restated(facts.Ways(player, phrase, Count(0)), old.rules, new.rules)

    def _cells(self) -> Iterator[Fact]:
        for grid, cells in self._new.snapshot.cells.items():
            if self._old.snapshot.cells.get(grid, cells) != cells:
                old = self._old.cells(grid)
                for name, kind in self._new.cells(grid).items():
                    if old.get(name, kind) != kind:
                        yield facts.Cells(grid, (Cell(name, kind),))


def _waiting_for(game: Game) -> object:
    return game.player, game.turn_is_fresh, game.on_offer[:1]


def _only_in(
    ours: dict[object, Move], theirs: dict[object, Move], their_rules: Ruleset
) -> Iterator[Move]:
    """A few of the moves that the other rules have a sentence for, and do not allow here."""
    alone = (move for key, move in ours.items() if key not in theirs)
    return islice((move for move in alone if move.rule in their_rules.moves), MOVES_TOLD)


def _key(move: Move) -> object:
    return move.rule, *((id, _unordered(value)) for id, value in move.details.items())


def _unordered(value: object) -> object:
    return frozenset(value.items()) if isinstance(value, dict) else value


@per_ruleset
def _countables(rules: Ruleset) -> dict[Countable, None]:
    """All that a fact can count, in order."""
    tokens = [*(Measure("kind", id) for id in rules.kinds), Measure("tokens")]
    quantities = [
        Measure("quantity", each.id)
        for each in rules.quantities.values()
        if each.says and each.type == NUMBER and not each.parameters[1:]
    ]
    counters = {
        Measure("counter", each.id): each.of == "player" for each in rules.counters.values()
    }
    of_a_player = [*tokens, *quantities, *totals_of(rules), *filter(counters.get, counters)]
    found = list(product(map(Holder.of_player, rules.seats), of_a_player))
    found += [(THE_GAME, counter) for counter, per_player in counters.items() if not per_player]
    for place in rules.places.values():
        holders = [Holder.of_place(place, owner) for owner in rules.seats.owners(place.per_player)]
        if place.kind in ("deck", "row"):
            found += product(holders, [Measure("cards")])
        elif not place.per_player:
            found += product(holders, tokens)
    return dict.fromkeys(found)

"""Two games that should look alike → facts that may hold in the second and not in the first."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Spot
from duel_dsl.ir.ruleset import HAND, Ruleset
from duel_dsl.ir.types import NUMBER
from duel_dsl.scenario.describing.amounts import say_amount, totals_of
from duel_dsl.scenario.describing.changes import describe_standing
from duel_dsl.scenario.english import PLAYERS
from duel_dsl.scenario.facts import Holder, Measure
from duel_dsl.scenario.printing import say_move
from duel_dsl.scenario.scene import Moment

MOVES_TOLD = 5


class Comparison:
    """One moment of both games."""

    def __init__(self, first: Game, second: Game) -> None:
        self.old, self.new = Moment(first), Moment(second)
        self.rules = second.rules
        self._old_moves, self._new_moves = (
            {_key(move): move for move in game.moves()} for game in (first, second)
        )

    def shared_moves(self) -> list[Move]:
        return [move for key, move in self._new_moves.items() if key in self._old_moves]

    def facts(self) -> Iterator[str]:
        """The most telling first. Some use words that only one of the two knows."""
        for source in (
            self._standing,
            self._counts,
            self._cards,
            self._sights,
            self._moves,
            self._cells,
        ):
            yield from source()

    def _standing(self) -> Iterator[str]:
        old, new = self.old.game, self.new.game
        if old.result != new.result:
            if new.result and new.result.winner is not None:
                yield f"{PLAYERS[new.result.winner]} wins"
                yield from (
                    f"{PLAYERS[new.result.winner]} wins only by {id}" for id in new.result.by
                )
            yield from describe_standing(new) if new.result else ["game goes on"]
        elif (old.player, old.turn_is_fresh, old.on_offer[:1]) != (
            new.player,
            new.turn_is_fresh,
            new.on_offer[:1],
        ):
            yield from describe_standing(new)

    def _counts(self) -> Iterator[str]:
        for holder, measure in _countable_in_both(self.old.game.rules, self.rules):
            if (count := self.new.count(holder, measure)) != self.old.count(holder, measure):
                yield _say_count(self.rules, holder, measure, count)
        for card, field in {**self.old.snapshot.fields, **self.new.snapshot.fields}:
            if card in self.rules.cards and field in self.rules.fields:
                yield from self._field(card, field)

    def _field(self, card: str, field: str) -> Iterator[str]:
        value = self.new.field(card, field)
        if isinstance(value, int) and self.old.snapshot.fields.get((card, field)) != value:
            yield f"{card} has {say_amount(self.rules, value, Measure('field', field))}"

    def _cards(self) -> Iterator[str]:
        for spot, cards in self.new.snapshot.cards.items():
            if self.old.snapshot.cards.get(spot, cards) != cards:
                yield from self._cards_at(spot, self.old.cards(spot), self.new.cards(spot))

    def _cards_at(self, spot: Spot, old: list[str], new: list[str]) -> Iterator[str]:
        place = self.rules.places[spot.id]
        if place.kind == "deck":
            depth = next(
                (
                    at
                    for at, pair in enumerate(zip(old, new, strict=False), 1)
                    if pair[0] != pair[1]
                ),
                0,
            )
            if new and old[-1:] != new[-1:] and depth != 1:
                yield f"{place.says} ends with {new[-1]}"
            if depth:
                yield f"{place.says} starts with {', '.join(new[:depth])}"
        else:
            holds = (
                f"{place.says} shows"
                if spot.player is None
                else f"{PLAYERS[spot.player]} {place.says}"
            )
            yield from (f"{holds} {card}" for card in new if card not in old)

    def _sights(self) -> Iterator[str]:
        old, new = self.old.game, self.new.game
        for spot, cards in self.new.snapshot.cards.items():
            for player, name in enumerate(PLAYERS) if cards and spot.id in old.rules.places else ():
                if (sees := new.sees_into(player, spot)) != old.sees_into(player, spot):
                    yield from (
                        f"{name} {'sees' if sees else 'does not see'} {card}"
                        for card in self.new.cards(spot)
                    )

    def _moves(self) -> Iterator[str]:
        old, new = self.old.game, self.new.game
        gained = (move for key, move in self._new_moves.items() if key not in self._old_moves)
        for move in islice((move for move in gained if move.rule in old.rules.moves), MOVES_TOLD):
            yield f"{PLAYERS[new.player or 0]} can {say_move(self.rules, move)}"
        lost = (move for key, move in self._old_moves.items() if key not in self._new_moves)
        for move in islice((move for move in lost if move.rule in self.rules.moves), MOVES_TOLD):
            name, said = PLAYERS[old.player or 0], say_move(old.rules, move)
            yield from (f"{name} cannot {said}", f"{name} has no ways to {said}")

    def _cells(self) -> Iterator[str]:
        for id, cells in self.new.snapshot.cells.items():
            if self.old.snapshot.cells.get(id, cells) != cells:
                grid = self.rules.places[id]
                old = dict(
                    zip(self.old.game.rules.places[id].cell_names, self.old.cells(id), strict=True)
                )
                changed = (
                    pair for pair in zip(grid.cell_names, cells, strict=True) if pair[0] in old
                )
                yield from (
                    f"{grid.says} has {kind or 'nothing'} at {at}"
                    for at, kind in changed
                    if old[at] != kind
                )


def _key(move: Move) -> object:
    return move.rule, *((id, _unordered(value)) for id, value in move.details.items())


def _unordered(value: object) -> object:
    return frozenset(value.items()) if isinstance(value, dict) else value


def _say_count(rules: Ruleset, holder: Holder, measure: Measure, count: int) -> str:
    if measure.sort != "cards":
        return f"{holder.name} has {say_amount(rules, count, measure)}"
    opening = (
        f"{holder.name} has"
        if holder.spot.player is None
        else f"{PLAYERS[holder.spot.player]} {holder.name}"
    )
    return f"{opening} {count or 'no'} card{'' if count == 1 else 's'}"


@lru_cache(maxsize=4)
def _countable_in_both(first: Ruleset, second: Ruleset) -> list[tuple[Holder, Measure]]:
    known = set(_countable(first))
    return [each for each in dict.fromkeys(_countable(second)) if each in known]


def _countable(rules: Ruleset) -> Iterator[tuple[Holder, Measure]]:
    tokens = [*(Measure("kind", id) for id in rules.kinds), Measure("tokens")]
    plain = (each for each in rules.quantities.values() if each.says and each.type == NUMBER)
    quantities = [
        *(Measure("quantity", each.id) for each in plain if not each.parameters[1:]),
        *totals_of(rules),
    ]
    for player, name in enumerate(PLAYERS):
        counters = [
            Measure("counter", each.id) for each in rules.counters.values() if each.of == "player"
        ]
        yield from (
            (Holder("player", Spot(HAND, player), name), each)
            for each in (*tokens, *quantities, *counters)
        )
    for counter in rules.counters.values():
        if counter.of != "player":
            yield Holder("game", Spot(""), "game"), Measure("counter", counter.id)
    for place in rules.places.values():
        if place.kind in ("deck", "row"):
            spots = [Spot(place.id, player) for player in ((0, 1) if place.per_player else (None,))]
            yield from ((Holder(place.kind, spot, place.says), Measure("cards")) for spot in spots)
        elif not place.per_player:
            yield from (
                (Holder(place.kind, Spot(place.id), place.says), measure) for measure in tokens
            )

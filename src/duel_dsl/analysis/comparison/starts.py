"""Starting positions for a search: taken from whole games, or made up near the rules' numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from duel_dsl.analysis.comparison.clauses import clauses_of, has
from duel_dsl.engine.game import Game
from duel_dsl.ir.ruleset import Card, Place, Ruleset
from duel_dsl.ir.seats import USUAL_COUNT
from duel_dsl.language import facts
from duel_dsl.language.facts import THE_GAME, Cell, Fact, Holder, Measure, NamedCard
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import totals_of

T = TypeVar("T")

LARGEST_THRESHOLD = 200
LONGEST_GAME = 120
"""In moves, before a position is taken from it."""


def from_a_game(rules: Ruleset, chance: Random) -> list[Fact]:
    """The start of some turn of a game played at random. Raises DuelError."""
    game = Game.new(rules, chance.randrange(2**32))
    latest = game.copy()
    for _ in range(chance.randrange(LONGEST_GAME)):
        game.play(game.random_move(chance))
        if game.result:
            break
        if game.turn_is_fresh:
            latest = game.copy()
    return clauses_of(latest)


class Inventor:
    """Makes up positions from what both sets of rules have. Some turn out to be impossible.

    `suspects` are cards to bring in often, beside those that the two rules print differently.
    """

    def __init__(
        self, first: Ruleset, second: Ruleset, chance: Random, suspects: Sequence[str] = ()
    ) -> None:
        self._first, self._rules, self._chance = first, second, chance
        self._players = [Holder.of_player(seat) for seat in second.seats]
        self._box = {
            id: min(kind.count, first.kinds[id].count)
            for id, kind in second.kinds.items()
            if id in first.kinds
        }
        self._places = [place for place in second.places.values() if place.id in first.places]
        self._cards = [card for card in second.cards.values() if card.id in first.cards]
        self._suspects = [
            card
            for card in self._cards
            if card.id in suspects or _differ(card, first.cards[card.id])
        ]
        self._decks = {card.id: second.deck_of(card) for card in self._cards}
        self._totals = [total for total in totals_of(second) if total in totals_of(first)]
        # A number that only one of the two has is the likeliest to matter.
        ones, others = _thresholds(first), _thresholds(second)
        self._thresholds = sorted(ones | others | {1}) + sorted(ones ^ others) * 3
        self._tokens_left: list[str] = []
        self._cards_left: list[Card] = []

    def invent(self) -> list[Fact]:
        chance = self._chance
        self._tokens_left = [kind for kind, count in self._box.items() for _ in range(count)]
        chance.shuffle(self._tokens_left)
        self._cards_left = chance.sample(self._cards, len(self._cards))
        if self._suspects and self._odds(0.8):
            self._cards_left.remove(suspect := chance.choice(self._suspects))
            self._cards_left.insert(0, suspect)
        rows = [place for place in self._places if place.kind == "row"]
        laid = [clause for row in chance.sample(rows, len(rows)) for clause in self._row(row)]
        clauses = [*laid, *self._means([self._rules.cards[each.cards[0].id] for each in laid])]
        for player in self._players:
            clauses += [*self._hand(player), *self._totals_of(player)]
        clauses += [clause for place in self._places for clause in self._place(place)]
        return _without_repeats([*clauses, *self._counters(), *self._circumstances()])

    def _odds(self, probability: float) -> bool:
        return self._chance.random() < probability

    def _near_a_threshold(self) -> int:
        return max(0, self._chance.choice(self._thresholds) - self._chance.choice((0, 0, 1, 1, 2)))

    def _row(self, row: Place) -> Iterator[facts.Cards]:
        if row.per_player:
            for seat in self._rules.seats:
                yield from self._players_row(row, seat)
        elif self._odds(0.8):
            for deck, room in row.shows:
                fitting = [card for card in self._cards_left if self._decks[card.id] == deck]
                size = self._chance.randint(1, max(1, room))
                for card in _taken(self._cards_left, fitting[:size]):
                    yield facts.Cards(Holder.of_place(row), (NamedCard(card.id),))

    def _players_row(self, row: Place, seat: int) -> Iterator[facts.Cards]:
        types = self._rules.card_types
        fitting = [card for card in self._cards_left if row.active or types[card.type].default]
        size = self._chance.choice((0, 0, 1, 2, 3, 5))
        for card in _taken(self._cards_left, fitting[:size]):
            named = self._with_its_choice(card) if row.active else NamedCard(card.id)
            yield facts.Cards(Holder.of_place(row, seat), (named,))

    def _with_its_choice(self, card: Card) -> NamedCard:
        if not (field := chosen_field(self._rules, card)):
            return NamedCard(card.id)
        choices: Sequence[str | int] = self._rules.fields[field].kinds or (1,)
        return NamedCard(card.id, self._chance.choice(choices))

    def _means(self, cards: list[Card]) -> Iterator[Fact]:
        """The price of one of the cards, since a random hand seldom pays for anything."""
        if not cards or not self._odds(0.6):
            return
        card = self._chance.choice([card for card in cards if card in self._suspects] or cards)
        price = next((value for value in card.fields.values() if isinstance(value, dict)), {})
        for kind, count in price.items():
            held = min(count, self._tokens_left.count(kind))
            _taken(self._tokens_left, [kind] * held)
            yield has(self._players[0], held, Measure("kind", kind))
            shares = [total for total in self._totals if total.part == kind]
            if shares and held < count:
                yield has(self._players[0], count - held, shares[-1])

    def _hand(self, player: Holder) -> Iterator[Fact]:
        chance = self._chance
        size = chance.choice((0, 2, 5, self._near_a_threshold()))
        hoarded = chance.sample(list(self._box), min(len(self._box), chance.choice((0, 0, 1, 2))))
        chosen = [kind for at, kind in enumerate(self._tokens_left) if at < size or kind in hoarded]
        for kind in dict.fromkeys(_taken(self._tokens_left, chosen)):
            yield has(player, chosen.count(kind), Measure("kind", kind))

    def _totals_of(self, player: Holder) -> Iterator[Fact]:
        for id in dict.fromkeys(total.id for total in self._totals):
            if self._odds(0.3):
                shares = [total for total in self._totals if total.id == id]
                number = self._near_a_threshold()
                chosen = shares if self._odds(0.4) else [self._chance.choice(shares)]
                yield from (has(player, number, share) for share in chosen)

    def _place(self, place: Place) -> Iterator[Fact]:
        if place.kind == "grid":
            yield from self._grid(place)
        elif (
            not place.per_player
            and place.kind != "row"
            and self._odds(0.15 if place.kind == "pile" else 0.05)
        ):
            yield facts.IsEmpty(Holder.of_place(place))

    def _grid(self, grid: Place) -> Iterator[Fact]:
        in_the_first = self._first.places[grid.id].cell_numbers
        cells = [cell for cell in grid.cell_names if cell in in_the_first]
        tokens = [kind for kind in self._tokens_left if not self._rules.kinds[kind].marker]
        if self._odds(0.4):
            # Like kinds then lie side by side.
            tokens.sort(key=tokens[:].index)
        else:
            self._chance.shuffle(cells)
        size = min(self._chance.choice((0, 1, 4, 8, len(cells))), len(cells))
        for cell, kind in zip(cells, _taken(self._tokens_left, tokens[:size]), strict=False):
            yield facts.Cells(grid.id, (Cell(cell, kind),))

    def _counters(self) -> Iterator[Fact]:
        for id, counter in self._rules.counters.items():
            for holder in self._players if counter.of == "player" else [THE_GAME]:
                if id in self._first.counters and self._odds(0.2):
                    number = self._chance.choice((1, self._near_a_threshold()))
                    yield has(holder, number, Measure("counter", id))

    def _circumstances(self) -> Iterator[Fact]:
        if self._odds(0.4):
            seats = self._rules.seats
            places = self._chance.randrange(1, len(seats)) if len(seats) > USUAL_COUNT else 1
            yield facts.Started(seats.after(0, places))
        for id, value in self._rules.settings.items():
            if value is self._first.settings.get(id) is True and self._odds(0.1):
                yield facts.SettingIs(id, False)


def _differ(one: Card, other: Card) -> bool:
    return (one.type, one.fields, one.abilities) != (other.type, other.fields, other.abilities)


def _taken(supply: list[T], chosen: list[T]) -> list[T]:
    for each in chosen:
        supply.remove(each)
    return chosen


def _without_repeats(clauses: list[Fact]) -> list[Fact]:
    """Of two counts of one thing, this keeps the first."""
    kept: dict[object, Fact] = {}
    for clause in clauses:
        topic = (
            (clause.holder, clause.amounts[0].measure) if isinstance(clause, facts.Has) else clause
        )
        kept.setdefault(topic, clause)
    return list(kept.values())


def _thresholds(rules: Ruleset) -> set[int]:
    """The numbers that the rules turn on."""
    numbers = set(rules.numbers_in_rules())
    for value in rules.settings.values():
        numbers.update(value if isinstance(value, tuple) else [int(value)])
    return {number for number in numbers if 0 < number <= LARGEST_THRESHOLD}

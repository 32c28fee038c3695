"""Starting positions for a search: made up near the numbers that the rules turn on, or taken from whole games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from duel_dsl.analysis.comparison.givens import Clause, clauses_of
from duel_dsl.engine.game import Game
from duel_dsl.ir.ruleset import Card, Place, Ruleset
from duel_dsl.scenario.describing.amounts import say_amount, say_setting, totals_of
from duel_dsl.scenario.english import PLAYERS
from duel_dsl.scenario.facts import Measure
from duel_dsl.scenario.made_up import chosen_field

T = TypeVar("T")

LARGEST_THRESHOLD = 200
LONGEST_GAME = 120
"""In moves, before a position is taken from it."""


def from_a_game(rules: Ruleset, chance: Random) -> list[Clause]:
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
    """Makes up positions from what both sets of rules have. Some are impossible, and are thrown away later."""

    def __init__(
        self, first: Ruleset, second: Ruleset, chance: Random, suspects: Sequence[str] = ()
    ) -> None:
        """`suspects` are cards to bring in often, beside those that the two print differently."""
        self.rules, self.chance = second, chance
        self.box = {
            id: min(kind.count, first.kinds[id].count)
            for id, kind in second.kinds.items()
            if id in first.kinds
        }
        self.places = [place for place in second.places.values() if place.id in first.places]
        self.cards = [card for card in second.cards.values() if card.id in first.cards]
        self.suspects = [
            card
            for card in self.cards
            if card.id in suspects or card[:4] != first.cards[card.id][:4]
        ]
        self.decks = {card.id: second.deck_of(card) for card in self.cards}
        self.counters = [
            counter for counter in second.counters.values() if counter.id in first.counters
        ]
        self.totals = [total for total in totals_of(second) if total in totals_of(first)]
        self.switches = [
            id for id, value in second.settings.items() if value is first.settings.get(id) is True
        ]
        self.first_places = first.places
        ones, others = _thresholds(first), _thresholds(second)
        self.thresholds = sorted(ones | others | {1}) + sorted(ones ^ others) * 3
        self._stock: list[str] = []
        self._cards_left: list[Card] = []

    def invent(self) -> list[Clause]:
        self._stock = [kind for kind, count in self.box.items() for _ in range(count)]
        self.chance.shuffle(self._stock)
        self._cards_left = self.chance.sample(self.cards, len(self.cards))
        if self.suspects and self._odds(0.8):
            self._cards_left.remove(suspect := self.chance.choice(self.suspects))
            self._cards_left.insert(0, suspect)
        rows = [place for place in self.places if place.kind == "row"]
        laid = [pair for row in self.chance.sample(rows, len(rows)) for pair in self._row(row)]
        clauses = [*self._means([card for _, card in laid])]
        for name in PLAYERS:
            clauses += [*self._hand(name), *self._totals(name)]
        clauses += [clause for place in self.places for clause in self._place(place)]
        return _without_repeats(
            [*(clause for clause, _ in laid), *clauses, *self._counters(), *self._circumstances()]
        )

    def _odds(self, probability: float) -> bool:
        return self.chance.random() < probability

    def _near_a_threshold(self) -> int:
        return max(0, self.chance.choice(self.thresholds) - self.chance.choice((0, 0, 1, 1, 2)))

    def _row(self, row: Place) -> Iterator[tuple[Clause, Card]]:
        if row.per_player:
            for name in PLAYERS:
                fitting = [
                    card
                    for card in self._cards_left
                    if row.active or self.rules.card_types[card.type].default
                ]
                for card in _taken(
                    self._cards_left, fitting[: self.chance.choice((0, 0, 1, 2, 3, 5))]
                ):
                    yield (
                        Clause(
                            f"{name} {row.says}",
                            self._with_its_choice(card) if row.active else card.id,
                        ),
                        card,
                    )
        elif self._odds(0.8):
            for deck, room in row.shows:
                fitting = [card for card in self._cards_left if self.decks[card.id] == deck]
                for card in _taken(
                    self._cards_left, fitting[: self.chance.randint(1, max(1, room))]
                ):
                    yield Clause(f"{row.says} shows", card.id), card

    def _with_its_choice(self, card: Card) -> str:
        field = chosen_field(self.rules, card)
        return (
            f"{card.id} as {self.chance.choice(self.rules.fields[field].kinds or ('1',))}"
            if field
            else card.id
        )

    def _means(self, cards: list[Card]) -> Iterator[Clause]:
        """The tokens that one of the cards has printed on it, since a random hand seldom pays for anything."""
        if cards and self._odds(0.6):
            card = self.chance.choice([card for card in cards if card in self.suspects] or cards)
            wanted = next((value for value in card.fields.values() if isinstance(value, dict)), {})
            for kind, count in wanted.items():
                held = len(_taken(self._stock, [kind] * min(count, self._stock.count(kind))))
                yield self._has(PLAYERS[0], held, Measure("kind", kind))
                shares = (
                    [total for total in self.totals if total.part == kind] if held < count else []
                )
                yield from (self._has(PLAYERS[0], count - held, share) for share in shares[-1:])

    def _hand(self, name: str) -> Iterator[Clause]:
        size = self.chance.choice((0, 2, 5, self._near_a_threshold()))
        hoarded = self.chance.sample(
            list(self.box), min(len(self.box), self.chance.choice((0, 0, 1, 2)))
        )
        chosen = [kind for at, kind in enumerate(self._stock) if at < size or kind in hoarded]
        for kind in dict.fromkeys(_taken(self._stock, chosen)):
            yield self._has(name, chosen.count(kind), Measure("kind", kind))

    def _totals(self, name: str) -> Iterator[Clause]:
        for id in dict.fromkeys(total.id for total in self.totals):
            if self._odds(0.3):
                shares, number = (
                    [total for total in self.totals if total.id == id],
                    self._near_a_threshold(),
                )
                chosen = shares if self._odds(0.4) else [self.chance.choice(shares)]
                yield from (self._has(name, number, share) for share in chosen)

    def _place(self, place: Place) -> Iterator[Clause]:
        if place.kind == "grid":
            yield from self._grid(place)
        elif (
            not place.per_player
            and place.kind != "row"
            and self._odds(0.15 if place.kind == "pile" else 0.05)
        ):
            yield Clause(f"{place.says} is empty")

    def _grid(self, grid: Place) -> Iterator[Clause]:
        cells = [
            cell for cell in grid.cell_names if cell in self.first_places[grid.id].cell_numbers
        ]
        tokens = [kind for kind in self._stock if not self.rules.kinds[kind].marker]
        if self._odds(0.4):
            # Like kinds then lie side by side.
            tokens.sort(key=tokens[:].index)
        else:
            self.chance.shuffle(cells)
        size = self.chance.choice((0, 1, 4, 8, len(cells)))
        for cell, kind in zip(
            cells, _taken(self._stock, tokens[: min(size, len(cells))]), strict=False
        ):
            yield Clause(f"{grid.says} has", f"{kind} at {cell}")

    def _counters(self) -> Iterator[Clause]:
        for counter in self.counters:
            for subject in PLAYERS if counter.of == "player" else ["game"]:
                if self._odds(0.2):
                    number = self.chance.choice((1, self._near_a_threshold()))
                    yield self._has(subject, number, Measure("counter", counter.id))

    def _circumstances(self) -> Iterator[Clause]:
        if self._odds(0.4):
            yield Clause(f"{PLAYERS[1]} started")
        yield from (Clause(say_setting(id, False)) for id in self.switches if self._odds(0.1))

    def _has(self, subject: str, number: int, measure: Measure) -> Clause:
        return Clause(f"{subject} has", say_amount(self.rules, number, measure))


def _taken(supply: list[T], chosen: list[T]) -> list[T]:
    for each in chosen:
        supply.remove(each)
    return chosen


def _without_repeats(clauses: list[Clause]) -> list[Clause]:
    """Of two counts of one thing, the first."""
    kept: dict[object, Clause] = {}
    for clause in clauses:
        count, _, thing = clause.item.partition(" ")
        is_a_count = count.isdigit() or count == "no"
        kept.setdefault(
            (clause.opening, thing.removesuffix("s").removesuffix("e")) if is_a_count else clause,
            clause,
        )
    return list(kept.values())


def _thresholds(rules: Ruleset) -> set[int]:
    settings = [
        each
        for value in rules.settings.values()
        for each in (value if isinstance(value, tuple) else (value,))
    ]
    written = rules.numbers_in_rules()
    return {int(number) for number in (*settings, *written) if 0 < number <= LARGEST_THRESHOLD}

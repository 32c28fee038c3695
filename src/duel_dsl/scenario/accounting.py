"""`nothing else changes`: which differences the facts beside it leave unaccounted for.

A fact accounts for something only if it pins it down, so a bound, a total such as a score, or a card that is said not
to be somewhere accounts for nothing. A kind's home pile needs no mention, since it holds whatever is nowhere else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.engine.values import Spot
from duel_dsl.scenario import facts
from duel_dsl.scenario.differences import Difference, differences, say_difference
from duel_dsl.scenario.facts import Fact, Measure
from duel_dsl.scenario.made_up import chosen_field
from duel_dsl.scenario.scene import Moment, Scene


def unaccounted(scene: Scene, beside: Sequence[Fact]) -> list[str]:
    assert scene.before
    rules = scene.now.game.rules
    account = _Account(scene.before, scene.now, beside)
    return [
        *(
            say_difference(rules, scene.names, each)
            for each in account.differences
            if not account.covers(each)
        ),
        *account.reordered_decks(),
        *_turn_and_result(scene.before, scene.now, scene.names, beside),
    ]


class _Account:
    def __init__(self, before: Moment, now: Moment, beside: Sequence[Fact]) -> None:
        self.before = before
        self.now = now
        self.rules = now.game.rules
        self.differences = differences(self.rules, before.snapshot, now.snapshot)
        self.counted: set[tuple[Spot, Measure]] = set()
        self.cells: set[tuple[Spot, str]] = set()
        self.located: set[str] = set()
        self.settled: set[Spot] = set()
        """Places whose whole content is stated."""
        for fact in beside:
            self._enter(fact)

    def _enter(self, fact: Fact) -> None:
        match fact:
            case facts.Has() | facts.Changes():
                self.counted |= {
                    (fact.holder.spot, each.measure)
                    for each in fact.amounts
                    if not each.wanted.bound
                }
                if isinstance(fact, facts.Has) and fact.only:
                    named = {amount.measure for amount in fact.amounts}
                    others = {Measure("kind", kind.id) for kind in self.rules.tokens} - named
                    self.counted |= {(fact.holder.spot, measure) for measure in others}
            case facts.IsEmpty():
                self.settled.add(fact.holder.spot)
            case facts.Cells():
                names = fact.grid.cell_names
                self.cells |= {(Spot(fact.grid.id), names[cell.position]) for cell in fact.cells}
            case facts.Cards() if fact.extent != "absent":
                self.located |= {card.id for card in fact.cards}
                for card in fact.cards:
                    if card.chosen is not None:
                        field = chosen_field(self.rules, self.now.game.cards[card.id])
                        self.counted.add((Spot(card.id), Measure("field", field)))

    def covers(self, difference: Difference) -> bool:
        sort, spot, id, before, after = difference
        if sort == "count":
            return (
                spot in self.settled
                or spot == Spot(self.rules.kinds[id].home)
                or self._is_counted(spot, id)
            )
        if sort == "cell":
            kinds = filter(None, (before, after))
            return (
                spot in self.settled
                or (spot, id) in self.cells
                or all(self._is_counted(spot, k) for k in kinds)
            )
        if sort == "counter":
            return any(
                (holder.player, what) == (spot.player, Measure(sort, spot.id))
                for holder, what in self.counted
            )
        return (
            (spot, Measure(sort, id)) in self.counted
            if sort == "field"
            else spot.id in self.located
        )

    def _is_counted(self, spot: Spot, kind: str) -> bool:
        """A count is a net figure, so it speaks for tokens only while they all went the same way."""
        flows = list(self._flows(spot))
        if (spot, Measure("kind", kind)) in self.counted:
            return len({arrived for other, arrived in flows if other == kind}) == 1
        in_total = (spot, Measure("tokens")) in self.counted and not self.rules.kinds[kind].marker
        return (
            in_total
            and len({arrived for other, arrived in flows if not self.rules.kinds[other].marker})
            == 1
        )

    def _flows(self, spot: Spot) -> Iterator[tuple[str, bool]]:
        """Each kind that came to a place or left it, and whether it came."""
        for sort, where, id, before, after in self.differences:
            if where == spot and sort == "count":
                yield id, after > before
            elif where == spot and sort == "cell":
                yield from (
                    (kind, arrived) for kind, arrived in ((before, False), (after, True)) if kind
                )

    def reordered_decks(self) -> Iterator[str]:
        for deck in self.rules.places.values():
            if deck.kind == "deck":
                old, new = self.before.cards(Spot(deck.id)), self.now.cards(Spot(deck.id))
                unnamed = (set(old) & set(new)) - self.located
                if [card for card in old if card in unnamed] != [
                    card for card in new if card in unnamed
                ]:
                    yield f"{deck.says} is in another order"


def _turn_and_result(
    before: Moment, now: Moment, names: Sequence[str], beside: Sequence[Fact]
) -> Iterator[str]:
    """That the turn passes goes without saying. That it does not, or that the game ends, has to be said."""
    result = now.game.result
    if result is None:
        alternated = (
            before.snapshot.turn + now.game.turns - before.game.turns
        ) % 2 == now.snapshot.turn
        if not alternated and not any(isinstance(fact, facts.ToPlay) for fact in beside):
            yield f"{names[now.snapshot.turn]} is to play, out of the usual order"
    elif before.game.result is None and not any(
        isinstance(fact, facts.Wins | facts.IsDrawn) for fact in beside
    ):
        yield "game is drawn" if result.winner is None else f"{names[result.winner]} wins"

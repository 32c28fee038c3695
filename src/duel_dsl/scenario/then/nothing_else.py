"""Checks `nothing else changes`: finds the differences that the facts beside it leave unaccounted for.

A fact accounts for something only if it pins it down, so a bound, a total such as a score, or a card
that is said not to be somewhere accounts for nothing. A kind's home pile needs no mention, since it
holds whatever is nowhere else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from duel_dsl.diagnostics import Message
from duel_dsl.engine.values import Spot
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, Measure
from duel_dsl.scenario.describe.changes import describe_differences
from duel_dsl.scenario.differences import Difference, differences
from duel_dsl.scenario.explanations import where_it_is
from duel_dsl.scenario.given.custom_cards import chosen_field
from duel_dsl.scenario.position import Position
from duel_dsl.scenario.then.scene import Scene


def unaccounted(scene: Scene, beside: Sequence[Fact]) -> list[str | Message]:
    account = _Account(scene.before, scene.now, beside)
    left = [each for each in account.differences if not account.covers(each)]
    return [*_told(left, scene), *account.reordered_decks(), *_turn_and_result(scene, beside)]


def _told(left: list[Difference], scene: Scene) -> Iterator[str | Message]:
    """Each as the fact that would account for it, where there is one."""
    for difference in left:
        described = describe_differences(scene.now, [difference])
        if described and not (difference.sort == "card" and _lies_in_a_deck(difference, scene)):
            yield from map(scene.printer.sentence, described)
        elif difference.sort == "card":
            yield where_it_is(difference.spot.id, scene.now, scene.printer)
        else:
            field = scene.printer.rules.name_of("fields", difference.id)
            yield Message("field-changed", field=field, card=difference.spot.id)


def _lies_in_a_deck(card: Difference, scene: Scene) -> bool:
    return card.after is not None and scene.now.rules.places[card.after.id].kind == "deck"


class _Account:
    def __init__(self, before: Position, now: Position, beside: Sequence[Fact]) -> None:
        self.before = before
        self.now = now
        self.rules = now.rules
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
            case facts.NamesPlayer():
                self.counted.add((Spot(fact.card), Measure("field", fact.field)))
            case facts.IsEmpty():
                self.settled.add(fact.holder.spot)
            case facts.Cells():
                self.cells |= {(Spot(fact.grid), cell.name) for cell in fact.cells}
            case facts.Cards() if fact.extent != "absent":
                self.located |= {card.id for card in fact.cards}
                for card in fact.cards:
                    if card.chosen is not None:
                        field = chosen_field(self.rules, self.now.all_cards[card.id])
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

    def reordered_decks(self) -> Iterator[Message]:
        for deck in self.rules.places.values():
            if deck.kind == "deck":
                old, new = self.before.cards(Spot(deck.id)), self.now.cards(Spot(deck.id))
                unnamed = (set(old) & set(new)) - self.located
                if [card for card in old if card in unnamed] != [
                    card for card in new if card in unnamed
                ]:
                    yield Message("deck-reordered", deck=deck.says)


def _turn_and_result(scene: Scene, beside: Sequence[Fact]) -> Iterator[str | Message]:
    """That the turn passes goes without saying. That it does not, or that the game ends, has to be said."""
    before, now = scene.before, scene.now
    if now.game.result is None:
        usual = now.rules.seats.after(before.snapshot.turn, now.game.turns - before.game.turns)
        if usual != now.snapshot.turn and not any(
            isinstance(fact, facts.ToPlay) for fact in beside
        ):
            yield Message("out-of-order", name=scene.printer.names[now.snapshot.turn])
    elif before.game.result is None:
        winners = now.game.result.winners
        said = [fact.player for fact in beside if isinstance(fact, facts.Wins)]
        yield from (
            scene.printer.sentence(facts.Wins(seat)) for seat in winners if seat not in said
        )
        if not winners and not any(isinstance(fact, facts.IsDrawn) for fact in beside):
            yield scene.printer.sentence(facts.IsDrawn())

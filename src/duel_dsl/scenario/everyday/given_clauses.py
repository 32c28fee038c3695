"""Reads everyday givens. Unlike a then, a given may bring a card into being by describing it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain
from itertools import count as count_from

from duel_dsl import limits
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND, Card, Place, Ruleset
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Cell, Count, Extent, Fact, Holder, Measure, NamedCard, exactly
from duel_dsl.language.printer import Printer
from duel_dsl.language.semantics import setting_of
from duel_dsl.scenario.discourse import Discourse, Untrue
from duel_dsl.scenario.everyday.descriptions import Description, no_such_card, the_one
from duel_dsl.scenario.everyday.situations import Situations
from duel_dsl.scenario.everyday.things import Thing, Where, count_of, nonsense
from duel_dsl.scenario.given.arrange import cards_by_deck
from duel_dsl.scenario.given.custom_cards import make_card


@dataclass
class Stock:
    """The cards that the givens so far have made up or put somewhere."""

    named: frozenset[str]
    """Those that the scenario names anywhere, which are never used to fill a place."""
    cards: dict[str, Card]
    described: dict[str, Description] = field(default_factory=dict)
    placed: set[str] = field(default_factory=set)
    full_grids: tuple[str, ...] = ()

    def copy(self) -> Stock:
        return Stock(
            self.named,
            dict(self.cards),
            deepcopy(self.described),
            set(self.placed),
            self.full_grids,
        )


class GivenClauses(Situations):
    def __init__(self, printer: Printer, discourse: Discourse, stock: Stock) -> None:
        super().__init__(printer, discourse)
        self.stock = stock

    def wrong_role(self) -> SentenceError:
        return SentenceError(Diagnostic("only-checked"))

    def _new_game(self, frame: Frame) -> Iterator[Fact]:
        yield facts.NewGame()

    def _seed(self, frame: Frame) -> Iterator[Fact]:
        if not 0 <= frame.get("NUMBER") < 2**64:
            raise SentenceError(Diagnostic("bad-seed"))
        yield facts.Seed(frame.get("NUMBER"))

    def _setting(self, frame: Frame) -> Iterator[Fact]:
        id, numbers = (
            frame.get("SETTING"),
            (count_of(Frame([("NUMBER", each)])).number for each in frame.all("NUMBER")),
        )
        yield setting_of(
            id,
            self.rules.settings[id],
            frame.get("TRUTH") if frame.has("TRUTH") else tuple(numbers),
        )

    def _started(self, frame: Frame) -> Iterator[Fact]:
        yield from map(facts.Started, self.nouns.subjects(frame))

    def _turn(self, frame: Frame) -> Iterator[Fact]:
        if frame.is_negated or frame.has("nobody", "passed", "same"):
            raise self.wrong_role()
        yield from (facts.ToPlay(seat, fresh=False) for seat in self.nouns.subjects(frame))

    def _full(self, frame: Frame) -> Iterator[Fact]:
        where = self.nouns.where(frame)
        assert where
        place = self.rules.places[where.place]
        if frame.is_negated or where.cells or not (place.kind == "grid" or place.shows):
            raise self.wrong_role()
        if place.kind == "grid":
            self.stock.full_grids += (place.id,)
            return
        missing = (
            (
                deck,
                room
                - sum(
                    self.rules.deck_of(self.stock.cards[card]) == deck for card in self.stock.placed
                ),
            )
            for deck, room in place.shows
        )
        cards = [
            card
            for deck, count in missing
            for card in self._spare(cards_by_deck(self.rules)[deck], count)
        ]
        yield facts.Cards(Holder.of_place(place), tuple(map(NamedCard, cards)))

    def _describe(self, frame: Frame) -> Iterator[Fact]:
        """As in "a blue card costs 3 green", or "it has 2 points" of a card that was described before."""
        (thing,) = self.nouns.things(frame)
        if frame.has("chosen"):
            raise nonsense()
        if thing.quantifier:
            thing.frame = Frame((*thing.frame, *(part for part in frame if part[0] != "thing")))
            yield from self.cards_at([thing], thing.where or Where(on_show=True), negated=False)
            return
        card = self.card_named(thing.frame)
        if card in self.stock.described:
            self._make_up(self.stock.described[card].add(frame), card)
        elif not Description().add(frame).fits(self.stock.cards[card], self.rules):
            raise Untrue(Diagnostic("card-is-not-so", card=card))

    def tokens_of_a_trait(self, holder: Holder, thing: Thing, wanted: Count) -> Iterator[Fact]:
        if wanted != Count(0) or thing.sort != "tokens":
            raise SentenceError(Diagnostic("given-needs-names"))
        yield facts.Has(
            holder, exactly({Measure("kind", kind): 0 for kind in self.nouns.kinds_of(thing)})
        )

    # Cards

    def card_named(self, frame: Frame) -> str:
        """A card that has been spoken of."""
        description = Description().add(frame).add(frame.get("it") or Frame())
        groups: Iterable[Sequence[str]] = (
            reversed(self.discourse.cards) if frame.has("it") else [self.discourse.mentioned]
        )
        if frame.has("CARD"):
            groups = [[frame.get("CARD")]]
        card = the_one(
            [card for card in group if description.fits(self.stock.cards[card], self.rules)]
            for group in groups
        )
        if card is None:
            raise (
                Untrue(Diagnostic("card-is-not-so", card=frame.get("CARD")))
                if frame.has("CARD")
                else SentenceError(Diagnostic("what-is-it"))
            )
        return card

    def cards_at(self, things: Sequence[Thing], where: Where, negated: bool) -> Iterator[Fact]:
        shared = (
            Frame(part for part in things[-1].frame if part[0] in ("number", "ABILITY"))
            if things[-1].frame.has("each")
            else Frame()
        )
        by_holder: dict[Holder, list[NamedCard]] = {}
        for thing in things:
            description = Description().add(thing.frame).add(shared)
            if thing.count == Count(0) or (negated and not thing.frame.has("CARD")):
                yield self._none_at(description, where)
                continue
            for card in self._cards_meant(thing, description, where):
                by_holder.setdefault(self.row_for(where, self.stock.cards[card]), []).append(
                    NamedCard(card, self.chosen(thing))
                )
                self.stock.placed.update(() if negated else [card])
        only = any(thing.frame.has("only") for thing in things)
        for holder, cards in by_holder.items():
            extent: Extent = "absent" if negated else "only" if only else "among"
            if holder.sort == "deck":
                if negated or where.end == "bottom" or not (where.end or only):
                    raise SentenceError(Diagnostic("deck-from-the-top"))
                extent = "whole" if only else "top"
            yield facts.Cards(holder, tuple(cards), extent)

    def _none_at(self, description: Description, where: Where) -> Fact:
        if not description.says_only(()):
            raise SentenceError(Diagnostic("given-needs-names"))
        example = next(
            (
                card
                for card in self.rules.cards.values()
                if card.type == description.type
                or (not description.type and self.rules.card_types[card.type].default)
            ),
            None,
        )
        holder = self.row_for(where, example)
        if holder.spot.player is None:
            return facts.IsEmpty(holder)
        return (
            facts.Has(holder, exactly({Measure("cards", "type", description.type): 0}))
            if description.type
            else facts.Cards(holder, (), "only")
        )

    def _cards_meant(self, thing: Thing, description: Description, where: Where) -> list[str]:
        if thing.frame.has("CARD", "it"):
            return [self.card_named(thing.frame)]
        fitting = [
            id
            for id, card in self.stock.cards.items()
            if id not in self.stock.placed and description.fits(card, self.rules)
        ]
        if thing.quantifier == "all":
            return fitting
        if thing.number is None:
            raise SentenceError(
                Diagnostic("no-count", words=self.printer.noun(Measure("cards"), 2))
            )
        if not thing.quantifier:
            # "The" means a card that exists. Only a price makes one up where none does.
            if card := the_one([fitting]):
                return [card]
            if description.price is None:
                raise Untrue(no_such_card())
        if thing.number + len(self.stock.described) > limits.CARDS.most:
            raise SentenceError(Diagnostic("too-many-stand-ins", limit=limits.CARDS))
        sorting_fields = {name for place in self.rules.places.values() for name, _ in place.holds}
        is_active = where.place == HAND or (where.place and self.rules.places[where.place].active)
        if description.says_only(sorting_fields) and not is_active:
            return self._any_real_cards(fitting, description, where, thing.number)
        return [self._make_up(deepcopy(description)) for _ in range(thing.number)]

    def _any_real_cards(
        self, fitting: list[str], description: Description, where: Where, count: int
    ) -> list[str]:
        """A made-up card would be free to buy. The last in the pack are the dearest, and the least in the way."""
        rules, place = self.rules, self.rules.places.get(where.place)
        decks = (
            [place.id]
            if place and place.kind == "deck"
            else list(dict(place.shows))
            if place
            else []
        )
        if decks:
            # A row is filled in the order of its decks, as far as each has room.
            room = dict(place.shows) if place else {}
            by_deck = (
                [
                    card
                    for card in fitting
                    if rules.deck_of(self.stock.cards[card]) == deck
                    and card not in self.stock.named
                ][: room.get(deck)]
                for deck in decks
            )
            return self._spare(list(chain.from_iterable(by_deck)), count)
        usual = [
            card
            for card in fitting
            if description.type or rules.card_types[self.stock.cards[card].type].default
        ]
        return self._spare(usual if where.on_show else usual[::-1], count)

    def _spare(self, cards: Sequence[str], count: int) -> list[str]:
        spare = [
            card for card in cards if card not in self.stock.named and card not in self.stock.placed
        ][: max(count, 0)]
        if len(spare) < count:
            raise SentenceError(Diagnostic("too-few-cards"))
        self.stock.placed.update(spare)
        return spare

    def _make_up(self, description: Description, name: str = "") -> str:
        stem = f"{description.kind or description.type or 'new'}-card"
        names = chain([stem], (f"{stem}-{number}" for number in count_from(2)))
        name = name or next(
            each for each in names if each not in self.stock.cards and each not in self.stock.named
        )
        self.stock.described[name] = description
        self.stock.cards[name] = make_card(self.rules, description.made_up(name, self.rules))
        return name


def filling(grid: Place, givens: Sequence[Fact], rules: Ruleset) -> Fact:
    """The cells that the givens leave open, filled with the tokens that they leave over."""
    left = {kind.id: kind.count for kind in rules.tokens}
    named = {
        cell.name: cell.kind
        for fact in givens
        if isinstance(fact, facts.Cells) and fact.grid == grid.id
        for cell in fact.cells
    }
    held = {
        (fact.holder, each.measure.id): each.wanted.number
        for fact in givens
        if isinstance(fact, facts.Has)
        for each in fact.amounts
        if each.measure.sort == "kind"
    }
    for kind, count in (
        *((kind, 1) for kind in named.values()),
        *((kind, count) for (_, kind), count in held.items()),
    ):
        if kind in left:
            left[kind] -= count
    # Dealing the kinds in turn keeps alike tokens apart.
    tokens = [
        kind
        for round in range(max(left.values(), default=0))
        for kind, count in left.items()
        if count > round
    ]
    open_cells = [name for name in grid.cell_names if name not in named]
    if len(tokens) < len(open_cells) or None in named.values():
        raise SentenceError(Diagnostic("cannot-be-full"))
    return facts.Cells(grid.id, tuple(map(Cell, open_cells, tokens)))

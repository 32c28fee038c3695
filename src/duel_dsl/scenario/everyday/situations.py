"""Reads the clauses that say how things stand, which may follow `given` or `then`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND, Card
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import THE_GAME, Amount, Cell, Count, Fact, Holder, Measure, exactly
from duel_dsl.language.printer import Printer
from duel_dsl.language.semantics import no_repeats
from duel_dsl.scenario.discourse import Discourse
from duel_dsl.scenario.everyday.things import Nouns, Thing, Where, count_of, nonsense


class Situations:
    """Says who has what, and where. Subclasses say which cards are meant, which differs for givens."""

    def __init__(self, printer: Printer, discourse: Discourse) -> None:
        self.rules, self.printer, self.discourse = printer.rules, printer, discourse
        self.nouns = Nouns(printer, discourse)

    def read(self, role: str, frame: Frame) -> list[Fact]:
        """Each sort of clause is read by the method of its name."""
        if not self.reads(role):
            raise self.wrong_role()
        return list(getattr(self, f"_{role}")(frame))

    @classmethod
    def reads(cls, role: str) -> bool:
        return hasattr(cls, f"_{role}")

    def read_inner(self, role: str, frame: Frame) -> list[Fact]:
        """A clause within this one, as after "because"."""
        return self.read(role, frame)

    def wrong_role(self) -> SentenceError:
        raise NotImplementedError

    def cards_at(self, things: Sequence[Thing], where: Where, negated: bool) -> Iterator[Fact]:
        raise NotImplementedError

    def card_named(self, frame: Frame) -> str:
        raise NotImplementedError

    def tokens_of_a_trait(self, holder: Holder, thing: Thing, wanted: Count) -> Iterator[Fact]:
        raise nonsense()

    # Clauses

    def _have(self, frame: Frame) -> Iterator[Fact]:
        negated = frame.is_negated != frame.has("nobody")
        if frame.has("card_holder", "game"):
            holder = (
                THE_GAME
                if frame.has("game")
                else Holder.of_card(self.card_named(frame.get("card_holder")))
            )
            yield from self._counts(holder, self.nouns.things(frame), negated)
        elif frame.has("PLACE", "area", "cells"):
            place = self.nouns.where(Frame(frame[:1]))
            assert place
            end: Any = "top" if frame.has("top") else "bottom" if frame.has("bottom") else ""
            yield from self._things_at(self.nouns.things(frame), place._replace(end=end), negated)
        else:
            for seat in self.nouns.subjects(frame):
                area = self.nouns.where(
                    Frame(part for part in frame if part[0] in ("HOLDS", "held"))
                )
                things = self.nouns.things(frame)
                if frame.has("QUANTITY"):
                    # As in "her blue cards total 10 points".
                    things = [
                        self.nouns.thing(
                            Frame((*things[0].frame, ("QUANTITY", frame.get("QUANTITY"))))
                        )
                    ]
                if frame.has("count"):
                    things[0].quantifier, things[0].count = "count", count_of(frame.get("count"))
                if (
                    area
                    and not self.rules.places[area.place].active
                    and any(thing.sort not in ("cards", "nothing", "number") for thing in things)
                ):
                    raise nonsense()
                yield from self._things_at(
                    things, Where(area.place if area else HAND, seat), negated
                )

    def _lie(self, frame: Frame) -> Iterator[Fact]:
        things, slot = self.nouns.things(frame), frame.get("slot")
        where = self.nouns.where(Frame(part for part in frame if part[0] in ("where", "held")))
        if slot is not None:
            where = self._slot(slot, things, frame.has("only"))
        elif things[0].frame.has("only") and things[0].sort == "cards":
            things[-1].frame = Frame((*things[-1].frame, ("only", Frame())))
        if where is None and things[0].sort == "cards" and not things[0].where:
            where = Where(on_show=True)
        yield from self._things_at(things, where, frame.is_negated)

    def _slot(self, slot: Frame, things: list[Thing], only: bool) -> Where:
        """As in "the top card of deck 3 is X" and "the cards on offer are X and Y"."""
        said = self.nouns.thing(slot)
        where = said.where or Where(
            HAND if said.owner is not None else "", said.owner, on_show=said.owner is None
        )
        if said.sort == "cards":
            if any(thing.sort != "cards" or thing.where for thing in things) or said.number not in (
                None,
                len(things),
            ):
                raise nonsense()
            # What the slot says of the cards must be so of each.
            looks = [
                part for part in slot if part[0] in ("TYPE", "KIND", "BLANK", "ABILITY", "number")
            ]
            for thing in things:
                thing.frame = Frame((*looks, *thing.frame))
        if (only or (said.sort == "cards" and said.is_plural)) and not where.end:
            things[0].frame = Frame((*things[0].frame, ("only", Frame())))
        return where

    def _empty(self, frame: Frame) -> Iterator[Fact]:
        where = self.nouns.where(frame)
        assert where
        yield from self._nothing_at(where, frame.is_negated)

    def _untrue(self, frame: Frame) -> Iterator[Fact]:
        stated = self.read_inner(*frame[0])
        if len(stated) != 1:
            raise nonsense()
        yield facts.Not(stated[0])

    # Things in places

    def _things_at(
        self, things: Sequence[Thing], subject: Where | None, negated: bool
    ) -> Iterator[Fact]:
        places = [self._within(thing, subject) for thing in things]
        for (where, is_cards), group in groupby(
            zip(places, things, strict=True), lambda pair: (pair[0], self._is_cards(*pair))
        ):
            items = [thing for _, thing in group]
            if items[0].sort == "nothing":
                yield from self._nothing_at(where, negated=False)
            elif is_cards:
                yield from self.cards_at(items, where, negated)
            elif where.cells:
                yield from self._tokens_on_cells(items, where, negated)
            else:
                yield from self._counts(self.holder_at(where), items, negated)
        placed = [cell for where in dict.fromkeys(places) for cell in where.cells]
        if placed and any(thing.frame.has("only") for thing in things):
            yield facts.Has(
                self.holder_at(Where(places[0].place)), exactly({Measure("tokens"): len(placed)})
            )

    def _is_cards(self, where: Where, thing: Thing) -> bool:
        if thing.sort == "number" and where.place not in ("", HAND):
            return self.rules.places[where.place].kind in ("row", "deck")
        return thing.sort == "cards"

    def _within(self, thing: Thing, subject: Where | None) -> Where:
        """Where a thing is, from what it says itself and what the rest of its clause does."""
        own = thing.where
        if subject is None or own is None:
            if (where := own or subject) is None:
                raise SentenceError(Diagnostic("where-is-it"))
            return (
                where
                if where.player is not None or thing.owner is None
                else where._replace(player=thing.owner)
            )
        is_an_area = own.place and self.rules.places[own.place].per_player
        if subject.place == HAND and is_an_area and own.player in (None, subject.player):
            return own._replace(player=subject.player)
        is_elsewhere = subject.place and own.place not in ("", subject.place)
        if (
            is_elsewhere
            or own.player not in (None, subject.player)
            or (own.cells and subject.cells)
        ):
            raise nonsense()
        return own.joined(subject)

    def holder_at(self, where: Where) -> Holder:
        if not where.place or where.end:
            raise nonsense()
        place, seat = self.rules.places[where.place], where.player
        if place.per_player and seat is None:
            (seat,) = self.nouns.subjects(Frame())
        return Holder.of_place(place, seat)

    def _nothing_at(self, where: Where, negated: bool) -> Iterator[Fact]:
        if where.cells:
            empty = [facts.Cells(where.place, (Cell(name, None),)) for name in where.cells]
            yield from (
                map(facts.Not, empty)
                if negated
                else [facts.Cells(where.place, tuple(Cell(name, None) for name in where.cells))]
            )
            return
        holder = self.holder_at(where)
        if holder.sort == "player":
            nothing = {Measure("tokens"): 0} | {
                Measure("kind", kind.id): 0 for kind in self.rules.kinds.values() if kind.marker
            }
            rows = (
                place
                for place in self.rules.places.values()
                if place.per_player and place.kind == "row"
            )
            yield facts.Has(holder, exactly(nothing))
            yield from (
                facts.Cards(Holder.of_place(row, holder.spot.player), (), "only") for row in rows
            )
            return
        fact = (
            facts.IsEmpty(holder) if holder.spot.player is None else facts.Cards(holder, (), "only")
        )
        yield facts.Not(fact) if negated else fact

    def _tokens_on_cells(
        self, things: Sequence[Thing], where: Where, negated: bool
    ) -> Iterator[Fact]:
        """Several things share their cells in order, as in "red, blue and green on a1, b1 and c1"."""
        cells = list(where.cells)
        if any(
            thing.sort != "tokens" or (thing.frame.has("TRAIT") and not thing.kind)
            for thing in things
        ):
            raise nonsense()
        for thing in things:
            share = len(cells) if len(things) == 1 else thing.number or 0
            if (
                thing.count not in (None, Count(share), Count(0))
                or share > len(cells)
                or (thing.quantifier == "both" and share != 2)
            ):
                raise SentenceError(Diagnostic("count-of-cells", cells=len(where.cells)))
            mine, cells = cells[:share], cells[share:]
            kind = self.nouns.kinds_of(thing)[0] if thing.kind else None
            # With no kind, "a token is there" denies that the cell is empty.
            if (negated != (thing.count == Count(0))) == (kind is None):
                yield facts.Cells(where.place, tuple(Cell(name, kind) for name in mine))
            else:
                yield from (
                    facts.Not(facts.Cells(where.place, (Cell(name, kind),))) for name in mine
                )
        if cells:
            raise SentenceError(Diagnostic("count-of-cells", cells=len(where.cells)))

    def _counts(self, holder: Holder, things: Sequence[Thing], negated: bool) -> Iterator[Fact]:
        if holder.sort == "row" and self.rules.places[holder.spot.id].active:
            # "Ada owns 2 tokens" speaks of Ada, not of her cards.
            holder = Holder.of_player(holder.spot.player or 0)
        amounts = []
        for thing in things:
            if thing.frame.has("each", "extra") or thing.sort in ("cards", "nothing"):
                yield from self._each_kind(holder, thing, negated)
                continue
            measure = self.nouns.measure(thing, holder)
            wanted, is_denied = self.wanted(thing, measure, negated)
            if (thing.frame.has("TRAIT") and not thing.kind) or thing.frame.has("any_kind"):
                if is_denied:
                    raise nonsense()
                yield from self.tokens_of_a_trait(holder, thing, wanted)
            elif is_denied:
                yield facts.Not(facts.Has(holder, (Amount(wanted, measure),)))
            else:
                amounts.append(Amount(wanted, measure))
        no_repeats(
            (amount.measure, self.printer.noun(amount.measure, 2), None) for amount in amounts
        )
        names_a_token = any(
            each.measure.sort == "kind" and not self.rules.kinds[each.measure.id].marker
            for each in amounts
        )
        if amounts:
            yield facts.Has(
                holder,
                tuple(amounts),
                only=names_a_token and any(thing.frame.has("only") for thing in things),
            )

    def _each_kind(self, holder: Holder, thing: Thing, negated: bool) -> Iterator[Fact]:
        """As in "2 of each colour", said of the tokens that have a trait."""
        if (
            negated
            or thing.frame.has("extra")
            or not thing.frame.has("TRAIT")
            or thing.number is None
        ):
            raise nonsense()
        self.nouns.measure(thing, holder)
        yield facts.Has(
            holder,
            exactly({Measure("kind", kind): thing.number for kind in self.nouns.kinds_of(thing)}),
        )

    def wanted(self, thing: Thing, measure: Measure, negated: bool) -> tuple[Count, bool]:
        """How many there are said to be, and whether that is denied. To deny "a" or "any" is to say none."""
        if thing.count:
            if negated and thing.count.bound:
                number, bound = thing.count
                return Count(number - 1, "at-most") if bound == "at-least" else Count(
                    number + 1, "at-least"
                ), False
            return thing.count, negated and thing.count != Count(0)
        if thing.quantifier == "both":
            return Count(2), negated
        if thing.quantifier == "all" and measure.sort == "kind":
            return Count(self.rules.kinds[measure.id].count), negated
        if negated and thing.quantifier != "all":
            return Count(0), False
        if thing.quantifier == "some":
            return Count(1, "at-least"), False
        if thing.number is None:
            raise SentenceError(Diagnostic("no-count", words=self.printer.noun(measure, 2)))
        return Count(1), False

    def row_for(self, where: Where, card: Card | None) -> Holder:
        """The place that holds a card. "On show" is the row that its deck is dealt to."""
        places = self.rules.places.values()
        if where.place == HAND:
            where = where._replace(
                place=next((place.id for place in places if place.active and place.per_player), "")
            )
        elif not where.place and card:
            deck = self.rules.deck_of(card) or ""
            shown = (place.id for place in places if deck in dict(place.shows))
            where = where._replace(place=deck if where.end else next(shown, ""))
        holder = self.holder_at(where._replace(end=""))
        if (
            holder.sort not in ("row", "deck")
            or where.cells
            or where.tokens_only
            or (where.end and holder.sort != "deck")
            or (where.on_show and holder.sort == "deck")
        ):
            raise nonsense()
        return holder

    def chosen(self, thing: Thing) -> str | None:
        chosen: str | None = (
            thing.frame.get("chosen").get("KIND") if thing.frame.has("chosen") else None
        )
        return chosen

"""Reads everyday thens, against the game as it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NoReturn

from duel_dsl.diagnostics import Diagnostic, Note
from duel_dsl.engine.values import Move
from duel_dsl.errors import SentenceError
from duel_dsl.ir.ruleset import HAND
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import (
    THE_GAME,
    Amount,
    Count,
    Fact,
    Holder,
    Measure,
    MovePhrase,
    NamedCard,
    exactly,
)
from duel_dsl.scenario.describe.changes import describe_standing, named_cards
from duel_dsl.scenario.everyday.descriptions import CardFinder, Description
from duel_dsl.scenario.everyday.discourse import Discourse, Untrue
from duel_dsl.scenario.everyday.move_clauses import MOST_EXAMPLES, Meant, MoveClauses
from duel_dsl.scenario.everyday.reasons import rule_for
from duel_dsl.scenario.everyday.situations import Situations
from duel_dsl.scenario.everyday.things import Thing, Where, count_of, nonsense
from duel_dsl.scenario.explanations import some_of, standing, where_it_is
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.then.scene import Played, Scene


class ThenClauses(Situations):
    def __init__(self, scene: Scene, discourse: Discourse, text: str) -> None:
        super().__init__(scene.printer, discourse)
        self.scene, self.now, self.game, self.text = scene, scene.now, scene.now.game, text
        self.cards = CardFinder(self.nouns, scene.now)
        self.checks: list[Fact] = []

    def wrong_role(self) -> SentenceError:
        return SentenceError(Diagnostic("only-given"))

    # Cards, and counts that no plain fact states

    def card_named(self, frame: Frame) -> str:
        if card := self.cards.one(self.nouns.thing(frame)):
            return card
        raise nonsense()

    def cards_at(self, things: Sequence[Thing], where: Where, negated: bool) -> Iterator[Fact]:
        by_holder: dict[Holder, list[NamedCard]] = {}
        only = any(thing.frame.has("only") for thing in things)
        for thing in things:
            if (
                card := self.cards.one(replace(thing, where=where))
                if thing.sort == "cards"
                else None
            ):
                by_holder.setdefault(self.row_for(where, self.game.cards[card]), []).append(
                    NamedCard(card, self.chosen(thing))
                )
            elif where.end or thing.frame.has("chosen") or (only and things[1:]):
                raise nonsense()
            else:
                yield from self._counted_cards(thing, where, negated)
        for holder, cards in by_holder.items():
            if holder.sort == "deck":
                yield from self._in_deck(
                    holder, tuple(cards), where.end or ("whole" if only else ""), negated
                )
            else:
                yield facts.Cards(
                    holder, tuple(cards), "absent" if negated else "only" if only else "among"
                )

    def _in_deck(
        self, deck: Holder, cards: tuple[NamedCard, ...], extent: Any, negated: bool
    ) -> Iterator[Fact]:
        if extent:
            fact = facts.Cards(deck, cards, extent)
            yield facts.Not(fact) if negated else fact
        for card in () if extent else cards:
            if (card.id in self.now.cards(deck.spot)) == negated:
                raise Untrue(
                    Diagnostic("card-is-elsewhere", card=card.id).noting(
                        Note(where_it_is(card.id, self.now, self.printer))
                    )
                )

    def _counted_cards(self, thing: Thing, where: Where, negated: bool) -> Iterator[Fact]:
        description = Description().add(thing.frame)
        example = next(
            (card for card in self.game.cards.values() if description.fits(card, self.rules)), None
        )
        holder = self.row_for(where, example)
        wanted, is_denied = (
            self.wanted(thing, Measure("cards"), negated)
            if thing.quantifier != "all"
            else (
                Count(
                    sum(description.fits(card, self.rules) for card in self.rules.cards.values())
                ),
                negated,
            )
        )
        said = (
            {"type": description.type, **description.numbers}
            if description.type
            else description.numbers
        )
        if description.says_only(description.numbers) and len(said) <= 1:
            fact = facts.Has(
                holder, (Amount(wanted, Measure("cards", *next(iter(said.items()), ()))),)
            )
            yield facts.Not(fact) if is_denied else fact
            return
        fitting = [
            card for card in self.now.cards(holder.spot) if self.cards.fits(description, card)
        ]
        wanted = Count(1, "at-least") if thing.quantifier == "one" and not negated else wanted
        if wanted.admits(len(fitting)) == is_denied:
            raise Untrue(
                Diagnostic(
                    "wrong-number-of-cards",
                    wanted=self.printer.count(wanted),
                    found=some_of(fitting, 8),
                )
            )
        if fitting and holder.sort == "row":
            yield facts.Cards(holder, tuple(map(NamedCard, fitting)))

    def tokens_of_a_trait(self, holder: Holder, thing: Thing, wanted: Count) -> Iterator[Fact]:
        """No plain fact adds up some kinds, or picks the best share, so the position is asked."""
        measure = self.nouns.measure(thing, holder)
        if thing.sort == "tokens":
            counts = {
                each: self.now.count(holder, each)
                for each in map(partial(Measure, "kind"), self.nouns.kinds_of(thing))
            }
        else:
            shares = [
                measure._replace(part=kind)
                for kind in self.rules.fields[self.rules.quantities[measure.id].by].kinds
            ]
            best = max(shares, key=partial(self.now.count, holder))
            counts = {best: self.now.count(holder, best)}
        if not wanted.admits(sum(counts.values())):
            raise Untrue(
                Diagnostic(
                    "wrong-total",
                    wanted=self.printer.count(wanted),
                    found=self.printer.amounts(counts),
                )
            )
        yield facts.Has(holder, exactly(counts))

    def _full(self, frame: Frame) -> Iterator[Fact]:
        where = self.nouns.where(frame)
        assert where
        place = self.rules.places[where.place]
        if where.cells or not (place.kind == "grid" or place.shows):
            raise nonsense()
        measure, room = (
            (Measure("tokens"), len(place.cell_names))
            if place.kind == "grid"
            else (Measure("cards"), sum(dict(place.shows).values()))
        )
        yield facts.Has(
            self.holder_at(where),
            (Amount(Count(room - 1, "at-most") if frame.is_negated else Count(room), measure),),
        )

    def _describe(self, frame: Frame) -> Iterator[Fact]:
        card, description = (
            self.card_named(frame.get("thing")),
            Description().add(frame).add(frame.get("chosen") or Frame()),
        )
        if self.cards.fits(description, card) == frame.is_negated:
            raise Untrue(Diagnostic("card-is-not-so", card=card))
        if (spot := self.cards.spots.get(card)) and self.rules.places[spot.id].kind == "row":
            yield facts.Cards(
                Holder.of_place(self.rules.places[spot.id], spot.player),
                named_cards(self.now, spot, [card]),
            )

    def _sees(self, frame: Frame) -> Iterator[Fact]:
        cards = tuple(
            NamedCard(self.card_named(thing.frame))
            for thing in self.nouns.things(frame)
            if thing.sort == "cards" or _refuse()
        )
        yield from (
            facts.Sees(seat, cards, frame.is_negated == frame.has("nobody"))
            for seat in self.nouns.subjects(frame)
        )

    # What the last moves did

    def _holders(self, frame: Frame) -> list[Holder]:
        if self.scene.latest is None:
            raise SentenceError(Diagnostic("no-when-yet"))
        if frame.has("card_holder", "game"):
            return [
                THE_GAME
                if frame.has("game")
                else Holder.of_card(self.card_named(frame.get("card_holder")))
            ]
        if where := self.nouns.where(
            Frame(part for part in frame if part[0] in ("PLACE", "area", "cells"))
        ):
            return [self.holder_at(where) if not where.cells else _refuse()]
        return [Holder.of_player(seat) for seat in self.nouns.subjects(frame)]

    def _gain(self, frame: Frame) -> Iterator[Fact]:
        return self._transfer(frame, 1, frame.get("source"))

    def _lose(self, frame: Frame) -> Iterator[Fact]:
        return self._transfer(frame, -1, frame.get("target"))

    def _transfer(self, frame: Frame, sign: int, other_end: Frame | None) -> Iterator[Fact]:
        negated = frame.is_negated != frame.has("nobody")
        for holder in self._holders(frame):
            things = self.nouns.things(frame)
            yield from self._changes(holder, things, sign, negated)
            if other_end and not negated:
                other = (
                    Holder.of_player(self.nouns.player(other_end.get("player")))
                    if other_end.has("player")
                    else self.holder_at(Where(other_end.get("PLACE")))
                )
                yield from self._changes(other, things, -sign, negated)

    def _changes(
        self, holder: Holder, things: Sequence[Thing], sign: int, negated: bool
    ) -> Iterator[Fact]:
        amounts = []
        for thing in things:
            if (
                thing.where
                or thing.frame.has("each", "any_kind")
                or (thing.frame.has("TRAIT") and not thing.kind)
                or thing.quantifier == "all"
            ):
                raise nonsense()
            if thing.sort == "cards":
                yield from self._card_changes(holder, thing, sign, negated)
                continue
            measures = (
                self._everything(holder)
                if thing.sort == "nothing"
                else [self.nouns.measure(thing, holder)]
            )
            for measure in measures:
                wanted, is_denied = self.wanted(thing, measure, negated)
                amount = Amount(
                    self._none_at_all(holder, measure, sign) if wanted == Count(0) else wanted,
                    measure,
                )
                if is_denied:
                    yield facts.Not(facts.Changes(holder, (amount,), sign))
                else:
                    amounts.append(amount)
        if any(thing.frame.has("only") for thing in things) and all(
            each.measure.sort == "kind" for each in amounts
        ):
            tokens = [
                each.wanted.number
                for each in amounts
                if not self.rules.kinds[each.measure.id].marker
            ]
            amounts += [Amount(Count(sum(tokens)), Measure("tokens"))] if tokens else []
        if amounts:
            yield facts.Changes(holder, tuple(amounts), sign)

    def _everything(self, holder: Holder) -> list[Measure]:
        if holder.sort not in ("player", "pile", "grid"):
            return [Measure("cards")] if holder.sort in ("row", "deck") else _refuse()
        return [Measure("kind", kind) for kind in self.rules.kinds]

    def _none_at_all(self, holder: Holder, measure: Measure, sign: int) -> Count:
        """To gain none is to stand still or, if no move brought a gain, to have lost some."""
        counts = [position.count(holder, measure) for position in (*self.scene.since, self.now)]
        steps = [sign * (new - old) for old, new in pairwise(counts)]
        return Count(0, "at-most") if any(steps) and max(steps) <= 0 else Count(0)

    def _card_changes(
        self, holder: Holder, thing: Thing, sign: int, negated: bool
    ) -> Iterator[Fact]:
        row = self.row_for(Where(holder.spot.id, holder.spot.player), None)
        if card := self.cards.one(thing):
            had_it, has_it = (
                card in position.cards(row.spot) for position in (self.scene.before, self.now)
            )
            if (has_it - had_it == sign) == negated:
                raise Untrue(Diagnostic("card-did-not-move-so", card=card))
            yield facts.Cards(row, (NamedCard(card),), "among" if has_it else "absent")
            return
        description = Description().add(thing.frame)
        wanted, is_denied = self.wanted(thing, Measure("cards"), negated)
        if is_denied or not description.says_only(()):
            raise nonsense()
        yield facts.Changes(
            row,
            (
                Amount(
                    wanted,
                    Measure("cards", *(("type", description.type) if description.type else ())),
                ),
            ),
            sign,
        )

    def _pay(self, frame: Frame) -> Iterator[Fact]:
        """What is said to be paid is the whole payment."""
        for holder in self._holders(frame):
            things = self.nouns.things(frame)
            if things[0].sort == "nothing":
                things = [replace(things[0], sort="tokens")]
            if not frame.is_negated and all(thing.kind and thing.number for thing in things):
                things[0].frame = Frame((*things[0].frame, ("only", Frame())))
            yield from self._changes(holder, things, -1, frame.is_negated != frame.has("nobody"))

    def _keep(self, frame: Frame) -> Iterator[Fact]:
        if frame.has("nobody") or (frame.is_negated and not frame.has("owner")):
            raise nonsense()
        for holder in self._holders(frame):
            for thing in self.nouns.things(frame):
                if thing.sort == "cards" or thing.count or thing.quantifier == "both":
                    yield from self._things_at(
                        [thing], Where(HAND, holder.spot.player), negated=False
                    )
                    continue
                measure = (
                    self.nouns.measure(thing, holder)
                    if not thing.where and thing.sort != "nothing" and not thing.frame.has("TRAIT")
                    else _refuse()
                )
                if not frame.has("owner"):
                    yield facts.Has(holder, (Amount(Count(1, "at-least"), measure),))
                yield facts.Changes(holder, exactly({measure: 0}), -1)

    def _applies(self, frame: Frame) -> Iterator[Fact]:
        yield facts.Applies(frame.get("TRIGGER"), not frame.is_negated)

    def _no_question(self, frame: Frame) -> Iterator[Fact]:
        if self.game.asking:
            raise Untrue(
                Diagnostic("turn-stands-otherwise", standing=standing(self.game, self.printer))
            )
        yield from describe_standing(self.game)

    def _nothing_else(self, frame: Frame) -> Iterator[Fact]:
        yield facts.NothingElse()

    # The turn and the result

    def _last_to_act(self) -> int:
        if not self.scene.played:
            raise (
                SentenceError(Diagnostic("no-when-yet"))
                if self.scene.latest is None
                else Untrue(Diagnostic("no-move-was-made"))
            )
        actions = [
            each for each in self.scene.played if not self.rules.moves[each.move.rule].answer
        ]
        return (actions or self.scene.played)[-1].player

    def _expect_last_to_act(self, seat: int, expected: bool) -> None:
        if ((last := self._last_to_act()) == seat) != expected:
            raise Untrue(
                Diagnostic(
                    "someone-else-played",
                    name=self.printer.names[last],
                    standing=standing(self.game, self.printer),
                )
            )

    def _turn(self, frame: Frame) -> Iterator[Fact]:
        for seat in self.nouns.subjects(frame):
            fact = facts.ToPlay(seat, frame.has("fresh", "passed"))
            if frame.is_negated != frame.has("nobody"):
                yield facts.Not(replace(fact, fresh=False))
                continue
            if frame.has("same", "passed") and self.scene.played:
                self._expect_last_to_act(seat, frame.has("same"))
            yield fact

    def _again(self, frame: Frame) -> Iterator[Fact]:
        for seat in self.nouns.subjects(frame):
            if frame.is_negated == frame.has("nobody"):
                self._expect_last_to_act(seat, True)
                yield facts.ToPlay(seat, fresh=True)
            elif self._last_to_act() == seat:
                yield facts.Not(facts.ToPlay(seat, fresh=False))

    def _turn_over(self, frame: Frame) -> Iterator[Fact]:
        (seat,) = self.nouns.subjects(frame) if frame.has("owner") else [self._last_to_act()]
        self._expect_last_to_act(seat, True)
        has_ended = self.game.result is not None or self.game.turns > self.scene.before.game.turns
        if has_ended == frame.is_negated:
            raise Untrue(
                Diagnostic("turn-stands-otherwise", standing=standing(self.game, self.printer))
            )
        yield from describe_standing(self.game)

    def _started(self, frame: Frame) -> Iterator[Fact]:
        yield from map(
            facts.Started, self.nouns.subjects(frame) if not frame.has("nobody") else _refuse()
        )

    def _win(self, frame: Frame) -> Iterator[Fact]:
        if frame.has("nobody") and not frame.is_negated and not frame.has("VICTORY", "thing"):
            yield facts.GoesOn()
            return
        negated, victories = frame.is_negated != frame.has("nobody"), frame.all("VICTORY")
        seats = self.nouns.subjects(frame)
        if frame.has("shared", "alone"):
            if negated or frame.has("nobody") or frame.has("shared") != (len(seats) > 1):
                _refuse()
            others = [seat for seat in self.rules.seats if seat not in seats]
            yield from (facts.Not(facts.Wins(seat)) for seat in others)
        for seat in seats:
            for victory in victories or [None]:
                fact = facts.Wins(seat, victory, frame.has("only"))
                yield facts.Not(fact) if negated else fact
            yield from self._counts(Holder.of_player(seat), self.nouns.things(frame), negated=False)

    def _defeat(self, frame: Frame) -> Iterator[Fact]:
        (seat,) = (
            self.nouns.subjects(frame)
            if not frame.has("nobody", "everyone", "players")
            else _refuse()
        )
        seats, winners = self.rules.seats, self.game.result.winners if self.game.result else ()
        if len(seats) == 1:
            _refuse()
        if seat in winners and len(winners) > 1:
            # Someone else has won too, which is no defeat.
            yield facts.Wins(seat) if frame.is_negated else facts.Not(facts.Wins(seat))
            return
        fact = facts.Wins(next((each for each in winners if each != seat), seats.after(seat)))
        yield facts.Not(fact) if frame.is_negated else fact

    def _ended(self, frame: Frame) -> Iterator[Fact]:
        yield (
            facts.GoesOn()
            if frame.has("goes_on") != frame.is_negated
            else facts.Not(facts.GoesOn())
        )

    def _drawn(self, frame: Frame) -> Iterator[Fact]:
        yield facts.Not(facts.IsDrawn()) if frame.is_negated else facts.IsDrawn()

    # What is allowed

    def _movers(self, frame: Frame) -> list[int]:
        """A move that is said of nobody, as in "red cannot be taken", is of whoever is to play."""
        is_impersonal = frame.has("object") or frame[0][0] == "move"
        return (
            [self.game.player or 0]
            if is_impersonal and not frame.has("player")
            else self.nouns.subjects(frame)
        )

    def _move(self, frame: Frame, seat: int) -> Meant:
        meant = MoveClauses(self.nouns, self.now, seat).read(frame)
        if meant.times != 1:
            raise SentenceError(Diagnostic("one-move-at-a-time"))
        self.checks += meant.checks
        return meant

    def _can(self, frame: Frame) -> Iterator[Fact]:
        negated = frame.is_negated != frame.has("nobody")
        if frame.has("reason") and not negated:
            raise nonsense()
        for seat in self._movers(frame):
            meant = self._move(frame, seat)
            phrases = (
                [MovePhrase((move,), self.text) for move in meant.moves]
                if meant.is_narrowed
                else [meant.phrase(self.text)]
            )
            if not negated:
                yield facts.Can(seat, phrases[0])
                continue
            for phrase in phrases[:MOST_EXAMPLES]:
                yield facts.Cannot(
                    seat, phrase, self._reason(frame, Attempt(self.game, phrase, seat))
                )

    def _afford(self, frame: Frame) -> Iterator[Fact]:
        for seat in self.nouns.subjects(frame):
            card = self.cards.one(self.nouns.thing(frame.get("thing")), to_move=seat) or _refuse()
            purchases = [
                Move(rule.id, {choice.id: card})
                for rule in self.rules.moves.values()
                for choice in rule.choices
                if rule.pays and choice.variable.type.name == "card" and not choice.ability
            ]
            phrase = MovePhrase(tuple(purchases) or _refuse(), self.text)
            yield (
                facts.Cannot(seat, phrase, "cannot-afford")
                if frame.is_negated != frame.has("nobody")
                else facts.Can(seat, phrase)
            )

    def _must(self, frame: Frame) -> Iterator[Fact]:
        for seat in self.nouns.subjects(frame):
            meant = self._move(frame, seat)
            fact = facts.Must(seat, meant.phrase(self.text))
            if frame.is_negated != frame.has("nobody"):
                yield facts.Not(fact)
            elif not meant.is_narrowed:
                yield fact
            else:
                # "Must discard 2 tokens" is said plainly as the move by its name, and one way to make it.
                example = MovePhrase(meant.moves[:1], self.text)
                self.checks += [facts.Can(seat, example), fact]
                yield facts.Must(seat, MovePhrase((Move(meant.moves[0].rule, {}),), self.text))
                yield facts.Can(seat, example)

    def _ways(self, frame: Frame) -> Iterator[Fact]:
        for seat in self.nouns.subjects(frame):
            yield facts.Ways(
                seat,
                self._move(frame, seat).phrase(self.text),
                count_of(frame.get("count")) if frame.has("count") else Count(0),
            )

    def _refused(self, frame: Frame) -> Iterator[Fact]:
        return self._verdict(frame, is_refused=not frame.is_negated)

    def _allowed(self, frame: Frame) -> Iterator[Fact]:
        return self._verdict(frame, is_refused=frame.is_negated)

    def _verdict(self, frame: Frame, *, is_refused: bool) -> Iterator[Fact]:
        latest = self.scene.latest
        if latest is None or (frame.has("reason") and not is_refused):
            raise SentenceError(Diagnostic("no-when-yet")) if latest is None else nonsense()
        moves = (latest.move,) if isinstance(latest, Played) else latest.phrase.readings
        if frame.has("MOVE_NOUN") and not any(
            move.rule == frame.get("MOVE_NOUN") for move in moves
        ):
            raise Untrue(Diagnostic("another-move", move=self.printer.move(moves[0])))
        if frame.has("player") and (seat := self.nouns.subjects(frame)[0]) != latest.player:
            raise Untrue(Diagnostic("wrong-player", name=self.printer.names[seat]))
        if not is_refused:
            yield facts.Not(facts.IsRefused())
        elif isinstance(latest, Played):
            yield facts.IsRefused()
        else:
            yield facts.IsRefused(
                self._reason(frame, Attempt(self.game, latest.phrase, latest.player))
            )

    def _reason(self, frame: Frame, attempt: Attempt) -> str | None:
        if not frame.has("reason") or attempt.ways():
            return None
        self.nouns.subject = attempt.player
        rule, checks = rule_for(frame.get("reason"), attempt, self)
        self.checks += checks
        return rule


def _refuse() -> NoReturn:
    raise nonsense()

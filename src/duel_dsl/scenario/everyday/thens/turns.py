"""Reads the thens that speak of the turn and of the result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import SentenceError
from duel_dsl.ir.nodes import QuantityOf
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import (
    Fact,
    Holder,
)
from duel_dsl.scenario.describe.changes import describe_standing
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.thens.situations import ThenClauses
from duel_dsl.scenario.everyday.things import refuse
from duel_dsl.scenario.explanations import standing


class TurnClauses(ThenClauses):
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
                if seat == self.game.player or not self.scene.played:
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

    def _no_question(self, frame: Frame) -> Iterator[Fact]:
        if self.game.asking:
            raise Untrue(
                Diagnostic("turn-stands-otherwise", standing=standing(self.game, self.printer))
            )
        yield from describe_standing(self.game)

    def _started(self, frame: Frame) -> Iterator[Fact]:
        yield from map(
            facts.Started, self.nouns.subjects(frame) if not frame.has("nobody") else refuse()
        )

    def _win(self, frame: Frame) -> Iterator[Fact]:
        if frame.has("nobody") and not frame.is_negated and not frame.has("VICTORY", "thing"):
            yield facts.GoesOn()
            return
        negated, victories = frame.is_negated != frame.has("nobody"), frame.all("VICTORY")
        seats = self.nouns.subjects(frame)
        if frame.has("thanks") and not negated:
            victories += map(self._victory_resting_on, frame.all("thing"))
        if frame.has("shared", "alone"):
            if negated or frame.has("nobody") or frame.has("shared") != (len(seats) > 1):
                refuse()
            others = [seat for seat in self.rules.seats if seat not in seats]
            yield from (facts.Not(facts.Wins(seat)) for seat in others)
        for seat in seats:
            for victory in victories or [None]:
                fact = facts.Wins(seat, victory, frame.has("only"))
                yield facts.Not(fact) if negated else fact
            yield from self._counts(Holder.of_player(seat), self.nouns.things(frame), negated=False)

    def _victory_resting_on(self, thing: Frame) -> str:
        """A victory that looks at this total, and if possible one that was met."""
        totals, met = (
            thing.get("QUANTITY") or refuse(),
            self.game.result.by if self.game.result else (),
        )
        resting = [
            victory.id
            for victory in self.rules.victories.values()
            for part in victory.condition.walk()
            if isinstance(part, QuantityOf) and part.quantity in totals
        ]
        if not resting:
            raise Untrue(Diagnostic("won-otherwise"))
        return next((id for id in resting if id in met), resting[0])

    def _defeat(self, frame: Frame) -> Iterator[Fact]:
        (seat,) = (
            self.nouns.subjects(frame)
            if not frame.has("nobody", "everyone", "players")
            else refuse()
        )
        seats, winners = self.rules.seats, self.game.result.winners if self.game.result else ()
        if len(seats) == 1:
            refuse()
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

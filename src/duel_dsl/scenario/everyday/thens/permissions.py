"""Reads the thens that say what is allowed."""

from __future__ import annotations

from collections.abc import Iterator

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.values import Move
from duel_dsl.errors import SentenceError
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import (
    Count,
    Fact,
    MovePhrase,
)
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.moves.clauses import Meant, MoveClauses
from duel_dsl.scenario.everyday.moves.details import MOST_EXAMPLES
from duel_dsl.scenario.everyday.thens.reasons import rule_for
from duel_dsl.scenario.everyday.thens.situations import ThenClauses
from duel_dsl.scenario.everyday.things import count_of, nonsense, refuse
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.then.scene import Played


class PermissionClauses(ThenClauses):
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
            card = self.cards.one(self.nouns.thing(frame.get("thing")), to_move=seat) or refuse()
            purchases = [
                Move(rule.id, {choice.id: card})
                for rule in self.rules.moves.values()
                for choice in rule.choices
                if rule.pays and choice.variable.type.name == "card" and not choice.ability
            ]
            phrase = MovePhrase(tuple(purchases) or refuse(), self.text)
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
        if frame.has("nobody"):
            raise nonsense()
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

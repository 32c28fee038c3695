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
        frame = _with_its_denial_outside(frame)
        negated, things = frame.is_negated != frame.has("nobody"), _things_moved(frame)
        says_any = frame.has("any") or any(thing.mentions("any") for thing in things)
        if not negated and (frame.has("reason") or says_any):
            # "Can take any token" may mean some or all.
            raise nonsense()
        if negated and frame.has("only"):
            raise nonsense()
        for seat in self._movers(frame):
            meant = self._move(frame, seat)
            if not negated and _rules_out_the_rest(frame):
                self._expect_no_other_way(meant, seat)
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

    def _expect_no_other_way(self, meant: Meant, seat: int) -> None:
        fitting = [move for pattern in meant.moves for move in self.game.moves(pattern, seat)]
        for rule in dict.fromkeys(move.rule for move in meant.moves):
            for move in self.game.moves(Move(rule, {}), seat):
                if move not in fitting:
                    raise Untrue(Diagnostic("also-allowed", move=self.printer.move(move)))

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


def _details(frame: Frame) -> list[Frame]:
    """What a clause says of its move's details, in all its parses. Its reason is left out."""
    return [*frame.all("object"), *(frame.get("move") or Frame()).everywhere("choice")]


def _things_moved(frame: Frame) -> list[Frame]:
    return [thing for detail in _details(frame) for thing in detail.all("thing")]


def _rules_out_the_rest(frame: Frame) -> bool:
    """As "can take only one token" and "can take at most 2" do."""
    things = _things_moved(frame)
    counts = [count for thing in things for count in thing.all("count")]
    says_only = any(part.has("only") for part in (frame, *_details(frame), *things))
    return says_only or any(count.has("at_most", "fewer") for count in counts)


def _with_its_denial_outside(frame: Frame) -> Frame:
    """Turn "can buy no card" into "cannot buy any card". A "no" in a payment stays where it is."""
    parses = (frame.get("move") or Frame()).everywhere("way")
    firsts = [way.get("choice").all("thing") for way in parses if way.has("choice")]
    denied = [things[0] for things in firsts if len(things) == 1 and things[0].has("none")]
    if not denied or len(denied) < len(firsts):
        return frame
    if frame.is_negated or frame.has("nobody"):
        raise nonsense()

    def turned(part: Frame) -> Frame:
        if part in denied:
            return Frame(
                ("some", Frame()) if role == "none" else (role, each) for role, each in part
            )
        return Frame(
            (role, turned(each) if isinstance(each, Frame) else each) for role, each in part
        )

    return Frame((*turned(frame), ("negated", Frame())))

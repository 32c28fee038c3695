"""Reads an everyday move as the moves that fit it, and checks what it says in passing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, groupby, islice, product
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.engine.values import Move
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.ir.ruleset import Choice, MoveRule, Slot
from duel_dsl.language.everyday.frames import Frame
from duel_dsl.language.facts import Amount, Count, Fact, Has, Holder, Measure, MovePhrase
from duel_dsl.scenario.discourse import Untrue
from duel_dsl.scenario.everyday.moves.cards import CardReader
from duel_dsl.scenario.everyday.moves.cells import CellReader
from duel_dsl.scenario.everyday.moves.details import (
    MOST_EXAMPLES,
    DetailReader,
    MoveDraft,
)
from duel_dsl.scenario.everyday.moves.tokens import TokenReader
from duel_dsl.scenario.everyday.things import Nouns, nonsense
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.resolver import Attempt

DETAIL_READERS: dict[str, type[DetailReader]] = {
    **dict.fromkeys(("kind", "tokens", "payment"), TokenReader),
    "cell": CellReader,
    "card": CardReader,
}


class Meant(NamedTuple):
    """The moves that a phrase stands for."""

    moves: tuple[Move, ...]
    checks: tuple[Fact, ...]
    times: int = 1
    is_narrowed: bool = False
    """Whether these are some legal moves that fit a description or, if none does, some refused ones."""

    def phrase(self, text: str) -> MovePhrase:
        return MovePhrase(self.moves, text)


class MoveClauses:
    """Reads the moves of one player in one position."""

    def __init__(self, nouns: Nouns, now: LivePosition, player: int) -> None:
        self.nouns, self.now, self.player = nouns, now, player
        self.game, self.rules = now.game, now.rules

    def read(self, clause: Frame) -> Meant:
        """As with a plain sentence, the moves that are on offer come first, and then the actions."""
        parses = self._active(clause.get("move")) if clause.has("move") else self._passive(clause)
        on_offer = self.game.on_offer

        def rank(parse: Frame) -> int:
            return (
                0
                if parse.get("rule") in on_offer
                else 1 + self.rules.moves[parse.get("rule")].answer
            )

        errors: list[DuelError] = []
        for _, rivals in groupby(sorted(parses, key=rank), key=rank):
            found: dict[str, list[Meant]] = {}
            for parse in rivals:
                try:
                    meant = self._meant(self._draft(parse))
                except DuelError as error:
                    errors.append(error)
                else:
                    found.setdefault(parse.get("rule"), []).append(meant)
            if found:
                return self._joined(found)
            if any(isinstance(error, Untrue) for error in errors):
                break
        raise most_telling(errors)

    def _joined(self, found: Mapping[str, list[Meant]]) -> Meant:
        found = {rule: _preferring_its_name(readings) for rule, readings in found.items()}
        for first, *others in found.values():
            if rivals := [other for other in others if other.moves != first.moves]:
                raise two_readings(
                    [self.nouns.printer.move(each.moves[0]) for each in (first, rivals[0])]
                )
        every = [meant for readings in found.values() for meant in readings]
        moves = MovePhrase(tuple(move for first, *_ in found.values() for move in first.moves))
        checks = tuple(dict.fromkeys(check for meant in every for check in meant.checks))
        return every[0]._replace(
            moves=tuple(Attempt(self.game, moves, self.player).patterns), checks=checks
        )

    def _active(self, move: Frame) -> list[Frame]:
        """An "it" that comes before the verb, as in French, fills the first gap that it can."""
        readings = move.all("reading")
        if not any(reading.has("it") for reading in readings):
            return [reading.get("way") for reading in readings]
        parses, it = [], ("thing", Frame([("it", Frame())]))
        for way in (reading.get("way") for reading in readings if reading.has("it")):
            rule = self.rules.moves[way.get("rule")]
            gap = _first_gap(rule)
            if gap and gap.variable.type.name in ("card", "cell"):
                parses.append(Frame((*way, ("choice", Frame([("id", gap.id), it])))))
            elif rule.answer or not gap:
                parses.append(way)
        return parses

    def _passive(self, clause: Frame) -> list[Frame]:
        """In "red cannot be taken", the subject fills the first gap of the move's sentence."""
        things, parses = clause.get("object"), []
        for id in clause.all("rule"):
            gap = _first_gap(self.rules.moves[id])
            if gap and not things.has("PLACE"):
                parses.append(Frame([("rule", id), ("choice", Frame((("id", gap.id), *things)))]))
            elif (
                not gap
                and things.has("PLACE")
                and self.rules.places[things.get("PLACE")].kind == "grid"
            ):
                parses.append(Frame([("rule", id)]))
        return parses

    def _draft(self, parse: Frame) -> MoveDraft:
        draft = MoveDraft(self.rules.moves[parse.get("rule")])
        check_players(parse, self.nouns, self.player)
        for times in parse.all("times"):
            draft.times = 2 if times.has("both") else times.get("NUMBER")
        for last in parse.all("last_held"):
            draft.checks.append(self._holds(self.player, last.get("kind"), Count(1)))
        said: dict[str, Frame] = {}
        for frame in parse.all("choice"):
            said[frame.get("id")] = Frame((*said.get(frame.get("id"), ()), *frame))
        for choice in draft.rule.choices:
            if choice.id in said:
                sort = "payment" if choice.form == "pay" else choice.variable.type.name
                self._check_quantifiers(draft, sort, said[choice.id])
                reader = DETAIL_READERS.get(sort, DetailReader)(self.nouns, self.now, self.player)
                getattr(reader, f"read_{sort}")(draft, choice, said[choice.id])
        return draft

    def _check_quantifiers(self, draft: MoveDraft, sort: str, detail: Frame) -> None:
        """Refuse a "no" or an "every" that no one move can do, and check a "both" or a "last"."""
        for thing in map(self.nouns.thing, detail.all("thing")):
            is_open = thing.quantifier == "all" or (thing.count and thing.count.bound)
            if (thing.count == Count(0) and sort != "payment") or (is_open and sort == "card"):
                raise nonsense()
            if not thing.kind or sort not in ("kind", "tokens", "payment"):
                continue
            holder = self.player if thing.owner is None else thing.owner
            if thing.frame.has("last") or (thing.quantifier == "both" and sort != "kind"):
                draft.checks.append(self._holds(holder, thing.kind, Count(thing.number or 1)))
            elif thing.owner is not None:
                draft.checks.append(self._holds(holder, thing.kind, Count(1, "at-least")))

    def _holds(self, seat: int, kind: str, count: Count) -> Fact:
        return Has(Holder.of_player(seat), (Amount(count, Measure("kind", kind)),))

    def _meant(self, draft: MoveDraft) -> Meant:
        pattern, checks = Move(draft.rule.id, draft.details), tuple(draft.checks)
        if not draft.narrowings:
            return Meant((pattern,), checks, draft.times)
        legal = self.game.moves(pattern, self.player)
        if fitting := [
            move for move in legal if all(each.admits(move) for each in draft.narrowings.values())
        ]:
            kept = (*draft.details, *draft.narrowings)
            moves = [
                Move(move.rule, {id: move.details[id] for id in move.details if id in kept})
                for move in fitting
            ]
            return Meant(
                tuple({repr(move): move for move in moves}.values()),
                checks,
                draft.times,
                is_narrowed=True,
            )
        examples = product(
            *(islice(each.examples, MOST_EXAMPLES) for each in draft.narrowings.values())
        )
        refused = [
            Move(pattern.rule, draft.details | dict(zip(draft.narrowings, values, strict=True)))
            for values in islice(examples, MOST_EXAMPLES)
        ]
        if legal and not refused:
            raise Untrue(Diagnostic("nothing-fits"))
        return Meant(tuple(refused) or (pattern,), checks, draft.times, is_narrowed=True)


def _preferring_its_name(readings: list[Meant]) -> list[Meant]:
    """A move's own name, such as "take a token", is not also taken for a description."""
    by_name = [each for each in readings if not each.is_narrowed and not each.moves[0].details]
    return [each for each in readings if not each.is_narrowed] if by_name else readings


def check_players(parse: Frame, nouns: Nouns, mover: int) -> None:
    """A wording may name the player who moves, or another."""
    for role, should_move in (("mover", True), ("not_mover", False)):
        for said in parse.all(role):
            # Here "him" is whoever the wording needs, unless the scenario has shown who that is.
            pronoun = next(chain(said.everywhere("PRONOUN"), said.everywhere("POSSESSIVE")), None)
            if pronoun and pronoun not in nouns.discourse.pronouns and not said.mentions("rival"):
                continue
            if ((seat := nouns.player(said[0][1])) == mover) != should_move:
                raise Untrue(Diagnostic("wrong-player", name=nouns.printer.names[seat]))


def most_telling(errors: Sequence[DuelError]) -> DuelError:
    """Of what went wrong with each parse, a falsehood says most, and words that do not fit say least."""
    return min(
        errors or [nonsense()],
        key=lambda error: (
            not isinstance(error, Untrue),
            error.diagnostic.code == "words-do-not-fit",
        ),
    )


def two_readings(sentences: Sequence[str]) -> SentenceError:
    return SentenceError(
        Diagnostic("two-readings", readings=[Message("quoted", text=each) for each in sentences])
    )


def _first_gap(rule: MoveRule) -> Choice | None:
    choices = {choice.id: choice for choice in rule.choices}
    return next((choices[part.choice] for part in rule.says if isinstance(part, Slot)), None)

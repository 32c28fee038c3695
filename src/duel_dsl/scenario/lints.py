"""Warns of a step that holds, but probably not in the way that its writer meant.

Each warning says what was really tested, and gives the sentence that would test the rest.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import Move, Value, Violation
from duel_dsl.errors import LimitError
from duel_dsl.language import facts
from duel_dsl.language.facts import Count, Fact, Holder, MovePhrase, Play, exactly, ids_in
from duel_dsl.language.lexer import thousands_in
from duel_dsl.language.steps import Step
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.describe.changes import describe_standing
from duel_dsl.scenario.explanations import notes_on, standing
from duel_dsl.scenario.position import totals_of
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.script import Script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Played, Refused

MOST_COMPLETIONS = 2_000
"""A warning is not worth listing more moves than this."""


class Linter:
    """Follows one run of a scenario, and is told of each step that held."""

    def __init__(self, case: Case, script: Script, session: Session) -> None:
        self._script, self._session = script, session
        self._printer = script.reader.printer
        self._found = [each for each in case.diagnostics if each.severity == "warning"]
        self._last_named: int | None = None
        """The player of the latest `when`, if it or one before it in the same hands named them."""
        for step, fact, _ in script.givens:
            if type(fact) is facts.SettingIs:
                self._warn(step, _thousands(step))

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return (
            tuple(sorted(dict.fromkeys(self._found), key=lambda each: each.line))
            if self._found
            else ()
        )

    def after_when(self, step: Step, play: Play, result: Played | Refused) -> None:
        if play.player is not None:
            self._last_named = play.player
        elif self._last_named not in (None, result.player):
            self._warn(step, self._other_player(play, result))
            self._last_named = None
        if isinstance(result, Played) and result.drawn[len(play.drawing) :]:
            for given in self._script.givens:
                self._warn(
                    given.step,
                    self._rest_of_the_pile(given.fact, result.drawn[len(play.drawing) :]),
                )

    def after_then(self, step: Step, fact: Fact, beside: Sequence[Fact]) -> None:
        session = self._session
        match fact:
            case facts.Cannot(player, phrase, None):
                self._warn(step, self._hollow_refusal(fact, phrase, player))
            case facts.IsRefused(None) if isinstance(session.latest, Refused):
                self._warn(
                    step, self._hollow_refusal(fact, session.latest.phrase, session.latest.player)
                )
            case facts.Changes():
                self._warn(step, self._loss_and_gain(fact))
            case facts.Cards(holder, _, "only"):
                self._warn(step, self._stand_ins(holder))
            case facts.Has(holder) if holder.sort == "row":
                self._warn(step, self._stand_ins(holder))
            case facts.ToPlay(_, False) if session.game.asking:
                self._warn(step, self._question_waits(fact, beside))

    def _warn(self, step: Step, warning: Diagnostic | None) -> None:
        if warning and not step.allows(warning.code):
            self._found.append(step.locate(warning.as_warning()))

    def _other_player(self, play: Play, result: Played | Refused) -> Diagnostic:
        names = self._printer.names
        assert self._last_named is not None
        return Diagnostic(
            "other-player-moves",
            name=names[result.player],
            named=names[self._last_named],
            sentence=self._printer.sentence(replace(play, player=result.player)),
        )

    def _rest_of_the_pile(self, given: Fact, drawn: Sequence[str]) -> Diagnostic | None:
        """A given that counts some kinds in a home pile leaves all the other kinds there too."""
        if not isinstance(given, facts.Has) or given.holder.sort != "pile":
            return None
        about_the_pile = [
            each.fact
            for each in self._script.givens
            if isinstance(each.fact, facts.Has | facts.IsEmpty) and each.fact.holder == given.holder
        ]
        if any(isinstance(fact, facts.IsEmpty) or fact.only for fact in about_the_pile) or not any(
            amount.wanted.number for amount in given.amounts
        ):
            return None
        named, kinds = set(ids_in(tuple(about_the_pile))), self._session.game.rules.kinds
        others = [
            kind
            for kind in dict.fromkeys(drawn)
            if kind in kinds and kinds[kind].home == given.holder.spot.id and kind not in named
        ]
        if not others:
            return None
        return Diagnostic(
            "pile-holds-more",
            pile=self._printer.subject(given.holder),
            kinds=map(self._printer.kind, others),
            sentence=self._printer.sentence(replace(given, only=True)),
        )

    def _hollow_refusal(
        self, fact: facts.Cannot | facts.IsRefused, phrase: MovePhrase, player: int
    ) -> Diagnostic | None:
        # These questions are no part of the scenario, so they are kept out of its trace.
        attempt = Attempt(self._session.game.copy(), phrase, player)
        with suppress(LimitError):
            violations = attempt.violations()
            if longer := _legal_with_more_tokens(attempt):
                return Diagnostic(
                    "partial-list",
                    move=self._printer.move(longer),
                    sentence=self._with_reason(fact, attempt.reasons()),
                )
            if violations and all(_is_a_lack(each, attempt) for each in violations):
                return Diagnostic(
                    "refused-for-lack", sentence=self._with_reason(fact, violations)
                ).noting(*notes_on(violations, self._printer))
        return None

    def _with_reason(
        self, fact: facts.Cannot | facts.IsRefused, violations: Sequence[Violation]
    ) -> str:
        return self._printer.sentence(
            replace(fact, because=violations[0].rule if violations else None)
        )

    def _loss_and_gain(self, fact: facts.Changes) -> Diagnostic | None:
        unchanged = [amount for amount in fact.amounts if amount.wanted == Count(0)]
        scene = self._session.scene if unchanged else None
        for amount in unchanged:
            assert scene
            counts = [position.count(fact.holder, amount.measure) for position in scene.since]
            if change := next((count - counts[0] for count in counts if count != counts[0]), 0):
                halfway = facts.Changes(
                    fact.holder, exactly({amount.measure: abs(change)}), 1 if change > 0 else -1
                )
                return Diagnostic("loss-and-gain", sentence=self._printer.sentence(halfway)).over(
                    amount.span
                )
        return None

    def _stand_ins(self, holder: Holder) -> Diagnostic | None:
        now, seat = self._session.now, holder.spot.player
        if seat is None or not (stand_ins := now.stand_ins(holder.spot)):
            return None
        supplied = {field for card in stand_ins for field in now.all_cards[card].fields}
        totals = {
            total: now.quantity(seat, total)
            for total in totals_of(now.rules)
            if now.rules.quantities[total.id].sums in supplied
        }
        instead = facts.Has(
            Holder.of_player(seat),
            exactly({total: count for total, count in totals.items() if count}),
        )
        return Diagnostic(
            "stand-ins-overlooked", count=len(stand_ins), sentence=self._printer.sentence(instead)
        )

    def _question_waits(self, fact: facts.ToPlay, beside: Sequence[Fact]) -> Diagnostic | None:
        if any(isinstance(other, facts.Must) for other in beside):
            return None
        game = self._session.game
        return Diagnostic(
            "question-waits",
            standing=standing(game, self._printer),
            fresh=self._printer.sentence(replace(fact, fresh=True)),
            asked=self._printer.sentence(_an_answer(game.copy(), fact.player)),
        )


def _an_answer(game: Game, player: int) -> Fact:
    (fact,) = describe_standing(game)
    answer = next(Move(id, {}) for id in game.on_offer if game.count_moves(Move(id, {})))
    return fact if isinstance(fact, facts.Must) else facts.Can(player, MovePhrase.of(answer))


def _thousands(step: Step) -> Diagnostic | None:
    if not (span := thousands_in(step.text)):
        return None
    written = step.text[slice(*span)]
    warning = Diagnostic("comma-in-number", written=written, number=written.replace(",", ""))
    return warning.over(span)


def _legal_with_more_tokens(attempt: Attempt) -> Move | None:
    """A legal move that has all the tokens listed, and more."""
    game = attempt.game
    for pattern in attempt.patterns:
        listed = {
            id: value for id, value in pattern.details.items() if isinstance(value, dict) and value
        }
        rest = Move(
            pattern.rule, {id: value for id, value in pattern.details.items() if id not in listed}
        )
        if not listed or game.count_moves(rest, attempt.player) > MOST_COMPLETIONS:
            continue
        for move in game.moves(rest, attempt.player):
            if all(Counter(move.details[id]) >= Counter(tokens) for id, tokens in listed.items()):
                return move
    return None


def _is_a_lack(violation: Violation, attempt: Attempt) -> bool:
    """Whether a rule is broken for want of something: a thing to pick, the means to pay, or any of a count."""
    if violation.site:
        return bool(violation.values) and all(_is_none(value) for _, value in violation.values)
    choices = (
        choice
        for pattern in attempt.patterns
        for choice in attempt.game.rules.moves[pattern.rule].choices
    )
    picks = {choice.refusal for choice in choices if choice.form != "pay"} - {"bad-choice"}
    return violation.rule in picks or violation.rule == "cannot-afford"


def _is_none(value: Value) -> bool:
    return value.type.name not in ("truth", "player") and not value.value

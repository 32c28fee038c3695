"""A game that is driven by facts and moves, one at a time. Scenarios run on it, and so does the table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast

from duel_dsl.diagnostics import Diagnostic, Range
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import ImpossibleDraw, Move, TraceEntry
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.files import tidy
from duel_dsl.language import facts
from duel_dsl.language.everyday.frames import Frame, Phrasing
from duel_dsl.language.facts import Fact, Meaning, Play
from duel_dsl.language.reader import Reader, Written
from duel_dsl.language.steps import Step
from duel_dsl.scenario.discourse import Discourse, Reading, Untrue
from duel_dsl.scenario.everyday import interpreter
from duel_dsl.scenario.given.custom_cards import check_cards
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.then.evaluator import failures
from duel_dsl.scenario.then.scene import Played, Refused, Scene, check_then


class Session:
    """`X applies` needs a traced game. The other changes need `remembers`, which copies the game at each move."""

    def __init__(
        self,
        game: Game,
        reader: Reader,
        *,
        remembers: bool = True,
        discourse: Discourse | None = None,
    ) -> None:
        self.game = game
        self.reader = reader
        self.now = LivePosition(game)
        self.played: list[Played] = []
        self.latest: Played | Refused | None = None
        self.discourse = discourse
        """It is kept up only if it is given: plain sentences need none."""
        self._remembers = remembers
        self._census = game.census()
        self._trace = game.take_trace()
        self._in_run_of_whens = False
        # Changes are measured from one of these, each an index into `played`.
        self._last_action = self._start_of_run = 0
        self._positions_before: dict[int, LivePosition] = {}

    @property
    def scene(self) -> Scene:
        start = self._start_of_run
        since = [position for index, position in self._positions_before.items() if index >= start]
        return Scene(self.now, self.reader.printer, since, self.played[start:], self.latest)

    def when(self, text: str) -> Played | Refused:
        """Play what follows a `when`, up to any refusal. Raises DuelError."""
        text = tidy(text)
        self.play_through(self.reader.read("when", text), text)
        assert self.latest
        return self.latest

    def then(self, text: str, beside: Sequence[Fact] = ()) -> list[Diagnostic]:
        """How what follows a `then` is false. A grid's rows follow on lines of their own.

        Raises DuelError.
        """
        step = Step.of("then", tidy(text).strip(), self.reader.dialect)
        try:
            stated = self.facts_of(self.reader.step(step), step.text)
        except Untrue as untrue:
            return untrue.failures
        return [failure for fact in stated for failure in self.check(fact, (*beside, *stated))]

    def play_through(self, written: Written, text: str) -> list[Play]:
        """Play the moves of a `when` up to any refusal, and return them. Raises DuelError."""
        plays: list[Play] = []
        for reading in self.read_plays(written, text):
            self.confirm(reading)
            for play in cast("tuple[Play, ...]", reading.meanings):
                plays.append(play)
                if isinstance(self.play(play), Refused):
                    return plays
        return plays

    def one_play(self, text: str) -> Play:
        """The move that some words stand for, which is not played. Raises DuelError."""
        written = self.reader.read("when", text)
        reading = next(self.read_plays(written, text))
        if reading.meanings[1:] or (isinstance(written, Phrasing) and written.clauses[1:]):
            raise SentenceError(Diagnostic("one-step-for-each"))
        self.confirm(reading)
        return cast(Play, reading.meanings[0])

    def facts_of(self, written: Written, text: str) -> tuple[Fact, ...]:
        """The plain facts of a `then`, ready to check. Raises SentenceError or Untrue."""
        reading = self.read_facts(written, text)
        stated = cast("tuple[Fact, ...]", reading.meanings)
        for fact in stated:
            check_then(fact, after_a_when=self.latest is not None)
            check_cards(self.game.rules, self.game.cards, fact)
        self.confirm(reading)
        return stated

    def read_plays(
        self, written: Written, text: str, *, as_an_answer: bool = False
    ) -> Iterator[Reading]:
        """The moves of a `when`, a clause at a time. Each must be played before the next is asked for."""
        if not isinstance(written, Phrasing):
            if not as_an_answer and (reading := self._as_an_action("when", written, text)):
                yield reading
            else:
                yield self._plain("when", written)
            return
        mover = None
        for clause in written.clauses:
            reading, self.discourse = interpreter.read_when(
                clause, text, self.scene, self.discourse or Discourse(), mover
            )
            yield reading
            mover = self.latest and self.latest.player

    def read_facts(self, written: Written, text: str) -> Reading:
        """The plain facts of a `then`. Raises SentenceError or Untrue."""
        self._in_run_of_whens = False
        if not isinstance(written, Phrasing):
            return self._as_an_action("then", written, text) or self._plain("then", written)
        whole = Reading()
        for clause in written.clauses:
            reading, self.discourse = interpreter.read_then(
                clause, text, self.scene, self.discourse or Discourse()
            )
            whole = Reading(whole.meanings + reading.meanings, whole.checks + reading.checks)
        return whole

    def confirm(self, reading: Reading) -> None:
        """Raise Untrue if what a sentence says in passing is false."""
        if not reading.checks:
            return
        if false := [each for fact in reading.checks for each in failures(fact, self.scene)]:
            raise Untrue(*(failure.at(Range()) for failure in false))

    def _plain(self, role: str, meaning: Meaning) -> Reading:
        if self.discourse:
            self.discourse.note_plain(role, meaning, self.game.cards)
        return Reading((meaning,))

    def _as_an_action(self, role: str, meaning: Meaning, text: str) -> Reading | None:
        """A plain answer to a question that nobody asked may be an action in everyday words, as `take c3` is.

        A scenario that expects `no-choice`, or counts the ways, still means the answer.
        """
        if (
            not isinstance(meaning, (Play, facts.Can, facts.Cannot, facts.Must))
            or getattr(meaning, "because", "") == "no-choice"
        ):
            return None
        moves = self.game.rules.moves
        if not all(move.details and moves[move.rule].answer for move in meaning.move.readings):
            return None
        if any(move.rule in self.game.on_offer for move in meaning.move.readings) or not (
            phrasing := self.reader.as_everyday(role, text)
        ):
            return None
        if role == "then" and not (phrasing := _about_moves(phrasing)):
            return None
        with suppress(SentenceError):
            return (
                next(self.read_plays(phrasing, text))
                if role == "when"
                else self.read_facts(phrasing, text)
            )
        return None

    def play(self, play: Play) -> Played | Refused:
        game, attempt = self.game, Attempt.of(self.game, play)
        move = attempt.the_move(self.reader.printer)
        is_answer = game.asking and game.rules.moves[attempt.patterns[0].rule].answer
        # A run that begins with an answer is measured from the action that raised the question.
        action = self._last_action if is_answer else len(self.played)
        if move is None:
            self.latest = Refused(attempt.player, play.move, attempt.violations())
        else:
            self.latest = self._make(attempt.player, move, play.drawing)
            self._last_action = action
        if not self._in_run_of_whens:
            self._start_of_run, self._in_run_of_whens = action, True
            kept = self._positions_before.items()
            self._positions_before = {
                index: each for index, each in kept if index >= min(action, self._last_action)
            }
        return self.latest

    def check(self, fact: Fact, beside: Sequence[Fact] = ()) -> list[Diagnostic]:
        """How a fact is false. It is empty if the fact holds."""
        self._in_run_of_whens = False
        return failures(fact, self.scene, beside)

    def take_trace(self) -> list[TraceEntry]:
        """Every rule that moves and checks came to since the last call, if the game is traced."""
        trace, self._trace = self._trace + self.game.take_trace(), []
        return trace

    def copy(self) -> Session:
        """A session that goes its own way from here."""
        other = Session(
            self.game.copy(),
            self.reader,
            remembers=self._remembers,
            discourse=self.discourse and self.discourse.copy(),
        )
        other.played, other.latest = [*self.played], self.latest
        other._in_run_of_whens = self._in_run_of_whens
        other._last_action, other._start_of_run = self._last_action, self._start_of_run
        other._positions_before = dict(self._positions_before)
        return other

    def _make(self, player: int, move: Move, drawing: Sequence[str]) -> Played:
        game = self.game
        self._trace += game.take_trace()
        before = game.copy() if self._remembers else None
        try:
            drawn = game.play(move, drawing)
        except ImpossibleDraw as error:
            raise SentenceError(error.diagnostic) from None
        if before:
            self._positions_before[len(self.played)] = LivePosition(before)
        self.now = LivePosition(game)
        self.played.append(played := Played(player, move, tuple(game.take_trace()), drawn))
        self._trace += played.trace
        if game.census() != self._census:
            raise DuelError(Diagnostic("not-conserved"))
        return played


def _about_moves(phrasing: Phrasing) -> Phrasing | None:
    """Its parses that ask about a move. If `receive` is an answer, "must receive" is never a gain."""
    first, *others = phrasing.clauses
    parses = Frame(parse for parse in first if parse[0] in ("can", "must"))
    return phrasing._replace(clauses=(parses, *others)) if parses else None

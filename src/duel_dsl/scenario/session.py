"""A game that is driven by facts and moves, one at a time. Scenarios run on it, and so does the table."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.engine.values import ImpossibleDraw, Move, TraceEntry
from duel_dsl.errors import DuelError, SentenceError
from duel_dsl.files import tidy
from duel_dsl.language.facts import Fact, Play
from duel_dsl.language.reader import Reader
from duel_dsl.language.steps import Step
from duel_dsl.scenario.given.custom_cards import check_cards
from duel_dsl.scenario.position import LivePosition
from duel_dsl.scenario.resolver import Attempt
from duel_dsl.scenario.script import check_then
from duel_dsl.scenario.then.evaluator import failures
from duel_dsl.scenario.then.scene import Played, Refused, Scene


class Session:
    """`X applies` needs a traced game. The other changes need `remembers`, which copies the game at each move."""

    def __init__(self, game: Game, reader: Reader, *, remembers: bool = True) -> None:
        self.game = game
        self.reader = reader
        self.now = LivePosition(game)
        self.played: list[Played] = []
        self.latest: Played | Refused | None = None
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
        """Play what follows a `when`. Raises SentenceError, with the position unchanged."""
        return self.play(self.reader.play(tidy(text)))

    def then(self, text: str, beside: Sequence[Fact] = ()) -> list[Diagnostic]:
        """How what follows a `then` is false. A grid's rows follow on lines of their own."""
        return self.check(
            self.read_fact(Step.of("then", tidy(text).strip(), self.reader.dialect)), beside
        )

    def read_fact(self, step: Step) -> Fact:
        """A fact that can be checked now. Raises DuelError."""
        fact = self.reader.step(step)
        assert not isinstance(fact, Play)
        check_then(fact, after_a_when=self.latest is not None)
        check_cards(self.game.rules, self.game.cards, fact)
        return fact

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
        other = Session(self.game.copy(), self.reader, remembers=self._remembers)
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

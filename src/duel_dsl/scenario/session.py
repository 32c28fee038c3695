"""A game that is driven by sentences, one at a time. Scenarios run on it, and so does anything interactive."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.engine.game import Game
from duel_dsl.engine.values import ImpossibleDraw, TraceEntry
from duel_dsl.errors import DuelError
from duel_dsl.files import tidy
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.scenario import choosing
from duel_dsl.scenario.arranging import arrange
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.checks import mismatches
from duel_dsl.scenario.document import Step, parse_document
from duel_dsl.scenario.facts import Fact, Play
from duel_dsl.scenario.made_up import check_cards
from duel_dsl.scenario.positions import Positions
from duel_dsl.scenario.problems import Mismatch, ScenarioError, SentenceError
from duel_dsl.scenario.reader import Reader
from duel_dsl.scenario.scene import Moment, Played, Refused, Scene
from duel_dsl.scenario.script import check_then, read_script


class NotConserved(DuelError):
    """A move made or lost a token or a card."""


class Session:
    """`X applies` needs a traced game, and the other changes need `remembers`, which copies the game at each action."""

    def __init__(self, game: Game, reader: Reader, *, remembers: bool = True) -> None:
        self.game = game
        self.reader = reader
        self.now = Moment(game)
        self.played: list[Played] = []
        self.latest: Played | Refused | None = None
        self._remembers = remembers
        self._census = game.census()
        self._notes = game.take_trace()
        self._in_run_of_whens = False
        # Each is a position, with how many moves had been played by then.
        self._before_action = self._before_run = self._mark()

    @classmethod
    def begin(
        cls, rules: Ruleset, givens: str = "", *, players: Sequence[str] = (), seed: int = 0
    ) -> Session:
        """A traced session from lines of givens, written as in a scenario. Raises ScenarioError."""
        document = parse_document(f"background:\n{givens}", first_line=0)
        names = Step("players", ", ".join(players)) if players else None
        if names:
            document.headers["PLAYERS"] = names
        case = Case(
            document.file,
            1,
            "",
            players=names,
            givens=Positions(document).layers(document.background),
        )
        script = read_script(case, rules)
        if script.problems:
            raise ScenarioError(*script.problems)
        return cls(arrange(script, seed=seed, traced=True), script.reader)

    @property
    def scene(self) -> Scene:
        before, count = self._before_run
        return Scene(self.now, self.reader.names, before, self.played[count:], self.latest)

    def when(self, text: str) -> Played | Refused:
        """Play what follows a `when`. Raises SentenceError, with the position unchanged."""
        return self.play(self.reader.play(tidy(text)))

    def then(self, text: str, beside: Sequence[str] = ()) -> list[Mismatch]:
        """How what follows a `then` is false; empty if it holds. A grid's rows follow on lines of their own."""
        fact, *others = map(self._read_fact, (text, *beside))
        return self.check(fact, others)

    def play(self, play: Play) -> Played | Refused:
        game = self.game
        player = play.player if play.player is not None else game.player or 0
        move = choosing.the_move(game, play.move, player)
        is_answer = (
            game.asking and game.rules.moves[choosing.patterns(game, play.move)[0].rule].answer
        )
        start = self._before_action if is_answer else self._mark()
        if move is None:
            self.latest = Refused(player, play.move, choosing.broken_by(game, play.move, player))
        else:
            self._notes += game.take_trace()
            try:
                drawn = game.play(move, play.drawing)
            except ImpossibleDraw as error:
                raise SentenceError(str(error)) from None
            self._after_move(Played(player, move, tuple(game.take_trace()), drawn))
            self._before_action = start
        if not self._in_run_of_whens:
            self._before_run, self._in_run_of_whens = start, True
        assert self.latest
        return self.latest

    def check(self, fact: Fact, beside: Sequence[Fact] = ()) -> list[Mismatch]:
        self._in_run_of_whens = False
        return mismatches(fact, self.scene, beside)

    def take_trace(self) -> list[TraceEntry]:
        """Every rule that moves and checks came to since the last call, if the game is traced."""
        notes, self._notes = self._notes + self.game.take_trace(), []
        return notes

    def copy(self) -> Session:
        """A session that goes its own way from here."""
        other = Session(self.game.copy(), self.reader, remembers=self._remembers)
        other.played, other.latest, other._in_run_of_whens = (
            [*self.played],
            self.latest,
            self._in_run_of_whens,
        )
        other._before_action, other._before_run = self._before_action, self._before_run
        return other

    def _after_move(self, played: Played) -> None:
        self.now = Moment(self.game)
        self.latest = played
        self.played.append(played)
        self._notes += played.notes
        if self.game.census() != self._census:
            raise NotConserved("This move made or lost a token or a card, which no rule may do.")

    def _mark(self) -> tuple[Moment | None, int]:
        return (Moment(self.game.copy()) if self._remembers else None), len(self.played)

    def _read_fact(self, text: str) -> Fact:
        sentence, *rows = tidy(text).strip().split("\n")
        try:
            fact = self.reader.step(
                Step("then", sentence, rows=tuple(Step("", row) for row in rows if row.strip()))
            )
        except ScenarioError as error:
            problem = error.problems[0]
            start = problem.location.column - 1
            span = (start, start + problem.width) if problem.source == sentence else None
            raise SentenceError(problem.message, span) from None
        assert not isinstance(fact, Play)
        check_then(fact, after_a_when=self.latest is not None)
        check_cards(self.game.rules, self.game.cards, fact)
        return fact

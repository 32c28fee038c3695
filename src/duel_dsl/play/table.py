"""The table: a game that is set up and played a line at a time, and that can be taken back."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language import facts
from duel_dsl.language.dialect import Dialect
from duel_dsl.language.dialects.english import ENGLISH
from duel_dsl.language.facts import Fact, Play
from duel_dsl.language.printer import Printer
from duel_dsl.language.reader import Reader, Written
from duel_dsl.language.steps import Step
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.named_positions import Layer
from duel_dsl.scenario.discourse import Discourse, Untrue
from duel_dsl.scenario.execution import confirm_givens
from duel_dsl.scenario.given.arrange import arrange
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.script import Given, Script
from duel_dsl.scenario.script_reader import read_script
from duel_dsl.scenario.session import Session
from duel_dsl.scenario.then.scene import Played, Refused
from duel_dsl.scenario.walkthrough import scenario_at
from duel_dsl.workspace import DEFAULT_PACK, Workspace


class Opening(NamedTuple):
    """All that comes before the first move."""

    packs: tuple[PackName, ...]
    givens: tuple[Layer, ...] = ()
    players: Step | None = None
    dialect: Dialect = ENGLISH
    new_game: bool = True
    """The table starts from a new game, until a given describes another position."""


class TypedMove(NamedTuple):
    """A `when`, with its meaning and what came of it."""

    text: str
    play: Play
    result: Played | Refused
    before: TableState


class TypedFact(NamedTuple):
    """A `then` that held, with its meaning."""

    text: str
    fact: Fact


@dataclass(frozen=True, eq=False)
class TableState:
    """The table after some lines. It never changes, so to undo is to go back to an older one."""

    workspace: Workspace
    opening: Opening
    givens: Sequence[Given]
    start: Game
    session: Session
    steps: tuple[TypedMove | TypedFact, ...] = ()

    @classmethod
    def begin(cls, workspace: Workspace, opening: Opening) -> TableState:
        """Raises DuelError."""
        script = _script(workspace.rules(opening.packs), opening)
        game = arrange(script, traced=True)
        session = Session(game, script.reader, discourse=script.discourse or Discourse())
        confirm_givens(script, session)
        return cls(workspace, opening, script.givens, game.copy(), session)

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def reader(self) -> Reader:
        return self.session.reader

    @property
    def printer(self) -> Printer:
        return self.session.reader.printer

    @property
    def last_move(self) -> TypedMove | None:
        return next((step for step in reversed(self.steps) if isinstance(step, TypedMove)), None)

    @property
    def open_refusal(self) -> TypedMove | None:
        """A move that has just been refused. It is taken for a slip unless a fact follows it."""
        last = self.steps[-1] if self.steps else None
        return last if isinstance(last, TypedMove) and isinstance(last.result, Refused) else None

    @property
    def closing_facts(self) -> list[Fact]:
        """The thens since the last move."""
        closing: list[Fact] = []
        for step in reversed(self.steps):
            if isinstance(step, TypedMove):
                break
            closing.insert(0, step.fact)
        return closing

    @property
    def is_a_new_game(self) -> bool:
        return any(isinstance(given.fact, facts.NewGame) for given in self.givens)

    def without_slip(self) -> TableState:
        return self.open_refusal.before if self.open_refusal else self

    def with_opening(self, opening: Opening) -> TableState:
        self._check_no_move_yet()
        return TableState.begin(self.workspace, opening)

    def with_given(self, step: Step) -> TableState:
        """Each given is a layer of its own, so that saying a count again corrects it."""
        self._check_no_move_yet()
        layer = ((step, self.opening.players),)
        opening = self.opening._replace(givens=(*self.opening.givens, layer), new_game=False)
        if self.opening.new_game:
            givens = _script(self.game.rules, opening).givens
            only_options = all(
                isinstance(each.fact, facts.Seed | facts.SettingIs) for each in givens
            )
            opening = opening._replace(new_game=only_options)
        return self.with_opening(opening)

    def with_move(self, text: str, play: Play) -> TableState:
        state = self.without_slip()
        session = state.session.copy()
        move = TypedMove(text, play, session.play(play), state)
        return replace(state, session=session, steps=(*state.steps, move))

    def with_fact(self, text: str, fact: Fact) -> tuple[TableState, list[Diagnostic]]:
        """Also gives the ways in which the fact is false. A false fact is not kept."""
        state = self if isinstance(fact, facts.IsRefused) else self.with_refusal_kept()
        session = state.session.copy()
        if failures := session.check(fact, state.closing_facts):
            return self, failures
        return replace(state, session=session, steps=(*state.steps, TypedFact(text, fact))), []

    def with_refusal_kept(self) -> TableState:
        """If a move has just been refused, this adds the fact that says so."""
        refused = self.open_refusal.result if self.open_refusal else None
        if not isinstance(refused, Refused):
            return self
        fact = facts.IsRefused(refused.violations[0].rule if refused.violations else None)
        return self.with_fact(self.printer.sentence(fact), fact)[0]

    def _check_no_move_yet(self) -> None:
        if self.session.played:
            raise DuelError(Diagnostic("set-up-after-move"))


class Table:
    """The state now, and those that `undo` goes back to."""

    def __init__(self, state: TableState) -> None:
        self.now = state
        self._earlier: list[tuple[TableState, str]] = []

    @classmethod
    def at_a_new_game(
        cls,
        workspace: Workspace,
        packs: Sequence[PackName] = (),
        seed: int | None = None,
        players: int | None = None,
        dialect: Dialect = ENGLISH,
    ) -> Table:
        opening = Opening(tuple(packs) or (PackName(DEFAULT_PACK, Path.cwd()),), dialect=dialect)
        if not workspace.rules(opening.packs).for_players(players).seats.are_usual:
            opening = opening._replace(players=Step.of("players", str(players)))
        return cls(TableState.begin(workspace, seeded(workspace, opening, seed)))

    @classmethod
    def at_a_step(cls, runner: Runner, place: str, seed: int | None = None) -> Table:
        """Start after the step at FILE:LINE. Any other line stands for the starting position."""
        case, line = scenario_at(place, runner)
        if case.row and case.row.line == line:
            line = 0
        # The steps below that line may have mistakes in them, and need not be read.
        steps = tuple(step for step in case.steps if step.line <= line)
        script = read_script(case._replace(steps=steps, prose=()), runner.rules_of(case))
        if script.errors:
            raise ScenarioError(*script.errors)
        opening = Opening(
            runner.packs_of(case), case.givens, case.players, case.dialect, new_game=False
        )
        table = cls(TableState.begin(runner.workspace, seeded(runner.workspace, opening, seed)))
        table._follow(script.steps)
        return table

    def advance(self, state: TableState, line: str) -> None:
        """Go on by a line that changed the position, which `undo` can then take back."""
        self._earlier.append((self.now.without_slip(), line))
        self.now = state

    def when(self, text: str, written: Written | None = None) -> None:
        """Play a line, up to any refusal. Raises DuelError.

        Everyday words are kept as their plain sentences, which need no context when they are saved.
        """
        written = written or self.now.reader.read("when", text)
        rehearsal = self.now.without_slip().session.copy()
        for play in rehearsal.play_through(written, text):
            self.play(text if play is written else self.now.printer.sentence(play), play)
        self.now.session.discourse = rehearsal.discourse

    def then(self, step: Step) -> list[tuple[Fact | None, list[Diagnostic]]]:
        """Each fact of a line, with the ways in which it is false. Raises DuelError."""
        written, rehearsal = self.now.reader.step(step), self.now.session.copy()
        try:
            stated = rehearsal.facts_of(written, step.text)
        except Untrue as untrue:
            return [(None, untrue.failures)]
        texts = (
            [step.whole_text] if stated == (written,) else map(self.now.printer.sentence, stated)
        )
        checked = [(fact, self.check(text, fact)) for text, fact in zip(texts, stated, strict=True)]
        self.now.session.discourse = rehearsal.discourse
        return [*checked] or [(None, [])]

    def play(self, text: str, play: Play) -> None:
        state = self.now.with_move(text, play)
        if state.open_refusal:
            self.now = state
        else:
            self.advance(state, text)

    def check(self, text: str, fact: Fact) -> list[Diagnostic]:
        """Keep a fact if it holds, and otherwise give the ways in which it is false."""
        self.now, failures = self.now.with_fact(text, fact)
        return failures

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> str:
        """Returns the line that is taken back. The facts after it go with it."""
        if not self._earlier:
            raise DuelError(Diagnostic("nothing-to-undo"))
        self.now, line = self._earlier.pop()
        return line

    def _follow(self, steps: Iterable[tuple[Step, Written]]) -> None:
        """Go through steps, leaving out any that does not hold. Raises ScenarioError."""
        for step, written in steps:
            try:
                if step.role == "when":
                    self.when(step.text, written)
                else:
                    self.then(step)
            except DuelError as error:
                raise step.error(error.diagnostic) from None


def _script(rules: Ruleset, opening: Opening) -> Script:
    """Raises ScenarioError."""
    first = [_layer_of(facts.NewGame(), rules, opening.dialect)] if opening.new_game else []
    givens = (*first, *opening.givens)
    case = Case("", 0, "", players=opening.players, givens=givens, dialect=opening.dialect)
    script = read_script(case, rules)
    if script.errors:
        raise ScenarioError(*script.errors)
    return script


def seeded(workspace: Workspace, opening: Opening, seed: int | None) -> Opening:
    if seed is None:
        return opening
    layer = _layer_of(facts.Seed(seed), workspace.rules(opening.packs), opening.dialect, "--seed")
    return opening._replace(givens=(*opening.givens, layer))


def _layer_of(fact: Fact, rules: Ruleset, dialect: Dialect, source: str = "") -> Layer:
    text = Printer(rules, dialect).sentence(fact)
    return ((Step("given", text, source, dialect=dialect), None),)

"""The table after some lines have been typed. A stage never changes, so to undo is to go back to an older one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError
from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario import facts
from duel_dsl.scenario.arranging import arrange
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.positions import Layer
from duel_dsl.scenario.problems import Mismatch, ScenarioError
from duel_dsl.scenario.scene import Played, Refused
from duel_dsl.scenario.script import Given, read_script
from duel_dsl.scenario.session import Session
from duel_dsl.workspace import load_rules

NEW_GAME = Layer(((Step("given", "new game"), None),))
"""What the table starts from, until a given describes another position."""


class Attempt(NamedTuple):
    """A `when`, and what came of it."""

    text: str
    result: Played | Refused
    before: Stage


class Opening(NamedTuple):
    """All that comes before the first move."""

    packs: tuple[PackName, ...]
    givens: tuple[Layer, ...] = (NEW_GAME,)
    players: Step | None = None


def whole_text(step: Step) -> str:
    return "\n".join([step.text, *(row.text for row in step.rows)])


def step_of(role: str, text: str, line: int = 0) -> Step:
    sentence, *rows = text.split("\n")
    return Step(role, sentence, line=line, rows=tuple(Step("", row, line=line) for row in rows))


@dataclass(frozen=True, eq=False)
class Stage:
    opening: Opening
    givens: Sequence[Given]
    start: Game
    session: Session
    steps: tuple[Attempt | str, ...] = ()
    """Its whens, and the text of each then."""

    @classmethod
    def begin(cls, opening: Opening) -> Stage:
        """Raises DuelError."""
        case = Case("", 0, "", players=opening.players, givens=opening.givens)
        script = read_script(case, load_rules(opening.packs))
        if script.problems:
            raise ScenarioError(*script.problems)
        game = arrange(script, traced=True)
        return cls(opening, script.givens, game.copy(), Session(game, script.reader))

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def names(self) -> Sequence[str]:
        return self.session.reader.names

    @property
    def last_attempt(self) -> Attempt | None:
        return next((step for step in reversed(self.steps) if isinstance(step, Attempt)), None)

    @property
    def open_refusal(self) -> Attempt | None:
        """A move that has just been refused. It is taken for a slip unless a fact follows it."""
        last = self.steps[-1] if self.steps else None
        return last if isinstance(last, Attempt) and isinstance(last.result, Refused) else None

    @property
    def closing_facts(self) -> list[str]:
        """The thens since the last move."""
        return [
            str(fact)
            for fact in takewhile(lambda step: isinstance(step, str), reversed(self.steps))
        ]

    @property
    def is_a_new_game(self) -> bool:
        return any(isinstance(given.fact, facts.NewGame) for given in self.givens)

    def without_slip(self) -> Stage:
        return self.open_refusal.before if self.open_refusal else self

    def with_opening(self, opening: Opening) -> Stage:
        if self.session.played:
            raise DuelError(
                "This sets the game up, so it comes before the first move. Use 'undo' or 'new' first."
            )
        return Stage.begin(opening)

    def with_given(self, step: Step) -> Stage:
        """Each is a layer of its own, so that saying a count again corrects it."""
        givens = self.opening.givens
        if NEW_GAME in givens and not self._goes_with_a_new_game(step):
            givens = tuple(layer for layer in givens if layer != NEW_GAME)
        return self.with_opening(
            self.opening._replace(givens=(*givens, Layer(((step, self.opening.players),))))
        )

    def with_move(self, text: str) -> Stage:
        stage = self.without_slip()
        session = stage.session.copy()
        return replace(
            stage, session=session, steps=(*stage.steps, Attempt(text, session.when(text), stage))
        )

    def with_fact(self, step: Step) -> tuple[Stage, list[Mismatch]]:
        """A fact that is false is not kept."""
        says_refused = isinstance(self.session.reader.step(step), facts.IsRefused)
        stage = self if says_refused else self.with_refusal_kept()
        session, text = stage.session.copy(), whole_text(step)
        if mismatches := session.then(text, stage.closing_facts):
            return self, mismatches
        return replace(stage, session=session, steps=(*stage.steps, text)), []

    def with_refusal_kept(self) -> Stage:
        if not (self.open_refusal and isinstance(refused := self.open_refusal.result, Refused)):
            return self
        because = f" because {refused.broken[0].rule}" if refused.broken else ""
        return self.with_fact(Step("then", f"it is refused{because}"))[0]

    def _goes_with_a_new_game(self, step: Step) -> bool:
        try:
            return isinstance(self.session.reader.step(step), facts.Seed | facts.SettingIs)
        except ScenarioError:
            # It may name a card that it makes up, which this reader has not met.
            return False

"""The stages that a table has been through, for `undo`."""

from __future__ import annotations

from duel_dsl.errors import DuelError
from duel_dsl.scenario.cases import Case
from duel_dsl.scenario.table.stage import Stage


class History:
    def __init__(self, stage: Stage) -> None:
        self.now = stage
        self._earlier: list[tuple[Stage, str]] = []

    def advance(self, stage: Stage, line: str) -> None:
        """Go on by a line that changed the position. Facts and refusals do not, and only set `now`."""
        self._earlier.append((self.now.without_slip(), line))
        self.now = stage

    def play(self, text: str) -> None:
        stage = self.now.with_move(text)
        if stage.open_refusal:
            self.now = stage
        else:
            self.advance(stage, text)

    def undo(self) -> str:
        """Returns the line taken back. The facts after it go with it."""
        if not self._earlier:
            raise DuelError("There is nothing to undo.")
        self.now, line = self._earlier.pop()
        return line

    def follow(self, case: Case, line: int) -> None:
        """Go through a scenario's steps up to that line, leaving out any that does not hold. Raises ScenarioError."""
        for step in (step for step in case.steps if step.line <= line):
            try:
                if step.role == "when":
                    self.play(step.text)
                else:
                    self.now, _ = self.now.with_fact(step)
            except DuelError as error:
                raise step.error(str(error)) from None

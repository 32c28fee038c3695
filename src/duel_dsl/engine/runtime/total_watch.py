"""Notices the rise of totals that triggers watch and that modifiers change.

A plain total changes only as cards move, so `CardMover` compares it before and after. A modifier can
rest on anything in the position. So the position keeps the values that were last seen, and every
step that changes something is followed by a look at them. Other rules pay nothing for this.
"""

from __future__ import annotations

from collections.abc import Callable

from duel_dsl.engine.runtime.state import CallFrame, State, layout_of, without_notes
from duel_dsl.ir.ruleset import Ruleset


class TotalWatch:
    def __init__(self, rules: Ruleset, measure: Callable[[str, State, int], int]) -> None:
        """`measure` gives a player's quantity, with its modifiers."""
        self._measure = measure
        self._slot = layout_of(rules).totals_seen
        self._triggers = rules.events.passes
        self._watched = [(id, seat) for id in rules.modified_totals_watched for seat in rules.seats]

    def remember(self, state: State) -> None:
        """Take the totals as they stand, and set nothing off."""
        quiet = without_notes(state)
        state[self._slot] = tuple([self._measure(id, quiet, seat) for id, seat in self._watched])

    def rises(self, state: State) -> list[CallFrame]:
        """A call for each total that has risen since it was last seen."""
        before = state[self._slot]
        self.remember(state)
        frames: list[CallFrame] = []
        for (id, seat), old, new in zip(self._watched, before, state[self._slot], strict=True):
            if old < new:
                # It is measured again so that a trace shows the modifiers behind the rise.
                frames.append((self._triggers[id], (0, seat, old, self._measure(id, state, seat))))
        return frames

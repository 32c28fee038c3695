"""What facts are checked against: the game now, and the moves that led to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from duel_dsl.engine.values import Move, TraceEntry, Violation
from duel_dsl.language.facts import MovePhrase, Play
from duel_dsl.language.printer import Printer
from duel_dsl.scenario.position import LivePosition


class Played(NamedTuple):
    """A move that was made."""

    player: int
    move: Move
    trace: tuple[TraceEntry, ...]
    """The rules that it came to, if the game is traced."""
    drawn: tuple[str, ...] = ()
    """What it drew, in order, as `drawing` would name it."""

    def as_play(self, *, pinned: bool = True) -> Play:
        """The `when` that replays it. With `pinned`, no draw is left to chance."""
        return Play(self.player, MovePhrase.of(self.move), self.drawn if pinned else ())


class Refused(NamedTuple):
    """A move that was asked for and not made."""

    player: int
    phrase: MovePhrase
    violations: tuple[Violation, ...]


class Scene(NamedTuple):
    now: LivePosition
    printer: Printer
    since: Sequence[LivePosition]
    """The positions before each of `played`, if they are remembered. Changes are measured from the first."""
    played: Sequence[Played]
    """The latest run of moves."""
    latest: Played | Refused | None
    """What came of the last `when`."""

    @property
    def before(self) -> LivePosition:
        return self.since[0] if self.played else self.now

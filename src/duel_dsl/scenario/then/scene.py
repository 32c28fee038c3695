"""What facts are checked against: the game now, and the moves that led to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.values import Move, TraceEntry, Violation
from duel_dsl.errors import SentenceError
from duel_dsl.language import facts
from duel_dsl.language.facts import Fact, MovePhrase, Play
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


def check_then(fact: Fact, *, after_a_when: bool) -> None:
    """Refuse a fact that cannot be checked, or not yet."""
    if isinstance(fact, facts.SetUp):
        raise SentenceError(Diagnostic("only-given"))
    if not after_a_when and isinstance(fact, facts.Change | facts.IsRefused):
        raise SentenceError(Diagnostic("no-when-yet"))

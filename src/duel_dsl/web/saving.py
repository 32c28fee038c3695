"""What the page may save, and where."""

from __future__ import annotations

import os
import stat
from pathlib import Path

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.language.facts import Fact
from duel_dsl.messages import say
from duel_dsl.play.saving import default_title, offered_facts
from duel_dsl.play.table import TableState
from duel_dsl.scenario.describe.changes import (
    describe_changes,
    describe_standing,
    describe_triggers,
)
from duel_dsl.view.move_view import MoveView

SUFFIX = ".duel"
USUAL_FILE = "scenarios/table.duel"


def path_in_project(project: Path, name: str) -> Path:
    """The real path of a scenario file in the project. Raises DuelError for any other."""
    project = project.resolve()
    try:
        path = Path(os.path.realpath(project / name))
        status = path.lstat() if os.path.lexists(path) else None
    except (OSError, ValueError):
        raise DuelError(Diagnostic("web-name-a-duel-file", example=USUAL_FILE)) from None
    if not name.endswith(SUFFIX) or path.suffix != SUFFIX:
        raise DuelError(Diagnostic("web-name-a-duel-file", example=USUAL_FILE))
    if not path.is_relative_to(project):
        raise DuelError(Diagnostic("web-outside-project", name=name, project=str(project)))
    # A hard link is the same file under another name, which may lie anywhere.
    if status and not (stat.S_ISREG(status.st_mode) and status.st_nlink == 1):
        raise DuelError(Diagnostic("web-not-a-plain-file", name=name))
    return path


def facts_to_offer(state: TableState, viewers: tuple[int, ...] | None) -> list[Fact]:
    """What the moves since the last fact did, as far as the viewers know."""
    if viewers is None:
        return offered_facts(state)
    seen = MoveView(state.session.scene.before.game, state.game, viewers)
    trace = seen.trace(entry for move in state.session.scene.played for entry in move.trace)
    known = [
        *describe_changes(*seen.positions()),
        *describe_triggers(trace),
        *describe_standing(state.game),
    ]
    return [fact for fact in offered_facts(state) if fact in known]


def title_to_offer(state: TableState, viewers: tuple[int, ...] | None) -> str:
    return default_title(state) if viewers is None else say("web-title-of-game")

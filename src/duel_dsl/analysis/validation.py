"""Checks packs by themselves, with no scenario."""

from __future__ import annotations

from collections.abc import Sequence

from duel_dsl.diagnostics import Diagnostic
from duel_dsl.engine.game import Game
from duel_dsl.errors import DuelError, PackError
from duel_dsl.language.reader import check_words
from duel_dsl.language.unused_words import unused_words
from duel_dsl.packs.lookup import PackName
from duel_dsl.workspace import Workspace


def validate_packs(
    names: Sequence[PackName], workspace: Workspace, players: int | None = None
) -> tuple[Diagnostic, ...]:
    """The warnings of these packs together. Raises PackError with their faults.

    Some faults, such as a set-up that never ends, show only when a game is started.
    """
    rules = workspace.rules(names)
    check_words(rules)
    counts = rules.seats.allowed if players is None else (players,)
    variants = [rules.for_players(count) for count in counts]
    try:
        for variant in variants:
            Game.new(variant)
    except DuelError as error:
        fault = Diagnostic("game-cannot-start", cause=error.diagnostic)
        raise PackError([fault.at(workspace.layers(names).root.location)]) from None
    if not rules.words:
        return rules.warnings
    return (*rules.warnings, *unused_words(rules, workspace.layers(names).root))

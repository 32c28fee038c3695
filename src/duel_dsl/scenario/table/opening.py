"""Where a table can start from."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from duel_dsl.packs.lookup import PackName
from duel_dsl.scenario.document import Step
from duel_dsl.scenario.positions import Layer
from duel_dsl.scenario.runner import packs_of, rules_of
from duel_dsl.scenario.table.history import History
from duel_dsl.scenario.table.stage import NEW_GAME, Opening, Stage
from duel_dsl.scenario.walking import scenario_at
from duel_dsl.workspace import DEFAULT_PACK


def at_a_new_game(packs: Sequence[PackName], seed: int | None = None) -> History:
    chosen = tuple(packs) or (PackName(DEFAULT_PACK, Path.cwd()),)
    return History(Stage.begin(Opening(chosen, (NEW_GAME, *_seeded(seed)))))


def at_a_step(place: str, extra_packs: Sequence[PackName] = (), seed: int | None = None) -> History:
    """After the step at FILE:LINE. A title, a given or a row of examples stands for the starting position."""
    case, line = scenario_at(place)
    # Loaded first so that a fault is blamed on the line that names the pack.
    rules_of(case, extra_packs)
    history = History(
        Stage.begin(
            Opening(packs_of(case, extra_packs), (*case.givens, *_seeded(seed)), case.players)
        )
    )
    history.follow(case, 0 if case.row and case.row.line == line else line)
    return history


def _seeded(seed: int | None) -> list[Layer]:
    return [] if seed is None else [Layer(((Step("given", f"seed {seed}", "--seed"), None),))]

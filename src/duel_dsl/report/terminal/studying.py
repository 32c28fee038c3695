"""Lets the bot `strong` study new rules, with a progress bar."""

from __future__ import annotations

from duel_dsl.bots.study import knowledge_of
from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.messages import say
from duel_dsl.report.terminal.progress import ProgressBar


def study(rules: Ruleset) -> None:
    """Without this, the bot does the same in silence before its first move."""
    with ProgressBar(1) as bar:
        knowledge_of(rules, lambda done: bar.show(done, say("progress-studying")))

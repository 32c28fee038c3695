"""What must hold of any scenario file, however it was made. Hypothesis and the fuzzer both hold files to it."""

from __future__ import annotations

import json
from functools import cache

from duel_dsl.ir.ruleset import Ruleset
from duel_dsl.language.reader import reader_for
from duel_dsl.packs.lookup import PackName
from duel_dsl.packs.shipped import shipped
from duel_dsl.report.json import entry_of
from duel_dsl.report.terminal.failures import outcome_lines
from duel_dsl.scenario.outcomes import Outcome
from support.games import SHIPPED
from support.projects import REPOSITORY
from support.scenarios import run_text

SAMPLES = REPOSITORY / "tests/scenario/cases"


@cache
def rich_rules() -> Ruleset:
    names = ("counterfeiters", "house/smugglers", "house/no-hoarding", "house/stall-clock")
    return SHIPPED.rules([PackName(name, shipped("rules")) for name in names])


@cache
def known_phrases() -> list[str]:
    phrases = {phrase.text for phrase in reader_for(rich_rules()).lexicon.vocabulary.book.phrases}
    return sorted(
        phrases
        | {rule.name for rule in rich_rules().moves.values()}
        | {"paying", "on", "with gold at"}
    )


@cache
def sample_scenarios() -> list[str]:
    files = [file for file in sorted(SAMPLES.rglob("*.duel")) if "recorded" not in file.name]
    return [
        block
        for file in files
        for block in file.read_text("utf-8").split("\n\n")
        if "scenario:" in block
    ]


def try_text(text: str) -> list[Outcome]:
    """The rules are fixed and `positions:` is defused, so that the text leads to no other file."""
    outcomes = run_text(text.lower().replace("positions", "position"), rules=rich_rules())
    last_line = text.count("\n") + text.count("\r") + 1
    for outcome in outcomes:
        json.dumps(entry_of(outcome))
        if outcome.status != "passed":
            assert outcome.message
            assert (
                1 <= outcome.line <= last_line or outcome.message == "No scenario was found here."
            )
            assert all(line.isprintable() for line in outcome_lines(outcome))
    return outcomes

"""Formats a scenario file, once it is known that every line of it can be read."""

from __future__ import annotations

from duel_dsl.diagnostics import Diagnostic, Location
from duel_dsl.errors import ScenarioError
from duel_dsl.language.document import parse_document
from duel_dsl.language.formatter import laid_out, reads_alike
from duel_dsl.scenario.collect.cases import cases_of
from duel_dsl.scenario.runner import Runner
from duel_dsl.scenario.script_reader import read_script


def formatted(text: str, runner: Runner, file: str = "<text>") -> str:
    """Raises ScenarioError if a line cannot be read, as its place in the layout would then be a guess."""
    for case in cases_of(parse_document(text, file)):
        if case.errors or read_script(case, runner.rules_of(case)).errors:
            # The runner picks the fault that says it best, so this reads as it does in `check`.
            runner.script(case)
    result = laid_out(text)
    if not reads_alike(result, text):
        raise ScenarioError(Diagnostic("layout-changes-meaning").at(Location(file)))
    return result

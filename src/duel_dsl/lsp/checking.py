"""Finds what is wrong in an open file, as `check` and `validate` would."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from traceback import print_exc

from duel_dsl.analysis.validation import validate_packs
from duel_dsl.diagnostics import Diagnostic, Location, Note
from duel_dsl.errors import DuelError, ScenarioError
from duel_dsl.language.document import SKIP_TAG
from duel_dsl.lsp.exchange import Problem, Progress
from duel_dsl.lsp.problems import problems_in
from duel_dsl.lsp.project import Project
from duel_dsl.lsp.text import Text
from duel_dsl.report.terminal.failures import findings_of, seed_advice
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.suite import cases_in_text
from duel_dsl.scenario.runner import Runner


def check(project: Project, text: Text, *, is_scenario: bool) -> Iterator[Progress]:
    """Whatever stops a check is a problem too, or the file would look sound."""
    try:
        yield from (_check_scenarios if is_scenario else _check_pack)(project, text)
    except DuelError as error:
        yield Progress(problems_in(project, text, error.diagnostics))
    except Exception as error:
        yield Progress(problems_in(project, text, [_own_fault(error)]))


def _check_scenarios(project: Project, text: Text) -> Iterator[Progress]:
    """One scenario at a time, so that whoever asks can stop between any two."""
    runner = project.runner(text)
    cases = cases_in_text(text.source, text.file) if text.source.strip() else []
    rules_by_heading: dict[Hashable, bytes | ScenarioError] = {}
    problems: list[Problem] = []
    for case in cases:
        yield Progress(problems, case.line)
        heading = case.rules, case.players, case.dialect
        if heading not in rules_by_heading:
            rules_by_heading[heading] = _fingerprint(runner, case)
        rules = rules_by_heading[heading]
        if isinstance(rules, bytes):
            conditions = rules, runner.options
            findings = project.verdicts.findings(case, conditions, partial(_run, runner, case))
        else:
            findings = [*case.errors, *(() if SKIP_TAG in case.tags else rules.diagnostics)]
        problems = problems_in(project, text, findings, case.row)
    yield Progress(problems)


def _check_pack(project: Project, text: Text) -> Iterator[Progress]:
    """The warnings in one file of a pack, which is loaded by itself. Raises PackError."""
    if pack := project.pack_of(text):
        warnings = validate_packs([pack], project.workspace)
        own = [each for each in warnings if text.is_file(each.location.file)]
        yield Progress(problems_in(project, text, own))


def _own_fault(error: Exception) -> Diagnostic:
    print_exc()
    return Diagnostic("server-fault", reason=repr(error))


def _fingerprint(runner: Runner, case: Case) -> bytes | ScenarioError:
    try:
        return runner.rules_of(case).fingerprint
    except ScenarioError as error:
        return error


def _run(runner: Runner, case: Case) -> list[Diagnostic]:
    try:
        outcome = runner.run(case)
    except Exception as error:
        # A bug of ours in one scenario must not hide what is wrong in the others.
        return [_own_fault(error).at(Location(case.file, case.line))]
    findings = findings_of(outcome)
    if outcome.went_wrong:
        for line, message, notes in outcome.history:
            findings[0] = findings[0].noting(Note(message, Location(case.file, line)), *notes)
        if outcome.seed is not None:
            findings[0] = findings[0].advising(seed_advice(outcome.seed))
    return findings

"""duel-dsl mutate"""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from typing import Annotated

import typer
from typer import Option

from duel_dsl import limits
from duel_dsl.analysis.mutation.campaign import Campaign, Findings, NotPassing
from duel_dsl.analysis.mutation.mutants import Mutant
from duel_dsl.analysis.mutation.proposals import Proposal, propose
from duel_dsl.cli.options import (
    Format,
    Jobs,
    check_time,
    follow_files,
    packs_beside,
    runner_adding,
    warn,
)
from duel_dsl.config import Config, check_percentage, load_config
from duel_dsl.diagnostics import Diagnostic
from duel_dsl.errors import DuelError
from duel_dsl.messages import say
from duel_dsl.report.terminal.mutation import Proposals, mutation_json, mutation_lines
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.report.terminal.run import TerminalReport
from duel_dsl.scenario.collect.selection import Selection, Target, find_targets
from duel_dsl.scenario.collect.suite import collect, nothing_found
from duel_dsl.scenario.outcomes import EXIT_STATUS, Outcome
from duel_dsl.scenario.runner import Runner
from duel_dsl.translations import answering


def mutate(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="The scenarios, as for check. With none, the folder scenarios/.",
        ),
    ] = None,
    pack: Annotated[
        list[str] | None, Option(metavar="A,B", help="Mutate only these packs.")
    ] = None,
    rule: Annotated[
        list[str] | None,
        Option(metavar="ID", help="Mutate only the rule, card or dotted path of this name."),
    ] = None,
    jobs: Jobs = 0,
    fail_under: Annotated[
        float | None,
        Option(metavar="PERCENT", help="Exit with status 1 if the rules or the cards score less."),
    ] = None,
    suggest: Annotated[
        bool, Option("--suggest", help="Search for a scenario that would catch each survivor.")
    ] = False,
    time: Annotated[
        float, Option(metavar="SECONDS", help="How long --suggest may search, in all.")
    ] = 60,
    seed: Annotated[int, Option(metavar="S", help="Seeds the search of --suggest.")] = 0,
    format: Annotated[
        Format, Option("--format", help="Diffs and scores, or JSON for other programs.")
    ] = Format.TEXT,
) -> None:
    """Make one small mistake at a time in the packs, and show those that no scenario catches.

    The scenarios must pass first. Survivors leave the exit status at 0, unless --fail-under is given.
    """
    check_percentage(fail_under)
    check_time(time)
    config = load_config(paths=paths)
    targets, warnings = find_targets(config.paths)
    follow_files(targets)
    warn(*warnings)
    runner = runner_adding(config.rules)
    campaign = _campaign(config, targets, runner)
    mutants = campaign.mutants(packs_beside(targets, pack or [], runner.workspace), rule or [])
    if not mutants:
        raise DuelError(Diagnostic("nothing-to-mutate"))
    findings = _tried(campaign, mutants, limits.processes_for(jobs))
    _print(findings, _proposals(findings, seed, time) if suggest else {}, format)
    if fail_under and min(findings.rules.percent, findings.cards.percent) < fail_under:
        print(say("score-under-target", percent=fail_under), file=sys.stderr)
        raise typer.Exit(1)


def _campaign(config: Config, targets: Sequence[Target], runner: Runner) -> Campaign:
    cases = list(collect(targets, Selection("", config.tag))) or [
        nothing_found(", ".join(config.paths) or ".")
    ]
    try:
        return Campaign(cases, runner)
    except NotPassing as error:
        status = _show_problems(error.outcomes)
        print(error, file=sys.stderr)
        raise typer.Exit(status) from None


def _show_problems(outcomes: Sequence[Outcome]) -> int:
    report = TerminalReport(sys.stderr)
    for outcome in outcomes:
        with answering(outcome.language):
            report.add(outcome)
    return max(EXIT_STATUS[outcome.status] for outcome in outcomes)


def _tried(campaign: Campaign, mutants: Sequence[Mutant], jobs: int) -> Findings:
    with ProgressBar(len(mutants)) as bar:
        return campaign.run(
            mutants,
            jobs,
            lambda done: bar.show(done, say("progress-mutants", done=done, count=len(mutants))),
        )


def _proposals(findings: Findings, seed: int, seconds: float) -> Proposals:
    found: dict[Mutant, Proposal | None] = {}
    with ProgressBar(len(findings.survivors)) as bar:
        for mutant, scenario in propose(findings.survivors, seed, seconds):
            found[mutant] = scenario
            bar.show(
                len(found),
                say("progress-survivors", done=len(found), count=len(findings.survivors)),
            )
    if left := len(findings.survivors) - len(found):
        print(say("survivors-not-searched", left=left), file=sys.stderr)
    return found


def _print(findings: Findings, proposals: Proposals, format: Format) -> None:
    if format == Format.JSON:
        print(json.dumps(mutation_json(findings, proposals), indent=1), flush=True)
    else:
        print(*mutation_lines(findings, proposals, palette_for(sys.stdout)), sep="\n", flush=True)

"""duel-dsl mutate"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from duel_dsl import limits
from duel_dsl.analysis.mutation.proposals import Proposal
from duel_dsl.cli.authoring import pack_names, packs_beside
from duel_dsl.cli.options import Format, Jobs, check_time
from duel_dsl.errors import DuelError
from duel_dsl.messages import render
from duel_dsl.scenario.runner import Options, Runner

if TYPE_CHECKING:
    from duel_dsl.analysis.mutation.campaign import Campaign, Findings
    from duel_dsl.analysis.mutation.mutants import Mutant
    from duel_dsl.cli.request import Request
    from duel_dsl.report.terminal.mutation import Proposals
    from duel_dsl.scenario.outcomes import Outcome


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
    from duel_dsl.cli.request import check_percentage, request_for

    check_percentage(fail_under)
    check_time(time)
    request = request_for({"paths": paths or None})
    campaign = _campaign(request)
    mutants = campaign.mutants(packs_beside(request.paths, pack or []), rule or [])
    if not mutants:
        raise DuelError("These packs have nothing to mutate.")
    findings = _tried(campaign, mutants, limits.processes_for(jobs))
    _print(findings, _proposals(findings, seed, time) if suggest else {}, format)
    if fail_under and min(findings.rules.percent, findings.cards.percent) < fail_under:
        print(f"A score is under the {fail_under:g} % asked for.", file=sys.stderr)
        raise typer.Exit(1)


def _campaign(request: Request) -> Campaign:
    from duel_dsl.analysis.mutation.campaign import Campaign, NotPassing
    from duel_dsl.scenario.collect.selection import Selection, find_targets
    from duel_dsl.scenario.collect.suite import collect, nothing_found

    targets, warnings = find_targets(request.paths)
    for warning in warnings:
        print(f"Warning: {render(warning)}", file=sys.stderr)
    cases = list(collect(targets, Selection("", request.tag))) or [
        nothing_found(", ".join(request.paths) or ".")
    ]
    try:
        return Campaign(cases, Runner(options=Options(tuple(pack_names(list(request.rules))))))
    except NotPassing as error:
        status = _show_problems(error.outcomes)
        print(error, file=sys.stderr)
        raise typer.Exit(status) from None


def _show_problems(outcomes: Sequence[Outcome]) -> int:
    from duel_dsl.report.terminal.run import TerminalReport
    from duel_dsl.scenario.outcomes import EXIT_STATUS

    report = TerminalReport(sys.stderr)
    for outcome in outcomes:
        report.add(outcome)
    return max(EXIT_STATUS[outcome.status] for outcome in outcomes)


def _tried(campaign: Campaign, mutants: Sequence[Mutant], jobs: int) -> Findings:
    from duel_dsl.report.terminal.progress import ProgressBar

    with ProgressBar(len(mutants)) as bar:
        return campaign.run(
            mutants, jobs, lambda done: bar.show(done, f"{done:,} of {len(mutants):,} mutants")
        )


def _proposals(findings: Findings, seed: int, seconds: float) -> Proposals:
    from duel_dsl.analysis.mutation.proposals import propose
    from duel_dsl.report.terminal.progress import ProgressBar

    found: dict[Mutant, Proposal | None] = {}
    with ProgressBar(len(findings.survivors)) as bar:
        for mutant, scenario in propose(findings.survivors, seed, seconds):
            found[mutant] = scenario
            bar.show(
                len(found), f"searched for {len(found):,} of {len(findings.survivors):,} survivors"
            )
    if left := len(findings.survivors) - len(found):
        advice = "Give it more --time, or choose some with --pack or --rule."
        print(f"The search had no time for {left:,} of the survivors. {advice}", file=sys.stderr)
    return found


def _print(findings: Findings, proposals: Proposals, format: Format) -> None:
    import json

    from duel_dsl.report.terminal.mutation import mutation_json, mutation_lines
    from duel_dsl.report.terminal.palette import palette_for

    if format == Format.JSON:
        print(json.dumps(mutation_json(findings, proposals), indent=1), flush=True)
    else:
        print(*mutation_lines(findings, proposals, palette_for(sys.stdout)), sep="\n", flush=True)

"""The work of `check`: choose the cases, run them, and tell each report."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

from duel_dsl.cli.request import Request, request_for, shard_of
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.limits import processes_for
from duel_dsl.messages import render
from duel_dsl.report.reporters import Reporter, Summary
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.selection import Selection, Target, find_targets
from duel_dsl.scenario.collect.suite import collect, nothing_found
from duel_dsl.scenario.runner import Options, Runner
from duel_dsl.workspace import Workspace


def run_check(asked: Mapping[str, Any]) -> int:
    request = request_for(asked)
    if request.watch:
        from duel_dsl.cli.watching import watch

        watch(request, _run_once)
    return _run_once(request)


def options_for(request: Request) -> Options:
    record = request.wants_coverage or bool(request.html)
    if not request.rules:
        return Options(seeds=request.seeds, record=record)
    from duel_dsl.cli.authoring import pack_names

    return Options(
        tuple(pack_names([name for name in request.rules if name])), request.seeds, record
    )


def _reporters(request: Request, workspace: Workspace) -> list[Reporter]:
    reporters = [_on_standard_output(request)]
    if request.wants_coverage:
        from duel_dsl.cli.covering import WithCoverage

        reporters = [WithCoverage(reporters[0], request, workspace)]
    if request.junit:
        from duel_dsl.report.junit import JunitReport

        reporters.append(JunitReport(Path(request.junit)))
    if request.html:
        from duel_dsl.report.html.page import HtmlReport

        reporters.append(HtmlReport(Path(request.html), workspace))
    return reporters


def _on_standard_output(request: Request) -> Reporter:
    if request.format == "json":
        from duel_dsl.report.json import JsonReport

        return JsonReport(sys.stdout)
    if request.format == "github":
        from duel_dsl.report.github import GithubReport

        return GithubReport(sys.stdout)
    from duel_dsl.report.terminal.run import TerminalReport

    return TerminalReport(sys.stdout, quiet=request.quiet, verbose=request.verbose)


def _run_once(request: Request) -> int:
    started = perf_counter()
    targets, warnings = find_targets(request.paths)
    for warning in warnings:
        print(f"Warning: {render(warning)}", file=sys.stderr)
    runner = Runner(options=options_for(request))
    summary, reporters = Summary(), _reporters(request, runner.workspace)
    try:
        _tell(request, runner, targets, summary, reporters)
    except KeyboardInterrupt:
        summary.interrupted = True
    summary.seconds = perf_counter() - started
    for reporter in reporters:
        reporter.finish(summary)
    return summary.exit_status


def _tell(
    request: Request,
    runner: Runner,
    targets: Sequence[Target],
    summary: Summary,
    reporters: Sequence[Reporter],
) -> None:
    outcomes = runner.run_all(_chosen(request, targets), processes_for(request.jobs))
    bar = ProgressBar(len(targets), wanted=not request.quiet)
    files_before = {str(target.path): index for index, target in enumerate(targets)}
    with bar, closing(outcomes):
        for outcome in outcomes:
            if outcome.status != "passed" or request.verbose:
                bar.clear()
            summary.add(outcome)
            for reporter in reporters:
                reporter.add(outcome)
            if request.fail_fast and outcome.went_wrong:
                summary.stopped_early = True
                return
            bar.show(
                files_before.get(outcome.file, 0) + outcome.share_of_file,
                f"{summary.total:,} scenarios",
            )


def _chosen(request: Request, targets: Sequence[Target]) -> Iterator[Case]:
    part, parts = shard_of(request)
    selection = Selection(request.keyword, request.tag)
    cases = islice(collect(targets, selection), part - 1, None, parts)
    yield next(cases, None) or nothing_found(
        ", ".join(request.paths) or ".", _nothing_chosen(request, targets)
    )
    yield from cases


def _nothing_chosen(request: Request, targets: Sequence[Target]) -> Diagnostic:
    narrowing = {
        "-k": request.keyword,
        "--tag": request.tag,
        "--shard": request.shard if shard_of(request)[1] > 1 else "",
    }
    if targets and (
        used := [f"{option} '{value}'" for option, value in narrowing.items() if value]
    ):
        return Diagnostic("nothing-matches", options=used)
    return Diagnostic("nothing-found").advising(Message("scenarios-end-in-duel"))

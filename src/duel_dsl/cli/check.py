"""duel-dsl check"""

# Annotations are not postponed here, since Typer would then evaluate them several times over.
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from typer import Option

from duel_dsl.analysis import coverage as coverage_analysis
from duel_dsl.cli import watch as watching
from duel_dsl.cli.options import packs_beside, runner_adding, warn
from duel_dsl.config import Config, load_config
from duel_dsl.diagnostics import Diagnostic, Message
from duel_dsl.errors import DuelError
from duel_dsl.limits import processes_for
from duel_dsl.messages import render, say
from duel_dsl.report import github, json
from duel_dsl.report import junit as junit_report
from duel_dsl.report import lcov as lcov_report
from duel_dsl.report.html import page
from duel_dsl.report.reporters import Reporter, Summary, withdraw_report
from duel_dsl.report.terminal.progress import ProgressBar
from duel_dsl.report.terminal.run import TerminalReport
from duel_dsl.scenario.collect.cases import Case
from duel_dsl.scenario.collect.selection import Selection, Target, find_targets
from duel_dsl.scenario.collect.suite import collect, nothing_found
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.scenario.runner import Options
from duel_dsl.translations import answering


def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Files, folders, or FILE:LINE for one scenario. With none, the folder scenarios/.",
        ),
    ] = None,
    rules: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Add these packs to every scenario, to see what they change."),
    ] = None,
    keyword: Annotated[
        str | None,
        Option("-k", "--keyword", metavar="TEXT", help="Only scenarios whose title contains this."),
    ] = None,
    tag: Annotated[
        list[str] | None,
        Option(metavar="TAGS", help="Only scenarios with these tags, as in 'ruling and not slow'."),
    ] = None,
    shard: Annotated[
        str | None, Option(metavar="K/N", help="Only part K of N, to share a run among machines.")
    ] = None,
    seeds: Annotated[
        int | None,
        Option(
            metavar="N", help="Run each scenario under N seeds, to expose one that passes by luck."
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        Option("-j", "--jobs", metavar="N", help="Use N processes; 0 is one for each processor."),
    ] = None,
    fail_fast: Annotated[
        bool | None,
        Option("--fail-fast/--no-fail-fast", "-x", help="Stop at the first failure or error."),
    ] = None,
    strict: Annotated[
        bool | None, Option("--strict/--no-strict", help="Fail a scenario that has a warning.")
    ] = None,
    watch: Annotated[
        bool, Option("--watch", help="Run again whenever a scenario or a pack is saved.")
    ] = False,
    format: Annotated[
        str | None,
        Option(
            "--format", metavar="FORMAT", help="text, json, or github for notes on a pull request."
        ),
    ] = None,
    junit: Annotated[
        str | None, Option(metavar="FILE", help="Also write a JUnit report, for a CI service.")
    ] = None,
    html: Annotated[
        str | None,
        Option(metavar="FILE", help="Also write a page that shows each scenario, step by step."),
    ] = None,
    coverage: Annotated[
        bool | None,
        Option(
            "--coverage/--no-coverage",
            help="Also list the rules and cards that no passing scenario exercises.",
        ),
    ] = None,
    cover: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Measure the coverage of these packs, not of those in rules/."),
    ] = None,
    fail_under: Annotated[
        float | None,
        Option(metavar="PERCENT", help="Exit with status 1 if the coverage is less than this."),
    ] = None,
    lcov: Annotated[
        str | None,
        Option(metavar="FILE", help="Also write the coverage for an editor or a service."),
    ] = None,
    quiet: Annotated[
        bool | None, Option("-q", "--quiet", help="One line for each problem.")
    ] = None,
    verbose: Annotated[
        bool | None, Option("-v", "--verbose", help="Also list the scenarios that pass.")
    ] = None,
) -> None:
    """Run scenarios, and say which do not hold and why.

    The exit status is 0 if all pass, 1 if one fails, and 2 if a file or a pack has a mistake in it.
    """
    # Each parameter is the field of `Config` that has its name.
    config = load_config(**(locals() | {"tag": _all_of(tag or [])}))
    if config.watch:
        watching.watch(config, run_check)
    raise typer.Exit(run_check(config))


def run_check(config: Config) -> int:
    """Run the scenarios once, write every report, and give the exit status."""
    return _Run(config).run()


def _all_of(tags: list[str]) -> str | None:
    if len(tags) < 2:
        return next(iter(tags), None)
    return " and ".join(f"({expression})" for expression in tags)


class _Run:
    """One run: it chooses the cases, runs them, and tells each report."""

    def __init__(self, config: Config) -> None:
        self._started = perf_counter()
        self._config = config
        _withdraw_reports(config)
        self._targets, warnings = find_targets(config.paths)
        warn(*warnings)
        record = config.wants_coverage or bool(config.html)
        options = Options(seeds=config.seeds, record=record, strict=config.strict)
        self._runner = runner_adding(config.rules, options)
        self._summary = Summary()
        self._output = _on_standard_output(config)
        self._files = list(self._in_files())
        self._counter = None
        if config.wants_coverage:
            workspace = self._runner.workspace
            packs = packs_beside(self._targets, config.cover, workspace)
            self._counter = coverage_analysis.CoverageCounter(workspace, packs)

    def run(self) -> int:
        summary = self._summary
        try:
            self._run_cases()
            self._measure_coverage()
        except KeyboardInterrupt:
            summary.interrupted = True
        except (BrokenPipeError, DuelError):
            # The reader or a worker has gone. The files still tell what ran, and that it is not all.
            summary.interrupted = True
            self._finish(self._files)
            raise
        try:
            self._finish([self._output])
        finally:
            self._finish(self._files)
        if summary.shortfall:
            with answering(summary.language):
                print(render(summary.shortfall), file=sys.stderr)
        return summary.exit_status

    def _in_files(self) -> Iterator[Reporter]:
        config = self._config
        if config.junit:
            yield junit_report.JunitReport(Path(config.junit))
        if config.html:
            yield page.HtmlReport(Path(config.html), self._runner.workspace)
        if config.lcov:
            yield lcov_report.LcovReport(Path(config.lcov))

    def _run_cases(self) -> None:
        config, summary = self._config, self._summary
        cases = _chosen(config, self._targets)
        outcomes = self._runner.run_all(cases, processes_for(config.jobs))
        files_before = {str(target.path): index for index, target in enumerate(self._targets)}
        with ProgressBar(len(self._targets), wanted=not config.quiet) as bar, closing(outcomes):
            for outcome in outcomes:
                if outcome.status != "passed" or outcome.warnings or config.verbose:
                    bar.clear()
                self._add(outcome)
                if config.fail_fast and outcome.went_wrong:
                    summary.stopped_early = True
                    return
                if bar.is_due:
                    done = files_before.get(outcome.file, 0) + outcome.share_of_file
                    bar.show(done, say("progress-scenarios", count=summary.total))

    def _add(self, outcome: Outcome) -> None:
        self._summary.add(outcome)
        if self._counter:
            self._counter.add(outcome)
        with answering(outcome.language):
            for reporter in (*self._files, self._output):
                reporter.add(outcome)

    def _measure_coverage(self) -> None:
        if self._counter and not self._summary.stopped_early:
            coverage = self._summary.coverage = self._counter.result()
            with answering(self._summary.language):
                warn(*coverage.warnings)
            if target := self._config.fail_under:
                self._summary.shortfall = _shortfall(coverage, target)

    def _finish(self, reporters: Sequence[Reporter]) -> None:
        self._summary.seconds = self._summary.seconds or perf_counter() - self._started
        with answering(self._summary.language):
            for reporter in reporters:
                reporter.finish(self._summary)


def _withdraw_reports(config: Config) -> None:
    """Even if this run is killed, an earlier run's report must not pass for its own."""
    if config.junit:
        withdraw_report(Path(config.junit), junit_report.unfinished())
    for file in filter(None, (config.html, config.lcov)):
        withdraw_report(Path(file), b"")


def _on_standard_output(config: Config) -> Reporter:
    if config.format == "json":
        return json.JsonReport(sys.stdout)
    if config.format == "github":
        return github.GithubReport(sys.stdout)
    return TerminalReport(sys.stdout, quiet=config.quiet, verbose=config.verbose)


def _chosen(config: Config, targets: Sequence[Target]) -> Iterator[Case]:
    part, parts = config.shard_numbers()
    selection = Selection(config.keyword, config.tag)
    cases = islice(collect(targets, selection), part - 1, None, parts)
    yield next(cases, None) or nothing_found(
        ", ".join(config.paths) or ".", _why_none_is_chosen(config, targets)
    )
    yield from cases


def _why_none_is_chosen(config: Config, targets: Sequence[Target]) -> Diagnostic:
    _, parts = config.shard_numbers()
    narrowing = {"-k": config.keyword, "--tag": config.tag, "--shard": parts > 1 and config.shard}
    used = [f"{option} '{value}'" for option, value in narrowing.items() if value]
    if targets and used:
        return Diagnostic("nothing-matches", options=used)
    return Diagnostic("nothing-found").advising(Message("scenarios-end-in-duel"))


def _shortfall(coverage: "coverage_analysis.Coverage", target: float) -> Message | None:
    if coverage.percent < target:
        return Message("coverage-under-target", percent=target)
    return Message("coverage-unknown") if coverage.warnings else None

"""The part of `check` that measures coverage."""

from __future__ import annotations

import sys
from pathlib import Path

from duel_dsl.analysis.coverage import Coverage, CoverageCounter
from duel_dsl.cli.authoring import packs_beside
from duel_dsl.cli.request import Request
from duel_dsl.report.json import JsonReport
from duel_dsl.report.junit import write_report
from duel_dsl.report.reporters import Reporter, Summary
from duel_dsl.report.terminal.coverage import coverage_json, coverage_lines, lcov
from duel_dsl.report.terminal.palette import palette_for
from duel_dsl.scenario.outcomes import Outcome
from duel_dsl.text import printable
from duel_dsl.workspace import Workspace


class WithCoverage:
    """The report on standard output, and the coverage with it."""

    def __init__(self, report: Reporter, request: Request, workspace: Workspace) -> None:
        self._report, self._request = report, request
        self._counter = CoverageCounter(workspace, packs_beside(request.paths, list(request.cover)))

    def add(self, outcome: Outcome) -> None:
        self._report.add(outcome)
        self._counter.add(outcome)

    def finish(self, summary: Summary) -> None:
        if summary.interrupted or summary.stopped_early:
            self._report.finish(summary)
            return
        request, coverage = self._request, self._counter.result()
        summary.coverage = coverage
        for warning in coverage.warnings:
            print(f"Warning: {printable(warning)}", file=sys.stderr)
        if isinstance(self._report, JsonReport):
            self._report.more["coverage"] = coverage_json(coverage)
        self._report.finish(summary)
        if not isinstance(self._report, JsonReport):
            print(
                *coverage_lines(coverage, palette_for(sys.stdout), verbose=request.verbose),
                sep="\n",
                flush=True,
            )
        if request.lcov:
            write_report(Path(request.lcov), lcov(coverage).encode(errors="backslashreplace"))
        if request.fail_under and (shortfall := _shortfall(coverage, request.fail_under)):
            summary.below_target = True
            print(shortfall, file=sys.stderr)


def _shortfall(coverage: Coverage, target: float) -> str:
    if not coverage.packs or coverage.percent < target:
        return f"The coverage is under the {target:g} % asked for."
    if coverage.warnings:
        return "The coverage is not known while a pack does not load. Mend it, or choose the others with --cover."
    return ""
